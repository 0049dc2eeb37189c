//! The picture that suits a grid: one game folded, a map of heaps, or a map of periods.

use std::ops::Range;

use super::Arguments;
use super::plan::Plan;
use super::survey::{Solved, Survey};
use crate::cli::heatmap::{Origin, Span, Subject};
use crate::error::Result;
use crate::games::subtraction::HEAP;
use crate::games::subtraction::period::Repeat;
use crate::render::plot::axis::Spacing;
use crate::render::plot::guide::Guide;
use crate::render::plot::size::Size;
use crate::render::plot::{Xy, png};
use crate::sweep::{HeapUse, Job, Request};

/// In a larger grid the cells are too small for a line to go round them.
const MOST_BOXED: Xy<u64> = Xy { x: 200, y: 150 };
/// The width of a folded game that has no period to show, unless it has many heaps.
const PLAIN_ROW: u64 = 30;

/// The PNG, and a sentence on how to read it.
pub(super) fn draw(
    arguments: &Arguments,
    plan: &Plan,
    origin: &Origin,
    survey: &Survey,
) -> Result<(Vec<u8>, String)> {
    let (by_heap, by_game) = if arguments.grundy { ("grundy", "grundy_period") } else { ("win", "period") };
    let subject =
        |job, colour: &str, span: Span| Subject::new(job, origin, colour, span, arguments.letters());
    let sliced = slice(arguments, plan, survey)?;
    let (subject, mut caption) = match (&survey.varying[..], &sliced) {
        ([], _) => {
            let strip = subject(&plan.job, by_heap, Span::Heaps)?;
            let plain = {
                let width = (strip.cells().x.isqrt() / 10 * 10).max(PLAIN_ROW).min(strip.cells().x);
                (Span::Folded(width, None), width)
            };
            let (span, width) =
                plan.fold.map_or(plain, |(period, width)| (Span::Folded(width, Some(period)), width));
            let repeats = if plan.fold.is_some() {
                " That is a multiple of the period, so the repeat lines up in columns."
            } else {
                ""
            };
            match strip.axes().x.spacing {
                Spacing::Even { step: 1, .. } if strip.cells().y == 1 && strip.axes().x.name == HEAP => {
                    (subject(&plan.job, by_heap, span)?, format!("The heaps run {width} to a row.{repeats}"))
                }
                _ => (strip, "Each cell is one heap.".to_string()),
            }
        }
        ([(_, name)], _) => (
            subject(&plan.job, by_heap, Span::Heaps)?,
            format!("Each row is the game for one value of {name}."),
        ),
        (_, None) => (
            subject(&plan.job, by_game, Span::Points)?,
            "Each cell is one game, coloured by its period.".to_string(),
        ),
        (_, Some(job)) => (
            subject(job, by_game, Span::Points)?,
            "One slice of the grid: each cell is one game, coloured by its period.".to_string(),
        ),
    };
    let size = Size::fitting(subject.cells());
    let mut picture = subject.picture(size.tiling, arguments.sweep.run.quiet)?;
    if survey.varying.len() == 1
        && let Some(guide) = first_periods(&subject, &survey.games, arguments.grundy)?
    {
        picture.guide = Some(guide);
        picture.subtitle.extend(survey.laws().map(|laws| format!(" {laws}.")));
        caption += " The box in a row holds one period, which then repeats for ever.";
    }
    Ok((png::render(&picture, size, false)?, caption))
}

/// With three or more parameters: the job for the most games that share all but the last two.
fn slice(arguments: &Arguments, plan: &Plan, survey: &Survey) -> Result<Option<Job>> {
    let held = &survey.varying[..survey.varying.len().saturating_sub(2)];
    let agree = |a: &Solved, b: &Solved| held.iter().all(|(slot, _)| a.point[*slot] == b.point[*slot]);
    let Some([game, ..]) =
        survey.games.chunk_by(agree).max_by_key(|run| run.len()).filter(|_| !held.is_empty())
    else {
        return Ok(None);
    };
    let conditions = held.iter().map(|(slot, name)| format!("{name} == {}", game.point[*slot]));
    let conditions: Vec<String> =
        plan.request.filter.iter().map(|own| format!("({own})")).chain(conditions).collect();
    let request = Request { filter: Some(conditions.join(" and ")), ..plan.request.clone() };
    let claims: Vec<&str> = arguments.claim.iter().map(String::as_str).collect();
    request.job(&claims, HeapUse::Always).map(Some)
}

/// A box round the first period of each row, so that how the period grows can be seen at a glance.
fn first_periods(subject: &Subject, games: &[Solved], grundy: bool) -> Result<Option<Guide>> {
    let (across, cells) = (&subject.axes().x, subject.cells());
    let is_readable = across.name == HEAP && cells.x <= MOST_BOXED.x && cells.y <= MOST_BOXED.y;
    let (Spacing::Even { first: 0, step: 1, .. }, true) = (&across.spacing, is_readable) else {
        return Ok(None);
    };
    let mut spans: Vec<(u64, Range<u64>)> = Vec::new();
    for game in games {
        if let Some(Repeat { preperiod, period }) = game.periods[usize::from(grundy)].proved() {
            let [start, end] =
                [preperiod, preperiod + period].map(|heap| heap.min(u128::from(cells.x) + 1) as u64);
            spans.extend((start < cells.x).then_some((subject.row_of(&game.point)?, start..end)));
        }
    }
    Ok((!spans.is_empty()).then(|| {
        Guide::boxes(spans.into_iter(), cells.x, "one period of the row, which then repeats".to_string())
    }))
}
