//! `nimscope heatmap`.

mod colour;
mod fill;
mod frame;
mod seen;
mod subject;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::Args;

pub(super) use frame::{Origin, Span};
pub(super) use subject::{Subject, periodicity};

use super::options::{SweepOptions, count};
use super::table::letters;
use super::{Status, tell};
use crate::error::{Error, Result};
use crate::games::subtraction::HEAP;
use crate::games::subtraction::period::{Periodicity, Repeat};
use crate::io::Output;
use crate::render::columns::TableColumns;
use crate::render::plot::cells::Tiling;
use crate::render::plot::palette::Palette;
use crate::render::plot::size::Size;
use crate::render::plot::terminal::{self, Colours, Window};
use crate::render::plot::{Picture, Xy, html, png, svg};
use crate::sweep::{HeapUse, Job, Request};

const EXAMPLES: &str = "\
Examples:
  nimscope heatmap 1,2,k k=3..14 n=0..30                    in the terminal
  nimscope heatmap 1,2,k k=3..60 n=0..150 -o map.png
  nimscope heatmap 2,7,k k=8..200 n=0..600 --color grundy -o map.html
  nimscope heatmap a,b,401 a=1..399 b=a+1..400 --color period -o periods.svg
  nimscope heatmap 1,2,k k=3..60 n=0..150 --color 'lose iff n%3==0' -o claim.png
  nimscope heatmap 4,6,11,14 --fold period -o fold.png";

/// A pipe or a file has no window, so it gets as much as an editor shows comfortably.
const NO_WINDOW: Xy<u64> = Xy { x: 250, y: 250 };
/// No screen has more characters to a side, whatever the environment says.
const LARGEST_WINDOW: u64 = 2000;
/// With no range of heaps, `--fold period` shows the repeat this many times.
const REPEATS: u128 = 4;

/// A picture over the two variables that vary, as PNG, SVG, a web page or terminal text
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Arguments {
    /// What the colours show: win, grundy, move, period, a claim, or any expression, with numbers or "text"
    #[arg(long, alias = "colour", value_name = "EXPR", default_value = "win", allow_hyphen_values = true)]
    color: String,
    /// Wrap one game's heaps W to a row; `period` makes the repeat line up in columns
    #[arg(long, value_name = "W|period", value_parser = fold)]
    fold: Option<Fold>,
    /// Pixels to a cell in a PNG or SVG [default: to suit a page, summing up cells that outnumber the pixels]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    cell: Option<u32>,
    /// Only the cells: no title, axes, legend, borders or letters
    #[arg(long)]
    bare: bool,
    /// The title, in place of one that names the game
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// grey, viridis, cividis, magma, inferno, plasma, or colours from low to high, as in '#000,#fc0'
    #[arg(long)]
    palette: Option<Palette>,
    /// The letters for a win and a loss, such as NP, AB or 10 [default: WL]
    #[arg(long, value_name = "WL", value_parser = letters)]
    letters: Option<[char; 2]>,
    #[command(flatten)]
    sweep: SweepOptions,
    /// Write to FILE, which ends in .png, .svg or .html [default: draw in the terminal]
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
enum Fold {
    Width(u64),
    Period,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Png,
    Svg,
    Html,
    Terminal,
}

fn fold(text: &str) -> std::result::Result<Fold, String> {
    if text.trim().eq_ignore_ascii_case("period") {
        return Ok(Fold::Period);
    }
    count(text).map(Fold::Width).map_err(|_| "write the number of heaps in a row, or `period`".to_string())
}

impl Arguments {
    fn medium(&self) -> Result<Medium> {
        let extension = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let medium = match self.output.as_deref().filter(|&path| path != "-").map(extension).as_deref() {
            None => Medium::Terminal,
            Some("png") => Medium::Png,
            Some("svg") => Medium::Svg,
            Some("html" | "htm") => Medium::Html,
            Some(_) => {
                return Err(Error::input("the file's name does not say what kind of picture to write")
                    .help("end it in .png, .svg or .html; without -o, the picture is drawn as text"));
            }
        };
        match medium {
            Medium::Html | Medium::Terminal if self.cell.is_some() => {
                Err(Error::input("--cell sets the pixels of an image, but this picture fits its window")
                    .help("leave it out, or write an image: -o map.png or -o map.svg"))
            }
            Medium::Html if self.bare => Err(Error::input("a web page cannot be --bare")
                .help("leave it out, or write an image: -o map.png or -o map.svg")),
            _ => Ok(medium),
        }
    }

    /// The job, and how its heaps are laid out.
    fn job(&self, mut request: Request, origin: &Origin) -> Result<(Job, Span)> {
        let colour: [&str; 1] = [&self.color];
        match self.fold {
            None => Ok((request.job(&colour, HeapUse::IfRead)?, Span::Heaps)),
            Some(Fold::Width(width)) => {
                Ok((request.job(&colour, HeapUse::Always)?, Span::Folded(width, None)))
            }
            Some(Fold::Period) => {
                request.defaults.retain(|(name, _)| name != HEAP);
                let with_heaps = |last: u128| -> Result<Job> {
                    let mut request: Request = request.clone();
                    request.defaults.push((HEAP.to_string(), format!("0..{last}")));
                    request.job(&colour, HeapUse::Always)
                };
                let periodicity = periodicity(&with_heaps(0)?, &self.color, origin)?;
                let Repeat { preperiod, period } =
                    periodicity.found().ok_or_else(|| no_period(periodicity))?;
                let width = period.try_into().map_err(|_| {
                    Error::input(format!("the period {period} is too long for a row"))
                        .help("give a width: --fold 100")
                })?;
                let rows = preperiod.div_ceil(period) + REPEATS;
                Ok((with_heaps(rows * period - 1)?, Span::Folded(width, Some(periodicity))))
            }
        }
    }

    fn picture(&self, subject: &Subject, tiling: Tiling) -> Result<Picture> {
        let mut picture = subject.picture(tiling, self.sweep.run.quiet)?;
        picture.title = self.title.clone().unwrap_or(picture.title);
        picture.palette = self.palette.clone().unwrap_or_default();
        Ok(picture)
    }

    fn note(&self, note: Option<String>) {
        note.filter(|_| !self.sweep.run.quiet).inspect(|note| tell(&format!("note: {note}")));
    }

    fn image(&self, subject: &Subject, medium: Medium) -> Result<Vec<u8>> {
        let cells = subject.cells();
        let size = self.cell.map_or(Ok(Size::fitting(cells)), |pixels| Size::exact(cells, pixels))?;
        let picture = self.picture(subject, size.tiling)?;
        self.note(picture.pooling_note("pixel").filter(|_| self.bare));
        if medium == Medium::Svg {
            return svg::render(&picture, size, self.bare).map(String::into_bytes);
        }
        let missing = picture.missing_glyphs();
        self.note((!missing.is_empty() && !self.bare).then(|| {
            format!("the built-in font shows boxes for {missing}; .svg and .html use the reader's fonts")
        }));
        png::render(&picture, size, self.bare)
    }

    fn page(&self, subject: &Subject) -> Result<Vec<u8>> {
        let tiling = html::tiling(subject.cells());
        let picture = self.picture(subject, tiling)?;
        let moves = subject.winning_moves(tiling, self.sweep.run.quiet)?;
        html::render(&picture, &subject.readout(moves.as_ref())).map(String::into_bytes)
    }

    fn text(&self, subject: &Subject) -> Result<Vec<u8>> {
        let window = window();
        let picture = self.picture(subject, window.tiling(subject.axes()))?;
        let how = "narrow the ranges to see each cell, or add -o map.html and zoom";
        self.note(
            picture.pooling_note("character").map(|note| if self.bare { note } else { how.to_string() }),
        );
        Ok(terminal::render(&picture, window, self.bare).into_bytes())
    }
}

fn no_period(periodicity: Periodicity) -> Error {
    let (why, further) = match periodicity.searched() {
        Some(heaps) => (format!("no period was found in {heaps} heaps"), "; --max-heaps N searches further"),
        None => ("this game is proved to have no period".to_string(), ""),
    };
    Error::undecided(format!("undecided: --fold period needs a period, but {why}"))
        .help(format!("give a width and heaps, as in --fold 100 n=0..9999{further}"))
}

/// The size and colours of standard output, as its terminal and the usual variables give them.
fn window() -> Window {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let measured = terminal_size::terminal_size_of(std::io::stdout())
        .map(|(columns, lines)| Xy { x: columns.0.into(), y: lines.0.into() });
    let is_terminal = std::io::stdout().is_terminal();
    let Xy { x, y } = measured.unwrap_or(if is_terminal { Xy { x: 80, y: 24 } } else { NO_WINDOW });
    let side = |name: &str, measured: u64| {
        let given = variable(name).and_then(|text| text.parse().ok()).filter(|&side| side > 0);
        given.unwrap_or(measured).min(LARGEST_WINDOW)
    };
    let is_forced = variable("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let can_colour = is_terminal && variable("TERM").is_none_or(|name| name != "dumb");
    let colours = match variable("COLORTERM").as_deref() {
        _ if variable("NO_COLOR").is_some() || !(is_forced || can_colour) => Colours::None,
        Some("truecolor" | "24bit") => Colours::True,
        _ => Colours::Indexed,
    };
    Window { size: Xy { x: side("COLUMNS", x), y: side("LINES", y) }, colours }
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let medium = arguments.medium()?;
    let request = arguments.sweep.request()?;
    let origin = Origin::of(&request);
    let (job, span) = arguments.job(request, &origin)?;
    let output = Output::open(arguments.output.as_deref())?;
    let letters = arguments.letters.unwrap_or(TableColumns::default().letters);
    let subject = Subject::new(&job, &origin, &arguments.color, span, letters)?;
    let bytes = match medium {
        Medium::Png | Medium::Svg => arguments.image(&subject, medium)?,
        Medium::Html => arguments.page(&subject)?,
        Medium::Terminal => arguments.text(&subject)?,
    };
    output.finish_with(&bytes).map(|()| Status::Done)
}
