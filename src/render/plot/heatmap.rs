//! From a heatmap's typed axes and colour to a picture with its words, in any medium.

use super::axis::{Axis, numeral};
use super::colouring::Colouring;
use super::faces::Faces;
use super::guide::Guide;
use super::html::{Readout, WINS_WITHOUT_MOVING};
use super::size::Size;
use super::terminal::Window;
use super::{Picture, html, png, svg, terminal};
use super::{PictureStyle, pdf};
use crate::error::{Error, Result};
use crate::games::{Quantity, Reading};
use crate::phrase::{Setting, phrase};
use crate::query::{Cells, Exploration, HeapLayout, Heatmap, Meaning, Scatter, Tiling, View, Xy};
use crate::render::behaviour::sequence_name;
use crate::sequence::{Cycle, WIN_LOSE};
use crate::sweep::{Domain, Variable};
use crate::text::{counted, joined, shortened};

/// A rule or an expression longer than this is cut short in a title or a legend.
const LONGEST_QUOTE: usize = 160;

/// The marks of a scatter plot, which are a few pixels wide.
const MOST_MARKS: Xy<u64> = Xy { x: 700, y: 400 };

/// Half of it, in half a column, is the least that journals take.
const PAPER_FONT_SIZE: f64 = 12.0;

/// What a picture is drawn as.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Medium {
    /// An image of pixels.
    Png,
    /// An image whose text is real text.
    Svg,
    /// A figure for a paper.
    Pdf,
    /// A web page, with zoom and a readout of each cell.
    Html,
    /// Text that fits this window.
    Terminal(Window),
}

impl Medium {
    /// That of a file whose name ends so.
    pub fn of_extension(extension: &str) -> Result<Medium> {
        match &*extension.to_lowercase() {
            "png" => Ok(Medium::Png),
            "svg" => Ok(Medium::Svg),
            "pdf" => Ok(Medium::Pdf),
            "html" | "htm" => Ok(Medium::Html),
            _ => Err(Error::input("the file's name does not say what kind of picture to write")
                .help("end it in .png, .svg, .pdf or .html")),
        }
    }
}

/// A finished picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// What its reader should know and it does not say.
    pub notes: Vec<String>,
}

/// Computes as many tiles as the medium shows, and draws them.
pub fn picture(map: &Heatmap, medium: Medium, style: &PictureStyle) -> Result<Drawing> {
    draw(map, medium, style, style.mark_period, None)
}

/// The picture of an exploration, with brackets round each row's first period, so that its growth can be seen.
pub fn exploration_picture(found: &Exploration, medium: Medium, style: &PictureStyle) -> Result<Drawing> {
    let has_marks = matches!(found.view, View::Rows { has_marks: true });
    let laws = found
        .behaviours
        .last()
        .filter(|_| has_marks)
        .and_then(|last| last.laws(&found.asked.completed.varying));
    draw(&found.heatmap, medium, style, has_marks || style.mark_period, laws)
}

/// The picture as JSON for the [viewer](super::VIEWER), with `pool` cells in each tile. It holds the cells in which
/// the `claim` is false, unless that cannot be evaluated in all.
pub fn sheet(map: &Heatmap, pool: Xy<u64>, claim: Option<&str>) -> Result<String> {
    let picture = worded(map, map.cells(pool)?, &PictureStyle::default());
    let truths = match claim.map(|claim| map.truths(claim, picture.cells.tiling())) {
        Some(Err(error)) if error.is_fatal() => return Err(error),
        truths => truths.and_then(Result::ok),
    };
    html::sheet(&picture, &Readout { truths: truths.as_ref(), ..readout(map) })
}

fn readout(map: &Heatmap) -> Readout<'_> {
    let folded = matches!(map.frame.span, HeapLayout::Folded(..));
    Readout { fixed: &map.frame.fixed, folded, moves: None, truths: None, game: None }
}

/// Puts in the caller's own words, and turns it over if that is asked.
fn restyle(picture: &mut Picture, style: &PictureStyle) {
    let texts = [
        (&mut picture.title, &style.title),
        (&mut picture.subtitle, &style.subtitle),
        (&mut picture.axes.x.title, &style.xlabel),
        (&mut picture.axes.y.title, &style.ylabel),
    ];
    texts.into_iter().for_each(|(text, given)| given.iter().for_each(|given| text.clone_from(given)));
    if style.y_up && !picture.is_scatter {
        picture.axes.y.spacing.reverse();
        picture.guide.iter_mut().for_each(|guide| guide.turn_over(picture.axes.y.spacing.count()));
    }
}

/// `remark` is a sentence for the subtitle.
fn draw(
    map: &Heatmap,
    medium: Medium,
    style: &PictureStyle,
    marks_periods: bool,
    remark: Option<String>,
) -> Result<Drawing> {
    if style.font_size.is_some_and(|points| !(2.0..=24.0).contains(&points)) {
        return Err(Error::input(phrase![Setting::FontSize, " is in points, from 2 to 24"])
            .help("10 suits a whole column of a paper, and 12 to 14 half of one"));
    }
    let mut notes = Vec::new();
    let periods = marks_periods.then(|| map.first_periods()).transpose()?;
    notes.extend(
        periods
            .as_ref()
            .filter(|own| own.is_empty() && style.mark_period)
            .map(|_| "no row has a proved period that begins in the picture".to_string()),
    );
    let marks = match medium {
        Medium::Terminal(window) => {
            Xy { x: window.size.x.saturating_sub(16), y: window.size.y.saturating_sub(10).min(30) }
        }
        _ => MOST_MARKS,
    };
    let is_scatter = map.is_long_sequence() && !marks_periods && !style.bare && style.cell.is_none();
    let scatter =
        is_scatter.then(|| map.scatter(marks).map(|scatter| scattered(map, scatter, style))).transpose()?;
    let (axes, cells) = scatter
        .as_ref()
        .map_or_else(|| (axes(map), map.size()), |own| (own.axes.clone(), own.cells.tiling().cells));
    let picture = |tiling: Tiling| {
        let mut picture = scatter.map_or_else(
            || map.cells_turned(tiling.pool, style.y_up).map(|cells| worded(map, cells, style)),
            Ok,
        )?;
        if let Some(periods) = periods.filter(|own| !own.is_empty() && !matches!(medium, Medium::Terminal(_)))
        {
            picture.guide = Some(Guide::brackets(
                periods,
                map.size().x,
                "one period of the row, which then repeats".into(),
            ));
        }
        picture.subtitle.extend(remark.map(|remark| format!(" {remark}.")));
        restyle(&mut picture, style);
        let spare = style.legend.as_ref().map_or(0, |_| Colouring::of(&picture).spare);
        notes.extend(
            (spare > 0).then(|| format!("the legend has no place for the last {}", counted(spare, "text"))),
        );
        Ok::<_, Error>(picture)
    };
    let (bytes, note) = match medium {
        Medium::Png | Medium::Svg | Medium::Pdf => {
            let size = style.cell.map_or(
                Ok(if is_scatter { Size::of_marks(cells) } else { Size::fitting(cells) }),
                |pixels| Size::exact(cells, pixels.max(1)),
            )?;
            let mut picture = picture(size.tiling)?;
            // An SVG names no font of this machine, and so is the same on all.
            if !style.bare && !style.no_system_fonts && !matches!(medium, Medium::Svg) {
                picture.find_glyphs();
            }
            let pooling = picture.pooling_note("pixel").filter(|_| style.bare);
            let boxes = Some(String::from_iter(&picture.faces.missing)).filter(|own| !own.is_empty()).map(|own| {
format!("no font here has {own}, so boxes stand in; install fonts-noto-cjk (Chinese, Japanese, Korean) or fonts-noto-core (most other scripts), or name a font with {}", Setting::Font)
});
            match medium {
                Medium::Pdf => {
                    picture.font_size = picture.font_size.or(Some(PAPER_FONT_SIZE));
                    (pdf::render(&picture, size, style.bare)?, pooling.or(boxes))
                }
                Medium::Svg => (svg::render(&picture, size, style.bare)?.into_bytes(), pooling),
                _ => (png::render(&picture, size, style.bare)?, pooling.or(boxes)),
            }
        }
        Medium::Html => {
            let tiling = html::tiling(cells);
            let (picture, moves) = (
                picture(tiling)?,
                if is_scatter { None } else { map.winning_moves(tiling, WINS_WITHOUT_MOVING, style.y_up)? },
            );
            let game = style.title.as_ref().map(|_| map.job.game.to_string());
            let readout = Readout { moves: moves.as_ref(), game, ..readout(map) };
            (html::render(&picture, &readout)?.into_bytes(), None)
        }
        Medium::Terminal(window) => {
            let picture = picture(window.tiling(&axes))?;
            let how = "narrow the ranges to see each cell, or add -o map.html and zoom";
            let note =
                picture.pooling_note("character").map(|note| if style.bare { note } else { how.to_string() });
            (terminal::render(&picture, window, style.bare).into_bytes(), note)
        }
    };
    notes.extend(note);
    Ok(Drawing { bytes, notes })
}

fn quote(text: &str) -> String {
    shortened(text.chars(), LONGEST_QUOTE)
}

fn axes(Heatmap { job, frame, .. }: &Heatmap) -> Xy<Axis> {
    let [mut x, mut y] = [&frame.axes.x, &frame.axes.y].map(|variable| {
        let Some(Variable { name, spacing, .. }) = variable.clone() else { return Axis::blank() };
        Axis {
            title: if job.schema.coordinates == [&*name] { format!("heap {name}") } else { name.clone() },
            name,
            spacing,
        }
    });
    if let HeapLayout::Folded(width, _) = frame.span {
        let is_aligned = y.spacing.value(0) % i128::from(width) == 0;
        x.title = if is_aligned {
            format!("{} mod {width}", x.name)
        } else {
            "heaps after the row's first".to_string()
        };
        y.title = "first heap".to_string();
    }
    Xy { x, y }
}

fn worded(map: &Heatmap, cells: Cells, style: &PictureStyle) -> Picture {
    let (game, axes) = (&map.job.game, axes(map));
    let length = |sequence: Quantity, noun: &str| {
        let name = if sequence == Quantity::Grundy { format!("Grundy {noun}") } else { noun.to_string() };
        (format!("{}s of", capitalised(&name)), name)
    };
    let (title, quantity) = match map.colour.plain {
        Some(Reading::Value(Quantity::Win | Quantity::Lose)) => ("Who wins".into(), String::new()),
        Some(Reading::Value(Quantity::Grundy)) => ("Grundy values of".into(), "grundy".into()),
        Some(Reading::Value(Quantity::Move)) => ("Smallest winning moves in".into(), "move".into()),
        Some(Reading::Value(Quantity::Outcome)) => ("Outcomes of".into(), "outcome".into()),
        Some(Reading::Value(Quantity::Value)) => ("Values of".into(), "value".into()),
        Some(Reading::Value(Quantity::Score)) => ("Scores in".into(), "score".into()),
        Some(Reading::Value(Quantity::Draw)) => ("Draws in".into(), "draw".into()),
        Some(Reading::Period(sequence)) => length(sequence, "period"),
        Some(Reading::Preperiod(sequence)) => length(sequence, "preperiod"),
        None if *map.meaning() == Meaning::Truth && !map.colour.is_claim => {
            ("Where a condition is true in".into(), quote(map.colour.text()))
        }
        None if *map.meaning() == Meaning::Truth => {
            ("Where a claim holds in".into(), quote(map.colour.text()))
        }
        _ => ("A map of".into(), quote(map.colour.text())),
    };
    Picture {
        title: format!(
            "{title} {}",
            game.title.map_or_else(|| format!("the {} {}", game.kind[0], quote(&game.rule)), String::from)
        ),
        subtitle: subtitle(map, &axes),
        axes,
        quantity,
        meaning: map.meaning().clone(),
        letters: style.letters.unwrap_or(WIN_LOSE),
        cells,
        palette: style.palette.0.clone(),
        guide: end_of_preperiod(map),
        is_scatter: false,
        is_claim: map.colour.is_claim,
        losing: map.colour.losing,
        legend: style.legend.clone(),
        font_size: style.font_size,
        faces: Faces::new(style.font.as_ref()),
    }
}

fn scattered(map: &Heatmap, Scatter { axes, cells }: Scatter, style: &PictureStyle) -> Picture {
    let mut picture = worded(map, cells, style);

    let title = if map.sequence() == Quantity::Grundy { "Grundy value" } else { "score" };
    picture.axes.x.spacing = axes.x;
    picture.axes.y = Axis { name: picture.quantity, title: title.into(), spacing: axes.y };
    Picture { quantity: "heaps under one mark".into(), is_scatter: true, losing: None, ..picture }
}

fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// Everything that the picture depends on besides its rule and axes.
fn subtitle(map @ Heatmap { job, frame, .. }: &Heatmap, Xy { x, y }: &Xy<Axis>) -> String {
    let mut sentences =
        vec![capitalised(&if job.game.title.is_some() { job.game.rules() } else { job.game.play() })];
    match map.colour.plain {
        Some(Reading::Value(Quantity::Outcome)) => {
            sentences.push("P: the second player wins; N: the first; L: Left; R: Right".into())
        }
        Some(Reading::Value(_)) if job.rule.arrow().is_some_and(|arrow| arrow.sides.len() > 1) => {
            sentences.push("Left moves first".into())
        }
        _ => {}
    }
    let is_shown = |Domain { name, .. }: &Domain| {
        let is_drawn = *name == x.name
            || *name == y.name
            || (matches!(frame.span, HeapLayout::Points) && name == job.along());
        !is_drawn && job.principal.as_ref().is_none_or(|names| names.contains(name))
    };
    let setting = |domain: Domain| {
        let fixed = frame.fixed.iter().find(|fixed| fixed.0 == domain.name);
        format!(
            "{}\u{a0}=\u{a0}{}",
            domain.name,
            fixed.map_or(quote(domain.text()), |fixed| fixed.1.to_string())
        )
    };
    let settings = joined(job.domains().into_iter().filter(is_shown).map(setting), ", ");
    sentences.extend((!settings.is_empty()).then(|| format!("With {settings}")));
    sentences.extend(job.filter.text.iter().map(|filter| format!("Only where {}", quote(filter))));
    if let HeapLayout::Folded(_, Some(periodicity)) = frame.span
        && let Some(Cycle { preperiod, period }) = periodicity.found()
    {
        let evidence = if periodicity.proved().is_some() { "proved" } else { "observed, not proved" };
        let [period, preperiod] = [period, preperiod].map(|heaps| numeral(heaps as i128));
        sentences.push(format!(
            "{} period {period} from heap {preperiod} ({evidence})",
            sequence_name(map.sequence())
        ));
    }
    sentences.join(". ") + "."
}

fn end_of_preperiod(map: &Heatmap) -> Option<Guide> {
    let HeapLayout::Folded(width, Some(periodicity)) = map.frame.span else { return None };
    let heap = periodicity.found()?.preperiod.try_into().ok()?;
    let place = map.frame.heaps.as_ref()?.find(heap).ok().filter(|&place| place > 0)?;
    // Other colours, such as `move`, may settle later, so the label names what it is true of.
    let what = match map.sequence() {
        Quantity::Grundy => "Grundy values",
        Quantity::Outcome => "outcomes",
        Quantity::Score => "scores",
        Quantity::Value => "values",
        _ => "wins and losses",
    };
    Some(Guide::divider(
        Xy { x: place % width, y: place / width },
        width,
        format!("{what} repeat from heap {}", numeral(heap)),
    ))
}
