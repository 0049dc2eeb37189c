//! Dense tables against the plain definition, on random rules.

use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::*;

use super::layout::{Layout, Order, for_each_position};
use super::program::{Options, Program, Stage};
use super::{DenseTable, Settings};
use crate::budget::Budget;
use crate::games::goal::Goal;
use crate::games::instance::Instance;
use crate::games::plain::PlainSolver;
use crate::lang::{Rule, samples};
use crate::sequence::Bits;
use crate::testing::drawn;

fn table_of(text: &str, goal: Goal, misere: bool, reading_order: &[usize]) -> (Instance, DenseTable) {
    let game = Instance::new(&Arc::new(Rule::parse(text).unwrap()), &[], &Budget::default());
    (
        game,
        DenseTable::new(Settings {
            goal,
            misere,
            scores_amount: false,
            reading_order: reading_order.to_vec(),
        }),
    )
}

/// Moves on two heaps that are rays or nested runs, or that narrowly fail to be. Each lowers 2x + 3y.
const RUNS: &[&str] = &[
    "(x-i,y) for i in #..",
    "(x-i,y) for i in 1..x+1-#",
    "(x,y-2*i) for i in 1..y/#",
    "(i,y) for i in @-1..x-1 step #",
    "(x+i,y-i) for i in #.. step @",
    "(x-2*i,y+i) for i in 1..",
    "(x/2,y-i) for i in 1.. if x%@==0",
    "(x-i,y-j) for j in 0..# for i in 1..",
    "(x-i,y-i*j) for j in 1..5+# for i in 1..",
    "(x-i,i) for i in #..y",
    "(i,0) for i in @..min(x-1,y) if (x+y)%#==0",
    "(x-#,y)",
    "(x,y-#)",
];

/// Compares the tables of random `rules` with the definition, up to some `corners`. It returns each table that was made.
fn compared(
    rules: impl Strategy<Value = String>,
    goals: &'static [Goal],
    corners: [Range<i128>; 2],
    count: usize,
) -> Vec<DenseTable> {
    let cases =
        (rules, prop::sample::select(goals), any::<[bool; 2]>(), prop::collection::vec(corners, 1..4));
    let mut tables = Vec::new();
    for (text, goal, [misere, is_transposed], corners) in drawn(cases, count) {
        let (goal, misere) = if text.contains("scores") { (Goal::Score, false) } else { (goal, misere) };
        let order: &[usize] = match text.contains("(x,y)") {
            true if is_transposed => &[1, 0],
            true => &[0, 1],
            false => &[0],
        };
        let ((game, mut table), mut plain) =
            (table_of(&text, goal, misere, order), PlainSolver::new(&text, goal, misere));
        for [x, y] in corners {
            let position = |x: i128, y: i128| if order.len() == 1 { vec![x + 45 * y] } else { vec![x, y] };
            if !table.cover(&game, &position(x, y), &Budget::default()).unwrap() {
                continue;
            }
            for position in (0..=y).flat_map(|y| (0..=x).map(move |x| position(x, y))) {
                for side in 0..game.rule.sides.len() {
                    assert!(table.holds(&position), "{text} at {position:?}");
                    assert_eq!(
                        table.value(&position, side),
                        plain.value(&position, side),
                        "{text} at {position:?} for {goal:?}"
                    );
                }
            }
        }
        tables.extend((table.done > 0).then_some(table));
    }
    tables
}

/// How many of the `tables` have an outermost stage whose options pass the `test`.
fn with_options(tables: &[DenseTable], test: impl Fn(&Layout, &Options) -> bool) -> usize {
    let passes = |(layout, programs): &&(Layout, Vec<Program>)| {
        let mut stages = programs.iter().flat_map(|program| &program.stages);
        stages.any(|stage| matches!(stage, Stage::Options(options) if test(layout, options)))
    };
    tables.iter().filter_map(|table| table.plan.as_ref()).filter(passes).count()
}

#[test]
fn a_table_equals_the_definition() {
    let tables =
        compared(samples::any_rule(), &[Goal::Win, Goal::Grundy, Goal::Remoteness], [0..45, 0..12], 300);
    assert!(tables.len() > 250, "only {} tables were made", tables.len());
    for bytes in [1, 4] {
        let has_width =
            |table: &&DenseTable| table.settings.goal == Goal::Grundy && table.storage.entry_bytes() == bytes;
        let count = tables.iter().filter(has_width).count();
        assert!(count >= 5, "only {count} tables have Grundy values of {bytes} bytes");
    }
}

#[test]
fn rays_and_nested_runs_equal_the_definition() {
    let tables = compared(samples::rule("(x,y)", RUNS, false), &[Goal::Win], [20..45, 20..45], 120);
    let is_weighted = |layout: &Layout| matches!(layout.order, Order::Weighted(_));
    let counts = [
        with_options(&tables, |layout, options| options.ray.is_some() && is_weighted(layout)),
        with_options(&tables, |layout, options| options.ray.is_some() && !is_weighted(layout)),
        with_options(&tables, |layout, options| options.ray.is_some() && layout.sides == 2),
        with_options(&tables, |_, options| {
            options.shared_by.is_none() && options.run.is_some_and(|run| run.is_nested)
        }),
    ];
    assert!(counts.iter().all(|&count| count >= 5), "too few tables have rays or nested runs: {counts:?}");
}

#[test]
fn a_ray_that_only_a_larger_box_has_reads_the_earlier_rows() {
    let text = "(x,y) -> (x-i,y) for i in 1.. if x>20, (x-i,y-i) for i in 1.. if x>5, (x,y-1)";
    let ((game, mut table), mut plain) =
        (table_of(text, Goal::Win, false, &[0, 1]), PlainSolver::new(text, Goal::Win, false));
    for x in 0..45 {
        assert!(table.cover(&game, &[x, 39], &Budget::default()).unwrap());
        (0..40).for_each(|y| assert_eq!(table.value(&[x, y], 0), plain.value(&[x, y], 0), "at {x}, {y}"));
    }
    assert_eq!(with_options(&[table], |_, options| options.ray.is_some()), 1);
}

#[test]
fn diagonals_of_three_heaps_equal_the_definition() {
    // Each move lowers the sum of the heaps.
    const ITEMS: &[&str] =
        &["(a-i,b,c) for i in #..", "(a+i,b-2*i,c) for i in 1..", "(a,b+1,c-#-1)", "(a,b/2,c) if b>0"];
    let cases = (samples::moves(ITEMS.to_vec(), false), any::<[bool; 2]>(), [0..9i128, 0..9i128, 0..9i128]);
    let mut weighted = 0;
    for (moves, [has_swaps, wants_grundy], corner) in drawn(cases, 60) {
        let text = format!("(a,b,c) -> {moves}{}", if has_swaps { ", (b,a-1,c), (c,b,a-1)" } else { "" });
        let goal = if wants_grundy { Goal::Grundy } else { Goal::Win };
        let ((game, mut table), mut plain) =
            (table_of(&text, goal, false, &[0, 1, 2]), PlainSolver::new(&text, goal, false));
        assert!(table.cover(&game, &corner, &Budget::default()).unwrap(), "{text}");
        weighted += usize::from(matches!(table.layout().unwrap().order, Order::Weighted(_)));
        for_each_position(&corner.map(|far| 0..far + 1), &mut |position| {
            assert_eq!(table.value(position, 0), plain.value(position, 0), "{text} at {position:?}");
        });
    }
    assert!(weighted >= 20, "only {weighted} tables have a weighted order");
}

#[test]
fn the_previous_cell_is_an_option_like_any_other() {
    let items = ["n-1", "n-1 if n%(100*#)>0", "n-1-(n%(200*#)==0)", "n-#-1", "n/(#+1) if n>0"];
    let rules = any::<bool>().prop_flat_map(move |scores| samples::rule("n", &items, scores));
    assert_eq!(compared(rules, &[Goal::Grundy, Goal::Remoteness], [44..45, 0..25], 80).len(), 80);
}

#[test]
fn grundy_values_take_more_than_a_byte_once_they_can_be_large() {
    for (text, modulus) in
        [("n -> n-i for i in 1..62", 63), ("n -> n-i for i in 1..63", 64), ("n -> 0..n-1", 301)]
    {
        let (game, mut table) = table_of(text, Goal::Grundy, false, &[0]);
        for heap in 0..=300 {
            assert!(table.cover(&game, &[heap], &Budget::default()).unwrap());
            assert_eq!(table.value(&[heap], 0), heap % modulus, "{text}");
        }
    }
}

#[test]
fn a_line_is_read_as_its_cells_are() {
    let moves = "(x,y) -> (x-1,y), (x,y-2), (x/3,y/2) if x+y>0";
    let sides = format!("left: {moves}; right: (x,y) -> (x-2,y), (x,y/3) if y>0");
    for (text, goal) in [(moves, Goal::Win), (moves, Goal::Grundy), (&sides, Goal::Win)] {
        let (game, mut table) = table_of(text, goal, false, &[0, 1]);
        assert!(table.cover(&game, &[199, 199], &Budget::default()).unwrap());
        for (axis, line, first) in drawn((0..2usize, 0..200i128, 0..200i128), 30) {
            let position = |heap: i128| if axis == 0 { [heap, line] } else { [line, heap] };
            let expected = Vec::from_iter((first..200).map(|heap| table.value(&position(heap), 0)));
            let (mut values, mut zeros) = (Vec::new(), Bits::default());
            table.read(&position(first), 0, axis, expected.len(), &mut values);
            table.read_zeros(&position(first), axis, expected.len(), &mut zeros);
            assert_eq!(values, expected, "{text}");
            assert!(
                (0..zeros.len()).map(|cell| zeros.get(cell)).eq(expected.iter().map(|&value| value == 0)),
                "{text}"
            );
        }
    }
}

#[test]
fn threads_give_the_same_table() {
    let rules = [
        ("(x,y) -> (x-i*y,y) for i in 1.. if y>0, (x,y-i*x) for i in 1.. if x>0", Goal::Grundy),
        ("(x,y) -> (x-2,y+1), (x+1,y-2), (x/3,y) if x>0", Goal::Grundy),
        ("(x,y) -> (x-i,y-2*i) for i in 1.., (x-i,i) for i in 1..y/9, (x,y/2) if y>0", Goal::Win),
        ("(x,y) -> (x-i,y) for i in 2.., (x+i,y-i) for i in 1..", Goal::Win),
    ];
    for (text, goal) in rules {
        let values = [1, 3].map(|threads| {
            let ((game, mut table), mut values) = (table_of(text, goal, false, &[0, 1]), Vec::new());
            table.threads = threads;
            assert!(table.cover(&game, &[300, 600], &Budget::default()).unwrap(), "{text}");
            (0..=300).for_each(|x| table.read(&[x, 0], 0, 1, 601, &mut values));
            values
        });
        assert!(values[0] == values[1], "{text}");
    }
}

#[test]
fn a_rule_whose_play_can_return_or_fail_has_no_table() {
    for text in ["n -> n-1, n+1 if n==700", "n -> n-1, n if n%601==600", "n -> n-1-1/(n-800)^2"] {
        let (game, mut table) = table_of(text, Goal::Win, false, &[0]);
        assert!(!table.cover(&game, &[1000], &Budget::default()).unwrap(), "{text}");
    }
}
