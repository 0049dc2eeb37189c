use proptest::prelude::*;

use super::confirm::plain_period;
use super::*;

const BOTH: [Values; 2] = [Values::Outcome, Values::Grundy];

fn assert_plain(sets: Range<Set>) {
    for values in BOTH {
        let plain: Vec<u64> = sets.clone().map(|set| plain_period(set, values)).collect();
        for backend in Backend::available() {
            assert_eq!(
                lanes::periods(sets.clone(), values, backend),
                plain,
                "{sets:?} {values:?} {backend:?}"
            );
        }
    }
}

#[test]
fn every_small_set_has_its_plain_period_on_every_back_end() {
    assert_plain(1..1 << 12);
}

/// The last set of each m is 1..m, which needs every plane; m = 32 is the last that fits narrow lanes.
#[test]
fn the_first_and_last_sets_of_every_largest_move() {
    for m in 3..=MAX_MOVE {
        assert_plain(sets(m).start..sets(m).start + 3);
        assert_plain(sets(m).end - 3..sets(m).end);
    }
}

#[test]
fn long_periods_outlast_their_neighbours() {
    for moves in [&[2, 3, 5, 6, 9, 13, 16, 17, 19, 20, 22][..], &[4, 10, 15, 20, 26, 30], &[1, 8, 31, 38, 39]]
    {
        let set: Set = moves.iter().map(|size| 1 << (size - 1)).sum();
        assert_plain(set - 40..set + 40);
    }
}

#[test]
fn the_record_is_the_first_set_with_the_longest_period_however_the_sets_are_cut() {
    for values in BOTH {
        for m in [1, 2, 6, 14] {
            let periods: Vec<u64> = sets(m).map(|set| plain_period(set, values)).collect();
            let period = *periods.iter().max().unwrap();
            let set = sets(m).start + periods.iter().position(|&found| found == period).unwrap() as u64;
            for cut in [sets(m).start, set, set + 1, sets(m).end] {
                let halves = [longest(cut..sets(m).end, values), longest(sets(m).start..cut, values)];
                assert_eq!(halves.into_iter().flatten().reduce(Record::better), Some(Record { period, set }));
            }
        }
    }
}

#[test]
fn a_wrong_record_is_not_confirmed() {
    let set: Set = [4, 6, 11, 14].iter().map(|size| 1 << (size - 1)).sum();
    assert!(Record { period: 17, set }.confirm(Values::Outcome).is_ok());
    assert!(Record { period: 34, set }.confirm(Values::Grundy).is_ok());
    assert!(Record { period: 34, set }.confirm(Values::Outcome).is_err());
    assert!(Record { period: 17, set }.confirm(Values::Grundy).is_err());
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    /// The counts cross the block sizes of every back end.
    #[test]
    fn runs_of_sets_have_their_plain_periods(m in 9..=44u32, bits: u64, mask: u64, count in 0..140u64) {
        let first = sets(m).start | (bits & mask) >> (Set::BITS - m);
        assert_plain(first..sets(m).end.min(first + count));
    }
}
