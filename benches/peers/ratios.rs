//! nimscope beside its peers: `cargo bench --manifest-path benches/peers/Cargo.toml`.

#[path = "../ratios/race.rs"]
mod race;

use std::fmt::Write;

use nimscope::Table;
use nimscope_peers::{cgt_values, ogs_period};
use race::{Race, command, timed};

const HEAPS: usize = 100_001;

fn main() {
    race::print_header();
    let triples = || (3..=64).flat_map(|c| (2..c).flat_map(move |b| (1..b).map(move |a| [a, b, c])));
    let theirs = || {
        let (time, periods) =
            timed(|| triples().map(|moves| ogs_period(&moves)).collect::<Vec<(usize, usize)>>());
        let mut lines: String = String::new();
        periods.iter().for_each(|(preperiod, period)| {
            writeln!(lines, "{}", preperiod * 10_000 + period).expect("a string")
        });
        (time, lines.into_bytes())
    };
    let both: &str = "grundy_preperiod*10000 + grundy_period";
    Race { work: "Grundy periods of all triples with c ≤ 64", rival: "`ogs` 0.0.6", target: Some(20.0) }
        .run(theirs, || command(&["solve", "a,b,c", "c=3..64", "b=2..c-1", "a=1..b-1", "--print", both], 1));

    let games: Vec<Vec<u64>> = (3..=1000).map(|k| vec![1, 2, k]).collect();
    Race {
        work: "Grundy table of `1,2,k`, k = 3..1000, n ≤ 10^5", rival: "`cgt` 0.11", target: Some(50.0)
    }
    .run(
        || {
            race::tables(
                &games,
                &mut Vec::new(),
                |values, moves| *values = cgt_values(moves, HEAPS),
                Vec::clone,
            )
        },
        || race::own_tables(&games, Table::grundy(&[1], HEAPS as u64).expect("a small table")),
    );
}
