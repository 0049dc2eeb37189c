//! What turns a formula's functions into a solution: the winning move, and a `main` that answers a judge.

use crate::games::{Description, Quantity};
use crate::text::joined;

/// A move, or all from one size to another, as code. The `guard` says where it exists.
pub(super) struct Take {
    pub(super) guard: Option<String>,
    pub(super) size: String,
    pub(super) up_to: Option<String>,
}

/// The first of the `arguments` is the heap, and `wins` takes the same ones.
pub(super) fn winning_move(is_c: bool, arguments: &[String], takes: &[Take], overshoots: bool) -> String {
    let (heap, rest) =
        (&arguments[0], String::from_iter(arguments[1..].iter().map(|name| format!(", {name}"))));
    let guarded = |take: &Take, size: &str| match &take.guard {
        Some(guard) if is_c => format!("({guard}) ? {size} : 0"),
        Some(guard) => format!("{size} if {guard} else 0"),
        None => size.to_string(),
    };
    let singles = Vec::from_iter(
        takes.iter().filter(|take| take.up_to.is_none()).map(|take| guarded(take, &take.size)),
    );
    let ranges = Vec::from_iter(
        takes.iter().filter_map(|take| Some((&take.size, guarded(take, take.up_to.as_ref()?)))),
    );
    let cost = if ranges.is_empty() { "" } else { " It tries a range's moves one by one." };
    let remark = format!("The smallest winning move, or 0 if there is none.{cost}");
    if !is_c {
        let (fits, left) = if overshoots {
            (format!("take > 0 < {heap}"), format!("max({heap} - take, 0)"))
        } else {
            (format!("0 < take <= {heap}"), format!("{heap} - take"))
        };
        let lists = (!singles.is_empty())
            .then(|| format!("[{}]", singles.join(", ")))
            .into_iter()
            .chain(ranges.iter().map(|(low, high)| format!("range({low}, ({high}) + 1)")));
        let first = format!("next((take for take in sizes if {fits} and not wins({left}{rest})), 0)");
        let lists = joined(
            lists.enumerate().map(|(index, list)| {
                if index == 0 && !singles.is_empty() { format!("sorted({list})") } else { list }
            }),
            ", ",
        );
        return format!(
            "# {remark}\ndef winning_move({heap}{rest}):\n    firsts = [{first} for sizes in [{lists}]]\n    return min(filter(None, firsts), default=0)\n"
        );
    }
    let (fits, left) = if overshoots {
        (format!("{heap} > 0"), format!("take < {heap} ? {heap} - take : 0"))
    } else {
        (format!("take <= {heap}"), format!("{heap} - take"))
    };
    let mut body = String::from("    long long best = 0;\n");
    if !singles.is_empty() {
        body += &format!(
            "    const long long sizes[] = {{{}}};\n    for (int index = 0; index < {}; index++) {{\n        long long take = sizes[index];\n",
            singles.join(", "),
            singles.len()
        );
        body += &format!(
            "        if (take > 0 && {fits} && (best == 0 || take < best) && !wins({left}{rest})) best = take;\n    }}\n"
        );
    }
    for (low, high) in ranges {
        body += &format!(
            "    for (long long take = {low}; take <= ({high}) && {fits} && (best == 0 || take < best); take++)\n        if (take > 0 && !wins({left}{rest})) best = take;\n"
        );
    }
    format!(
        "// {remark}\nlong long winning_move({}) {{\n{body}    return best;\n}}\n",
        joined(arguments.iter().map(|name| format!("long long {name}")), ", ")
    )
}

/// It reads a count, and then the `arguments` of each query. A built-in game's queries and answers are its judge's.
pub(super) fn main(is_c: bool, game: &Description, arguments: &[String], quantity: Quantity) -> String {
    let judge = game.built_in.filter(|own| quantity == Quantity::Lose && own.judge_fields == arguments);
    let call = |name: &str| format!("{name}({})", arguments.join(", "));
    let (call, words) = match (judge, quantity) {
        (Some(judge), _) => {
            (call(if judge.judge_words.is_some() { "wins" } else { "winning_move" }), judge.judge_words)
        }
        (_, Quantity::Lose) if game.convention.draws => (call("loses"), None),
        (_, Quantity::Lose) => (call("wins"), Some(["First", "Second"])),
        _ => (call(quantity.name()), None),
    };
    if !is_c {
        let answer = words
            .map_or(format!("int({call})"), |[wins, loses]| format!("\"{wins}\" if {call} else \"{loses}\""));
        let read =
            String::from_iter(arguments.iter().map(|name| format!("        {name} = next(numbers)\n")));
        return format!(
            "if __name__ == \"__main__\":\n    import sys\n\n    numbers = map(int, sys.stdin.read().split())\n    for _ in range(next(numbers)):\n{read}        print({answer})\n"
        );
    }
    let print = words.map_or(format!("printf(\"%lld\\n\", (long long){call})"), |[wins, loses]| {
        format!("puts({call} ? \"{wins}\" : \"{loses}\")")
    });
    let (declared, formats, places) = (
        String::from_iter(arguments.iter().map(|name| format!(", {name}"))),
        vec!["%lld"; arguments.len()].join(" "),
        String::from_iter(arguments.iter().map(|name| format!(", &{name}"))),
    );
    format!(
        "int main(void) {{\n    long long queries{declared};\n    if (scanf(\"%lld\", &queries) != 1) return 1;\n    while (queries-- > 0 && scanf(\"{formats}\"{places}) == {})\n        {print};\n    return 0;\n}}\n",
        arguments.len()
    )
}

/// What a whole program needs before its functions.
pub(super) fn includes(is_c: bool) -> &'static str {
    if is_c { "#include <stdio.h>\n\n" } else { "" }
}
