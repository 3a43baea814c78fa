//! Goals of several pegs, from the command line to the files.

use serde_json::{Value, json};

use crate::support::{Sandbox, table};

/// Two jumps give b1 and c1, from where a third is still possible.
const EARLY_END: &str = "format: 1\ngoal: b1,c1\n\n0010\n0011\n-1--\n";

#[test]
fn patterns_have_their_known_solutions_and_fewest_moves() {
    let sandbox = Sandbox::new();
    for row in table("patterns.tsv") {
        let [lattice, rows, goal, solutions, moves] = &row[..] else { panic!("{row:?}") };
        sandbox.write(
            "mine.txt",
            format!("format: 1\nlattice: {lattice}\n{}", rows.replace('/', "\n")),
        );
        let (problem, status) = (format!("mine.txt --goal {goal}"), i32::from(moves == "-"));
        let counted = sandbox.run(&format!("count {problem} --json"));
        let counted: Value = serde_json::from_str(&counted.out).unwrap();
        assert_eq!(counted["solutions"], *solutions, "{row:?}");
        let shortest = sandbox.json(&format!("solve {problem} --fewest-moves"), status);
        assert_eq!(shortest["problem"]["goal"], *goal);
        if status == 0 {
            assert_eq!(
                (shortest["moves"].to_string(), &shortest["proven"]),
                (moves.clone(), &json!(true))
            );
        } else {
            assert_eq!(
                (&shortest["outcome"], &shortest["rating"]),
                (&json!("impossible"), &Value::Null)
            );
        }
    }
}

#[test]
fn every_way_to_state_a_pattern_gives_the_same_problem() {
    let sandbox = Sandbox::new();
    let goal_of =
        |board: &str| sandbox.json(&format!("show {board}"), 0)["problem"]["goal"].clone();
    let start = "oooo\no..o\noooo\n";
    sandbox.write("bare.txt", start);
    for flag in ["b2,c2", "C2,b2", "'b2 c2'", "6,7", "b2,c2,b2", "complement"] {
        assert_eq!(goal_of(&format!("bare.txt --goal {flag}")), "b2,c2", "{flag}");
    }
    for text in [
        format!("goal: c2, b2\n{start}"),
        format!("goal: complement\n{start}"),
        format!("{start}\ngoal\n....\n.oo.\n....\n"),
        format!("Start:\n{start}\nGoal:\n....\n.oo.\n....\n"),
        sandbox.ok("show bare.txt --goal b2,c2"),
    ] {
        sandbox.write("stated.txt", &text);
        assert_eq!(goal_of("stated.txt"), "b2,c2", "{text}");
    }
    assert_eq!(goal_of("english --goal complement"), "d4");
    sandbox.write("numbers.txt", format!("goal: 7, 1, 12\n{start}"));
    assert_eq!(goal_of("numbers.txt"), "a1,c2,d3");
    sandbox.write("remark.txt", format!("Solve the complement problem\n{start}"));
    assert!(sandbox.run("show remark.txt").err.contains("--goal"));
}

#[test]
fn a_pattern_that_cannot_be_met_gets_an_error_or_a_proof() {
    let sandbox = Sandbox::new();
    sandbox.refuses("solve english --goal a1,d4", "no hole `a1`");
    sandbox.write("larger.txt", "oo..\n....\no...\nGoal:\nooo.\n...o\n....\n");
    sandbox.refuses("solve larger.txt", "has 4 pegs and the start has 3");
    for (problem, words) in [
        ("english --pegs c3,d3 --goal c1,d1,e1", "each jump takes one away"),
        ("english --goal c4,d3,d4", "while the goal's pegs count"),
        ("english --pegs c3,d3,d4,d5 --goal a3,e3", "Count a peg as"),
    ] {
        for command in ["solve", "evolve --seed 1 --generations 3 --size 64"] {
            let record = sandbox.json(&format!("{command} {problem}"), 1);
            assert_eq!(record["rating"], Value::Null);
            if command == "solve" {
                assert!(record["reason"].as_str().unwrap().contains(words), "{record}");
            }
        }
    }
}

#[test]
fn a_game_ends_when_it_meets_its_pattern() {
    let sandbox = Sandbox::new();
    sandbox.write("early.txt", EARLY_END);
    let record = sandbox.json("solve early.txt", 0);
    assert_eq!((&record["rating"], &record["pegs_left"]), (&json!("Genius"), &json!(2)));
    sandbox.write("too-long.txt", "d2-b2, b3-b1, b1-d1");
    let too_long = sandbox.run("replay early.txt too-long.txt");
    assert!(too_long.status == 1 && too_long.err.contains("ended when it met its goal"));
}

#[test]
fn a_game_that_begins_with_its_problem_keeps_the_pattern() {
    let sandbox = Sandbox::new();
    let jumps = sandbox.ok("solve french-pair --list 1");
    for text in [sandbox.ok("solve french-pair"), sandbox.ok("show french-pair") + "\n" + &jumps] {
        sandbox.write("game.txt", &text);
        let replayed = sandbox.json("replay game.txt", 0);
        assert_eq!(
            (&replayed["problem"]["goal"], &replayed["rating"]),
            (&json!("a4,g4"), &json!("Genius"))
        );
    }
    sandbox.json("solve 1101/1111/0111 --goal a1,b1,c1,d1,a2,b2,c2,d2,a3,b3 --out none", 1);
    assert_eq!(sandbox.json("replay none/steps.md", 0)["jumps"], json!([]));
}

#[test]
fn every_strategy_evolves_a_pattern_and_its_record_replays() {
    let sandbox = Sandbox::new();
    for strategy in ["classic", "guided", "random", "textbook"] {
        let line =
            format!("evolve cross --goal d2,d3 --strategy {strategy} --seed 1 --size 64 --out run");
        let record = sandbox.json(&line, 0);
        assert_eq!(record["first_one_peg_generation"], Value::Null);
        let replayed = sandbox.json("replay run/game.json --analyze", 0);
        assert_eq!(
            (&replayed["problem"], &replayed["rating"]),
            (&record["problem"], &json!("Genius"))
        );
    }
}

#[test]
fn a_comparison_with_patterns_is_stored_and_reported_again() {
    let sandbox = Sandbox::new();
    sandbox.write("lost.txt", "format: 1\ngoal: a1,b1,c1\n\n0011\n1111\n");
    sandbox.ok("compare french-pair triangle lost.txt --strategy guided --runs 6 --out first");
    sandbox.ok("report first --out again");
    assert_eq!(sandbox.read("first/summary.json"), sandbox.read("again/summary.json"));
    let summary: Value = serde_json::from_str(&sandbox.read("first/summary.json")).unwrap();
    let [pair, _, lost] = [0, 1, 2].map(|group| &summary["groups"][group]);
    assert_eq!((&pair["solved"], &pair["pegs_left"]), (&json!(6), &json!({"2": 6})));
    assert_eq!(lost["outcome"], "impossible");
    assert!(lost["fewest_wrong_holes"].is_u64() && lost.get("fewest_pegs").is_none());
    assert!(sandbox.read("first/report.html").contains("wrong holes"));
}
