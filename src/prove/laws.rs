//! Groups the periods of a grid by behaviour, such as "k%3 == 0: period k+1". A group only describes the
//! points computed; claims about all k belong to `discover`.

use std::collections::{BTreeMap, BTreeSet};

use crate::sequence::{Cycle, Evidence, Periodicity};

/// More laws than this no longer fit a summary; the remaining points become one group.
const MOST_LAWS: usize = 6;
const LARGEST_MODULUS: i128 = 30;
/// How many values of a parameter a description lists.
const MOST_LISTED: usize = 5;

/// The values of the parameters that vary, and the period there.
type Row = (Vec<i128>, Periodicity);

/// Points that behave alike.
#[derive(Debug)]
pub(crate) struct LawGroup {
    /// Which they are, in as few words as will do; `None` for all.
    pub(crate) members: Option<String>,
    /// Whether that is one condition, that leaves none out.
    pub(crate) is_one_class: bool,
    pub(crate) count: usize,
    pub(crate) law: Option<Law>,
    /// The least and the greatest.
    pub(crate) spread: Option<Cycle<[u128; 2]>>,
    pub(crate) evidence: Evidence,
}

/// The period is a sum of small multiples of the parameters, plus a constant.
#[derive(Clone, Debug)]
pub(crate) struct Law {
    pub(crate) factors: Vec<i128>,
    pub(crate) constant: i128,
}

/// What is left of a row's period after the multiples of its parameters.
fn remainder(factors: &[i128], row: &Row) -> Option<i128> {
    let mut terms = factors.iter().zip(&row.0);
    terms.try_fold(i128::try_from(row.1.found()?.period).ok()?, |left, (factor, value)| {
        left.checked_sub(factor.checked_mul(*value)?)
    })
}

impl Law {
    fn covers(&self, row: &Row) -> bool {
        remainder(&self.factors, row) == Some(self.constant)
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
pub(crate) fn law_groups(names: &[String], rows: &[Row]) -> Vec<LawGroup> {
    let mut laws: Vec<Law> = Vec::new();
    let mut left: Vec<&Row> = rows.iter().filter(|row| row.1.found().is_some()).collect();
    while laws.len() < MOST_LAWS
        && let Some(law) = best_law(&left, names.len(), rows.len())
    {
        left.retain(|row| !law.covers(row));
        laws.push(law);
    }
    // A point can obey two laws, as k = 1 obeys both 2 and k+1. It goes where the description is simpler.
    let readings = [false, true].map(|last_law| sort_into_groups(names, rows, &laws, last_law));
    let length = |groups: &Vec<LawGroup>| {
        groups.iter().map(|group| group.members.as_ref().map_or("all".len(), String::len)).sum::<usize>()
    };
    readings.into_iter().min_by_key(length).unwrap_or_default()
}

fn sort_into_groups(names: &[String], rows: &[Row], laws: &[Law], last_law: bool) -> Vec<LawGroup> {
    let mut sorted: BTreeMap<(bool, usize, Evidence), Vec<&Row>> = BTreeMap::new();
    for row in rows {
        let mut covering = (0..laws.len()).filter(|&at| laws[at].covers(row));
        let law = if last_law { covering.next_back() } else { covering.next() };
        sorted
            .entry((row.1.found().is_none(), law.unwrap_or(laws.len()), row.1.evidence()))
            .or_default()
            .push(row);
    }
    let group = |((_, law, evidence), rows_here): ((bool, usize, Evidence), Vec<&Row>)| {
        let (members, is_one_class) = describe(names, &rows_here, rows);
        let spread = |length: fn(Cycle) -> u128| {
            let lengths = rows_here.iter().filter_map(|row| row.1.found()).map(length);
            Some([lengths.clone().min()?, lengths.max()?])
        };
        let spread = spread(|cycle| cycle.preperiod).zip(spread(|cycle| cycle.period));
        let spread = spread.map(|(preperiod, period)| Cycle { preperiod, period });
        LawGroup {
            members,
            is_one_class,
            count: rows_here.len(),
            law: laws.get(law).cloned(),
            spread,
            evidence,
        }
    };
    let mut groups: Vec<_> = sorted.into_iter().collect();
    groups.sort_by_key(|&((unknown, law, evidence), _)| (unknown, law, evidence.name()));
    groups.into_iter().map(group).collect()
}

fn describe(names: &[String], members: &[&Row], rows: &[Row]) -> (Option<String>, bool) {
    let [name] = names else {
        let values = names.iter().zip(&members[0].0).map(|(name, value)| format!("{name}={value}"));
        let first = values.collect::<Vec<String>>().join(" ");
        return match members.len() {
            1 => (Some(first), true),
            all if all == rows.len() => (None, true),
            _ => (Some(format!("such as {first}")), true),
        };
    };
    let inside: BTreeSet<i128> = members.iter().map(|row| row.0[0]).collect();
    let all: BTreeSet<i128> = rows.iter().map(|row| row.0[0]).collect();
    let classes = (1..=LARGEST_MODULUS).filter_map(|modulus| as_residues(name, &inside, &all, modulus));
    let shortest = classes.min_by_key(|class| class.0.as_ref().map_or(0, String::len));
    shortest
        .unwrap_or_else(|| (Some(format!("{name} = {}", listed(inside.iter()))), inside.len() <= MOST_LISTED))
}

fn listed<'a>(values: impl ExactSizeIterator<Item = &'a i128>) -> String {
    let more = (values.len() > MOST_LISTED).then(|| "…".to_owned());
    values.take(MOST_LISTED).map(i128::to_string).chain(more).collect::<Vec<String>>().join(", ")
}

/// `inside` as exactly the members of `all` in some residue classes from some value on, and a few before it.
fn as_residues(
    name: &str,
    inside: &BTreeSet<i128>,
    all: &BTreeSet<i128>,
    modulus: i128,
) -> Option<(Option<String>, bool)> {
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
        (true, _) => (None, true),
        (_, true) => (Some(rule), true),
        _ => (Some(format!("{name} = {}; {rule}", listed(early.into_iter()))), false),
    })
}
