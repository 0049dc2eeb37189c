//! The proof in words, in the two steps that every editorial uses.

use super::notation::{Notation, bracketed, short_list};
use crate::games::subtraction::Values;
use crate::games::subtraction::segments::Position;
use crate::phrase::Setting;
use crate::prove::Proof;
use crate::prove::segments::{
    CaseArgument, IntervalPattern, Linear, MoveForm, ProofPart, ReachingMove, ResidueArgument, Residues,
    SegmentArgument, SegmentFormula, Shape, ValueSteps,
};
use crate::render::formula::page::{Environment, Page};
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

impl Item {
    fn paragraph(text: String) -> Item {
        Item::Text(text, Vec::new())
    }

    fn length(&self) -> usize {
        match self {
            Item::Heading(text) => text.len(),
            Item::Text(head, lines) => head.len() + lines.iter().map(String::len).sum::<usize>(),
        }
    }
}

pub(super) fn write(
    page: &mut Page,
    formula: &SegmentFormula,
    argument: &SegmentArgument,
    notation: Notation,
) {
    if formula.cases.iter().all(|case| case.evidence() != Evidence::Proved) {
        return;
    }
    if !formula.family.has_method() {
        if argument.proof == Proof::Always || page.markup != Markup::Text {
            page.within(Environment::Proof, |page| by_residues(page, formula, notation));
        }
        return;
    }
    let items = argument.parts.as_ref().map_or(Vec::new(), |parts| items(formula, parts, notation));
    let short = if page.markup == Markup::Text { SCREEN_CHARACTERS } else { WRITE_UP_CHARACTERS };
    if items.is_empty()
        || (argument.proof == Proof::IfShort && items.iter().map(Item::length).sum::<usize>() > short)
    {
        let option = Setting::Proof;
        return page.paragraph(&format!(
            "The proof in two steps is long; nimscope discover writes it out with {option}."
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

/// Writes the proof for one game whose moves are too many to list.
fn by_residues(page: &mut Page, formula: &SegmentFormula, notation: Notation) {
    let Some(ResidueArgument { period, residues, moves }) = &formula.by_residues else {
        return page.paragraph(
            "This proof is a computation, with no short form. For finitely many moves, the table repeats over a \
             stretch as long as the largest move, and so for ever. For endlessly many, the table was checked against \
             every residue that a further move can have.",
        );
    };
    let is_grundy = notation.values == Values::Grundy;
    let (alike, head) = match is_grundy {
        true => ("heaps of one value", "These moves reach each smaller value"),
        false => ("losing heaps", "From each other heap, this move leaves a losing one"),
    };
    page.paragraph(&principle(formula, notation.heap));
    page.paragraph(&format!(
        "Step 1. Every move `s` has `{}`, and no two {alike} differ by such an amount.",
        notation.among(&notation.remainder("s", period), residues, true)
    ));
    let take = |ReachingMove { residue, value, size }: &ReachingMove| {
        let purpose = if is_grundy { format!(", for value {value}") } else { String::new() };
        format!(
            "take `{size}` if `{}`{purpose}",
            notation.among(&notation.remainder(notation.heap, period), &[residue], true)
        )
    };
    page.item(&format!("Step 2. {head}:"), &Vec::from_iter(moves.iter().map(take)));
}

fn items(formula: &SegmentFormula, parts: &[ProofPart], notation: Notation) -> Vec<Item> {
    let mut principle = principle(formula, notation.heap);
    let moves = formula.family.listed_moves();
    if moves.is_some() {
        principle += &format!(" Below, `{}'` is the heap that a move leaves.", notation.heap);
    }
    let mut items = vec![Item::paragraph(principle)];
    match formula.family.moves {
        MoveForm::Interval(low, high) => items.push(interval(formula, notation, low, high)),
        MoveForm::Powers(base) => {
            let (base, heap) = (notation.linear(base), notation.heap);
            items.push(Item::paragraph(format!(
                "It is enough to check the moves `1` and `{base}`. In each case the formula depends only on the remainder \
                 of `{heap}` by one modulus, and the square of `{base}` has the remainder 1. So every higher power of \
                 `{base}` has the remainder of `1` or of `{base}`, and the formula says the same after it as after that move."
            )));
        }
        MoveForm::List(_) | MoveForm::Other => {}
    }
    let moves = moves.unwrap_or_default();
    for ProofPart { residues, argument } in parts {
        let class = notation.class_name(residues);
        let Some(argument) = argument else {
            items.push(Item::paragraph(format!("For {class} the steps are too long to write out.")));
            continue;
        };
        items.extend(formula.family.parameter.is_some().then(|| Item::Heading(format!("For {class}"))));
        items.extend(PartWriter { notation, moves: &moves, residues, argument }.items());
    }
    items
}

fn principle(formula: &SegmentFormula, heap: &str) -> String {
    let family = &formula.family;
    let (steps, without_move) = match family.values {
        Values::Outcome => (
            "two steps suffice: no move joins two losing heaps, and from each other heap some move reaches a losing one",
            "wins",
        ),
        Values::Grundy => (
            "two steps for each value suffice: no move joins two heaps of that value, and from each heap of a \
             greater value some move reaches it",
            "has value 1",
        ),
    };
    let mut text = format!("By induction on `{heap}`, {steps}.");
    if family.misere {
        text += &format!(" A heap with no move {without_move}.");
    }
    if family.overshoot && family.misere && family.values == Values::Outcome {
        text += " A move larger than the heap leaves heap 0, which wins, so it is never a winning move.";
    } else if family.overshoot {
        text += " A move larger than the heap leaves heap 0, and no heap from 1 to the largest move has its value.";
    }
    text
}

fn interval(formula: &SegmentFormula, notation: Notation, low: Linear, high: Linear) -> Item {
    let IntervalPattern { first, period } = formula.family.interval_pattern(low, high);
    let (a, b) = (notation.linear(low), notation.linear(high));
    let [m, _] = notation.place_names();
    let opening = match (formula.family.misere, formula.family.overshoot) {
        (false, false) => None,
        (true, false) => Some(format!("The heaps below `{a}` have no move and win")),
        (true, true) => Some("Heap 0 wins".to_owned()),
        (false, true) => {
            Some(format!("Heap 0 loses, and the heaps from 1 to `{b}` win by emptying the heap"))
        }
    };
    let (losing, apart, take) = match low == Linear::constant(1) {
        true => (format!("`{}`", notation.among(m, &[0], true)), String::new(), format!("`{m}`")),
        false => (
            format!("`{m} < {a}`"),
            format!("by less than `{a}` or "),
            format!("`{m}`, or `{b}` if that is less"),
        ),
    };
    let head = format!(
        "{}Let `{m} = {}`; the losing heaps have {losing}.",
        opening.map_or(String::new(), |text| format!("{text}, so play starts afresh above them. ")),
        notation.remainder(&notation.difference(notation.heap, first), bracketed(notation.linear(period))),
    );
    let steps = vec![
        format!("Step 1. Two losing heaps differ {apart}by more than `{b}`, so no move joins them."),
        format!("Step 2. From each other heap take {take}, which leaves {losing}."),
    ];
    Item::Text(head, steps)
}

/// Writes one part of a proof.
struct PartWriter<'a> {
    notation: Notation<'a>,
    moves: &'a [Linear],
    residues: &'a Residues,
    argument: &'a CaseArgument,
}

impl PartWriter<'_> {
    fn items(&self) -> Vec<Item> {
        let CaseArgument { shape, by_table, steps } = self.argument;
        let Notation { parameter, heap, .. } = self.notation;
        let mut sentences = Vec::new();
        if !by_table.is_empty() {
            sentences.push(format!(
                "A table settles `{parameter} = {}`; this is for the others.",
                short_list(by_table)
            ));
        }
        if !shape.period.is_constant() {
            let ([name, _], place) = (self.notation.place_names(), self.notation.place(shape));
            sentences.push(format!("Let `{name} = {place}`, and `{name}'` the same for `{heap}'`."));
        }
        let opening = (!sentences.is_empty()).then(|| Item::paragraph(sentences.join(" ")));
        opening.into_iter().chain(steps.iter().flat_map(|steps| self.two_steps(steps))).collect()
    }

    /// Returns the condition for the heaps with a letter. A `mark` follows the names, to tell the heap after a move.
    fn heaps(&self, letter: Letter, shape: &Shape, residues: &Residues, mark: &str) -> String {
        let [place, other] = self.notation.place_names();
        let [heap, place, other] = [self.notation.heap, place, other].map(|name| format!("{name}{mark}"));
        let notation = Notation { heap: &heap, ..self.notation };
        if shape.preperiod == self.argument.shape.preperiod && !self.argument.shape.period.is_constant() {
            return notation.heaps_in_terms_of(&place, letter, shape, residues);
        }
        notation.named_heaps_with(letter, shape, residues, &other)
    }

    /// Says which heaps a move leaves, for each of the `classes` in which that differs.
    fn landing(&self, size: Linear, classes: &[(Shape, Residues)]) -> String {
        let size = self.notation.linear(size);
        let leaves = |(shape, residues): &(Shape, Residues)| {
            let heaps = match shape.uses(1) {
                true => self.heaps(1, shape, residues, "'"),
                false => "the move is too large".into(),
            };
            if classes.len() > 1 {
                format!("{heaps} if {}", self.notation.class_condition(residues))
            } else {
                heaps
            }
        };
        match classes {
            [(shape, _)] if !shape.uses(1) => format!("`{size}` is too many to take"),
            _ => format!("after taking `{size}`, {}", joined(classes.iter().map(leaves), "; ")),
        }
    }

    fn two_steps(&self, ValueSteps { value, landings, strategy }: &ValueSteps) -> Vec<Item> {
        let heaps = |letter: Letter, shape: &Shape| self.heaps(letter, shape, self.residues, "");
        let these = heaps(*value, &self.argument.shape);
        let (first, second) = match self.notation.values {
            Values::Outcome => (
                format!("Step 1. From a losing heap, one where {these}, every move leaves a winning one:"),
                "Step 2. From each other heap, this move leaves a losing one:".to_owned(),
            ),
            Values::Grundy => (
                format!(
                    "Step 1 for value {value}. From a heap where {these}, every move leaves another value:"
                ),
                format!(
                    "Step 2 for value {value}. From each heap of a greater value, this move leaves value {value}:"
                ),
            ),
        };
        let choice = |letter: Letter| match self.moves.get(usize::from(letter) - 1) {
            Some(&size) => format!("take `{}` if {}", self.notation.linear(size), heaps(letter, strategy)),
            None => format!("there is no move if {}", heaps(letter, strategy)),
        };
        let letters = (1..=self.moves.len() as Letter + 1).filter(|&letter| strategy.uses(letter));
        let choices = Vec::from_iter(letters.map(choice));
        let landings = self.moves.iter().zip(landings).map(|(&size, classes)| self.landing(size, classes));
        let mut items = vec![Item::Text(first, landings.collect())];
        items.extend((!choices.is_empty()).then_some(Item::Text(second, choices)));
        items
    }
}
