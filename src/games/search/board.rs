//! The moves between positions, and between sums of them where XOR does not give a sum's value.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::keys::{Key, Keys, is_sum, side};
use crate::error::{Error, Result};
use crate::games::convention::Convention;
use crate::games::solved::Leaves;
use crate::lang::{Arrow, Env, Segment, candidates_tried};
use crate::lang::{MAX_COORDINATES, Run};
use crate::text::joined;

/// The options of one part of a sum: the parts left that can still move, and the points scored.
type Options = Arc<[(Vec<Key>, i128)]>;

pub(super) struct Board {
    pub(super) rule: Arrow,
    pub(super) convention: Convention,
    /// The values of the variables, and which of them are the coordinates.
    pub(super) slots: Vec<i128>,
    pub(super) coordinates: Vec<usize>,
    pub(super) keys: Keys,
    pub(super) has_scores: bool,
    /// Whether a sum's value is the XOR of those of its parts.
    pub(super) is_additive: bool,
    splits: bool,
    /// For each side, its moves as runs, and what those gave the last position.
    runs: Vec<Option<Vec<Run>>>,
    segments: Vec<Segment>,
    steps: u64,
    /// Steps taken so far, over all games.
    pub(super) work: u64,
    known: FxHashMap<Key, Options>,
    can_move: FxHashMap<Key, bool>,
}

impl Board {
    pub(super) fn new(
        rule: &Arrow,
        variables: &[String],
        convention: Convention,
        steps: u64,
    ) -> Result<Board> {
        let slot = |name: &String| {
            let fix = format!("give it values, as in {name}=0..20");
            let found = variables.iter().position(|own| own == name);
            found.ok_or_else(|| Error::input(format!("the coordinate `{name}` has no value")).help(fix))
        };
        let coordinates = rule.coordinates.iter().map(slot).collect::<Result<Vec<_>>>()?;
        let has_scores = convention.score || rule.scores();
        let rule = rule.clone().resolve(variables)?;
        Ok(Board {
            runs: rule.sides.iter().map(|side| side.runs(variables.len()).filter(|_| !has_scores)).collect(),
            segments: Vec::new(),
            keys: Keys::new(coordinates.len()),
            is_additive: rule.sides.len() == 1 && !(has_scores || convention.misere || convention.draws),
            splits: rule.splits(),
            rule,
            slots: vec![0; variables.len()],
            known: FxHashMap::default(),
            can_move: FxHashMap::default(),
            convention,
            coordinates,
            has_scores,
            steps,
            work: 0,
        })
    }

    /// Turns to the game with these parameters.
    pub(super) fn start(&mut self, slots: &[i128]) {
        self.slots.iter_mut().zip(slots).for_each(|(own, value)| *own = *value);
        self.keys = Keys::new(self.coordinates.len());
        (self.known, self.can_move) = Default::default();
    }

    /// The side that moves after `side`.
    pub(super) fn after(&self, side: usize) -> usize {
        self.rule.sides.len() - 1 - side
    }

    pub(super) fn shown(&self, key: Key) -> String {
        let parts = self.keys.parts(key).into_iter().rev().map(|part| self.keys.position(part).collect());
        let mover =
            if self.rule.sides.len() > 1 { [" (Left to move)", " (Right to move)"][side(key)] } else { "" };
        format!("{}{mover}", Leaves(parts.collect()))
    }

    /// A path of moves, with its middle left out.
    pub(super) fn shown_path(&self, path: &[Key]) -> String {
        let shown = |keys: &[Key]| joined(keys.iter().map(|&key| self.shown(key)), " → ");
        if path.len() > 9 {
            format!("{} → … → {}", shown(&path[..4]), shown(&path[path.len() - 3..]))
        } else {
            shown(path)
        }
    }

    /// The options of one position as segments, and the steps that they count as, if its moves are runs.
    #[inline]
    pub(super) fn segments(&mut self, key: Key) -> Option<(&[Segment], u64)> {
        let Board { runs, segments, slots, coordinates, keys, .. } = self;
        let (runs, mut steps) = (runs[side(key)].as_ref().filter(|_| !is_sum(key))?, 1);
        coordinates.iter().zip(keys.position(key)).for_each(|(&slot, value)| slots[slot] = value);
        segments.resize(runs.len(), Segment::default());
        // A set within a run keeps its own variable after that of the `for`.
        slots.push(0);
        let listed = runs.iter().zip(segments.iter_mut()).try_for_each(|(run, segment)| {
            run.at(Env { slots, steps: self.steps }, segment).map(|()| steps += 1 + segment.count)
        });
        slots.pop();
        self.work += 8 + steps / 4;
        listed.filter(|()| steps <= self.steps).map(|()| (&segments[..], steps))
    }

    /// Gives `each` what every move from one position leaves, as the coordinates of one part after another, and
    /// its points. It says how many steps that took.
    #[inline]
    pub(super) fn moves(&mut self, key: Key, mut each: impl FnMut(&mut Keys, &[i128], i128)) -> Result<u64> {
        if let Some((_, steps)) = self.segments(key) {
            let mut left = [0; MAX_COORDINATES];
            let left = &mut left[..self.coordinates.len()];
            for Segment { first, step, count } in &self.segments {
                for index in 0..*count as i64 {
                    left.iter_mut()
                        .enumerate()
                        .for_each(|(axis, own)| *own = (first[axis] + step[axis] * index).into());
                    each(&mut self.keys, left, 0);
                }
            }
            self.work += steps / 2;
            return Ok(steps);
        }
        let tried = candidates_tried();
        let Board { rule, slots, coordinates, keys, convention, steps, .. } = self;
        coordinates.iter().zip(keys.position(key)).for_each(|(&slot, value)| slots[slot] = value);
        let size = convention.score.then(|| keys.size(key));
        let mut scored = |left: &[i128], points| {
            each(
                keys,
                left,
                size.map_or(points, |size| left.iter().fold(size, |taken, &own| taken.saturating_sub(own))),
            )
        };
        let listed = rule.sides[side(key)].options(slots, *steps, convention.overshoot, &mut scored);
        listed
            .map(|steps| steps + candidates_tried().wrapping_sub(tried))
            .inspect(|steps| self.work += steps + 8)
            .map_err(|fault| {
                self.rule.show(&fault).help(format!("this is at the position {}", self.shown(key)))
            })
    }

    /// The sum of `parts`, less those in which nobody can move.
    pub(super) fn sum(&mut self, parts: Vec<Key>) -> Result<Key> {
        let mut alive = self.alive(parts)?;
        Ok(self.keys.sum(&mut alive))
    }

    fn alive(&mut self, parts: Vec<Key>) -> Result<Vec<Key>> {
        for &part in &parts {
            if !self.can_move.contains_key(&part) {
                let mut can_move = false;
                for side in 0..self.rule.sides.len() {
                    self.moves(part | side as Key, |_, _, _| can_move = true)?;
                }
                self.can_move.insert(part, can_move);
            }
        }
        Ok(parts.into_iter().filter(|part| self.can_move[part]).collect())
    }

    fn options_of_part(&mut self, key: Key) -> Result<Options> {
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let mut listed = Vec::new();
        self.moves(key, |keys, left, points| {
            listed.push((left.chunks(keys.coordinates).map(|part| keys.key(part)).collect(), points))
        })?;
        let options = listed
            .into_iter()
            .map(|(parts, points)| Ok((self.alive(parts)?, points)))
            .collect::<Result<Options>>()?;
        self.keys.bytes +=
            options.iter().map(|option| 2 * size_of_val(option) + size_of_val(&option.0[..])).sum::<usize>();
        self.known.insert(key, options.clone());
        Ok(options)
    }

    /// Gives `each` every option, with the side that is then to move, and its points. An option has several
    /// parts only where their values add. It says how many steps that took.
    #[inline]
    pub(super) fn options(&mut self, key: Key, mut each: impl FnMut(&Keys, &[Key], i128)) -> Result<u64> {
        let (after, mut left) = (self.after(side(key)) as Key, Vec::new());
        if self.is_additive || !(self.splits || is_sum(key)) {
            return self.moves(key, |keys, parts, points| {
                if parts.len() == keys.coordinates {
                    let only = keys.key(parts) | after;
                    return each(keys, &[only], points);
                }
                left.clear();
                left.extend(parts.chunks(keys.coordinates).map(|part| keys.key(part)));
                each(keys, &left, points);
            });
        }
        let (parts, mut steps) = (self.keys.parts(key), 1);
        for index in (0..parts.len()).filter(|&index| index == 0 || parts[index] != parts[index - 1]) {
            for (new, points) in self.options_of_part(parts[index] | side(key) as Key)?.iter() {
                left.clear();
                left.extend(parts[..index].iter().chain(&parts[index + 1..]).chain(new));
                let sum = self.keys.sum(&mut left) | after;
                each(&self.keys, &[sum], *points);
                steps += 8 + left.len() as u64;
            }
        }
        Ok(steps)
    }
}
