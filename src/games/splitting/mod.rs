//! Games that take tokens from a heap and may split what is left, given by an octal or hexadecimal code.

mod code;
mod kernel;
mod solution;
#[cfg(test)]
mod tests;

use super::convention::Convention;
use super::rule::{Description, Rule};
use super::schema::{Needs, Quantity, Schema};
use super::solved::Solved;
use super::subtraction::HEAP;
use crate::error::Result;
use crate::limits::Limits;
pub(super) use code::Code;
use solution::Solution;

impl Rule for Code {
    fn text(&self) -> &str {
        &self.text
    }

    fn schema(&self) -> Schema {
        let quantities = vec![Quantity::Win, Quantity::Lose, Quantity::Grundy];
        Schema { coordinates: vec![HEAP.to_string()], quantities, ..Schema::full() }
    }

    fn parameters(&self) -> Vec<String> {
        Vec::new()
    }

    fn describe(&self, convention: Convention) -> Description {
        let kind = if self.most_parts() == 3 { "hexadecimal game" } else { "octal game" };
        Description { rule: self.to_string(), convention, kind: [kind, "code"], built_in: None }
    }

    fn solver(
        &self,
        _: &[String],
        convention: Convention,
        needs: &Needs,
        limits: Limits,
    ) -> Result<Box<dyn Solved>> {
        convention.check_for_arrow()?;
        if convention.misere && self.most_parts() > 1 {
            return Err(Convention::misere_sum());
        }
        Ok(Box::new(Solution::new(self, convention.misere, needs, limits)))
    }
}
