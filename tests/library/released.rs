//! A program written against the public items of the first release. It must never need a change.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use nimscope::{Answer, Convention, Error, ErrorKind, Evidence, Formula, Game, Period, Table, run_command};

#[test]
fn the_types_keep_their_traits() {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn copied<T: Copy + Eq>() {}
    fn ordered<T: Ord + Hash>() {}
    let _ =
        [plain::<Answer>, plain::<Error>, plain::<Formula>, plain::<Game>, plain::<Period>, plain::<Table>];
    let _ = [
        copied::<Convention>,
        copied::<ErrorKind>,
        copied::<Evidence>,
        copied::<Period>,
        ordered::<Evidence>,
    ];
    assert!(
        Evidence::Proved < Evidence::Aperiodic
            && Evidence::Observed < Evidence::Fitted
            && Evidence::Fitted < Evidence::None
    );
    assert_eq!(Convention::default(), Convention::NORMAL);
}

#[test]
fn a_game_answers() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let game: Game = Game::parse("1,2,K")?.with("k", 5)?.with("K", 6)?;
    assert_eq!(game.to_string(), "moves {1, 2, k}, k=6; normal play (who cannot move loses)");
    assert_eq!((game.outcomes(4)?, game.outcomes(0)?), (vec![false, true, true, false], vec![]));
    assert_eq!(game.grundy_values(8)?, [0u64, 1, 2, 0, 1, 2, 3, 0]);
    let period: Period = game.period()?;
    assert_eq!(
        (period.preperiod(), period.period(), period.searched()),
        (Some(0u128), Some(7u128), None::<u64>)
    );
    assert_eq!(game.grundy_period()?.evidence().name(), "proved");
    let answer: Answer = game.solve(u128::MAX - 4)?;
    assert_eq!((answer.wins(), answer.smallest_move(), answer == game.solve(6)?), (true, Some(6u128), true));

    let convention: Convention = Convention::NORMAL.with_misere(true).with_overshoot(false);
    assert!(convention.misere && !convention.overshoot && convention.to_string().starts_with("misère"));
    assert_eq!(game.with_convention(convention).outcomes(2)?, [true, false]);
    Ok(())
}

#[test]
fn a_formula_and_a_table_answer() -> Result<(), Error> {
    let formula: Formula = Game::parse("cf1194d")?.formula()?;
    assert_eq!((formula.evidence(), formula.start()), (Evidence::Proved, 1i128));
    assert_eq!(
        (formula.preperiod(9), formula.period(9), formula.wins(9, 9)),
        (Some(0), Some(10), Some(true))
    );
    assert!(formula.to_string().contains("Step 1") && formula.grundy(9, 9).is_none());
    assert_eq!(Game::parse("1,2,k")?.grundy_formula()?.grundy(9, 9), Some(3u64));

    let mut table: Table = Table::grundy(&[1, 3, 4], 100)?;
    assert_eq!((table.value(5), table.value(100)), (Some(3), None));
    table.refill(&[1, 2])?;
    assert_eq!((table.losing_heaps(), Table::outcomes(&[1], 9)?.losing_heaps()), (34, 5));
    Ok(())
}

#[test]
fn errors_have_kinds_and_the_command_runs() {
    let kind = |error: Error| match error.kind() {
        ErrorKind::Input => "input",
        ErrorKind::Undecided => "undecided",
        ErrorKind::Io | ErrorKind::ClosedPipe | ErrorKind::Bug => "other",
        _ => "later",
    };
    assert_eq!(kind(Game::parse("1,,").unwrap_err()), "input");
    assert_eq!(kind(Game::parse("1,k").unwrap().period().unwrap_err()), "input");
    assert_eq!(kind(Game::parse("1,2").unwrap().with("n", 1).unwrap_err()), "input");
    assert_eq!(kind(Game::parse("squares").unwrap().solve(1 << 70).unwrap_err()), "undecided");
    let file = tempfile::NamedTempFile::new().unwrap();
    let path: &str = file.path().to_str().unwrap();
    assert_eq!(run_command(["nimscope", "check", "1,2", "--claim", "period == 4", "-o", path]), 1u8);
}
