//! Comparisons over lists of settings, and budgets in evaluations.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn labels(summary: &Value) -> Vec<&str> {
    summary["groups"].as_array().unwrap().iter().flat_map(|group| group["label"].as_str()).collect()
}

#[test]
fn a_run_ends_with_the_last_generation_that_its_evaluations_pay_for() {
    let sandbox = Sandbox::new();
    for (flags, last) in [
        ("--evaluations 100", 0),
        ("--evaluations 369", 2),
        ("--evaluations 370", 3),
        ("--evaluations 370 --generations 1", 1),
        ("--evaluations 370 --generations 9", 3),
        ("--evaluations 10100 --population 2 --survivors 1 --strategy random", 10_098),
    ] {
        let run = sandbox.json(&format!("evolve diamond41 --seed 1 --size 64 {flags}"), 1);
        assert_eq!(run["last_generation"], last, "{flags}");
        let command = run["command"].as_str().unwrap().strip_prefix("peglab").unwrap();
        assert_eq!(sandbox.json(&format!("{command} --size 64"), 1), run);
    }
    sandbox.json(&format!("evolve cross --size 64 --evaluations {}", u64::MAX), 0);
    for command in ["evolve", "compare"] {
        sandbox.refuses(&format!("{command} cross --evaluations 99"), "at least the population");
        sandbox.refuses(&format!("{command} cross --evaluations 99 --population 10"), "fewer");
    }
}

#[test]
fn populations_with_one_budget_in_evaluations_are_compared_repeated_and_merged() {
    let sandbox = Sandbox::new();
    for limit in ["", "--generations 10000"] {
        let line = format!("compare arrow --population 20,200 --evaluations 1000 {limit} --force");
        let summary = sandbox.json(&format!("{line} --runs 6 --out whole"), 0);
        let budget = |group: usize| &summary["groups"][group]["settings"]["generations"];
        assert_eq!([budget(0), budget(1)], [98, 4]);
        assert_eq!(labels(&summary), ["population 20", "population 200"]);
        assert_eq!(summary["comparisons"][0]["horizon"], 960);

        let command = summary["commands"][0].as_str().unwrap().strip_prefix("peglab").unwrap();
        assert_eq!(sandbox.json(&format!("{command} --out whole"), 0), summary);
        sandbox.ok(&format!("{line} --runs 2 --out a"));
        sandbox.ok(&format!("{line} --runs 4 --seed 3 --out b"));
        assert_eq!(sandbox.json("report a b --out merged --force", 0), summary);
    }
    let two = sandbox.json("compare arrow --evaluations 500,1000 --runs 2", 0);
    assert_eq!(labels(&two), ["evaluations 500", "evaluations 1000"]);
    assert_eq!(two["comparisons"], json!([]));
}

#[test]
fn a_combination_that_cannot_run_is_skipped_with_a_note() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("compare plus --population 10,100 --survivors 5,10 --runs 2 --json");
    assert!(ran.err.contains("skipped a combination: survivors (10)"), "{}", ran.err);
    let summary: Value = ran.out.parse().unwrap();
    assert_eq!(labels(&summary).len(), 3);
    let command = summary["commands"][0].as_str().unwrap().strip_prefix("peglab").unwrap();
    assert_eq!(sandbox.json(command, 0), summary);
    sandbox.refuses("compare plus --population 1,100", "population is 1");
}

#[test]
fn an_ignored_setting_makes_no_group_and_would_have_changed_no_run() {
    let sandbox = Sandbox::new();
    let runs = |flags: &str| {
        sandbox.ok(&format!("compare pyramid --runs 8 --generations 30 {flags} --out c --force"));
        let columns = |row: &str| row.split(',').take(10).collect::<Vec<_>>().join(",");
        sandbox.read("c/runs.csv").lines().map(columns).collect::<Vec<_>>()
    };
    for (fixed, flag, values) in [
        ("--strategy random", "variation", ["repair", "regrow"]),
        ("--strategy random", "ties", ["newer", "older"]),
        ("--strategy random", "distinct", ["yes", "no"]),
        ("--crossover 1", "variation", ["repair", "regrow"]),
        ("--crossover 1", "mutations", ["1", "3"]),
        ("--mutations 0", "variation", ["repair", "regrow"]),
    ] {
        let both = runs(&format!("{fixed} --{flag} {}", values.join(",")));
        for value in values {
            assert_eq!(runs(&format!("{fixed} --{flag} {value}")), both, "{fixed} --{flag}");
        }
    }
    let line = "compare plus --strategy classic,random --variation repair,regrow --runs 2";
    assert_eq!(labels(&sandbox.json(line, 0)), ["classic, repair", "classic, regrow", "random"]);
}

#[test]
fn the_plots_follow_what_is_varied() {
    let sandbox = Sandbox::new();
    let plots = |flags: &str| {
        sandbox.ok(&format!("compare pyramid --runs 5 {flags} --out c --force"));
        ["solved", "sweep"].map(|plot| {
            std::fs::read_to_string(sandbox.path(&format!("c/{plot}.svg"))).unwrap_or_default()
        })
    };
    let [solved, sweep] = plots("--population 100,20,50");
    assert!(
        solved.contains("Evaluations (log scale)")
            && sweep.contains("Evaluations per win (log scale)")
    );
    assert!([">20<", ">50<", ">100<"].map(|tick| sweep.find(tick).unwrap()).is_sorted());

    let [solved, sweep] = plots("--ties newer,older --mutations 1,2,3,4,5,6");
    assert!(solved.contains("Generation (log scale)") && sweep.contains("by mutations and ties"));
    assert_eq!(sweep.matches("font-weight=\"bold\">").count(), 1);
    // Twelve lines in two panels, and in no more inks than can be told apart without dashes.
    assert_eq!(solved.matches(">Runs solved, %<").count(), 2);
    assert_eq!(
        solved.matches("stroke-dasharray=").count(),
        solved.matches("stroke-dasharray=\"none").count()
    );

    // A group that never won gets words, and no mark that could pass for a cost.
    let [_, sweep] = plots("--strategy classic,random,climb --population 20 --evaluations 60");
    let unwon = sweep.matches(">no win in 5 runs<").count();
    assert!(unwon > 0 && unwon + sweep.matches("<circle").count() == 3, "{sweep}");

    assert_eq!(plots("")[1], "");
}
