//! What a picture is of: a job, its axes and its colour, with the words that say so.

use std::ops::ControlFlow;

use super::colour::Colour;
use super::fill::fill;
use super::frame::{Frame, Origin, Span};
use crate::error::{ErrorKind, Result};
use crate::games::subtraction::period::{Periodicity, Repeat};
use crate::games::subtraction::{HEAP, Values};
use crate::render::columns::TableColumns;
use crate::render::plot::axis::{Axis, grouped};
use crate::render::plot::cells::{Cells, Tiling};
use crate::render::plot::guide::Guide;
use crate::render::plot::html::{Readout, WINS_WITHOUT_MOVING};
use crate::render::plot::palette::Palette;
use crate::render::plot::{Meaning, Picture, Xy};
use crate::sweep::{Computed, Job, Needs, Sweep};

/// A rule or an expression longer than this is cut short in a title or a legend.
const LONGEST_QUOTE: usize = 160;

pub(in crate::cli) struct Subject<'j> {
    job: &'j Job,
    origin: &'j Origin,
    frame: Frame,
    colour: Colour,
}

/// Pictures of Grundy values repeat with the Grundy period.
fn sequence_of(needs: Needs) -> Values {
    if needs.has(Needs::GRUNDY) { Values::Grundy } else { Values::Outcome }
}

/// The period of the sequence that `colour` reads, for a job that must have just one game.
pub(in crate::cli) fn periodicity(job: &Job, colour: &str, origin: &Origin) -> Result<Periodicity> {
    Frame::new(job, origin, Span::Folded(1, None))?;
    let values = sequence_of(job.needs(&job.expression_with_text(colour)?));
    let mut found = Periodicity::None { searched: 0 };
    Sweep::new(job, if values == Values::Grundy { Needs::GRUNDY_PERIOD } else { Needs::PERIOD }).run(
        |point, outlet| {
            Vec::push(&mut outlet.part, point.solution().periodicity(values));
            Ok(())
        },
        |part, _| {
            found = part.first().copied().unwrap_or(found);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(found)
}

fn quote(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).chain(text.chars().nth(LONGEST_QUOTE).map(|_| '…')).collect()
}

impl<'j> Subject<'j> {
    pub(in crate::cli) fn new(
        job: &'j Job,
        origin: &'j Origin,
        colour: &str,
        span: Span,
        letters: [char; 2],
    ) -> Result<Subject<'j>> {
        let frame = Frame::new(job, origin, span)?;
        Ok(Subject { job, origin, frame, colour: Colour::new(job, colour, letters)? })
    }

    pub(in crate::cli) fn cells(&self) -> Xy<u64> {
        self.frame.cells()
    }

    pub(in crate::cli) fn axes(&self) -> &Xy<Axis> {
        &self.frame.axes
    }

    /// The row of a point.
    pub(in crate::cli) fn row_of(&self, point: &[i128]) -> Result<u64> {
        Ok(self.frame.cell_of(point)?.y)
    }

    /// Computes every cell.
    pub(in crate::cli) fn picture(&self, tiling: Tiling, quiet: bool) -> Result<Picture> {
        let (quantity, title) = match self.colour.plain {
            Some(Computed::Win | Computed::Lose) => (String::new(), "Who wins"),
            Some(Computed::Grundy) => ("grundy".into(), "Grundy values of"),
            Some(Computed::Move) => ("move".into(), "Smallest winning moves in"),
            Some(Computed::Period) => ("period".into(), "Periods of"),
            Some(Computed::Preperiod) => ("preperiod".into(), "Preperiods of"),
            Some(Computed::GrundyPeriod) => ("Grundy period".into(), "Grundy periods of"),
            Some(Computed::GrundyPreperiod) => ("Grundy preperiod".into(), "Grundy preperiods of"),
            None if self.colour.kind == Meaning::Truth => {
                (quote(self.colour.text()), "Where a claim holds in")
            }
            None => (quote(self.colour.text()), "A map of"),
        };
        Ok(Picture {
            title: format!("{title} the subtraction game {}", quote(&self.job.game.set().braced())),
            subtitle: self.subtitle(),
            axes: self.frame.axes.clone(),
            quantity,
            kind: self.colour.kind.clone(),
            cells: fill(self.job, &self.frame, &self.colour, tiling, quiet)?,
            palette: Palette::default(),
            guide: self.end_of_preperiod(),
        })
    }

    /// Everything that the picture depends on besides its rule and axes.
    fn subtitle(&self) -> String {
        let mut sentences = vec![self.job.game.convention.to_string()];
        sentences[0][..1].make_ascii_uppercase();
        let Xy { x, y } = &self.frame.axes;
        let has_heaps = !matches!(self.frame.span, Span::Points);
        let others = self.job.ranges().into_iter().filter(|(name, _)| *name != x.name && *name != y.name);
        let setting = |(name, values): (String, String)| {
            let fixed = self.frame.fixed.iter().find(|fixed| fixed.0 == name);
            format!("{name}\u{a0}=\u{a0}{}", fixed.map_or(quote(&values), |fixed| fixed.1.to_string()))
        };
        let settings: Vec<String> = others
            .filter(|(name, _)| (has_heaps || name != HEAP) && self.origin.is_principal(name) != Some(false))
            .map(setting)
            .collect();
        sentences.extend((!settings.is_empty()).then(|| format!("With {}", settings.join(", "))));
        sentences.extend(self.origin.filter.iter().map(|filter| format!("Only where {}", quote(filter))));
        if let Span::Folded(_, Some(periodicity)) = self.frame.span
            && let Some(Repeat { preperiod, period }) = periodicity.found()
        {
            let name = if sequence_of(self.colour.needs) == Values::Grundy { "Grundy" } else { "Win/loss" };
            let evidence = if periodicity.proved().is_some() { "proved" } else { "observed, not proved" };
            let [period, preperiod] = [period, preperiod].map(|heaps| grouped(heaps as i128));
            sentences.push(format!("{name} period {period} from heap {preperiod} ({evidence})"));
        }
        sentences.join(". ") + "."
    }

    fn end_of_preperiod(&self) -> Option<Guide> {
        let Span::Folded(width, Some(periodicity)) = self.frame.span else {
            return None;
        };
        let heap = periodicity.found()?.preperiod.try_into().ok()?;
        let place = self.frame.heaps.as_ref()?.find(heap).ok().filter(|&place| place > 0)?;
        // Other colours, such as `move`, may settle later, so the label names what it is true of.
        let what = if sequence_of(self.colour.needs) == Values::Grundy {
            "Grundy values"
        } else {
            "wins and losses"
        };
        let label = format!("{what} repeat from heap {}", grouped(heap));
        Some(Guide::divider(Xy { x: place % width, y: place / width }, width, label))
    }

    /// Each cell's smallest winning move, where a cell is one heap and that is known.
    pub(super) fn winning_moves(&self, tiling: Tiling, quiet: bool) -> Result<Option<Cells>> {
        if tiling.is_pooled() || !self.job.has_heaps() {
            return Ok(None);
        }
        let text = format!("win and move == 0 ? {WINS_WITHOUT_MOVING} : move");
        let moves = Colour::new(self.job, &text, TableColumns::default().letters)?;
        match fill(self.job, &self.frame, &moves, tiling, quiet) {
            Err(error) if error.kind() == ErrorKind::Undecided => Ok(None),
            cells => cells.map(Some),
        }
    }

    pub(super) fn readout<'a>(&'a self, moves: Option<&'a Cells>) -> Readout<'a> {
        Readout { fixed: &self.frame.fixed, folded: matches!(self.frame.span, Span::Folded(..)), moves }
    }
}
