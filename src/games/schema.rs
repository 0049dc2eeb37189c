//! What a game has: its coordinates, and the quantities that solving it supplies to expressions.

use crate::error::Error;
use crate::sequence::Column;

/// A value that a solved game has at every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// 1 where the player to move wins.
    Win,
    /// 1 where the player to move loses.
    Lose,
    /// The Grundy value.
    Grundy,
    /// The smallest winning move, or 0.
    Move,
}

impl Quantity {
    /// Replaces `out` with this quantity, where the positions have these Grundy values.
    pub(super) fn of_grundy(self, values: Vec<i128>, out: &mut Column) {
        if self == Quantity::Grundy {
            return *out = Column::Integers(values);
        }
        let is_true = |&value: &i128| (value == 0) == (self == Quantity::Lose);
        let word = |cells: &[i128]| {
            cells.iter().take(64).rev().fold(0, |word, value| word << 1 | u64::from(is_true(value)))
        };
        out.truths().append(values.len(), |done| word(&values[done..]));
    }

    /// Its name in expressions and over columns.
    pub fn name(self) -> &'static str {
        match self {
            Quantity::Win => "win",
            Quantity::Lose => "lose",
            Quantity::Grundy => "grundy",
            Quantity::Move => "move",
        }
    }
}

/// What a name in an expression reads from the solved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Value(Quantity),
    Period(Quantity),
    Preperiod(Quantity),
}

impl Reading {
    pub(crate) fn lacking(self) -> Error {
        let (cause, fix) = match self {
            Reading::Value(quantity) => (
                format!("only a list of moves has `{}`", quantity.name()),
                "`solve` shows where the winning moves lead",
            ),
            _ => (
                "periods are found only for a list of moves or a code, such as 1,2,k or 0.77".into(),
                "`table`, `check`, `heatmap` and `solve` take this rule",
            ),
        };
        Error::input(cause).help(fix)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub(crate) coordinates: Vec<String>,
    pub(crate) quantities: Vec<Quantity>,
    /// Those whose period can be asked for. Plain `period` is that of the first.
    pub(crate) periodic: Vec<Quantity>,
}

impl Schema {
    /// What comes before `period` in the names that concern this quantity.
    pub(crate) fn prefix(&self, quantity: Quantity) -> String {
        if quantity == self.main_sequence() { String::new() } else { format!("{}_", quantity.name()) }
    }

    pub(crate) fn readings(&self) -> Vec<(String, Reading)> {
        let values = self.quantities.iter().map(|&own| (own.name().to_string(), Reading::Value(own)));
        let periods = self.periodic.iter().flat_map(|&own| {
            [("period", Reading::Period(own)), ("preperiod", Reading::Preperiod(own))]
                .map(|(name, reading)| (self.prefix(own) + name, reading))
        });
        values.chain(periods).collect()
    }

    pub(crate) fn reading(&self, name: &str) -> Option<Reading> {
        self.readings().into_iter().find(|known| known.0 == name).map(|known| known.1)
    }

    /// Fails if `name` is that of something which only other games have.
    pub(crate) fn check_has(&self, name: &str) -> Result<(), Error> {
        Schema::full()
            .reading(name)
            .filter(|_| self.reading(name).is_none())
            .map_or(Ok(()), |reading| Err(reading.lacking()))
    }

    /// Every quantity and period, with no coordinate.
    pub(crate) fn full() -> Schema {
        use Quantity::{Grundy, Lose, Move, Win};
        Schema {
            coordinates: Vec::new(),
            quantities: vec![Win, Lose, Grundy, Move],
            periodic: vec![Win, Grundy],
        }
    }

    /// The quantity whose period plain `period` is.
    pub(crate) fn main_sequence(&self) -> Quantity {
        self.periodic.first().copied().unwrap_or(Quantity::Win)
    }

    /// Whether `name` has a value for each position, and not one for the whole game.
    pub(crate) fn is_positional(&self, name: &str) -> bool {
        self.coordinates.iter().any(|own| own == name) || self.quantities.iter().any(|own| own.name() == name)
    }
}

/// What a query reads, so that nothing else is computed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    /// Whether it goes through the positions, as it must for any value.
    pub(crate) positions: bool,
    pub(crate) values: Vec<Quantity>,
    /// Values to compute only where they come quickly. Reading one may fail.
    pub(crate) if_cheap: Vec<Quantity>,
    pub(crate) periods: Vec<Quantity>,
    /// Whether an observed period answers for the positions beyond the table.
    pub(crate) trusts_observed: bool,
}

impl Needs {
    pub(crate) fn values(values: &[Quantity]) -> Needs {
        Needs { positions: true, values: values.to_vec(), ..Needs::default() }
    }

    pub(crate) fn periods(periods: &[Quantity]) -> Needs {
        Needs { periods: periods.to_vec(), ..Needs::default() }
    }

    pub(crate) fn with(mut self, reading: Reading) -> Needs {
        let (list, quantity) = match reading {
            Reading::Value(quantity) => (&mut self.values, quantity),
            Reading::Period(quantity) | Reading::Preperiod(quantity) => (&mut self.periods, quantity),
        };
        list.extend((!list.contains(&quantity)).then_some(quantity));
        Needs { positions: self.positions || !self.values.is_empty(), ..self }
    }
}
