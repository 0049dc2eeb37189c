//! Nim in normal play, where a heap is its own Grundy value (Bouton), so that no table is needed.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::error::{Error, Result};
use crate::games::schema::Quantity;
use crate::games::solved::{Analysis, Line, Listing, Solved, WinningMoves};
use crate::lang::HeapRange;
use crate::sequence::{Column, Pattern, Periodicity};

/// It holds the solver of the moves `all`, for the periods and for everything about one heap's outcome.
pub(super) struct Nim(pub(super) Box<dyn Solved>);

fn grundy(heap: &BigUint) -> Result<i128> {
    heap.to_i128().ok_or_else(|| {
        Error::undecided("undecided: a Grundy value has at most 127 bits")
            .help("in Nim it is the heap itself")
    })
}

impl Solved for Nim {
    fn start(&mut self, slots: &[i128]) -> Result<()> {
        self.0.start(slots)
    }

    fn extend(&mut self, slots: &[i128], heaps: &[HeapRange]) -> Result<()> {
        self.0.extend(slots, heaps)
    }

    fn reaches(&self, quantity: Quantity, line: Line) -> Result<()> {
        if quantity == Quantity::Grundy {
            grundy(&line.heaps.largest()).map(drop)
        } else {
            self.0.reaches(quantity, line)
        }
    }

    fn read(&self, quantity: Quantity, line: Line, out: &mut Column) -> Result<()> {
        if quantity != Quantity::Grundy {
            return self.0.read(quantity, line, out);
        }
        *out = Column::Integers(line.heaps.iter().map(|heap| grundy(&heap)).collect::<Result<_>>()?);
        Ok(())
    }

    fn periodicity(&self, quantity: Quantity) -> Periodicity {
        if quantity == Quantity::Grundy { Periodicity::Aperiodic } else { self.0.periodicity(quantity) }
    }

    fn pattern(&self) -> Option<Pattern> {
        self.0.pattern()
    }

    fn count_losing(&self, line: Line) -> Option<Result<BigUint>> {
        self.0.count_losing(line)
    }

    fn analyse(&self, heaps: &[BigUint], listing: Listing) -> Result<Analysis> {
        let values = match heaps.iter().map(grundy).collect::<Result<Vec<_>>>() {
            Err(_) if heaps.len() == 1 => return self.0.analyse(heaps, listing),
            values => values?,
        };
        Analysis::of_sum(values.clone(), false, listing, |index, wanted| {
            let smallest =
                Vec::from_iter((wanted < values[index]).then(|| values[index].abs_diff(wanted).into()));
            Ok(WinningMoves {
                count: smallest.len() as u128,
                smallest,
                is_complete: true,
                ..WinningMoves::default()
            })
        })
    }
}
