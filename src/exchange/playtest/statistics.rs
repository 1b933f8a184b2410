//! The statistics of a playtest: the sign test, Holm's adjustment, the mean and the median.

/// The exact two-sided sign test: how often a fair coin would split at least this unevenly.
pub fn sign_test(wins: usize, losses: usize) -> f64 {
    let count = (wins + losses) as f64;
    // The terms are kept as base-2 logarithms, since one over two to the count soon underflows.
    let chances = (0..=wins.min(losses)).scan(-count, |power, heads| {
        let chance = power.exp2();
        *power += ((count - heads as f64) / (heads as f64 + 1.0)).log2();
        Some(chance)
    });
    (2.0 * chances.sum::<f64>()).min(1.0)
}

/// Holm's adjustment for making all of these tests at once.
pub fn holm(chances: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..chances.len()).collect();
    order.sort_by(|a, b| chances[*a].total_cmp(&chances[*b]));
    let mut adjusted = vec![0.0; chances.len()];
    let mut highest = 0.0_f64;
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(chances[index] * (chances.len() - rank) as f64).min(1.0);
        adjusted[index] = highest;
    }
    adjusted
}

pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}

pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    Some(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_test_is_exact_for_few_testers_and_for_many() {
        for (wins, losses, chance) in
            [(0, 0, 1.0), (5, 5, 1.0), (6, 4, 772.0 / 1024.0), (1, 9, 22.0 / 1024.0), (1000, 1000, 1.0)]
        {
            assert!((sign_test(wins, losses) - chance).abs() < 1e-12);
        }
        // Two standard deviations, with the half that makes a count continuous.
        assert!((sign_test(5101, 4899) - 0.04443).abs() < 1e-4);
    }

    #[test]
    fn holms_adjustment_never_falls_along_the_sorted_chances() {
        assert_eq!(holm(&[0.375, 0.125, 0.25]), [0.5, 0.375, 0.5]);
    }
}
