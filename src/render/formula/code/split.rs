//! The winning move of an octal game, as a function that tries a bounded number of splits.

use super::language::{Language, Type};
use super::program::Program;
use crate::games::{Plan, Quantity};
use crate::prove::{Conclusion, Theorem};
use crate::sequence::Cycle;
use crate::text::joined;

/// Defines `split_with_value` if the theorem gives the periodic Grundy values of an octal code that splits heaps.
pub(crate) fn define_split_with_value(program: &mut Program, theorem: &Theorem) {
    let premises = &theorem.premises;
    let (Plan::Code(_, code), Conclusion::Rows { rows, .. }) =
        (premises.rule.plan(premises.game.convention), &theorem.conclusion)
    else {
        return;
    };
    let (Some(digits), [row]) = (code.splitting_octal_digits(), &rows[..]) else { return };
    let covers_every_heap = premises.domain.filters.is_empty()
        && premises.domain.values(&premises.along).is_some_and(|heaps| heaps.constant_start() == Some(0));
    if theorem.quantity() != Some(Quantity::Grundy) || row.saltus != 0 || !covers_every_heap {
        return;
    }

    // Moving one period from the smaller part to the larger changes no value, once both are past the preperiod.
    let Cycle { preperiod, period } = row.cycle;
    let bound = preperiod.max(1) + period;
    let (language, heap) = (program.language, program.name(&premises.along));
    let digits = joined(digits, ", ");
    let body = match language {
        Language::C => vec![
            format!("static const int digits[] = {{{digits}}};"),
            format!(
                "for (int take = 0; take < (int)(sizeof digits / sizeof *digits) && take <= {heap}; take++)"
            ),
            format!(
                "    for (long long small = 0; small < {bound} && small <= ({heap} - take) / 2; small++) {{"
            ),
            format!("        long long large = {heap} - take - small;"),
            "        int is_legal = digits[take] >> ((small > 0) + (large > 0)) & 1;".to_string(),
            "        if (is_legal && (grundy(small) ^ grundy(large)) == value) {".to_string(),
            "            next[0] = small;".to_string(),
            "            next[1] = large;".to_string(),
            "            return 1;".to_string(),
            "        }".to_string(),
            "    }".to_string(),
            "return 0;".to_string(),
        ],
        Language::Python => vec![
            format!("for take, digit in enumerate([{digits}]):"),
            format!("    for small in range(min({bound}, ({heap} - take) // 2 + 1)):"),
            format!("        large = {heap} - take - small"),
            "        is_legal = digit >> ((small > 0) + (large > 0)) & 1".to_string(),
            "        if is_legal and grundy(small) ^ grundy(large) == value:".to_string(),
            "            return small, large".to_string(),
            "return None".to_string(),
        ],
    };
    let remarks = [
        "Finds a move that leaves two parts, perhaps empty, whose values have this XOR.".to_string(),
        language
            .pick("It puts them in next and returns 1, or else returns 0.", "It returns them, or else None.")
            .to_string(),
        format!(
            "To win one heap, ask for 0. In a sum whose values have the XOR s, ask each heap for grundy({heap}) ^ s."
        ),
        format!(
            "Bit i of a digit allows a move that leaves i parts. By the period, a smaller part below {bound} is enough."
        ),
    ];
    let arguments = [heap, "value".to_string()];
    let function =
        language.function_with_output(Type::Int, "split_with_value", &arguments, Some("next"), &body);
    program.add(String::from_iter(remarks.iter().map(|remark| language.comment(remark))) + &function);
}
