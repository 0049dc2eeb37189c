//! The heaps at which a sequence has one letter, as an expression in nimscope's own language.

use super::notation::{Notation, Style, bracketed};
use crate::games::subtraction::segments::{Position, root_length};
use crate::prove::{Linear, Piece, Residues, Shape, with_runs};
use crate::sequence::Letter;

/// A fixed cycle up to this long is a list of residues; a longer one is searched for runs.
const LISTED_CYCLE: usize = 64;
/// `or` nests one level for each term, and the language limits the depth.
const CHAIN: usize = 100;

/// Tests of which all must hold.
type Conjunction = Vec<String>;

impl Notation<'_> {
    /// The condition with nothing left to define.
    pub(super) fn heaps_with(self, letter: Letter, shape: &Shape, residues: &Residues) -> String {
        self.heaps_in_terms_of(&self.place(shape), letter, shape, residues)
    }

    /// The condition for people: if it uses the place in the cycle often, that gets a name.
    pub(super) fn named_heaps_with(
        self,
        letter: Letter,
        shape: &Shape,
        residues: &Residues,
        name: &str,
    ) -> String {
        let place = self.place(shape);
        let inline = self.heaps_with(letter, shape, residues);
        if shape.period.is_constant() && shape.preperiod == Linear::ZERO
            || inline.matches(&place).count() <= 2
        {
            return format!("`{inline}`");
        }
        format!("`{}`, where `{name} = {place}`", self.heaps_in_terms_of(name, letter, shape, residues))
    }

    /// The same, with a name for the place unless the cycle is a fixed word.
    pub(super) fn defined_heaps_with(self, letter: Letter, shape: &Shape, residues: &Residues) -> String {
        let name = self.place_names()[0];
        if shape.period.is_constant() {
            return self.named_heaps_with(letter, shape, residues, name);
        }
        format!(
            "`{}`, where `{name} = {}`",
            self.heaps_in_terms_of(name, letter, shape, residues),
            self.place(shape)
        )
    }

    /// Two names that the parameter does not have.
    pub(super) fn place_names(self) -> [&'static str; 2] {
        [if self.parameter == "m" { "j" } else { "m" }, if self.parameter == "r" { "j" } else { "r" }]
    }

    /// Where in the cycle heap n falls.
    pub(super) fn place(self, shape: &Shape) -> String {
        let origin = if shape.preperiod == shape.period { Linear::ZERO } else { shape.preperiod };
        format!("{} % {}", self.difference(self.heap, origin), bracketed(self.linear(shape.period)))
    }

    pub(super) fn heaps_in_terms_of(
        self,
        place: &str,
        letter: Letter,
        shape: &Shape,
        residues: &Residues,
    ) -> String {
        let mut options = self.within(&shape.lead_in, self.heap, None, letter, residues);
        let in_cycle = match shape.fixed_cycle().filter(|word| word.len() <= LISTED_CYCLE) {
            Some(word) => Vec::from_iter(self.in_run(
                self.heap,
                shape.preperiod,
                &word[..root_length(word)],
                letter,
                residues,
            )),
            None => self.within(&shape.cycle, place, Some(shape.period), letter, residues),
        };
        if shape.preperiod == Linear::ZERO {
            options = in_cycle;
        } else if !in_cycle.is_empty() {
            let mut tests = vec![format!("{} >= {}", self.heap, self.linear(shape.preperiod))];
            match in_cycle.as_slice() {
                [only] => tests.extend_from_slice(only),
                _ => tests.push(format!("({})", any(&in_cycle))),
            }
            options.push(tests);
        }
        match options.as_slice() {
            [] if self.style == Style::Claim => "0".to_owned(),
            [] => "n < 0".to_owned(),
            _ => any(&options),
        }
    }

    /// `variable` counts from the first piece's start, and is always below `bound`.
    fn within(
        self,
        pieces: &[Piece],
        variable: &str,
        bound: Option<Linear>,
        letter: Letter,
        residues: &Residues,
    ) -> Vec<Conjunction> {
        let mut options: Vec<Conjunction> = Vec::new();
        let mut points: Vec<String> = Vec::new();
        let origin = pieces.first().map_or(Linear::ZERO, |first| first.start);
        for piece in with_runs(pieces) {
            let start = piece.start.after(origin);
            let end = piece.end.after(origin);
            let matches =
                |length: usize| (0..length).filter(|index| piece.word[index % piece.word.len()] == letter);
            let few = |&length: &usize| {
                !piece.repeats || length <= Linear::WRITTEN_OUT && matches(length).count() <= 4
            };
            if let Some(length) = piece.extent().fixed().filter(few) {
                points.extend(matches(length).map(|index| self.linear(start.shifted(index as i128))));
            } else if let Some(mut tests) = self.in_run(variable, start, &piece.word, letter, residues) {
                let (from, to) = (self.linear(start), self.linear(end));
                tests.extend(match (start == Linear::ZERO, bound == Some(end)) {
                    (true, true) => None,
                    (true, false) if bound == Some(end.shifted(1)) => Some(format!("{variable} != {to}")),
                    (true, false) => Some(format!("{variable} < {to}")),
                    (false, true) => Some(format!("{variable} >= {from}")),
                    (false, false) => Some(format!("{from} <= {variable} < {to}")),
                });
                options.push(tests);
            }
        }
        options.extend((!points.is_empty()).then(|| vec![self.among(variable, &points, true)]));
        options
    }

    /// Where `word`, repeated from `start`, has the letter; `None` if nowhere.
    fn in_run(
        self,
        variable: &str,
        start: Linear,
        word: &[Letter],
        letter: Letter,
        residues: &Residues,
    ) -> Option<Conjunction> {
        let (value, shift): (String, usize) = match residues.remainder(start, word.len()) {
            Some(shift) => (variable.to_owned(), shift),
            None => (self.difference(variable, start), 0),
        };
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            (0..word.len()).partition(|residue| word[(residue + word.len() - shift) % word.len()] == letter);
        let remainder = format!("{value} % {}", word.len());
        match (inside.len(), outside.len()) {
            (0, _) => None,
            (_, 0) => Some(Vec::new()),
            (many, few) if few < many => Some(vec![self.among(&remainder, &outside, false)]),
            _ => Some(vec![self.among(&remainder, &inside, true)]),
        }
    }
}

fn any(options: &[Conjunction]) -> String {
    let all = |tests: &Conjunction| match tests.len() {
        0 => "n >= 0".to_owned(),
        2.. if options.len() > 1 => format!("({})", tests.join(" and ")),
        _ => tests.join(" and "),
    };
    joined_by_or(&options.iter().map(all).collect::<Vec<String>>())
}

pub(super) fn joined_by_or(terms: &[String]) -> String {
    if terms.len() <= CHAIN {
        return terms.join(" or ");
    }
    joined_by_or(
        &terms.chunks(CHAIN).map(|chunk| format!("({})", chunk.join(" or "))).collect::<Vec<String>>(),
    )
}
