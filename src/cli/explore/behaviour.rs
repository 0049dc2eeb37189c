//! Groups the periods of a grid by behaviour, such as "k%3 == 0: period k+1". A group only describes the
//! points computed; claims about all k belong to `discover`.

use std::collections::{BTreeMap, BTreeSet};

/// More laws than this no longer fit a summary; the remaining points become one group.
const MOST_LAWS: usize = 6;
const LARGEST_MODULUS: i128 = 30;
/// How many values of a parameter a description lists.
const MOST_LISTED: usize = 5;

/// The period of one point.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// The values of the parameters that vary.
    pub(super) point: Vec<i128>,
    /// The preperiod and the period.
    pub(super) cycle: Option<(i128, i128)>,
    pub(super) evidence: &'static str,
}

/// Points that behave alike, in words.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub(super) members: String,
    pub(super) count: usize,
    pub(super) period: String,
    pub(super) preperiod: String,
    pub(super) evidence: &'static str,
}

/// The period is a sum of small multiples of the parameters, plus a constant.
#[derive(Clone)]
struct Law {
    factors: Vec<i128>,
    constant: i128,
}

/// What is left of a row's period after the multiples of its parameters.
fn remainder(factors: &[i128], row: &Row) -> Option<i128> {
    let mut terms = factors.iter().zip(&row.point);
    terms.try_fold(row.cycle?.1, |left, (factor, value)| left.checked_sub(factor.checked_mul(*value)?))
}

impl Law {
    fn covers(&self, row: &Row) -> bool {
        remainder(&self.factors, row) == Some(self.constant)
    }

    fn text(&self, names: &[String]) -> String {
        let term = |(&factor, name): (&i128, &String)| match factor {
            0 => None,
            1 => Some(name.clone()),
            _ => Some(format!("{factor}{name}")),
        };
        let terms = self.factors.iter().zip(names).filter_map(term).collect::<Vec<String>>().join("+");
        match self.constant {
            constant if terms.is_empty() => constant.to_string(),
            0 => terms,
            constant => format!("{terms}{constant:+}"),
        }
    }
}

/// The law that covers most of `rows`, unless so few that it could be chance.
fn best_law(rows: &[&Row], parameters: usize, all: usize) -> Option<Law> {
    let base: usize = [1, 7, 3, 3, 2, 2].get(parameters).copied().unwrap_or(1);
    let mut best: Option<(usize, Law)> = None;
    for digits in 0..base.pow(parameters as u32) {
        let factors: Vec<i128> =
            (0..parameters).map(|at| (digits / base.pow(at as u32) % base) as i128).collect();
        let mut constants: Vec<i128> = rows.iter().filter_map(|row| remainder(&factors, row)).collect();
        constants.sort_unstable();
        let least = (all / 40).max(3);
        for run in constants.chunk_by(|a, b| a == b).filter(|run| run.len() >= least) {
            if best.as_ref().is_none_or(|(most, _)| run.len() > *most) {
                best = Some((run.len(), Law { factors: factors.clone(), constant: run[0] }));
            }
        }
    }
    best.map(|(_, law)| law)
}

/// `names` are the parameters that vary, in the order of each row's point.
pub(super) fn groups(names: &[String], rows: &[Row]) -> Vec<Group> {
    let mut laws: Vec<Law> = Vec::new();
    let mut left: Vec<&Row> = rows.iter().filter(|row| row.cycle.is_some()).collect();
    while laws.len() < MOST_LAWS
        && let Some(law) = best_law(&left, names.len(), rows.len())
    {
        left.retain(|row| !law.covers(row));
        laws.push(law);
    }
    // A point can obey two laws, as k = 1 obeys both 2 and k+1. It goes where the description is simpler.
    let readings = [false, true].map(|last_law| sort_into_groups(names, rows, &laws, last_law));
    let length = |groups: &Vec<Group>| groups.iter().map(|group| group.members.len()).sum::<usize>();
    readings.into_iter().min_by_key(length).unwrap_or_default()
}

fn sort_into_groups(names: &[String], rows: &[Row], laws: &[Law], last_law: bool) -> Vec<Group> {
    let mut sorted: BTreeMap<(bool, usize, &'static str), Vec<&Row>> = BTreeMap::new();
    for row in rows {
        let mut covering = (0..laws.len()).filter(|&at| laws[at].covers(row));
        let law = if last_law { covering.next_back() } else { covering.next() };
        sorted.entry((row.cycle.is_none(), law.unwrap_or(laws.len()), row.evidence)).or_default().push(row);
    }
    let group = |((_, law, evidence), members): ((bool, usize, &'static str), Vec<&Row>)| -> Group {
        let cycles = || members.iter().filter_map(|row| row.cycle);
        Group {
            members: describe(names, &members, rows),
            count: members.len(),
            period: laws
                .get(law)
                .map_or_else(|| spread(cycles().map(|cycle| cycle.1)), |law| law.text(names)),
            preperiod: spread(cycles().map(|cycle| cycle.0)),
            evidence,
        }
    };
    sorted.into_iter().map(group).collect()
}

fn spread(values: impl Iterator<Item = i128> + Clone) -> String {
    match (values.clone().min(), values.max()) {
        (Some(low), Some(high)) if low < high => format!("{low} to {high}"),
        (Some(only), _) => only.to_string(),
        _ => "-".to_owned(),
    }
}

fn describe(names: &[String], members: &[&Row], rows: &[Row]) -> String {
    let [name] = names else {
        let values = names.iter().zip(&members[0].point).map(|(name, value)| format!("{name}={value}"));
        let first = values.collect::<Vec<String>>().join(" ");
        return match members.len() {
            1 => first,
            all if all == rows.len() => "all".to_owned(),
            _ => format!("such as {first}"),
        };
    };
    let inside: BTreeSet<i128> = members.iter().map(|row| row.point[0]).collect();
    let all: BTreeSet<i128> = rows.iter().map(|row| row.point[0]).collect();
    let classes = (1..=LARGEST_MODULUS).filter_map(|modulus| as_residues(name, &inside, &all, modulus));
    classes.min_by_key(String::len).unwrap_or_else(|| format!("{name} = {}", listed(inside.iter())))
}

fn listed<'a>(values: impl ExactSizeIterator<Item = &'a i128>) -> String {
    let more = (values.len() > MOST_LISTED).then(|| "…".to_owned());
    values.take(MOST_LISTED).map(i128::to_string).chain(more).collect::<Vec<String>>().join(", ")
}

/// `inside` as exactly the members of `all` in some residue classes from some value on, and a few before it.
fn as_residues(name: &str, inside: &BTreeSet<i128>, all: &BTreeSet<i128>, modulus: i128) -> Option<String> {
    let mut classes: BTreeMap<i128, bool> = BTreeMap::new();
    let agrees = |value: &&i128| {
        *classes.entry(value.rem_euclid(modulus)).or_insert(inside.contains(value)) == inside.contains(value)
    };
    let tail: Vec<&i128> = all.iter().rev().take_while(agrees).collect();
    let start = **tail.iter().rev().find(|value| inside.contains(value))?;
    let early: Vec<&i128> = inside.range(..start).collect();
    // Every class must have been seen to repeat.
    if tail.len() < 3 * classes.len() || early.len() > 3 {
        return None;
    }
    let residues = |wanted: bool| {
        classes.iter().filter(move |class| *class.1 == wanted).map(|class| class.0.to_string())
    };
    let (kept, dropped): (Vec<String>, Vec<String>) = (residues(true).collect(), residues(false).collect());
    let class = match (kept.as_slice(), dropped.as_slice()) {
        (_, []) => None,
        ([only], _) => Some(format!("{name}%{modulus} == {only}")),
        (_, [only]) => Some(format!("{name}%{modulus} != {only}")),
        _ => Some(format!("{name}%{modulus} in {{{}}}", kept.join(","))),
    };
    let bound = (tail.len() < all.len()).then(|| format!("{name} >= {start}"));
    let rule = class.into_iter().chain(bound).collect::<Vec<String>>().join(", ");
    Some(match (rule.is_empty(), early.is_empty()) {
        (true, _) => "all".to_owned(),
        (_, true) => rule,
        _ => format!("{name} = {}; {rule}", listed(early.into_iter())),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(values: std::ops::RangeInclusive<i128>, period: impl Fn(i128) -> Option<i128>) -> Vec<String> {
        let row = |k: i128| Row { point: vec![k], cycle: period(k).map(|period| (0, period)), evidence: "" };
        let groups = groups(&["k".to_owned()], &values.clone().map(row).collect::<Vec<Row>>());
        assert_eq!(groups.iter().map(|group| group.count).sum::<usize>(), values.count());
        groups.iter().map(|group| format!("{}: {}", group.members, group.period)).collect()
    }

    #[test]
    fn residue_classes_get_one_line_each() {
        assert_eq!(
            summary(3..=40, |k| Some(if k % 3 == 0 { k + 1 } else { 3 })),
            ["k%3 != 0: 3", "k%3 == 0: k+1"]
        );
        assert_eq!(
            summary(1..=30, |k| Some(if k % 2 == 0 { k + 1 } else { 2 })),
            ["k%2 == 0: k+1", "k%2 == 1: 2"]
        );
    }

    #[test]
    fn exceptions_are_never_swallowed_by_a_class() {
        assert_eq!(
            summary(1..=30, |k| Some(if k == 4 { 99 } else { 2 * k - 1 })),
            ["k = 1, 2, 3; k >= 5: 2k-1", "k = 4: 99"]
        );
        assert_eq!(summary(1..=30, |k| (k != 29).then_some(7)), ["k = 1, 2, 3, 4, 5, …: 7", "k = 29: -"]);
    }

    #[test]
    fn periods_with_no_linear_law_are_given_as_a_range() {
        assert_eq!(summary(2..=30, |k| Some(4 * k * k + 3 * k)), ["all: 22 to 3690"]);
    }
}
