//! Random codes against the definition: values, periods and winning moves.

use proptest::prelude::*;

use super::kernel::Kernel;
use super::{Code, Solution};
use crate::games::{Line, Listing, Needs, Quantity, Solved};
use crate::lang::HeapRange;
use crate::limits::Limits;
use crate::sequence::Cycle;
use crate::testing::seeded;

/// The value of every option of the next heap. A part of 0 stands for none, unless all are 0.
fn options(digit: impl Fn(usize) -> u8, known: &[u32], mut each: impl FnMut(u32)) {
    let (heap, value) = (known.len(), |part: usize| known[part]);
    for (rest, digit) in (0..=heap).map(|taken| (heap - taken, digit(taken))).filter(|own| own.1 != 0) {
        for a in 0..=(if digit >= 8 { rest / 3 } else { 0 }) {
            for b in a..=(rest - a) / 2 {
                let parts = [a, b, rest - a - b];
                if digit >> parts.iter().filter(|&&part| part > 0).count() & 1 == 1 {
                    each(
                        parts[..2]
                            .iter()
                            .filter(|&&part| part > 0)
                            .fold(value(parts[2]), |sum, &part| sum ^ value(part)),
                    );
                }
            }
        }
    }
}

fn definition(digit: impl Fn(usize) -> u8, heaps: usize, misere: bool) -> Vec<u32> {
    let mut known = Vec::new();
    while known.len() < heaps {
        let mut seen = [false; 2048];
        options(&digit, &known, |value| seen[value as usize] = true);
        let mex = seen.iter().take_while(|&&seen| seen).count() as u32;
        known.push(if seen.contains(&true) { mex } else { misere.into() });
    }
    known
}

#[test]
fn skipping_the_splits_without_a_rare_part_changes_no_value() {
    for digits in [&[0, 6][..], &[0, 1, 6], &[0, 5, 6], &[0, 3, 7, 6], &[0, 3, 5, 4]] {
        let code = Code::parse(&format!("0.{}", crate::text::joined(&digits[1..], ""))).unwrap().unwrap();
        let mut kernel = Kernel::default();
        (1..=12).for_each(|stage| kernel.grow(&code, false, 1000 * stage));
        assert!(kernel.mask != 0, "{code} skips nothing");
        assert_eq!(
            kernel.values,
            definition(|taken| digits.get(taken).copied().unwrap_or(0), 12_000, false),
            "{code}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn codes_equal_their_definition(
        mut digits in prop::collection::vec(0..16u8, 2..6),
        allowed in prop::sample::select(&[3u8, 7, 7, 7, 15][..]),
        repeats in prop::bool::weighted(0.15),
        misere: bool,
    ) {
        digits.iter_mut().for_each(|digit| *digit &= allowed);
        digits[0] &= 12;
        let (last, misere) = (digits[digits.len() - 1], misere && allowed == 3);
        let once = String::from_iter(digits[1..].iter().map(|digit| format!("{digit:x}")));
        let text = format!("code({:x}.{once}[{:x}])", digits[0], if repeats { last } else { 0 });
        let digit = |taken: usize| digits.get(taken).copied().unwrap_or(if repeats { last } else { 0 });
        // A period is sought in a third of the heaps, and must hold in all.
        let heaps = if repeats { 60 } else if allowed == 15 { 150 } else { 900 };
        let (truth, limits) = (definition(digit, heaps, misere), Limits { heaps: Some(heaps as u64 / 3), ..Limits::DEFAULT });
        let code = Code::parse(&text).unwrap().unwrap();
        let (mut solved, arrow) = (Solution::new(&code, misere, &Needs::periods(&[Quantity::Grundy]), limits), code.arrow().unwrap().resolve(&["n".into()]).unwrap());
        solved.extend(&[0], &[HeapRange::consecutive(0u8, heaps)]).unwrap();
        for (quantity, most) in [(Quantity::Grundy, u32::MAX), (Quantity::Win, 1)] {
            let Some(Cycle { preperiod, period }) = solved.periodicity(quantity).proved() else { continue };
            let holds = |from: u128, by: u128| (from as usize..heaps - by as usize).all(|n| truth[n].min(most) == truth[n + by as usize].min(most));
            prop_assert!(holds(preperiod, period) && (preperiod == 0 || !holds(preperiod - 1, period)), "{}", text);
            prop_assert!(!(1..period).any(|shorter| holds(preperiod, shorter)), "{}", text);
        }
        let reached = if solved.periodicity(Quantity::Grundy).proved().is_some() { heaps } else { heaps / 3 };
        for heap in (0..reached).filter(|heap| heap % 7 == 0 || *heap < 20) {
            let found = solved.analyse(&[heap.into()], Listing { listed: 3, counts: true }).unwrap();
            let mut winning = 0;
            options(digit, &truth[..heap], |value| winning += u128::from(value == 0));
            prop_assert_eq!((found.grundy[0], found.moves[0].count), (truth[heap].into(), winning), "{} at {}", text, heap);
            let mut by_arrow = 0;
            let mut each = |parts: &[i128], _| by_arrow += u128::from(parts.iter().fold(0, |sum, &part| sum ^ truth[part as usize]) == 0);
            arrow.sides[0].options(&mut vec![heap as i128], 1 << 20, false, &mut each).unwrap();
            prop_assert_eq!(by_arrow, winning, "{} at {}", arrow, heap);
        }
        let odd = HeapRange { first: 1u8.into(), step: 2.into(), count: (reached / 2).into() };
        if let Some(count) = solved.count_losing(Line { slots: &[0], heaps: &odd }) {
            prop_assert_eq!(count.unwrap(), (1..reached).step_by(2).filter(|&n| truth[n] == 0).count().into());
        }
    }
}
