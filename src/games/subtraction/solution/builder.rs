//! Solving one game after another, each only as far as is wanted, in storage that is reused.

use super::lead::Lead;
use super::store::Store;
use super::track::Track;
use super::want::Wants;
use super::{Solution, by_heap, finite, unbounded};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::Convention;
use crate::games::subtraction::engine::Planes;
use crate::games::subtraction::moves::{Finite, Moves};
use crate::games::subtraction::{Subtraction, Values};
use crate::lang::{Env, Members};
use crate::sequence::{Cycle, Periodicity};
use crate::vector::Backend;

#[derive(Debug)]
pub(crate) struct SolutionBuilder {
    pub(crate) budget: Budget,
    backend: Backend,
    /// Whether an observed period answers for the heaps beyond the table.
    pub(crate) trust_observed: bool,
    /// Whether huge moves get a table too, as they must where the segments are what is being checked.
    pub(crate) tables_only: bool,
    members: Members,
    solution: Solution,
}

impl SolutionBuilder {
    pub(crate) fn new(budget: &Budget) -> SolutionBuilder {
        SolutionBuilder::on(Backend::best(), budget)
    }

    pub(crate) fn on(backend: Backend, budget: &Budget) -> SolutionBuilder {
        let solution = Solution {
            moves: Moves::default(),
            convention: Convention::NORMAL,
            planes: Planes::new(backend),
            tracks: [Values::Outcome, Values::Grundy].map(Track::empty),
            steps: budget.limits.steps,
            short_moves: Default::default(),
        };
        SolutionBuilder {
            budget: budget.clone(),
            backend,
            trust_observed: false,
            tables_only: false,
            members: Members::default(),
            solution,
        }
    }

    /// The game last solved.
    pub(crate) fn solution(&self) -> &Solution {
        &self.solution
    }

    #[cfg(test)]
    pub(crate) fn into_solution(self) -> Solution {
        self.solution
    }

    /// Solves `game` at the point whose values are in `slots`, which has room for the heap after them.
    #[inline]
    pub(crate) fn solve(&mut self, game: &Subtraction, slots: &[i128], wants: Wants) -> Result<&Solution> {
        self.start(game, slots).and_then(|()| self.solve_moves(game.convention, wants))
    }

    #[inline]
    pub(crate) fn start(&mut self, game: &Subtraction, slots: &[i128]) -> Result<()> {
        game.moves(Env { slots, budget: &self.budget }, &mut self.members, &mut self.solution.moves)
    }

    /// Solves the game with exactly these moves.
    pub(crate) fn solve_finite(
        &mut self,
        moves: Finite,
        convention: Convention,
        wants: Wants,
    ) -> Result<&Solution> {
        self.solution.moves = Moves::Finite(moves);
        self.solve_moves(convention, wants)
    }

    /// Solves the game last started.
    pub(crate) fn solve_moves(&mut self, convention: Convention, wants: Wants) -> Result<&Solution> {
        self.solution.convention = convention;
        let Solution { moves, planes, tracks, short_moves, .. } = &mut self.solution;
        if matches!(moves, Moves::Infinite(_)) {
            *short_moves = Default::default();
        }
        let mut finite = finite::Work {
            planes,
            budget: &self.budget,
            wants,
            tables_only: self.tables_only,
            started: false,
            outcome_period: None,
        };
        let small_cycles = match moves {
            Moves::Finite(moves) => finite.small_cycles(moves, convention),
            _ => [None; 2],
        };
        for values in [Values::Outcome, Values::Grundy] {
            let track = &mut tracks[values as usize];
            if let (Some(Cycle { preperiod, period }), Moves::Finite(moves)) =
                (small_cycles[values as usize], &moves)
            {
                let cycle = Cycle { preperiod: preperiod as u128, period: period as u128 };
                *track = Track::new(
                    values,
                    Store::Planes,
                    cycle.preperiod + cycle.period,
                    Periodicity::Proved(cycle),
                );
                if convention != Convention::NORMAL {
                    let lead = Lead::of(convention, values, moves.intervals()[0].low, Some(moves.largest()));
                    track.lead_with(lead, finite.planes);
                }
                continue;
            }
            let want = wants[values as usize];
            let constant = |value: i128| {
                Track::new(
                    values,
                    Store::Constant(value),
                    1,
                    Periodicity::Proved(Cycle { preperiod: 0, period: 1 }),
                )
            };
            let mut lead = Lead::NONE;
            *track = match moves {
                _ if want.is_nothing() => Track::empty(values),
                Moves::ByHeap(rule) => by_heap::solve(rule, convention, values, want)?,
                Moves::Finite(moves) if moves.intervals().is_empty() => constant(convention.misere.into()),
                Moves::Finite(moves) if convention.overshoot && values == Values::Grundy => {
                    finite.slide(moves, convention, want)?
                }
                Moves::Finite(moves) => {
                    lead = Lead::of(convention, values, moves.intervals()[0].low, Some(moves.largest()));
                    finite.solve(moves, values, want.after(lead))?
                }
                Moves::Infinite(moves) => match moves.between(1, i128::MAX).next().transpose()? {
                    None => {
                        return Err(Error::input("the game has no move below the limit of 10^36")
                            .help("use smaller moves"));
                    }
                    Some(smallest) => {
                        lead = Lead::of(convention, values, smallest as u128, None);
                        let mut track = match (values, convention.misere, convention.overshoot) {
                            (Values::Outcome, false, true) => constant(1),
                            _ => unbounded::infinite(
                                moves,
                                values,
                                want.after(lead),
                                &mut finite,
                                self.backend,
                            )?,
                        };
                        if convention.overshoot && !moves.members.is_surely_infinite() {
                            unbounded::doubt_overshoot(moves, &mut track, want, &self.budget.limits)?;
                        }
                        track
                    }
                },
            };
            if convention != Convention::NORMAL && lead != Lead::NONE {
                let inner = track.periodicity;
                track.lead_with(lead, finite.planes);
                track.repeat = if self.trust_observed { inner.found() } else { track.repeat };
            } else if self.trust_observed {
                track.repeat = track.periodicity.found();
            }
        }
        // A search that the budget has ended looks like one that found nothing.
        self.budget.check()?;
        Ok(&self.solution)
    }
}
