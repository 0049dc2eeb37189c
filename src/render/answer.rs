//! What `solve` says of a position, in words.

use num_bigint::BigUint;

use super::counted;
use crate::games::subtraction::solution::{Answer, WinningMoves};
use crate::sweep::abridged;

/// `place` names the position, as in "k=3, n=10".
pub(crate) fn words(place: &str, heaps: &[BigUint], answer: &Answer) -> String {
    let outcome = if answer.wins { "wins" } else { "loses" };
    let grundy = match (&answer.grundy[..], answer.grundy_sum()) {
        (_, None) => "Grundy value not computed: --grundy asks for it".to_string(),
        ([_], Some(value)) => format!("Grundy value {value}"),
        (each, Some(sum)) => {
            format!(
                "Grundy value {sum} = {}",
                each.iter().map(i128::to_string).collect::<Vec<String>>().join(" xor ")
            )
        }
    };
    let mut text = format!("{place}: the player to move {outcome} ({grundy}).\n");
    let plays = heaps.iter().zip(&answer.moves).zip(1..).filter(|((_, moves), _)| !moves.smallest.is_empty());
    for ((heap, moves), number) in plays {
        let within = if heaps.len() > 1 {
            format!(" in heap {number} (of size {})", abridged(heap))
        } else {
            String::new()
        };
        text += &format!("  {}\n", list(moves, &within));
    }
    if answer.wins && answer.smallest_move().is_none() {
        text += "  There is no move, which wins in misère play.\n";
    }
    text
}

fn list(moves: &WinningMoves, within: &str) -> String {
    let sizes: Vec<String> = moves.smallest.iter().map(abridged).collect();
    let is_whole = moves.is_complete && moves.count == sizes.len() as u128;
    match &sizes[..] {
        [only] if is_whole => format!("Winning move{within}: take {only}."),
        [most @ .., last] if is_whole => {
            format!("Winning moves{within}: take {} or {last}.", most.join(", "))
        }
        _ if moves.is_complete => format!(
            "Winning moves{within}: take {}, … ({} in all).",
            sizes.join(", "),
            counted(moves.count, "move")
        ),
        _ => format!(
            "Winning moves{within}: take {}, … (at least {}).",
            sizes.join(", "),
            counted(moves.count, "move")
        ),
    }
}
