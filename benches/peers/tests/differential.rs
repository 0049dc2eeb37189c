//! nimscope and two independent solvers agree on seeded random games.

use nimscope::{Game, Period};
use nimscope_peers::{cgt_values, ogs_period};

/// Sets of 1 to `most` moves, none above `largest`, each with the game that it makes.
fn games(count: usize, most: u64, largest: u64) -> impl Iterator<Item = (Vec<u64>, Game)> {
    let mut state: u64 = 1194;
    let mut up_to = move |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % bound + 1
    };
    (0..count).map(move |_| {
        let mut moves: Vec<u64> = (0..up_to(most)).map(|_| up_to(largest)).collect();
        moves.sort_unstable();
        moves.dedup();
        let game: Game = Game::parse(&format!("{moves:?}")).unwrap();
        (moves, game)
    })
}

#[test]
fn grundy_periods_equal_those_of_ogs() {
    for (moves, game) in games(1500, 5, 30).chain(games(500, 3, 255)) {
        let (period, expected): (Period, (usize, usize)) =
            (game.grundy_period().unwrap(), ogs_period(&moves));
        assert_eq!(
            (period.preperiod(), period.period()),
            (Some(expected.0 as u128), Some(expected.1 as u128)),
            "{moves:?}"
        );
    }
}

#[test]
fn grundy_values_equal_those_of_cgt() {
    for (moves, game) in games(300, 12, 70).chain(games(300, 6, 2000)) {
        let values: Vec<u8> =
            game.grundy_values(12_000).unwrap().into_iter().map(|value| value as u8).collect();
        assert!(values == cgt_values(&moves, 12_000), "{moves:?}");
    }
}
