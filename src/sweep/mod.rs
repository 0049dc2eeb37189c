//! Running one game over a grid: the points, their heaps, and ordered parallel streaming.

mod block;
mod claims;
mod computed;
mod counterexample;
mod cursor;
mod grid;
mod job;
mod ordered;
mod pieces;
mod point;
mod request;
mod run;

pub(crate) use block::{Block, abridged};
pub(crate) use claims::{Claims, Finding, Verdict, Verdicts};
pub(crate) use computed::{Computed, Needs};
pub(crate) use counterexample::Counterexample;
pub(crate) use grid::{PointList, Shard};
pub(crate) use job::{Job, no_point};
pub(crate) use point::{Point, Site};
pub(crate) use request::{HeapUse, Request};
pub(crate) use run::{Outlet, Part, Sweep, pool};
