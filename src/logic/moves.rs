//! A rule, as cases whose values are its moves from the position in the slots.

use super::{Case, OutOfReach, Reached, Translator, either, some};
use crate::automata::{Statement, Term};
use crate::lang::{Expr, Set, Span, Target};

/// Parts of one option.
const MOST_PARTS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Move {
    /// The coordinates of each part that it leaves.
    pub(crate) parts: Vec<Vec<Term>>,
    /// The member of a list of moves that it is.
    pub(crate) size: Option<Term>,
}

fn leaving(position: Vec<Term>) -> Move {
    Move { parts: vec![position], size: None }
}

impl Translator {
    /// The moves that exist. The slots must be those that `rule` was resolved with, and no more.
    pub(crate) fn moves(&mut self, rule: &Target, overshoots: bool) -> Reached<Vec<Case<Move>>> {
        self.begin();
        let exists = |case: Case<Move>| {
            let is_natural =
                Statement::all(case.value.parts.iter().flatten().map(|own| Statement::at_most(0, own)));
            case.given(is_natural)
        };
        Ok(self.targets(rule, overshoots)?.into_iter().flat_map(exists).collect())
    }

    /// The moves that take the `sizes` from `heap`.
    pub(crate) fn taking(
        &mut self,
        heap: &Term,
        sizes: &[Case],
        overshoots: bool,
        span: Span,
    ) -> Reached<Vec<Case<Move>>> {
        self.each(sizes, span, |_, size| {
            let legal = Statement::at_most(1, size) & Statement::at_most(1, heap);
            let left =
                either(Statement::at_most(size, heap), heap.clone() - size, if overshoots { 0 } else { -1 });
            let left = left.into_iter().filter(|case| case.value != (-1).into());
            Ok(left
                .flat_map(|case| {
                    case.with(Move { size: Some(size.clone()), ..leaving(vec![case.value.clone()]) })
                        .given(legal.clone())
                })
                .collect())
        })
    }

    pub(crate) fn position(&mut self, parts: &[Expr]) -> Reached<Vec<Case<Vec<Term>>>> {
        parts.iter().try_fold(vec![Case::always(Vec::new())], |begun, part| {
            let values = self.cases(part)?;
            self.each(&begun, part.span, |_, begun| {
                Ok(values
                    .iter()
                    .map(|case| case.with([&begun[..], std::slice::from_ref(&case.value)].concat()))
                    .collect())
            })
        })
    }

    fn heaps(&mut self, set: &Set) -> Reached<Vec<Case<Move>>> {
        if set.may_be_endless() {
            return Err(OutOfReach(set.span));
        }
        Ok(self.members(set)?.iter().map(|case| case.with(leaving(vec![case.value.clone()]))).collect())
    }

    fn targets(&mut self, target: &Target, overshoots: bool) -> Reached<Vec<Case<Move>>> {
        match target {
            Target::Position(parts) => {
                Ok(self.position(parts)?.iter().map(|case| case.with(leaving(case.value.clone()))).collect())
            }
            Target::Take { heap, moves, is_fixed } => {
                let (heaps, sizes) = (self.cases(heap)?, self.members(moves)?);
                self.require(
                    !(Statement::truth(*is_fixed) & some(&sizes, |size| Statement::less(size, 1))),
                    moves.span,
                );
                self.each(&heaps, moves.span, |own, heap| own.taking(heap, &sizes, overshoots, moves.span))
            }
            Target::Heaps(set) => self.heaps(set),
            Target::Group(items) => {
                self.each(&Vec::from_iter(items.iter().map(Case::always)), Span::default(), |own, item| {
                    own.targets(item, overshoots)
                })
            }
            Target::Split(parts) => Ok(self
                .parts(parts)?
                .iter()
                .map(|case| case.with(Move { parts: case.value.clone(), size: None }))
                .collect()),
            Target::For { source, body, .. } => {
                let values = self.members(source)?;
                self.bound(self.slots.len(), &values, source.span, |own| own.targets(body, overshoots))
            }
            Target::If(guard, body) => self.guarded(guard, |own| own.targets(body, overshoots)),
            Target::Scores(points, _) => Err(OutOfReach(points.span)),
            Target::Call(_) => Err(OutOfReach(Span::default())),
            Target::Except(kept, removed) => {
                let kept = self.targets(kept, overshoots)?;
                self.each(&kept, removed.span, |own, option| {
                    Ok(Vec::from_iter(
                        Case::always(option.clone()).given(!own.contains(removed, &option.parts[0][0])?),
                    ))
                })
            }
        }
    }

    /// The parts of each of `lists`, side by side.
    fn beside(
        &mut self,
        lists: Vec<Vec<Case<Vec<Vec<Term>>>>>,
        span: Span,
    ) -> Reached<Vec<Case<Vec<Vec<Term>>>>> {
        let all = lists.iter().try_fold(vec![Case::always(Vec::new())], |begun, more| {
            self.each(&begun, span, |_, begun| {
                Ok(more.iter().map(|case| case.with([&begun[..], &case.value].concat())).collect())
            })
        })?;
        if all.iter().any(|case| case.value.len() > MOST_PARTS) { Err(OutOfReach(span)) } else { Ok(all) }
    }

    /// What stands inside a `split`. The number of parts may depend on guards, but on no range.
    fn parts(&mut self, target: &Target) -> Reached<Vec<Case<Vec<Vec<Term>>>>> {
        match target {
            Target::Position(_) => Ok(self
                .targets(target, false)?
                .iter()
                .map(|case| case.with(case.value.parts.clone()))
                .collect()),
            Target::Split(parts) => self.parts(parts),
            Target::Group(items) => {
                let lists = items.iter().map(|item| self.parts(item)).collect::<Reached<_>>()?;
                self.beside(lists, Span::default())
            }
            Target::If(guard, body) => {
                let absent = Case::always(Vec::new()).given(!self.truth(guard)?);
                Ok(self.guarded(guard, |own| own.parts(body))?.into_iter().chain(absent).collect())
            }
            Target::For { source, body, .. } => {
                let runs = self.listed(source).ok_or(OutOfReach(source.span))?;
                let values = Vec::from_iter(runs.into_iter().flat_map(|run| run.iter()).take(MOST_PARTS + 1));
                let list = |value: &i128| {
                    self.bound(self.slots.len(), &[Case::always((*value).into())], source.span, |own| {
                        own.parts(body)
                    })
                };
                let lists = values
                    .iter()
                    .map(list)
                    .collect::<Reached<_>>()
                    .ok()
                    .filter(|_| values.len() <= MOST_PARTS);
                self.beside(lists.ok_or(OutOfReach(source.span))?, source.span)
            }
            Target::Take { moves: set, .. } | Target::Heaps(set) | Target::Except(_, set) => {
                Err(OutOfReach(set.span))
            }
            Target::Scores(points, _) => Err(OutOfReach(points.span)),
            Target::Call(_) => Err(OutOfReach(Span::default())),
        }
    }
}
