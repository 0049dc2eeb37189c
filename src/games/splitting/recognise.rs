//! Whether an arrow rule spells a code. The code is guessed from two heaps, and automata show that the two
//! rules have the same options at every heap.

use super::code::Code;
use crate::automata::{Decider, Statement, Term};
use crate::lang::{Arrow, Env, HEAP};
use crate::limits::{Cancel, Limits};
use crate::logic::{Translator, some};

/// A rule with a larger number is left to the search.
const LARGEST_SCALE: u128 = 400;
/// A few hundredths of a second.
const STEPS: u64 = 20_000_000;

/// The code, and how many parts every move of the rule names, empty ones included, or 1. `rule` is resolved, and its
/// heap has the last of the `slots`.
pub(in crate::games) fn recognise(rule: &Arrow, slots: &[i128]) -> Option<(Code, usize)> {
    let (heap_slot, steps) = (slots.len() - 1, Limits::DEFAULT.steps);
    let scale = Some(rule.scale(Env { slots, steps }, heap_slot)).filter(|&scale| scale <= LARGEST_SCALE)?;
    // Each number up to `most` is taken from the heap of that size, and from one that leaves room for three parts.
    let (most, mut slots, mut fewest) = (2 * scale as usize + 8, slots.to_vec(), usize::MAX);
    let (mut digits, mut is_possible) = (vec![0; most + 1], true);
    for heap in (1..=most).chain([most + 5]) {
        slots[heap_slot] = heap as i128;
        let mut each = |parts: &[i128], _| {
            let (taken, left) = (
                parts.iter().fold(heap as i128, |rest, &part| rest.saturating_sub(part)),
                parts.iter().filter(|&&part| part > 0).count(),
            );
            (fewest, is_possible) =
                (fewest.min(parts.len()), is_possible && parts.len() <= 3 && taken >= (left < 2).into());
            if is_possible && taken <= most as i128 && (left == 0 || heap > most) {
                digits[taken as usize] |= 1 << left;
            }
        };
        rule.sides[0].options(&mut slots, steps, false, &mut each).ok()?;
        is_possible.then_some(())?;
    }
    let code = Code::continuing(digits);
    let unequal = code.unequal();
    let found = [code].into_iter().chain(unequal).find(|code| is_same(rule, &slots, code) == Some(true));
    found.map(|code| (code, fewest.clamp(1, 3)))
}

fn is_same(rule: &Arrow, slots: &[i128], code: &Code) -> Option<bool> {
    let mut translator = Translator::new(slots.len(), Limits::DEFAULT.steps);
    slots.iter().enumerate().for_each(|(slot, &value)| translator.set(slot, value));
    let heap = translator.open(slots.len() - 1);
    let typed = translator.moves(&rule.sides[0], false).ok()?;
    translator.slots.drain(..slots.len() - 1);
    let coded =
        translator.moves(&code.arrow().ok()?.resolve(&[HEAP.to_string()]).ok()?.sides[0], false).ok()?;
    let [a, b, c] = [(); 3].map(|()| translator.variables.fresh());
    let leaves = |parts: &[Vec<Term>]| {
        let part = |index: usize| parts.get(index).map_or(0.into(), |part| part[0].clone());
        let order = |order: [usize; 3]| {
            Statement::all(
                [a, b, c].into_iter().zip(order).map(|(own, index)| Statement::equal(own, part(index))),
            )
        };
        Statement::any([[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(order))
    };
    typed.iter().all(|case| case.value.parts.len() <= 3).then_some(())?;
    let [typed, coded] = [typed, coded].map(|moves| some(&moves, |own| leaves(&own.parts)));
    let differ = (typed.clone() & !coded.clone()) | (coded & !typed);
    let faults = Statement::any(translator.faults.into_iter().map(|fault| fault.0));
    let statement = faults | (Statement::at_most(b, a) & Statement::at_most(c, b) & differ);
    let mut decider = Decider::new(STEPS, Limits::DEFAULT.memory, Cancel::default());
    let problem = decider.problem(&Statement::TRUE, statement, &[], &translator.variables).ok()?;
    decider.solve(&problem, &[heap]).ok().map(|difference| difference.is_none())
}
