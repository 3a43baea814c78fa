//! What a comparison concludes, and on what grounds.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn findings(summary: &Value) -> String {
    let all = summary["findings"].as_array().unwrap();
    all.iter().flat_map(Value::as_str).collect::<Vec<_>>().join("\n")
}

/// The findings on made-up programs, each given as the evaluations of its wins.
fn on_programs(programs: &[(&str, Vec<u64>)]) -> String {
    let sandbox = Sandbox::new();
    sandbox.ok("compare cross --runs 1 --out c");
    let rows = programs.iter().flat_map(|(name, costs)| {
        costs
            .iter()
            .enumerate()
            .map(move |(seed, cost)| format!("far,{name},{seed},solved,{cost}\n"))
    });
    sandbox.write(
        "f",
        "board,strategy,seed,outcome,evaluations\n".to_owned() + &rows.collect::<String>(),
    );
    findings(&sandbox.json("report c --with f", 0))
}

#[test]
fn the_terminal_and_the_report_open_with_the_hardest_board_and_rank_the_rest() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok("compare cross arrow pyramid --out c");
    let summary: Value = sandbox.read("c/summary.json").parse().unwrap();
    let (text, ert) = (findings(&summary), |group: usize| {
        summary["groups"][group]["ert_evaluations"].as_f64().unwrap()
    });
    assert!(text.starts_with("arrow (17 pegs, goal d4) is the hardest of 3 problems"), "{text}");
    assert!(
        text.contains(&format!("{:.1} times as many as on pyramid", ert(1) / ert(2))),
        "{text}"
    );
    assert!(text.contains("Each of its gaps to the others is too large to be chance"), "{text}");
    assert!(printed.replace("\n\n", " ").replace('\n', " ").starts_with(&text.replace('\n', " ")));
    assert_eq!(summary["ranking"], json!([1, 2, 0]));
    let rows = ["\narrow ", "\npyramid ", "\ncross "].map(|row| printed.find(row).unwrap());
    assert!(rows.is_sorted() && printed.contains("cross needs fewer evaluations than arrow"));
    let page = sandbox.read("c/report.html");
    assert!(
        page.find(&text.replace('<', "&lt;").replace('\n', "</p><p>")).unwrap()
            < page.find("<table").unwrap()
    );
    for report in [&printed.replace('\n', " "), &page, &sandbox.read("c/summary.md")] {
        for term in ["An evaluation is", "the expected running time", "The p-value is"] {
            assert_eq!(report.matches(term).count(), 1, "{term}");
        }
    }
    let table = sandbox.read("c/summary.tex");
    assert!(table.contains(r"arrow & \lines{r}{100/100 \\ \scriptsize 96.3--100\%} & "));
}

#[test]
fn runs_on_one_board_get_the_paired_test_and_no_other() {
    let line = "compare pyramid --ties newer,older --generations 300 --runs 1000";
    let summary = Sandbox::new().json(line, 0);
    let (pair, test) = (&summary["comparisons"][0], &summary["comparisons"][0]["test"]);
    // SciPy's wilcoxon on these runs.
    assert!((test["p_value"].as_f64().unwrap() - 0.006040118837284618).abs() < 1e-12);
    assert!(pair.get("p_value").or(pair.get("p_holm")).is_none());
    assert!(summary["groups"][0].get("ert_interval").is_none());
    assert_eq!((&test["method"], &test["faster"]), (&json!("Wilcoxon signed-rank"), &json!(0)));
    assert!(findings(&summary).starts_with("“ties newer” is the better setting on pyramid"));
}

#[test]
fn a_few_runs_claim_nothing_and_the_number_asked_for_is_enough() {
    let sandbox = Sandbox::new();
    let line = "compare 110/ --population 200,400";
    for (runs, p) in [(3, 0.25), (5, 0.0625)] {
        let summary = sandbox.json(&format!("{line} --runs {runs}"), 0);
        let (test, text) = (&summary["comparisons"][0]["test"], findings(&summary));
        assert_eq!(
            [&test["p_value"], &test["faster"], &test["too_few_runs"]],
            [&json!(p), &Value::Null, &json!(true)]
        );
        assert!(
            text.starts_with("The runs do not settle which is the better")
                && text.contains("too few")
                && text.contains("at least 6 in each group")
        );
    }
    assert!(
        findings(&sandbox.json(&format!("{line} --runs 6"), 0)).contains("too large to be chance")
    );
    // Runs that show one difference are not too few for the next.
    let sweep = "--selection top,tournament,roulette --mutations 0,1 --runs 11 --generations 50";
    let text = findings(&sandbox.json(&format!("compare english pyramid {sweep}"), 0));
    assert!(text.contains("is too large to be chance") && !text.contains("too few"), "{text}");
    let one = sandbox.ok("compare cross --runs 1");
    assert!(one.contains("too few") && one.contains("–∞)"), "{one}");
}

#[test]
fn failures_ties_and_unequal_budgets_are_said_as_they_are() {
    let sandbox = Sandbox::new();
    for (line, expected) in [
        ("diamond41 english --generations 0", "had no win, so the harder is not known"),
        ("diamond41 cross --generations 3", "no run won it, while 10 of 10 won cross"),
        ("diamond41 --generations 3", "won 0 of 10 runs. That does not show it impossible"),
        ("110/ --ties newer,older", "tie as the better"),
        ("arrow --generations 10,500", "since the budgets differ: "),
        ("english --population 20,1000 --generations 30", "30,700 evaluations against 320"),
        ("french-center cross --generations 3", "No game can win french-center"),
        (
            "english arrow french --strategy random,guided --generations 9",
            "“guided” is the better setting on all 3 problems: english (d4 empty, goal d4), arrow",
        ),
    ] {
        let text = findings(&sandbox.json(&format!("compare {line} --runs 10"), 0));
        assert!(text.contains(expected), "{line}: {text}");
    }
    assert!(sandbox.ok("compare diamond41 --generations 3 --runs 2").contains("> budget of 3"));
}

#[test]
fn a_lead_that_the_test_does_not_bear_out_is_not_called_shown() {
    let steady: Vec<_> = (200..230).collect();
    let mostly_quick = (100..129).chain([90_000]).collect();
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("--population 12,200 --generations 100", "within what both could spend, 212 evaluations"),
        (
            "--distinct yes,no --ties older --runs 300 --generations 300",
            "intervals of the ERTs do not overlap",
        ),
    ] {
        let text = findings(&sandbox.json(&format!("compare pyramid {flags}"), 0));
        assert!(
            text.contains("do not settle which is the better") && text.contains(expected),
            "{text}"
        );
    }
    let text = on_programs(&[("steady", steady.clone()), ("erratic", mostly_quick)]);
    assert!(
        text.contains("In this sample “steady (f)” cost the least")
            && text.contains("point the other way"),
        "{text}"
    );
    let text =
        on_programs(&[("a", steady), ("b", (201..231).collect()), ("c", (900..930).collect())]);
    assert!(
        text.contains("“c (f)” is too large to be chance")
            && text.contains("“b (f)” could be chance"),
        "{text}"
    );
}

#[test]
fn pairs_that_differ_in_one_thing_come_first() {
    let printed = Sandbox::new().ok("compare cross plus --ties newer,older --runs 8");
    let readings: Vec<_> =
        printed.lines().filter(|line| line.starts_with('“') && line.contains("  ")).collect();
    let differs_in_both =
        |line: &&str| ["cross", "plus", "newer", "older"].iter().all(|word| line.contains(word));
    assert_eq!(
        readings.iter().map(differs_in_both).collect::<Vec<_>>(),
        [false, false, false, false, true, true]
    );
}

#[test]
fn the_analysis_is_exact_on_small_boards_and_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let line = "compare triangle arrow french-center --runs 20 --generations 15 --analyze";
    let summary = sandbox.json(&format!("{line} --threads 1 --out 1"), 0);
    sandbox.ok(&format!("{line} --threads 3 --out 3"));
    assert!(sandbox.files("1") == sandbox.files("3"));
    assert!(findings(&summary).contains("Half of all random walks can no longer win after jump"));
    assert!(findings(&summary).contains("Halfway through 5 of the slowest runs"));
    assert!(!sandbox.ok("compare pyramid plus --analyze --runs 4").contains("Halfway"));

    for (index, (board, pegs)) in [("triangle", 14), ("arrow", 17)].into_iter().enumerate() {
        let difficulty = &summary["difficulty"][index];
        let shares: Vec<f64> =
            serde_json::from_value(difficulty["still_winnable"].clone()).unwrap();
        assert_eq!((&difficulty["board"], shares.len(), shares[0]), (&json!(board), pegs, 1.0));
        assert_eq!(difficulty["undecided"], json!(vec![0.0; pegs]));
        let win =
            sandbox.json(&format!("count {board} --reachable"), 0)["random_win"].as_f64().unwrap();
        assert!((shares[pegs - 1] / win - 1.0).abs() < 1e-9);

        // The trace of the same run names the same jump.
        let runs = difficulty["slow_runs"].as_array().unwrap();
        assert_eq!(runs.len(), 5);
        for run in runs {
            let (seed, last) = (&run["seed"], &run["generation"]);
            sandbox.run(&format!("evolve {board} --seed {seed} --generations {last} --trace --analyze --size 64 --out run"));
            let line: Value =
                sandbox.read("run/trace.jsonl").lines().last().unwrap().parse().unwrap();
            let jump = &line["survivors"][0]["lost_at"];
            assert_eq!(run["lost_between"], json!([jump, jump]));
        }
    }
    assert_eq!(summary["difficulty"][2]["still_winnable"], json!(vec![0.0; 36]));

    assert_eq!(sandbox.json("report 1", 0), summary);
    assert!(sandbox.path("1/winnable.svg").exists() && sandbox.path("1/losses.svg").exists());
    assert_eq!(sandbox.json("report 1 --out plain", 0)["difficulty"], Value::Null);
    assert!(!sandbox.path("plain/winnable.svg").exists());
    assert_eq!(sandbox.json("report plain --analyze", 0), summary);
}

#[test]
fn a_finding_is_about_a_problem_and_not_its_board() {
    let sandbox = Sandbox::new();
    sandbox.write("corner.txt", sandbox.ok("show english --empty c3 --goal c3 --name corner"));
    let text = findings(&sandbox.json("compare english corner.txt --runs 30", 0));
    assert!(text.starts_with("english (d4 empty, goal d4) is the harder problem"), "{text}");
    assert!(text.contains("as many as on corner (c3 empty, goal c3)"), "{text}");
    let text = findings(&sandbox.json("compare triangle --goal any --runs 3", 0));
    assert!(text.starts_with("On triangle (a1 empty, goal any hole)"), "{text}");
}

#[test]
fn the_stages_add_up_to_a_runs_cost_and_give_the_reason() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("compare english french --out c", 0);
    // By hand from runs.csv: the generations in which the best walk left two pegs.
    let wait = |row: &str| {
        let gains: Vec<_> = row.split(',').nth(9).unwrap().split(' ').collect();
        let generation = |gain: &str| gain[1..].split(':').next().unwrap().parse::<f64>().unwrap();
        let at = gains.iter().position(|gain| gain.ends_with(":2"))?;
        Some(90.0 * (generation(gains[at + 1]) - generation(gains[at])))
    };
    let rows = sandbox.read("c/runs.csv");
    let expected: f64 =
        rows.lines().filter(|row| row.starts_with("english")).filter_map(wait).sum();
    let english = &summary["groups"][0];
    let stages = english["stages"].as_array().unwrap();
    let cost = |stage: &Value| stage["evaluations"].as_f64().unwrap();
    assert_eq!(stages[0], json!({"score": null, "evaluations": 100.0}));
    assert_eq!(stages.iter().find(|stage| stage["score"] == 2).map(cost), Some(expected / 100.0));
    let ert = english["ert_evaluations"].as_f64().unwrap();
    assert!((stages.iter().map(cost).sum::<f64>() - ert).abs() < 1e-6);
    assert!(findings(&summary).contains("The time at 2 pegs accounts for the whole gap: 8,571"));
    assert!(sandbox.read("c/stages.svg").contains(">2 pegs: 91%<"));
}

#[test]
fn a_reason_is_for_a_gap_that_is_shown_and_otherwise_there_is_said_to_be_none() {
    let sandbox = Sandbox::new();
    for (line, expected) in [
        ("english french --runs 3", "the gap is not established, the data shows no reason"),
        ("pyramid triangle --runs 24 --analyze", "analysis shows no reason why pyramid cost"),
        ("english --strategy classic,climb --generations 1 --runs 3", "no gap to explain"),
        // The runner-up is not shown to differ, so the reason is for the next.
        ("english french triangle --runs 20", "and runs on triangle"),
        ("cross --strategy classic,climb --runs 50", "Generation 0 accounts for the whole gap"),
        ("pyramid plus --runs 4 --analyze", "that takes 5 slow runs"),
    ] {
        let text = findings(&sandbox.json(&format!("compare {line}"), 0));
        assert!(text.contains(expected), "{line}: {text}");
    }
    let text = on_programs(&[("a", (200..230).collect()), ("b", (900..930).collect())]);
    assert!(text.contains("no reason for the gap between “a (f)” and “b (f)”"), "{text}");
}

#[test]
fn a_leader_that_wins_before_any_selection_is_said_to() {
    let run = |line: &str| findings(&Sandbox::new().json(&format!("compare {line} --runs 20"), 0));
    let text = run("english --strategy classic,guided");
    assert!(
        text.contains("“guided” won in generation 0, before any selection, in 20 of 20"),
        "{text}"
    );
    assert!(!run("english --ties newer,older --generations 200").contains("generation 0"));
}

#[test]
fn the_findings_of_many_groups_are_a_few_sentences() {
    let lists =
        "--strategy classic,random,climb --population 20,50,100 --survivors 2,5,10 --patience 9,99";
    for boards in ["arrow", "arrow plus", "arrow plus pyramid triangle cross english french"] {
        let summary = Sandbox::new()
            .json(&format!("compare {boards} {lists} --evaluations 1000 --runs 12"), 0);
        let text = findings(&summary);
        assert!(text.lines().count() <= 4 && text.split_whitespace().count() < 200, "{text}");
    }
}
