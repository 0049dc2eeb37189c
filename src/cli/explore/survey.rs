//! The facts that a report gives of a grid: every period, and the first heaps of the first games.

use std::ops::ControlFlow;

use super::behaviour::{Group, Row, groups};
use super::plan::Plan;
use crate::cli::progress::Progress;
use crate::error::{Error, Result};
use crate::games::subtraction::Values;
use crate::games::subtraction::period::{Evidence, Periodicity};
use crate::render::counted;
use crate::render::report::{Periods, SmallCase};
use crate::sweep::{Job, Needs, Sweep, abridged};

const SMALL_GAMES: usize = 6;
const SMALL_HEAPS: usize = 60;

pub(super) struct Solved {
    pub(super) point: Vec<i128>,
    /// Indexed by `Values`.
    pub(super) periods: [Periodicity; 2],
}

pub(super) struct Survey {
    pub(super) games: Vec<Solved>,
    /// The parameters that vary, with their slots.
    pub(super) varying: Vec<(usize, String)>,
    grundy: bool,
    /// The repeated word, if there is only one game.
    pattern: Option<String>,
}

impl Survey {
    pub(super) fn of(Plan { job, varying, .. }: &Plan, grundy: bool, quiet: bool) -> Result<Survey> {
        let (mut games, mut pattern) = (Vec::new(), None);
        let progress = Progress::of(job, quiet);
        Sweep::new(job, Needs::PERIOD | Needs::GRUNDY_PERIOD.only_if(grundy)).run(
            |point, outlet| {
                let periods =
                    [Values::Outcome, Values::Grundy].map(|values| point.solution().periodicity(values));
                let word = if job.points() == Some(1) { point.solution().pattern() } else { None };
                Vec::push(&mut outlet.part, (Solved { point: point.parameters().to_vec(), periods }, word));
                Ok(())
            },
            |part, next| {
                progress.reach(next);
                for (game, word) in part {
                    games.push(game);
                    pattern = word;
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        if games.is_empty() {
            return Err(
                Error::input("--where leaves no game to explore").help("loosen it, or widen the ranges")
            );
        }
        Ok(Survey { games, varying: varying.clone(), grundy, pattern })
    }

    /// The win/loss periods, then the Grundy periods if they were asked for.
    pub(super) fn tables(&self) -> Vec<Periods> {
        let sequences = [Values::Outcome].into_iter().chain(self.grundy.then_some(Values::Grundy));
        sequences.map(|values| self.table(values)).collect()
    }

    /// The last table as a sentence, if it has only a few simple laws.
    pub(super) fn laws(&self) -> Option<String> {
        let groups = self.groups(if self.grundy { Values::Grundy } else { Values::Outcome });
        let is_simple = |group: &Group| {
            group.evidence == Evidence::Proved.name()
                && !group.period.contains(' ')
                && !group.members.contains(['…', ';'])
        };
        let law = |group: &Group| match group.members.as_str() {
            "all" => group.period.clone(),
            members => format!("{} where {members}", group.period),
        };
        let laws: Vec<String> = groups.iter().map(law).collect();
        (groups.len() <= 3 && groups.iter().all(is_simple))
            .then(|| format!("In these rows the period is {}", laws.join("; ")))
    }

    fn groups(&self, values: Values) -> Vec<Group> {
        let row = |game: &Solved| Row {
            point: self.varying.iter().map(|(slot, _)| game.point[*slot]).collect(),
            cycle: game.periods[values as usize]
                .found()
                .map(|repeat| (repeat.preperiod as i128, repeat.period as i128)),
            evidence: game.periods[values as usize].evidence().name(),
        };
        let names: Vec<String> = self.varying.iter().map(|(_, name)| name.clone()).collect();
        groups(&names, &self.games.iter().map(row).collect::<Vec<Row>>())
    }

    fn table(&self, values: Values) -> Periods {
        let periodicities = self.games.iter().map(|game| game.periods[values as usize]);
        // One game needs no column to say which games.
        let skipped: usize = if self.varying.is_empty() { 2 } else { 0 };
        let cells = |Group { members, count, period, preperiod, evidence }: Group| {
            [members, count.to_string(), period, preperiod, evidence.to_string()][skipped..].to_vec()
        };
        Periods {
            values,
            header: ["games", "count", "period", "preperiod", "evidence"].map(String::from)[skipped..]
                .to_vec(),
            rows: self.groups(values).into_iter().map(cells).collect(),
            searched: periodicities
                .filter_map(Periodicity::searched)
                .min()
                .map(|heaps| counted(heaps, "heap")),
            pattern: self.pattern.clone().filter(|_| values == Values::Outcome),
        }
    }
}

pub(super) fn small_cases(job: &Job, grundy: bool) -> Result<Vec<SmallCase>> {
    let mut cases: Vec<SmallCase> = Vec::new();
    Sweep::new(job, Needs::MOVE | Needs::GRUNDY.only_if(grundy)).run::<Vec<SmallCase>>(
        |point, outlet| {
            let mut case = SmallCase { point: point.describe(), ..SmallCase::default() };
            point.blocks(|block| {
                for cell in 0..block.len().min(SMALL_HEAPS - case.heaps.len()) {
                    case.heaps.push(abridged(&block.heap(cell)));
                    case.losing.push(block.losing().get(cell));
                    case.moves.push(block.moves()[cell]);
                    case.grundy.extend(block.grundy().get(cell));
                }
                Ok(if case.heaps.len() < SMALL_HEAPS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                })
            })?;
            outlet.part.extend((!case.heaps.is_empty()).then_some(case));
            Ok(())
        },
        |part, _| {
            cases.extend(part.into_iter().take(SMALL_GAMES - cases.len()));
            Ok(if cases.len() < SMALL_GAMES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        },
    )?;
    Ok(cases)
}
