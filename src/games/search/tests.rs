//! Random rules, each written both as text and as plain loops, against the definition of a Grundy value.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;

use crate::games::{Convention, Line, Needs, Quantity, Rule};
use crate::lang::{Arrow, HeapRange};
use crate::limits::Limits;
use crate::sequence::Column;
use crate::testing::seeded;

type Position = (i128, i128);
type Options = fn(i128, i128, i128) -> Vec<Vec<Position>>;

fn each(position: impl Fn(i128) -> Option<Position>) -> Vec<Vec<Position>> {
    (1..400).flat_map(position).map(|left| vec![left]).collect()
}

/// `#` is a small number, which the function gets last. Every move lowers 2x + 3y in each part.
const ITEMS: [(&str, Options); 11] = [
    ("(x-#,y)", |x, y, a| vec![vec![(x - a, y)]]),
    ("(x+1,y-#)", |x, y, a| vec![vec![(x + 1, y - a)]]),
    ("(x-i,y) for i in #..", |x, y, a| each(|i| (i >= a).then_some((x - i, y)))),
    ("{(x-i^2,y), (x,y-#*i)} for i in 1..", |x, y, a| {
        [each(|i| Some((x - i * i, y))), each(|i| Some((x, y - a * i)))].concat()
    }),
    ("(x-i*y,y) for i in 1.. if y>=#", |x, y, a| each(|i| (y >= a).then_some((x - i * y, y)))),
    ("(x-2^i,y) for i in 1..10^9 if i!=#", |x, y, a| each(|i| (i != a && i < 20).then(|| (x - (1 << i), y)))),
    ("(x-(i-5)^2-#,y) for i in 1..", |x, y, a| each(|i| Some((x - (i - 5) * (i - 5) - a, y)))),
    ("(x/2,y) if x>=# else (x,y-1)", |x, y, a| vec![vec![if x >= a { (x / 2, y) } else { (x, y - 1) }]]),
    ("(x-i,y-j) for i in 1..# if i<y for j in i..3", |x, y, a| {
        (1..=a.min(y - 1)).flat_map(|i| (i..=3).map(move |j| vec![(x - i, y - j)])).collect()
    }),
    ("split((i,y), (x-i-#,y)) for i in 0..", |x, y, a| {
        (0..400).map(|i| vec![(i, y), (x - i - a, y)]).collect()
    }),
    ("split((x,y/2) for i in 1..#, (x-1,0)) if y>0", |x, y, a| {
        Vec::from_iter((y > 0).then(|| [vec![(x, y / 2); a as usize], vec![(x - 1, 0)]].concat()))
    }),
];

fn grundy(at: Position, items: &[(usize, i128)], misere: bool, known: &mut HashMap<Position, i128>) -> i128 {
    if !known.contains_key(&at) {
        let options = items.iter().flat_map(|&(item, a)| ITEMS[item].1(at.0, at.1, a));
        let values: BTreeSet<_> = options
            .filter(|parts| parts.iter().all(|part| part.0 >= 0 && part.1 >= 0))
            .map(|parts| parts.iter().fold(0, |sum, &part| sum ^ grundy(part, items, misere, known)))
            .collect();
        known.insert(
            at,
            if values.is_empty() { misere.into() } else { (0..).find(|g| !values.contains(g)).unwrap() },
        );
    }
    known[&at]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_search_equals_the_definition(items in prop::collection::vec((0..ITEMS.len(), 1..4i128), 1..4), misere: bool, rows in [0..14i128, 0..14i128]) {
        let text = Vec::from_iter(items.iter().map(|&(item, a)| ITEMS[item].0.replace('#', &a.to_string()))).join(", ");
        let typed = Arrow::parse(&format!("(x,y) -> {text}")).unwrap().unwrap();
        let understood = Arrow::parse(&typed.to_string()).unwrap().unwrap();
        let (misere, mut known, mut column) = (misere && !typed.splits(), HashMap::new(), Column::EMPTY);
        for rule in [typed, understood] {
            let (names, convention) = (["y", "x"].map(String::from), Convention::NORMAL.with_misere(misere));
            let solved = rule.solver(&names, convention, &Needs::default(), Limits::DEFAULT).unwrap();
            for y in rows {
                let line = Line { slots: &[y, 0], heaps: &HeapRange::consecutive(3u8, 70u8) };
                for quantity in [Quantity::Grundy, Quantity::Win] {
                    solved.read(quantity, line, &mut column).unwrap();
                    let most = if quantity == Quantity::Win { 1 } else { i128::MAX };
                    let expected = Vec::from_iter((3..73).map(|x| grundy((x, y), &items, misere, &mut known).min(most)));
                    prop_assert_eq!(Vec::from_iter((0..70).map(|index| column.number(index))), expected, "{}", rule);
                }
            }
        }
    }
}
