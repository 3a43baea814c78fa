use std::collections::HashSet;
use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Ran, Sandbox};

const ENGLISH: &str = "--111----111--111111111101111111111--111----111--";

#[test]
fn evolve_writes_its_files_and_says_what_happened() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok("evolve ENGLISH --seed 42 --frames");
    for words in ["Genius", "generation 20", "1,900 evaluations", "d6-d4, b5-d5", "game.gif"] {
        assert!(said.contains(words), "{words}: {said}");
    }
    let files = sandbox.files("output/english-42");
    let names: Vec<_> = files
        .keys()
        .filter(|path| !path.starts_with("frames") && !path.starts_with("evolution-frames"))
        .map(|path| path.to_str().unwrap())
        .collect();
    assert_eq!(
        names.join(" "),
        ".game.peglab .lock evolution-frames.ffconcat evolution.gif frames.ffconcat game.gif game.json history.csv history.svg lineage.svg moves.svg steps.md steps.png"
    );
    assert_eq!(files.len(), 13 + 32 + 25);
    assert_eq!(sandbox.read("output/english-42/history.csv").lines().count(), 22);
    assert!(!said.contains('\x1b'));
}

#[test]
fn the_recorded_command_repeats_a_run_byte_for_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("-it's $(mine).txt", "  oo\n ooo.\n oooo\n  oo\n");
    for line in [
        "triangle --empty 4 --strategy guided",
        "english --pegs d2,d3,e4 --lattice diagonal",
        "french --empty c1 --goal e7 --ties older --generations 9",
        r#""./-it's $(mine).txt" --generations 9"#,
    ] {
        let first = sandbox.run(&format!("evolve {line} --out first --json"));
        let record: serde_json::Value = serde_json::from_str(&first.out).expect(&first.err);
        assert!(first.err.contains(&format!("seed {}", record["seed"])));
        sandbox.run(&format!(
            "{} --out second",
            record["command"].as_str().unwrap().strip_prefix("peglab").unwrap()
        ));
        assert!(sandbox.files("first") == sandbox.files("second"), "{line}");
    }
}

#[test]
fn the_repeat_line_draws_the_same_pictures() {
    let sandbox = Sandbox::new();
    let flags = "--style wood --background \"#102030\" --peg-color \"#ff6347\" --bare --speed 0.7 --no-loop --size 70 --apng --frames";
    let said = sandbox.ok(&format!("evolve 110/ --name \"Zoë's\" {flags} --out first"));
    let line = said.lines().find_map(|line| line.strip_prefix("Repeat: peglab")).unwrap();
    assert!(line.ends_with(flags) && line.contains("\"Zoë's\""), "{line}");
    sandbox.ok(&format!("{line} --out second"));
    assert!(sandbox.files("first") == sandbox.files("second"));
}

#[test]
fn a_seed_that_a_float_would_round_is_also_given_as_text() {
    let (sandbox, seed) = (Sandbox::new(), "9007199254740993");
    assert_eq!(sandbox.json(&format!("evolve cross --seed {seed}"), 0)["seed_text"], seed);
    let summary = sandbox.json(&format!("compare cross --seed {seed} --runs 1"), 0);
    assert_eq!(summary["groups"][0]["best_seed_text"], seed);
    assert_eq!(summary["seeds_text"], json!([[seed, seed]]));
}

#[test]
fn impossible_needs_a_proof_and_a_spent_budget_is_unknown() {
    let sandbox = Sandbox::new();
    let record = sandbox.json("evolve french-center --seed 1", 1);
    assert_eq!(
        (&record["outcome"], &record["pegs_left"], &record["rating"]),
        (&json!("impossible"), &json!(2), &json!("Excellent"))
    );
    assert!(
        record["reason"].as_str().unwrap().starts_with("position class")
            && record["last_generation"] == record["generation"]
    );
    assert_eq!(
        sandbox.json("evolve french-center --seed 1 --lattice diagonal", 0)["outcome"],
        "solved"
    );
    assert_eq!(sandbox.json("evolve wiegleb --seed 1 --generations 1", 1)["outcome"], "unknown");
    assert_eq!(sandbox.json("solve wiegleb --time-limit 0", 1)["outcome"], "unknown");
}

#[test]
fn a_board_is_taken_as_typed_wherever_it_stands() {
    let sandbox = Sandbox::new();
    let rows = sandbox.json("show english", 0)["problem"]["rows"].clone();
    let joined = "--111--/--111--/1111111/1110111/1111111/--111--/--111--";
    let dotted = ENGLISH.replace('1', "o").replace('0', ".");
    for line in [
        format!("show {ENGLISH}"),
        format!("show --goal d4 {joined}"),
        format!("show {dotted} --goal D4"),
        "show cross --empty 17".to_owned(),
    ] {
        assert_eq!(sandbox.json(&line, 0)["problem"]["rows"], rows, "{line}");
    }
    assert_eq!(
        sandbox.json(&format!("compare {ENGLISH} {joined} cross --runs 1"), 0)["groups"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let whole_file = sandbox.ok("show english");
    assert_eq!(sandbox.json(&format!("show '{whole_file}'"), 0)["problem"]["rows"], rows);
    assert_eq!(sandbox.json(&format!("replay {ENGLISH} d2-d4"), 0)["pegs_left"], 31);
    let mut child = sandbox.command("solve - --json").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"1 1 0\n").unwrap();
    assert!(Ran::from(child.wait_with_output().unwrap()).out.contains("Genius"));
}

#[test]
fn bad_input_gets_status_2_and_its_cause_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "110\n1?1\n");
    let cases = [
        ("evolve englsh", "did you mean `english`"),
        ("evolve missing.txt", "cannot read missing.txt"),
        ("evolve file", "line 2, column 2"),
        ("evolve .", "cannot read ."),
        ("evolve --goal a1", "no hole `a1`"),
        ("evolve --empty d4 --pegs d4", "cannot be used with"),
        ("evolve --population 10", "fewer than the population"),
        ("evolve --population 99999999999", "to 1000000"),
        ("evolve --size 100000", "to 4096"),
        ("evolve --speed nan", "speed"),
        ("evolve --seed -1", "--seed"),
        ("evolve --strategy random --variation regrow", "does not use --variation"),
        ("evolve --sead 1", "--seed"),
        ("compare --fewest-moves", "it is a flag of evolve and solve"),
        ("solve english --pegs d2 c3", "put commas between"),
        ("evolve --size 800x600", "pictures are square"),
        ("solve 1101/ --goal center", "exactly in the middle"),
        ("replay english ''", "no jump"),
        ("evolve diamond41 --out file", "not a folder"),
        ("solve english --time-limit -1", "seconds"),
        ("count wiegleb --memory-limit 4M", "--memory-limit"),
        ("count french", "GiB of memory, and the limit is 2048 MiB"),
        ("solve english --seed 1", "--list"),
        ("compare --runs 0", "--runs"),
        ("compare --runs 9999999", "limit is 10,000,000"),
        ("compare --seed 18446744073709551615", "lower --seed"),
        ("report .", "holds no comparison"),
        ("replay file", "which board"),
        ("replay english missing", "cannot read missing"),
        ("replay english", "name a game"),
        ("replay english d2-d4 --notation chess", "no notation"),
    ];
    for (line, cause) in cases {
        sandbox.refuses(line, cause);
    }
    assert_eq!(sandbox.files("").len(), 1);
}

#[test]
fn no_file_can_steer_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.ok("evolve cross --seed 1 --out run");
    sandbox.ok("compare cross --runs 1 --out run");
    for (file, word, line) in [
        ("run/game.json", "square", "replay run/game.json"),
        ("run/game.json", "square", "show run/game.json"),
        ("run/game.json", "--000--", "replay run"),
        ("run/experiment.json", "classic", "report run"),
        ("run/game.json", "square", "show missing-\x1b]0;x\x07.txt"),
    ] {
        let before = sandbox.read(file);
        sandbox.write(file, before.replace(word, r"\u001b]0;x\u0007\u009b"));
        let output =
            sandbox.command(line).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output();
        let said = Ran::from(output.unwrap()).err;
        let message = said.split_once("\x1b[0m").unwrap().1;
        assert!(message.contains("]0;x"), "{line}: {message}");
        assert!(!message.trim_end().contains(char::is_control), "{line}: {message:?}");
        sandbox.write(file, before);
    }
}

#[test]
fn solve_lists_distinct_solutions_and_counts_are_strings() {
    let sandbox = Sandbox::new();
    let listed = sandbox.ok("solve triangle --list 10000");
    assert_eq!(
        (listed.lines().count(), listed.lines().collect::<HashSet<_>>().len()),
        (6816, 6816)
    );
    let drawn = sandbox.json("solve english --list 3", 0);
    assert_eq!(
        (drawn["solutions"].as_array().unwrap().len(), &drawn["uniform"]),
        (3, &true.into())
    );
    let [first, again, other] = ["", "--seed 1 --threads 1", "--seed 2"]
        .map(|flags| sandbox.ok(&format!("solve triangle --list 5 {flags}")));
    assert!(first == again && first != other && listed.starts_with(&first));
    assert!(sandbox.run("solve wiegleb --list 2").err.contains("not a uniform sample"));
    let cut_short = sandbox.json("solve wiegleb --list 1000000000 --memory-limit 1M", 0);
    assert_eq!(cut_short["uniform"], false);
    let none = sandbox.json("solve french-center --list 3", 1);
    assert_eq!((&none["solutions"], &none["uniform"]), (&json!([]), &json!(null)));
    let counts = sandbox.json("count triangle --reachable --threads 1", 0);
    assert_eq!(
        [&counts["solutions"], &counts["games"], &counts["positions"]],
        [&json!("6816"), &json!("568630"), &json!(3016)]
    );
    assert!(sandbox.ok("survey triangle").contains("12 solvable problems up to symmetry, of 17"));
    assert_eq!(sandbox.json("boards", 0)["boards"].as_array().unwrap().len(), 20);
    assert!(sandbox.files("").is_empty());
}

#[test]
fn a_survey_keeps_to_the_start_that_is_chosen() {
    let sandbox = Sandbox::new();
    let solved = |flags: &str| {
        let survey = sandbox.json(&format!("survey english {flags}"), 0);
        let problems = survey["problems"].as_array().unwrap().iter();
        let won = problems.filter(|problem| problem["outcome"] == "solved");
        Vec::from_iter(
            won.map(|won| format!("{} {}", won["empty"], won["finish"]).replace('"', "")),
        )
    };
    assert_eq!(solved("--empty center"), ["d4 d1", "d4 d4"]);
    // The whole survey lists this start only by its mirror image, c1.
    assert_eq!(solved("--empty e7"), ["e7 e1", "e7 b4", "e7 e4", "e7 e7"]);
    assert_eq!(solved("--empty c1,d4").len(), 21);
    assert!(sandbox.run("survey english --empty c1,d4").err.contains("tries each hole in turn"));
}

#[test]
fn replay_names_an_illegal_jump_and_the_jump_that_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "d2-d4\nf3-d3\nf3-d3\n");
    let ran = sandbox.run("replay english game --out drawn");
    assert!(
        ran.status == 1 && ran.err.contains("jump 3 (line 3) is illegal") && ran.err.contains('●')
    );
    assert!(!sandbox.path("drawn").exists());
    let analysis = &sandbox
        .json("replay english 'd2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5' --analyze", 0)["analysis"];
    assert_eq!((&analysis["verdict"], &analysis["jump"]), (&json!("mistake"), &json!(6)));
}

#[test]
fn redrawing_a_run_keeps_its_record_and_leaves_no_picture_in_the_old_look() {
    let (sandbox, look) = (Sandbox::new(), "--style wood --background navy --size 100");
    for flags in ["", "--apng --frames --trace", "--analyze", "--analyze --strategy guided"] {
        let line = format!("evolve triangle --seed 1 {flags}");
        sandbox.ok(&format!("{line} {look} --out wood"));
        for redraw in [
            "replay run",
            "replay run/steps.md",
            &line.replace("--apng --frames --trace", "").replace("--analyze", ""),
        ] {
            sandbox.ok("solve cross --size 64 --out run");
            sandbox.ok(&format!("{line} --size 64 --out run"));
            sandbox.ok(&format!("{redraw} {look} --out run"));
            assert!(sandbox.files("run") == sandbox.files("wood"), "{redraw}");
        }
        sandbox.ok("solve cross --size 64 --out wood");
    }
    sandbox.ok("replay run --name mine --size 64 --out named");
    let named: serde_json::Value = sandbox.read("named/game.json").parse().unwrap();
    assert_eq!([&named["problem"]["name"], &named["seed_text"]], ["mine", "1"]);
    sandbox.ok("solve cross --out run");
    assert!(
        !sandbox.path("run/history.csv").exists() && !sandbox.path("run/evolution.gif").exists()
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for line in
        ["solve english --list 1000000000", "evolve --seed 1", "completions bash", "boards --json"]
    {
        let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
        drop(reader);
        let ran = Ran::from(sandbox.command(line).stdout(writer).output().unwrap());
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
    }
}

#[test]
fn each_help_has_an_example() {
    let sandbox = Sandbox::new();
    for command in [
        "",
        "evolve",
        "compare",
        "report",
        "solve",
        "count",
        "survey",
        "puzzles",
        "replay",
        "play",
        "show",
        "boards",
        "completions",
    ] {
        assert!(
            sandbox.ok(&format!("{command} --help")).contains(&format!("\n  peglab {command}")),
            "{command}"
        );
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_best_game_so_far() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    let line = "evolve wiegleb --seed 1 --strategy random --generations 1000000000 --out run";
    let mut child = sandbox.command(line).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(crate::support::interrupt(child).contains("Interrupted"));
    assert!(
        sandbox.json("replay run/game.json", 0)["rating"].is_string()
            && sandbox.path("run/game.gif").is_file()
    );
}

#[cfg(unix)]
#[test]
fn a_ctrl_c_that_is_to_be_ignored_is_ignored() {
    let sandbox = Sandbox::new();
    let script = "trap '' INT; exec \"$0\" compare english --runs 400 --threads 1 --out c";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_peglab")]).current_dir(sandbox.path(""));
    let mut child = shell.stdout(Stdio::null()).spawn().unwrap();
    crate::support::wait_until(&mut child, || sandbox.path("c/runs.csv").exists());
    crate::support::press_ctrl_c(&child);
    assert!(child.wait().unwrap().success() && sandbox.path("c/report.html").exists());
}

#[test]
fn each_jump_is_marked_on_the_board_and_in_json() {
    let sandbox = Sandbox::new();
    let marks = sandbox.json("solve cross --each-jump", 0)["each_jump"].clone();
    let mark = |from, to, outcome| json!({"from": from, "to": to, "outcome": outcome});
    assert!(marks.as_array().unwrap().contains(&mark("d3", "b3", "solved")), "{marks}");
    assert!(marks.as_array().unwrap().contains(&mark("d3", "d1", "impossible")), "{marks}");
    let said = sandbox.ok("solve cross --each-jump");
    assert!(said.contains("○ ← ●   ●   ● → ○"), "{said}");
    let hurried = sandbox.json("solve wiegleb --each-jump --time-limit 0", 1);
    let marks = hurried["each_jump"].as_array().unwrap();
    assert!(marks.len() == 4 && marks.iter().all(|mark| mark["outcome"] == "unknown"));
    assert!(sandbox.json("solve cross", 0).get("each_jump").is_none());
}

#[test]
fn other_pegs_keep_a_built_in_goal_only_if_it_is_the_center() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("solve french --pegs d2,c3,d3,e3,d4,d5", 0)["outcome"], "solved");
    sandbox.write("mine.txt", "goal: a1\n11010");
    for (board, goal) in [
        ("english --pegs d2,d3", "d4"),
        ("star121 --pegs i8,i9", "i9"),
        ("french --pegs d2,d3", "any"),
        ("french --pegs d2,d3 --goal e7", "e7"),
        ("french-pair --pegs d2,d3,d4", "any"),
        ("triangle --pegs 2,4", "any"),
        ("mine.txt --pegs b1,c1", "a1"),
    ] {
        let run = sandbox.run(&format!("evolve {board} --generations 0 --size 64 --json"));
        let record: serde_json::Value = run.out.parse().unwrap();
        assert_eq!(record["problem"]["goal"], goal, "{board}");
        let again = record["command"].as_str().unwrap().strip_prefix("peglab").unwrap();
        assert_eq!(sandbox.run(&format!("{again} --size 64 --json")).out, run.out);
    }
}

#[test]
fn a_name_that_is_given_is_used_on_any_board() {
    let sandbox = Sandbox::new();
    sandbox.write("named.txt", "name: theirs\n110");
    sandbox.write("plain.txt", "110");
    let name = |board: &str| sandbox.json(&format!("show {board}"), 0)["problem"]["name"].take();
    for board in ["english --pegs d2,d3", "english", "named.txt", "plain.txt", "110/"] {
        assert_eq!(name(&format!("{board} --name mine")), "mine", "{board}");
    }
    assert_eq!(["named.txt", "plain.txt"].map(name), ["theirs", "plain"]);
}

#[test]
fn a_lost_game_is_rated_beside_the_best_possible() {
    let sandbox = Sandbox::new();
    for (line, expected) in [
        ("replay 1100011/ a1-c1,g1-e1", "No game from this start comes closer to the goal."),
        ("solve french-center", "No game from this start comes closer to the goal."),
        ("evolve english --seed 1 --generations 0 --size 64", "from this start is a win."),
        ("evolve french-center --seed 1 --generations 0 --size 64", "this start is 2 pegs."),
    ] {
        let printed = sandbox.run(line).out;
        assert!(printed.contains(expected), "{line}: {printed}");
    }
    sandbox.run("evolve english --seed 1 --generations 0 --size 64 --out lost");
    assert!(sandbox.read("lost/steps.md").contains("The best possible from this start is a win."));
    assert!(sandbox.read("lost/moves.svg").contains("left; the best is a win"));
    for unrated in ["replay english d2-d4", "solve cross"] {
        assert!(!sandbox.ok(unrated).contains("best possible"));
    }
}

#[test]
fn a_hopeless_problem_is_called_so_and_no_more_search_is_advised() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run("evolve triangle --empty b3 --goal b3 --seed 1 --generations 20 --size 64");
    let words = Vec::from_iter(run.out.split_whitespace()).join(" ");
    assert!(words.contains("no walk can win") && !words.contains("Raise"), "{words}");
    assert!(sandbox.ok("count triangle --empty b3 --goal b3").contains("No game wins"));
}

#[test]
fn center_names_a_hole_in_every_flag_and_a_games_folder_is_a_board() {
    let sandbox = Sandbox::new();
    let problem = |line: &str| sandbox.json(&format!("show {line}"), 0)["problem"].clone();
    assert_eq!(
        problem("european --empty center --marked b4:center"),
        problem("european --empty d4 --marked b4:d4")
    );
    sandbox.ok("solve cross --size 64 --out saved");
    assert_eq!(problem("saved"), problem("cross"));
}
