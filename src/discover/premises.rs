//! What a request says that its theorems are about, and the moves that such a theorem can try.

use crate::games::Quantity;
use crate::lang::{Domain, Expr, HEAP, Kind, Take};
use crate::prove::Premises;
use crate::request::{Assignment, ParsedRequest};

/// Returns the premises of a theorem about the game of `request` that holds on `domain`.
pub(super) fn premises(request: &ParsedRequest, domain: Domain) -> Premises {
    let coordinates = request.schema().coordinates;
    let along = request.along();
    let order = match request.rule.table() {
        // The variables of a grid from a file are all alike.
        Some(table) if along != HEAP => table.variables.clone(),
        _ => [coordinates.clone(), request.parameters_as_written()].concat(),
    };
    let free = domain.ranges.iter().filter(|range| !range.is_number());
    let mut free_variables = Vec::from_iter(free.map(|range| range.name.clone()));
    free_variables.sort_by_key(|name| order.iter().position(|known| known == name).unwrap_or(usize::MAX));
    Premises {
        rule: request.rule.clone(),
        game: request.game.clone(),
        domain,
        coordinates,
        along,
        free_variables,
        splits: request.splits(),
        interchangeable: Vec::new(),
        asks_only_winner: false,
    }
}

/// Returns the request for all that a theorem is about.
pub(crate) fn request_of(Premises { rule, game, domain, .. }: &Premises) -> ParsedRequest {
    let ranges =
        domain.ranges.iter().filter_map(|range| Some(Assignment::new(&range.name, range.values.clone()?)));
    ParsedRequest {
        assignments: ranges.collect(),
        filters: domain.filters.clone(),
        ..ParsedRequest::new(rule.clone(), game.clone())
    }
}

/// Whether a filter or a range leaves out some positions of a game that the request is about.
pub(super) fn restricts_positions(request: &ParsedRequest) -> bool {
    let schema = request.schema();
    let is_whole =
        |name: &String| request.values(name).is_none_or(|values| values.constant_start() == Some(0));
    let mut filtered = request.filters.iter().flat_map(|filter| filter.names());
    filtered.any(|name| schema.is_positional(&name)) || !schema.coordinates.iter().all(is_whole)
}

/// Returns the rule's moves as amounts, if a formula on `domain` can say which of them wins. The formula must
/// cover every heap, since a move can leave any smaller one.
pub(super) fn candidate_moves(request: &ParsedRequest, domain: &Domain) -> Vec<Take> {
    if restricts_positions(request) || !request.schema().has(Quantity::Move) || request.convention().draws {
        return Vec::new();
    }
    let folded = |expr: &Expr| expr.folded(&|name| domain.fixed_value(name));
    let takes = request.rule.rule().and_then(|rule| rule.takes()).unwrap_or_default();
    let fold_take = |take: &Take| Take {
        guard: take.guard.as_ref().map(folded),
        size: folded(&take.size),
        up_to: take.up_to.as_ref().map(folded),
    };
    let mut takes = Vec::from_iter(takes.iter().map(fold_take));
    takes.retain(|take| !take.guard.as_ref().is_some_and(|guard| matches!(guard.kind, Kind::Number(0))));
    // In an arrow rule, a negative amount makes the heap grow, and then no move is the smallest.
    let may_grow = |take: &Take| take.size.parts().iter().any(|part| matches!(part.kind, Kind::Number(..0)));
    if request.moves().is_none() && takes.iter().any(may_grow) { Vec::new() } else { takes }
}
