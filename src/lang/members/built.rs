//! `body for variable in source if filter`.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::endless::{Endless, Search};
use super::{Ascending, Members, Progression};
use crate::lang::eval::Env;
use crate::lang::fault::{Fault, Faulty};
use crate::lang::tree::{Built, Expr};

/// The values of the enclosing scope, which make an expression a function of the one bound variable.
#[derive(Clone, Debug)]
pub(super) struct Binding {
    slots: Vec<i128>,
    steps: u64,
}

impl Binding {
    pub(super) fn varies(&self, expr: &Expr) -> bool {
        expr.reads(self.slots.len())
    }

    fn with<T>(&self, index: i128, action: impl FnOnce(Env) -> T) -> T {
        /// Scopes this small, which is nearly all, need no allocation.
        const INLINE: usize = 8;
        let length: usize = self.slots.len();
        if length < INLINE {
            let mut slots: [i128; INLINE] = [index; INLINE];
            slots[..length].copy_from_slice(&self.slots);
            return action(Env { slots: &slots, steps: self.steps });
        }
        action(Env { slots: &[&self.slots[..], &[index]].concat(), steps: self.steps })
    }

    pub(super) fn value(&self, expr: &Expr, index: i128) -> Faulty<i128> {
        self.with(index, |env| expr.eval(env))
    }

    pub(super) fn exact(&self, expr: &Expr, index: i128) -> Faulty<BigInt> {
        self.with(index, |env| expr.eval_exact(env))
    }

    pub(super) fn constant(&self, expr: &Expr) -> Option<i128> {
        if self.varies(expr) { None } else { self.value(expr, 0).ok() }
    }

    fn passes(&self, filter: Option<&Expr>, index: i128) -> Faulty<bool> {
        filter.map_or(Ok(true), |filter| Ok(self.value(filter, index)? != 0))
    }

    /// The image of `run` as a first value and a step, if `body` is linear and not constant.
    fn line(&self, body: &Expr, run: Progression) -> Option<(i128, i128)> {
        let slope: i128 = self.polynomial(body)?.slope()?;
        Some((self.value(body, run.first).ok()?, slope.checked_mul(run.step)?))
    }
}

/// The endless part of a built set. From `start` on, the body never falls and passes every bound.
#[derive(Debug)]
pub(super) struct Tail {
    pub(super) rule: Arc<Built>,
    pub(super) binding: Binding,
    pub(super) source: Endless,
    pub(super) start: i128,
    /// False if every member of `source` is known to pass the rule's filter.
    pub(super) filtered: bool,
    search: Search,
}

pub(super) fn add(
    rule: &Arc<Built>,
    source: Members,
    env: Env,
    search: Search,
    members: &mut Members,
) -> Faulty<()> {
    let binding: Binding = Binding { slots: env.slots[..rule.slot].to_vec(), steps: env.steps };
    add_finite(rule, &binding, &source.finite, search, members)?;
    for part in source.endless {
        let first: i128 =
            part.between(-i128::MAX, i128::MAX).next().unwrap_or_else(|| Err(search.exhausted()))?;
        binding
            .exact(&rule.body, first)
            .map(drop)
            .or_else(|fault| if rule.filter.is_some() { Ok(()) } else { Err(fault) })?;
        let Some(start) = binding.rises_from(&rule.body, first) else {
            let fix: &str = "give the range an end, or use sums, products and powers that grow";
            return Err(Fault::new(
                rule.body.span,
                "nimscope cannot tell that this grows without end, so it cannot list the set",
                fix,
            ));
        };
        add_finite(rule, &binding, &part.until(start - 1, search)?, search, members)?;
        let tail = |source: Endless, filtered: bool| {
            Endless::Built(Arc::new(Tail {
                rule: rule.clone(),
                binding: binding.clone(),
                source,
                start,
                filtered,
                search,
            }))
        };
        // A periodic filter over a progression only picks some of its classes.
        let classes: Option<Vec<Progression>> = match &part {
            Endless::Arithmetic(run) => run
                .between(start, i128::MAX)
                .zip(rule.filter.as_ref().map_or(Some(1), |filter| binding.period(filter)))
                .and_then(|(rest, period)| Progression::endless(rest.first, run.step).classes(period)),
            _ => None,
        };
        let Some(classes) = classes else {
            members.endless.push(tail(part, rule.filter.is_some()));
            continue;
        };
        for class in classes {
            if binding.passes(rule.filter.as_ref(), class.first)? {
                members.endless.push(match binding.line(&rule.body, class) {
                    Some((first, step)) => Endless::Arithmetic(Progression::endless(first, step)),
                    None => tail(Endless::Arithmetic(class), false),
                });
            }
        }
    }
    Ok(())
}

fn add_finite(
    rule: &Built,
    binding: &Binding,
    source: &[Progression],
    search: Search,
    members: &mut Members,
) -> Faulty<()> {
    let mut listed: u128 = 0;
    for &run in source {
        let is_whole: bool = rule.filter.is_none() && run.first != run.last;
        if let Some((first, step)) = is_whole.then(|| binding.line(&rule.body, run)).flatten() {
            members.finite.extend(Progression::until(first, binding.value(&rule.body, run.last)?, step));
            continue;
        }
        listed = listed.saturating_add(run.count());
        search.afford(listed)?;
        for index in run.iter() {
            if binding.passes(rule.filter.as_ref(), index)? {
                members.finite.push(Progression::one(binding.value(&rule.body, index)?));
            }
        }
    }
    Ok(())
}

impl Tail {
    /// The first index whose value is above `bound`, if there is one in 128 bits.
    pub(super) fn first_above(&self, bound: i128) -> Faulty<Option<i128>> {
        self.binding.first_above(&self.rule.body, self.start, bound)
    }

    pub(super) fn between(&self, low: i128, high: i128) -> Faulty<Ascending<'_>> {
        let Some(first) = self.first_above(low - 1)? else {
            return Ok(Box::new(std::iter::empty()));
        };
        let last: i128 = self.first_above(high)?.map_or(i128::MAX, |beyond| beyond - 1);
        let filter: Option<&Expr> = self.rule.filter.as_ref().filter(|_| self.filtered);
        let mut previous: Option<i128> = None;
        let mut repeats: u64 = 0;
        Ok(self.search.sift(self.source.between(first, last).map(move |index| {
            let index: i128 = index?;
            if !self.binding.passes(filter, index)? {
                return Ok(None);
            }
            let value: Option<i128> = self.binding.exact(&self.rule.body, index)?.to_i128();
            // A body such as i/10^6 gives each member many times, so the repeats have a limit in all.
            repeats += u64::from(value == previous);
            if repeats > self.search.steps {
                return Err(self.search.exhausted());
            }
            Ok(value.filter(|_| std::mem::replace(&mut previous, value) != value))
        })))
    }
}
