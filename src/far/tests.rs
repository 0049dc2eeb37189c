//! Compares what theorems say with the engine, at positions that both reach.

use std::sync::Arc;

use num_bigint::BigUint;
use proptest::prelude::*;

use super::bisection::HeapFormula;
use super::proved::Proved;
use super::solver::TheoremSolver;
use crate::budget::Budget;
use crate::discover::Finder;
use crate::games::{Analysis, Convention, Line, Listing, Needs, Quantity, Solver, WantedGame, parse_game};
use crate::lang::{Env, Expression, HeapRange};
use crate::prove::{Argument, Effort, Proof, Theorem};
use crate::request::ParsedRequest;
use crate::sequence::Column;
use crate::sweep::Context;
use crate::testing::drawn;

fn theorem(game: &str, quantity: Quantity, convention: Convention) -> Theorem {
    let (rule, _) = parse_game(game).unwrap();
    let request = ParsedRequest::new(rule.clone(), rule.describe(convention));
    let finder = Finder::new(request, quantity, Effort::SHORT, &Context::new()).unwrap();
    finder.seeking_laws().find(Proof::Omitted).unwrap().theorem().unwrap().clone()
}

/// Returns what each side's analysis says of the winner and of the moves in each part.
fn play(analysis: &Analysis) -> String {
    let moves = analysis.moves.iter().enumerate().filter(|(_, moves)| moves.count > 0);
    let moves = Vec::from_iter(moves.map(|(part, moves)| (part, &moves.smallest, &moves.next, moves.count)));
    format!("{} {moves:?} {:?}", analysis.wins, analysis.right_first.as_deref().map(play))
}

/// Compares values, moves and counts at random positions, both by trying the options and by the automata.
fn agrees_with_the_engine(game: &str, quantity: Quantity, misere: bool, largest: i128) {
    let convention = Convention::NORMAL.with_misere(misere);
    let theorem = theorem(game, quantity, convention);
    let definition = theorem.premises.rule.clone();
    let has_laws = matches!(theorem.argument, Argument::Cases { .. });
    let proved = Arc::new(Proved::new(theorem, &Context::new()).expect("the theorem is proved"));
    let counts_by_automaton = proved.recurrence().is_none() && !has_laws;
    let (rule, budget) = (proved.rule.clone(), Budget::default());
    let names = [&rule.parameters[..], &rule.coordinates].concat();
    let coordinates = Vec::from_iter(rule.position_slots());
    let mut quantities = definition.schema(convention).quantities;
    quantities.retain(|&read| read != Quantity::Remoteness && (read != Quantity::Grundy || read == quantity));
    let has_sums = quantity == Quantity::Grundy && !misere;
    let needs = Needs { sums: has_sums, ..Needs::values(&quantities) };

    let numbers = |count: usize, values: std::ops::Range<i128>| prop::collection::vec(values, count);
    let draw =
        (numbers(rule.parameters.len(), 1..7), numbers(2 * coordinates.len(), 0..largest), 1..40u8, 1..4u8);
    for (parameters, parts, count, step) in drawn(draw, 25) {
        let slots = [&parameters[..], &parts[..coordinates.len()]].concat();
        let parts = Vec::from_iter(parts.iter().map(|&part| BigUint::from(part as u128)));
        let position = &parts[..coordinates.len()];
        let heaps = HeapRange {
            step: step.into(),
            ..HeapRange::consecutive(position[position.len() - 1].clone(), count)
        };
        let line = Line { slots: &slots, heaps: &heaps };
        let mut engine = definition.solver(&names, convention, &needs, &budget).unwrap();
        engine.start(&slots).unwrap();
        engine.extend(&slots, &[HeapRange::consecutive(0u8, largest as u128 + 120)]).unwrap();
        let read = |solver: &dyn Solver, quantity: Quantity| {
            let mut column = Column::EMPTY;
            solver.read(quantity, line, &mut column).unwrap();
            Vec::from_iter((0..column.len()).map(|index| column.cell(index).to_string()))
        };
        let by_theorem = || {
            let parameters = parameters.clone();
            let game =
                WantedGame { parameters, coordinates: &coordinates, needs_grundy: false, budget: &budget };
            TheoremSolver::new(proved.clone(), game)
        };
        for &quantity in &quantities {
            assert_eq!(
                read(&by_theorem(), quantity),
                read(&*engine, quantity),
                "{game}: {quantity:?} from {slots:?}"
            );
        }
        for solver in [by_theorem(), by_theorem().by_automata()] {
            for heaps in [position].into_iter().chain(has_sums.then_some(&parts[..])) {
                let analyse =
                    |solver: &dyn Solver| play(&solver.analyse(heaps, Listing::counted(3)).unwrap());
                assert_eq!(analyse(&solver), analyse(&*engine), "{game}: {parameters:?} at {heaps:?}");
            }
        }
        let losing = read(&*engine, Quantity::Lose).iter().filter(|&lose| lose == "1").count();
        if counts_by_automaton {
            let counted =
                by_theorem().by_automata().count_losing(line).expect("the theorem has an automaton");
            assert_eq!(counted.unwrap(), losing.into(), "{game}: from {slots:?} by {step}");
        }
    }
}

#[test]
fn fibonacci_digits() {
    agrees_with_the_engine("(x,y) -> {(x-i,y), (x,y-i), (x-i,y-i)} for i in 1..", Quantity::Lose, false, 60);
}

#[test]
fn binary_digits_and_sums() {
    agrees_with_the_engine("(x,y) -> {(x-i,y), (x,y-i)} for i in 1..", Quantity::Grundy, false, 40);
}

#[test]
fn a_parameter_as_a_modulus() {
    agrees_with_the_engine("(x,y) -> {(x-i,y), (x,y-i)} for i in 1..k", Quantity::Lose, false, 40);
}

#[test]
fn laws_that_no_automaton_reads() {
    agrees_with_the_engine("1..b,c", Quantity::Lose, false, 100);
}

#[test]
fn bisection_finds_the_heaps_that_trying_each_does() {
    let formulas = ["n%a%b == 0", "n%(a+b) < a and n != 2b", "(n/a)%2", "n < b ? n : (n-b)%a", "(n-50)%a"];
    let draw =
        (prop::sample::select(formulas.to_vec()), 1..30i128, 1..30i128, 0..3i128, 0..60i128, 60..200i128);
    for (text, a, b, value, first, last) in drawn(draw, 300) {
        let expr = Expression::new(text, &["a", "n", "b"].map(String::from)).unwrap().number;
        let formula =
            HeapFormula { expr: &expr, point: &[a, 0, b], heap_slot: 1, budget: &Budget::default() };
        let runs = formula.runs_with_value(value, vec![first..=last]).unwrap().unwrap();
        let has_value = |&heap: &i128| expr.eval(Env::unmetered(&[a, heap, b])).unwrap() == value;
        let expected = Vec::from_iter((first..=last).rev().filter(has_value));
        assert_eq!(Vec::from_iter(runs.into_iter().flat_map(Iterator::rev)), expected, "{text}: {a}, {b}");
    }
}

#[test]
fn a_list_that_reads_the_heap() {
    agrees_with_the_engine("1..n/2", Quantity::Lose, false, 300);
}

#[test]
fn a_recurrence() {
    for game in ["1..n/2", "1..n/3", "1..(n+1)/2", "1..2n/3", "n -> n/2+1..n-1"] {
        agrees_with_the_engine(game, Quantity::Grundy, false, 200);
    }
}

#[test]
fn misere_play_and_many_winning_moves() {
    agrees_with_the_engine("(x,y) -> (x-i,y) for i in 1.., (x-i,y-1) for i in 0..", Quantity::Lose, true, 30);
    agrees_with_the_engine("(x,y) -> (x-i,y-j) for i in 1.. step 2 for j in 0..", Quantity::Lose, false, 20);
}

#[test]
fn a_digit_automaton() {
    agrees_with_the_engine("n -> n-1, n/3 if n>0", Quantity::Lose, false, 500);
}

#[test]
fn a_code_that_splits() {
    agrees_with_the_engine("4.[3]", Quantity::Grundy, false, 60);
}

#[test]
fn two_sides() {
    let game = "left: (x,y) -> (x-i,y) for i in 1..; right: (x,y) -> (x,y-i) for i in 1..";
    agrees_with_the_engine(game, Quantity::Lose, false, 20);
}

#[test]
fn a_theorem_that_is_only_fitted_never_answers() {
    let mut theorem = theorem("1..n/2", Quantity::Lose, Convention::NORMAL);
    assert!(Proved::new(theorem.clone(), &Context::new()).is_some());
    theorem.argument = Argument::Tested { obstacle: None };
    assert!(Proved::new(theorem, &Context::new()).is_none());
}
