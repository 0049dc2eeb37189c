//! What a user asked for, still as text, and its checking: every name is resolved before the first row.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::games::{
    BUILT_IN, BuiltIn, Classic, Convention, Description, Needs, OUTCOMES, Quantity, Reading, Rule, Schema,
    parse_game, unknown_game,
};
use crate::io::{Input, Wanted};
use crate::lang::{Env, Expression, SetExpression, Texts, is_reserved};
use crate::phrase::{Setting, phrase};
use crate::sweep::{Context, Dimension, Filter, Grid, Heaps, Job, PointList, Shard};

/// What a command does with the heap `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeapUse {
    Always,
    /// Only if one of its expressions reads a heap's values.
    IfRead,
    Never,
}

/// A game and a grid, in the language of the
/// command line. The first variable varies slowest, and the heap fastest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Names in lower case and their values, in the order given.
    pub assignments: Vec<(String, String)>,
    /// How the game ends.
    pub convention: Convention,
    /// Only the points, and heaps, at which all of these are true are kept.
    pub filters: Vec<String>,
    /// A file whose rows give points and heaps.
    pub input: Option<Input>,
    /// Only this slice of the grid is done.
    pub shard: Option<Shard>,
    /// Whether a period that is only observed answers for far heaps.
    pub trusts_observed: bool,
    /// As the language reads it.
    pub(super) written: Arc<dyn Rule>,
    pub(crate) built_in: Option<&'static BuiltIn>,
    /// The classic game of that name, unless the name turns out to be a parameter.
    pub(super) named: Option<(&'static Classic, Arc<dyn Rule>)>,
    /// A query's own values for names that turn out to be needed and have no others; `None` for a built-in game's.
    pub(super) defaults: Option<Vec<(String, String)>>,
    /// Whether it is a table from a file that lacks some cells within its ranges.
    pub(super) has_gaps: bool,
}

impl Request {
    /// `game` is a rule, such as `1,2,k`, or the name of a built-in game.
    pub fn new(game: &str) -> Result<Request> {
        let (rule, built_in) = parse_game(game)?;
        let named =
            Classic::named(game).map(|classic| parse_game(classic.rule).map(|parsed| (classic, parsed.0)));
        Ok(Request { named: named.transpose()?, ..Request::of(rule, built_in) })
    }

    pub(super) fn of(rule: Arc<dyn Rule>, built_in: Option<&'static BuiltIn>) -> Request {
        let (assignments, convention, filters, input, shard, defaults) = Default::default();
        Request {
            assignments,
            convention,
            filters,
            input,
            shard,
            trusts_observed: false,
            written: rule,
            built_in,
            named: None,
            defaults,
            has_gaps: false,
        }
    }

    /// Gives a variable its values: a number, or a set such as `3..60` or `2..k step 2`.
    #[must_use]
    pub fn with(mut self, name: &str, values: impl ToString) -> Request {
        self.assignments.push((name.to_lowercase(), values.to_string()));
        self
    }

    pub(crate) fn classic(&self) -> Option<&(&'static Classic, Arc<dyn Rule>)> {
        self.named.as_ref().filter(|named| !self.assigns(named.0.name))
    }

    pub(crate) fn rule(&self) -> &Arc<dyn Rule> {
        self.classic().map_or(&self.written, |named| &named.1)
    }

    /// The set of moves, if it is a subtraction game with no scores or draws.
    pub(crate) fn moves(&self) -> Option<&SetExpression> {
        self.rule().moves(self.convention)
    }

    pub(crate) fn schema(&self) -> Schema {
        let schema = self.rule().schema(self.convention);
        let assigned = self.assignments.iter().map(|assignment| assignment.0.clone());
        Schema {
            taken: assigned.chain(self.rule().parameters()).chain(schema.coordinates.clone()).collect(),
            ..schema
        }
    }

    /// Whether some variable is given values without end, which only a proof can cover.
    pub fn is_endless(&self) -> bool {
        self.assignments
            .iter()
            .any(|own| SetExpression::parse(&own.1).is_ok_and(|values| values.is_endless()))
    }

    /// What a table of the game shows unless more is asked for: `win` or `score`, and any `outcome` or `draw`.
    pub fn usual_values(&self) -> Vec<Quantity> {
        self.schema().usual()
    }

    /// The expression that a picture of the game shows unless another is asked for.
    pub fn usual_colour(&self) -> &'static str {
        self.schema().main_sequence().name()
    }

    /// Which of `move` and `next` says how to win, if the game has either.
    pub fn best_move(&self) -> Option<Quantity> {
        let best = if self.moves().is_some() { Quantity::Move } else { Quantity::Next };
        self.schema().has(best).then_some(best)
    }

    /// The names of the built-in games.
    pub fn built_in_games() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|game| game.name)
    }

    /// For a built-in game, the expression that gives its judge's output for one query.
    pub fn judge_answer(&self) -> Option<&'static str> {
        self.built_in.map(|game| game.judge_answer)
    }

    /// What may have been meant otherwise than it is read.
    pub fn notes(&self) -> Vec<String> {
        let doubtful = self.moves().filter(|moves| moves.has_steps_to_a_power());
        let note = |moves: &SetExpression| {
            format!(
                "the moves are read as {}; for powers, write three terms, as in 1,k,k^2,...",
                moves.set.braced()
            )
        };
        let never = self
            .moves()
            .filter(|_| !self.convention.overshoot)
            .and_then(|moves| moves.whole_heap_move(&self.along()));
        let never = never.map(|(size, is_larger)| {
            let effect = if is_larger { "never fits" } else { "takes all of it" };
            let fix = "if n is meant as a parameter, call it k";
            format!("`n` is the size of the heap, so the move {size} {effect}; {fix}")
        });
        let text = self.rule().text().trim();
        let number = self.moves().filter(|moves| moves.is_number() && text.contains('.'));
        let number = number
            .map(|moves| format!("{text} is read as the move {}; for a code, write code({text})", moves.set));
        doubtful.into_iter().map(note).chain(never).chain(number).collect()
    }

    pub(super) fn describe(&self) -> Description {
        Description {
            built_in: self.built_in,
            title: self.classic().map(|named| named.0.title),
            ..self.rule().describe(self.convention)
        }
    }

    /// As it was given.
    pub(crate) fn game(&self) -> &str {
        self.built_in
            .map(|game| game.name)
            .or(self.classic().map(|named| named.0.name))
            .unwrap_or(self.written.text())
    }

    pub(crate) fn assigns(&self, name: &str) -> bool {
        self.assignments.iter().any(|assignment| assignment.0 == name)
    }

    /// The coordinate that lines run along: one that has no values, or else the one that varies fastest.
    pub(crate) fn along(&self) -> String {
        let given =
            |name: &String| self.assignments.iter().position(|own| own.0 == *name).unwrap_or(usize::MAX);
        self.rule().schema(self.convention).coordinates.into_iter().max_by_key(given).unwrap_or_default()
    }

    /// The claims given, or else those of a built-in game, which speak of normal play.
    pub(super) fn claims<'a>(&self, given: &'a [impl AsRef<str>]) -> Vec<&'a str> {
        match self.built_in {
            Some(game) if given.is_empty() && self.convention == Convention::NORMAL => game.claims.to_vec(),
            _ => given.iter().map(AsRef::as_ref).collect(),
        }
    }

    /// A file is all the points there are, so a built-in game's ranges never stand in for its columns.
    pub(super) fn defaults(&self) -> Vec<(String, String)> {
        let ranges = self.built_in.iter().filter(|_| self.input.is_none()).flat_map(|game| game.ranges);
        self.defaults.clone().unwrap_or_else(|| {
            ranges.map(|(name, first, last)| (name.to_string(), format!("{first}..{last}"))).collect()
        })
    }

    /// A lone word with no values is a misspelt game, not a parameter.
    pub(super) fn check_is_game(&self) -> Result<()> {
        match &self.rule().parameters()[..] {
            [name]
                if name.len() > 2
                    && self.rule().text().trim().to_lowercase() == *name
                    && !self.assigns(name)
                    && self.input.is_none() =>
            {
                Err(unknown_game(name))
            }
            _ => Ok(()),
        }
    }

    /// The filters as one expression.
    pub(super) fn filter(&self) -> Result<Option<String>> {
        self.filters.iter().try_for_each(|text| Expression::names_in(text).map(drop))?;
        Ok(if self.filters.len() > 1 {
            Some(format!("({})", self.filters.join(") and (")))
        } else {
            self.filters.first().cloned()
        })
    }

    /// The schema, in which a column of the input wins over a value of the game that gives way.
    fn schema_beside_input<'a>(&self, expressions: impl Iterator<Item = &'a str>) -> Result<Schema> {
        let mut schema = self.schema();
        let Some(input) = &self.input else { return Ok(schema) };
        let mut names = [self.rule().parameters(), schema.coordinates.clone()].concat();
        for text in expressions {
            names.extend(Expression::names_in(text)?);
        }
        let open = schema.quantities.iter().filter(|own| own.gives_way()).map(|own| own.name().to_string());
        let open = Vec::from_iter(open.filter(|name| names.contains(name)));
        if !open.is_empty() {
            let columns = input.columns(&names, &Schema { taken: open.clone(), ..schema.clone() });
            schema.taken.extend(open.into_iter().filter(|name| columns.contains(name)));
        }
        Ok(schema)
    }

    /// Checks it all. `expressions` are the command's own, which count as uses of their variables.
    pub(super) fn job(&self, expressions: &[&str], heap_use: HeapUse, context: &Context) -> Result<Job> {
        let (heap, filter) = (&self.along(), self.filter()?);
        let schema = self.schema_beside_input(expressions.iter().copied().chain(filter.as_deref()))?;
        let reads_heap = |names: &[String]| {
            names.iter().any(|name| name == heap || matches!(schema.reading(name), Some(Reading::Value(_))))
        };
        let (mut used, mut texts, defaults) = (Vec::new(), Texts::default(), self.defaults());
        texts.lettered =
            (schema.reading(Quantity::Outcome.name())).map(|_| (Quantity::Outcome.name(), OUTCOMES));
        expressions.iter().try_for_each(|text| texts.learn(text).map(|names| used.extend(names)))?;
        let alias = self
            .built_in
            .map(|game| game.judge_heap)
            .filter(|alias| alias != heap && !used.iter().any(|name| name == alias));
        if let Some(index) = self
            .assignments
            .iter()
            .position(|own| Some(own.0.as_str()) == alias)
            .filter(|_| !self.assigns(heap))
        {
            let mut renamed = self.clone();
            renamed.assignments[index].0.clone_from(heap);
            return renamed.job(expressions, heap_use, context);
        }
        self.check_is_game()?;
        let lacking = used
            .iter()
            .chain(&texts.variables)
            .filter(|name| !self.assigns(name) && !schema.is_positional(name) && self.input.is_none());
        lacking
            .filter(|name| !self.rule().parameters().contains(name))
            .try_for_each(|name| schema.check_has(name))?;
        let has_heaps = heap_use == HeapUse::Always || (heap_use == HeapUse::IfRead && reads_heap(&used));
        let filtered = filter.as_deref().map_or(Ok(Vec::new()), |text| texts.learn(text))?;
        if !has_heaps && reads_heap(&filtered) {
            return Err(Error::input(phrase![
                Setting::Where,
                " reads a heap's values, but here there is one result for each point"
            ])
            .help("filter on parameters and periods only"));
        }
        let coordinates = schema.coordinates.iter().filter(|&name| has_heaps || name != heap).cloned();
        used.extend(filtered.into_iter().chain(self.rule().parameters()).chain(coordinates));
        let mut variables = self.variables(&schema, heap)?;
        used.extend(variables.iter().flat_map(|variable| variable.1.names()));
        let is_number = |name: &&String| {
            used.contains(name)
                || self.assigns(name)
                || schema.reading(name).is_some()
                || self.input.is_none()
        };
        if let Some(name) = texts.variables.iter().find(is_number) {
            return Err(Error::input(format!("`{name}` is compared with text, but it is a number here"))
                .help(phrase![
                    "only a column of ",
                    Setting::Input,
                    " can hold text, and then it can only be compared with text"
                ]));
        }
        used.extend(texts.variables.clone());
        let mut seen = BTreeSet::new();
        used.retain(|name| schema.reading(name).is_none() && seen.insert(name.clone()));

        let wanted: Vec<String> = used.iter().filter(|name| !self.assigns(name)).cloned().collect();
        let assigned: Vec<&str> = variables.iter().map(|variable| variable.0.as_str()).collect();
        let usual_fields = self.built_in.map(|game| game.judge_fields.map(String::from).to_vec());
        let optional: Vec<_> = defaults.iter().map(|default| default.0.as_str()).collect();
        let asked = Wanted {
            names: &wanted,
            assigned: &assigned,
            usual_fields,
            alias,
            heap,
            optional: &optional,
            schema: &schema,
        };
        let rows = self
            .input
            .as_ref()
            .map(|input| input.read(&asked, &mut texts, |note| context.note(&note)))
            .transpose()?;
        let in_rows = |name: &str| {
            rows.as_ref().is_some_and(|rows| {
                rows.names.iter().any(|own| own == name) || (name == heap && rows.heaps.is_some())
            })
        };
        for (name, values) in
            defaults.iter().rev().filter(|(name, _)| wanted.contains(name) && !in_rows(name))
        {
            // A given bound may use a default variable, which must then come first.
            let place =
                variables.iter().position(|other| other.1.names().contains(name) || !self.assigns(&other.0));
            variables.insert(place.unwrap_or(variables.len()), (name.clone(), SetExpression::parse(values)?));
        }
        let heap_values =
            variables.iter().position(|variable| variable.0 == *heap).map(|index| variables.remove(index).1);
        let heaps_in_rows = in_rows(heap);
        let grid = grid(rows, variables, context.limits.steps)?;
        let variables = [&grid.names[..], std::slice::from_ref(heap)].concat();
        self.rule().solver(&variables, self.convention, &Needs::default(), context.limits)?;
        let heaps = match heap_values {
            Some(values) => Heaps::Set(Box::new(values.resolve(&grid.names)?)),
            None if heaps_in_rows => Heaps::Rows,
            None if has_heaps => {
                let what = if schema.coordinates.len() > 1 { "coordinate" } else { "heap" };
                return Err(Error::input(format!("the {what} `{heap}` has no value"))
                    .help(format!("give it values, as in {heap}=0..100")));
            }
            None => Heaps::None,
        };
        let given = self.assignments.iter().map(|assignment| assignment.0.clone());
        let principal = given.chain(self.rule().parameters()).chain(schema.coordinates.clone());
        let mut job = Job {
            rule: self.rule().clone(),
            game: self.describe(),
            context: context.clone(),
            slice: 0..u64::MAX,
            is_shard: false,
            reads_cells: true,
            trusts_observed: self.trusts_observed,
            has_gaps: self.has_gaps && !self.assigns(heap),
            principal: self.input.is_some().then(|| principal.collect()),
            grid,
            heaps,
            filter: Filter::default(),
            texts: Arc::new(texts),
            scope: variables.into_iter().chain(schema.readings().into_iter().map(|known| known.0)).collect(),
            schema,
        };
        filter.iter().try_for_each(|text| job.filter_by(text))?;
        // A misspelt name leaves a variable unused, and is the better thing to report.
        expressions.iter().try_for_each(|text| job.expression_with_text(text).map(drop))?;
        if let Some((name, _)) = self.assignments.iter().find(|(name, _)| !used.contains(name)) {
            let fix = if name == heap && job.schema.coordinates.len() > 1 {
                "remove it: a period runs along the coordinate that has no values"
            } else if name == heap {
                "remove it: this result does not depend on the heap"
            } else {
                "remove it, or use it in the game"
            };
            return Err(Error::input(format!("nothing uses the variable `{name}`")).help(fix));
        }
        job.sized(self.shard)
    }

    fn variables(&self, schema: &Schema, heap: &str) -> Result<Vec<(String, SetExpression)>> {
        let mut variables: Vec<(String, SetExpression)> = Vec::new();
        for (name, values) in &self.assignments {
            if is_reserved(name) || schema.reading(name).is_some() {
                return Err(Error::input(format!(
                    "`{name}` already has a meaning, so it cannot be a variable"
                ))
                .help("choose another name"));
            }
            if variables.iter().any(|variable| variable.0 == *name) {
                return Err(Error::input(format!("`{name}` is given values twice"))
                    .help(format!("list them together: {name}=1,2,5..9")));
            }
            let values = SetExpression::parse(values)?;
            if values.names().iter().any(|used| used == heap) {
                return Err(Error::input(format!(
                    "the values of `{name}` use the heap {heap}, which varies fastest"
                ))
                .help(phrase![
                    "bound n by the parameters (k=1..10 n=k..10), or filter with ",
                    Setting::Where,
                    " 'k <= n'"
                ]));
            }
            variables.push((name.clone(), values));
        }
        Ok(variables)
    }
}

fn grid(rows: Option<PointList>, variables: Vec<(String, SetExpression)>, steps: u64) -> Result<Grid> {
    let names = rows.as_ref().map_or(Vec::new(), |rows| rows.names.clone());
    let mut grid = Grid { axes: rows.into_iter().map(Dimension::Rows).collect(), names, steps };
    for (name, values) in variables {
        grid.axes.push(Dimension::Variable {
            slot: grid.names.len(),
            values: Box::new(values.resolve(&grid.names)?),
        });
        grid.names.push(name);
    }
    Ok(grid)
}

/// The value of an expression with no variable, such as `1e9` or `10^9+7`.
pub fn constant(text: &str) -> Result<i128> {
    let parsed = Expression::new(text, &[])?;
    parsed.number.eval(Env { slots: &[], steps: 1000 }).map_err(|fault| parsed.show(&fault))
}
