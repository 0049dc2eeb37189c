//! What sets mean.

use super::{assert_refused, members};
use crate::lang::SetExpression;

#[rustfmt::skip]
const KNOWN: &[(&str, &[i128])] = &[
    ("1,2,k", &[1, 2, 3]), ("{4, 1, 4}", &[1, 4]), ("[2,5]", &[2, 5]), ("(2, 5)", &[2, 5]), ("1 3 4", &[1, 3, 4]),
    ("S = {1,3,4}", &[1, 3, 4]), ("S(1,2,3)", &[1, 2, 3]), ("k,2k+1,3k+1", &[3, 7, 10]), ("1 k-1", &[1, 2]),
    ("1, k -1", &[1, 2]), ("(k -1)*2, 1", &[1, 4]), ("2 (k+1)", &[2, 4]), ("{}", &[]), ("5..3", &[]), ("1~k", &[1, 2, 3]),
    ("(k+1)..5", &[4, 5]), ("3..13 step 3", &[3, 6, 9, 12]), ("9..1 step -4", &[1, 5, 9]), ("98..", &[98, 99, 100]),
    ("1,2,...,k", &[1, 2, 3]), ("3,6,…,12,20", &[3, 6, 9, 12, 20]), ("1 2 ... 4", &[1, 2, 3, 4]),
    ("10,40,70,...", &[10, 40, 70, 100]), ("1,4,16...", &[1, 4, 16, 64]), ("1,K,K^2,...", &[1, 3, 9, 27, 81]),
    ("1,k-2,(k-2)^2,...", &[1]), ("5,10,20,...,50", &[5, 10, 20, 40]), ("10k,20k,30k,...", &[30, 60, 90]),
    ("1,8,27,...", &[1, 8, 27, 64]), ("1,1,2,3,5,...,13", &[1, 2, 3, 5, 8, 13]), ("49,64,81,...", &[49, 64, 81, 100]),
    ("2,3,5,...,12", &[2, 3, 5, 7, 11]), ("powers(1)", &[1]), ("factorials", &[1, 2, 6, 24]),
    ("triangular except 10..", &[1, 3, 6]), ("prime_powers except 12..", &[1, 2, 3, 4, 5, 7, 8, 9, 11]),
    ("palindromes except 3..80", &[1, 2, 88, 99]), ("all except 2, 4..99", &[1, 3, 100]),
    ("all except (2.. step 2), (5.. step 2), 1", &[3]), ("i^3+1 for i in 0..", &[1, 2, 9, 28, 65]),
    ("p for p in primes if p%4==1 if p<30", &[5, 13, 17, 29]), ("(i-3)^2*10 for i in 0..", &[0, 10, 40, 90]),
    ("1, k if k>2, 7 if k<2", &[1, 3]), ("i*j for i in 1..3 if i!=2 for j in i..4 if j%2", &[1, 3, 9]),
    ("{1,2} if k>5 else 4..5 if k>1", &[4, 5]), ("{i, 10i} for i in 1..2", &[1, 2, 10, 20]), ("(1 if k<2 else 2) if k", &[2]),
    ("2^i-1 for i in 3..", &[7, 15, 31, 63]), ("(i if i%2 else 0) for i in 1..3", &[0, 1, 3]),
    ("k*i for i in (j^2 for j in 1..3), 2", &[2, 3, 12, 27]), ("1..n/4", &[1, 2, 3]),
    ("divisors(n) except n", &[1, 2, 3, 4, 6]), ("divisors(0)", &[]), ("digits(100n+7)", &[1, 2, 7]),
    ("divisors(n) except 2..3, 1..2, 6..", &[4]), ("divisors(n) except 3, (2..8 step 2)", &[1, 12]),
];

#[test]
fn sets_mean_what_readers_expect() {
    for &(text, expected) in KNOWN {
        assert_eq!(members(text).map_err(|error| error.to_string()).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_set_as_understood_reads_back_the_same() {
    for &(text, expected) in KNOWN {
        let shown: String = SetExpression::parse(text).unwrap().set.braced();
        assert_eq!(
            members(&shown).map_err(|error| error.to_string()).as_deref(),
            Ok(expected),
            "{text} as {shown}"
        );
    }
}

#[test]
fn unclear_sets_are_refused_with_what_to_write() {
    #[rustfmt::skip]
    let refused: &[(&str, &str)] = &[
        ("1,2,...", "`1,2,3,...` or `1,2,4,...`"), ("1...5", "1..5"), ("1,3,...,10", "third"), ("1,5,6,...", "fit no"),
        ("1 k -1", "k-1"), ("3 -1", "k-1"), ("1,2 3", "comma"), ("1,,2", "expected a value"), ("1;2", "commas"),
        ("0..1,000,000", "1_000_000"), ("1..5 step 0", "step"), ("5.. step -1", "without end"), ("sqares", "`squares`"),
        ("powers", "powers(2)"), ("powers(-2)", "below 1"), ("100-i for i in 1..", "cannot tell"),
        ("i%5+1 for i in 0..", "cannot tell"), ("i for i in 1..1e9 if i%2", "--max-steps"), ("1..3 for i in 1..", "no end"),
        ("i*j for i in 1..1e4 for j in 1..1e4 if j%2", "--max-steps"), ("k/2,k,2k,...", "only add"),
        ("k*i for i in 1,2,3", "braces"),
    ];
    for &(text, expected) in refused {
        assert_refused(members(text), text, expected);
    }
}

#[test]
fn named_sequences_can_be_entered_anywhere() {
    use crate::lang::sequence::Sequence;
    for sequence in Sequence::ALL {
        let all: Vec<i128> = sequence.between(1, 130_000).flatten().collect();
        for low in [2, 10, 99, 100, 121, 1000, 1002, 9999, 109_000] {
            let expected: Vec<i128> =
                all.iter().copied().filter(|member| (low..=low + 300).contains(member)).collect();
            assert_eq!(
                sequence.between(low, low + 300).flatten().collect::<Vec<i128>>(),
                expected,
                "{sequence:?} from {low}"
            );
        }
        for modulus in 1..60 {
            let mut marks: Vec<bool> = vec![false; modulus];
            sequence.mark_residues(4, &mut marks);
            assert!(
                all.iter().all(|&member| member <= 4 || marks[member as usize % modulus]),
                "{sequence:?} modulo {modulus}"
            );
        }
    }
}
