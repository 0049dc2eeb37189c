//! Typed results as Python's values: columns as arrays, and numbers of any size as `int`.

use nimscope::query::{Analysis, Batch, Cell, FieldKind, Place, Rows, SolvedPosition};
use nimscope::{Error, Result};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyInt;

/// An `int`, a `str` or `None`.
pub(crate) struct Value(Cell);

impl<'py> IntoPyObject<'py> for Value {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0 {
            Cell::Unknown => Ok(py.None().into_bound(py)),
            Cell::Integer(number) => number.into_bound_py_any(py),
            // Python limits the length of decimal text only.
            Cell::Big(number) => py.get_type::<PyInt>().call1((format!("{number:x}"), 16)),
            cell => cell.to_string().into_bound_py_any(py),
        }
    }
}

pub(crate) fn place(place: &Place) -> Vec<(String, Value)> {
    place.0.iter().map(|(name, cell)| (name.clone(), Value(cell.clone()))).collect()
}

pub(crate) enum Column {
    /// With the rows, in order, whose value is unknown.
    Integers(Vec<i64>, Vec<usize>),
    /// Text, or numbers of which some do not fit.
    Cells(Vec<Cell>),
}

impl Column {
    fn append(&mut self, batch: &Batch, field: usize) -> Result<()> {
        let room = match self {
            Column::Integers(numbers, _) => numbers.try_reserve(batch.len()),
            Column::Cells(cells) => cells.try_reserve(batch.len()),
        };
        room.map_err(|_| {
            Error::input("the table does not fit in memory").help("ask for fewer rows at a time")
        })?;
        if let Column::Integers(numbers, _) = self
            && batch.append_integers(field, numbers)
        {
            return Ok(());
        }
        batch.column(field).for_each(|cell| self.push(cell));
        Ok(())
    }

    fn push(&mut self, cell: Cell) {
        match (&mut *self, cell) {
            (Column::Cells(cells), cell) => cells.push(cell),
            (Column::Integers(numbers, unknown), Cell::Unknown) => {
                unknown.push(numbers.len());
                numbers.push(0);
            }
            (Column::Integers(numbers, _), Cell::Integer(own)) if i64::try_from(own).is_ok() => {
                numbers.push(own as i64)
            }
            (Column::Integers(numbers, unknown), cell) => {
                let mut cells = Vec::from_iter(numbers.iter().map(|&own| Cell::Integer(own.into())));
                unknown.iter().for_each(|&row| cells[row] = Cell::Unknown);
                cells.push(cell);
                *self = Column::Cells(cells);
            }
        }
    }
}

/// A pair of arrays, which take over the memory, or a list.
impl<'py> IntoPyObject<'py> for Column {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Column::Integers(mut numbers, unknown) => {
                numbers.shrink_to_fit();
                (numbers.into_pyarray(py), unknown.into_pyarray(py)).into_bound_py_any(py)
            }
            Column::Cells(cells) => Vec::from_iter(cells.into_iter().map(Value)).into_bound_py_any(py),
        }
    }
}

/// Each column after its name, and whether it holds text.
#[derive(IntoPyObject)]
pub(crate) struct Frame(Vec<(String, bool, Column)>);

impl Frame {
    pub(crate) fn of(rows: &Rows) -> Result<Frame> {
        let empty = |(name, kind): &(String, FieldKind)| match kind {
            FieldKind::Integer | FieldKind::Outcome => {
                (name.clone(), false, Column::Integers(Vec::new(), Vec::new()))
            }
            _ => (name.clone(), true, Column::Cells(Vec::new())),
        };
        let mut columns = Vec::from_iter(rows.heading.fields.iter().map(empty));
        rows.for_each(|batch| {
            columns.iter_mut().enumerate().try_for_each(|(field, own)| own.2.append(&batch, field))
        })?;
        Ok(Frame(columns))
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Moves {
    takes: Vec<Value>,
    leaves: Vec<Vec<Vec<i128>>>,
    count: u128,
    is_complete: bool,
}

#[derive(IntoPyObject)]
pub(crate) struct Solution {
    win: bool,
    draw: bool,
    grundy: Option<i128>,
    score: Option<i128>,
    outcome: Option<char>,
    #[pyo3(item("move"))]
    smallest: Option<Value>,
    moves: Vec<Moves>,
    proved: bool,
    text: String,
}

impl Solution {
    pub(crate) fn of(
        SolvedPosition { analysis, is_unproved, .. }: &SolvedPosition,
        text: String,
    ) -> Solution {
        let &Analysis { wins, is_drawn, score, .. } = analysis;
        let moves = analysis.moves.iter().map(|own| Moves {
            takes: own.smallest.iter().map(|size| Value(Cell::Big(size.clone().into()))).collect(),
            leaves: own.next.iter().map(|leaves| leaves.0.clone()).collect(),
            count: own.count,
            is_complete: own.is_complete,
        });
        Solution {
            win: wins,
            draw: is_drawn,
            grundy: analysis.grundy_sum(),
            score,
            outcome: analysis.outcome(),
            smallest: analysis.smallest_move().map(|size| Value(Cell::Big(size.clone().into()))),
            moves: moves.collect(),
            proved: !is_unproved,
            text,
        }
    }
}
