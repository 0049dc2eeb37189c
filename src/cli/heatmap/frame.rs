//! Which variables are a picture's axes, and where each point and heap goes.

use super::seen::{Places, Seen, SeenHeaps};
use crate::error::{Error, Result};
use crate::games::subtraction::HEAP;
use crate::games::subtraction::period::Periodicity;
use crate::render::plot::Xy;
use crate::render::plot::axis::{Axis, Spacing};
use crate::sweep::{Job, Request};

/// What a job no longer knows of its request.
pub(in crate::cli) struct Origin {
    /// With an input file: the variables that are more than data beside the points.
    principal: Option<Vec<String>>,
    pub(super) filter: Option<String>,
}

impl Origin {
    /// With an input file, whether `name` is more than data beside the points.
    pub(in crate::cli) fn is_principal(&self, name: &str) -> Option<bool> {
        self.principal.as_ref().map(|names| names.iter().any(|own| own == name))
    }

    pub(in crate::cli) fn of(request: &Request) -> Origin {
        let assigned = request.assignments.iter().map(|(name, _)| name.clone());
        let principal: Vec<String> = assigned.chain(request.parameters()).chain([HEAP.to_string()]).collect();
        Origin { principal: request.input.is_some().then_some(principal), filter: request.filter.clone() }
    }
}

/// What a picture does with the heaps.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Span {
    /// One cell for each point.
    Points,
    /// They are a variable like the others, if the job has any.
    Heaps,
    /// So many to a row, and the period that this is a multiple of, if it is.
    Folded(u64, Option<Periodicity>),
}

struct Variable {
    name: String,
    slot: usize,
    spacing: Spacing,
    /// Whether it can vary while those before it stay the same, unlike `c=a+b`.
    is_free: bool,
}

pub(super) struct Frame {
    pub(super) axes: Xy<Axis>,
    /// The parameter along each side, if one is.
    parameters: Xy<Option<(usize, Places)>>,
    /// The places of the heaps, if they run across the picture. Folded, they wrap at its width.
    pub(super) heaps: Option<Places>,
    pub(super) span: Span,
    /// The variables with one value.
    pub(super) fixed: Vec<(String, i128)>,
}

/// Walks the grid without solving anything.
fn variables(job: &Job, origin: &Origin, with_heaps: bool) -> Result<Vec<Variable>> {
    let names = job.parameters();
    let mut seen: Vec<Seen> = names.iter().map(|_| Seen::default()).collect();
    let (mut heaps, mut is_free) = (SeenHeaps::default(), vec![false; names.len() + 1]);
    let has_common_heaps = job.common_heaps()?.is_some();
    let mut before: Option<Vec<i128>> = None;
    job.walk(|point, ranges| {
        if with_heaps && !(has_common_heaps && before.is_some()) {
            ranges.iter().try_for_each(|range| heaps.add(range))?;
            is_free[names.len()] |= ranges.len() > 1 || ranges.iter().any(|range| range.count > 1u8.into());
        }
        let before = before.get_or_insert_with(|| point.to_vec());
        before.iter().zip(point).position(|(old, new)| old != new).inspect(|&slot| is_free[slot] = true);
        before.copy_from_slice(point);
        seen.iter_mut().zip(point).for_each(|(seen, &value)| seen.add(value));
        Ok(())
    })?;
    let spacing = names.iter().zip(seen).map(|(name, seen)| Ok((name.as_str(), seen.spacing(name)?)));
    let spacing: Vec<(&str, Spacing)> =
        spacing.chain(with_heaps.then(|| Ok((HEAP, heaps.spacing(HEAP)?)))).collect::<Result<_>>()?;
    if before.is_none() || spacing.iter().any(|(_, spacing)| spacing.count() == 0) {
        return Err(no_cell());
    }
    let variable = |(slot, (name, spacing)): (usize, (&str, Spacing))| Variable {
        is_free: origin.is_principal(name).unwrap_or(is_free[slot]),
        name: name.to_string(),
        slot,
        spacing: if origin.principal.is_some() { spacing.ascending() } else { spacing },
    };
    Ok(spacing.into_iter().enumerate().map(variable).collect())
}

pub(super) fn no_cell() -> Error {
    Error::input("the picture has no cell")
        .help("check for an empty range such as 5..3, and for a --where that is never true")
}

/// "a, b and n".
fn listed(variables: &[Variable]) -> String {
    let names: Vec<&str> = variables.iter().map(|variable| variable.name.as_str()).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// "a=5", as an example of fixing a variable.
fn example(variable: &Variable) -> String {
    format!("{}={}", variable.name, variable.spacing.value(variable.spacing.count() - 1))
}

impl Variable {
    fn axis(&self) -> Axis {
        let title = if self.name == HEAP { format!("heap {HEAP}") } else { self.name.clone() };
        Axis { name: self.name.clone(), title, spacing: self.spacing.clone() }
    }
}

impl Frame {
    pub(super) fn new(job: &Job, origin: &Origin, span: Span) -> Result<Frame> {
        let mut fixed = variables(job, origin, job.has_heaps() && !matches!(span, Span::Points))?;
        let is_folded = matches!(span, Span::Folded(..));
        let varies =
            |variable: &mut Variable| variable.spacing.count() > 1 || (is_folded && variable.name == HEAP);
        let mut varying: Vec<Variable> = fixed.extract_if(.., varies).collect();
        if is_folded && varying.len() > 1 {
            return Err(Error::input(format!("--fold draws one game, but `{}` varies", varying[0].name))
                .help(format!("give it one value, as in {}, or leave out --fold", example(&varying[0]))));
        }
        if varying.len() > 2 {
            varying.retain(|variable| variable.is_free);
        }
        if varying.len() > 2 {
            let by_point = "; or leave out n, and colour each game as a whole with --color period";
            let has_heap = varying.len() == 3 && varying[2].name == HEAP;
            return Err(Error::input(format!("a picture has two axes, but {} all vary", listed(&varying)))
                .help(format!(
                    "give all but two of them one value, as in {}{}",
                    example(&varying[0]),
                    if has_heap { by_point } else { "" }
                )));
        }
        let (across, down) = (varying.pop().or_else(|| fixed.pop()), varying.pop());
        let parameter = |variable: &Option<Variable>| {
            variable.as_ref().filter(|own| own.name != HEAP).map(|own| (own.slot, Places::of(&own.spacing)))
        };
        let axis = |variable: &Option<Variable>| variable.as_ref().map_or_else(Axis::blank, Variable::axis);
        Ok(Frame {
            axes: match (span, &across) {
                (Span::Folded(width, _), Some(heaps)) => folded(&heaps.spacing, width)?,
                _ => Xy { x: axis(&across), y: axis(&down) },
            },
            parameters: Xy { x: parameter(&across), y: parameter(&down) },
            heaps: across.filter(|variable| variable.name == HEAP).map(|heaps| Places::of(&heaps.spacing)),
            span,
            fixed: fixed.into_iter().map(|variable| (variable.name, variable.spacing.value(0))).collect(),
        })
    }

    pub(super) fn cells(&self) -> Xy<u64> {
        Xy { x: self.axes.x.spacing.count(), y: self.axes.y.spacing.count() }
    }

    /// The cell of a point, or the first of its row.
    pub(super) fn cell_of(&self, point: &[i128]) -> Result<Xy<u64>> {
        let place = |side: &Option<(usize, Places)>| {
            side.as_ref().map_or(Ok(0), |(slot, places)| places.find(point[*slot]))
        };
        Ok(Xy { x: place(&self.parameters.x)?, y: place(&self.parameters.y)? })
    }
}

/// Axes whose two values add up to a cell's heap.
fn folded(heaps: &Spacing, width: u64) -> Result<Xy<Axis>> {
    let Spacing::Even { first, step: 1, count } = *heaps else {
        return Err(
            Error::input("--fold needs consecutive heaps").help("give n one plain range, as in n=0..999")
        );
    };
    let across = if first % i128::from(width) == 0 {
        format!("{HEAP} mod {width}")
    } else {
        "heaps after the row's first".to_string()
    };
    let axis = |title: String, spacing: Spacing| Axis { name: HEAP.to_string(), title, spacing };
    Ok(Xy {
        x: axis(across, Spacing::Even { first: 0, step: 1, count: width }),
        y: axis(
            "first heap".to_string(),
            Spacing::Even { first, step: width.into(), count: count.div_ceil(width) },
        ),
    })
}
