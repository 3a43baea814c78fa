use std::collections::HashSet;

use peglab::evolution::{Evolution, Run, Settings, Strategy, Ties, Variation, evolve};
use peglab::notation::{built_in, built_in_names};
use peglab::rules::Outcome;
use peglab::solver::{Limits, solve};
use proptest::prelude::any;
use proptest::sample::select;

use crate::arbitrary::check;
use crate::support::{Sandbox, is_finished, problems, score};

fn settings(strategy: Strategy, generations: u32) -> Settings {
    let mut settings = Settings::default();
    (settings.strategy, settings.generations) = (strategy, generations);
    settings
}

fn runs(name: &str, settings: Settings, count: u64) -> Vec<Run> {
    let problem = built_in(name).unwrap();
    (0..count).map(|seed| evolve(&problem, settings, seed).unwrap()).collect()
}

fn wins(runs: &[Run]) -> usize {
    runs.iter().filter(|run| run.game.is_won()).count()
}

#[test]
fn classic_wins_english_and_french_within_2000_generations() {
    for name in ["english", "french"] {
        assert!(wins(&runs(name, settings(Strategy::Classic, 2000), 300)) >= 297, "{name}");
    }
}

#[test]
fn the_obvious_mutation_almost_never_wins() {
    let mut obvious = settings(Strategy::Classic, 2000);
    (obvious.variation, obvious.ties, obvious.distinct) = (Variation::Regrow, Ties::Older, false);
    assert!(wins(&runs("english", obvious, 30)) <= 4);
}

#[test]
fn guided_wins_every_possible_built_in_within_its_targets() {
    for name in built_in_names().filter(|&name| name != "french-center") {
        let runs = runs(name, settings(Strategy::Guided, 2000), 41);
        let mut generations: Vec<_> = runs.iter().map(|run| run.generation).collect();
        generations.sort_unstable();
        let target = match name {
            "wiegleb" | "triangle78" | "star121" => 40,
            "diamond41" => 150,
            _ => 12,
        };
        assert!(wins(&runs) == runs.len() && generations[20] <= target, "{name}: {generations:?}");
    }
}

#[test]
fn random_wins_the_triangle_at_its_exact_rate() {
    // A walk wins once in 3,929.3, and a run pays for its whole last generation.
    let miss = |walks| (1.0 - 0.000_254_498_163_750_139_f64).powi(walks);
    let exact = 100.0 + 90.0 * miss(100) / (1.0 - miss(90));
    let runs = runs("triangle", settings(Strategy::Random, 10_000), 3000);
    let mean = runs.iter().map(|run| run.evaluations as f64).sum::<f64>() / 3000.0;
    assert!((mean - exact).abs() < 3.0 * 3929.0 / 3000_f64.sqrt(), "{mean} against {exact}");
}

#[test]
#[ignore = "slow: run by .ci/run"]
fn fewest_moves_shortens_the_first_win() {
    let mut shortening = settings(Strategy::Classic, 30_000);
    shortening.fewest_moves = true;
    for (name, least) in [("triangle", 10), ("pyramid", 8), ("arrow", 9)] {
        for run in runs(name, shortening, 3) {
            assert_eq!((run.game.is_won(), run.game.moves().count()), (true, least), "{name}");
        }
    }
}

#[test]
fn a_very_long_run_thins_its_file_but_the_library_gives_every_generation() {
    let line = "evolve wiegleb --seed 1 --strategy random --population 2 --survivors 1";
    let sandbox = Sandbox::new();
    let record = sandbox.json(&format!("{line} --generations 450001 --size 64 --out run"), 1);
    let rows = sandbox.read("run/history.csv");
    assert!((100_000..=200_001).contains(&rows.lines().count()));

    let mut long = settings(Strategy::Random, 450_001);
    (long.population, long.survivors) = (2, 1);
    let run = evolve(&built_in("wiegleb").unwrap(), long, 1).unwrap();
    assert_eq!(run.history().len(), rows.lines().count() - 1);
    for (row, of) in rows.lines().skip(1).zip(run.history()) {
        assert!(row.starts_with(&format!("{},{},{},", of.number, of.evaluations, of.best)));
    }
    for number in [&record["generation"], &record["last_generation"]] {
        assert!(rows.contains(&format!("\n{number},")), "{number}");
    }
}

#[test]
fn a_run_on_any_board_keeps_its_books_and_never_beats_the_solver() {
    let strategies =
        select(&[Strategy::Classic, Strategy::Guided, Strategy::Random, Strategy::Textbook]);
    let cases = (problems(), strategies, select(&[(2, 1), (7, 6), (100, 10)]), 0..3, any::<u64>());
    check(300, cases, |(problem, strategy, sizes, roll, seed)| {
        let mut settings = settings(strategy, 12);
        ((settings.population, settings.survivors), settings.fewest_moves) = (sizes, roll == 2);
        let mut evolution = Evolution::new(&problem, settings, seed).unwrap();
        while let Some(generation) = evolution.step() {
            assert!(
                f64::from(generation.best) <= generation.mean
                    && generation.mean <= f64::from(generation.worst)
            );
            let survivors = evolution.survivors();
            assert!((1..=settings.survivors).contains(&survivors.len()));
            assert!(
                settings.fewest_moves
                    || survivors.iter().collect::<HashSet<_>>().len() == survivors.len()
            );
        }
        let run = evolution.finish();
        assert_eq!(run, evolve(&problem, settings, seed).unwrap());
        assert_eq!(
            run.evaluations,
            (settings.population
                + (settings.population - settings.survivors) * run.last_generation as usize)
                as u64
        );
        assert!(is_finished(&run.game));
        assert_eq!(run.outcome == Outcome::Solved, run.game.is_won());
        if problem.start().pegs() < 14 {
            let best = solve(&problem, &Limits::default());
            assert!(!best.proven || score(&best.game) <= score(&run.game));
            assert!(run.outcome == Outcome::Unknown || run.outcome.name() == best.outcome.name());
        }
    });
}
