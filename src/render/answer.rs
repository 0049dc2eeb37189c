//! What `solve` says of a position, in words.

use crate::error::Result;
use crate::games::WinningMoves;
use crate::phrase::Setting;
use crate::query::{Answers, SolvedPosition};
use crate::text::{abridged, counted, joined};

/// Solves the positions, and gives `out` the game and then each answer in words. It says whether any of them
/// rests on a period that is only observed.
pub fn answers(answers: &Answers, mut out: impl FnMut(&[u8]) -> Result<()>) -> Result<bool> {
    let (mut text, mut is_unproved) = (format!("{}\n\n", answers.job.game), false);
    answers.for_each(|positions| {
        is_unproved |= positions.iter().any(|position| position.is_unproved);
        text.extend(positions.iter().map(words));
        out(std::mem::take(&mut text).as_bytes())
    })?;
    Ok(is_unproved)
}

fn words(SolvedPosition { place, heaps, analysis: answer, is_sum, .. }: &SolvedPosition) -> String {
    let mut place = place.to_string();
    if *is_sum {
        let shown = heaps.iter().take(12).map(abridged).chain((heaps.len() > 12).then(|| "…".to_string()));
        place += &format!("{}heaps {}", if place.is_empty() { "" } else { ", " }, joined(shown, ", "));
    }
    let outcome = if answer.wins { "wins" } else { "loses" };
    let grundy = match (&answer.grundy[..], answer.grundy_sum()) {
        (_, None) => format!("Grundy value not computed: {} asks for it", Setting::Grundy),
        ([_], Some(value)) => format!("Grundy value {value}"),
        (each, Some(sum)) => {
            format!("Grundy value {sum} = {}", joined(each, " xor "))
        }
    };
    let mut text = format!("{place}: the player to move {outcome} ({grundy}).\n");
    let plays = heaps.iter().zip(&answer.moves).zip(1..).filter(|((_, moves), _)| moves.count > 0);
    for ((heap, moves), number) in plays {
        let within = if heaps.len() > 1 {
            format!(" in heap {number} (of size {})", abridged(heap))
        } else {
            String::new()
        };
        text += &format!("  {}\n", list(moves, &within));
    }
    if answer.wins && answer.moves.iter().all(|moves| moves.count == 0) {
        text += "  There is no move, which wins in misère play.\n";
    }
    text
}

fn list(moves: &WinningMoves, within: &str) -> String {
    let sizes = Vec::from_iter(moves.smallest.iter().map(abridged).chain(moves.next.iter().map(abridged)));
    let verb = if moves.next.is_empty() { "take" } else { "leave" };
    let is_whole = moves.is_complete && moves.count == sizes.len() as u128;
    match &sizes[..] {
        [only] if is_whole => format!("Winning move{within}: {verb} {only}."),
        [most @ .., last] if is_whole => {
            format!("Winning moves{within}: {verb} {} or {last}.", most.join(", "))
        }
        _ if moves.is_complete => format!(
            "Winning moves{within}: {verb} {}, … ({} in all).",
            sizes.join(", "),
            counted(moves.count, "move")
        ),
        _ => format!(
            "Winning moves{within}: {verb} {}, … (at least {}).",
            sizes.join(", "),
            counted(moves.count, "move")
        ),
    }
}
