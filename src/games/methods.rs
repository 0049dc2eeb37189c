//! A kernel where one fits, with the search behind it for all that the kernel cannot answer.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::convention::Convention;
use super::observed::{Horizon, observe, observe_saltus, word};
use super::schema::{Needs, Quantity};
use super::search::Searched;
use super::solved::{Analysis, Leaves, Line, Listing, Solved};
use super::splitting::{Code, Solution, recognise};
use crate::error::{Error, ErrorKind, Result};
use crate::games::Watch;
use crate::lang::{Arrow, HeapRange};
use crate::limits::Limits;
use crate::sequence::{Cell, Column, Pattern, Periodicity};

pub(super) enum Fast {
    None,
    /// If the list reads the heap, its table may end before a heap from which few others can be reached.
    List {
        solver: Box<dyn Solved>,
        reads_heap: bool,
    },
    /// It adds heaps rightly in misère play too.
    Nim(Box<dyn Solved>),
    Code(Code),
    /// The rule splits one heap, and may turn out to be a code once its parameters have values.
    MaybeCode,
}

pub(super) struct Methods {
    search: Searched,
    fast: Option<Box<dyn Solved>>,
    /// The code that the kernel is solving.
    code: Option<Code>,
    /// For a rule that may be one: that rule, and how many parts each of its moves names.
    spelling: Option<(Arrow, usize)>,
    variables: usize,
    searches_far: bool,
    /// That of the kernels of earlier games.
    past_work: u64,
    watch: Watch,
    /// The other kernels add heaps by XOR, which is wrong in misère play.
    searches_sums: bool,
    convention: Convention,
    needs: Needs,
    limits: Limits,
    /// The periods of the present line that no method proved, and the word of the first.
    observed: Vec<(Quantity, Periodicity)>,
    pattern: Option<Pattern>,
    saltus: (Periodicity, i128),
}

impl Methods {
    pub(super) fn new(
        rule: &Arrow,
        fast: Fast,
        variables: &[String],
        convention: Convention,
        needs: &Needs,
        limits: Limits,
    ) -> Result<Methods> {
        let searches_sums = convention.misere && needs.sums && !matches!(fast, Fast::Nim(_));
        let searches_far = matches!(fast, Fast::List { reads_heap: true, .. }) && !searches_sums;
        let spelling = matches!(fast, Fast::MaybeCode)
            .then(|| rule.clone().resolve(variables).map(|rule| (rule, 1)))
            .transpose()?;
        let (fast, code) = match fast {
            Fast::None | Fast::MaybeCode => (None, None),
            Fast::List { solver, .. } | Fast::Nim(solver) => (Some(solver), None),
            Fast::Code(code) => {
                (Some(Box::new(Solution::new(&code, convention.misere, needs, limits)) as _), Some(code))
            }
        };
        let search = Searched::new(rule, variables, convention, needs, limits, searches_far)?;
        let (saltus, needs) = ((Periodicity::None { searched: 0 }, 0), needs.clone());
        Ok(Methods {
            search,
            fast,
            code,
            spelling,
            variables: variables.len(),
            searches_far,
            past_work: 0,
            watch: Watch::default(),
            searches_sums,
            convention,
            needs,
            limits,
            observed: Vec::new(),
            pattern: None,
            saltus,
        })
    }

    fn best(&self) -> &dyn Solved {
        self.fast.as_deref().unwrap_or(&self.search)
    }

    /// Where neither method reaches, the kernel's reason is the better one.
    fn either<T>(&self, mut ask: impl FnMut(&dyn Solved) -> Result<T>) -> Result<T> {
        match ask(self.best()) {
            Err(error) if self.searches_far && error.kind() == ErrorKind::Undecided => {
                ask(&self.search).or(Err(error))
            }
            answer => answer,
        }
    }

    /// `next` or `move` at one position.
    fn best_move(&self, quantity: Quantity, slots: &[i128], heap: BigUint) -> Result<Cell> {
        let found = self.analyse(&self.search.position(slots, &heap)?, Listing::FIRST)?;
        let best = found.moves.first().filter(|_| found.wins);
        let (size, next) = (best.and_then(|own| own.smallest.first()), best.and_then(|own| own.next.first()));
        if quantity == Quantity::Next {
            let left = size.map(|size| (&heap - size.min(&heap)).to_string());
            return Ok(Cell::Text(next.map(Leaves::to_string).or(left).unwrap_or_default()));
        }
        match (next, heap.to_i128()) {
            (Some(left), Some(heap)) if left.0[0][0] >= heap => {
                let cause = format!(
                    "only a heap that shrinks has `move`, and the winning move from {heap} leaves {left}"
                );
                Err(Error::input(cause).help("ask for `next`, which is what the move leaves"))
            }
            (Some(left), Some(heap)) => Ok(Cell::Integer(heap - left.0[0][0])),
            _ => Ok(Cell::Integer(0)),
        }
    }

    /// Looks in a table for the periods that the method has no argument about.
    fn observe(&mut self, slots: &[i128]) -> Result<()> {
        let (is_list, known) = (self.fast.is_some() && self.code.is_none(), self.best().saltus());
        let is_open = |&own: &Quantity| {
            !is_list
                && matches!(self.best().periodicity(own), Periodicity::None { searched } if searched == 0 || self.fast.is_none())
        };
        let open = Vec::from_iter(self.needs.periods.iter().copied().filter(is_open));
        (self.observed, self.pattern, self.saltus) = (Vec::new(), None, known);
        let seeks_saltus = self.needs.saltus && known.0.found().is_none();
        if open.is_empty() && !seeks_saltus {
            return Ok(());
        }
        let mut horizon = self.search.horizon(slots)?;
        if self.fast.is_some() {
            let quick = self
                .code
                .as_ref()
                .map_or(horizon.scale.saturating_mul(16).clamp(1 << 16, 1 << 21) as usize, Solution::horizon);
            horizon = Horizon { heaps: quick, ..horizon };
        }
        horizon.heaps =
            self.limits.heaps.map_or(horizon.heaps, |most| most.min(self.limits.memory / 64) as usize);
        let solved: &mut dyn Solved = match &mut self.fast {
            Some(fast) => &mut **fast,
            None => &mut self.search,
        };
        for quantity in open {
            let table = horizon.table(solved, slots, quantity, self.convention.draws)?;
            let periodicity = observe(&table, horizon);
            let is_first = self.needs.periods[0] == quantity;
            self.pattern = self.pattern.take().or_else(|| {
                word(quantity, self.convention.draws, periodicity.found().filter(|_| is_first)?, &table)
            });
            self.observed.push((quantity, periodicity));
        }
        if seeks_saltus {
            let table = horizon.table(solved, slots, Quantity::Grundy, false)?;
            let seen = observe_saltus(&table, horizon);
            // With no saltus it is a plain period, which a list's own method has tested against far moves.
            let is_overruled = is_list && seen.1 == 0 && seen.0.found().is_some();
            self.saltus = if is_overruled { (self.best().periodicity(Quantity::Grundy), 0) } else { seen };
        }
        Ok(())
    }
}

impl Solved for Methods {
    fn start(&mut self, slots: &[i128]) -> Result<()> {
        self.search.start(slots)?;
        if let Some((rule, parts)) = &mut self.spelling {
            let found = recognise(rule, &slots[..self.variables]);
            *parts = found.as_ref().map_or(1, |found| found.1);
            self.code = found.map(|found| found.0);
            self.past_work += self.fast.as_ref().map_or(0, |fast| fast.work());
            self.fast = self
                .code
                .as_ref()
                .map(|code| Box::new(Solution::new(code, false, &self.needs, self.limits)) as _);
            self.fast.iter_mut().for_each(|fast| fast.watch(&self.watch));
        }
        self.fast.iter_mut().try_for_each(|fast| fast.start(slots))
    }

    fn watch(&mut self, watch: &Watch) {
        self.watch = watch.clone();
        self.search.watch(watch);
        self.fast.iter_mut().for_each(|fast| fast.watch(watch));
    }

    fn bytes(&self) -> usize {
        self.search.bytes() + self.fast.as_ref().map_or(0, |fast| fast.bytes())
    }

    fn extend(&mut self, slots: &[i128], heaps: &[HeapRange]) -> Result<()> {
        let extend = |own: &mut Methods, heaps| match &mut own.fast {
            Some(fast) => fast.extend(slots, heaps),
            None => own.search.extend(slots, heaps),
        };
        if !self.needs.periods.is_empty() {
            extend(self, &[])?;
            self.observe(slots)?;
        }
        extend(self, heaps)
    }

    fn reaches(&self, quantity: Quantity, line: Line) -> Result<()> {
        self.best().reaches(quantity, line).or_else(|_| {
            // A search is worth trying for a few far heaps, and not for a long range of them.
            let (far, mut column) = (HeapRange::consecutive(line.heaps.largest(), 1u8), Column::EMPTY);
            self.read(quantity, Line { heaps: &far, ..line }, &mut column)
        })
    }

    fn read(&self, quantity: Quantity, line: Line, out: &mut Column) -> Result<()> {
        let has_moves =
            self.fast.is_some() && self.code.is_none() && self.best().reaches(quantity, line).is_ok();
        if quantity == Quantity::Next || (quantity == Quantity::Move && !has_moves) {
            *out = line
                .heaps
                .iter()
                .map(|heap| self.best_move(quantity, line.slots, heap))
                .collect::<Result<_>>()?;
            return Ok(());
        }
        self.either(|solved| solved.read(quantity, line, out))
    }

    fn periodicity(&self, quantity: Quantity) -> Periodicity {
        self.observed
            .iter()
            .find(|own| own.0 == quantity)
            .map_or_else(|| self.best().periodicity(quantity), |own| own.1)
    }

    fn saltus(&self) -> (Periodicity, i128) {
        self.saltus
    }

    fn pattern(&self) -> Option<Pattern> {
        self.pattern.clone().or_else(|| self.best().pattern())
    }

    fn count_losing(&self, line: Line) -> Option<Result<BigUint>> {
        self.best().count_losing(line)
    }

    fn work(&self) -> u64 {
        self.search.work() + self.past_work + self.fast.as_ref().map_or(0, |fast| fast.work())
    }

    fn scale(&self, slots: &[i128]) -> Option<u128> {
        self.search.scale(slots)
    }

    fn options(
        &self,
        position: &[BigUint],
        side: usize,
        most: usize,
    ) -> Option<(Vec<(Leaves, i128)>, usize)> {
        self.search.options(position, side, most)
    }

    fn analyse(&self, heaps: &[BigUint], listing: Listing) -> Result<Analysis> {
        if self.searches_sums && heaps.len() > 1 {
            return self.search.analyse(heaps, listing);
        }
        let mut found = self.either(|solved| solved.analyse(heaps, listing))?;
        // What a move leaves is shown as the rule writes it, with its empty heaps.
        if let Some((_, parts @ 2..)) = self.spelling {
            found
                .moves
                .iter_mut()
                .flat_map(|moves| &mut moves.next)
                .for_each(|left| left.0.resize(left.0.len().max(parts), vec![0]));
        }
        Ok(found)
    }
}
