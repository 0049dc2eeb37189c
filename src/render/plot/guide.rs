//! Lines drawn along the edges of cells, to show where a period starts and ends.

use std::ops::Range;

use crate::query::Xy;

pub(crate) struct Guide {
    /// Level or upright lines between corners of cells, each from its top left end.
    pub(super) lines: Vec<[Xy<u64>; 2]>,
    pub(super) label: String,
}

impl Guide {
    /// A step that parts the cells before `first`, in reading order, from the others.
    pub(crate) fn divider(first: Xy<u64>, columns: u64, label: String) -> Guide {
        let mut lines = Vec::from_iter((first.y > 0).then_some([first, Xy { x: columns, ..first }]));
        if first.x > 0 {
            let below = Xy { y: first.y + 1, ..first };
            lines.extend([[first, below], [Xy { x: 0, ..below }, below]]);
        }
        Guide { lines, label }
    }

    /// A box round some columns of each given row. One that passes the last column is left open.
    pub(crate) fn boxes(
        spans: impl Iterator<Item = (u64, Range<u64>)>,
        columns: u64,
        label: String,
    ) -> Guide {
        let mut lines: Vec<[Xy<u64>; 2]> = Vec::new();
        for (row, Range { start, end }) in spans.filter(|(_, span)| span.start < columns) {
            lines.extend([row, row + 1].map(|y| [Xy { x: start, y }, Xy { x: end.min(columns), y }]));
            let sides = [start, end].into_iter().filter(|&x| x <= columns);
            lines.extend(sides.map(|x| [Xy { x, y: row }, Xy { x, y: row + 1 }]));
        }
        Guide { lines, label }
    }
}
