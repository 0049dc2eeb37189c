//! Colours. The defaults differ in lightness, so they survive colour blindness and a grey printer.

use std::str::FromStr;

use colorous::Gradient;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rgb(pub(super) [u8; 3]);

pub(super) const PAPER: Rgb = Rgb::hex(0xffffff);
pub(super) const INK: Rgb = Rgb::hex(0x1a1a1a);
pub(super) const FAINT_INK: Rgb = Rgb::hex(0x555555);
pub(super) const GUIDE: Rgb = Rgb::hex(0xe0351b);

/// Losing heaps are the rare ones that a reader looks for, so they are the dark ones.
/// The colour between them is for shares.
const OUTCOME: [Rgb; 3] = [Rgb::hex(0x17365f), Rgb::hex(0x5c9aa8), Rgb::hex(0xf4dfa8)];
/// False, then true: a counterexample stands out.
const TRUTH: [Rgb; 2] = [Rgb::hex(0x9c1c1c), Rgb::hex(0xc4dcee)];
/// The same for a condition, which is no more right where it is true.
const CONDITION: [Rgb; 2] = [Rgb::hex(0xdde3e8), OUTCOME[0]];
/// Among numbers, the one that loses is far darker than the others, whose colours begin this far along the palette.
pub(super) const LOSING: Rgb = Rgb::hex(0x0c1528);
pub(super) const WINNING_FROM: f64 = 0.35;
/// The first three are Paul Tol's high-contrast scheme; the others fill the gaps in its lightness.
const LABELS: [Rgb; 8] = [
    Rgb::hex(0x004488),
    Rgb::hex(0xddaa33),
    Rgb::hex(0xbb5566),
    Rgb::hex(0xc8e8f8),
    Rgb::hex(0x141414),
    Rgb::hex(0x5599dd),
    Rgb::hex(0x4d6414),
    Rgb::hex(0xf2b8c6),
];
/// Light grey and not white, which is the colour of points outside the grid.
const GREYS: [Rgb; 2] = [Rgb::hex(0x111111), Rgb::hex(0xdddddd)];
const NAMED: [(&str, Gradient); 5] = [
    ("viridis", colorous::VIRIDIS),
    ("cividis", colorous::CIVIDIS),
    ("magma", colorous::MAGMA),
    ("inferno", colorous::INFERNO),
    ("plasma", colorous::PLASMA),
];

/// A picture's colours, from the lowest value (a loss, false) to the highest. It is parsed from a name such
/// as `viridis`, or a list such as `#000,#fc0`; the default suits what is shown.
#[derive(Clone, Debug, Default)]
pub struct Palette(pub(super) Scheme, pub(crate) Option<String>);

#[derive(Clone, Debug, Default)]
pub(super) enum Scheme {
    #[default]
    Fitting,
    Named(Gradient),
    Listed(Vec<Rgb>),
}

impl Rgb {
    const fn hex(code: u32) -> Rgb {
        Rgb([(code >> 16) as u8, (code >> 8) as u8, code as u8])
    }

    pub(super) fn css(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }

    /// The average of colours, each counted by its weight.
    pub(super) fn mix(parts: impl Iterator<Item = (Rgb, f64)> + Clone) -> Rgb {
        let total: f64 = parts.clone().map(|(_, weight)| weight).sum();
        let channel =
            |at: usize| parts.clone().map(|(colour, weight)| f64::from(colour.0[at]) * weight).sum::<f64>();
        Rgb([0, 1, 2].map(|at| (channel(at) / total).round() as u8))
    }

    /// The grey that a printer makes of this colour, from 0 to 255.
    fn grey(self) -> u32 {
        (299 * u32::from(self.0[0]) + 587 * u32::from(self.0[1]) + 114 * u32::from(self.0[2])) / 1000
    }

    /// A colour for text on this one.
    pub(super) fn ink(self) -> Rgb {
        if self.grey() < 128 { PAPER } else { INK }
    }

    /// The square of the distance between two colours.
    pub(super) fn distance(self, other: Rgb) -> u32 {
        self.0.iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

impl Scheme {
    /// The colour at `position`, from 0 to 1.
    pub(super) fn at(&self, position: f64) -> Rgb {
        match self {
            Scheme::Fitting => Scheme::Named(colorous::VIRIDIS).at(position),
            Scheme::Named(gradient) => Rgb(gradient.eval_continuous(position).into_array()),
            Scheme::Listed(stops) => {
                let along = position.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
                let before = (along as usize).min(stops.len() - 2);
                let past = along - before as f64;
                Rgb::mix([(stops[before], 1.0 - past), (stops[before + 1], past)].into_iter())
            }
        }
    }

    /// This palette for losses and wins.
    pub(super) fn for_outcomes(&self) -> Scheme {
        self.or(&OUTCOME)
    }

    /// This palette for false and true.
    pub(super) fn for_truth(&self) -> Scheme {
        self.or(&TRUTH)
    }

    pub(super) fn for_condition(&self, is_true_dark: bool) -> Scheme {
        self.or(&if is_true_dark { CONDITION } else { [CONDITION[1], CONDITION[0]] })
    }

    pub(super) fn is_fitting(&self) -> bool {
        matches!(self, Scheme::Fitting)
    }

    /// [`steps`](Scheme::steps), one of which may stand for the positions that lose.
    pub(super) fn numbers(&self, count: usize, losing: Option<usize>) -> Vec<Rgb> {
        let Some(losing) = losing.filter(|_| self.is_fitting()) else { return self.steps(count) };
        let others = (1..count).map(|at| {
            self.at(
                1.0 - (1.0 - WINNING_FROM) * (count - 1 - at) as f64 / count.saturating_sub(2).max(1) as f64
            )
        });
        let mut colours = Vec::from_iter(others);
        colours.insert(losing, LOSING);
        colours
    }

    fn or(&self, fitting: &[Rgb]) -> Scheme {
        if let Scheme::Fitting = self { Scheme::Listed(fitting.to_vec()) } else { self.clone() }
    }

    /// Colours for `count` values that have an order.
    pub(super) fn steps(&self, count: usize) -> Vec<Rgb> {
        match self {
            Scheme::Listed(colours) if count <= colours.len() => colours[..count].to_vec(),
            _ => (0..count).map(|at| self.at(at as f64 / (count - 1).max(1) as f64)).collect(),
        }
    }

    /// Colours for `count` labels, which have none.
    pub(super) fn labels(&self, count: usize, losing: Option<usize>) -> Vec<Rgb> {
        let Some(losing) = losing else {
            return if count <= LABELS.len() { self.or(&LABELS).steps(count) } else { self.steps(count) };
        };
        let light = Vec::from_iter(LABELS.into_iter().filter(|own| own.grey() > 100));
        let mut colours = match count {
            2 => self.or(&[OUTCOME[0], OUTCOME[2]]).steps(2),
            _ if count <= light.len() + 1 => self.or(&[&[LOSING], &light[..]].concat()).steps(count),
            _ => self.numbers(count, Some(0)),
        };
        colours[..=losing].rotate_left(1);
        colours
    }
}

/// Colours for unknown values and for points outside the grid, neither of which is like any in `used`.
pub(super) fn marks(used: &[Rgb]) -> (Rgb, Rgb) {
    let pick = |choices: [u32; 3], least: u32| -> Rgb {
        let choices = choices.map(Rgb::hex);
        let nearest =
            |choice: &Rgb| used.iter().map(|colour| colour.distance(*choice)).min().unwrap_or(u32::MAX);
        let clear = choices.into_iter().find(|choice| nearest(choice) >= least * least);
        clear.or(choices.into_iter().max_by_key(nearest)).unwrap_or(choices[0])
    };
    (pick([0xd9480f, 0x8a8a8a, 0x00c2a0], 95), pick([0xffffff, 0xd0d0d0, 0xcfe3f5], 24))
}

impl FromStr for Palette {
    type Err = String;

    fn from_str(text: &str) -> Result<Palette, String> {
        Scheme::parse(text).map(|scheme| Palette(scheme, Some(text.to_string())))
    }
}

impl Scheme {
    fn parse(text: &str) -> Result<Scheme, String> {
        let name = text.trim().to_lowercase();
        if let Some((_, gradient)) = NAMED.iter().find(|(known, _)| *known == name) {
            return Ok(Scheme::Named(*gradient));
        }
        match (name.as_str(), name.split(',').map(colour).collect::<Option<Vec<Rgb>>>()) {
            ("default", _) => Ok(Scheme::Fitting),
            ("grey" | "gray", _) => Ok(Scheme::Listed(GREYS.to_vec())),
            (_, Some(colours)) if colours.len() > 1 => Ok(Scheme::Listed(colours)),
            _ => Err(format!(
                "choose default, grey, {}, or two or more colours, as in '#000000,#ffcc00'",
                NAMED.map(|(name, _)| name).join(", ")
            )),
        }
    }
}

/// `#rrggbb` or `#rgb`; the `#` may be left out, since a shell takes it for a comment.
fn colour(text: &str) -> Option<Rgb> {
    let digits = text.trim().trim_start_matches('#');
    let full: String =
        if digits.len() == 3 { digits.chars().flat_map(|c| [c, c]).collect() } else { digits.into() };
    let is_code = full.len() == 6 && full.bytes().all(|b| b.is_ascii_hexdigit());
    u32::from_str_radix(&full, 16).ok().filter(|_| is_code).map(Rgb::hex)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Red and green as protanopes and deuteranopes see them (Viénot, Brettel and Mollon, 1999).
    fn without_red_green(colour: Rgb, red_share: f64) -> Rgb {
        let [red, green, _] = colour.0.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
        let both = ((red_share * red + (1.0 - red_share) * green).powf(1.0 / 2.2) * 255.0) as u8;
        Rgb([both, both, colour.0[2]])
    }

    #[test]
    fn default_colours_differ_in_grey_and_without_red_and_green() {
        for colours in [&OUTCOME[..], &TRUTH, &LABELS, &Scheme::Fitting.steps(8)] {
            let colours = [colours, &[PAPER]].concat();
            for (at, &a) in colours.iter().enumerate() {
                for &b in &colours[..at] {
                    assert!(a.grey().abs_diff(b.grey()) >= 15, "{} and {} in grey", a.css(), b.css());
                    for red_share in [0.11, 0.29] {
                        let apart = without_red_green(a, red_share).distance(without_red_green(b, red_share));
                        assert!(apart >= 30 * 30, "{} and {} to a dichromat", a.css(), b.css());
                    }
                }
            }
        }
    }

    #[test]
    fn marks_avoid_the_colours_in_use() {
        let used = [PAPER, Rgb::hex(0xd9480f)];
        let (unknown, outside) = marks(&used);
        assert!(!used.contains(&unknown) && !used.contains(&outside) && unknown != outside);
    }

    #[test]
    fn palettes_are_names_or_lists_of_colours() {
        assert_eq!("#000, ffcc00".parse::<Palette>().unwrap().0.steps(2), [Rgb::hex(0), Rgb::hex(0xffcc00)]);
        assert!("Viridis".parse::<Palette>().is_ok());
        assert!(
            ["", "#fff", "red,blue", "+12345,000000"].iter().all(|text| text.parse::<Palette>().is_err())
        );
    }
}
