//! Guesses a formula from a small table, tests it on a large one, and then has it proved.

use super::conjecture::{Conjecture, Ruling, try_to_prove};
use super::file::guess_from_file;
use super::fold::folded;
use super::found::{Doubt, Failure};
use super::observations::{Observation, Observations, SampleAndTest, few_members};
use super::patterns::{Candidate, Pattern, PatternSearch, reads_digits};
use super::premises::{candidate_moves, premises, restricts_positions};
use super::row_formula::whole_formula;
use super::rows::{RowPeriods, row_periods};
use super::short::{Fitter, ROUNDS};
use super::strip::proved_strip;
use super::support::{Support, conditions};
use crate::error::{Error, Result};
use crate::games::{Quantity, outcome};
use crate::lang::{Binary, Env, Expr};
use crate::phrase::{Command, phrase};
use crate::place::Place;
use crate::prove::guess::{ClosedForm, DEAREST};
use crate::prove::segments::SegmentFormula;
use crate::prove::{Argument, Conclusion, Effort, Theorem, ValueFormula};
use crate::request::{HeapUse, ParsedRequest};
use crate::sequence::{Evidence, UNKNOWN};
use crate::sweep::Context;
use crate::text::counted;

const MOST_FREE: usize = 4;
/// A formula is not called fitted unless each range of its table is this many times every number in the rule.
const MARGIN: u128 = 3;

pub(super) struct Search<'a> {
    /// The request, with values for every variable.
    whole: ParsedRequest,
    /// The quantity that a formula is wanted for.
    quantity: Quantity,
    effort: Effort,
    context: &'a Context,
}

/// How a search ended.
pub(super) enum Searched {
    Theorem(Box<Theorem>),
    Failure(Box<Failure>),
}

/// The forms of theorem that a search tries.
#[derive(Clone, Copy)]
enum Method {
    ShortFormula,
    Rows,
    Fold,
    Pattern(Pattern),
}

/// The tables of one search, and what has been learnt of them.
struct SearchState {
    /// The values of the quantity that is wanted.
    tables: SampleAndTest,
    /// The values that the wanted ones are read from, if they are others: Grundy values, or outcomes.
    lemma_tables: Option<SampleAndTest>,
    /// The reason why a formula that fits the tables was rejected.
    doubt: Option<Doubt>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        request: &ParsedRequest,
        quantity: Quantity,
        effort: Effort,
        context: &'a Context,
    ) -> Result<Search<'a>> {
        let whole = request.endless();
        let free = whole.free();
        if free.len() > MOST_FREE {
            let limit = counted(MOST_FREE, "variable");
            let cause =
                format!("a formula has at most {limit}, but here these are free: {}", free.join(", "));
            return Err(Error::input(cause).help(format!("give one a value, as in {}=2", free[0])));
        }
        let schema = request.schema();
        let quantity = match (quantity, request.rule.table()) {
            (Quantity::Grundy, _) => quantity,
            (_, Some(table)) if table.quantity() != Quantity::Win => table.quantity(),
            _ if schema.has(Quantity::Score) => Quantity::Score,
            _ => Quantity::Lose,
        };
        schema.check_has(quantity.name())?;
        Ok(Search { whole, quantity, effort, context })
    }

    /// Fails if the filters drop the first point.
    pub(super) fn check_has_point(&self) -> Result<()> {
        let first = self.whole.shortened(&|_| 1)?.job(&[], HeapUse::Always, &self.context.alone())?;
        first.gather(&Default::default(), 1, |_| Ok(Some(()))).map(drop)
    }

    /// Runs the search. `periods` are what segments and fitting have found.
    pub(super) fn run(&self, periods: Option<&SegmentFormula>) -> Result<Searched> {
        if self.whole.game.is_given {
            return self.in_file();
        }
        let searched = self.in_domain(periods)?;
        if matches!(searched, Searched::Failure(_))
            && let Some(by_recurrence) = self.grundy_recurrence()?
        {
            return Ok(by_recurrence);
        }
        let is_restricted = restricts_positions(&self.whole) || !self.whole.filters.is_empty();
        if matches!(searched, Searched::Theorem(_)) || !is_restricted {
            return Ok(searched);
        }
        // A part of a game may show too little of a pattern that can be proved of the whole game.
        let coordinates = self.whole.schema().coordinates;
        let mut wider = ParsedRequest { filters: Vec::new(), ..self.whole.clone() };
        wider.assignments.retain(|range| !coordinates.contains(&range.name));
        match Search::new(&wider, self.quantity, self.effort, self.context)
            .and_then(|wider| wider.in_domain(periods))
        {
            Ok(Searched::Theorem(theorem)) if theorem.evidence() == Evidence::Proved => {
                Ok(Searched::Theorem(theorem))
            }
            Err(error) if error.is_fatal() => Err(error),
            _ => Ok(searched),
        }
    }

    /// Looks for a proved recurrence of the Grundy values, which also says who loses. The values of `1..n/3` follow
    /// one, although its losing heaps have no formula.
    fn grundy_recurrence(&self) -> Result<Option<Searched>> {
        let may_have_one = self.inductive_quantity() == Quantity::Lose
            && self.whole.schema().has(Quantity::Grundy)
            && self.whole.free().len() == 1;
        if !may_have_one {
            return Ok(None);
        }
        let search = Search { whole: self.whole.clone(), quantity: Quantity::Grundy, ..*self };
        let mut state = match search.observe() {
            Ok(state) => state,
            Err(error) if error.is_fatal() => return Err(error),
            Err(_) => return Ok(None),
        };
        let proved = search.pattern(Pattern::Recurrence, &mut state)?.filter(Conjecture::is_proved);
        let mut searched = proved.map(|proved| search.finish(Ok(proved), &state.tables.test));
        if let Some(Searched::Theorem(theorem)) = &mut searched {
            theorem.premises.asks_only_winner = true;
        }
        Ok(searched)
    }

    /// Returns the quantity whose values at the options of a position give the wanted value there.
    fn inductive_quantity(&self) -> Quantity {
        let schema = self.whole.schema();
        if schema.has(Quantity::Outcome) {
            Quantity::Outcome
        } else if schema.has(Quantity::Grundy) && self.whole.splits() {
            Quantity::Grundy
        } else {
            self.quantity
        }
    }

    fn in_domain(&self, periods: Option<&SegmentFormula>) -> Result<Searched> {
        if self.inductive_quantity() == self.quantity
            && let Some((proved, table)) =
                proved_strip(&self.whole, self.quantity, self.effort, self.context)?
        {
            return Ok(self.finish(Ok(proved), &table));
        }
        let mut state = self.observe()?;
        let has_rows = self
            .whole
            .ranges()
            .any(|range| !range.values.is_number() && few_members(&range.values).is_some());
        let methods = match has_rows {
            true => [Method::Rows, Method::ShortFormula, Method::Fold],
            false => [Method::ShortFormula, Method::Rows, Method::Fold],
        };
        let mut unproved = None;
        for method in methods.into_iter().chain(Pattern::ALL.map(Method::Pattern)) {
            let conjecture = match method {
                Method::ShortFormula => self.short_formula(&mut state)?,
                Method::Rows => self.rows(&mut state)?,
                Method::Fold => self.fold(periods, &mut state)?,
                Method::Pattern(pattern) => {
                    self.enlarge(&mut state)?;
                    self.pattern(pattern, &mut state)?
                }
            };
            match conjecture {
                Some(proved) if proved.is_proved() => {
                    let plainest = self.plainest(proved, &mut state)?;
                    return Ok(self.finish(Ok(plainest), &state.tables.test));
                }
                conjecture => unproved = unproved.or(conjecture),
            }
        }
        let SearchState { tables, doubt, .. } = state;
        let far_number = if unproved.is_some() { self.far_number(&tables.test)? } else { None };
        let result = match (unproved, far_number) {
            (_, Some(number)) => Err(Some(Doubt::FarNumber(number))),
            // A refutation shows that the table is too short to be evidence for any formula.
            (Some(conjecture), _) if !matches!(doubt, Some(Doubt::Refuted(_))) => Ok(conjecture),
            _ => Err(doubt),
        };
        Ok(self.finish(result, &tables.test))
    }

    fn observe(&self) -> Result<SearchState> {
        let inductive = self.inductive_quantity();
        if self.whole.splits() && (self.whole.convention().misere || inductive != Quantity::Grundy) {
            let cause = "no formula found: where the parts of a `split` do not add up, tables are too short to guess from";
            return Err(Error::undecided(cause).help(phrase![Command::Table, " lists the first values"]));
        }
        let mut known = SampleAndTest::new(&self.whole, inductive, self.context)?;
        if inductive == self.quantity {
            return Ok(SearchState { tables: known, lemma_tables: None, doubt: None });
        }
        known.enlarge(&self.whole, inductive, self.effort.search, self.context)?;
        let (tables, lemma_tables) = if inductive == Quantity::Outcome {
            let left_loses =
                known.of_condition(&|value| value == outcome(false, false) || value == outcome(false, true));
            (
                left_loses,
                known.of_condition(&|value| value == outcome(false, false) || value == outcome(true, false)),
            )
        } else {
            (known.of_condition(&|value| value == 0), known)
        };
        Ok(SearchState { tables, lemma_tables: Some(lemma_tables), doubt: None })
    }

    /// Enlarges the test table, and says whether it grew. A proof needs no large test, so this waits until one fails.
    fn enlarge(&self, state: &mut SearchState) -> Result<bool> {
        state.tables.enlarge(&self.whole, self.quantity, self.effort.search, self.context)
    }

    /// Whether a formula is not proved, and fails once the test table is enlarged.
    fn fails_further_out(
        &self,
        values: &ValueFormula,
        ruling: &Ruling,
        state: &mut SearchState,
    ) -> Result<bool> {
        Ok(!ruling.is_proved() && self.enlarge(state)? && !state.tables.test.fits(&values.form))
    }

    /// Replaces a formula by sectors if its functions of digits serve only to list a few values.
    fn plainest(&self, proved: Conjecture, state: &mut SearchState) -> Result<Conjecture> {
        if !matches!(&proved.conclusion, Conclusion::Formula { values, .. } if reads_digits(&values.form.expr))
        {
            return Ok(proved);
        }
        Ok(self.pattern(Pattern::Sectors, state)?.filter(Conjecture::is_proved).unwrap_or(proved))
    }

    fn finish(
        &self,
        result: std::result::Result<Conjecture, Option<Doubt>>,
        test: &Observations,
    ) -> Searched {
        let premises = premises(&self.whole, self.whole.domain(test.names()));
        let trial = test.trial(self.quantity, &premises.free_variables);
        match result {
            Ok(Conjecture { conclusion, argument }) => {
                let candidate_moves = candidate_moves(&self.whole, &premises.domain);
                Searched::Theorem(Box::new(Theorem {
                    premises,
                    conclusion,
                    argument,
                    trial: Some(trial),
                    candidate_moves,
                    explanation: None,
                }))
            }
            Err(doubt) => Searched::Failure(Box::new(Failure {
                premises,
                quantity: self.quantity,
                trial,
                doubt,
                no_period: None,
            })),
        }
    }

    /// Returns a number of the rule, or the first value of a parameter, that the `test` table does not get well past.
    fn far_number(&self, test: &Observations) -> Result<Option<u128>> {
        let (Some(rule), Some(first)) = (self.whole.rule.rule(), test.cells.first()) else {
            return Ok(None);
        };
        let (names, free) = (test.names(), self.whole.free());
        let heap = names.len() - 1;
        let fixed = names
            .iter()
            .zip(&first.variables)
            .map(|(name, &value)| if free.contains(name) { UNKNOWN } else { value });
        let (fixed, slots) = (Vec::from_iter(fixed), rule.slots_among(names)?);
        let axis = rule.coordinates.iter().take_while(|name| **name != names[heap]).count();
        let scale = rule.scale(Env::unmetered(&Vec::from_iter(slots.iter().map(|&slot| fixed[slot]))), axis);
        if scale.saturating_mul(MARGIN) > test.width {
            return Ok(Some(scale));
        }
        let parameters = self.whole.rule.parameters();
        let starts = names
            .iter()
            .zip(&first.variables)
            .filter(|(name, _)| free.contains(name) && parameters.contains(name));
        let last_heap = test.cells.iter().map(|cell| cell.variables[heap].unsigned_abs()).max().unwrap_or(0);
        Ok(starts
            .map(|(_, start)| start.unsigned_abs())
            .max()
            .filter(|start| start.saturating_mul(MARGIN) > last_heap))
    }

    fn support(&self, test: &Observations) -> Support {
        Support::of(test, !restricts_positions(&self.whole))
    }

    fn values(&self, form: ClosedForm) -> ValueFormula {
        ValueFormula { quantity: self.quantity, form }
    }

    /// Tries to prove a formula that has no lemma. If that fails, the table must support this many `conditions`.
    fn argue(
        &self,
        values: &ValueFormula,
        conditions: usize,
        state: &mut SearchState,
    ) -> Result<Option<Argument>> {
        let ruling = try_to_prove(&self.whole, values, None, self.effort, self.context)?;
        if self.fails_further_out(values, &ruling, state)? {
            return Ok(None);
        }
        Ok(self.weigh(ruling, conditions, state))
    }

    /// Returns the argument of a ruling, if it is a proof or the table supports this many `conditions`.
    fn weigh(&self, ruling: Ruling, conditions: usize, state: &mut SearchState) -> Option<Argument> {
        let doubt = match ruling {
            Ruling::Refuted(place) => Doubt::Refuted(place),
            Ruling::Stands { argument, .. } => match self.support(&state.tables.test).doubt(conditions) {
                Some(doubt) if argument.evidence() != Evidence::Proved => doubt,
                _ => return Some(argument),
            },
        };
        state.reject(doubt);
        None
    }

    fn short_formula(&self, state: &mut SearchState) -> Result<Option<Conjecture>> {
        let coordinates = &self.whole.schema().coordinates;
        let fitter =
            |is_condition| Fitter { is_condition, coordinates, dearest: DEAREST, context: self.context };
        let mut lemma = None;
        let mut is_lemma_supported = false;
        if let Some(SampleAndTest { sample, test, .. }) = &state.lemma_tables {
            let quantity = self.inductive_quantity();
            if let Some(form) = fitter(quantity == Quantity::Outcome).fit(&mut sample.clone(), test)? {
                is_lemma_supported = self.support(test).doubt(conditions(&form.expr)).is_none();
                lemma = Some(ValueFormula { quantity, form });
            }
        }
        let grundy = lemma.as_ref().filter(|lemma| lemma.quantity == Quantity::Grundy);
        let mut zeros = grundy
            .map(|grundy| ClosedForm::from(Expr::of(Binary::Equal, &grundy.form.expr, &Expr::literal(0))));

        let is_condition = self.quantity == Quantity::Lose;
        let mut sample = state.tables.sample.clone();
        for _ in 0..ROUNDS {
            let mut fitted = fitter(is_condition).fit(&mut sample, &state.tables.test)?;
            if fitted.is_none() && coordinates.len() > 1 {
                fitted = fitter(is_condition).fit_first_game_apart(&sample, &state.tables.test)?;
            }
            let rests_on_lemma = fitted.is_none() && is_lemma_supported;
            let Some(form) = fitted.or_else(|| zeros.take()) else { break };
            let values = self.values(form);
            let ruling = try_to_prove(&self.whole, &values, lemma.as_ref(), self.effort, self.context)?;
            if self.fails_further_out(&values, &ruling, state)? {
                continue;
            }
            let place = match ruling {
                Ruling::Refuted(place) => place,
                Ruling::Stands { argument, lemma_stands } => {
                    let is_proved = argument.evidence() == Evidence::Proved;
                    let doubt = self.support(&state.tables.test).doubt(conditions(&values.form.expr));
                    if let Some(doubt) = doubt.filter(|_| !(is_proved || (rests_on_lemma && lemma_stands))) {
                        state.reject(doubt);
                        break;
                    }
                    let lemma = lemma.filter(|_| lemma_stands && (is_proved || is_lemma_supported));
                    return Ok(Some(Conjecture {
                        conclusion: Conclusion::Formula { values, lemma },
                        argument,
                    }));
                }
            };
            let variables: Option<Vec<_>> =
                sample.names().iter().map(|name| place.get(name)?.integer()).collect();
            state.reject(Doubt::Refuted(place));
            // Only of a condition does being wrong say what is right.
            let Some(variables) = variables.filter(|_| is_condition) else { break };
            let value = (values.form.at(&variables) == Some(0)).into();
            sample.cells.push(Observation { variables, value });
        }
        Ok(None)
    }

    fn rows(&self, state: &mut SearchState) -> Result<Option<Conjecture>> {
        let test = &state.tables.test;
        let found = row_periods(&self.whole, self.quantity, test.names(), self.effort, self.context)?;
        let Some(RowPeriods { rows, are_proved }) = found else { return Ok(None) };
        let values = self.values(whole_formula(&rows, test.names()).into());
        if let Some(cell) = test.failures(&values.form).next() {
            let place = Place::of(test.names(), &cell.variables);
            return if are_proved {
                Err(Error::bug(format!("a proved period is wrong at {place}")))
            } else {
                Ok(None)
            };
        }
        // A cycle was seen several times over, but a row that ends in one value is only a list of early heaps.
        let has_cycle = rows.iter().any(|row| row.cycle.period > 1 || row.saltus != 0);
        let conditions = if has_cycle { 1 } else { conditions(&values.form.expr).div_ceil(rows.len()) };
        let argument =
            if are_proved { Some(Argument::RowPeriods) } else { self.argue(&values, conditions, state)? };
        Ok(argument.map(|argument| Conjecture { conclusion: Conclusion::Rows { values, rows }, argument }))
    }

    fn fold(&self, periods: Option<&SegmentFormula>, state: &mut SearchState) -> Result<Option<Conjecture>> {
        let Some(periods) = periods.filter(|_| self.quantity == Quantity::Lose) else { return Ok(None) };
        self.enlarge(state)?;
        let test = state.tables.test.clone();
        for form in folded(periods, &test) {
            let values = self.values(form);
            if let Some(argument) = self.argue(&values, conditions(&values.form.expr), state)? {
                return Ok(Some(Conjecture {
                    conclusion: Conclusion::Formula { values, lemma: None },
                    argument,
                }));
            }
        }
        Ok(None)
    }

    fn pattern(&self, pattern: Pattern, state: &mut SearchState) -> Result<Option<Conjecture>> {
        let search = PatternSearch {
            whole: &self.whole,
            wanted: self.quantity,
            tabled: self.inductive_quantity(),
            table: &state.lemma_tables.as_ref().unwrap_or(&state.tables).test,
            effort: self.effort,
            context: self.context,
        };
        let Some(Candidate { conclusion, ruling, conditions }) = search.find(pattern)? else {
            return Ok(None);
        };
        Ok(self.weigh(ruling, conditions, state).map(|argument| Conjecture { conclusion, argument }))
    }

    /// Searches a table from a file, of which nothing can be proved.
    fn in_file(&self) -> Result<Searched> {
        let table = Observations::of(&self.whole, self.quantity, self.context)?;
        let result = guess_from_file(&self.whole, &table, self.quantity, self.effort, self.context)?;
        Ok(self.finish(result, &table))
    }
}

impl SearchState {
    /// Records why a formula was rejected. A refutation says the most, so nothing replaces it.
    fn reject(&mut self, doubt: Doubt) {
        if !matches!(self.doubt, Some(Doubt::Refuted(_))) {
            self.doubt = Some(doubt);
        }
    }
}
