//! A code's values as far as they are needed, their period, and the winning moves of any heap.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::code::Code;
use super::kernel::Kernel;
use crate::error::{Error, Result};
use crate::games::schema::{Needs, Quantity};
use crate::games::solved::{Analysis, Leaves, Line, Listing, Solved, WinningMoves};
use crate::lang::HeapRange;
use crate::limits::Limits;
use crate::phrase::{Setting, phrase};
use crate::sequence::{Column, Cycle, Letter, Pattern, Periodicity, in_values};
use crate::text::abridged;

/// Splits looked at before the table ends, unless a number of heaps is given: some seconds.
const BUDGET: u64 = 2_000_000_000;
/// For heaps that were asked for, a table that will take no more than this many budgets is finished.
const PATIENCE: u64 = 30;
/// Splits tried when the winning moves of one heap are listed.
const LISTING_BUDGET: usize = 50_000_000;

pub(in crate::games) struct Solution {
    code: Code,
    misere: bool,
    needs_period: bool,
    limits: Limits,
    kernel: Kernel,
    /// That of the Grundy values, once it is proved.
    cycle: Option<Cycle<usize>>,
}

impl Solution {
    pub(in crate::games) fn new(code: &Code, misere: bool, needs: &Needs, limits: Limits) -> Solution {
        let needs_period = !needs.periods.is_empty();
        Solution { code: code.clone(), misere, needs_period, limits, kernel: Kernel::default(), cycle: None }
    }

    /// Guy and Smith: if a move takes at most t and leaves at most two heaps, and g(n+p) = g(n) for
    /// e ≤ n < 2e+p+t, with e ≥ 1, that holds for all n ≥ e. With three heaps the bound is 3e+3p+t.
    fn proved_cycle(&self) -> Option<Cycle<usize>> {
        let (values, taken) =
            (&self.kernel.values, self.code.largest_take().filter(|_| self.code.can_be_proved())?);
        let found = in_values(values, (values.len() + taken).div_ceil(2))?;
        let (preperiod, period) = (found.preperiod as usize, found.period as usize);
        let once = preperiod.max(1) + period;
        let needed = if self.code.most_parts() == 3 { 3 * once + period } else { 2 * once } + taken;
        (values.len() >= needed).then_some(Cycle { preperiod, period })
    }

    fn cycle(&self) -> Option<Cycle> {
        self.cycle.map(|own| Cycle { preperiod: own.preperiod as u128, period: own.period as u128 })
    }

    fn is_out_of_memory(&self) -> bool {
        // The next stage, its room to grow, and the search for a period.
        16 * (self.kernel.values.len() + self.kernel.stored_pairs) as u64 > self.limits.memory
    }

    /// Whether the table up to `heap` is within the budget, going by what it has cost so far.
    fn affords(&self, heap: usize) -> bool {
        let growth = heap as f64 / self.kernel.values.len().max(1) as f64;
        let power = if self.kernel.mask == 0 { self.code.most_parts() as i32 } else { 1 };
        self.kernel.steps <= BUDGET
            || self.kernel.steps as f64 * growth.powi(power) <= (PATIENCE * BUDGET) as f64
    }

    /// How many heaps are quick to compute.
    pub(in crate::games) fn horizon(code: &Code) -> usize {
        if code.most_parts() < 3 && code.largest_take().is_some() { 1 << 16 } else { 1 << 11 }
    }

    /// A heap in the table that has the same value.
    fn near(&self, heap: &BigUint) -> Result<usize> {
        let stored = self.kernel.values.len();
        match (heap.to_usize().filter(|&heap| heap < stored), self.cycle) {
            (Some(heap), _) => Ok(heap),
            (_, Some(Cycle { preperiod, period })) => {
                Ok(preperiod + ((heap - preperiod) % period).to_usize().unwrap_or(0))
            }
            _ => {
                let cause = format!(
                    "undecided: heap {} is beyond the {stored} heaps computed, and no period was proved",
                    abridged(heap)
                );
                let setting = if self.is_out_of_memory() { Setting::MaxMemory } else { Setting::MaxHeaps };
                Err(Error::undecided(cause).help(phrase![setting, " takes the table further"]))
            }
        }
    }

    fn grundy(&self, heap: u128) -> u32 {
        let folded =
            |Cycle { preperiod, period }| preperiod + ((heap - preperiod as u128) % period as u128) as usize;
        self.kernel.values
            [self.cycle.filter(|_| heap >= self.kernel.values.len() as u128).map_or(heap as usize, folded)]
    }

    /// The options of `heap` that have the value `wanted`.
    fn moves(&self, heap: u128, wanted: u32, listing: Listing) -> WinningMoves {
        // A larger small part repeats the value of one that is tried.
        let reach = self.cycle.map_or(u128::MAX, |cycle| (cycle.preperiod + cycle.period + 1000) as u128);
        let (mut found, mut tried) = (WinningMoves { is_complete: true, ..WinningMoves::default() }, 0);
        for (taken, digit) in self.code.takes(heap.try_into().unwrap_or(usize::MAX)) {
            let rest = heap - taken as u128;
            let smalls = move |least: u128, most: u128| least..=most.min(reach);
            let none = (digit & 1 != 0 && rest == 0).then_some([0; 3]);
            let one = (digit & 2 != 0 && rest > 0).then_some([rest, 0, 0]);
            let half = rest.saturating_sub(self.code.is_unequal.into()) / 2;
            let two = smalls(1, if digit & 4 != 0 { half } else { 0 }).map(|a| [rest - a, a, 0]);
            let three = smalls(1, if digit & 8 != 0 { rest / 3 } else { 0 })
                .flat_map(|a| smalls(a, (rest - a) / 2).map(move |b| [rest - a - b, b, a]));
            found.is_complete &= digit < 4 || rest / 2 <= reach;
            for parts in none.into_iter().chain(one).chain(two).chain(three) {
                tried += 1;
                if tried > LISTING_BUDGET && found.count > 0 {
                    return WinningMoves { is_complete: false, ..found };
                }
                // An emptied heap is still a part: in misère play its value is 1.
                let parts = [parts[0]].into_iter().chain(parts.into_iter().skip(1).filter(|&part| part > 0));
                if parts.clone().fold(0, |sum, part| sum ^ self.grundy(part)) == wanted {
                    let left = Vec::from_iter(parts.map(|part| vec![part as i128]));
                    found.next.insert(found.next.partition_point(|own| own.0 > left), Leaves(left));
                    found.next.truncate(listing.listed);
                    found.count += 1;
                }
            }
        }
        found
    }
}

impl Solved for Solution {
    fn start(&mut self, _: &[i128]) -> Result<()> {
        Ok(())
    }

    /// The stages are the same whatever is asked, so where the table ends never depends on earlier queries.
    fn extend(&mut self, _: &[i128], heaps: &[HeapRange]) -> Result<()> {
        let largest = heaps.iter().map(|range| range.largest().to_usize().unwrap_or(usize::MAX)).max();
        let seeks_period = self.needs_period && self.code.can_be_proved();
        while self.cycle.is_none() && (seeks_period || largest >= Some(self.kernel.values.len())) {
            let stored = self.kernel.values.len();
            let is_spent = self.limits.heaps.map_or_else(
                || {
                    let is_seeking = seeks_period && self.kernel.steps <= BUDGET / self.limits.haste;
                    !is_seeking && !largest.is_some_and(|heap| heap >= stored && self.affords(heap))
                },
                |most| stored as u64 >= most,
            );
            if is_spent || self.is_out_of_memory() {
                break;
            }
            let stage = (stored + stored / 8 + 16)
                .min(self.limits.heaps.and_then(|most| most.to_usize()).unwrap_or(usize::MAX));
            self.kernel.grow(&self.code, self.misere, stage);
            self.cycle = self.proved_cycle();
        }
        Ok(())
    }

    fn reaches(&self, _: Quantity, line: Line) -> Result<()> {
        self.near(&line.heaps.largest()).map(drop)
    }

    fn read(&self, quantity: Quantity, line: Line, out: &mut Column) -> Result<()> {
        let values = line.heaps.iter().map(|heap| Ok(self.kernel.values[self.near(&heap)?].into()));
        quantity.of_grundy(values.collect::<Result<_>>()?, out);
        Ok(())
    }

    fn periodicity(&self, quantity: Quantity) -> Periodicity {
        let cycle = self.cycle().map(|cycle| match quantity {
            Quantity::Grundy => cycle,
            _ => cycle.least(|heap| self.kernel.values[heap] == 0),
        });
        let searched = if self.code.can_be_proved() { self.kernel.values.len() as u64 } else { 0 };
        cycle.map_or(Periodicity::None { searched }, Periodicity::Proved)
    }

    fn pattern(&self) -> Option<Pattern> {
        Some(Pattern::of(self.periodicity(Quantity::Win).proved()?, None, |heap| {
            self.kernel.values[heap].min(1) as Letter
        }))
    }

    fn work(&self) -> u64 {
        self.kernel.steps / 10
    }

    fn count_losing(&self, line: Line) -> Option<Result<BigUint>> {
        let reached = self.reaches(Quantity::Lose, line);
        match self.cycle() {
            Some(cycle) => Some(Ok(line.count(cycle, |heap| self.kernel.values[heap] == 0))),
            None => reached.err().map(Err),
        }
    }

    fn analyse(&self, heaps: &[BigUint], listing: Listing) -> Result<Analysis> {
        let grundy = heaps.iter().map(|heap| Ok(self.kernel.values[self.near(heap)?].into()));
        Analysis::of_sum(grundy.collect::<Result<_>>()?, listing, |index, wanted| {
            let heap = heaps[index].to_i128().ok_or_else(|| {
                Error::input("the moves of a code are listed only below the limit of 2^127")
                    .help(phrase![Setting::Print, " win says who wins"])
            })?;
            Ok(self.moves(heap as u128, wanted as u32, listing))
        })
    }
}
