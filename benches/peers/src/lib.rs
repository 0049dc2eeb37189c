//! Other people's solvers, called as their documentation shows.

use cgt::short::impartial::games::subtraction::Sub;
use ogs::{NaiveSolver, RC2Solver, RCSolver, Solver};

/// The Grundy preperiod and period by `ogs`, from a table that doubles from 4·max(S). The moves are at most 255.
pub fn ogs_period(moves: &[u64]) -> (usize, usize) {
    let largest: u64 = moves.iter().copied().max().expect("a move");
    // In an octal code, 3 allows taking that many tokens without splitting the heap.
    let digits = (1..=largest).map(|size| if moves.contains(&size) { b'3' } else { b'0' });
    let code: Vec<u8> = b"0.".iter().copied().chain(digits).collect();
    let mut solver: NaiveSolver = NaiveSolver::new(ogs::Game::from_ascii(&code).expect("an octal code"));
    loop {
        let more: usize = solver.nimbers().len().max(4 * largest as usize);
        solver.by_ref().take(more).for_each(drop);
        if let Some(found) = solver.game().period(solver.nimbers()) {
            return found;
        }
    }
}

/// The first Grundy values by `cgt`.
pub fn cgt_values(moves: &[u64], heaps: usize) -> Vec<u8> {
    let game: Sub = Sub::new(moves.iter().map(|&size| size as u32).collect());
    game.grundy_sequence().take(heaps).map(|nimber| nimber.value() as u8).collect()
}

/// One of the methods of `ogs`: the first Grundy values of an octal code, and any period that they prove.
pub type Method = fn(&str, usize) -> (Vec<u16>, Option<(usize, usize)>);

/// All of them that skip splits.
pub const OGS_METHODS: [Method; 4] =
    [by::<RCSolver<true>>, by::<RCSolver<false>>, by::<RC2Solver<true>>, by::<RC2Solver<false>>];

fn by<S: Solver<Stats = ()>>(code: &str, heaps: usize) -> (Vec<u16>, Option<(usize, usize)>) {
    let mut solver = S::with_capacity(ogs::Game::from_ascii(code.as_bytes()).expect("an octal code"), heaps);
    (solver.by_ref().take(heaps).collect(), solver.period())
}
