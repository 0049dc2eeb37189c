//! From the families of a rule to a vector [`Program`].

use super::layout::Layout;
use super::prepare::{DIGITS, Prepared, digit, prepare};
use super::program::{Direction, Input, Lanes, LoopValues, Program, Register, Stage};
use super::{Instance, Settings};
use crate::budget::Budget;
use crate::games::goal::Goal;
use crate::lang::{
    Binary, Bounds, Clause, Compiler, Env, Expr, Instruction, Members, Operand, Progression, Set, SetKind,
    Step, Sum,
};

mod options;
mod rays;

/// A larger program would not stay in any cache.
const MOST_STEPS: usize = 4096;
/// Loops are written out while that gives at most this many copies of a family.
const MOST_COPIES: u128 = 64;
/// A progression with at most this many members is quicker as single options than as a run.
const FEW_MEMBERS: u128 = 4;

/// What the clauses so far have made of each lane.
#[derive(Clone, Copy)]
struct Context {
    /// The guards that have one value along a line, and those that do not. A lane is active where both are true.
    line_guard: Operand,
    lane_guard: Operand,
    /// How many times the rest of the family is being written out.
    copies: u128,
    /// The most times that the loops around the rest of the family run it.
    rounds: u64,
}

impl Context {
    /// The context inside a loop that runs at most so many `times`.
    fn repeated(self, times: u64) -> Context {
        Context { rounds: self.rounds.saturating_mul(times), ..self }
    }
}

struct Builder<'a> {
    compiler: Compiler<'a>,
    game: &'a Instance,
    layout: &'a Layout,
    env: Env<'a>,
    goal: Goal,
    /// For each input, its register and whether it differs between lanes.
    inputs: Vec<(Register, bool)>,
    /// The registers that stages read in every lane, and those of which they read the first.
    read_whole: Vec<Register>,
    read_first: Vec<Register>,
    largest_evaluated: i128,
    is_vectorised: bool,
    /// For each side, the most options that the stages so far give a position.
    most_options: Vec<u64>,
    /// The rays in use, each with the stage that continues it.
    rays: Vec<(Direction, Stage)>,
    side: usize,
}

/// The program for lines along which the coordinates `varying` change; `None` if the rule has none.
pub(super) fn program(
    game: &Instance,
    settings: &Settings,
    layout: &Layout,
    varying: Vec<usize>,
    budget: &Budget,
) -> Option<Program> {
    let depth = game.sides().iter().flatten().map(|family| family.loop_slots().end).max().unwrap_or(0);
    let mut slots = game.parameters.clone();
    slots.resize(depth.max(game.rule.position_slots().end), 0);
    let env = Env { slots: &slots, budget };
    let mut builder = Builder {
        compiler: Compiler::new(env, MOST_STEPS, i32::MAX.into()),
        game,
        layout,
        env,
        goal: settings.goal,
        inputs: Vec::new(),
        read_whole: Vec::new(),
        read_first: Vec::new(),
        largest_evaluated: layout.sizes.iter().map(|&size| size as i128).max()?.max(1 << 12),
        is_vectorised: true,
        most_options: vec![0; layout.sides],
        rays: Vec::new(),
        side: 0,
    };
    let fixed = (0..layout.sizes.len()).filter(|axis| !varying.contains(axis));
    let axes = Vec::from_iter(varying.iter().copied().chain(fixed));
    let mut coordinates = Vec::new();
    for &axis in &axes {
        let (_, operand) = builder.input((0, layout.sizes[axis] as i128 - 1), varying.contains(&axis))?;
        coordinates.push((game.parameters.len() + axis, operand));
    }
    coordinates.sort_by_key(|&(slot, _)| slot);
    builder.compiler.bound = coordinates;

    let mut stages = Vec::new();
    let everywhere =
        Context { line_guard: Operand::fixed(1), lane_guard: Operand::fixed(1), copies: 1, rounds: 1 };
    for (side, families) in game.sides().iter().enumerate() {
        builder.side = side;
        for family in families {
            let prepared = prepare(game, family, settings, layout, &varying)?;
            builder.clause(&prepared, 0, everywhere, &mut stages)?;
        }
    }
    Some(builder.finish(axes, varying.len(), stages))
}

impl Builder<'_> {
    /// Builds a new input, with its number.
    fn input(&mut self, range: (i128, i128), varies: bool) -> Option<(usize, Operand)> {
        let (number, register) = (self.inputs.len(), self.compiler.steps.len());
        let operand = self.compiler.input(number, range)?;
        self.inputs.push((register, varies));
        Some((number, operand))
    }

    /// Whether `operand` can differ between lanes.
    fn varies(&self, operand: Operand) -> bool {
        let mut varies = Vec::new();
        for step in &self.compiler.steps[..operand.step().map_or(0, |last| last + 1)] {
            varies.push(match *step {
                Step::Load(input) => self.inputs[input].1,
                _ => step.operands().into_iter().any(|operand| varies[operand]),
            });
        }
        varies.last() == Some(&true)
    }

    fn binary(&mut self, op: Binary, left: Operand, right: Operand) -> Option<Operand> {
        self.compiler.binary(op, left, right)
    }

    /// A register that a stage reads in every lane.
    fn whole(&mut self, operand: Operand) -> Option<Register> {
        self.compiler.register(operand).inspect(|&register| self.read_whole.push(register))
    }

    fn active(&mut self, context: Context) -> Option<Operand> {
        self.binary(Binary::And, context.line_guard, context.lane_guard)
    }

    /// The context in which `condition` is true too.
    fn require(&mut self, mut context: Context, condition: Operand) -> Option<Context> {
        let guard = if self.varies(condition) { &mut context.lane_guard } else { &mut context.line_guard };
        *guard = self.compiler.binary(Binary::And, *guard, condition)?;
        Some(context)
    }

    fn lanes(&mut self, context: Context) -> Option<Lanes> {
        self.is_vectorised = false;
        let active = self.active(context)?;
        let bound = self.compiler.bound.clone();
        let slots = bound.into_iter().map(|(_, operand)| self.whole(operand)).collect::<Option<_>>()?;
        Some(Lanes { active: self.whole(active)?, slots })
    }

    /// The value of `expr` in the active lanes, from the plain evaluator if it has no vector form.
    fn value(&mut self, expr: &Expr, context: Context, stages: &mut Vec<Stage>) -> Option<Operand> {
        if let Some(operand) = self.compiler.operand(expr) {
            return Some(operand);
        }
        let lanes = self.lanes(context)?;
        let (input, operand) = self.input((-self.largest_evaluated, self.largest_evaluated), true)?;
        stages.push(Stage::Evaluate { expr: expr.clone(), lanes, input });
        Some(operand)
    }

    /// Compiles the clauses of a family from `index` on.
    fn clause(
        &mut self,
        moves: &Prepared,
        index: usize,
        context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        if context.line_guard.constant() == Some(0) || context.lane_guard.constant() == Some(0) {
            return Some(());
        }
        match moves.family.clauses.get(index) {
            None => self.single_option(moves, context, stages),
            Some(Clause::If(guard)) => {
                let condition = self.value(guard, context, stages)?;
                let context = self.require(context, condition)?;
                self.clause(moves, index + 1, context, stages)
            }
            Some(Clause::For { values, .. }) => self.for_loop(moves, index, values, context, stages),
            Some(Clause::Take { .. } | Clause::Scores(_)) => None,
        }
    }

    /// Compiles what follows the loop at `index`, with `value` as its variable.
    fn body(
        &mut self,
        moves: &Prepared,
        index: usize,
        value: Operand,
        context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        self.compiler.bound.push((moves.family.slot_at(index), value));
        let compiled = self.clause(moves, index + 1, context, stages);
        self.compiler.bound.pop();
        compiled
    }

    fn for_loop(
        &mut self,
        moves: &Prepared,
        index: usize,
        values: &Set,
        context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        let bounds = Bounds::of(values).filter(|bounds| bounds.stride().is_some());
        if let Some(runs) = self.fixed_values(moves, index, values, bounds.is_some()) {
            return self.fixed_loop(moves, index, &runs, context, stages);
        }
        if let Some(bounds) = bounds {
            let first = self.value(&bounds.first()?, context, stages)?;
            let last = match bounds.last() {
                Some(last) => Some(self.value(&last, context, stages)?),
                None => None,
            };
            let ends_at_edge = bounds.last().is_none_or(|last| moves.is_negative_after(&last));
            let range = options::Range { first, last, step: bounds.stride()?, ends_at_edge };
            if self.run_of_options(moves, index, range, context, stages).is_some() {
                return Some(());
            }
            if let Some(last) = last {
                return self.counted_loop(
                    moves,
                    index,
                    options::Range { last: Some(last), ..range },
                    context,
                    stages,
                );
            }
        }
        if let SetKind::Digits(whole, None) = &values.kind
            && let Some(digits) = (0..DIGITS)
                .map(|place| self.compiler.operand(&digit(whole, place)?))
                .collect::<Option<Vec<_>>>()
        {
            return digits.into_iter().try_for_each(|digit| {
                let context = self.require(Context { copies: context.copies * 8, ..context }, digit)?;
                self.body(moves, index, digit, context, stages)
            });
        }
        if let SetKind::One(value) = &values.kind {
            let value = self.value(value, context, stages)?;
            return self.body(moves, index, value, context, stages);
        }
        self.listed_loop(moves, index, context, stages)
    }

    /// The values of a loop that has the same ones at every position, without most of those that never fit in the box.
    fn fixed_values(
        &self,
        moves: &Prepared,
        index: usize,
        values: &Set,
        is_range: bool,
    ) -> Option<Vec<Progression>> {
        let (family, positions) = (&moves.family, self.game.rule.position_slots());
        if family.clauses[index].reads_any(positions.start..family.slot_at(index)) {
            return None;
        }
        let is_shift = |taken: &Sum| !taken.reads_any(positions.clone());
        let is_uniform = index == 0
            && self.game.rule.displacement(family)?.iter().all(is_shift)
            && !family.clauses.iter().any(|clause| clause.reads_any(positions.clone()));
        // The far corner then has every move that any position has.
        if is_uniform
            && !(is_range && family.line.is_some() && family.clauses.len() == 1 && values.may_be_endless())
        {
            let corner = Vec::from_iter(self.layout.sizes.iter().map(|&size| size as i128 - 1));
            return family.loop_values(index, Env { slots: &self.game.slots(&corner), ..self.env }).ok();
        }
        values.finite(self.env, &mut Members::default()).ok().map(<[Progression]>::to_vec)
    }

    fn fixed_loop(
        &mut self,
        moves: &Prepared,
        index: usize,
        runs: &[Progression],
        context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        let mut members: Vec<i32> = Vec::new();
        for run in runs.iter().map(|run| run.ascending()) {
            let range = options::Range {
                first: Operand::fixed(run.first),
                last: Some(Operand::fixed(run.last)),
                step: run.step,
                ends_at_edge: false,
            };
            if run.count() <= FEW_MEMBERS
                || self.run_of_options(moves, index, range, context, stages).is_none()
            {
                (run.count() + members.len() as u128 <= self.env.budget.limits.steps.into()).then_some(())?;
                members
                    .extend(run.iter().map(|member| i32::try_from(member).ok()).collect::<Option<Vec<_>>>()?);
            }
        }
        let copies = context.copies * members.len() as u128;
        if copies <= MOST_COPIES {
            let context = Context { copies, ..context };
            return members.iter().try_for_each(|&member| {
                self.body(moves, index, Operand::fixed(member.into()), context, stages)
            });
        }
        let range = (members.iter().copied().min()?.into(), members.iter().copied().max()?.into());
        let (input, value) = self.input(range, false)?;
        let mut body = Vec::new();
        self.body(moves, index, value, context.repeated(members.len() as u64), &mut body)?;
        stages.push(Stage::Loop { values: LoopValues::Fixed(members), input, body });
        Some(())
    }

    /// A range whose ends differ between lanes. The lanes go through it together, and drop out as each reaches its end.
    fn counted_loop(
        &mut self,
        moves: &Prepared,
        index: usize,
        range: options::Range,
        context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        let last = range.last?;
        let last_index = self.last_index(range)?;
        let count = self.binary(Binary::Add, last_index, Operand::fixed(1))?;
        let active = self.active(context)?;
        let count = self.compiler.choice(active, count, Operand::fixed(0))?;
        let (input, counter) = self.input((0, count.high.max(1) - 1), false)?;
        let offset = self.binary(Binary::Multiply, counter, Operand::fixed(range.step))?;
        let value = self.binary(Binary::Add, range.first, offset)?;
        let is_within = self.binary(Binary::LessEqual, value, last)?;
        let context = self.require(context, is_within)?;
        let bounded = self.binary(Binary::Min, value, Operand::fixed(last.high.max(range.first.low)))?;
        let mut body = Vec::new();
        self.body(moves, index, bounded, context.repeated(count.high.max(0) as u64), &mut body)?;
        stages.push(Stage::Loop { values: LoopValues::Counter(self.whole(count)?), input, body });
        Some(())
    }

    /// Compiles a loop over any other set, which the plain evaluator lists for each cell.
    fn listed_loop(
        &mut self,
        moves: &Prepared,
        index: usize,
        context: Context,
        stages: &mut Vec<Stage>,
    ) -> Option<()> {
        let (lanes, least) = (self.lanes(context)?, -self.largest_evaluated);
        let (input, value) = self.input((least - 1, self.largest_evaluated), true)?;
        let is_present = self.binary(Binary::GreaterEqual, value, Operand::fixed(least))?;
        let context = self.require(context, is_present)?;
        let mut body = Vec::new();
        self.body(moves, index, value, context.repeated(u64::MAX), &mut body)?;
        stages.push(Stage::Loop {
            values: LoopValues::PerCell { family: moves.family.clone(), index, lanes },
            input,
            body,
        });
        Some(())
    }

    /// Drops the steps that no stage needs, and puts each of the others after the last input on which it depends.
    fn finish(self, axes: Vec<usize>, varying_axes: usize, mut stages: Vec<Stage>) -> Program {
        let (rays, continuations): (Vec<_>, Vec<_>) = self.rays.into_iter().unzip();
        stages.extend(continuations);
        let steps = &self.compiler.steps;
        let (mut is_needed, mut is_wide) = (vec![false; steps.len()], vec![false; steps.len()]);
        self.read_first.iter().chain(&self.read_whole).for_each(|&register| is_needed[register] = true);
        self.read_whole.iter().for_each(|&register| is_wide[register] = true);
        for (register, step) in steps.iter().enumerate().rev() {
            for operand in step.operands() {
                is_needed[operand] |= is_needed[register];
                is_wide[operand] |= is_wide[register];
            }
        }
        let input = |&(register, varies): &(Register, bool)| Input {
            register,
            is_scalar: !varies && !is_wide[register],
            dependents: Vec::new(),
        };
        let mut inputs = Vec::from_iter(self.inputs.iter().map(input));
        let (mut last_input, mut constants) = (Vec::<Option<usize>>::new(), Vec::new());
        for (register, &step) in steps.iter().enumerate() {
            if let Step::Load(input) = step {
                last_input.push(Some(input));
                continue;
            }
            last_input.push(step.operands().into_iter().filter_map(|operand| last_input[operand]).max());
            let list = last_input[register].map_or(&mut constants, |input| &mut inputs[input].dependents);
            list.extend(is_needed[register].then(|| Instruction::new(register, step, !is_wide[register])));
        }
        Program {
            registers: steps.len(),
            constants,
            inputs,
            axes,
            varying_axes,
            stages,
            rays,
            most_options: self.most_options.iter().copied().max().unwrap_or(0),
            is_vectorised: self.is_vectorised,
            largest_evaluated: self.largest_evaluated as i32,
        }
    }
}
