//! The ranges of a request, opened for a proof or cut for a table.

use super::request::Request;
use crate::error::Result;
use crate::lang::SetExpression;

/// A variable and the text of its values.
type Ranges = Vec<(String, String)>;

impl Request {
    /// With every value for each variable that has none: parameters from 1, and coordinates from 0.
    pub(super) fn endless(&self) -> Request {
        let mut whole = self.clone();
        let alias = self.built_in.map(|game| game.judge_heap).filter(|_| !self.assigns(&self.along()));
        whole
            .assignments
            .iter_mut()
            .filter(|own| Some(own.0.as_str()) == alias)
            .for_each(|own| own.0 = self.along());
        let range = |name: String, usual: u32| {
            let start = self
                .built_in
                .and_then(|game| game.ranges.iter().find(|own| own.0 == name))
                .map_or(usual, |own| own.1);
            (name, format!("{start}.."))
        };
        let open = self
            .rule()
            .parameters()
            .into_iter()
            .map(|name| range(name, 1))
            .chain(self.schema().coordinates.into_iter().map(|name| range(name, 0)));
        let known = self.defaults.clone().filter(|_| self.rule().given().is_some());
        Request { defaults: known.or(Some(open.filter(|own| !whole.assigns(&own.0)).collect())), ..whole }
    }

    /// With only the values that are less than its `width` above each variable's least.
    pub(super) fn shortened(&self, width: impl Fn(&str) -> Option<i128>) -> Result<Request> {
        self.with_ranges(|name, values| {
            width(name)
                .map_or(Ok(values.to_string()), |width| Ok(SetExpression::parse(values)?.shortened(width)))
        })
    }

    /// The variables with more than one value.
    pub(super) fn free(&self) -> Vec<String> {
        self.ranges()
            .into_iter()
            .filter(|own| !SetExpression::parse(&own.1).is_ok_and(|values| values.is_number()))
            .map(|own| own.0)
            .collect()
    }

    pub(super) fn ranges(&self) -> Ranges {
        [self.assignments.clone(), self.defaults().into_iter().filter(|own| !self.assigns(&own.0)).collect()]
            .concat()
    }

    /// With what `change` makes of each variable's values, whether they were given or not.
    pub(super) fn with_ranges(&self, change: impl Fn(&str, &str) -> Result<String>) -> Result<Request> {
        let changed = |ranges: Ranges| {
            ranges
                .into_iter()
                .map(|(name, values)| Ok((change(&name, &values)?, name)))
                .map(|own| own.map(|(values, name)| (name, values)))
                .collect::<Result<_>>()
        };
        Ok(Request {
            assignments: changed(self.assignments.clone())?,
            defaults: Some(changed(self.defaults())?),
            ..self.clone()
        })
    }
}
