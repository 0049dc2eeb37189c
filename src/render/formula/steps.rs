//! The two-step proof of a formula for who loses, in words.

use std::collections::BTreeSet;

use super::explanation::{Passage, passages};
use super::page::Page;
use crate::lang::{Binary, Expr, Kind, Unary};
use crate::prove::Premises;
use crate::prove::explanation::{Effect, Exit, Explanation, Landing};
use crate::render::derivation::lowered_measures;
use crate::render::wording::{Mood, Wording, capitalised, signed};
use crate::text::listed;

fn effect_in_words(effect: &Effect, wording: Wording) -> String {
    match effect {
        Effect::Compares(term, relation) => {
            let verb = match relation {
                Binary::Equal => "keeps",
                Binary::Less => "lowers",
                Binary::Greater => "raises",
                _ => "changes",
            };
            format!("{verb} {}", wording.term(term))
        }
        Effect::Adds(term, amount) => {
            // A remainder that wraps round goes up, although the amount has both signs.
            let wraps = matches!(term.kind, Kind::Binary(Binary::Modulo, ..))
                && amount.terms.iter().any(|part| part.factor > 0);
            let mut amount = amount.clone();
            amount.terms.sort_by_key(|part| part.factor < 0);
            let amount =
                if wraps { amount.to_expr(term.span).map(|amount| (amount, false)) } else { signed(&amount) };
            let Some((amount, is_subtracted)) = amount else {
                return format!("changes {}", wording.term(term));
            };
            format!(
                "{} {} by {}",
                if is_subtracted { "lowers" } else { "raises" },
                wording.term(term),
                wording.term(&amount)
            )
        }
    }
}

/// Words a line of the proof, with no capital.
fn exit_in_words(exit: &Exit, wording: Wording) -> String {
    let mut action = wording.action(&exit.kind, Mood::Gerund);
    if let Some(size) = exit.kind.size.as_ref().filter(|size| !size.values.is_all()) {
        action += &format!(", for {},", wording.membership(size));
    }
    let effects = listed(exit.effects.iter().map(|effect| effect_in_words(effect, wording)), "and");
    let leaves = wording.alternatives(&exit.leaves);
    match (&exit.leaves[..], exit.effects.is_empty()) {
        ([], _) => format!("{action} is not possible."),
        ([only], _) if only.is_empty() => {
            format!("{action} leaves a position with the other outcome, as all have.")
        }
        (_, true) => format!("{action} leaves a position where {leaves}."),
        (_, false) => format!("{action} {effects}, so that afterwards {leaves}."),
    }
}

/// Words the line for a move that takes any amount from one of several heaps, if nothing plainer was found. Such a move
/// joins no two losing positions exactly when no two of them differ in that heap alone.
fn uniqueness_in_words(exit: &Exit, wording: Wording) -> Option<String> {
    let kind = &exit.kind;
    let takes_any = kind.is_lowering && kind.guards.is_empty() && kind.size.as_ref()?.values.is_all();
    let (kept, lowered): (Vec<_>, Vec<_>) = kind.from.iter().partition(|from| kind.to.contains(from));
    let ([lowered], false) = (&lowered[..], kept.is_empty()) else { return None };
    let kept = listed(kept.into_iter().map(|coordinate| wording.term(coordinate)), "and");
    (takes_any && exit.effects.is_empty()).then(|| {
        format!(
            "{} keeps {kept}, and with that value of {kept} the formula holds for at most one {}.",
            wording.action(kind, Mood::Gerund),
            wording.term(lowered)
        )
    })
}

/// Whether a `formula` says just that the smaller of two numbers is their difference times the golden ratio.
fn is_golden_pair(formula: &Expr) -> bool {
    let Kind::Binary(Binary::Equal, scaled, least) = &formula.kind else { return false };
    let (Kind::Unary(Unary::TimesPhi, distance), Kind::Binary(Binary::Min, one, other)) =
        (&scaled.kind, &least.kind)
    else {
        return false;
    };
    let are_heaps = [one, other].iter().all(|heap| matches!(heap.kind, Kind::Variable { .. }));
    are_heaps && distance.kind == Kind::Unary(Unary::Abs, Box::new(Expr::of(Binary::Subtract, one, other)))
}

/// States Rayleigh's theorem for the golden ratio. If the formula `is_pair`, it adds what follows for two heaps.
fn golden_pairs(is_pair: bool, wording: Wording) -> String {
    let times_phi = |number: &Expr| Expr::made(Kind::Unary(Unary::TimesPhi, Box::new(number.clone())));
    let (difference, heap) = (Expr::named("d"), Expr::named("u"));
    let theorem = format!(
        "To check both steps by hand, use Rayleigh's theorem: for `d = 1, 2, …`, the pairs of {} and {} hold each \
         positive number exactly once.",
        wording.term(&times_phi(&difference)),
        wording.term(&Expr::of(Binary::Add, &times_phi(&difference), &difference))
    );
    if !is_pair {
        return theorem;
    }
    format!(
        "{theorem} The formula holds exactly at these pairs, in either order, and at 0 and 0, which is the pair for \
         `d = 0`. The partner of a positive `u` is {} if `u` is the smaller of its pair, and otherwise {}. Now take two \
         heaps that are not a pair. If the larger is above the partner of the smaller, then lowering it to that partner \
         leaves a pair. Otherwise the two differ by less than the smaller and its partner do, so taking the same amount \
         from both leaves the pair with their difference.",
        wording.term(&Expr::of(Binary::Add, &times_phi(&heap), &Expr::literal(1))),
        wording.term(&Expr::of(Binary::Subtract, &times_phi(&heap), &heap))
    )
}

/// Returns the fact that a reader needs in order to check lines about a `part` of a `formula` by hand, if there is one.
fn classical_fact(part: &Expr, formula: &Expr, wording: Wording) -> Option<String> {
    match &part.kind {
        Kind::Unary(Unary::TimesPhi, _) => Some(golden_pairs(is_golden_pair(formula), wording)),
        Kind::Binary(Binary::Xor, ..) => Some(
            "To see that the move is legal, take the highest binary digit at which the XOR in the formula is 1. One of \
             its terms has a 1 there, and that term is larger than the XOR of the others."
                .to_string(),
        ),
        Kind::Binary(Binary::Equal, ones, count) if count.kind == Kind::Number(1) => {
            let Kind::Unary(Unary::Popcount, number) = &ones.kind else { return None };
            Some(format!(
                "To check both steps by hand, note that each power of 2 is twice the one before. So if {0} is a power \
                 of 2, it must lose at least half of itself to reach another. If it is not, it is less than twice the \
                 largest power below it, and reaches that power by losing less than half of itself.",
                wording.term(number)
            ))
        }
        _ => None,
    }
}

/// Writes the proof, which rests on the strategy. The `explanation` must be whole.
pub(super) fn write_steps(page: &mut Page, explanation: &Explanation, premises: &Premises) {
    let wording = page.wording();
    let passages = passages(explanation, premises, wording);
    let is_misere = premises.game.convention.misere;
    let measures =
        lowered_measures(&explanation.order, &premises.coordinates, |measure| wording.term(measure));
    let stuck =
        if is_misere { " A position with no move wins, and the formula holds at none of those." } else { "" };
    let steps = match explanation.parts[0].sides.len() {
        1 => {
            "no move leads from one position where the formula holds to another, and that from every other position some move leads to one"
        }
        _ => {
            "a player has a move to a position where the other player's formula holds exactly when their own does not"
        }
    };
    page.paragraph(&format!("Play ends, since every move lowers {measures}.{stuck} So by induction it is enough to show that {steps}."));
    let is_impartial = explanation.parts[0].sides.len() == 1;
    let formula = if is_impartial { "the formula" } else { "the other player's formula" };

    page.paragraph(&format!("Step 1. From a losing position, every move makes {formula} false."));
    passages.iter().for_each(|passage| write_exits(page, passage, is_impartial));

    let has_landings = passages
        .iter()
        .all(|passage| !passage.argument.landings.is_empty() || passage.argument.strategy.lines.is_empty());
    page.paragraph(&format!(
        "Step 2. From every other position{}, the strategy above gives a legal move that makes {formula} true.",
        if is_misere { " that has a move" } else { "" }
    ));
    if has_landings {
        passages.iter().for_each(|passage| write_landings(page, passage));
    }

    let facts = passages.iter().map(|passage| &passage.argument.loses).flat_map(|formula| {
        formula.parts().into_iter().filter_map(move |part| classical_fact(part, formula, wording))
    });
    for fact in BTreeSet::from_iter(facts) {
        page.paragraph(&fact);
    }
    page.paragraph("Each line of both steps was checked for all values by nimscope's prover.");
}

/// Opens the lines about one `case` of a formula.
fn from_case(passage: &Passage, case: &[Expr], is_opening: bool, wording: Wording) -> String {
    let text = match case {
        [] => "from any position".to_string(),
        case => format!("from a position where {}", wording.conjunction(case)),
    };
    passage.sentence(&text, is_opening)
}

/// Says for each case of the losing positions what each kind of move does.
fn write_exits(page: &mut Page, passage: &Passage, is_impartial: bool) {
    let wording = page.wording();
    let all = passage.argument.exits.as_deref().unwrap_or_default();
    for exits in all.chunk_by(|one, next| one.case == next.case) {
        let from = from_case(passage, &exits[0].case, exits[0].case == all[0].case, wording);
        let is_whole_formula = is_impartial && exits.len() == all.len();
        let line = |exit: &Exit| {
            let uniqueness = uniqueness_in_words(exit, wording).filter(|_| is_whole_formula);
            capitalised(&uniqueness.unwrap_or_else(|| exit_in_words(exit, wording)))
        };
        if exits.iter().all(|exit| exit.leaves.is_empty()) {
            page.paragraph(&format!("{from} there is no move."));
        } else {
            page.item(&format!("{from}:"), &Vec::from_iter(exits.iter().map(line)));
        }
    }
}

/// Says for each case of the winning positions where the lines of the strategy lead.
fn write_landings(page: &mut Page, passage: &Passage) {
    let wording = page.wording();
    for landings in passage.argument.landings.chunk_by(|one, next| one.exit.case == next.exit.case) {
        let line = |(index, Landing { line, exit }): (usize, &Landing)| {
            let result = exit_in_words(exit, wording);
            let conditions = wording.conjunction(&passage.argument.strategy.lines[*line].conditions);
            match (index == 0, index + 1 == landings.len()) {
                (true, true) => capitalised(&result),
                (true, false) => format!("If {conditions}, {result}"),
                (false, false) => format!("Otherwise, if {conditions}, {result}"),
                (false, true) => format!("Otherwise, {result}"),
            }
        };
        let from = from_case(passage, &landings[0].exit.case, false, wording);
        page.item(&format!("{from}:"), &Vec::from_iter(landings.iter().enumerate().map(line)));
    }
}
