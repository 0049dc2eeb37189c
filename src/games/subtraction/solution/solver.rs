//! Solving one game after another, each only as far as is wanted, in storage that is reused.

use num_traits::ToPrimitive;

use super::lead::Lead;
use super::store::Store;
use super::track::Track;
use super::{Solution, finite, unbounded};
use crate::error::{Error, Result};
use crate::games::Convention;
use crate::games::subtraction::engine::Planes;
use crate::games::subtraction::moves::{Finite, Moves};
use crate::games::subtraction::period::{Cycle, Periodicity};
use crate::games::subtraction::{Subtraction, Values};
use crate::lang::{Env, HeapRange, Members};
use crate::limits::Limits;
use crate::vector::Backend;

/// What is wanted of one sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Want {
    pub(crate) period: bool,
    /// One past the largest heap that will be read; `u128::MAX` stands for anything larger.
    pub(crate) heaps: u128,
    /// The same for the heaps that any table can reach, which are answered even if a far one is not.
    pub(crate) near_heaps: u64,
    /// How many heaps will be read, which decides whether a table is worth making.
    pub(crate) cells: u128,
    /// Whether to give up rather than take seconds.
    pub(crate) if_cheap: bool,
}

impl Want {
    pub(crate) const PERIOD: Want = Want { period: true, heaps: 0, near_heaps: 0, cells: 0, if_cheap: false };

    /// Every heap below `heaps`.
    pub(crate) fn table(heaps: u128) -> Want {
        Want { heaps, cells: heaps, ..Want::default() }
    }

    /// Adds the heaps of `range`.
    pub(crate) fn reading(self, range: &HeapRange, values: Values) -> Want {
        let heaps = range.largest().to_u128().map_or(u128::MAX, |heap| heap.saturating_add(1));
        let near_heaps =
            u64::try_from(heaps).ok().filter(|&heaps| heaps <= unbounded::reach(values)).unwrap_or(0);
        let cells = self.cells.saturating_add(range.count.to_u128().unwrap_or(u128::MAX));
        Want { heaps: self.heaps.max(heaps), near_heaps: self.near_heaps.max(near_heaps), cells, ..self }
    }

    pub(super) fn is_nothing(&self) -> bool {
        !self.period && self.heaps == 0
    }

    fn after(self, lead: Lead) -> Want {
        Want { heaps: self.heaps.saturating_sub(lead.length), ..self }
    }
}

/// For the outcomes, then for the Grundy values: indexed by `Values`.
pub(crate) type Wants = [Want; 2];

#[derive(Debug)]
pub(crate) struct Solver {
    pub(crate) limits: Limits,
    backend: Backend,
    /// Whether an observed period answers for the heaps beyond the table.
    pub(crate) trust_observed: bool,
    /// Whether huge moves get a table too, as they must where the segments are what is being checked.
    pub(crate) tables_only: bool,
    members: Members,
    solution: Solution,
}

impl Solver {
    pub(crate) fn new(limits: Limits) -> Solver {
        Solver::on(Backend::best(), limits)
    }

    pub(crate) fn on(backend: Backend, limits: Limits) -> Solver {
        let solution = Solution {
            moves: Moves::default(),
            convention: Convention::NORMAL,
            planes: Planes::new(backend),
            tracks: [Values::Outcome, Values::Grundy].map(Track::empty),
            steps: limits.steps,
        };
        Solver {
            limits,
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

    pub(crate) fn into_solution(self) -> Solution {
        self.solution
    }

    /// Solves `game` at the point whose values are in `slots`, which has room for the heap after them.
    #[inline]
    pub(crate) fn solve(&mut self, game: &Subtraction, slots: &[i128], wants: Wants) -> Result<&Solution> {
        game.moves(Env { slots, steps: self.limits.steps }, &mut self.members, &mut self.solution.moves)?;
        self.solve_moves(game.convention, wants)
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

    fn solve_moves(&mut self, convention: Convention, wants: Wants) -> Result<&Solution> {
        self.solution.convention = convention;
        let Solution { moves, planes, tracks, .. } = &mut self.solution;
        let mut finite = finite::Work {
            planes,
            limits: &self.limits,
            wants,
            tables_only: self.tables_only,
            started: false,
            outcome_period: None,
        };
        for values in [Values::Outcome, Values::Grundy] {
            let (want, track) = (wants[values as usize], &mut tracks[values as usize]);
            let constant = |value: i128| {
                Track::new(values, Store::Constant(value), 1, Periodicity::Proved(Cycle::CONSTANT))
            };
            let mut lead = Lead::NONE;
            *track = match moves {
                _ if want.is_nothing() => Track::empty(values),
                Moves::ByHeap(rule) => unbounded::by_heap(rule, convention, values, want, &self.limits)?,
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
                            unbounded::doubt_overshoot(moves, &mut track, want, &self.limits)?;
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
        Ok(&self.solution)
    }
}

#[inline]
pub(super) fn within_memory(bytes: u128, limits: &Limits) -> Result<()> {
    if bytes <= limits.memory.into() { Ok(()) } else { Err(too_large(bytes, limits)) }
}

#[cold]
fn too_large(bytes: u128, limits: &Limits) -> Error {
    let megabytes = bytes.div_ceil(1 << 20);
    Error::input(format!(
        "this game needs about {} KB for its tables, past the memory limit of {} KB",
        bytes.div_ceil(1 << 10),
        limits.memory >> 10
    ))
    .help(format!("raise it with --max-memory {megabytes}M, or ask for fewer heaps"))
}
