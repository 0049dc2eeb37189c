//! The values along one side of a picture, and which of them get a tick.

use crate::sweep::Spacing;
use crate::text::grouped;

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// The variable; empty for the side of a strip, along which nothing varies.
    pub(crate) name: String,
    /// The words beside the axis.
    pub(crate) title: String,
    pub(crate) spacing: Spacing,
}

/// A labelled cell.
pub(super) struct Tick {
    pub(super) cell: u64,
    pub(super) label: String,
}

impl Axis {
    /// The side of a picture of one row.
    pub(crate) fn blank() -> Axis {
        Axis { name: String::new(), title: String::new(), spacing: Spacing::of(vec![0]) }
    }

    /// Ticks on round values, as many as fit. `place` is where a cell's centre is drawn, and `room` how much
    /// of the axis a label needs, with its gap.
    pub(super) fn ticks(&self, place: impl Fn(u64) -> i64, room: impl Fn(&str) -> i64) -> Vec<Tick> {
        if self.name.is_empty() {
            return Vec::new();
        }
        let count = self.spacing.count();
        let tick = |cell: u64| Tick { cell, label: numeral(self.spacing.value(cell)) };
        let apart =
            |a: &Tick, b: &Tick| 2 * (place(b.cell) - place(a.cell)) >= room(&a.label) + room(&b.label);
        // No label is narrower than a digit, which bounds the number of ticks worth trying.
        let most = ((place(count - 1) - place(0)) / room("0").max(1) + 1) as u64;
        let mut ticks = round_numbers()
            .filter(|&stride| count / stride <= most)
            .map(|stride| (self.first_round(stride)..count).step_by(stride as usize).map(tick).collect())
            .find(|ticks: &Vec<Tick>| ticks.windows(2).all(|pair| apart(&pair[0], &pair[1])))
            .unwrap_or_default();
        // A reader wants to know where the axis starts, round or not.
        if ticks.first().is_none_or(|next| next.cell > 0 && apart(&tick(0), next)) {
            ticks.insert(0, tick(0));
        }
        ticks
    }

    /// The first cell whose value is a multiple of `stride` steps, where there are such cells.
    fn first_round(&self, stride: u64) -> u64 {
        match self.spacing {
            Spacing::Even { first, step, .. } if first.checked_rem(step) == Some(0) => {
                (stride - (first / step).rem_euclid(stride.into()) as u64) % stride
            }
            _ => 0,
        }
    }
}

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_numbers() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)))
}

/// A number with its thousands marked, from five digits on.
pub(super) fn numeral(value: i128) -> String {
    let size = value.unsigned_abs();
    format!(
        "{}{}",
        if value < 0 { "−" } else { "" },
        if size < 10_000 { size.to_string() } else { grouped(size) }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: impl Iterator<Item = i128>, cell: i64) -> Vec<String> {
        let axis = Axis { name: "k".into(), title: "k".into(), spacing: Spacing::of(values.collect()) };
        let ticks = axis.ticks(|at| at as i64 * cell, |label| 10 * label.len() as i64 + 5);
        assert!(ticks.iter().all(|tick| tick.label == numeral(axis.spacing.value(tick.cell))));
        ticks.into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn ticks_fall_on_round_values_and_on_the_first_cell() {
        assert_eq!(labels(3..=30, 4), ["3", "10", "20", "30"]);
        assert_eq!(labels(9..=30, 4), ["10", "20", "30"]);
        assert_eq!(labels((3..=45).step_by(3), 6), ["3", "15", "30", "45"]);
        assert_eq!(labels((0..=21).rev(), 3), ["20", "10", "0"]);
        assert_eq!(labels([7, 2, 30].into_iter(), 40), ["7", "2", "30"]);
        assert_eq!(labels([i128::MIN, 0, i128::MAX].into_iter(), 1).len(), 1);
    }

    #[test]
    fn thousands_are_marked_from_five_digits() {
        assert_eq!([1000, 10000, -1234567].map(numeral), ["1000", "10,000", "−1,234,567"]);
    }
}
