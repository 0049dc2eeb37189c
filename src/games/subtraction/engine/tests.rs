//! Every kernel, on every back end, against the definition.

use proptest::prelude::*;

use super::*;
use crate::budget::UNMETERED;
use crate::sequence::{Bits, ones};
use crate::testing::{self, seeded, size};

fn finite(moves: &[usize]) -> Finite {
    moves.iter().map(|&size| size as u128).collect()
}

fn definition(moves: &[usize], values: Values, heaps: usize) -> Vec<u32> {
    let grundy = plain::grundy(|_| moves.to_vec(), Convention::NORMAL, heaps);
    grundy.into_iter().map(|value| if values == Values::Outcome { value.min(1) } else { value }).collect()
}

fn listed(table: &Table) -> Vec<u32> {
    (0..table.len()).map(|heap| table.value(heap)).collect()
}

fn values() -> impl Strategy<Value = Values> {
    prop_oneof![Just(Values::Outcome), Just(Values::Grundy)]
}

fn progressions(heaps: usize) -> impl Strategy<Value = Vec<Progression>> {
    let run = (1..heaps as i128, 0..heaps as i128, prop_oneof![1..9i128, 1..700i128]);
    prop::collection::vec(
        run.prop_filter_map("empty", |(first, last, step)| Progression::until(first, last.max(first), step)),
        1..4,
    )
}

fn members(runs: &[Progression]) -> Vec<usize> {
    runs.iter().flat_map(|run| run.iter()).map(|size| size as usize).collect()
}

/// Each kind of short moves meets each number of long ones, and the outcomes are sometimes ahead of the other planes.
#[test]
fn the_lowest_planes_in_one_pass_equal_the_definition() {
    let sizes = |range, count| prop::collection::btree_set(range, count);
    let long = prop::collection::btree_set(
        prop_oneof![64..300usize, (1..9usize).prop_map(|words| 64 * words)],
        1..=3,
    );
    let games =
        (sizes(1..64usize, 0..=3), long, prop::collection::vec(1..12usize, 1..5), prop::bool::weighted(0.2));
    let mut all: Vec<Planes> = Backend::available().into_iter().map(Planes::new).collect();
    let mut kinds = std::collections::BTreeSet::new();
    for (short, long, steps, is_ahead) in testing::drawn(games, 400) {
        let moves = Vec::from_iter(short.iter().chain(&long).copied());
        let mut shifts = shifts::Shifts::default();
        shifts.set(finite(&moves).between(1, u128::MAX));
        if lowest::LowestPlanes::suits(&shifts) && !is_ahead {
            kinds.insert((short.len(), long.len()));
        }
        let expected = definition(&moves, Values::Grundy, 64 * steps.iter().sum::<usize>());
        for planes in &mut all {
            planes.start(finite(&moves).between(1, u128::MAX));
            planes.extend(Values::Outcome, if is_ahead { 3 } else { 0 });
            (1..=steps.len()).for_each(|done| planes.extend(Values::Grundy, steps[..done].iter().sum()));
            let found = (0..expected.len() as u64).map(|heap| planes.value(Values::Grundy, heap) as u32);
            assert_eq!(Vec::from_iter(found), expected, "{moves:?}");
        }
    }
    assert_eq!(kinds.len(), 9, "{kinds:?}");
}

proptest! {
    #![proptest_config(seeded(250))]

    /// Several games share the storage, and each grows in uneven steps.
    #[test]
    fn planes_equal_the_definition(games in prop::collection::vec((testing::moves(6), values()), 1..3), steps in prop::collection::vec(1..24usize, 1..5)) {
        let mut all: Vec<Planes> = Backend::available().into_iter().map(Planes::new).collect();
        for (moves, values) in games {
            let expected = definition(&moves, values, 64 * steps.iter().sum::<usize>());
            for planes in &mut all {
                planes.start(finite(&moves).between(1, u128::MAX));
                (1..=steps.len()).for_each(|done| planes.extend(values, steps[..done].iter().sum()));
                let found: Vec<u32> = (0..expected.len() as u64).map(|heap| planes.value(values, heap) as u32).collect();
                prop_assert_eq!(&found, &expected);
            }
        }
    }

    #[test]
    fn a_stream_reads_the_same_in_any_order(moves in testing::moves(3), values in values(), heaps in prop::collection::vec(0..40_000u64, 1..6)) {
        let mut planes = Planes::new(Backend::best());
        planes.start(finite(&moves).between(1, u128::MAX));
        let mut stream = Stream::new(&planes, values, 0);
        planes.extend(values, 700);
        for first in heaps {
            for heap in [first, first + stream.stride() - 1] {
                prop_assert_eq!(stream.seek(first).value(values, heap), planes.value(values, heap));
            }
        }
    }

    #[test]
    fn sliding_equals_the_definition(moves in testing::moves(3), convention in testing::convention(), heaps in (size(), size())) {
        let mut sliding = Sliding::new(convention);
        sliding.extend_fixed(&finite(&moves), heaps.0, &UNMETERED).unwrap();
        sliding.extend_fixed(&finite(&moves), heaps.0 + heaps.1, &UNMETERED).unwrap();
        prop_assert_eq!(sliding.values, plain::grundy(|_| moves.clone(), convention, heaps.0 + heaps.1));
    }

    #[test]
    fn strides_equal_the_definition(runs in progressions(900)) {
        prop_assert_eq!(listed(&Table::Losing(strides::losing(&runs, 900, &UNMETERED).unwrap())), definition(&members(&runs), Values::Outcome, 900));
    }

    #[test]
    fn bits_append_and_repeat(start in prop::collection::vec(any::<bool>(), 1..200), period in 1..200usize, count in size()) {
        let (mut bits, mut expected, period) = (Bits::default(), start.clone(), period.min(start.len()));
        start.iter().for_each(|&bit| bits.push(bit));
        bits.repeat(period, count);
        (0..count).for_each(|_| expected.push(expected[expected.len() - period]));
        let set: Vec<usize> = (0..expected.len()).filter(|&index| expected[index]).collect();
        prop_assert_eq!((bits.len(), bits.count(), bits.last_set()), (expected.len(), set.len(), set.last().copied()));
        prop_assert_eq!(ones(bits.words().iter().copied()).collect::<Vec<usize>>(), set);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The lengths lie around a block's end. There are few moves or many, so that either set is the one shifted.
    #[test]
    fn the_sieve_equals_the_definition(
        moves in prop::collection::vec(prop_oneof![size(), 4020..4040usize, 1..12_000usize], 1..40),
        dense in prop::option::of((1..6000i128, 3..40i128)),
        values in values(),
        heaps in prop_oneof![size(), 4030..4035usize, 8062..8067usize, 9000..13_000usize],
    ) {
        let singles = moves.iter().filter(|&&size| size < heaps).map(|&size| Progression::one(size as i128));
        let runs: Vec<Progression> = singles.chain(dense.and_then(|(first, step)| Progression::until(first, heaps as i128 - 1, step))).collect();
        let expected = definition(&members(&runs), values, heaps);
        for backend in Backend::available() {
            prop_assert_eq!(&listed(&sieve::table(&runs, values, heaps, backend, &UNMETERED).unwrap().0), &expected);
        }
    }
}

/// Values past 64 and 4096 fill whole words at two levels of the multiset.
#[test]
fn sliding_finds_large_values() {
    let mut sliding = Sliding::new(Convention::NORMAL);
    sliding.extend_fixed(&(1..=5000).collect(), 12_000, &UNMETERED).unwrap();
    assert!(sliding.values.iter().enumerate().all(|(heap, &value)| value as usize == heap % 5001));
}

/// Each value keeps to one parity but for a few heaps, so most offsets are skipped.
#[test]
fn the_sieve_is_right_where_it_skips_remainders() {
    const HEAPS: usize = 140_000;
    let moves = Vec::from_iter(primal::Primes::all().take_while(|&prime| prime < HEAPS));
    let singles = Vec::from_iter(moves.iter().map(|&size| Progression::one(size as i128)));
    let values =
        listed(&sieve::table(&singles, Values::Grundy, HEAPS, Backend::best(), &UNMETERED).unwrap().0);
    for heap in (0..HEAPS).step_by(7) {
        let seen = moves
            .iter()
            .take_while(|&&size| size <= heap)
            .fold(0_u64, |seen, size| seen | 1 << values[heap - size]);
        assert_eq!(values[heap], seen.trailing_ones(), "{heap}");
    }
}

/// The table is long enough for several stretches and cachefuls, with each of the two sets as the one shifted.
#[test]
fn the_sieve_is_right_across_stretches() {
    const HEAPS: usize = 280_000;
    let few: Vec<usize> = vec![3, 10, 4040, 64_500, 64_520, 130_001, 262_147];
    let singles: Vec<Progression> = few.iter().map(|&size| Progression::one(size as i128)).collect();
    let dense: Vec<Progression> = [(1, 90, 1), (5000, 70_000, 211), (140_000, HEAPS as i128 - 1, 13)]
        .into_iter()
        .flat_map(|(first, last, step)| Progression::until(first, last, step))
        .collect();
    let expected = [
        definition(&few, Values::Grundy, HEAPS),
        listed(&Table::Losing(strides::losing(&dense, HEAPS, &UNMETERED).unwrap())),
    ];
    for backend in Backend::available() {
        assert!(
            listed(&sieve::table(&singles, Values::Grundy, HEAPS, backend, &UNMETERED).unwrap().0)
                == expected[0]
        );
        assert!(
            listed(&sieve::table(&dense, Values::Outcome, HEAPS, backend, &UNMETERED).unwrap().0)
                == expected[1]
        );
    }
}
