//! The expected running time: what one win costs, failures included.

use super::Z;

/// The prior spread counts as this many runs, whose variance is this many times their mean squared.
/// The built-in boards range from 0.1 to 2.7; docs/statistics.md has the coverage that results.
const PRIOR_RUNS: f64 = 6.0;
const PRIOR_VARIANCE: f64 = 2.5;

/// All the cost of some runs, divided by their wins.
pub fn expected_cost(runs: impl Iterator<Item = (u64, bool)>) -> Option<f64> {
    let (cost, wins) = runs.fold((0, 0), |sum: (u128, u64), (cost, won)| {
        (sum.0 + u128::from(cost), sum.1 + u64::from(won))
    });
    (wins > 0).then(|| cost as f64 / wins as f64)
}

/// A 95% interval for [`expected_cost`], whose upper end is missing where the runs set no limit.
///
/// Too low an estimate comes from missing the rare long runs, and then the spread is too low as well.
/// So the upper end allows for one more run like the longest, as in Fay and Feuer's interval for rates.
pub fn expected_cost_interval(runs: &[(u64, bool)]) -> Option<(f64, Option<f64>)> {
    let (low, high) = gamma_interval(runs)?;
    let longest = *runs.iter().max()?;
    let (_, higher) = gamma_interval(&[runs, &[longest]].concat())?;
    Some((low, high.zip(higher).map(|(high, higher)| high.max(higher))))
}

/// Takes the estimate to have a gamma distribution, as a mean of waiting times has. A few runs say
/// little of their spread, so it is pooled with a prior one.
fn gamma_interval(runs: &[(u64, bool)]) -> Option<(f64, Option<f64>)> {
    let estimate = expected_cost(runs.iter().copied())?;
    let (count, wins) = (runs.len() as f64, runs.iter().filter(|(_, won)| *won).count() as f64);
    // The variance of a ratio of two means, as a share of its square.
    let residual = |&(cost, won): &(u64, bool)| cost as f64 / estimate - f64::from(u8::from(won));
    let squares: f64 = runs.iter().map(residual).map(|residual| residual * residual).sum();
    let freedom = count - 1.0 + PRIOR_RUNS;
    let variance = (squares * count / (wins * wins) + PRIOR_RUNS * PRIOR_VARIANCE / wins) / freedom;
    // Wilson and Hilferty: the cube root of a gamma variable is close to normal.
    let (middle, reach) = (1.0 - variance / 9.0, student(freedom) * variance.sqrt() / 3.0);
    let end = |root: f64| estimate / (root * root * root);
    Some((end(middle + reach), (middle > reach).then(|| end(middle - reach))))
}

/// The 97.5th percentile of Student's t, by Fisher's series. From 4 degrees of freedom up, it is
/// within 0.2%.
fn student(freedom: f64) -> f64 {
    let square = Z * Z;
    let terms = [
        (square + 1.0) / 4.0,
        ((5.0 * square + 16.0) * square + 3.0) / 96.0,
        (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
        ((((79.0 * square + 776.0) * square + 1482.0) * square - 1920.0) * square - 945.0)
            / 92160.0,
    ];
    Z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom))
}

#[cfg(test)]
mod tests {
    use super::super::tests::cost;
    use super::*;
    use crate::evolution::{Dice, Settings, evolve};
    use crate::notation::built_in;

    #[test]
    fn failures_add_to_the_expected_cost_and_can_leave_its_interval_open() {
        let runs = [(100, true), (1000, false), (1000, false), (1000, false)];
        assert_eq!(expected_cost(runs.into_iter()), Some(3100.0));
        assert!(matches!(expected_cost_interval(&runs), Some((..3100.0, None))));
    }

    #[test]
    fn students_percentile_agrees_with_scipy() {
        for (freedom, expected) in [(4.0, 2.776445), (8.0, 2.306004), (103.0, 1.983264)] {
            assert!((student(freedom) / expected - 1.0).abs() < 0.002, "{freedom}");
        }
    }

    #[test]
    fn one_run_says_next_to_nothing() {
        let (low, high) = expected_cost_interval(&[(500, true)]).unwrap();
        assert!(low < 100.0 && high.is_none());
        assert_eq!(expected_cost_interval(&[(500, false)]), None);
    }

    /// The share of 2,000 samples of some runs whose interval holds the ERT of them all.
    fn coverage(all: &[(u64, bool)], count: usize, dice: &mut Dice) -> f64 {
        let truth = expected_cost(all.iter().copied()).unwrap();
        let mut sample = || Vec::from_iter((0..count).map(|_| all[dice.below(all.len())]));
        let intervals: Vec<_> =
            (0..2000).filter_map(|_| expected_cost_interval(&sample())).collect();
        let covers = |(low, high): &&(f64, Option<f64>)| {
            *low <= truth && high.is_none_or(|high| truth <= high)
        };
        intervals.iter().filter(covers).count() as f64 / intervals.len() as f64
    }

    #[test]
    fn the_interval_holds_on_the_triangle_where_rare_runs_are_very_long() {
        let triangle = built_in("triangle").unwrap();
        let run = |seed| evolve(&triangle, Settings::default(), seed).unwrap();
        let all: Vec<_> =
            (1..=3000).map(run).map(|run| (run.evaluations, run.game.is_won())).collect();
        for count in [30, 100, 300] {
            let share = coverage(&all, count, &mut Dice::new(1));
            assert!((0.95..0.99).contains(&share), "{count}: {share}");
        }
    }

    #[test]
    fn the_interval_covers_the_true_cost_as_often_as_it_claims() {
        let mut dice = Dice::new(1);
        for (shape, budget) in [(0.5, u64::MAX), (1.0, u64::MAX), (1.0, 3000), (1.5, 40_000)] {
            let mut run = || {
                let cost = cost(&mut dice, 100.0, shape);
                (cost.min(budget), cost <= budget)
            };
            let all: Vec<_> = (0..400_000).map(|_| run()).collect();
            for count in [2, 5, 10, 30, 300] {
                let share = coverage(&all, count, &mut dice);
                // With many runs it must not be too wide either.
                let most = if count == 300 { 0.98 } else { 1.0 };
                assert!((0.94..=most).contains(&share), "{shape} {budget} {count}: {share}");
            }
        }
    }
}
