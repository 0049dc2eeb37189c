//! Positions beyond the table, which proved theorems answer.

use super::{Folder, out, printed, rows, run, says};

const NOTE: &str = "beyond the table, the answers come from";
const TWO_HEAPS: &str = "'(x,y) -> {(x-i,y), (x,y-i)} for i in 1..k'";

/// Wythoff's losing pair with this gap, by floor(d*phi) = (d + floor(d*sqrt 5)) / 2.
fn wythoff_pair(gap: u128) -> (u128, u128) {
    let smaller = (gap + (5 * gap * gap).isqrt()) / 2;
    (smaller, smaller + gap)
}

#[test]
fn solve_gives_the_winning_moves_and_cites_the_theorem() {
    says(
        "solve wythoff x=10^18 y=5",
        0,
        &["wins", "Winning move: leave (3,5).", "follows from the proved theorem"],
    );
    says("solve 1..n/2 n=2^60+4", 0, &["Winning move: take 5.", "beyond the table"]);
    says(
        "solve lasker --heaps 10^18+3,7",
        0,
        &["Grundy value 1000000000000000012 = 1000000000000000004 xor 8"],
    );
    says("solve wythoff x=10^18 y=5 --why", 0, &["Leaving (3,5) wins", "They have 11 moves"]);
    assert!(!out("solve wythoff x=100 y=5").contains("theorem"));
}

#[test]
fn an_answer_does_not_depend_on_those_before_it() {
    let game = "'(x,y) -> (x-1,y-2), (x-2,y-1), (x-1,y)' x=10^18";
    let last = |line: &str| out(line).split("\nx=").last().unwrap().to_string();
    assert_eq!(last(&format!("solve {game} y=10^18,5")), last(&format!("solve {game} y=5")));
}

#[test]
fn tables_and_pictures_make_a_note() {
    let (x, y) = wythoff_pair(10u128.pow(17));
    let ran = run(&format!("table wythoff x={x} y={y}..{y}+1 --next"));
    assert_eq!(ran.out, format!("x,y,win,next\n{x},{y},0,\n{x},{},1,\"({x},{y})\"\n", y + 1));
    assert_eq!(ran.err.matches(NOTE).count(), 1, "{ran:?}");
    says(&format!("heatmap wythoff x={x}..{x}+9 y={y}..{y}+9 -o far.svg"), 0, &[NOTE]);
    assert_eq!(run("table wythoff x=0..9 y=0..9").err, "");
}

#[test]
fn a_family_answers_for_huge_parameters_on_any_number_of_threads() {
    let line = format!("table {TWO_HEAPS} k=10^9..10^9+3 x=10^18 y=10^9+2 --next");
    let table = rows(&format!("{line} --threads 1"));
    assert_eq!(table, rows(&format!("{line} --threads 3")));
    // The heaps leave the remainders 1 and 1, 4 and 0, 9 and 10^9+2, and 16 and 10^9+2.
    assert!(table[0].ends_with(",0,"), "{table:?}");
    assert!(table[2].ends_with(",1,\"(1000000000000000000,9)\""), "{table:?}");
}

#[test]
fn counts_over_huge_ranges() {
    let (x, y) = wythoff_pair(10u128.pow(17));
    assert_eq!(printed(&format!("solve wythoff x={x} y=0..{y}-1 --count")), "0");
    assert_eq!(printed(&format!("solve wythoff x={x} y=0..{y} --count")), "1");
    // The losing heaps from 1 on are 2^j - 1, and 2^332 < 10^100 < 2^333.
    assert_eq!(printed("solve 1..n/2 n=1..10^100 --count"), "332");
}

#[test]
fn a_proved_recurrence_gives_the_values_and_the_moves_of_a_sum() {
    assert_eq!(
        printed("solve 1..n/2 n=10^18,2*10^18+1 --print grundy"),
        "500000000000000000 500000000000000000"
    );
    // After the losing heap h, the first that cannot move to it is h+h/2+1.
    let losing = std::iter::successors(Some(2_u64), |heap| Some(heap + heap / 2 + 1)).nth(90).unwrap();
    assert_eq!(printed(&format!("solve 1..n/3 n={losing}..{losing}+1 --print win")), "0 1");
    // The values are 2^59 and 2^59+1, and the only option of the second heap with the first value is the first heap.
    says("solve 1..n/2 --heaps 2^60,2^60+2", 0, &["take 2", "beyond the table"]);
}

#[test]
fn proved_laws_answer_for_large_parameters() {
    // Here c is a multiple of b+1, so the period is c+1, and the heap c wins although b+1 divides it.
    let line = "solve 1..b,c b=10^9 c=3*10^9+3 n=10^8*(c+1),10^8*(c+1)+b+1,10^8*(c+1)+c --print win";
    assert_eq!(printed(line), "0 0 1");
    assert_eq!(printed("solve 1..b,c b=10^9 c=3*10^9+3 n=10^8*(c+1)+b+1+12345 --print move"), "12345");
}

#[test]
fn what_is_not_proved_stays_undecided() {
    // The formula for Euclid's game is only fitted.
    let ran = run("solve euclid x=10^18 y=10^17+1 --print win --max-steps 20000");
    assert!(ran.status != Some(0) && ran.out.is_empty(), "{ran:?}");
    let ran = run("table wythoff x=10^18 y=5 --remoteness --max-steps 200000");
    assert!(ran.status != Some(0) && ran.err.contains("does not give `remoteness`"), "{ran:?}");
}

#[test]
fn check_says_what_it_compared_with_even_after_resuming() {
    let folder = Folder::new();
    let line = "check 1..n/2 n=2^60-9..2^60+9 --claim 'lose iff popcount(n+1)==1' --checkpoint job";
    let report = folder.out(line);
    assert!(
        report.contains("holds: 19 cells") && report.contains("compared with the proved theorem"),
        "{report}"
    );
    assert_eq!(folder.out(line), report);
    says(
        "check 1..n/2 n=2^60-9..2^60+9 --claim win",
        1,
        &["n=1152921504606846975", "compared with the proved"],
    );
    assert!(!out("check 1..n/2 n=0..99 --claim 'lose iff popcount(n+1)==1'").contains("theorem"));
}

#[test]
fn a_table_that_the_limits_cut_short_goes_on_with_the_same_values() {
    for line in ["table 1..n/2 n=2^21-40..2^21+40 --move", "solve 1..n/2 n=5..3000000 --count"] {
        let (cut_short, whole) = (run(&format!("{line} --max-memory 4M")), run(line));
        assert!(cut_short.err.contains(NOTE) && !whole.err.contains(NOTE), "{cut_short:?}");
        assert_eq!(cut_short.out, whole.out);
    }
}
