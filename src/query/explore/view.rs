//! The picture that suits a grid: one game folded, a map of heaps, or a map of periods.

use super::ranges::{Completed, ROW};
use crate::error::{Error, Result};
use crate::games::Quantity;
use crate::query::heatmap::{HeapLayout, Heatmap, Xy};
use crate::query::request::{HeapUse, Request};
use crate::sequence::Periodicity;
use crate::sweep::Variable;
use crate::text::joined;

/// In a larger grid the cells are too small for a line to go round them.
const MOST_MARKED: Xy<u64> = Xy { x: 200, y: 150 };

/// More values than this, with no period to fold them by, are plotted against the heap.
const LONGEST_FOLDED: u64 = 1000;

/// What the cells of the picture are.
pub(crate) enum View {
    /// The heaps of one game.
    Heaps,
    /// A game to a row, and whether the first period of some is marked.
    Rows { has_marks: bool },
    /// A game to a cell, in the whole grid or in one slice of it.
    Games { is_slice: bool },
    /// The positions of a game with several coordinates, or one slice of them.
    Positions { is_slice: bool },
}

/// `games` are the points, each with the period of the `sequence` shown.
pub(super) fn picture(
    completed: &Completed,
    claims: &[&str],
    sequence: Quantity,
    games: &[(&[i128], Periodicity)],
) -> Result<(Heatmap, View)> {
    let Completed { request, job, varying, fold, .. } = completed;
    let slice = |held: &[Variable], point: &[i128]| {
        let fixed = held.iter().map(|own| format!("{} == {}", own.name, point[own.slot]));
        let filters =
            vec![joined(job.filter.text.iter().map(|own| format!("({own})")).chain(fixed), " and ")];
        let slice = (!held.is_empty()).then(|| {
            Request { filters, ..request.clone() }.job(
                &request.expressions(claims),
                HeapUse::Always,
                &job.context,
            )
        });
        let mut shown = slice.unwrap_or_else(|| Ok(job.clone()))?;
        // The held values are named as settings, so only the user's own filter is quoted.
        shown.filter.text.clone_from(&job.filter.text);
        Ok::<_, Error>(shown)
    };
    let is_coordinate = |own: &Variable| job.schema.coordinates.contains(&own.name);
    let has_one_heap = job.domains().last().is_some_and(|heaps| heaps.is_number);
    if job.schema.coordinates.len() > 1 && (has_one_heap || varying.iter().any(is_coordinate)) {
        let mut held = varying.clone();
        held.sort_by_key(is_coordinate);
        held.truncate(held.len().saturating_sub(1 + usize::from(has_one_heap)));
        let map = Heatmap::new(slice(&held, games[games.len() - 1].0)?, sequence.name(), HeapLayout::Heaps)?;
        return Ok((map, View::Positions { is_slice: !held.is_empty() }));
    }
    if let [held @ .., _, _] = &varying[..] {
        // With three or more parameters: the most games that share all but the last two.
        let agree =
            |a: &(&[i128], _), b: &(&[i128], _)| held.iter().all(|own| a.0[own.slot] == b.0[own.slot]);
        let most = games.chunk_by(agree).max_by_key(|run| run.len()).unwrap_or(games)[0].0;
        let map =
            Heatmap::new(slice(held, most)?, &(job.schema.prefix(sequence) + "period"), HeapLayout::Points)?;
        return Ok((map, View::Games { is_slice: !held.is_empty() }));
    }
    let map = Heatmap::new(job.clone(), sequence.name(), HeapLayout::Heaps)?;
    let (size, first_heap) = (map.size(), map.first_heap());
    if varying.is_empty() {
        let plain = HeapLayout::Folded((size.x.isqrt() / 10 * 10).max(ROW).min(size.x), None);
        let span = fold.map_or(plain, |(period, width)| HeapLayout::Folded(width, Some(period)));
        let is_plotted = fold.is_none() && map.is_long_sequence() && size.x > LONGEST_FOLDED;
        let folds = first_heap.is_some() && size.y == 1 && !is_plotted;
        return Ok((if folds { Heatmap::new(map.job, sequence.name(), span)? } else { map }, View::Heaps));
    }
    let is_readable = first_heap == Some(0) && size.x <= MOST_MARKED.x && size.y <= MOST_MARKED.y;
    let has_marks = is_readable
        && games.iter().any(|game| game.1.proved().is_some_and(|cycle| cycle.preperiod < size.x.into()));
    Ok((map, View::Rows { has_marks }))
}
