//! The built-in games. They are only data: the engine never sees their claims.

#[derive(Debug)]
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) rule: &'static str,
    /// Each variable, with the first and last of its default values.
    pub(crate) ranges: [(&'static str, u32, u32); 2],
    pub(crate) claims: [&'static str; 2],
    /// The columns of the judge's input, which follow a count.
    pub(crate) judge_fields: [&'static str; 2],
    /// What the problem calls the heap, in lower case.
    pub(crate) judge_heap: &'static str,
    /// The judge's output for one query, as `--print` would give it.
    pub(crate) judge_answer: &'static str,
    /// The judge's words for a win and a loss. If there are none, the judge asks for the smallest winning move.
    pub(crate) judge_words: Option<[&'static str; 2]>,
    /// The values of each of the judge's columns.
    pub(crate) judge_limits: [&'static str; 2],
    /// The most queries that one of the judge's files may hold, if the problem states that.
    pub(crate) judge_most_queries: Option<usize>,
}

pub(crate) static BUILT_IN: [BuiltIn; 2] = [
    BuiltIn {
        name: "cf1194d",
        title: "Codeforces 1194D, \"1-2-K Game\"",
        rule: "1,2,k",
        ranges: [("k", 3, 60), ("n", 0, 150)],
        claims: ["lose iff (k%3 ? n%3==0 : n%(k+1)%3==0 and n%(k+1)!=k)", "period == (k%3 ? 3 : k+1)"],
        judge_fields: ["n", "k"],
        judge_heap: "n",
        judge_answer: "win ? \"Alice\" : \"Bob\"",
        judge_words: Some(["Alice", "Bob"]),
        judge_limits: ["0..10^9", "3..10^9"],
        judge_most_queries: Some(100),
    },
    BuiltIn {
        name: "boj5386",
        title: "Baekjoon 5386, \"Doubloon Game\"",
        rule: "powers(k)",
        ranges: [("k", 1, 60), ("n", 0, 150)],
        claims: ["move == (k%2 ? n%2 : n%(k+1)==k ? k : n%(k+1)%2)", "period == (k%2 ? 2 : k+1)"],
        judge_fields: ["n", "k"],
        judge_heap: "s",
        judge_answer: "move",
        judge_words: None,
        judge_limits: ["1..10^9", "1..100"],
        judge_most_queries: None,
    },
];

impl BuiltIn {
    pub(crate) fn named(name: &str) -> Option<&'static BuiltIn> {
        BUILT_IN.iter().find(|game| game.name.eq_ignore_ascii_case(name.trim()))
    }
}

/// A name that stands for a rule.
#[derive(Debug)]
pub(crate) struct Classic {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// The game's moves in words, with formulas between backticks.
    pub(crate) story: &'static str,
    pub(crate) rule: &'static str,
}

#[rustfmt::skip]
pub(super) static CLASSICS: [Classic; 9] = [
    Classic { name: "nim", title: "Nim", story: "A move takes any positive number of tokens from a heap of `n`.", rule: "all" },
    Classic { name: "kayles", title: "Kayles", story: "There is a row of `n` pins, which is called a heap of size `n`. A move knocks down one pin or two that stand side by side, which may split a row in two.", rule: "0.77" },
    Classic { name: "dawson", title: "Dawson's chess", story: "There is a row of `n` cells, which is called a heap of size `n`. A move marks a cell that is neither marked nor next to a marked one.", rule: "0.137" },
    Classic { name: "officers", title: "Officers", story: "A move takes one token from a heap of `n`, and leaves the rest as one or two heaps, none of them empty.", rule: "0.6" },
    Classic { name: "lasker", title: "Lasker's Nim", story: "A move takes any positive number of tokens from a heap of `n`, or splits a heap in two.", rule: "4.[3]" },
    Classic { name: "grundys_game", title: "Grundy's game", story: "A move splits a heap of `n` tokens into two heaps of different sizes.", rule: "n -> split(a, n-a) for a in 1..(n-1)/2" },
    Classic { name: "wythoff", title: "Wythoff's game", story: "There are two heaps, of `x` and `y` tokens. A move takes any positive number from one heap, or the same number from both.", rule: "(x,y) -> {(x-i,y), (x,y-i), (x-i,y-i)} for i in 1.." },
    Classic { name: "euclid", title: "Euclid's game", story: "There are two numbers, `x` and `y`. A move subtracts from one a positive multiple of the other, and leaves no negative number.", rule: "(x,y) -> (x-i*y,y) for i in 1.. if y>0, (x,y-i*x) for i in 1.. if x>0" },
    Classic { name: "fibonacci_nim", title: "Fibonacci Nim", story: "A move takes from 1 to `m` tokens from a heap of `n`, and the next may take up to twice as many.", rule: "(n,m) -> (n-i,2i) for i in 1..m" },
];

impl Classic {
    pub(crate) fn named(name: &str) -> Option<&'static Classic> {
        CLASSICS.iter().find(|game| game.name.eq_ignore_ascii_case(name.trim()))
    }
}
