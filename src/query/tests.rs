//! A kind of game with two coordinates goes through the queries, given only the two traits.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;

use super::*;
use crate::error::Result;
use crate::games::{Convention, Line, Needs, Rule, Schema, Solved};
use crate::lang::HeapRange;
use crate::sequence::Column;

/// Two heaps; take from 1 to k from either. It counts the games that it is started on.
#[derive(Clone, Debug, Default)]
struct TwoHeaps {
    starts: Arc<AtomicUsize>,
    names: Vec<String>,
}

impl Rule for TwoHeaps {
    fn text(&self) -> &str {
        "two heaps"
    }
    fn schema(&self, _: Convention) -> Schema {
        let quantities = vec![Quantity::Win, Quantity::Grundy];
        Schema {
            coordinates: vec!["x".into(), "y".into()],
            periodic: quantities.clone(),
            quantities,
            taken: Vec::new(),
        }
    }
    fn parameters(&self) -> Vec<String> {
        vec!["k".into()]
    }
    fn describe(&self, convention: Convention) -> Description {
        Description {
            rule: "two heaps".into(),
            convention,
            kind: ["game", "rule"],
            built_in: None,
            title: None,
            has_scores: false,
            has_sides: false,
            is_code: false,
            is_given: false,
        }
    }
    fn solver(&self, names: &[String], _: Convention, _: &Needs, _: Limits) -> Result<Box<dyn Solved>> {
        Ok(Box::new(TwoHeaps { names: names.to_vec(), ..self.clone() }))
    }
}

impl Solved for TwoHeaps {
    fn start(&mut self, _: &[i128]) -> Result<()> {
        self.starts.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }
    fn extend(&mut self, _: &[i128], _: &[HeapRange]) -> Result<()> {
        Ok(())
    }
    fn read(&self, quantity: Quantity, line: Line, out: &mut Column) -> Result<()> {
        let value = |heap: BigUint| {
            let slots = [&line.slots[..2], &[heap.try_into().unwrap()]].concat();
            let [k, x, y] =
                ["k", "x", "y"].map(|name| slots[self.names.iter().position(|own| own == name).unwrap()]);
            let grundy = (x % (k + 1)) ^ (y % (k + 1));
            Cell::Integer(if quantity == Quantity::Win { grundy.min(1) } else { grundy })
        };
        *out = line.heaps.iter().map(value).collect();
        Ok(())
    }
}

#[test]
fn a_second_coordinate_is_a_variable_and_starts_no_new_game() {
    let (game, mut context) = (TwoHeaps::default(), Context::new());
    context.threads = Some(1);
    let request =
        Request::of(Arc::new(game.clone()), None).with("k", "2,3").with("y", "0..9").with("x", "0..4");
    let rows = table(&request, &[Quantity::Grundy], &context).unwrap();
    assert_eq!(rows.heading.names(), ["k", "y", "x", "grundy"]);
    let grundy: Vec<_> = rows.collect().unwrap().column(3).collect();
    assert_eq!((grundy.len(), &grundy[5..10]), (100, &[1, 0, 3, 1, 0].map(Cell::Integer)[..]));
    assert_eq!(game.starts.load(Ordering::Relaxed), 2);

    let again = Request::of(Arc::new(game.clone()), None).with("k", 3).with("y", 50).with("x", "0..99");
    table(&again, &[Quantity::Grundy], &context).unwrap().collect().unwrap();
    assert_eq!(game.starts.load(Ordering::Relaxed), 2, "the next query goes on with the last game");

    let checked = check(&request, &["win == (x != y)"], None, &context).unwrap();
    assert_eq!(checked.verdicts[0].counterexample.as_ref().unwrap().place.to_string(), "k=2, y=0, x=3");
    let square = Request::of(Arc::new(game), None).with("k", 2).with("x", "0..6").with("y", "0..4");
    assert_eq!(heatmap(&square, "win", None, &context).unwrap().size(), Xy { x: 5, y: 7 });
}
