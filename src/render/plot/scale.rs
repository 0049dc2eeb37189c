//! Where a number falls on a colour bar, and the bar's ticks.

use super::axis::numeral;

/// A linear bar will not do if the largest value is this many times the smallest, and most are below this part
/// of it. Evenly spread values never are, however far they reach.
const CROWDED: [(f64, f64); 2] = [(100.0, 0.1), (1000.0, 0.4)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    Linear {
        low: f64,
        high: f64,
    },
    Logarithmic {
        low: f64,
        high: f64,
    },
    /// From none to `high`, a fraction of 1.
    Share {
        high: f64,
    },
}

impl Scale {
    /// Logarithmic if the values span orders of magnitude and a linear bar would crowd most of them together.
    pub(super) fn fitting<I: Iterator<Item = f64>>(values: impl Fn() -> I) -> Scale {
        let (low, high) = values().fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
        let largest = high.abs().max(low.abs());
        let smallest = values().map(f64::abs).fold(f64::MAX, f64::min);
        let mostly_below =
            |part: f64| values().map(|v| if v.abs() < part * largest { 1_i64 } else { -1 }).sum::<i64>() > 0;
        if CROWDED.iter().any(|&(span, part)| largest >= span * smallest.max(1.0) && mostly_below(part)) {
            Scale::Logarithmic { low, high }
        } else {
            Scale::Linear { low, high }
        }
    }

    /// From none to a round share. It never starts above none: that would blow rounding up into stripes.
    pub(super) fn share(largest: f64) -> Scale {
        Scale::Share { high: if largest > 0.0 { round_up(largest).min(1.0) } else { 1.0 } }
    }

    pub(super) fn ends(self) -> (f64, f64) {
        match self {
            Scale::Linear { low, high } | Scale::Logarithmic { low, high } => (low, high),
            Scale::Share { high } => (0.0, high),
        }
    }

    /// From 0 at the low end to 1 at the high end.
    pub(super) fn position(self, value: f64) -> f64 {
        let (low, high) = self.ends();
        let warp = |v: f64| match self {
            Scale::Logarithmic { .. } if low >= 1.0 => v.ln(),
            // This is as good as a logarithm for large values, and also places 0 and negative ones.
            Scale::Logarithmic { .. } => v.signum() * v.abs().ln_1p(),
            _ => v,
        };
        let (start, end) = (warp(low), warp(high));
        if end > start { (warp(value) - start) / (end - start) } else { 0.0 }
    }

    /// The two ends, then round values between them; whoever draws them drops those that do not fit.
    pub(super) fn ticks(self) -> Vec<(f64, String)> {
        let (low, high) = self.ends();
        let between = match self {
            Scale::Logarithmic { .. } => {
                let stride = (high.abs().max(low.abs()).log10() / 8.0).ceil().max(1.0) as usize;
                let powers = (0..39).step_by(stride).map(|power| 10_u128.pow(power) as f64);
                std::iter::once(0.0).chain(powers.flat_map(|power| [power, -power])).collect()
            }
            _ if high > low => {
                let step = round_up((high - low) / 6.0);
                (0..=6).map(|at| ((low / step).ceil() + f64::from(at)) * step).collect()
            }
            _ => Vec::new(),
        };
        let values = [low].into_iter().chain((high > low).then_some(high));
        let values = values.chain(between.into_iter().filter(|&v| low < v && v < high));
        values.map(|value| (self.position(value), self.label(value))).collect()
    }

    pub(super) fn label(self, value: f64) -> String {
        match self {
            Scale::Share { .. } => format!("{}%", decimal(value * 100.0)),
            _ => decimal(value),
        }
    }
}

/// The least of 1, 2 and 5 times a power of ten that reaches `value`, which is positive.
fn round_up(value: f64) -> f64 {
    let power: f64 = 10_f64.powi(value.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&round| round >= value)
        .unwrap_or(10.0 * power)
}

/// Whole numbers in full while a float holds them exactly, and others to three figures.
pub(super) fn decimal(value: f64) -> String {
    let text = if value.abs() >= 1e15 {
        format!("{value:.2e}").replace(".00e", "e")
    } else if value.abs() >= 100.0 || value == value.round() {
        numeral(value.round() as i128)
    } else {
        let places: usize = (2.0 - value.abs().log10().floor()) as usize;
        format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    text.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale) -> Vec<String> {
        scale.ticks().into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn only_values_that_span_orders_of_magnitude_get_a_logarithmic_bar() {
        let cubes = Scale::fitting(|| (2..=30).map(|k| f64::from(k * k * k)));
        assert_eq!(labels(cubes), ["8", "27,000", "10", "100", "1000", "10,000"]);
        assert!((cubes.position(1000.0) + cubes.position(10.0) - 2.0 * cubes.position(100.0)).abs() < 1e-9);
        assert_eq!(Scale::fitting(|| (0..=500).map(f64::from)), Scale::Linear { low: 0.0, high: 500.0 });
        let signed = Scale::fitting(|| (-20..=20).map(|k| f64::from(k * k * k)));
        assert!(matches!(signed, Scale::Logarithmic { .. }) && signed.position(0.0) == 0.5);
    }

    #[test]
    fn shares_run_from_none_to_a_round_share() {
        assert_eq!(labels(Scale::share(0.34)), ["0%", "50%", "10%", "20%", "30%", "40%"]);
        assert_eq!(Scale::share(0.0004).label(0.0005), "0.05%");
        assert_eq!(labels(Scale::Linear { low: 3.0, high: 3.0 }), ["3"]);
    }
}
