//! The plain algorithm: its operators, its flags, and that it is `classic` in distribution.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use peglab::evolution::{
    Dice, Individual, Operators, Population, Settings, Strategy, Ties, Variation, Walk, evolve,
    evolve_with, operators,
};
use peglab::notation::built_in;
use proptest::prelude::any;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::arbitrary::check;
use crate::support::{Sandbox, is_finished, problems};

const RUNS: usize = 2000;

/// For each of some seeds, the generation of the win and the mean score of generations 1 and 10.
fn samples(name: &str, settings: Settings) -> [Vec<f64>; 3] {
    let problem = built_in(name).unwrap();
    let sample = |seed| {
        let run = evolve(&problem, settings, seed as u64).unwrap();
        let mean = |number| run.history().nth(number).map_or(0.0, |generation| generation.mean);
        [run.goal_generation.map_or(f64::MAX, f64::from), mean(1), mean(10)]
    };
    let all: Vec<_> = (0..RUNS).into_par_iter().map(sample).collect();
    [0, 1, 2].map(|figure| all.iter().map(|figures| figures[figure]).collect())
}

/// Kolmogorov and Smirnov's test on each figure, at the level of 0.1%.
fn are_told_apart(a: &[Vec<f64>; 3], b: &[Vec<f64>; 3]) -> bool {
    let share = |values: &[f64], x| values.iter().filter(|&&v| v <= x).count() as f64 / RUNS as f64;
    a.iter().zip(b).any(|(a, b)| {
        let gaps = a.iter().chain(b).map(|&x| (share(a, x) - share(b, x)).abs());
        gaps.fold(0.0, f64::max) > 1.95 * (2.0 / RUNS as f64).sqrt()
    })
}

#[test]
#[ignore = "slow: run by .ci/run"]
fn textbook_is_classic_in_distribution() {
    type Change = fn(&mut Settings);
    let changes: [(&str, Change); 5] = [
        ("english", |_| ()),
        ("triangle21", |_| ()),
        ("pyramid", |settings| settings.variation = Variation::Regrow),
        ("pyramid", |settings| settings.ties = Ties::Older),
        ("pyramid", |settings| settings.distinct = false),
    ];
    for (name, change) in changes {
        let mut settings = Settings::default();
        settings.generations = if name == "english" { 50 } else { 12 };
        change(&mut settings);
        let classic = samples(name, settings);
        settings.strategy = Strategy::Textbook;
        assert!(!are_told_apart(&classic, &samples(name, settings)), "{name}, {settings:?}");
    }
}

#[test]
#[ignore = "slow: run by .ci/run"]
fn the_test_of_distributions_sees_a_small_change_to_the_algorithm() {
    let mut settings = Settings::default();
    settings.generations = 12;
    let classic = samples("english", settings);
    (settings.strategy, settings.crossover) = (Strategy::Textbook, 0.2);
    assert!(are_told_apart(&classic, &samples("english", settings)));
}

type Select = for<'a> fn(&'a Population, &mut Dice) -> &'a Individual;

/// Checks how often a selection draws each of a population of eight, against weights by rank and fitness.
fn check_odds(select: Select, offset: f64, weight: impl Fn(usize, f64) -> f64) {
    const DRAWS: usize = 100_000;
    let seen = Arc::new(Mutex::new(Vec::new()));
    let kept = Arc::clone(&seen);
    // No two of these walks end alike, so that ranks have no ties.
    let fitness = move |walk: &Walk| {
        let cells = walk.position().holes().map(|hole| walk.problem().board().cell(hole));
        offset + cells.map(|cell| f64::from(7 * cell.row + cell.column).sqrt()).sum::<f64>()
    };
    let counter =
        Operators::named("counter").fitness(fitness).selection(move |population, dice| {
            let mut counts: Vec<_> =
                population.all().iter().map(|one| (one.fitness, 0.0)).collect();
            for _ in 0..DRAWS {
                let drawn = select(population, dice).fitness;
                counts.iter_mut().find(|count| count.0 == drawn).unwrap().1 += 1.0;
            }
            *kept.lock().unwrap() = counts;
            operators::top(population, dice)
        });
    let mut settings = Settings::default();
    (settings.population, settings.survivors, settings.generations) = (8, 3, 1);
    evolve_with(&built_in("english").unwrap(), settings, &counter, 1).unwrap();

    let counts = seen.lock().unwrap();
    assert!(counts.len() == 8 && counts.is_sorted_by(|a, b| a.0 < b.0));
    let best = counts[0].0.min(0.0);
    let weights: Vec<_> = (0..8).map(|rank| weight(rank, counts[rank].0 - best)).collect();
    for (&(_, count), weight) in counts.iter().zip(&weights) {
        let expected = DRAWS as f64 * weight / weights.iter().sum::<f64>();
        assert!((count - expected).abs() <= 4.0 * expected.sqrt(), "{count} against {expected}");
    }
}

#[test]
fn each_selection_has_its_stated_odds() {
    check_odds(operators::top, 0.0, |rank, _| f64::from(rank < 3));
    let none_better = |rank: usize| (8.0 - rank as f64).powi(3);
    check_odds(operators::tournament, 0.0, |rank, _| none_better(rank) - none_better(rank + 1));
    for offset in [0.0, -1000.0] {
        check_odds(operators::roulette, offset, |_, fitness| 1.0 / (1.0 + fitness));
    }
}

#[test]
fn every_stock_child_is_a_finished_game_and_inherits_what_it_can() {
    check(300, (problems(), any::<u64>()), |(problem, seed)| {
        let (start, mut dice) = (Walk::new(&problem), Dice::new(seed));
        let [parent, mate] = [(); 2].map(|()| start.clone().played_out(&mut dice));
        for child in [
            operators::mutate(&parent, &mut dice),
            operators::regrow(&parent, &mut dice),
            operators::cross(&parent, &mate, &mut dice),
        ] {
            let game = child.to_game();
            assert!(is_finished(&game) && game.position() == child.position());
        }
        let cut = dice.below(parent.jumps().len());
        let mended = operators::repair(parent.cut(cut), &parent.jumps()[cut..], &mut dice);
        assert_eq!(mended.jumps(), parent.jumps());
        assert_eq!(operators::cross(&parent, &parent, &mut dice).jumps(), parent.jumps());
    });
}

#[test]
fn distance_adds_each_pegs_squared_distance_from_the_goal() {
    let (english, mut dice) = (built_in("english").unwrap(), Dice::new(1));
    for _ in 0..50 {
        let walk = Walk::new(&english).played_out(&mut dice);
        let cells = walk.position().holes().map(|hole| english.board().cell(hole));
        let squares: i32 = cells.map(|cell| (cell.row - 3).pow(2) + (cell.column - 3).pow(2)).sum();
        assert_eq!(operators::distance(&walk), walk.score() as f64 + f64::from(squares));
    }
}

#[test]
fn each_operator_flag_selects_textbook_changes_the_run_and_is_repeated() {
    let (sandbox, mut games) = (Sandbox::new(), HashSet::new());
    for (flag, value) in [
        ("strategy", json!("textbook")),
        ("selection", json!("tournament")),
        ("selection", json!("roulette")),
        ("crossover", json!(0.1)),
        ("mutations", json!(3)),
        ("fitness", json!("distance")),
    ] {
        let line = format!("evolve english --seed 3 --size 64 --{flag} {value}");
        let record = sandbox.json(&line, 0);
        assert_eq!(record["settings"]["strategy"], "textbook");
        assert_eq!(record["settings"][flag], value);
        let command = record["command"].as_str().unwrap().strip_prefix("peglab").unwrap();
        assert_eq!(sandbox.json(&format!("{command} --size 64"), 0), record);
        assert!(games.insert(record["jumps"].to_string()), "{line}");
    }
}

#[test]
fn a_child_without_mutations_is_a_copy() {
    let record = Sandbox::new().json("evolve english --seed 1 --mutations 0 --generations 50", 1);
    assert_eq!((&record["generation"], &record["last_generation"]), (&json!(0), &json!(50)));
}

#[test]
fn evolve_refuses_operators_that_are_unused_or_out_of_range() {
    let sandbox = Sandbox::new();
    for strategy in ["classic", "guided", "random"] {
        for flag in ["--selection top", "--crossover 0", "--mutations 1", "--fitness pegs"] {
            let cause = format!("does not use {}", flag.split(' ').next().unwrap());
            sandbox.refuses(&format!("evolve english --strategy {strategy} {flag}"), &cause);
        }
    }
    for rate in ["1.5", "=-0.1", "nan", "inf", "half"] {
        let joint = if rate.starts_with('=') { "" } else { " " };
        sandbox.refuses(&format!("evolve english --crossover{joint}{rate}"), "from 0 to 1");
    }
    sandbox.refuses("evolve english --mutations 101", "from 0 to 100");
    sandbox.refuses("evolve english --selection best", "tournament");
    assert!(sandbox.files("").is_empty());
}

#[test]
fn compare_crosses_the_operators_for_textbook_alone_and_its_folders_merge() {
    let sandbox = Sandbox::new();
    let line = "compare pyramid --strategy classic,textbook --selection top,roulette \
                --crossover 0,0.25 --generations 40";
    let summary = sandbox.json(&format!("{line} --runs 8 --out whole"), 0);
    let groups = summary["groups"].as_array().unwrap();
    let labels: HashSet<_> = groups.iter().map(|group| &group["label"]).collect();
    assert_eq!((groups.len(), labels.len()), (5, 5));

    let rows = sandbox.read("whole/runs.csv");
    assert!(
        rows.lines().next().unwrap().ends_with(",selection,crossover,mutations,fitness,problem_id")
    );
    let last: Vec<_> = rows.lines().last().unwrap().split(',').collect();
    let alone = sandbox.run(
        "evolve pyramid --seed 8 --selection roulette --crossover 0.25 --generations 40 --json",
    );
    let alone: Value = serde_json::from_str(&alone.out).unwrap();
    let column = rows.split(',').position(|name| name == "evaluations").unwrap();
    assert_eq!(last[column], alone["evaluations"].to_string());

    sandbox.ok(&format!("{line} --runs 3 --out first"));
    sandbox.ok(&format!("{line} --runs 5 --seed 4 --out second"));
    assert_eq!(sandbox.json("report first second --out merged", 0), summary);
    let command = summary["commands"][0].as_str().unwrap().strip_prefix("peglab").unwrap();
    assert_eq!(sandbox.json(&format!("{command} --out whole"), 0), summary);
    assert_eq!(sandbox.read("merged/runs.csv"), rows);
}
