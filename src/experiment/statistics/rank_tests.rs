//! Two-sided rank tests: Wilcoxon's for paired runs, and Mann and Whitney's for others.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use crate::evolution::Dice;

/// Past these sizes the normal approximation is close enough: pairs that differ, and runs in the
/// smaller group.
const FEW_PAIRS: usize = 50;
const FEW_RUNS: usize = 20;
/// The smaller group times both groups, past which counting every arrangement is slow.
const MOST_COUNTED: usize = 4000;
const SHUFFLES: usize = 99_999;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Method {
    #[serde(rename = "Wilcoxon signed-rank, exact")]
    ExactWilcoxon,
    #[serde(rename = "Wilcoxon signed-rank")]
    Wilcoxon,
    #[serde(rename = "Mann-Whitney, exact")]
    ExactMannWhitney,
    #[serde(rename = "Mann-Whitney, permutation")]
    ShuffledMannWhitney,
    #[serde(rename = "Mann-Whitney")]
    MannWhitney,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

pub struct Verdict {
    pub method: Method,
    pub p_value: f64,
    /// Whether the first sample tends to be less than the second, or greater.
    pub tendency: Ordering,
}

/// The smallest p-value that samples of these sizes can give, however far apart they are.
pub fn least_p(is_paired: bool, [n, m]: [usize; 2]) -> f64 {
    let share =
        |taken: usize| if is_paired { 0.5 } else { taken as f64 / (n.max(m) + taken) as f64 };
    // A hundred factors of a half or less are below any level.
    (2.0 * (1..=n.min(m).min(100)).map(share).product::<f64>()).min(1.0)
}

/// Wilcoxon's signed-rank test. Equal pairs are dropped.
pub fn paired_test(pairs: impl Iterator<Item = (u64, u64)>) -> Verdict {
    let mut gaps: Vec<_> =
        pairs.filter(|(a, b)| a != b).map(|(a, b)| (a.abs_diff(b), a > b)).collect();
    let (ranks, sum) = rank(&mut gaps);
    let total: u64 = ranks.iter().sum();
    let tendency = (2 * sum).cmp(&total);
    if ranks.len() > FEW_PAIRS {
        let variance: f64 = ranks.iter().map(|&rank| (rank * rank) as f64 / 4.0).sum();
        let p_value = normal_tails((sum as f64 - total as f64 / 2.0).abs(), variance);
        return Verdict { method: Method::Wilcoxon, p_value, tendency };
    }
    // With no true difference, each gap is as likely to have either sign.
    let mut ways = vec![0.0; total as usize + 1];
    ways[0] = 1.0;
    for rank in ranks.into_iter().map(|rank| rank as usize) {
        (rank..ways.len()).rev().for_each(|sum| ways[sum] += ways[sum - rank]);
    }
    Verdict { method: Method::ExactWilcoxon, p_value: counted_tails(&ways, sum), tendency }
}

/// Mann and Whitney's test on two sorted samples.
pub fn unpaired_test(a: &[u64], b: &[u64]) -> Verdict {
    let (p_value, a12) = mann_whitney(a, b);
    let (tendency, (few, many)) =
        (a12.total_cmp(&0.5), if a.len() <= b.len() { (a, b) } else { (b, a) });
    if few.len() > FEW_RUNS {
        return Verdict { method: Method::MannWhitney, p_value, tendency };
    }
    // With no true difference, any of the ranks are as likely to be the smaller group's.
    let marked = few.iter().map(|&value| (value, true));
    let (ranks, sum) =
        rank(&mut marked.chain(many.iter().map(|&value| (value, false))).collect::<Vec<_>>());
    if few.len() * ranks.len() <= MOST_COUNTED {
        let p_value = counted_tails(&ways_to_choose(&ranks, few.len()), sum);
        Verdict { method: Method::ExactMannWhitney, p_value, tendency }
    } else {
        let p_value = shuffled_tails(ranks, few.len(), sum);
        Verdict { method: Method::ShuffledMannWhitney, p_value, tendency }
    }
}

/// The two-sided Mann-Whitney p-value of two sorted samples, and the chance that a value of `a` is
/// the larger, ties counting half. Asymptotic, with corrections for ties and continuity.
pub fn mann_whitney(mut a: &[u64], mut b: &[u64]) -> (f64, f64) {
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
    let p = if excess > 0.0 { normal_tails(excess, variance) } else { 1.0 };
    (p, u / (n * m))
}

/// Sorts some values, and gives their ranks and the sum of the marked ones'. Tied values share the
/// mean of their ranks, so every rank is doubled to keep it whole.
fn rank(values: &mut [(u64, bool)]) -> (Vec<u64>, u64) {
    values.sort_unstable();
    let mut ranks = Vec::with_capacity(values.len());
    for tied in values.chunk_by(|a, b| a.0 == b.0) {
        let rank = 2 * ranks.len() + tied.len() + 1;
        ranks.resize(ranks.len() + tied.len(), rank as u64);
    }
    let marked = values.iter().zip(&ranks).filter(|((_, is_marked), _)| *is_marked);
    let sum = marked.map(|(_, rank)| rank).sum();
    (ranks, sum)
}

/// For each sum, the ways to choose `count` of some sorted ranks that add up to it.
fn ways_to_choose(ranks: &[u64], count: usize) -> Vec<f64> {
    let greatest: u64 = ranks.iter().rev().take(count).sum();
    let mut ways = vec![vec![0.0; greatest as usize + 1]; count + 1];
    ways[0][0] = 1.0;
    for &rank in ranks {
        for chosen in (1..=count).rev() {
            let (fewer, with_this) = ways.split_at_mut(chosen);
            let sums = with_this[0][rank as usize..].iter_mut().zip(&fewer[chosen - 1]);
            sums.for_each(|(ways, without)| *ways += without);
        }
    }
    ways.swap_remove(count)
}

fn normal_tails(distance: f64, variance: f64) -> f64 {
    libm::erfc(distance / (2.0 * variance).sqrt())
}

/// Twice the smaller tail, given the ways to get each sum.
fn counted_tails(ways: &[f64], sum: u64) -> f64 {
    let [below, above, all] =
        [&ways[..=sum as usize], &ways[sum as usize..], ways].map(|part| part.iter().sum::<f64>());
    (2.0 * below.min(above) / all).min(1.0)
}

/// The same from seeded choices of `count` ranks, and the one that was seen.
fn shuffled_tails(mut ranks: Vec<u64>, count: usize, seen: u64) -> f64 {
    let (mut dice, mut below, mut above) = (Dice::new(0), 1_u32, 1);
    for _ in 0..SHUFFLES {
        for place in 0..count {
            let other = place + dice.below(ranks.len() - place);
            ranks.swap(place, other);
        }
        let sum: u64 = ranks[..count].iter().sum();
        (below, above) = (below + u32::from(sum <= seen), above + u32::from(sum >= seen));
    }
    (2.0 * f64::from(below.min(above)) / (SHUFFLES + 1) as f64).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::super::tests::{assert_close, cost};
    use super::super::{FAILED, SIGNIFICANCE};
    use super::*;

    // The values are from SciPy 1.17, with infinity for a failure.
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

    // SciPy's methods here are `exact`, every permutation where there are ties, and `asymptotic`.
    #[test]
    fn the_paired_test_agrees_with_scipy() {
        let cases: [(Vec<i64>, _, _); 5] = [
            ((1..=6).collect(), Method::ExactWilcoxon, 0.03125),
            (
                vec![-90, 180, 180, 0, -270, 450, 90, 900, 0, 1800, -90, 360],
                Method::ExactWilcoxon,
                0.078125,
            ),
            (
                (1..=50).map(|n| if n % 3 == 0 { -n } else { n }).collect(),
                Method::ExactWilcoxon,
                0.02616696817119646,
            ),
            ((0..300).map(|n| n * 37 % 23 - 9).collect(), Method::Wilcoxon, 1.9666645704501537e-06),
            (vec![0; 80], Method::ExactWilcoxon, 1.0),
        ];
        for (gaps, method, p) in cases {
            let pairs = gaps.iter().map(|gap| ((1000 + gap) as u64, 1000));
            let [forth, back] =
                [paired_test(pairs.clone()), paired_test(pairs.map(|(a, b)| (b, a)))];
            assert_close(&[forth.p_value, back.p_value], &[p, p]);
            assert_eq!((forth.method, forth.tendency.reverse()), (method, back.tendency));
            assert_eq!(forth.tendency, gaps.iter().sum::<i64>().cmp(&0));
        }
    }

    #[test]
    fn the_unpaired_test_of_few_runs_agrees_with_scipy() {
        let steps = |first: u64, step: u64, count: u64| {
            (0..count).map(|n| first + step * n).collect::<Vec<u64>>()
        };
        let cases = [
            (vec![1, 2, 3], vec![4, 5, 6], 0.1),
            (
                vec![1, 2, 2, 9, FAILED, FAILED],
                vec![2, 3, 9, 9, 12, 30, FAILED, FAILED, FAILED],
                0.386013986013986,
            ),
            (steps(0, 3, 20), steps(13, 3, 24), 0.004094283848747275),
        ];
        for (a, b, p) in cases {
            let [forth, back] = [unpaired_test(&a, &b), unpaired_test(&b, &a)];
            assert_close(&[forth.p_value, back.p_value], &[p, p]);
            assert_eq!([forth.tendency, back.tendency], [Ordering::Less, Ordering::Greater]);
            assert_eq!(forth.method, Method::ExactMannWhitney);
        }
        // SciPy's exact value, within three standard errors of the shuffles.
        let shuffled = unpaired_test(&[21, 61, 201, 501, 801], &steps(0, 2, 1000));
        assert_eq!(shuffled.method, Method::ShuffledMannWhitney);
        assert!((shuffled.p_value - 0.005481).abs() < 0.001, "{}", shuffled.p_value);
    }

    #[test]
    fn the_least_p_is_that_of_samples_that_do_not_overlap() {
        for n in 1..12 {
            let (a, b): (Vec<_>, Vec<_>) = ((0..n as u64).collect(), (50..57).collect());
            let found = [unpaired_test(&a, &b), paired_test(a.iter().map(|&a| (a, 99)))];
            let expected = [least_p(false, [n, 7]), least_p(true, [n, n])];
            assert_close(&found.map(|verdict| verdict.p_value), &expected);
        }
    }

    #[test]
    fn false_alarms_stay_near_five_percent() {
        const TRIALS: usize = 3000;
        let mut dice = Dice::new(2);
        // Nearly all tied; spread wide; and with a third of the runs failing.
        for (typical, budget) in [(1.0, u64::MAX), (100.0, u64::MAX), (100.0, 10_000)] {
            for runs in [3, 6, 12, 21, 60, 200] {
                let mut alarms = [0; 2];
                for _ in 0..TRIALS {
                    let mut draw = |_| cost(&mut dice, typical, 1.0).min(budget);
                    let [mut a, mut b, shared] =
                        [(); 3].map(|()| (0..runs).map(&mut draw).collect::<Vec<_>>());
                    // Runs of one seed share their generation 0, and with it any early win.
                    let pairs = (0..runs)
                        .map(|run| (a[run].min(2 * shared[run]), b[run].min(2 * shared[run])));
                    alarms[0] += usize::from(paired_test(pairs).p_value < SIGNIFICANCE);
                    a.sort_unstable();
                    b.sort_unstable();
                    alarms[1] += usize::from(unpaired_test(&a, &b).p_value < SIGNIFICANCE);
                }
                // A few runs, many of them tied, cannot reach the level, and so alarm less.
                let least = if runs >= 60 { 0.035 } else { 0.0 };
                let shares = alarms.map(|alarms| alarms as f64 / TRIALS as f64);
                assert!(
                    shares.iter().all(|share| (least..0.063).contains(share)),
                    "{runs}: {shares:?}"
                );
            }
        }
    }
}
