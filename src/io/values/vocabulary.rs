//! The words in which people write who wins, and the names that they give to a column of values.

/// Words that belong together in one table. Each list begins with its usual spelling.
pub(super) struct WordSet {
    pub(super) wins: &'static [&'static str],
    pub(super) losses: &'static [&'static str],
    /// Whether the words answer a question, and so mean the opposite under a heading such as `lose`.
    pub(super) is_truth: bool,
}

const WIN_WORDS: [&str; 6] = ["win", "wins", "winning", "won", "winnable", "hot"];
const LOSS_WORDS: [&str; 7] = ["lose", "loses", "losing", "loss", "losses", "lost", "cold"];
pub(super) const DRAW_WORDS: [&str; 4] = ["d", "draw", "drawn", "tie"];

/// A table that holds only `N` is read by the first set that has it.
pub(super) const WORD_SETS: [WordSet; 8] = [
    WordSet { wins: &["w"], losses: &["l"], is_truth: false },
    WordSet { wins: &["n"], losses: &["p"], is_truth: false },
    WordSet { wins: &WIN_WORDS, losses: &LOSS_WORDS, is_truth: false },
    WordSet { wins: &["first", "1st"], losses: &["second", "2nd"], is_truth: false },
    WordSet { wins: &["true"], losses: &["false"], is_truth: true },
    WordSet { wins: &["t"], losses: &["f"], is_truth: true },
    WordSet { wins: &["yes"], losses: &["no"], is_truth: true },
    WordSet { wins: &["y"], losses: &["n"], is_truth: true },
];

/// These words continue the one before them, as in `First player wins`. Longer ones come before their own starts.
pub(super) const PHRASE_ENDINGS: [&str; 5] = [" player wins", " player", " wins", " position", "-position"];

/// These words stand for a cell with no value.
pub(super) const GAP_WORDS: [&str; 4] = ["", "none", "null", "nan"];
/// These symbols stand for a cell with no value, unless the table needs one of them as its second word.
pub(super) const GAP_SYMBOLS: [&str; 7] = ["-", "–", ".", "_", "?", "*", "x"];

impl WordSet {
    pub(super) fn has(&self, word: &str) -> bool {
        self.wins.contains(&word) || self.losses.contains(&word)
    }
}

/// A word in lower case, without a final full stop or an ending such as ` player wins`.
pub(super) fn stem(word: &str) -> String {
    let lower = word.to_lowercase();
    let sentence =
        lower.strip_suffix(['.', '!']).filter(|rest| rest.ends_with(char::is_alphabetic)).unwrap_or(&lower);
    PHRASE_ENDINGS.iter().find_map(|ending| sentence.strip_suffix(ending)).unwrap_or(sentence).to_string()
}

/// Whether a word is one of those that say who wins.
pub(super) fn is_value_word(word: &str) -> bool {
    let has_word = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    WORD_SETS.iter().any(|set| has_word(set.wins) || has_word(set.losses))
}

/// Whether two words are the same, or are of one set.
pub(super) fn belong_together(one: &str, other: &str) -> bool {
    let (one, other) = (stem(one), stem(other));
    one == other || WORD_SETS.iter().any(|set| set.has(&one) && set.has(&other))
}

/// Whether a word is a whole phrase, so that a `wins` after it is the next value.
pub(super) fn is_verb(word: &str) -> bool {
    ["wins", "loses"].iter().any(|verb| verb.eq_ignore_ascii_case(word))
}

/// What the name over some values says about them. Of several columns, the first in this order is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Grundy,
    /// Numbers that say nothing about who wins.
    Plain,
    Score,
    /// The outcomes P, N, L and R of a game with two sides.
    Sides,
    /// Wins, beside a column that marks the draws.
    WinAndDraw,
    /// Wins in a game that has draws, which the table does not mark.
    WinOnly,
    Win,
    Lose,
    /// There is no name, or one such as `dp` that fits any values.
    Unnamed,
    /// The name is not known, so 1 may mean a win or a loss.
    Unknown,
}

/// The words of a name or a title, in lower case. `isLosing` and `is_losing` both have two.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced
        .to_lowercase()
        .replace("p positions", "losing")
        .replace("p position", "losing")
        .split_whitespace()
        .map(String::from)
        .collect()
}

pub(super) fn is_win_word(word: &str) -> bool {
    WIN_WORDS.contains(&word)
}

pub(super) fn is_loss_word(word: &str) -> bool {
    LOSS_WORDS.contains(&word)
}

impl Subject {
    /// The subject of the values under a name, such as `sg`, `g(n)` or `is_losing`.
    pub(super) fn of(name: &str) -> Subject {
        let words = words_of(name.split(['(', '[']).next().unwrap_or_default());
        let has = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
        let is = |known: &[&str]| words.len() == 1 && has(known);
        let is_reversed = has(&["not", "no", "non", "second", "previous", "opponent", "bob", "2"]);
        match (has(&WIN_WORDS) || is(&["w", "canwin", "iswin"]), has(&LOSS_WORDS)) {
            _ if has(&["grundy", "sg", "nimber", "nimbers", "mex"]) || is(&["g"]) => Subject::Grundy,
            _ if has(&["nim"]) && has(&["value", "values"]) => Subject::Grundy,
            _ if is_reversed => Subject::Unknown,
            (true, false) => Subject::Win,
            (false, true) => Subject::Lose,
            _ if is(&["value"]) => Subject::Plain,
            _ if is(&["score", "scores"]) => Subject::Score,
            _ if is(&["values", "val", "v", "dp", "f", "a", "arr", "memo", "table", "data", "row"]) => {
                Subject::Unnamed
            }
            _ if is(&["result", "results", "res", "answer", "ans", "output", "outcome", "outcomes"]) => {
                Subject::Unnamed
            }
            _ => Subject::Unknown,
        }
    }
}

/// The parts that the columns of a table play.
pub(super) struct Roles {
    /// The columns that hold a position.
    pub(super) variables: Vec<usize>,
    /// The column that holds the values, and what they are.
    pub(super) value: Option<(usize, Subject)>,
    /// The column that marks the draws.
    pub(super) draw: Option<usize>,
    /// The column `outcome`, where it stands beside a column of wins.
    pub(super) outcome: Option<usize>,
}

/// The names of columns that are never variables.
const RESERVED_COLUMNS: [&str; 5] = ["win", "lose", "grundy", "_", ""];
/// The results that `table` writes begin with the first of these that it has.
const FIRST_RESULTS: [&str; 3] = ["win", "outcome", "score"];
/// The names of further results that `table` writes, which say nothing new about who wins.
const FURTHER_COLUMNS: [&str; 6] = ["move", "next", "remoteness", "draw", "_", ""];

/// Whether `table` could write this name for a parameter or a coordinate.
pub(super) fn could_be_variable(name: &str) -> bool {
    !RESERVED_COLUMNS.contains(&name.to_lowercase().as_str())
}

impl Roles {
    /// Finds the parts of the columns with these `names`.
    pub(super) fn of(names: &[String]) -> Roles {
        let is = |column: usize, known: &[&str]| known.contains(&names[column].to_lowercase().as_str());
        // A name of one letter is a variable.
        let subject = |column: usize| {
            Some(Subject::of(&names[column]))
                .filter(|&subject| subject != Subject::Unknown && names[column].len() > 1)
        };
        let columns = 0..names.len();
        let is_result = |column: usize| subject(column).is_some() || is(column, &FURTHER_COLUMNS);
        // The variables come before the results, so a variable there may have a name such as `score`.
        let last_variable = columns.clone().rfind(|&column| !is_result(column));
        let first_result =
            last_variable.filter(|&last| (last..names.len()).any(|column| subject(column).is_some()));
        let is_variable = |column: usize| {
            !is_result(column)
                || (first_result.is_some_and(|first| column < first)
                    && could_be_variable(&names[column])
                    && !is(column, &["move"]))
        };
        let results = columns.clone().filter(|&column| !is_variable(column));
        let values = results.clone().filter_map(|column| Some((column, subject(column)?)));
        let value = values.min_by_key(|&(_, subject)| subject);
        let beside_wins = |name: &str| {
            let has_wins = matches!(value, Some((_, Subject::Win | Subject::Lose)));
            results.clone().find(|&column| has_wins && is(column, &[name]))
        };
        Roles {
            variables: columns.filter(|&column| is_variable(column)).collect(),
            draw: beside_wins("draw"),
            outcome: beside_wins("outcome"),
            value,
        }
    }

    /// Finds the parts as `table` writes them. Every column before its results is a variable, whatever its name.
    pub(super) fn as_table_writes(names: &[String]) -> Roles {
        let first_result =
            FIRST_RESULTS.iter().find_map(|result| names.iter().rposition(|name| name == result));
        let mut plain_names = names.to_vec();
        for name in plain_names[..first_result.unwrap_or(0)].iter_mut().filter(|name| could_be_variable(name))
        {
            *name = crate::lang::HEAP.to_string();
        }
        Roles::of(&plain_names)
    }

    /// Makes the last of the variables the column of values.
    pub(super) fn with_last_as_value(mut self, subject: impl FnOnce(usize) -> Subject) -> Roles {
        self.value = self.variables.pop().map(|column| (column, subject(column)));
        self
    }
}
