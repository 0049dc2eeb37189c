//! The kernels against the mex of the options that the rule lists.

use std::collections::HashMap;

use proptest::prelude::*;

use super::Lattice;
use crate::games::Quantity;
use crate::lang::{Arrow, Env};
use crate::sequence::Column;
use crate::testing::seeded;

/// `#` and `@` are small numbers. The first five need only the kernel by rows.
const ITEMS: [&str; 19] = [
    "(x-#,y,z)",
    "(x,y-#,z-@+1)",
    "(x-@+1,y,z-#) if z>0",
    "(x,y,z-23*#)",
    "(x,y-j,z-i) for i in 1..# for j in 0..@",
    "{(x-i,y,z), (x,y-i,z-i)} for i in #..",
    "(x-i+#,y-@*i,z) for i in #..y",
    "(x,y,z-i) for i in #.. step @",
    "(x,y,i) for i in 0..z-#",
    "(i,y-@+1,z) for i in 0..x-1",
    "(x,y,z-i) for i in #..5*@",
    "(x-i,y-i,z) for i in 1..4+@",
    "(x,y,z-s) for s in squares",
    "(x,y,i) for i in z/(#+1)..z-1",
    "(x-1,y,z-i) for i in 0..z/# if y%@==0",
    "(x,y-i,z) for i in 1..y/2",
    "(i,y,z-#) for i in (x*x)%5..x if z%3>0",
    "(x,y,i) for i in (z*@)%7..z-1-(x+z)%3",
    "(x-i,y,z) for i in 1..z",
];

fn grundy(rule: &Arrow, at: [i128; 3], misere: bool, known: &mut HashMap<[i128; 3], u32>) -> u32 {
    if !known.contains_key(&at) {
        let mut options = Vec::new();
        rule.sides[0]
            .options(&mut at.to_vec(), 10_000, false, &mut |left, _| options.push(left.try_into().unwrap()))
            .unwrap();
        let values = Vec::from_iter(options.into_iter().map(|left| grundy(rule, left, misere, known)));
        known.insert(
            at,
            if values.is_empty() { misere.into() } else { (0..).find(|g| !values.contains(g)).unwrap() },
        );
    }
    known[&at]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_kernels_equal_the_definition(
        items in prop::collection::vec((0..ITEMS.len(), 1..4u8, 1..4u8), 1..5),
        slots in Just(vec![0, 1, 2]).prop_shuffle(),
        asked in prop::collection::vec([0..9i128, 0..9i128, 0..80i128], 1..4),
        [misere, wants_grundy, is_short] in any::<[bool; 3]>(),
    ) {
        let item = |&(item, a, b): &(usize, u8, u8)| ITEMS[if is_short { item % 5 } else { item }].replace('#', &a.to_string()).replace('@', &b.to_string());
        let rule = Arrow::parse(&format!("(x,y,z) -> {}", Vec::from_iter(items.iter().map(item)).join(", "))).unwrap();
        let plain = rule.clone().resolve(&rule.coordinates).unwrap();
        let axes = [0, 1, 2].map(|slot| slots.iter().position(|&own| own == slot).unwrap());
        let rule = rule.resolve(&axes.map(|axis| plain.coordinates[axis].clone())).unwrap();
        let (mut lattice, mut known, mut column) = (Lattice::new(&slots, wants_grundy, misere, 1 << 30), HashMap::new(), Column::EMPTY);
        for mut at in asked {
            prop_assert!(lattice.cover(&rule.sides[0], Env { slots: &[0; 3], steps: 10_000 }, &at), "{}", rule);
            let (count, most) = (std::mem::take(&mut at[axes[2]]) as usize + 1, if wants_grundy { u32::MAX } else { 1 });
            lattice.read(if wants_grundy { Quantity::Grundy } else { Quantity::Win }, &at, count, &mut column);
            for index in 0..count {
                at[axes[2]] = index as i128;
                let expected = grundy(&plain, at, misere, &mut known).min(most);
                prop_assert_eq!((column.number(index), lattice.value(&at)), (expected.into(), expected), "{} at {:?}", rule, at);
            }
        }
    }
}
