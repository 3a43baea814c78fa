//! Estimates and tests for samples in which some runs never finished.
//!
//! They are written here because the crates' rank tests have no exact form for tied values, and
//! nearly all of these samples have ties.

mod ert;
mod rank_tests;

pub(super) use self::ert::{expected_cost, expected_cost_interval};
pub(super) use self::rank_tests::{Method, least_p, mann_whitney, paired_test, unpaired_test};
use crate::sorting::sort_by_key;

/// Stands for a run that exhausted its budget. It sorts last, and ties with the others that did.
pub(super) const FAILED: u64 = u64::MAX;
pub(super) const SIGNIFICANCE: f64 = 0.05;
/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a share.
pub(super) fn wilson(wins: usize, runs: usize) -> [f64; 2] {
    let (n, share) = (runs as f64, wins as f64 / runs as f64);
    let middle = (share + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
    let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
    [if wins == 0 { 0.0 } else { middle - reach }, if wins == runs { 1.0 } else { middle + reach }]
}

/// A quantile as R and NumPy give it by default, or none if it would rest on a failure.
pub(super) fn quantile(sorted: &[u64], share: f64) -> Option<f64> {
    let rank = share * (sorted.len() - 1) as f64;
    let [low, high] = [rank.floor(), rank.ceil()].map(|rank| sorted[rank as usize]);
    (high != FAILED).then(|| low as f64 + (high - low) as f64 * rank.fract())
}

/// Holm's correction for several tests, in the order given.
pub(super) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    sort_by_key(&mut order, |&index| p_values[index]);
    let (mut adjusted, mut floor) = (vec![0.0; order.len()], 0.0_f64);
    for (rank, &index) in order.iter().enumerate() {
        floor = floor.max(p_values[index] * (order.len() - rank) as f64).min(1.0);
        adjusted[index] = floor;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evolution::Dice;

    /// The cost of a made-up run, in whole generations. With a `shape` of 1 it is as likely to win
    /// in each, as on the English board. Above 1 some runs are stuck for long, as on diamond41.
    pub fn cost(dice: &mut Dice, typical_generations: f64, shape: f64) -> u64 {
        let wait = libm::pow(-libm::log(1.0 - dice.fraction()), shape);
        100 + 90 * (typical_generations * wait) as u64
    }

    pub fn assert_close(found: &[f64], expected: &[f64]) {
        assert_eq!(found.len(), expected.len());
        assert!(
            found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-10 * b.abs()),
            "{found:?}"
        );
    }

    // The values are from SciPy 1.17 and statsmodels 0.15.
    #[test]
    fn wilson_and_holm_agree_with_scipy_and_statsmodels() {
        assert_close(&wilson(0, 10), &[0.0, 0.27753279986288926]);
        assert_close(&wilson(37, 100), &[0.28182360534324535, 0.4677947041905709]);
        assert_close(&wilson(100, 100), &[0.9630065017930143, 1.0]);
        assert_close(&holm(&[0.01, 0.04, 0.03, 0.005, 0.7]), &[0.04, 0.09, 0.09, 0.025, 0.7]);
    }

    #[test]
    fn a_quantile_never_rests_on_a_failure() {
        let quartiles = |sorted: &[u64]| [0.25, 0.5, 0.75].map(|share| quantile(sorted, share));
        assert_eq!(quartiles(&[1, 2, 4, 8]), [Some(1.75), Some(3.0), Some(5.0)]);
        assert_eq!(quartiles(&[1, 2, FAILED, FAILED]), [Some(1.75), None, None]);
        assert_eq!(quartiles(&[1, 2, FAILED]), [Some(1.5), Some(2.0), None]);
    }
}
