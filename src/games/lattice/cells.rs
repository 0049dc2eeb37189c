//! Grundy values position by position. The options along one line of the box are kept as a set, which gains and
//! loses a value or so at each step, so the cost is the mex: an OR over the words of a few sets.

use std::ops::Range;

use super::{Frame, Offset, nth};
use crate::lang::{Env, Interval, Shape};

/// Words that the mex looks at together. Every set has a multiple of it.
const CHUNK: usize = 4;

/// The values at some consecutive positions of a line.
#[derive(Clone, Default)]
struct Window {
    bits: Vec<u64>,
    /// So many words at the start have every bit.
    full: usize,
    /// How often each value occurs, where values can leave.
    counts: Vec<u32>,
    size: usize,
    /// For an interval: the positions that it holds.
    span: Range<usize>,
}

impl Window {
    #[inline]
    fn add(&mut self, value: u32, counts: bool) {
        let value = value as usize;
        if value / 64 >= self.bits.len() {
            self.bits.resize((value / 64 + 1).next_multiple_of(CHUNK), 0);
            self.counts.resize(if counts { 64 * self.bits.len() } else { 0 }, 0);
        }
        self.bits[value / 64] |= 1 << (value % 64);
        self.counts.get_mut(value).into_iter().for_each(|count| *count += 1);
        self.size += 1;
        while self.bits.get(self.full) == Some(&u64::MAX) {
            self.full += 1;
        }
    }

    #[inline]
    fn remove(&mut self, value: u32) {
        let value = value as usize;
        (self.counts[value], self.size) = (self.counts[value] - 1, self.size - 1);
        if self.counts[value] == 0 {
            self.bits[value / 64] &= !(1 << (value % 64));
            self.full = self.full.min(value / 64);
        }
    }

    fn clear(&mut self) {
        self.bits.clear();
        self.counts.clear();
        (self.full, self.size, self.span) = (0, 0, 0..0);
    }
}

enum Extent {
    /// The nearest option, and the first vector beyond the farthest if that fits in the box.
    Run {
        first: Offset,
        beyond: Option<Offset>,
    },
    Interval {
        interval: Box<Interval>,
        offset: Offset,
    },
}

/// The moves in one direction. A position takes over the window of the one a `step` before it, so the windows
/// of all lines lie in a ring with the length of that step.
struct Lane {
    step: Offset,
    extent: Extent,
    ring: Vec<Window>,
    at: usize,
}

pub(super) struct Cells {
    pub(super) values: Vec<u32>,
    vectors: Vec<Offset>,
    lanes: Vec<Lane>,
    /// Larger values are cut to this.
    most: u32,
    misere: bool,
}

impl Cells {
    pub(super) fn new(frame: &Frame, shapes: Vec<Shape>, wants_grundy: bool, misere: bool) -> Cells {
        let (mut vectors, mut lanes) = (Vec::new(), Vec::new());
        // A line with fewer positions than its set has words is quicker to go through.
        let short = 4 + if wants_grundy && frame.sizes.len() > 1 {
            frame.sizes.iter().sum::<usize>() / 64
        } else {
            0
        };
        let mut lane = |step, extent| lanes.push(Lane { step, extent, ring: Vec::new(), at: 0 });
        for shape in shapes {
            match shape {
                Shape::Run { first, step, count } => match frame.offset(&step).zip(frame.offset(&first)) {
                    Some((stride, nearest))
                        if count.is_none_or(|count| count > 4)
                            && frame.run(&first, &step, None).nth(short).is_some() =>
                    {
                        let beyond = count.and_then(|count| frame.offset(&nth(&first, &step, count)));
                        lane(stride, Extent::Run { first: nearest, beyond });
                    }
                    _ => vectors.extend(frame.run(&first, &step, count)),
                },
                Shape::Interval(interval) => {
                    let unit =
                        Vec::from_iter((0..frame.order.len()).map(|axis| (axis == interval.axis).into()));
                    // In a box one position wide, every line begins afresh.
                    let step = frame.offset(&unit).unwrap_or(Offset {
                        outer: Vec::new(),
                        rows: 0,
                        along: frame.width(),
                    });
                    frame.offset(&interval.offset).into_iter().for_each(|offset| {
                        lane(step.clone(), Extent::Interval { interval: interval.clone(), offset })
                    });
                }
            }
        }
        Cells { values: Vec::new(), vectors, lanes, most: if wants_grundy { u32::MAX } else { 1 }, misere }
    }

    pub(super) fn bytes(&self, frame: &Frame) -> u128 {
        let sizes = || frame.sizes.iter().map(|&size| size as u128);
        let values = sizes().sum::<u128>().min(self.most.into()) + 64 * CHUNK as u128;
        let lane = |lane: &Lane| {
            let each =
                if matches!(lane.extent, Extent::Run { beyond: None, .. }) { values / 8 } else { 4 * values };
            (lane.step.rows * frame.width() + lane.step.along) as u128 * (size_of::<Window>() as u128 + each)
        };
        4 * sizes().product::<u128>() + self.lanes.iter().map(lane).sum::<u128>()
    }

    /// `None` if an interval cannot be evaluated, or holds a position that does not come earlier.
    pub(super) fn add(&mut self, frame: &Frame, row: usize, env: Env) -> Option<()> {
        let (outer, width, mut slots) = (frame.outer(row), frame.width(), env.slots.to_vec());
        frame.order.iter().zip(&outer).for_each(|(&axis, &own)| slots[frame.coordinates[axis]] = own as i128);
        let last = frame.coordinates[frame.order[outer.len()]];
        // From where in the row each offset fits, and how many cells back it leads.
        let reach = |own: &Offset| (own.fits_from(&outer).unwrap_or(width), own.rows * width + own.along);
        let mut vectors = Vec::from_iter(self.vectors.iter().map(reach));
        vectors.sort_unstable();
        let reaches = Vec::from_iter(self.lanes.iter().map(|lane| match &lane.extent {
            Extent::Run { first, beyond } => {
                [reach(&lane.step), reach(first), beyond.as_ref().map_or((width, 0), reach)]
            }
            Extent::Interval { offset, .. } => [reach(&lane.step), reach(offset), (width, 0)],
        }));
        let (mut seen, mut legal) = (Vec::<u64>::new(), 0);
        for along in 0..width {
            let (values, cell) = (&self.values, self.values.len());
            slots[last] = along as i128;
            for (lane, &[step, first, beyond]) in self.lanes.iter_mut().zip(&reaches) {
                lane.at = if cell == 0 || lane.at + 1 == step.1 { 0 } else { lane.at + 1 };
                if lane.at == lane.ring.len() {
                    lane.ring.push(Window::default());
                }
                let window = &mut lane.ring[lane.at];
                if along < step.0 {
                    window.clear();
                }
                match &lane.extent {
                    _ if along < first.0 => {}
                    Extent::Run { beyond: leaves, .. } => {
                        window.add(values[cell - first.1], leaves.is_some());
                        (along >= beyond.0).then(|| window.remove(values[cell - beyond.1]));
                    }
                    Extent::Interval { interval, .. } => {
                        let own = slots[frame.coordinates[interval.axis]];
                        let [low, high] = interval.at(Env { slots: &slots, ..env }, &frame.coordinates)?;
                        let (low, is_empty) = (low.max(0), high < low.max(0));
                        (is_empty || high < own + i128::from(first.1 > 0)).then_some(())?;
                        let new = if is_empty {
                            window.span.end..window.span.end
                        } else {
                            low as usize..high as usize + 1
                        };
                        let (old, origin) = (
                            std::mem::replace(&mut window.span, new.clone()),
                            cell - first.1 - own as usize * step.1,
                        );
                        let outside = |own: &Range<usize>, other: &Range<usize>| {
                            (own.start..own.end.min(other.start)).chain(own.start.max(other.end)..own.end)
                        };
                        outside(&new, &old)
                            .for_each(|place| window.add(values[origin + place * step.1], true));
                        outside(&old, &new).for_each(|place| window.remove(values[origin + place * step.1]));
                    }
                }
            }
            legal += vectors[legal..].iter().take_while(|own| own.0 <= along).count();
            let options = || vectors[..legal].iter().map(|own| values[cell - own.1] as usize);
            for value in options() {
                if value / 64 >= seen.len() {
                    seen.resize((value / 64 + 1).next_multiple_of(CHUNK), 0);
                }
                seen[value / 64] |= 1 << (value % 64);
            }
            let windows = || self.lanes.iter().map(|lane| &lane.ring[lane.at]);
            let mut index = windows().map(|own| own.full).max().unwrap_or(0) / CHUNK * CHUNK;
            let words = loop {
                let mut words = [0; CHUNK];
                for bits in windows()
                    .map(|own| &own.bits)
                    .chain([&seen])
                    .filter_map(|bits| bits.get(index..index + CHUNK))
                {
                    words.iter_mut().zip(bits).for_each(|(word, bits)| *word |= bits);
                }
                if words != [u64::MAX; CHUNK] {
                    break words;
                }
                index += CHUNK;
            };
            let (index, word) = (index..).zip(words).find(|own| own.1 != u64::MAX)?;
            let has_no_move = self.misere && legal == 0 && windows().all(|own| own.size == 0);
            options().for_each(|value| seen[value / 64] = 0);
            self.values.push(if has_no_move {
                1
            } else {
                (64 * index as u32 + word.trailing_ones()).min(self.most)
            });
        }
        Some(())
    }
}
