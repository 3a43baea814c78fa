//! Estimates and tests for samples in which some runs never finished.

use rayon::prelude::*;

use crate::evolution::Dice;

/// Stands for a run that exhausted its budget. It sorts last, and ties with the others that did.
pub(super) const FAILED: u64 = u64::MAX;
pub(super) const RESAMPLES: usize = 1000;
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

/// All the cost of some runs, divided by their wins.
pub(super) fn expected_cost(runs: impl Iterator<Item = (u64, bool)>) -> Option<f64> {
    let (cost, wins) = runs.fold((0, 0), |sum: (u128, u64), (cost, won)| {
        (sum.0 + u128::from(cost), sum.1 + u64::from(won))
    });
    (wins > 0).then(|| cost as f64 / wins as f64)
}

/// A 95% percentile interval for [`expected_cost`]. An end is missing where resamples have no win.
pub(super) fn bootstrap(runs: &[(u64, bool)]) -> [Option<f64>; 2] {
    // Drawing from small indices into the few different runs keeps a million of them in the cache.
    let mut kinds = runs.to_vec();
    kinds.sort_unstable();
    kinds.dedup();
    let indices: Vec<u32> =
        runs.iter().map(|run| kinds.partition_point(|kind| kind < run) as u32).collect();
    let resample = |seed| {
        let mut dice = Dice::new(seed as u64);
        expected_cost((0..runs.len()).map(|_| kinds[indices[dice.below(runs.len())] as usize]))
    };
    let mut costs: Vec<f64> = (0..RESAMPLES).into_par_iter().filter_map(resample).collect();
    costs.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    [tail - 1, RESAMPLES - tail].map(|rank| costs.get(rank).copied())
}

/// The two-sided Mann-Whitney p-value of two sorted samples, and the chance that a value of `a` is
/// the larger, ties counting half. Asymptotic, with corrections for ties and continuity.
pub(super) fn mann_whitney(mut a: &[u64], mut b: &[u64]) -> (f64, f64) {
    let (n, m) = (a.len() as f64, b.len() as f64);
    let (mut u, mut ties) = (0.0, 0.0);
    while let Some(&least) = a.first().into_iter().chain(b.first()).min() {
        let [in_a, in_b] =
            [a, b].map(|rest| rest.iter().take_while(|&&value| value == least).count());
        u += in_a as f64 * (m - b.len() as f64 + in_b as f64 / 2.0);
        let tied = (in_a + in_b) as f64;
        ties += (tied - 1.0) * tied * (tied + 1.0);
        (a, b) = (&a[in_a..], &b[in_b..]);
    }
    let variance = n * m / 12.0 * (n + m + 1.0 - ties / ((n + m) * (n + m - 1.0)));
    let excess = (u - n * m / 2.0).abs() - 0.5;
    let p = if excess > 0.0 { libm::erfc(excess / (2.0 * variance).sqrt()) } else { 1.0 };
    (p, u / (n * m))
}

/// Holm's correction for several tests, in the order given.
pub(super) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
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

    fn assert_close(found: &[f64], expected: &[f64]) {
        assert_eq!(found.len(), expected.len());
        assert!(
            found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-10 * b.abs()),
            "{found:?}"
        );
    }

    // The values are from SciPy 1.17 and statsmodels 0.15, with infinity for a failure.
    #[test]
    fn mann_whitney_agrees_with_scipy() {
        let many: Vec<u64> = (0..300).map(|n| n / 7).collect();
        let others: Vec<u64> = (0..200).map(|n| 20 + n / 5).collect();
        let cases: [(&[u64], &[u64], [f64; 2]); 5] = [
            (&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10], [0.012185780355344813, 0.0]),
            (
                &[1, 2, 2, 9, FAILED, FAILED],
                &[2, 3, 9, 9, 12, 30, FAILED, FAILED, FAILED],
                [0.3644886040289672, 0.35185185185185186],
            ),
            (&[7], &[3], [1.0, 1.0]),
            (&many, &others, [1.1607724686545426e-39, 0.15241666666666667]),
            (&[FAILED; 4], &[FAILED; 3], [1.0, 0.5]),
        ];
        for (a, b, [p, a12]) in cases {
            assert_close(&<[f64; 2]>::from(mann_whitney(a, b)), &[p, a12]);
            assert_close(&<[f64; 2]>::from(mann_whitney(b, a)), &[p, 1.0 - a12]);
        }
    }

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

    #[test]
    fn failures_add_to_the_expected_cost_and_can_leave_its_interval_open() {
        let runs = [(100, true), (1000, false), (1000, false), (1000, false)];
        assert_eq!(expected_cost(runs.into_iter()), Some(3100.0));
        assert!(matches!(bootstrap(&runs), [Some(..3100.0), None]));
        assert_eq!(bootstrap(&[(5, true); 3]), [Some(5.0); 2]);
    }
}
