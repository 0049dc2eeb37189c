//! Tells the titles above a table from the table itself, and gathers what they and the user's options say.

use super::sheet::{Cell, Row, Rows, Sheet};
use super::vocabulary::{self, Roles, Subject, is_loss_word, is_win_word, words_of};
use super::{Labels, ValuesOptions};

/// At most this many rows can be titles.
const MOST_TITLE_ROWS: usize = 60;
/// A word is looked for in this many of the rows below it, and in as many cells of each.
const SAMPLE: usize = 50;
/// A line that begins with one of these words describes the game, however many numbers follow.
const RULE_WORDS: [&str; 9] = ["game", "rule", "rules", "move", "moves", "s", "set", "sub", "subtraction"];

/// A sheet and the options for reading it. Every layout is tried on this.
pub(super) struct Page<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) titles: Rows<'a>,
    /// The rows below the titles.
    pub(super) body: Rows<'a>,
    pub(super) fields: Fields,
    pub(super) labels: Option<Labels>,
    /// The first value of a coordinate that the file does not show.
    pub(super) first: i128,
    /// The words of the titles and of the remarks above the table.
    title_words: Vec<String>,
}

/// What the user's fields say.
pub(super) enum Fields {
    Absent,
    /// They only name the values, as `grundy` does.
    Values(Subject),
    /// They name variables and values, as `x,y,grundy` does.
    Table(Vec<String>),
    /// They name no values, so the file lists the positions that lose.
    Positions(Vec<String>),
}

impl Fields {
    fn of(names: Option<&[String]>) -> Fields {
        let Some(names) = names else { return Fields::Absent };
        match Roles::of(names).value {
            Some((_, subject)) if names.len() == 1 => Fields::Values(subject),
            Some(_) => Fields::Table(names.to_vec()),
            None => Fields::Positions(names.to_vec()),
        }
    }
}

impl<'a> Page<'a> {
    pub(super) fn new(sheet: &'a Sheet, options: &ValuesOptions) -> Page<'a> {
        let rows = sheet.rows();
        let mut title_count = 0;
        while let Some(first) = rows.get(title_count).filter(|_| title_count < MOST_TITLE_ROWS) {
            let rest = rows.skip(title_count);
            let on_line = rest.iter().take_while(|row| row.line() == first.line()).count();
            if !is_title(rest.slice(0..on_line), rest.skip(on_line), sheet.caption.is_some()) {
                break;
            }
            title_count += on_line;
        }
        let titles = rows.slice(0..title_count);
        let texts = sheet.opening_remarks.iter().cloned().chain(titles.iter().map(text_of));
        Page {
            sheet,
            titles,
            body: rows.skip(title_count),
            fields: Fields::of(options.fields.as_deref()),
            labels: options.labels,
            first: options.first.unwrap_or(0).into(),
            title_words: texts.flat_map(|text| words_of(&text)).collect(),
        }
    }

    /// Whether the user has named this many columns.
    pub(super) fn has_fields(&self, count: usize) -> bool {
        matches!(&self.fields, Fields::Table(names) | Fields::Positions(names) if names.len() == count)
    }

    /// What the values are. The user's fields decide that, or else the `name` beside the values, or else the titles.
    pub(super) fn subject(&self, name: Option<&str>) -> Subject {
        let named = name.map_or(Subject::Unnamed, Subject::of);
        match &self.fields {
            Fields::Values(subject) => *subject,
            Fields::Table(names) => Roles::of(names).value.map_or(named, |(_, subject)| subject),
            _ if named == Subject::Unnamed => self.subject_in_titles(),
            _ => named,
        }
    }

    fn subject_in_titles(&self) -> Subject {
        if let Some((_, caption)) = &self.sheet.caption {
            // The rule can have any word as a name, so only the part after it says how the game is played.
            let (rule, play) = caption.rsplit_once("; ").unwrap_or_default();
            return match play {
                _ if play.contains("scor") => Subject::Score,
                _ if play.contains("with draws") => Subject::WinOnly,
                _ if rule.contains("left:") => Subject::Sides,
                _ => Subject::Unnamed,
            };
        }
        let heading = self.titles.last().filter(|row| row.width() == 1).and_then(|row| row.cell(0).word());
        match heading.filter(|heading| !heading.contains(' ')).map(Subject::of) {
            Some(subject) if subject < Subject::Unnamed => subject,
            _ if self.may_mark_losses() => Subject::Unknown,
            _ if Subject::of(&self.title_words.join(" ")) == Subject::Grundy => Subject::Grundy,
            _ => Subject::Unnamed,
        }
    }

    /// Whether the titles speak of losses and not of wins.
    pub(super) fn speaks_of_losses(&self) -> bool {
        let words = || self.title_words.iter().map(String::as_str);
        words().any(is_loss_word) && !words().any(is_win_word)
    }

    /// Whether the titles suggest that 1 marks a loss, as `Losing heaps` and `1 = lose, 0 = win` do.
    fn may_mark_losses(&self) -> bool {
        let Some(place) = self.title_words.iter().position(|word| is_loss_word(word)) else { return false };
        let nearby = &self.title_words[place.saturating_sub(3)..place];
        match nearby.iter().rfind(|word| ["0", "1"].contains(&word.as_str())) {
            Some(digit) => digit == "1",
            None => self.speaks_of_losses(),
        }
    }
}

/// The names and cells of a row, with spaces between them.
fn text_of(row: Row) -> String {
    let parts = (0..row.width())
        .flat_map(|column| [row.name(column).unwrap_or_default().to_string(), row.cell(column).text()]);
    parts.collect::<Vec<_>>().join(" ")
}

/// Whether two rows could come from one print statement.
fn look_alike(row: Row, next: Row) -> bool {
    row.width() == next.width()
        && row.punctuation().names == next.punctuation().names
        && row.cells().zip(next.cells()).all(|(cell, below)| cell.is_number() == below.is_number())
}

/// Whether the rows of one `line` are a title or a header, and not a part of the table `below` them.
fn is_title(line: Rows, below: Rows, has_caption: bool) -> bool {
    let (Some(first), Some(next)) = (line.first(), below.first()) else { return false };
    if first.has_number() && look_alike(first, next) {
        return false;
    }
    let opening = first.name(0).or(first.cell(0).word()).map_or(Vec::new(), words_of);
    if opening.first().is_some_and(|word| RULE_WORDS.contains(&word.as_str())) && first.name(0).is_some() {
        return first.key_count() == 0 || first.key_count() == first.width();
    }
    let has_words = opening.len() + line.cells().filter_map(Cell::word).count() > 0;
    let ends_with_colon = line.len() <= 2 && first.key_count() == first.width();
    if has_words && ends_with_colon {
        return true;
    }
    let is_grid_header = first.width() == next.width()
        && first.cell(first.width() - 1).is_number()
        && first.punctuation().names.is_empty()
        && (has_caption || first.punctuation().separator.is_some());
    let begins_with_key = first.key_count() > 0 && first.name(0).is_none() && first.cell(0).is_number();
    if is_grid_header || begins_with_key || line.len() > 2 || line.cells().nth(2 * SAMPLE).is_some() {
        return false;
    }
    let words_below: Vec<_> =
        below.iter().take(SAMPLE).flat_map(|row| row.cells().take(SAMPLE)).filter_map(Cell::word).collect();
    let repeats = |word: &str| first.cells().filter(|&cell| cell == Cell::Word(word)).count() > 1;
    let is_value = |word: &str| {
        (vocabulary::is_value_word(word) && repeats(word))
            || words_below.iter().any(|other| vocabulary::belong_together(word, other))
    };
    // A player who wins only from the first heap is named only once.
    let is_lone_name = |row: Row| {
        row.width() == 1 && row.cell(0).word().is_some_and(|word| !vocabulary::is_value_word(word))
    };
    let is_one_word = first.cell(0).word().is_some_and(|word| !word.contains(' '));
    if is_lone_name(first)
        && is_one_word
        && words_below.iter().all(|word| *word == words_below[0])
        && below.iter().take(SAMPLE).all(is_lone_name)
    {
        return false;
    }
    let is_prose = |word: &&str| !word.is_empty() && !word.starts_with('#') && !is_value(word);
    let names = line.iter().flat_map(|row| &row.punctuation().names).map(|(_, name)| name.as_str());
    let prose: Vec<_> = line.cells().filter_map(Cell::word).filter(is_prose).collect();
    let value_count = line.cells().filter(|&cell| cell != Cell::BLANK).count() - prose.len();
    let word_count: usize = names.chain(prose).map(|text| text.split(' ').count()).sum();
    let begins_with_value = first.name(0).is_none() && first.cell(0).is_number();
    word_count >= value_count.max(1) + usize::from(begins_with_value)
}
