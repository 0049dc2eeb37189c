//! The sentences under the picture of a write-up.

use crate::query::{Exploration, HeapLayout, Lines, View};

/// Says how to read the picture. In one that `is_transposed`, the heaps run down the columns.
pub(super) fn caption(found: &Exploration, is_transposed: bool) -> String {
    let [line, crossing] = if is_transposed { ["column", "rows"] } else { ["row", "columns"] };
    let each = |is_slice: bool| if is_slice { "One slice of the grid: each" } else { "Each" };
    match (&found.view, found.heatmap.frame.span) {
        (View::Heaps, HeapLayout::Folded(width, periodicity)) => {
            let repeats =
                periodicity.and_then(|periodicity| periodicity.found()).is_some_and(|cycle| cycle.period > 1);
            let why = format!(" That is a multiple of the period, so the repeat lines up in {crossing}.");
            format!("The heaps run {width} to a {line}.{}", if repeats { &why } else { "" })
        }
        (View::Heaps, _) if found.heatmap.is_long_sequence() => {
            "Each mark shows the value of a heap.".to_string()
        }
        (View::Heaps, _) => "Each cell is one heap.".to_string(),
        (View::Positions { is_slice }, _) => {
            let lines = match found.lines {
                Some(Lines::Borders(_)) => " The lines are the borders of the sectors.",
                Some(Lines::Rays(_)) => " The losing positions in the picture lie along the lines.",
                None => "",
            };
            format!("{} cell is one position.{lines}", each(*is_slice))
        }
        (View::LosingHeaps { is_slice }, _) => {
            let heap = found.heatmap.job.along();
            format!(
                "{} cell gives the {heap} that makes its position lose. With any other {heap} in the table, the player to \
                 move wins.",
                each(*is_slice)
            )
        }
        (View::Rows { has_marks }, _) => {
            let varying = &found.asked.completed.varying;
            let parameter = &varying[varying.len() - 1].name;
            let marks = format!(" The brackets in a {line} hold one period, which then repeats for ever.");
            format!(
                "{} {line} is the game for one value of {parameter}.{}",
                each(varying.len() > 1),
                if *has_marks { &marks } else { "" }
            )
        }
        (View::Laws, _) => {
            "Each cell is one game, and its colour says which formula gives its period.".to_string()
        }
        (View::Games { is_slice }, _) => {
            format!("{} cell is one game, coloured by its period.", each(*is_slice))
        }
    }
}
