//! The values of drawn positions, and the output that a judge expects for them.

use std::cmp::Reverse;

use super::space::Space;
use crate::error::Result;
use crate::far;
use crate::games::{Citation, JudgeAnswer, Line, Needs, Quantity};
use crate::lang::HeapRange;
use crate::place::Place;
use crate::prove::Theorem;
use crate::sequence::{Cell, Column};
use crate::sweep::Context;

/// Computes a quantity at each position, by the engine or by a proved theorem. `cite` hears of each use of a theorem.
pub(super) fn values(
    space: &Space,
    found: Option<&Theorem>,
    quantity: Quantity,
    positions: &[&[i128]],
    mut cite: impl FnMut(Citation),
    context: &Context,
) -> Result<Vec<i128>> {
    let (request, heap) = (&space.request, space.heap);
    let order = Vec::from_iter((0..space.names.len()).filter(|&slot| slot != heap).chain([heap]));
    let names = Vec::from_iter(order.iter().map(|&slot| space.names[slot].clone()));
    let mut solver = request.rule.solver_with_theorems(
        far::theorems_beside(found, request, context).as_ref(),
        &names,
        request.convention(),
        &Needs::values(&[quantity]),
        &context.budget(),
    )?;
    // By games, and the largest position of each first, so that one table serves them all.
    let game = |index: usize| Vec::from_iter(space.parameters.iter().map(|&slot| positions[index][slot]));
    let mut indices = Vec::from_iter(0..positions.len());
    indices.sort_by_cached_key(|&index| (game(index), Reverse(positions[index])));

    let (mut values, mut started, mut column) = (vec![0; positions.len()], None, Column::EMPTY);
    for index in indices {
        let slots = Vec::from_iter(order.iter().map(|&slot| positions[index][slot]));
        let heaps = [HeapRange::consecutive(positions[index][heap] as u128, 1u8)];
        let mut read = || {
            context.cancel.check()?;
            if started.replace(game(index)) != started {
                solver.start(&slots)?;
            }
            solver.extend(&slots, &heaps)?;
            solver.read(quantity, Line { slots: &slots, heaps: &heaps[0] }, &mut column)
        };
        read().map_err(|error| {
            error
                .at(Place::of(&names, &slots))
                .help("with no proved formula, the ranges must be within reach of `solve`")
        })?;
        values[index] = column.number(0);
        solver.take_citation().into_iter().for_each(&mut cite);
    }
    Ok(values)
}

/// Returns what the program from `discover --emit c --main` prints for each position.
pub(super) fn expected_output(
    space: &Space,
    found: Option<&Theorem>,
    positions: &[&[i128]],
    context: &Context,
) -> Result<Vec<Cell>> {
    let request = &space.request;
    let known = if request.schema().has(Quantity::Score) { Quantity::Score } else { Quantity::Win };
    let answer = JudgeAnswer::new(known, request.convention(), request.game.built_in);
    let mut cited = None;
    let cite = |citation: Citation| {
        if cited.as_ref() != Some(&citation) {
            context.note(&citation.note());
            cited = Some(citation);
        }
    };
    let cell = |value: i128| match answer {
        JudgeAnswer::Winner([wins, loses]) => Cell::Text(if value != 0 { wins } else { loses }.to_string()),
        JudgeAnswer::Number(_) => Cell::Integer(value),
    };
    Ok(values(space, found, answer.quantity(), positions, cite, context)?.into_iter().map(cell).collect())
}
