//! A request whose game is not in the language: a function, or a table from a file.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::request::Request;
use crate::error::{Error, Result};
use crate::games::{Definition, ValueTable, function_game};
use crate::io::{Input, ValuesOptions, open_table, read_table};
use crate::lang::{Arrow, Moves, SetExpression};
use crate::phrase::{Setting, phrase};
use crate::request::Assignment;
use crate::sweep::Context;

/// The variables before the heap may have this many combinations of values, since each is looked up in the table.
const MOST_POINTS: i128 = 100_000_000;

impl Request {
    /// Makes a request for the game whose `moves` a function gives. Nothing is proved of the positions that the
    /// function was not asked about.
    ///
    /// ```
    /// use nimscope::query::{self, Context, Request};
    ///
    /// let moves = std::sync::Arc::new(|at: &[i128]| Ok(vec![vec![at[0] - 1], vec![at[0] - 2]]));
    /// let request = Request::of_function("one or two", &["n".into()], moves)?.with("n", "0..99");
    /// let checked = query::check(&request, &["lose iff n%3==0"], None, &Context::new())?;
    /// assert!(checked.verdicts[0].counterexample.is_none());
    /// # Ok::<(), nimscope::Error>(())
    /// ```
    pub fn of_function(name: &str, coordinates: &[String], moves: Moves) -> Result<Request> {
        Ok(Request::of(function_game(Arrow::of_function(name, coordinates, moves)?)?, None))
    }

    /// Makes a request for the table in `file`, which another program made. A variable that is given no values takes
    /// those of the file. The `context` gets a note that says how the file was read.
    ///
    /// ```
    /// use nimscope::io::Input;
    /// use nimscope::query::{self, Context, Request};
    ///
    /// let request = Request::of_values(&Input::new("mine.txt", b"LWWLWWLWW")?, &Context::new())?;
    /// let checked = query::check(&request, &["lose iff n%3==0"], None, &Context::new())?;
    /// assert_eq!(checked.verdicts[0].compared, 9);
    /// # Ok::<(), nimscope::Error>(())
    /// ```
    pub fn of_values(file: &Input, context: &Context) -> Result<Request> {
        let options = ValuesOptions { fields: file.fields.clone(), ..ValuesOptions::default() };
        Request::read_values(file.name(), file.text().as_bytes(), &options, context)
    }

    /// Reads a table like [`of_values`](Request::of_values), but with every option for reading a table. The text is read from
    /// `source` and is not kept. Messages call it by `name`.
    ///
    /// ```
    /// use nimscope::io::ValuesOptions;
    /// use nimscope::query::{self, Context, Request};
    ///
    /// let mut options = ValuesOptions::default();
    /// options.first = Some(1);
    /// options.win_word = Some("Alice".into());
    /// let text = "Alice Alice Bob Alice Alice Bob";
    /// let request = Request::read_values("mine.txt", text.as_bytes(), &options, &Context::new())?;
    /// let checked = query::check(&request, &["lose iff n%3==0"], None, &Context::new())?;
    /// assert!(checked.verdicts[0].counterexample.is_none());
    /// # Ok::<(), nimscope::Error>(())
    /// ```
    pub fn read_values(
        name: &str,
        source: impl Read,
        options: &ValuesOptions,
        context: &Context,
    ) -> Result<Request> {
        Request::of_table(read_table(source, name, options, context)?, name, options)
    }

    /// Calls [`read_values`](Request::read_values) on the file at `path`, or on standard input for `-`.
    pub fn open_values(path: &Path, options: &ValuesOptions, context: &Context) -> Result<Request> {
        let table = open_table(path, options, context)?;
        Request::of_table(table, &path.display().to_string(), options)
    }

    fn of_table(table: ValueTable, path: &str, options: &ValuesOptions) -> Result<Request> {
        let runs: Vec<_> = (0..table.variables.len()).map(|variable| table.runs(variable)).collect();
        let combinations = |runs: &[Vec<RangeInclusive<i128>>]| {
            let count =
                |runs: &Vec<RangeInclusive<i128>>| runs.iter().map(|run| run.end() - run.start() + 1).sum();
            runs.iter().map(count).fold(1, i128::saturating_mul)
        };
        if combinations(&runs[..runs.len() - 1]) > MOST_POINTS {
            let cause =
                format!("the variables' values have more combinations than the limit of {MOST_POINTS}");
            return Err(Error::input(cause)
                .help(phrase!["scattered points of a known game are for ", Setting::Input]));
        }
        let has_gaps = combinations(&runs) != table.len() as i128;
        let mut defaults = Vec::new();
        for (name, runs) in table.variables.iter().zip(&runs) {
            defaults.push(Assignment::new(name, SetExpression::of_runs(runs)?));
        }
        // Nothing is proved of a table, so an observed period is all that `period` can mean.
        Ok(Request {
            has_gaps,
            defaults,
            reading: [vec![(Setting::Values, path.to_string())], options.settings()].concat(),
            trusts_observed: true,
            ..Request::of(Definition::Table(Arc::new(table)), None)
        })
    }
}
