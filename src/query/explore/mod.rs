//! `explore`: the whole job for one game.

mod ranges;
mod view;

use num_bigint::BigUint;

pub(crate) use ranges::Completed;
pub(crate) use view::View;

use super::check::{Claims, Verdict, prove_beyond, test_claims};
use super::discover::{Discover, Found};
use super::heatmap::Heatmap;
use super::periods::{PeriodsOptions, sequences};
use super::request::Request;
use super::rows::Rows;
use crate::error::{Error, Result};
use crate::games::{Needs, Quantity};
use crate::lang::{Arrow, SetExpression};
use crate::phrase::{Setting, phrase};
use crate::place::Place;
use crate::prove::{Effort, LawGroup, Proof, law_groups};
use crate::sequence::{Evidence, Pattern};
use crate::sweep::{Context, Job, go_on};
use view::picture;

const SMALL_GAMES: usize = 6;
const SMALL_HEAPS: usize = 60;

/// A request to explore, checked, and completed with the ranges that it left out.
pub struct Explore {
    pub(crate) completed: Completed,
    /// As they were given.
    pub(crate) claims: Vec<String>,
    pub(crate) grundy: bool,
}

/// What [`Explore::run`] found.
#[non_exhaustive]
pub struct Exploration {
    /// The picture that suits the grid: one game folded, a map of heaps, or a map of periods.
    pub heatmap: Heatmap,
    /// The values of every heap.
    pub table: Rows,
    /// The period of every game.
    pub periods: Rows,
    /// What a short search found.
    pub formula: Option<Found>,
    /// One for each claim.
    pub verdicts: Vec<Verdict>,
    pub(crate) asked: Explore,
    pub(crate) view: View,
    pub(crate) small_cases: Vec<SmallCase>,
    /// The outcomes, then the Grundy values if they were asked for.
    pub(crate) behaviours: Vec<Behaviour>,
}

/// The first heaps of one game.
pub(crate) struct SmallCase {
    pub(crate) place: Place,
    pub(crate) heaps: Vec<BigUint>,
    pub(crate) values: Vec<(Quantity, Vec<i128>)>,
}

impl SmallCase {
    pub(crate) fn of(&self, quantity: Quantity) -> &[i128] {
        self.values.iter().find(|own| own.0 == quantity).map_or(&[], |own| &own.1)
    }
}

/// One sequence's periods, grouped by the laws that they follow.
pub(crate) struct Behaviour {
    pub(crate) quantity: Quantity,
    pub(crate) groups: Vec<LawGroup>,
    /// How far the shortest search went, if any ended without a proof.
    pub(crate) searched: Option<u64>,
    /// The repeated word, if there is only one game.
    pub(crate) pattern: Option<Pattern>,
}

impl Explore {
    /// With no claim, those of a built-in game are tested. `grundy` adds the Grundy values to everything.
    pub fn new(
        request: &Request,
        claims: &[impl AsRef<str>],
        grundy: bool,
        context: &Context,
    ) -> Result<Explore> {
        let schema = request.schema();
        // Who wins one heap says little of a game in which it splits.
        let grundy =
            grundy || (schema.has(Quantity::Grundy) && request.rule().arrow().is_some_and(Arrow::splits));
        let colour = if grundy { Quantity::Grundy } else { schema.main_sequence() };
        schema.check_has(colour.name())?;
        let completed = Completed::new(request, &request.claims(claims), colour, context)?;
        Ok(Explore {
            completed,
            claims: claims.iter().map(|claim| claim.as_ref().to_string()).collect(),
            grundy,
        })
    }

    /// Computes all but the heatmap's cells and the two tables, which are computed as they are read.
    pub fn run(self) -> Result<Exploration> {
        let Completed { request, job, varying, .. } = &self.completed;
        let sequences = sequences(job, self.grundy);
        let games = job.gather(&Needs::periods(&sequences), usize::MAX, |point| {
            let periods: Vec<_> = sequences.iter().map(|&own| point.solved().periodicity(own)).collect();
            Ok(Some((
                point.variables().to_vec(),
                periods,
                (job.points() == Some(1)).then(|| point.solved().pattern()).flatten(),
            )))
        })?;
        let Some((.., pattern)) = games.first() else {
            return Err(Error::input(phrase![Setting::Where, " leaves no game to explore"])
                .help("loosen it, or widen the ranges"));
        };
        let names: Vec<_> = varying.iter().map(|variable| variable.name.clone()).collect();
        let behaviour = |(index, &quantity): (usize, &Quantity)| {
            let free = |point: &[i128]| varying.iter().map(|variable| point[variable.slot]).collect();
            let samples: Vec<_> = games.iter().map(|game| (free(&game.0), game.1[index])).collect();
            let searched = samples.iter().filter_map(|sample| sample.1.searched()).min();
            Behaviour {
                quantity,
                groups: law_groups(&names, &samples),
                searched,
                pattern: pattern.clone().filter(|_| index == 0),
            }
        };
        let behaviours = sequences.iter().enumerate().map(behaviour).collect();
        let claims = request.claims(&self.claims);
        let tested = Claims::new(job, &claims)?;
        let mut verdicts = if claims.is_empty() { Vec::new() } else { test_claims(job, &tested, None)? };
        prove_beyond(request, job, &tested, &mut verdicts)?;
        let shown: Vec<_> = games.iter().map(|game| (&game.0[..], game.1[sequences.len() - 1])).collect();
        let (heatmap, view) = picture(&self.completed, &claims, sequences[sequences.len() - 1], &shown)?;
        let (mut shown, moves) = ([&job.schema.usual(), &sequences[1..]].concat(), request.best_move());
        let table = super::table::rows(job.clone(), &shown, false)?;
        shown.extend(moves.filter(|&best| best == Quantity::Move));
        let small_cases = small_cases(job, &shown)?;
        let formula = self.formula(sequences[sequences.len() - 1])?;

        let periods = super::periods::rows(
            job.clone(),
            PeriodsOptions { grundy: self.grundy, ..PeriodsOptions::default() },
        )?;
        Ok(Exploration {
            heatmap,
            table,
            periods,
            formula,
            verdicts,
            asked: self,
            view,
            small_cases,
            behaviours,
        })
    }

    /// For all values from the start of each range. `None` if there is nothing to show.
    fn formula(&self, quantity: Quantity) -> Result<Option<Found>> {
        let Completed { request, job, .. } = &self.completed;
        let mut assignments = self.completed.settings();
        assignments.retain(|own| !job.schema.coordinates.contains(&own.0));
        for (_, values) in &mut assignments {
            *values = SetExpression::parse(values)?.opened().unwrap_or(values.clone());
        }
        let request =
            Request { assignments, filters: Vec::new(), shard: None, input: None, ..request.clone() };
        let found = Discover::with_effort(&request, quantity, Effort::SHORT, &job.context)
            .and_then(|discover| (!discover.is_survey()).then(|| discover.find(Proof::IfShort)).transpose());
        let is_shown = |found: &Found| found.formula.is_some() || found.evidence() != Evidence::None;
        found
            .map(|found| found.filter(is_shown))
            .or_else(|error| if error.is_fatal() { Err(error) } else { Ok(None) })
    }
}

fn small_cases(job: &Job, quantities: &[Quantity]) -> Result<Vec<SmallCase>> {
    job.gather(&Needs::values(quantities), SMALL_GAMES, |point| {
        let mut case = SmallCase {
            place: point.place(),
            heaps: Vec::new(),
            values: quantities.iter().map(|&own| (own, Vec::new())).collect(),
        };
        point.blocks(|block| {
            for cell in 0..block.len().min(SMALL_HEAPS - case.heaps.len()) {
                case.heaps.push(block.heap(cell));
                case.values
                    .iter_mut()
                    .zip(&block.columns[1..])
                    .for_each(|(own, column)| own.1.push(column.number(cell)));
            }
            Ok(go_on(case.heaps.len() < SMALL_HEAPS))
        })?;
        Ok((!case.heaps.is_empty()).then_some(case))
    })
}
