//! Completes a request with the ranges left out, and names the result.

use num_bigint::BigUint;

use super::Arguments;
use crate::cli::heatmap::{Origin, periodicity};
use crate::error::{Error, Result};
use crate::games::subtraction::period::{Periodicity, Repeat};
use crate::games::subtraction::{HEAP, Moves, Values};
use crate::lang::{Env, Members};
use crate::limits::Limits;
use crate::render::formula::{Digest, digest};
use crate::sweep::{HeapUse, Job, Request};

/// Periods are held in memory to be grouped, and `table.csv` should stay near a gigabyte.
const MOST_POINTS: u64 = 1_000_000;
const MOST_ROWS: u64 = 100_000_000;
/// A default range starts at 1, or up to here if the rule has a move below 1 before that.
const LATEST_START: u32 = 100;
/// A folded row is a multiple of the period near this width, at which cells still show their letters.
const ROW: u128 = 30;
/// A period or preperiod that needs more heaps than this makes no readable picture.
const MOST_FOLDED_HEAPS: u128 = 200_000;
const LONGEST_NAME: usize = 60;

pub(super) struct Plan {
    pub(super) request: Request,
    pub(super) job: Job,
    /// The slots and names of the parameters that vary on their own, unlike `c=a+b`.
    pub(super) varying: Vec<(usize, String)>,
    /// The variables whose ranges were left out.
    pub(super) chosen: Vec<String>,
    /// For a single game: the period that its picture is folded by, and the width of a row.
    pub(super) fold: Option<(Periodicity, u64)>,
}

struct Census {
    /// As in `Plan`.
    varying: Vec<(usize, String)>,
    points: u64,
    /// Of any parameter's values.
    largest: u128,
}

/// Refuses a grid that is too large, or at some point of which the rule gives an illegal move.
fn check_grid(job: &Job, origin: &Origin) -> Result<Census> {
    let (mut members, mut moves) = (Members::default(), Moves::default());
    let (mut points, mut largest, mut rows): (u64, u128, BigUint) = (0, 0, BigUint::ZERO);
    let names = job.parameters();
    let (mut before, mut varies) = (Vec::new(), vec![false; names.len()]);
    job.walk(|point, heaps| {
        // In a grid only the first change is a choice; a file's rows come in any order.
        let changed = (0..before.len()).filter(|&slot| before[slot] != point[slot]);
        for (earlier, slot) in changed.enumerate() {
            varies[slot] |= origin.is_principal(&names[slot]).unwrap_or(earlier == 0);
        }
        point.clone_into(&mut before);
        points += 1;
        largest = point.iter().map(|value| value.unsigned_abs()).fold(largest, u128::max);
        heaps.iter().for_each(|range| rows += &range.count);
        if points > MOST_POINTS || rows > MOST_ROWS.into() {
            return Err(Error::input(
                "`explore` takes at most a million games and 100 million rows of table.csv",
            )
            .help("narrow the ranges; `periods`, `check` and `heatmap` take larger ones"));
        }
        let slots = [point, &[0]].concat();
        let env = Env { slots: &slots, steps: job.limits.steps };
        job.game.moves(env, &mut members, &mut moves).map_err(|error| error.at(job.describe_point(point)))
    })?;
    let varying: Vec<(usize, String)> =
        names.iter().cloned().enumerate().filter(|(slot, _)| varies[*slot]).collect();
    Ok(Census { varying, points, largest })
}

/// The rows of a single game's picture: their width, and how many show the preperiod and four repeats.
fn rows(periodicity: Periodicity) -> Option<(u64, u128)> {
    let Repeat { preperiod, period } = periodicity.found()?;
    let width = period * (ROW / period).max(1);
    let count = preperiod.div_ceil(width).saturating_add(4);
    (width.saturating_mul(count) <= MOST_FOLDED_HEAPS).then_some((width as u64, count))
}

impl Plan {
    pub(super) fn new(request: Request, claims: &[&str], grundy: bool) -> Result<Plan> {
        let open: Vec<String> =
            request.parameters().into_iter().filter(|name| !request.assigns(name)).collect();
        let length: u32 = [30, 30, 40, 12, 6].get(open.len()).copied().unwrap_or(2);
        let complete = |start: u32, last_heap: u128| -> Result<(Request, Job, Census)> {
            let mut request = request.clone();
            let range = |name: &String| (name.clone(), format!("{start}..{}", start + length - 1));
            request.defaults =
                open.iter().map(range).chain([(HEAP.to_string(), format!("0..{last_heap}"))]).collect();
            let job = request.clone().job(claims, HeapUse::Always)?;
            check_grid(&job, &Origin::of(&request)).map(|census| (request, job, census))
        };
        // A built-in game's own range says where its problem starts.
        let own = request.built_in.and_then(|game| game.ranges[0].1.split_once("..")?.0.parse::<u32>().ok());
        let (first, latest): (u32, u32) = (own.unwrap_or(1), if open.is_empty() { 0 } else { LATEST_START });
        let (start, (_, job, census)): (u32, (Request, Job, Census)) = match complete(first, 0) {
            Ok(found) => (first, found),
            Err(error) => {
                (first + 1..=latest).find_map(|start| Some((start, complete(start, 0).ok()?))).ok_or(error)?
            }
        };
        let mut fold: Option<(Periodicity, u64)> = None;
        // Two periods of about the parameter's size, where a map of the heaps has room for them.
        let mut last_heap: u128 = match census {
            Census { points: ..=500, largest: largest @ ..=500, .. } => (2 * largest + 1).max(63),
            _ => 29,
        };
        if census.points == 1 {
            let found = periodicity(&job, if grundy { "grundy" } else { "win" }, &Origin::of(&request))?;
            fold = rows(found).map(|(width, _)| (found, width));
            last_heap = rows(found).map_or(20 * ROW, |(width, count)| u128::from(width) * count) - 1;
        }
        let (request, job, _) = complete(start, last_heap)?;
        let is_default =
            |range: &(String, String)| !request.assigns(&range.0) && request.defaults.contains(range);
        let chosen: Vec<String> = job.ranges().into_iter().filter(is_default).map(|(name, _)| name).collect();
        Ok(Plan { request, job, varying: census.varying, chosen, fold })
    }

    /// The variables that do not come from an input file, with their values.
    fn settings(&self) -> Vec<(String, String)> {
        let given = |name: &String| self.request.assigns(name) || self.chosen.contains(name);
        self.job.ranges().into_iter().filter(|(name, _)| given(name)).collect()
    }

    pub(super) fn formula(&self, values: Values) -> Result<Option<Digest>> {
        digest(&Request { assignments: self.settings(), ..self.request.clone() }, values)
    }

    /// A folder name that different rules do not share, such as `1-2-k` or `1tok-misere`.
    pub(super) fn name(&self) -> String {
        let rule = self.job.game.set().to_string();
        let words = [
            ("..", "to"),
            ("-", "minus"),
            ("+", "plus"),
            ("*", "times"),
            ("/", "over"),
            ("^", "pow"),
            ("%", "mod"),
        ];
        let spelt = words.iter().fold(rule.clone(), |text, (symbol, word)| text.replace(symbol, word));
        let parts: Vec<&str> =
            spelt.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| !part.is_empty()).collect();
        let mut name = parts.join("-");
        if name.is_empty() || name.len() > LONGEST_NAME || rule.contains(['<', '>', '=', '!', '&', '?']) {
            // FNV-1a, which is the same in every build.
            let hash: u32 = rule
                .bytes()
                .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
            name = format!("{}-{hash:08x}", name.chars().take(LONGEST_NAME / 2).collect::<String>());
        }
        let convention = [
            (self.job.game.convention.misere, "-misere"),
            (self.job.game.convention.overshoot, "-overshoot"),
        ];
        let name = self.job.built_in.map_or(name.trim_start_matches('-'), |game| game.name).to_string();
        convention.iter().filter(|(is_on, _)| *is_on).fold(name, |name, (_, suffix)| name + suffix)
    }

    /// The command that gives the same files: every range spelt out, and nothing that only says where or how fast.
    pub(super) fn command(&self, arguments: &Arguments) -> String {
        let Request { built_in, rule, convention, filter, limits, .. } = &self.request;
        let mut words = vec![built_in.map_or(rule.text(), |game| game.name).to_string()];
        words.extend(self.settings().iter().map(|(name, values)| format!("{name}={values}")));
        let flags = [
            (convention.misere, "--misere"),
            (convention.overshoot, "--overshoot"),
            (arguments.grundy, "--grundy"),
        ];
        words.extend(flags.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.to_string()));
        let changed = |value: u128, default: u128| (value != default).then(|| value.to_string());
        let options = [
            ("--where", filter.clone()),
            ("--input", arguments.sweep.grid.input.as_ref().map(|path| path.display().to_string())),
            ("--fields", arguments.sweep.grid.fields.as_ref().map(|names| names.join(","))),
            ("--letters", arguments.letters.map(String::from_iter)),
            ("--max-heaps", limits.heaps.map(|heaps| heaps.to_string())),
            ("--max-steps", changed(limits.steps.into(), Limits::DEFAULT.steps.into())),
            ("--max-memory", changed(limits.memory.into(), Limits::DEFAULT.memory.into())),
        ];
        let claims = arguments.claim.iter().map(|claim| ("--claim", Some(claim.clone())));
        for (option, value) in options.into_iter().chain(claims) {
            match value {
                Some(value) if value.starts_with('-') => words.push(format!("{option}={value}")),
                Some(value) => words.extend([option.to_string(), value]),
                None => {}
            }
        }
        words.iter().fold("nimscope explore".to_string(), |line, word| format!("{line} {}", shell_word(word)))
    }
}

/// Quoted only where a shell needs it, which `k=3..60` does not.
fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "=,.+-_/".contains(c));
    if is_plain {
        word.to_string()
    } else {
        format!("'{}'", word.replace(char::is_whitespace, " ").replace('\'', r"'\''"))
    }
}
