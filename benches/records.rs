//! `records` on one thread against a scalar Brent search, in one run and with the answers compared.
//! Run it with `cargo bench --bench records`.

use std::time::{Duration, Instant};

/// Each side's best time counts, which leaves out most of the noise.
const RUNS: usize = 3;

/// The period of the states that `step` leads through.
#[inline(always)]
fn brent<S: Copy>(mut hare: S, step: impl Fn(&mut S), same: impl Fn(&S, &S) -> bool) -> u64 {
    let (mut tortoise, mut limit, mut period): (S, u64, u64) = (hare, 1, 1);
    step(&mut hare);
    while !same(&hare, &tortoise) {
        if period == limit {
            (tortoise, limit, period) = (hare, 2 * limit, 0);
        }
        step(&mut hare);
        period += 1;
    }
    period
}

/// The state is one word: which of the last m heaps lose.
fn outcome_period(set: u32, window: u32) -> u64 {
    brent(0, |losing: &mut u32| *losing = (*losing << 1 | u32::from(*losing & set == 0)) & window, u32::eq)
}

/// One word for each value, and the number of values seen so far.
type Planes = ([u32; 33], usize);

fn grundy_period(set: u32, window: u32) -> u64 {
    let step = |(planes, used): &mut Planes| {
        let mex: usize = planes.iter().take_while(|&plane| plane & set != 0).count();
        *used = (*used).max(mex + 1);
        planes[..*used].iter_mut().for_each(|plane| *plane = (*plane << 1) & window);
        planes[mex] |= 1;
    };
    brent(([0; 33], 0), step, |one, other| (0..one.1).all(|value| one.0[value] == other.0[value]))
}

fn scalar(m: u32, period: impl Fn(u32, u32) -> u64) -> String {
    let window: u32 = (1 << m) - 1;
    let periods = (1 << (m - 1)..=window).map(|set| (period(set, window), set));
    let (longest, set): (u64, u32) =
        periods.reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap();
    let moves: Vec<String> =
        (1..=m).filter(|size| (set >> (size - 1)) & 1 == 1).map(|size| size.to_string()).collect();
    format!("m,period,moves\n{m},{longest},{}\n", moves.join(" "))
}

fn lanes(m: u32, options: &[&str]) -> String {
    let folder: tempfile::TempDir = tempfile::tempdir().unwrap();
    let (path, grid): (String, String) =
        (folder.path().join("out.csv").display().to_string(), format!("m={m}"));
    let arguments: [&str; 8] = ["nimscope", "records", &grid, "--threads", "1", "--quiet", "-o", &path];
    assert_eq!(nimscope::run_command(arguments.iter().chain(options)), 0);
    std::fs::read_to_string(&path).unwrap()
}

fn compare(name: &str, sides: [&dyn Fn() -> String; 2]) {
    let mut best: [Duration; 2] = [Duration::MAX; 2];
    for _ in 0..RUNS {
        let [plain, fast]: [String; 2] = [0, 1].map(|side| {
            let start: Instant = Instant::now();
            let answer: String = sides[side]();
            best[side] = best[side].min(start.elapsed());
            answer
        });
        assert_eq!(plain, fast);
    }
    let [plain, fast]: [f64; 2] = best.map(|time| time.as_secs_f64());
    println!("{name}: scalar Brent {plain:.2} s, records {fast:.2} s, ratio {:.1}", plain / fast);
}

fn main() {
    compare("win/loss, m = 26", [&|| scalar(26, outcome_period), &|| lanes(26, &[])]);
    compare("Grundy, m = 22", [&|| scalar(22, grundy_period), &|| lanes(22, &["--grundy"])]);
}
