//! What `--color` means: the kind of legend that its expression calls for, and its value in each cell.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::error::{Error, ErrorKind, Result};
use crate::lang::{Binary, Env, Expr, Expression, Kind as Node, Unary, Value};
use crate::render::plot::Meaning;
use crate::sweep::{Block, Computed, Job, Needs, Site, Sweep};

/// Nobody tells more colours apart, and each label adds to every pooled pixel's memory.
const MOST_LABELS: usize = 24;
/// Stands for a value that needs a period that was not proved. The language never gives it.
pub(super) const UNPROVED: i128 = crate::lang::UNKNOWN;

pub(super) struct Colour {
    expression: Expression,
    pub(super) kind: Meaning,
    pub(super) needs: Needs,
    /// The computed value that the expression is, if it is nothing more.
    pub(super) plain: Option<Computed>,
    /// Where the results mix text and numbers: the numbers, which follow the texts as labels.
    numbers: Vec<i128>,
}

/// Whether `test` holds for every result that conditionals can choose.
fn every_result(expr: &Expr, test: &impl Fn(&Node) -> bool) -> bool {
    match &expr.kind {
        Node::Choice(parts) => parts[1..].iter().all(|part| every_result(part, test)),
        result => test(result),
    }
}

fn is_truth(node: &Node) -> bool {
    use Binary::{And, Equal, Greater, GreaterEqual, Iff, Implies, Less, LessEqual, NotEqual, Or};
    match node {
        Node::Variable { name, .. } => matches!(Computed::named(name), Some(Computed::Win | Computed::Lose)),
        Node::Binary(op, ..) => {
            matches!(
                op,
                Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual | And | Or | Implies | Iff
            )
        }
        _ => matches!(node, Node::Unary(Unary::Not, _) | Node::In(..)),
    }
}

fn too_many_labels() -> Error {
    Error::input(format!("--color gives text, and more than the limit of {MOST_LABELS} different results"))
        .help("use fewer labels, or numbers alone, which get a colour bar")
}

impl Colour {
    pub(super) fn new(job: &Job, text: &str, [win, lose]: [char; 2]) -> Result<Colour> {
        let mut expression = job.expression_with_text(text)?;
        let plain = if let Node::Variable { name, .. } = &expression.number.kind {
            Computed::named(name)
        } else {
            None
        };
        let kind = if let Some(Computed::Win | Computed::Lose) = plain {
            expression = job.expression("win")?;
            Meaning::Outcome { win: win.into(), lose: lose.into() }
        } else if every_result(&expression.number, &is_truth) {
            Meaning::Truth
        } else {
            Meaning::Number
        };
        let mut colour =
            Colour { needs: job.needs(&expression), expression, kind, plain, numbers: Vec::new() };
        if let Some(label) = &colour.expression.label {
            if !every_result(label, &|result| !matches!(result, Node::Number(0))) {
                colour.numbers = colour.numbers_among_labels(job, label)?;
            }
            let numbers = colour.numbers.iter().map(i128::to_string);
            let labels: Vec<String> = colour.expression.labels.iter().cloned().chain(numbers).collect();
            if labels.len() > MOST_LABELS {
                return Err(too_many_labels());
            }
            colour.kind = Meaning::Labels(labels);
        }
        Ok(colour)
    }

    pub(super) fn text(&self) -> &str {
        self.expression.text().trim()
    }

    /// A sweep of its own, since the labels must be known before cells can be pooled.
    fn numbers_among_labels(&self, job: &Job, label: &Expr) -> Result<Vec<i128>> {
        let mut numbers: BTreeSet<i128> = BTreeSet::new();
        Sweep::new(job, self.needs).run::<Vec<i128>>(
            |point, outlet| {
                if !self.needs.has(Needs::HEAP) {
                    if let Some(Value::Number(number)) = self.unless_unproved(point, point.env())? {
                        outlet.part.push(number);
                    }
                    return Ok(());
                }
                let (mut labels, mut values): (Vec<i128>, Vec<i128>) = (Vec::new(), Vec::new());
                point.blocks(|block| {
                    self.part_values(block, label, &mut labels)?;
                    self.part_values(block, &self.expression.number, &mut values)?;
                    let found =
                        labels.iter().zip(&values).filter(|(label, _)| **label == 0).map(|(_, value)| *value);
                    outlet.part.extend(found.collect::<BTreeSet<i128>>());
                    outlet.spill();
                    Ok(ControlFlow::Continue(()))
                })
            },
            |part, _| {
                numbers.extend(part.into_iter().filter(|&number| number != UNPROVED));
                if numbers.len() > MOST_LABELS {
                    Err(too_many_labels())
                } else {
                    Ok(ControlFlow::Continue(()))
                }
            },
        )?;
        Ok(numbers.into_iter().collect())
    }

    fn unless_unproved(&self, site: &Site, env: Env) -> Result<Option<Value<'_>>> {
        match self.expression.value(env).map_err(|fault| site.explain(&self.expression, &fault)) {
            Err(error) if error.kind() == ErrorKind::Undecided => Ok(None),
            result => result.map(Some),
        }
    }

    /// Text counts from 1, as the language numbers it.
    fn label_of(&self, value: Value) -> i128 {
        let labels = &self.expression.labels;
        if let Value::Text(text) = value {
            1 + labels.iter().take_while(|label| *label != text).count() as i128
        } else {
            0
        }
    }

    /// A cell's value as the picture holds it.
    fn code(&self, number: i128, label: i128) -> i128 {
        match label {
            _ if number == UNPROVED || self.expression.label.is_none() => number,
            0 => {
                (self.expression.labels.len() + self.numbers.partition_point(|&other| other < number)) as i128
            }
            label => label - 1,
        }
    }

    pub(super) fn at_point(&self, site: &Site) -> Result<i128> {
        Ok(match self.unless_unproved(site, site.env())? {
            None => UNPROVED,
            Some(Value::Number(number)) => self.code(number, 0),
            Some(text) => self.code(0, self.label_of(text)),
        })
    }

    /// Replaces `values` with those of the block's cells; `spare` is working space.
    pub(super) fn in_block(
        &self,
        block: &mut Block,
        values: &mut Vec<i128>,
        spare: &mut Vec<i128>,
    ) -> Result<()> {
        self.part_values(block, &self.expression.number, values)?;
        if let Some(label) = &self.expression.label {
            self.part_values(block, label, spare)?;
            values.iter_mut().zip(spare).for_each(|(value, label)| *value = self.code(*value, *label));
        }
        Ok(())
    }

    /// A block stops at the first cell that needs an unproved period, so the rest are done one by one.
    fn part_values(&self, block: &mut Block, part: &Expr, values: &mut Vec<i128>) -> Result<()> {
        match block.values(&self.expression, part, values) {
            Err(error) if error.kind() == ErrorKind::Undecided => {}
            result => return result,
        }
        let (site, job) = (block.site, block.site.job);
        let mut slots = site.env().slots.to_vec();
        for cell in values.len()..block.len() {
            let loses = (cell < block.losing().len()).then(|| block.losing().get(cell));
            let own = [
                (job.heap_slot(), block.small_heap(cell)),
                (job.slot(Computed::Win), loses.map(|loses| (!loses).into())),
                (job.slot(Computed::Lose), loses.map(i128::from)),
                (job.slot(Computed::Grundy), block.grundy().get(cell).copied()),
                (job.slot(Computed::Move), block.moves().get(cell).copied()),
            ];
            own.into_iter().for_each(|(slot, value)| slots[slot] = value.unwrap_or(UNPROVED));
            values.push(match part.eval(Env { slots: &slots, ..site.env() }) {
                Ok(value) => value,
                Err(fault) if fault.unknown_slot() >= Some(job.slot(Computed::Period)) => UNPROVED,
                Err(fault) => return Err(self.expression.show(&fault).at(format!("n={}", block.heap(cell)))),
            });
        }
        Ok(())
    }
}
