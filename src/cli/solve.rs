//! `nimscope solve`.

use std::fmt::Write;
use std::ops::ControlFlow;

use clap::Args;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::options::{FormatName, OutputOptions, SweepOptions};
use super::progress::Progress;
use super::{Status, rows, tell};
use crate::error::{Error, Result};
use crate::games::subtraction::period::Evidence;
use crate::games::subtraction::solution::Tally;
use crate::games::subtraction::{HEAP, Values};
use crate::io::Output;
use crate::lang::{Env, Expression, HeapRange, UNKNOWN};
use crate::render::answer;
use crate::render::columns::TableColumns;
use crate::sweep::{Computed, HeapUse, Job, Needs, Outlet, Part, Point, Sweep, abridged};

const EXAMPLES: &str = "\
Examples:
  nimscope solve 1,3,4 n=100
  nimscope solve 1,2,k k=999999999 n=10^18
  nimscope solve 3..1e9 --heaps 999999999,4
  nimscope solve 2,4,7 n=1..10^100 --count
  nimscope solve 'powers(2)' n=1..5 --print 'win ? \"First\" : \"Second\"'
  nimscope solve boj5386 --input judge.in";

/// Winning moves listed before the rest are only counted.
const LISTED: Tally = Tally { listed: 10, counts: true };
/// Heaps in one position.
const MAX_HEAPS: usize = 1_000_000;

/// Who wins, and with which moves, for heaps of any size
#[derive(Debug, Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Arguments {
    /// One position of several heaps, such as 5,7,2; a move is made in any one
    #[arg(long, value_name = "HEAPS", conflicts_with = "count", num_args = 1..)]
    heaps: Vec<String>,
    /// Print only the value of EXPR, one a line, with truth as 1 or 0
    #[arg(long, value_name = "EXPR", conflicts_with = "count", allow_hyphen_values = true)]
    print: Option<String>,
    /// Print only the number of losing heaps in the range of n, one line for each point
    #[arg(long)]
    count: bool,
    /// Give the Grundy value even if that is slow, and exit 3 if it is out of reach
    #[arg(long)]
    grundy: bool,
    /// Answer for far heaps by a period that is only observed, not proved
    #[arg(long)]
    trust_observed: bool,
    #[command(flatten)]
    sweep: SweepOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Arguments {
    /// `--heaps 5 7 2` must not put 7 and 2 into the game, so the option takes every word after it, and
    /// gives back those that are no heaps.
    fn sort_heaps(&self) -> Result<(SweepOptions, String)> {
        let mut sweep = self.sweep.clone();
        let most: usize = if sweep.game.has_game()? { self.heaps.len() } else { 1 };
        let count = self.heaps.iter().take(most).take_while(|word| !word.contains('=')).count();
        sweep.game.words.extend_from_slice(&self.heaps[count..]);
        let heaps: Vec<&str> = self.heaps[..count].iter().map(|word| word.trim_end_matches(',')).collect();
        Ok((sweep, heaps.join(",")))
    }
}

#[derive(Default)]
struct Lines {
    text: String,
    /// Whether an observed period was trusted for them.
    trusts: bool,
}

impl Part for Lines {
    fn bytes(&self) -> usize {
        self.text.len()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Status> {
    let (sweep, heaps) = arguments.sort_heaps()?;
    let mut request = sweep.request()?;
    let is_position = !arguments.heaps.is_empty();
    if is_position {
        if request.assigns(HEAP) {
            return Err(Error::input("both n=… and --heaps give the heaps")
                .help("keep n for single heaps, or --heaps for one position"));
        }
        request.assignments.push((HEAP.to_string(), heaps));
    }
    let as_table = arguments.output.named()?.is_some_and(|format| format != FormatName::Text);
    let is_bare = arguments.print.is_some() || arguments.count;
    if as_table && (is_position || is_bare) {
        return Err(Error::input("--heaps, --print and --count write plain lines")
            .help("leave out --format, or write to a .txt file"));
    }
    let judge = request.built_in.filter(|_| request.input.is_some() && !as_table && !is_bare && !is_position);
    let print = arguments.print.as_deref().or(judge.map(|game| game.judge_answer));
    let heap_use = if print.is_some() && !request.assigns(HEAP) { HeapUse::IfRead } else { HeapUse::Always };
    let mut job = request.job(print.as_slice(), heap_use)?;
    job.trust_observed = arguments.trust_observed;
    if job.filters_heaps() && is_position {
        return Err(
            Error::input("--where cannot drop heaps from a position").help("filter on the parameters only")
        );
    }
    let (output, quiet) = (Output::open(arguments.output.output.as_deref())?, arguments.sweep.run.quiet);
    if as_table {
        let columns = TableColumns { grundy: arguments.grundy, moves: true, ..TableColumns::default() };
        return rows::write(&job, &columns, arguments.output.format()?, output, quiet).map(|()| Status::Done);
    }
    let print = print.map(|text| job.expression_with_text(text)).transpose()?;
    let printed = print.as_ref().map_or(Needs::NOTHING, |print| job.needs(print));
    let session = Session { job: &job, output, quiet, caption: print.is_none() && !arguments.count };
    match (&print, is_position) {
        (Some(print), true) if print.reads(job.heap_slot()) => {
            Err(Error::input("a position of several heaps has no one n")
                .help("print win, lose, grundy or move"))
        }
        (_, true) => session.run(printed | Needs::WIN | Needs::GRUNDY, |point, outlet| {
            position(point, print.as_ref(), &mut outlet.part.text)
        }),
        (Some(print), false) => session.run(printed, |point, outlet| print_values(point, print, outlet)),
        (None, false) if arguments.count => session.run(Needs::WIN, count),
        (None, false) => session
            .run(Needs::WIN | if arguments.grundy { Needs::GRUNDY } else { Needs::CHEAP_GRUNDY }, describe),
    }
}

struct Session<'a> {
    job: &'a Job,
    output: Output,
    quiet: bool,
    /// Whether the game as understood is still to be written.
    caption: bool,
}

impl Session<'_> {
    fn run(
        mut self,
        needs: Needs,
        visit: impl Fn(&mut Point, &mut Outlet<Lines>) -> Result<()> + Sync,
    ) -> Result<Status> {
        let progress = Progress::of(self.job, self.quiet);
        let mut trusts = false;
        Sweep::new(self.job, needs).run(
            |point, outlet: &mut Outlet<Lines>| {
                let is_observed =
                    |values: Values| point.solution().periodicity(values).evidence() == Evidence::Observed;
                outlet.part.trusts |=
                    point.job.trust_observed && (is_observed(Values::Outcome) || is_observed(Values::Grundy));
                visit(point, outlet)
            },
            |lines: Lines, next| {
                progress.reach(next);
                trusts |= lines.trusts;
                if !lines.text.is_empty() && std::mem::take(&mut self.caption) {
                    progress
                        .aside(|| self.output.write(format!("{}\n\n", self.job.describe()).as_bytes()))?;
                }
                progress.aside(|| self.output.write(lines.text.as_bytes())).map(ControlFlow::Continue)
            },
        )?;
        drop(progress);
        // Even --quiet does not hide that an answer is unproved.
        if trusts {
            tell("warning: this rests on a period that is only observed, not proved");
        }
        self.output.finish().map(|()| Status::Done)
    }
}

fn describe(point: &mut Point, outlet: &mut Outlet<Lines>) -> Result<()> {
    point.blocks(|block| {
        for heap in (0..block.len()).map(|index| [block.heap(index)]) {
            let found = block.site.solution().answer(&heap, LISTED)?;
            outlet.part.text += &answer::words(
                &block.site.describe_with(&format!("{HEAP}={}", abridged(&heap[0]))),
                &heap,
                &found,
            );
            outlet.spill();
        }
        Ok(ControlFlow::Continue(()))
    })
}

fn print_values(point: &mut Point, print: &Expression, outlet: &mut Outlet<Lines>) -> Result<()> {
    if !point.job.has_heaps() {
        return point.value(print).map(|value| push_line(&mut outlet.part.text, value));
    }
    let (mut numbers, mut labels): (Vec<i128>, Vec<i128>) = Default::default();
    // A list is answered as far as it can be, but one long range is not begun in vain.
    if point.heaps().len() == 1 {
        point.reaches_all()?;
    }
    point.blocks(|block| {
        block.values(print, &print.number, &mut numbers)?;
        print.label.iter().try_for_each(|label| block.values(print, label, &mut labels))?;
        for (index, &number) in numbers.iter().enumerate() {
            push_line(&mut outlet.part.text, print.value_of(number, labels.get(index).copied().unwrap_or(0)));
            outlet.spill();
        }
        Ok(ControlFlow::Continue(()))
    })
}

fn push_line(text: &mut String, value: impl std::fmt::Display) {
    let _ = writeln!(text, "{value}");
}

fn count(point: &mut Point, outlet: &mut Outlet<Lines>) -> Result<()> {
    let mut losing = BigUint::ZERO;
    if point.job.filters_heaps() {
        point.blocks(|block| {
            losing += block.losing().count();
            Ok(ControlFlow::Continue(()))
        })?;
    } else {
        losing = point
            .heaps()
            .iter()
            .map(|range| point.solution().count_losing(range))
            .sum::<Result<BigUint>>()?;
    }
    push_line(&mut outlet.part.text, losing);
    Ok(())
}

fn position(point: &Point, print: Option<&Expression>, text: &mut String) -> Result<()> {
    let heaps: Vec<BigUint> = point.heaps().iter().flat_map(HeapRange::iter).take(MAX_HEAPS + 1).collect();
    if heaps.is_empty() || heaps.len() > MAX_HEAPS {
        return Err(Error::input(format!("a position has from 1 heap to the limit of {MAX_HEAPS}"))
            .help("change --heaps"));
    }
    let job = point.job;
    let Some(print) = print else {
        let shown: Vec<String> =
            heaps.iter().take(12).map(abridged).chain((heaps.len() > 12).then(|| "…".to_string())).collect();
        let found = point.solution().answer(&heaps, LISTED)?;
        *text += &answer::words(&point.describe_with(&format!("heaps {}", shown.join(", "))), &heaps, &found);
        return Ok(());
    };
    let found = point
        .solution()
        .answer(&heaps, Tally { listed: print.reads(job.slot(Computed::Move)).into(), counts: false })?;
    if print.reads(job.slot(Computed::Grundy)) {
        point.reaches_all()?;
    }
    let mut slots = point.env().slots.to_vec();
    slots[job.slot(Computed::Win)] = found.wins.into();
    slots[job.slot(Computed::Lose)] = (!found.wins).into();
    slots[job.slot(Computed::Grundy)] = found.grundy_sum().unwrap_or(UNKNOWN);
    slots[job.slot(Computed::Move)] =
        found.smallest_move().map_or(Some(0), BigUint::to_i128).unwrap_or(UNKNOWN);
    let value =
        print.value(Env { slots: &slots, ..point.env() }).map_err(|fault| point.explain(print, &fault))?;
    push_line(text, value);
    Ok(())
}
