//! The text of emitted code. `.ci/emitted.py` also compiles the code of random rules and compares it with the DP.

use super::says;
use crate::folder::Folder;

fn code(line: &str) -> String {
    Folder::new().out(&format!("discover {line}"))
}

#[test]
fn a_formula_for_some_heaps_gives_no_winning_move() {
    assert!(code("'n -> n-1, n/2 if n>0' --emit python").contains("def winning_move(n)"));
    for part in ["--where 'n%2==0'", "n=5.."] {
        let code = code(&format!("'n -> n-1, n/2 if n>0' {part} --emit python"));
        assert!(code.contains("def wins(n)") && !code.contains("winning_move"), "{code}");
    }
    assert!(!code("1,3,4 --where 'n%2==0' --emit python").contains("winning_move"));
}

#[test]
fn a_grundy_recurrence_says_who_wins_where_no_formula_does() {
    let code = code("1..n/3 --emit python --main");
    assert!(code.contains("proved for every n") && code.contains("return grundy(n) != 0"), "{code}");
    assert!(code.contains(r#"print("First" if wins(n) else "Second")"#), "{code}");
}

#[test]
fn a_case_of_a_formula_has_its_plainest_value() {
    // The values are 0 and 1, and then 2 and 0 in turn.
    let code = code("4.3 --grundy --emit python");
    assert!(code.contains("proved") && !code.contains("trailing_zeros") && !code.contains("% 4"), "{code}");
}

#[test]
fn operators_keep_their_meaning() {
    says("'n -> n-k%3, n/2 if n<0' k=-2 --emit c", 0, &["sizes[] = {1, "]);
    says("'1+(n and 2)' --emit python", 0, &["1 + (n != 0 and 2 != 0)"]);
    says("3..k --misere --emit c", 0, &["floor_mod(n - 3, k + 3)"]);
}

#[test]
fn c_is_refused_or_limited_where_it_would_overflow() {
    says("'n -> n-1 scores 10^19' --emit c", 2, &["do not fit in C's 64 bits", "--emit python"]);
    says("'n -> n-1 scores 10^19' --emit python", 0, &["10000000000000000000"]);
    says("1,10a+1,10b+1 --emit c", 0, &["arguments up to 10^17, and n up to 10^18"]);
}

#[test]
fn arguments_come_in_the_order_of_the_rule() {
    says("a,b b=a.. --emit c", 0, &["int wins(long long n, long long a, long long b)"]);
    says("b,a a=1.. b=a.. --emit python", 0, &["def wins(n, b, a)"]);
}

#[test]
fn the_code_of_a_two_sided_game_says_who_moves_first() {
    says("'left: 1,2; right: 1,3' --emit c --main", 0, &["// Every answer is for Left, moving first."]);
}
