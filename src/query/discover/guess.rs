//! Guess a formula from a small table, test it on a large one, and then prove it.

use super::fold::folded;
use super::found::{Guess, claim};
use super::rows::{Row, rows, whole_formula};
use super::tables::{SAMPLE, Table};
use crate::error::{Error, Result};
use crate::games::{OUTCOMES, Quantity, outcome};
use crate::lang::{Binary, Env, Expr, HEAP, SetExpression};
use crate::place::Place;
use crate::prove::guess::{Candidate, DEAREST, Guesser, LARGEST, Price, number};
use crate::prove::{Effort, Formula};
use crate::query::check::{Checked, Verdict, prove_within};
use crate::query::request::{HeapUse, Request};
use crate::sequence::{Evidence, UNKNOWN};
use crate::sweep::Context;
use crate::text::counted;

const MOST_FREE: usize = 4;
/// Guesses that are tried, and the cells at which one fails that are added to the sample.
const ROUNDS: usize = 6;
const FED_BACK: usize = 48;
/// Losing positions, or values, that are listed where there is no formula.
const LISTED: usize = 50;
/// A formula is not called fitted unless each range of its table is so many times every number in the rule.
const MARGIN: u128 = 3;

pub(super) struct Search<'a> {
    /// Every variable has values.
    whole: Request,
    free: Vec<String>,
    quantity: Quantity,
    effort: Effort,
    context: &'a Context,
}

/// What comes of the search, apart from the table.
#[derive(Default)]
struct Attempt {
    formula: Option<Candidate>,
    lemma: Option<(Quantity, Candidate)>,
    checked: Option<Checked>,
    rows: Vec<Row>,
}

impl Attempt {
    fn is_proved(&self) -> bool {
        let by_periods = !self.rows.is_empty() && self.rows.iter().all(|row| row.is_proved);
        by_periods || self.checked.as_ref().is_some_and(|own| own.verdicts[0].is_proved())
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(
        request: &Request,
        quantity: Quantity,
        effort: Effort,
        context: &'a Context,
    ) -> Result<Search<'a>> {
        let (whole, schema) = (request.endless(), request.schema());
        let mut free = whole.free();
        if free.len() > MOST_FREE {
            let cause = format!(
                "a formula has at most {}, but here these are free: {}",
                counted(MOST_FREE, "variable"),
                free.join(", ")
            );
            return Err(Error::input(cause).help(format!("give one a value, as in {}=2", free[0])));
        }
        let order = request
            .rule()
            .given()
            .filter(|_| whole.along() != HEAP)
            .map_or(&schema.coordinates, |table| &table.variables);
        free.sort_by_key(|name| order.iter().position(|own| own == name).unwrap_or(usize::MAX));
        let quantity = match (quantity, request.rule().given()) {
            (Quantity::Grundy, _) => quantity,
            (_, Some(table)) if table.quantity != Quantity::Win => table.quantity,
            _ if schema.has(Quantity::Score) => Quantity::Score,
            _ => Quantity::Lose,
        };
        schema.check_has(quantity.name())?;
        Ok(Search { whole, free, quantity, effort, context })
    }

    /// Fails if the filter drops the first point.
    pub(super) fn check_has_point(&self) -> Result<()> {
        self.whole
            .shortened(|_| Some(1))?
            .job(&[], HeapUse::Always, &self.context.alone())?
            .gather(&Default::default(), 1, |_| Ok(Some(())))
            .map(drop)
    }

    /// The quantity whose values at the options give that of the formula.
    fn level(&self) -> Quantity {
        match self.whole.schema() {
            schema if schema.has(Quantity::Outcome) => Quantity::Outcome,
            schema if schema.has(Quantity::Grundy) && self.splits() => Quantity::Grundy,
            _ => self.quantity,
        }
    }

    fn splits(&self) -> bool {
        self.whole.rule().arrow().is_some_and(|rule| rule.splits())
    }

    /// `periods` are what segments and fitting have found.
    pub(super) fn run(&self, periods: Option<&Formula>) -> Result<Guess> {
        if self.whole.rule().given().is_some() {
            return self.of_file();
        }
        if self.splits() && (self.whole.convention.misere || self.level() != Quantity::Grundy) {
            let error = Error::undecided(
                "no formula found: where the parts of a `split` do not add up, tables are too short to guess from",
            );
            return Err(error.help("`nimscope table` lists the first values"));
        }
        let level = self.level();
        let known = Table::pair(&self.whole, &self.free, level, self.effort.search, self.context)?;
        let is_lost = |value: i128| {
            i128::from(value == 0 || (level == Quantity::Outcome && value == outcome(false, true)))
        };
        let [small, large] = known
            .each_ref()
            .map(|own| if level == self.quantity { own.clone() } else { own.mapped(is_lost) });
        let has_rows = self
            .whole
            .ranges()
            .iter()
            .any(|own| self.free.contains(&own.0) && super::tables::short(&own.1).is_some());
        let mut best = Attempt::default();
        for way in
            if has_rows { [Way::Rows, Way::Short, Way::Fold] } else { [Way::Short, Way::Rows, Way::Fold] }
        {
            let found = match way {
                Way::Short => self.short(small.clone(), &large, &known)?,
                Way::Rows => self.by_rows(&large)?,
                Way::Fold => self.folded(periods, &large)?,
            };
            if found.is_proved() {
                return self.guess(found, large);
            }
            if best.formula.is_none() {
                best = found;
            }
        }
        self.guess(best, large)
    }

    fn guess(&self, found: Attempt, large: Table) -> Result<Guess> {
        let (names, quantity) = (large.names(), self.quantity);
        let rule = self.whole.rule().arrow().map(|rule| rule.clone().resolve(names)).transpose()?;
        let fixed = |(slot, name): (usize, &String)| {
            large.cells.first().filter(|_| !self.free.contains(name)).map_or(UNKNOWN, |cell| cell[slot])
        };
        let slots = Vec::from_iter(names.iter().enumerate().map(fixed));
        let scale = rule.map(|rule| rule.scale(Env { slots: &slots, steps: 1000 }, names.len() - 1));
        let far_number = scale.filter(|scale| {
            found.formula.is_some() && !found.is_proved() && scale.saturating_mul(MARGIN) > large.width
        });
        let found = if far_number.is_some() { Attempt::default() } else { found };
        let evidence = match found.formula {
            _ if found.is_proved() => Evidence::Proved,
            Some(_) => Evidence::Fitted,
            None => Evidence::None,
        };
        let lost = [Quantity::Grundy, Quantity::Lose].iter().position(|&own| own == quantity);
        let mut losing = Vec::from_iter(
            large.cells.iter().filter(|cell| lost.is_some_and(|lost| cell[names.len()] == lost as i128)),
        );
        // Row by row, the list might never leave the first.
        losing.sort_by_key(|cell| {
            cell[..names.len()].iter().fold(0, |sum: i128, &own| sum.saturating_add(own))
        });
        let place = |cell: &&Vec<i128>| {
            let mut place = Place::of(names, cell);
            place.0.retain(|own| self.free.contains(&own.0));
            place
        };
        let from_zero = self.whole.ranges().iter().any(|own| {
            own.0 == self.whole.along()
                && SetExpression::parse(&own.1).is_ok_and(|values| values.start().as_deref() == Some("0"))
        });
        let has_move = from_zero && self.whole.schema().has(Quantity::Move) && !self.whole.convention.draws;
        Ok(Guess {
            game: large.job.game.clone(),
            quantity,
            evidence,
            variables: self.free.clone(),
            tested: large.job.domains(),
            cells: large.cells.len(),
            losing: losing.iter().take(LISTED).map(place).collect(),
            last_losing: losing.last().map(|last| (place(last), losing.len())),
            values: large.cells.iter().take(LISTED).map(|cell| cell[names.len()]).collect(),
            checked: found.checked,
            formula: found.formula,
            lemma: found.lemma,
            rows: found.rows,
            extent: self.whole.extent(names)?,
            far_number,
            no_period: None,
            splits: self.splits(),
            takes: self
                .whole
                .rule()
                .arrow()
                .filter(|_| has_move)
                .and_then(|rule| rule.takes())
                .unwrap_or_default(),
        })
    }

    /// A formula that fits the `sample` and all of the `large` table. Each guess that fails adds to the sample.
    fn fitted(
        &self,
        is_condition: bool,
        sample: &mut Table,
        large: &Table,
        is_coordinate: impl Fn(&str) -> bool,
        dearest: Price,
    ) -> Result<Option<Candidate>> {
        for _ in 0..ROUNDS {
            self.context.cancel.check()?;
            let values = sample.column(sample.names().len(), -LARGEST).filter(|own| !own.is_empty());
            let Some((features, values)) = sample.features(&is_coordinate).zip(values) else { break };
            let guesser = Guesser::new(&features);
            let formula = match is_condition {
                true => guesser
                    .condition(&Vec::from_iter(values.iter().map(|&own| own == 1)), dearest)
                    .map(|own| own.0),
                false => guesser.term(&values, dearest),
            };
            let Some(formula) = formula.map(Candidate::from) else { break };
            let wrong = Vec::from_iter(large.failures(&formula).cloned());
            if wrong.is_empty() {
                return Ok(Some(formula));
            }
            sample.cells.extend(wrong.iter().step_by(wrong.len().div_ceil(FED_BACK)).cloned());
        }
        Ok(None)
    }

    fn is_coordinate(&self) -> impl Fn(&str) -> bool + use<> {
        let coordinates = self.whole.schema().coordinates;
        move |name| coordinates.iter().any(|own| own == name)
    }

    /// What the prover says of a formula. If it is refuted, that is the verdict.
    fn tried(
        &self,
        formula: Candidate,
        lemma: Option<(Quantity, Candidate)>,
    ) -> Result<std::result::Result<Attempt, Verdict>> {
        let first = claim(self.quantity, &formula);
        let [second, left] =
            [outcome(false, false), outcome(true, false)].map(|own| &OUTCOMES[own as usize..][..1]);
        let further = lemma.as_ref().map(|(level, own)| match level {
            Quantity::Outcome => {
                format!("({first}) and (outcome == \"{second}\" or outcome == \"{left}\" iff {own})")
            }
            _ => claim(*level, own),
        });
        let claims = Vec::from_iter([first].into_iter().chain(further));
        let mut checked = prove_within(&self.whole, &claims, 1, self.effort.automata, &self.context.alone())?;
        if checked.verdicts[0].counterexample.is_some() {
            return Ok(Err(checked.verdicts.swap_remove(0)));
        }
        // A lemma is shown only if it stands as well as the formula.
        let lemma = lemma.filter(|_| checked.verdicts[1].standing() == checked.verdicts[0].standing());
        Ok(Ok(Attempt { formula: Some(formula), lemma, checked: Some(checked), rows: Vec::new() }))
    }

    /// `known` holds the values of the [level](Search::level).
    fn short(&self, mut sample: Table, large: &Table, known: &[Table; 2]) -> Result<Attempt> {
        let (level, is_condition) = (self.level(), self.quantity == Quantity::Lose);
        let right_loses =
            |value: i128| i128::from(value == outcome(false, false) || value == outcome(true, false));
        let lemma = match level {
            _ if level == self.quantity => None,
            Quantity::Outcome => self.fitted(
                true,
                &mut known[0].mapped(right_loses),
                &known[1].mapped(right_loses),
                self.is_coordinate(),
                DEAREST,
            )?,
            _ => self.fitted(false, &mut known[0].clone(), &known[1], self.is_coordinate(), DEAREST)?,
        };
        let zeros = lemma
            .as_ref()
            .filter(|_| level == Quantity::Grundy)
            .map(|own| Expr::of(Binary::Equal, &own.expr, &number(0)).into());
        for _ in 0..ROUNDS {
            let Some(formula) = self
                .fitted(is_condition, &mut sample, large, self.is_coordinate(), DEAREST)?
                .or(zeros.clone())
            else {
                break;
            };
            let verdict = match self.tried(formula.clone(), lemma.clone().map(|own| (level, own)))? {
                Ok(found) => return Ok(found),
                Err(verdict) => verdict,
            };
            let value = |name: &String| verdict.counterexample.as_ref()?.place.get(name)?.integer();
            // Only of a condition does being wrong say what is right.
            let Some(place) =
                sample.names().iter().map(value).collect::<Option<Vec<_>>>().filter(|_| is_condition)
            else {
                break;
            };
            sample.cells.push([&place[..], &[i128::from(formula.at(&place) == Some(0))]].concat());
        }
        Ok(Attempt::default())
    }

    fn by_rows(&self, large: &Table) -> Result<Attempt> {
        let Some(rows) = rows(&self.whole, self.quantity, large.names(), self.effort, self.context)? else {
            return Ok(Attempt::default());
        };
        let formula = Candidate::from(whole_formula(&rows, large.names()));
        let is_proved = rows.iter().all(|row| row.is_proved);
        let failure = large.failures(&formula).next().cloned();
        match failure {
            Some(cell) if is_proved => {
                Err(Error::bug(format!("a proved period is wrong at {}", Place::of(large.names(), &cell))))
            }
            Some(_) => Ok(Attempt::default()),
            None if is_proved => Ok(Attempt { formula: Some(formula), rows, ..Attempt::default() }),
            None => Ok(self
                .tried(formula, None)?
                .map_or_else(|_| Attempt::default(), |found| Attempt { rows, ..found })),
        }
    }

    fn folded(&self, periods: Option<&Formula>, large: &Table) -> Result<Attempt> {
        let formulas =
            periods.filter(|_| self.quantity == Quantity::Lose).map(|periods| folded(periods, large));
        for formula in formulas.into_iter().flatten() {
            if let Ok(found) = self.tried(formula, None)? {
                return Ok(found);
            }
        }
        Ok(Attempt::default())
    }

    /// Guessed on the first half of the file, and tested on the rest.
    fn of_file(&self) -> Result<Guess> {
        let all = Table::of(&self.whole, self.quantity, self.context)?;
        let mut half = all.clone();
        half.cells.truncate(all.cells.len() / 2);
        let mut sample = half.clone();
        let (stride, mut index) = ((2 * half.cells.len() / SAMPLE) | 1, 0);
        sample.cells.retain(|_| {
            index += 1;
            index <= SAMPLE / 2 || index.is_multiple_of(stride)
        });
        // A few cells follow any formula that is long enough.
        let dearest = DEAREST.min(3 + all.cells.len().min(1000) as Price / 3);
        // The file does not say which variables are parameters.
        let (heap, mut formulas) = (self.whole.along(), Vec::new());
        for are_parameters in [false, true].into_iter().take(self.free.len()) {
            let is_coordinate = |name: &str| !are_parameters || name == heap;
            formulas.extend(self.fitted(
                self.quantity == Quantity::Lose,
                &mut sample.clone(),
                &half,
                is_coordinate,
                dearest,
            )?);
        }
        formulas.retain(|own| all.failures(own).next().is_none());
        let found = match formulas.into_iter().min_by_key(|own| own.expr.nodes()) {
            Some(formula) => Attempt { formula: Some(formula), ..Attempt::default() },
            None => {
                let rows = rows(&self.whole, self.quantity, all.names(), self.effort, self.context)?
                    .filter(|rows| rows.len() == 1);
                let formula = rows.as_ref().map(|rows| Candidate::from(whole_formula(rows, all.names())));
                Attempt {
                    formula: formula.filter(|own| all.failures(own).next().is_none()),
                    ..Attempt::default()
                }
            }
        };
        self.guess(found, all)
    }
}

#[derive(Clone, Copy)]
enum Way {
    Short,
    Rows,
    Fold,
}
