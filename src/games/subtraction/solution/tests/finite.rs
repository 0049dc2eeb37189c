//! Finite sets.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::{BOTH, Oracle, everything};
use crate::games::Convention;
use crate::games::subtraction::Values;
use crate::games::subtraction::engine::Planes;
use crate::games::subtraction::moves::Finite;
use crate::games::subtraction::period::SmallSearch;
use crate::games::subtraction::solution::finite::interval;
use crate::games::subtraction::solution::store::Store;
use crate::games::subtraction::solution::track::Track;
use crate::games::subtraction::solution::{Solution, SolutionBuilder, Want};
use crate::limits::Limits;
use crate::sequence::{Cycle, Periodicity, WIN_LOSE};
use crate::testing::{self, seeded};
use crate::vector::Backend;

fn solve(moves: &[usize], convention: Convention, wants: [Want; 2], limits: Limits) -> Solution {
    let mut solver = SolutionBuilder::new(&crate::budget::Budget::new(limits));
    solver.solve_finite(moves.iter().map(|&size| size as u128).collect(), convention, wants).unwrap();
    solver.into_solution()
}

fn repeats(solution: &Solution) -> [Cycle; 2] {
    BOTH.map(|values| solution.periodicity(values).proved().expect("a finite set has a period"))
}

fn small_moves() -> impl Strategy<Value = Vec<usize>> {
    prop_oneof![prop::collection::vec(1..26usize, 1..6), testing::moves(3)]
}

/// The letters that a pattern such as `LW | (LWW)^2 W` stands for.
fn expand(pattern: &str) -> String {
    let part = |part: &str| {
        part.split_once('^').map_or(part.to_string(), |(word, times)| {
            word.trim_matches(['(', ')']).repeat(times.parse().unwrap())
        })
    };
    pattern.split(' ').map(part).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn periods_are_true_and_least_and_all_else_agrees(moves in small_moves(), convention in testing::convention(), first in 0..3000usize) {
        let solution = solve(&moves, convention, [Want::PERIOD; 2], Limits::DEFAULT);
        let found = repeats(&solution);
        let heaps = (found[1].preperiod.max(found[0].preperiod) + 2 * found[1].period) as usize + 2 * moves.iter().max().unwrap() + 70;
        prop_assume!(heaps * moves.len() < 400_000);
        let rule = |_| moves.clone();
        let oracle = Oracle::new(&rule, convention, heaps);
        BOTH.into_iter().for_each(|values| oracle.assert_least(values, found[values as usize]));
        oracle.assert_agrees(&solution, first % heaps);

        let far = BigUint::from(10u8).pow(60) * found[1].period + (heaps - 1);
        prop_assert_eq!(solution.value(Values::Grundy, &far).unwrap(), oracle.grundy[heaps - 1].into());
        let mut best: Vec<i128> = Vec::new();
        solution.smallest_moves(&(far - 4u8), 5, &mut best).unwrap();
        prop_assert_eq!(best[4], oracle.moves_to(heaps - 1, 0).first().map_or(0, |&size| size as i128));

        let Cycle { preperiod, period } = found[0];
        let letter = |heap: u128| [if heap == preperiod && heap > 0 { "|" } else { "" }, if oracle.grundy[heap as usize] == 0 { "L" } else { "W" }].concat();
        let pattern = solution.pattern().unwrap().spelled(WIN_LOSE);
        prop_assert!(pattern.contains('…') || expand(&pattern) == (0..preperiod + period).map(letter).collect::<String>(), "{}", pattern);
    }

    /// With no period asked for, large moves are dropped and the search may not run.
    #[test]
    fn tables_agree_without_a_period(moves in testing::moves(4), convention in testing::convention(), heaps in prop_oneof![4 => testing::size(), 1 => 4090..4300usize]) {
        let solution = solve(&moves, convention, [Want::table(heaps as u128); 2], Limits::DEFAULT);
        Oracle::new(&|_| moves.clone(), convention, heaps).assert_agrees(&solution, 0);
    }

    #[test]
    fn neither_memory_nor_back_end_changes_a_result(moves in prop::collection::vec(1..90usize, 3..7), heaps in prop::option::of(100..30_000u64)) {
        let limits = Limits { heaps: heaps.or(Some(3_000_000)), ..Limits::DEFAULT };
        let roomy = solve(&moves, Convention::NORMAL, everything(9000), limits);
        for backend in Backend::available() {
            let mut solver = SolutionBuilder::on(backend, &crate::budget::Budget::new(Limits { memory: 1000, ..limits }));
            let cramped = solver.solve_finite(moves.iter().map(|&size| size as u128).collect(), Convention::NORMAL, everything(9000)).unwrap();
            prop_assert_eq!(BOTH.map(|values| cramped.periodicity(values)), BOTH.map(|values| roomy.periodicity(values)));
            let mut ours = Vec::<i128>::new();
            let mut theirs = Vec::<i128>::new();
            cramped.grundy(&7000u32.into(), 2000, &mut ours).and(roomy.grundy(&7000u32.into(), 2000, &mut theirs)).unwrap();
            prop_assert_eq!(ours, theirs);
        }
    }

    #[test]
    fn the_interval_theorem_equals_the_definition(low in 1..30usize, width in 0..60usize) {
        let moves: Vec<usize> = (low..=low + width).collect();
        let mut solution = solve(&moves, Convention::NORMAL, [Want::default(); 2], Limits::DEFAULT);
        let (low, high) = (low as u128, (low + width) as u128);
        let cycle = interval(low, high).1;
        solution.tracks = BOTH.map(|values| Track::new(values, interval(low, high).0, low + high, Periodicity::Proved(cycle)));
        let rule = |_| moves.clone();
        let oracle = Oracle::new(&rule, Convention::NORMAL, 400);
        BOTH.into_iter().for_each(|values| oracle.assert_least(values, cycle));
        oracle.assert_agrees(&solution, 0);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn huge_moves_by_segments_equal_the_definition(small in prop::collection::vec(1..9usize, 1..3), large in 140_000..140_100usize, misere: bool) {
        let (moves, convention) = ([&small[..], &[large]].concat(), Convention::NORMAL.with_misere(misere));
        let solution = solve(&moves, convention, [Want::PERIOD; 2], Limits::DEFAULT);
        prop_assert!(matches!(solution.tracks[0].store, Store::Segments(_)));
        let found = repeats(&solution);
        let heaps = (found[1].preperiod + 2 * found[1].period) as usize + 2 * large;
        let rule = |_| moves.clone();
        let oracle = Oracle::new(&rule, convention, heaps);
        BOTH.into_iter().for_each(|values| oracle.assert_least(values, found[values as usize]));
        oracle.assert_agrees(&solution, heaps - large - 100);
        let letters: String = (0..found[0].preperiod + found[0].period).map(|heap| if oracle.grundy[heap as usize] == 0 { 'L' } else { 'W' }).collect();
        prop_assert_eq!(expand(&solution.pattern().unwrap().spelled(WIN_LOSE)).replace('|', ""), letters);
    }
}

/// One builder solves all the games. The quick search finds no cycle of some, only the first of others, and both of most.
#[test]
fn the_periods_of_small_sets_are_true_and_least() {
    let size = prop_oneof![1..12usize, 1..140usize, 1..=512usize, (1..=8usize).prop_map(|words| 64 * words)];
    let mut games = testing::drawn((prop::collection::vec(size, 1..=4), testing::convention()), 600);
    // The Grundy periods of these are longer than their win/loss periods.
    games.extend(
        [[4, 5, 10, 21], [4, 7, 9, 28], [5, 8, 9, 29]].map(|moves| (moves.to_vec(), Convention::NORMAL)),
    );
    let budget = crate::budget::Budget::new(Limits::DEFAULT);
    let mut solvers =
        Vec::from_iter(Backend::available().into_iter().map(|backend| SolutionBuilder::on(backend, &budget)));
    let mut by_quick_cycles = [0; 3];
    for (moves, convention) in games {
        let finite: Finite = moves.iter().map(|&size| size as u128).collect();
        assert!(SmallSearch::suits(&finite, &budget.limits));
        // A limit this low leaves the game to the general search.
        let general =
            solve(&moves, convention, [Want::PERIOD; 2], Limits { heaps: Some(60_000), ..budget.limits });
        let periodicities = BOTH.map(|values| general.periodicity(values));
        let [Some(outcomes), Some(grundy)] = periodicities.map(Periodicity::proved) else { continue };
        let heaps = (grundy.preperiod.max(outcomes.preperiod) + 2 * grundy.period + 2 * finite.largest())
            as usize
            + 70;
        let rule = |_| moves.clone();
        let oracle = Oracle::new(&rule, convention, heaps);
        oracle.assert_least(Values::Outcome, outcomes);
        oracle.assert_least(Values::Grundy, grundy);

        let mut planes = Planes::new(Backend::best());
        planes.start(finite.intervals().iter().copied());
        let quick =
            Backend::best().run(SmallSearch { planes: &mut planes, values: Values::Grundy, budget: &budget });
        by_quick_cycles[quick.iter().flatten().count()] += 1;
        for solver in &mut solvers {
            let alone =
                solver.solve_finite(finite.clone(), convention, [Want::PERIOD, Want::default()]).unwrap();
            assert_eq!(alone.periodicity(Values::Outcome), periodicities[0], "{moves:?}");
            let solution = solver.solve_finite(finite.clone(), convention, [Want::PERIOD; 2]).unwrap();
            assert_eq!(BOTH.map(|values| solution.periodicity(values)), periodicities, "{moves:?}");
            oracle.assert_agrees(solution, heaps.saturating_sub(700));
        }
    }
    assert!(
        by_quick_cycles.iter().all(|&games| games >= 3) && by_quick_cycles[2] > 300,
        "{by_quick_cycles:?}"
    );
}

#[test]
fn a_game_with_no_move_never_changes() {
    for misere in [false, true] {
        let convention = Convention::NORMAL.with_misere(misere).with_overshoot(true);
        let mut solver = SolutionBuilder::new(&crate::budget::Budget::new(Limits::DEFAULT));
        let solution = solver.solve_finite(Finite::default(), convention, everything(70)).unwrap();
        assert_eq!(repeats(solution), [Cycle { preperiod: 0, period: 1 }; 2]);
        Oracle::new(&|_| Vec::new(), convention, 70).assert_agrees(solution, 0);
    }
}
