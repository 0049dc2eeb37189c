//! Explore subtraction games: two players take turns removing an allowed number of tokens from a heap,
//! and whoever cannot move loses. This is the library behind the `nimscope` command.
//!
//! ```
//! use nimscope::{Evidence, Game};
//!
//! let game = Game::parse("1,2,k")?.with("k", 999)?;
//! assert_eq!(game.outcomes(4)?, [false, true, true, false]);
//!
//! let period = game.period()?;
//! assert_eq!((period.period(), period.evidence()), (Some(1000), Evidence::Proved));
//!
//! let answer = game.solve(10u128.pow(18) + 999)?;
//! assert_eq!(answer.smallest_move(), Some(999));
//! # Ok::<(), nimscope::Error>(())
//! ```
//!
//! *Win* and *lose* always speak of the player to move, and heaps count from 0.

mod api;
mod cli;
mod error;
mod games;
mod io;
mod lang;
mod limits;
mod prove;
mod render;
mod sequence;
mod sweep;
#[cfg(test)]
mod testing;
mod vector;

pub use api::{Answer, Formula, Game, Period, Table};
pub use cli::run_command;
pub use error::{Error, ErrorKind};
pub use games::Convention;
pub use games::subtraction::period::Evidence;
