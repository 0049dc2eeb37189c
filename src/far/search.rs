//! Looks briefly for the theorem of a game, and keeps it for the whole query.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::proved::Proved;
use super::solver::TheoremSolver;
use crate::discover::{Finder, claim_task};
use crate::error::Result;
use crate::games::{Citation, Lookup, Quantity, Solver, Theorems, WantedGame};
use crate::lang::{Rule, SetExpression};
use crate::limits::Limits;
use crate::prove::claims::Arithmetic;
use crate::prove::{Effort, Proof, Theorem};
use crate::request::{Assignment, HeapUse, ParsedRequest};
use crate::sweep::Context;

/// The tables of a search are too small to show what a larger value of a parameter does.
const LARGEST_FIXED: u128 = 1000;
/// No one table or proof of a search takes more work than this.
const MOST_WORK: u64 = 2_000_000_000;

/// The games that one search is about.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Scope {
    /// The query's games, with the ends of their ranges removed.
    Asked,
    /// The one game with these parameters.
    Single(Vec<i128>),
    /// The games with any parameters from 1.
    All,
}

/// The result of one search. Threads that want it while it runs wait for it.
type Searched = Arc<OnceLock<Result<Option<Arc<Proved>>>>>;

/// The theorems about the games of one query.
struct TheoremSearch {
    asked: ParsedRequest,
    rule: Arc<Rule>,
    context: Context,
    /// A theorem that the query has found already, which spares it a search.
    given: Option<Arc<Proved>>,
    /// The searches so far, by their scope and by whether they were for Grundy values.
    searches: Mutex<FxHashMap<(Scope, bool), Searched>>,
}

/// Returns the request for all positions of the games of `request`. A parameter that varies goes on without end.
pub(crate) fn whole_family(request: &ParsedRequest) -> ParsedRequest {
    let parameters = request.rule.parameters();
    let mut whole = ParsedRequest::new(request.rule.clone(), request.game.clone());
    for range in request.assignments.iter().filter(|range| parameters.contains(&range.name)) {
        let is_assigned = |name: &String| whole.assigns(name);
        let values = match range.values.opened() {
            _ if range.values.is_number() => range.values.clone(),
            Some(opened) if opened.names().iter().all(is_assigned) => opened,
            _ => SetExpression::onwards(1),
        };
        whole.assignments.push(Assignment::new(&range.name, values));
    }
    whole
}

/// Returns the theorems about the games of a request. Nothing is searched for until a position needs it. There are none
/// for a game with no rule, with draws or with scores.
pub(crate) fn theorems(request: &ParsedRequest, context: &Context) -> Option<Arc<dyn Theorems>> {
    theorems_beside(None, request, context)
}

/// Returns the [`theorems`] of a request, among which is one that was `found` for it, if that is proved.
pub(crate) fn theorems_beside(
    found: Option<&Theorem>,
    request: &ParsedRequest,
    context: &Context,
) -> Option<Arc<dyn Theorems>> {
    let rule = request.rule.rule()?.clone();
    if request.convention().draws || request.schema().has(Quantity::Score) {
        return None;
    }
    let mut context = context.alone();
    // The limit on cells is for what the user asks, and the explorer sets it as low as 1.
    context.limits.cells = Limits::DEFAULT.cells;
    context.most_work = Some(context.most_work.unwrap_or(MOST_WORK).min(MOST_WORK));
    let given = found.and_then(|theorem| Proved::new(theorem.clone(), &context)).map(Arc::new);
    Some(Arc::new(TheoremSearch {
        asked: whole_family(request),
        rule,
        context,
        given,
        searches: Mutex::default(),
    }))
}

impl TheoremSearch {
    fn fixed_values(&self) -> impl Iterator<Item = i128> {
        self.asked.assignments.iter().filter_map(|range| range.values.as_number())
    }

    fn has_several_games(&self) -> bool {
        self.fixed_values().count() < self.rule.parameters.len()
    }

    /// Lists the searches that may find a theorem for one game. One that serves all the query's games comes first.
    fn scopes(&self, parameters: &[i128]) -> Vec<Scope> {
        let is_small = |value: i128| value.unsigned_abs() <= LARGEST_FIXED;
        // The theorem of one finite list is its period, which the engine has sought already.
        let is_finite_list = self.asked.moves().is_some_and(|moves| {
            !moves.set.may_be_endless() && !moves.names().contains(&self.rule.coordinates[0])
        });
        let mut scopes = Vec::new();
        if self.has_several_games() && self.fixed_values().all(is_small) {
            scopes.push(Scope::Asked);
        }
        if !is_finite_list && parameters.iter().copied().all(is_small) {
            scopes.push(Scope::Single(parameters.to_vec()));
        }
        if !self.asked.assignments.is_empty() {
            scopes.push(Scope::All);
        }
        scopes
    }

    /// Whether the prover can read the moves of these games, and show that play ends.
    fn allows_induction(&self, request: &ParsedRequest) -> Result<bool> {
        let whole = request.endless();
        let job = whole.shortened(&|_| 1)?.job(&[], HeapUse::Always, &self.context)?;
        let Some(task) = claim_task(&whole, &job, Effort::SHORT.automata, &self.context)? else {
            return Ok(false);
        };
        let Some(mut arithmetic) = Arithmetic::new(&task)? else { return Ok(false) };
        Ok(arithmetic.order()?.is_some())
    }

    fn search(&self, scope: &Scope, quantity: Quantity) -> Result<Option<Arc<Proved>>> {
        let fixed = |(name, &value): (&String, &i128)| Assignment::new(name, SetExpression::number(value));
        let assignments = match scope {
            Scope::Asked => self.asked.assignments.clone(),
            Scope::Single(values) => self.rule.parameters.iter().zip(values).map(fixed).collect(),
            Scope::All => Vec::new(),
        };
        let request = ParsedRequest { assignments, ..self.asked.clone() };
        // Any proof but those by induction and by segments rests on periods, which the engine has sought already.
        let may_have_segments = request.moves().is_some() && !matches!(scope, Scope::Single(_));
        let find = || {
            if !may_have_segments && !self.allows_induction(&request)? {
                return Ok(None);
            }
            let effort = Effort::SHORT.without_fitting();
            Finder::new(request, quantity, effort, &self.context)?
                .seeking_laws()
                .find(Proof::Omitted)
                .map(Some)
        };
        let found = match find() {
            Ok(Some(found)) => found,
            Err(error) if error.is_fatal() => return Err(error),
            _ => return Ok(None),
        };
        Ok(found.theorem().and_then(|theorem| Proved::new(theorem.clone(), &self.context)).map(Arc::new))
    }

    /// Returns a theorem that covers the game with these `parameters`, for who loses or, if `is_grundy`, for its values.
    fn theorem(
        &self,
        parameters: &[i128],
        is_grundy: bool,
        lookup: Lookup,
    ) -> Result<Option<(Arc<Proved>, Citation)>> {
        let quantity = if is_grundy { Quantity::Grundy } else { Quantity::Lose };
        let serves =
            |proved: &Arc<Proved>| (proved.gives_grundy() || !is_grundy) && proved.covers(parameters);
        if let Some(proved) = self.given.clone().filter(serves) {
            let citation = Citation { claim: proved.claim.clone() };
            return Ok(Some((proved, citation)));
        }
        for scope in self.scopes(parameters) {
            let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
            let key = (scope.clone(), is_grundy);
            let searched = match lookup {
                Lookup::Known => searches.get(&key).filter(|searched| searched.get().is_some()).cloned(),
                Lookup::Search => Some(searches.entry(key).or_default().clone()),
            };
            drop(searches);
            // A later scope must not answer for an earlier one that another thread may be about to search.
            let Some(searched) = searched else { break };
            let proved = searched.get_or_init(|| self.search(&scope, quantity)).clone()?;
            if let Some(proved) = proved.filter(serves) {
                let is_one_of_many = matches!(scope, Scope::Single(_)) && self.has_several_games();
                let citation = Citation { claim: proved.claim.clone().filter(|_| !is_one_of_many) };
                return Ok(Some((proved, citation)));
            }
        }
        Ok(None)
    }
}

impl Theorems for TheoremSearch {
    fn solver(&self, game: WantedGame, lookup: Lookup) -> Result<Option<(Box<dyn Solver>, Citation)>> {
        // Who wins after a split follows only from the Grundy values of its parts.
        let is_grundy = game.needs_grundy || self.rule.splits();
        let found = self.theorem(&game.parameters, is_grundy, lookup)?;
        Ok(found.map(|(proved, citation)| {
            (Box::new(TheoremSolver::new(proved, game)) as Box<dyn Solver>, citation)
        }))
    }
}
