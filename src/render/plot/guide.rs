//! Lines drawn along the edges of cells, to show where a period starts and ends.

use std::ops::Range;

use crate::query::Xy;

/// Level or upright, between corners of cells, from its top left end.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) ends: [Xy<u64>; 2],
    /// For a bracket, 1 if it opens and −1 if it closes; otherwise 0.
    pub(super) turn: i32,
}

pub(super) struct Guide {
    pub(super) lines: Vec<Line>,
    pub(super) label: String,
}

impl Guide {
    /// A step that parts the cells before `first`, in reading order, from the others.
    pub(super) fn divider(first: Xy<u64>, columns: u64, label: String) -> Guide {
        let mut lines = Vec::from_iter((first.y > 0).then_some([first, Xy { x: columns, ..first }]));
        if first.x > 0 {
            let below = Xy { y: first.y + 1, ..first };
            lines.extend([[first, below], [Xy { x: 0, ..below }, below]]);
        }
        Guide { lines: lines.into_iter().map(|ends| Line { ends, turn: 0 }).collect(), label }
    }

    /// Brackets round some columns of each given row. One that passes the last column is left open.
    pub(super) fn brackets(spans: Vec<(u64, Range<u64>)>, columns: u64, label: String) -> Guide {
        let sides = spans
            .into_iter()
            .flat_map(|(y, span)| [(span.start, y, 1), (span.end, y, -1)])
            .filter(|side| side.0 <= columns);
        Guide {
            lines: sides.map(|(x, y, turn)| Line { ends: [Xy { x, y }, Xy { x, y: y + 1 }], turn }).collect(),
            label,
        }
    }

    /// For a picture whose `rows` run upwards.
    pub(super) fn turn_over(&mut self, rows: u64) {
        for Line { ends: [from, to], .. } in &mut self.lines {
            (from.y, to.y) = (rows - to.y, rows - from.y);
        }
    }
}
