//! The proof in words, in the two steps that every editorial uses.

use super::notation::{Notation, Style, bracketed, class_name, short_list};
use super::page::{Environment, Page};
use crate::games::subtraction::Values;
use crate::phrase::Setting;
use crate::prove::{
    Argument, Case, Formula, Linear, MoveForm, Proof, ResidueArgument, Residues, Shape, Steps, has_method,
    listed_moves,
};
use crate::render::markup::Markup;
use crate::sequence::{Evidence, Letter};
use crate::text::joined;

/// A short proof fits on about one screen, or on a few pages of a write-up.
const SCREEN_CHARACTERS: usize = 2400;
const WRITE_UP_CHARACTERS: usize = 30_000;

enum Item {
    Heading(String),
    /// A paragraph, and the list under it.
    Text(String, Vec<String>),
}

pub(super) fn write(page: &mut Page, formula: &Formula) {
    let proved: Vec<&Case> =
        formula.cases.iter().filter(|case| case.evidence() == Evidence::Proved).collect();
    if proved.is_empty() {
        return;
    }
    if !has_method(&formula.family) {
        return if formula.proof == Proof::Always || page.markup != Markup::Text {
            page.within(Environment::Proof, |page| by_residues(page, formula))
        };
    }
    let items = formula.arguments.as_ref().map_or(Vec::new(), |arguments| items(formula, &proved, arguments));
    let length = |item: &Item| match item {
        Item::Heading(text) => text.len(),
        Item::Text(head, lines) => head.len() + lines.iter().map(String::len).sum::<usize>(),
    };
    let short = if page.markup == Markup::Text { SCREEN_CHARACTERS } else { WRITE_UP_CHARACTERS };
    if items.is_empty()
        || (formula.proof == Proof::IfShort && items.iter().map(length).sum::<usize>() > short)
    {
        return page.paragraph(&format!(
            "The proof in two steps is long; nimscope discover writes it out with {}.",
            Setting::Proof
        ));
    }
    page.within(Environment::Proof, |page| {
        for item in &items {
            match item {
                Item::Heading(text) => page.heading(2, text),
                Item::Text(head, lines) => page.item(head, lines),
            }
        }
    });
}

/// For one game whose moves are too many to list.
fn by_residues(page: &mut Page, formula: &Formula) {
    let Some((ResidueArgument { residues, moves }, period)) =
        formula.by_residues.as_ref().zip(formula.period(1))
    else {
        return page.paragraph(
            "This proof is a computation, with no short form. For finitely many moves, the table repeats over a stretch as \
             long as the largest move, and so for ever. For endlessly many, the table was checked against every residue that \
             a further move can have.",
        );
    };
    let is_grundy = formula.family.values == Values::Grundy;
    let alike = if is_grundy { "heaps of one value" } else { "losing heaps" };
    page.paragraph(&principle(formula));
    page.paragraph(&format!(
        "Step 1. Every move `s` has `s % {period} in {{{}}}`, and no two {alike} differ by such an amount.",
        joined(residues, ", ")
    ));
    let take = |(residue, value, size): &(usize, Letter, usize)| {
        format!(
            "take `{size}` if `n % {period} == {residue}`{}",
            if is_grundy { format!(", for value {value}") } else { String::new() }
        )
    };
    let head = if is_grundy {
        "These moves reach each smaller value"
    } else {
        "From each other heap, this move leaves a losing one"
    };
    page.item(&format!("Step 2. {head}:"), &Vec::from_iter(moves.iter().map(take)));
}

fn items(formula: &Formula, proved: &[&Case], arguments: &[Option<Vec<Argument>>]) -> Vec<Item> {
    let notation = Notation::new(formula, Style::Paper);
    let mut items = vec![Item::Text(principle(formula), Vec::new())];
    match formula.family.moves {
        MoveForm::Interval(low, high) => items.extend(interval(formula, notation, low, high)),
        MoveForm::Powers(base) => {
            let base = notation.linear(base);
            let text = format!(
                "Only the moves `1` and `{base}` matter. Their sequence has no preperiod, and the square of `{base}` \
                 is 1 modulo its period. So each higher power is congruent to one of the two, and reaches a heap \
                 of the same value as that one does."
            );
            items.push(Item::Text(text, Vec::new()));
        }
        MoveForm::List(_) | MoveForm::Other => {}
    }
    let Some(moves) = listed_moves(formula) else { return items };
    if let Some(Item::Text(principle, _)) = items.first_mut() {
        *principle += " Below, `n'` is the heap that a move leaves.";
    }
    for (case, found) in proved.iter().zip(arguments) {
        match found.as_ref().zip(case.shape()) {
            Some((found, shape)) => {
                // Classes that win by the same moves share one argument.
                let mut left = Vec::from_iter(found);
                while let Some(&first) = left.first() {
                    let strategies =
                        |own: &Argument| Vec::from_iter(own.steps.iter().map(|steps| steps.strategy.clone()));
                    let mut shared =
                        Vec::from_iter(left.extract_if(.., |own| strategies(own) == strategies(first)));
                    let mut all = Residues::join(&Vec::from_iter(
                        shared.iter().flat_map(|own| own.residues.classes(0)),
                    ));
                    if all.len() > 1 {
                        left.extend(shared.split_off(1));
                        all = vec![first.residues.clone()];
                    }
                    items.extend(
                        Writer {
                            formula,
                            notation,
                            moves: &moves,
                            shape,
                            residues: &all[0],
                            arguments: &shared,
                        }
                        .items(),
                    );
                }
            }
            None => items.push(Item::Text(
                format!("For {} the steps are too long to write out.", class_name(formula, &case.residues)),
                Vec::new(),
            )),
        }
    }
    items
}

fn principle(formula: &Formula) -> String {
    let family = &formula.family;
    let mut text = match family.values {
        Values::Outcome => {
            "By induction on `n`, two steps suffice: no move joins two losing heaps, and from each other \
                            heap some move reaches a losing one."
                .to_owned()
        }
        Values::Grundy => {
            "By induction on `n`, two steps for each value suffice: no move joins two heaps of that \
                           value, and from each heap of a greater value some move reaches it."
                .to_owned()
        }
    };
    if family.misere {
        text += if family.values == Values::Outcome {
            " A heap with no move wins."
        } else {
            " A heap with no move has value 1."
        };
    }
    if family.overshoot && family.misere && family.values == Values::Outcome {
        text += " A move larger than the heap leaves heap 0, which wins, so it is never a winning move.";
    } else if family.overshoot {
        text += " A move larger than the heap leaves heap 0, and no heap from 1 to the largest move has its value.";
    }
    text
}

fn interval(formula: &Formula, notation: Notation, low: Linear, high: Linear) -> Vec<Item> {
    let (a, b) = (notation.linear(low), notation.linear(high));
    let m = notation.place_names()[0];
    let front = match (formula.family.misere, formula.family.overshoot) {
        (false, false) => None,
        (true, false) => Some((format!("The heaps below `{a}` have no move and win"), low)),
        (true, true) => Some(("Heap 0 wins".to_owned(), Linear::ZERO.shifted(1))),
        (false, true) => Some((
            format!("Heap 0 loses, and the heaps from 1 to `{b}` win by emptying the heap"),
            high.shifted(1),
        )),
    };
    let heap = notation.difference("n", front.as_ref().map_or(Linear::ZERO, |&(_, first)| first));
    let period = high.after(Linear::ZERO.after(low));
    let (losing, apart, take) = if low == Linear::ZERO.shifted(1) {
        (format!("`{m} == 0`"), String::new(), format!("`{m}`"))
    } else {
        (
            format!("`{m} < {a}`"),
            format!("by less than `{a}` or "),
            format!("`{m}`, or `{b}` if that is less"),
        )
    };
    let head = format!(
        "{}Let `{m} = {heap} % {}`; the losing heaps have {losing}.",
        front.map_or(String::new(), |(text, _)| format!("{text}, so play starts afresh above them. ")),
        bracketed(notation.linear(period)),
    );
    let steps = vec![
        format!("Step 1. Two losing heaps differ {apart}by more than `{b}`, so no move joins them."),
        format!("Step 2. From each other heap take {take}, which leaves {losing}."),
    ];
    vec![Item::Text(head, steps)]
}

fn uses(shape: &Shape, letter: Letter) -> bool {
    shape.pieces().any(|piece| piece.word.contains(&letter))
}

struct Writer<'a> {
    formula: &'a Formula,
    notation: Notation<'a>,
    moves: &'a [Linear],
    shape: &'a Shape,
    residues: &'a Residues,
    arguments: &'a [&'a Argument],
}

impl Writer<'_> {
    fn items(&self) -> Vec<Item> {
        let (formula, residues) = (self.formula, self.residues);
        let from = &self.arguments.iter().map(|own| own.from).max().unwrap_or(0);
        let name = self.notation.parameter;
        let mut items: Vec<Item> = Vec::new();
        if formula.family.parameter.is_some() {
            items.push(Item::Heading(format!("For {}", class_name(formula, residues))));
        }
        let later = formula.exceptions.iter().map(|exception| exception.k).filter(|k| k >= from);
        let smaller: Vec<i128> =
            (formula.family.start..*from).chain(later).filter(|&k| residues.contains(k)).collect();
        let mut sentences: Vec<String> = Vec::new();
        if !smaller.is_empty() {
            sentences.push(format!(
                "A table settles `{name} = {}`; this is for the others.",
                short_list(&smaller)
            ));
        }
        if !self.shape.period.is_constant() {
            sentences.push(format!(
                "Let `{0} = {1}`, and `{0}'` the same for `n'`.",
                self.notation.place_names()[0],
                self.notation.place(self.shape)
            ));
        }
        items.extend((!sentences.is_empty()).then(|| Item::Text(sentences.join(" "), Vec::new())));
        items.extend((0..self.arguments[0].steps.len()).flat_map(|index| self.two_steps(index)));
        items
    }

    /// A `mark` follows the names, to tell the heap after a move.
    fn heaps(&self, letter: Letter, shape: &Shape, residues: &Residues, mark: &str) -> String {
        let [heap, place, other] = ["n", self.notation.place_names()[0], self.notation.place_names()[1]]
            .map(|name| format!("{name}{mark}"));
        let notation = Notation { heap: &heap, ..self.notation };
        if shape.preperiod == self.shape.preperiod && !self.shape.period.is_constant() {
            return format!("`{}`", notation.heaps_in_terms_of(&place, letter, shape, residues));
        }
        notation.named_heaps_with(letter, shape, residues, &other)
    }

    /// What the move with this index leaves from a heap of the value with that `step`, for each class in which that differs.
    fn landing(&self, step: usize, index: usize) -> String {
        let size = self.notation.linear(self.moves[index]);
        let classes = Residues::by_key(
            self.arguments.iter().map(|own| (&own.steps[step].landings[index], &own.residues)),
        );
        let leaves = |(shape, residues): &(&Shape, Residues)| {
            let heaps = if uses(shape, 1) {
                self.heaps(1, shape, residues, "'")
            } else {
                "nothing, as it is too many,".into()
            };
            if classes.len() > 1 {
                format!("{heaps} if {}", class_name(self.formula, residues))
            } else {
                heaps
            }
        };
        match &classes[..] {
            [(shape, _)] if !uses(shape, 1) => format!("`{size}` is too many to take"),
            _ => format!("taking `{size}` leaves {}", joined(classes.iter().map(leaves), "; ")),
        }
    }

    fn two_steps(&self, step: usize) -> Vec<Item> {
        let Steps { value, strategy, .. } = &self.arguments[0].steps[step];
        let heaps = |letter: Letter, shape: &Shape| self.heaps(letter, shape, self.residues, "");
        let these = heaps(*value, self.shape);
        let (first, second) = match self.notation.values {
            Values::Outcome => (
                format!("Step 1. From a losing heap, one with {these}, every move leaves a winning one:"),
                "Step 2. From each other heap, this move leaves a losing one:".to_owned(),
            ),
            Values::Grundy => (
                format!(
                    "Step 1 for value {value}. From a heap with {these}, every move leaves another value:"
                ),
                format!(
                    "Step 2 for value {value}. From each heap of a greater value, this move leaves value {value}:"
                ),
            ),
        };
        let choice = |letter: Letter| match self.moves.get(usize::from(letter) - 1) {
            Some(&step) => {
                format!("take `{}` if {}", self.notation.linear(step), heaps(letter, strategy))
            }
            None => format!("there is no move if {}", heaps(letter, strategy)),
        };
        let choices: Vec<String> = (1..=self.moves.len() as Letter + 1)
            .filter(|&letter| uses(strategy, letter))
            .map(choice)
            .collect();
        let first: Item =
            Item::Text(first, (0..self.moves.len()).map(|index| self.landing(step, index)).collect());
        std::iter::once(first).chain((!choices.is_empty()).then_some(Item::Text(second, choices))).collect()
    }
}
