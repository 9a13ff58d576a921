//! Finding values that agree more closely than chance would have them. All input is ascending.

/// The longest run of values whose greatest is at most the share `width` above its least.
pub(super) fn densest(sorted: &[f64], width: f64) -> &[f64] {
    let from = |start: usize| {
        let rest = &sorted[start..];
        &rest[..rest.partition_point(|&value| value <= rest[0] * (1.0 + width))]
    };
    // Of equal runs this keeps the lowest, as running and activity only ever add.
    (0..sorted.len()).rev().map(from).max_by_key(|run| run.len()).unwrap_or_default()
}

/// How many values lie within the share `reach` of `centre`.
pub(super) fn count_near(sorted: &[f64], centre: f64, reach: f64) -> usize {
    sorted.partition_point(|&value| value <= centre * (1.0 + reach))
        - sorted.partition_point(|&value| value < centre * (1.0 - reach))
}

/// How unlikely so many `hits` are in `trials` of the given `chance` each, in nats.
///
/// This is Chernoff's bound: the probability is at most e to the minus this.
pub(super) fn surprise(hits: usize, trials: usize, chance: f64) -> f64 {
    let (hits, trials) = (hits as f64, trials as f64);
    if hits <= chance * trials {
        return 0.0;
    }
    let term = |count: f64, chance: f64| {
        if count > 0.0 { count * (count / (trials * chance)).ln() } else { 0.0 }
    };
    term(hits, chance) + term(trials - hits, 1.0 - chance)
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn the_lowest_of_the_longest_runs_wins() {
        let sorted = [50.0, 100.0, 100.5, 101.0, 200.0, 201.0, 202.0];
        assert_eq!(densest(&sorted, 0.011), [100.0, 100.5, 101.0]);
        assert_eq!(count_near(&sorted, 200.0, 0.006), 2);
        assert!(densest(&[], 0.01).is_empty());
    }

    #[test]
    fn surprise_is_exact_when_every_trial_hits() {
        assert_abs_diff_eq!(surprise(3, 3, 0.1), 1000_f64.ln(), epsilon = 1e-12);
        assert_eq!([surprise(1, 10, 0.1), surprise(0, 0, 0.1)], [0.0; 2]);
    }
}
