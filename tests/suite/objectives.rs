//! The longest sweep, the most pegs and marked pegs, as users meet them.

use std::fs;

use peglab::evolution::{Settings, Strategy, evolve};
use peglab::notation::{BoardOptions, built_in, read_problem, write_problem};
use peglab::render::{Animation, Look, Style, moves_svg};
use peglab::rules::{Aim, Game, Problem};
use peglab::solver::{Limits, Stop, count, solve};
use serde_json::{Value, json};

use crate::support::{Sandbox, in_project, table};
use crate::viewer::assert_files_agree;

const SWEEP: &str = "triangle --empty c5 --goal a1 --longest-sweep";
const MOST: &str = "triangle --most-pegs";
const MARKED: &str = "triangle --marked a3:a1";
const EXCHANGE: &str = "european --empty d4 --marked a4:g4,g4:a4";

#[test]
fn every_known_figure_is_found_and_proved() {
    let sandbox = Sandbox::new();
    for row in table("objectives.tsv") {
        let [name, lattice, rows, goal, flags, field, value] = &row[..] else { panic!("{row:?}") };
        let line =
            format!("solve {rows} --lattice {lattice} --goal {goal} {flags} --time-limit 1000");
        let record = sandbox.json(&line, (value == "impossible").into());
        assert_eq!(record[field].to_string().trim_matches('"'), value, "{name}");
        assert!(record["proven"] == true || value == "impossible", "{name}");
    }
}

#[test]
fn a_record_has_the_fields_and_the_rating_of_its_objective() {
    let sandbox = Sandbox::new();
    let fields = |problem: &str, status| {
        let record = sandbox.json(&format!("solve {problem}"), status);
        json!(
            ["/objective", "/sweep", "/upper_bound", "/problem/marked", "/rating", "/proof"]
                .map(|field| record.pointer(field).cloned())
        )
    };
    assert_eq!(fields(SWEEP, 0), json!(["longest-sweep", 4, 4, null, "Genius", null]));
    assert_eq!(fields(MOST, 0), json!(["most-pegs", null, 8, null, null, null]));
    assert_eq!(fields("english --goal a4,g4 --most-pegs", 0)[2], 26, "the goal plays no part");
    assert_eq!(fields(EXCHANGE, 0), json!([null, null, null, "a4:g4,g4:a4", "Genius", null]));
    assert_eq!(
        fields("english --marked d3:d4", 1),
        json!([null, null, null, "d3:d4", null, "position class"])
    );
    // The peg must leave its hole again to make the last jump, and no pagoda of the start sees that.
    assert_eq!(
        fields("english --empty d1 --marked d3:d1 --time-limit 1000", 1)[5],
        "exhaustive search"
    );
}

#[test]
fn the_stored_game_on_the_9x9_board_sweeps_33() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("examples"), "examples");
    let record = sandbox.json("replay square81 examples/sweep33.txt --empty a3 --longest-sweep", 0);
    assert_eq!(json!([record["outcome"], record["sweep"]]), json!(["solved", 33]));
}

#[test]
fn a_search_that_is_cut_short_gives_its_best_and_a_bound() {
    let record = Sandbox::new().json("solve square81 --most-pegs --memory-limit 4MiB", 0);
    assert!(
        record["proven"] == false && record["upper_bound"].as_u64() > record["pegs_left"].as_u64()
    );
}

#[test]
fn a_result_that_is_not_yet_proved_gives_way_only_to_a_better_one() {
    let sandbox = Sandbox::new();
    let search = |memory| {
        let record = sandbox.json(
            &format!("solve square81 --most-pegs --memory-limit {memory} --out long --size 64"),
            0,
        );
        assert_eq!(sandbox.read("long/game.json").parse::<Value>().unwrap(), record);
        ["pegs_left", "upper_bound"].map(|field| record[field].as_u64().unwrap())
    };
    let (poor, good) = (search("1MiB"), search("8MiB"));
    assert!(poor[0] <= good[0] && good[0] < good[1] && good[1] < poor[1], "{poor:?} {good:?}");
    assert_eq!(search("1MiB"), good);
    sandbox.write("worse.json", sandbox.ok("solve square81 --json"));
    sandbox.refuses("replay worse.json --most-pegs --out long", "only a better game");
    sandbox.refuses("solve triangle --out long", "only a better game of the same problem");
}

#[test]
fn marked_pegs_combine_with_the_fewest_moves() {
    let sandbox = Sandbox::new();
    let shortest = |flags| {
        let record = sandbox.json(&format!("solve triangle --goal c5 {flags} --fewest-moves"), 0);
        assert_eq!((&record["proven"], &record["lower_bound"]), (&json!(true), &record["moves"]));
        record["moves"].as_u64().unwrap()
    };
    assert!(shortest("--marked c5:c5 --out marked") >= shortest("--out plain"));
    assert!(sandbox.ok("check marked").contains("the solver confirms"));
    sandbox.ok("solve triangle --marked c5:c5 --from marked");
    sandbox.refuses("solve triangle --marked a5:c5 --from marked", "with the pegs a5:c5");
}

#[test]
fn files_carry_the_objective_and_say_format_2() {
    let sandbox = Sandbox::new();
    for problem in [SWEEP, MOST, EXCHANGE] {
        for command in ["solve", "evolve --seed 2"] {
            let printed = sandbox.ok(&format!("{command} {problem} --out game --size 64"));
            let record: Value = sandbox.read("game/game.json").parse().unwrap();
            assert_eq!(record["format"], 2);
            assert!(sandbox.read("game/steps.md").contains("format: 2"));
            for file in ["game", "game/steps.md"] {
                let replayed = sandbox.json(&format!("replay {file}"), 0);
                for field in ["problem", "objective", "sweep", "outcome", "rating"] {
                    assert_eq!(replayed[field], record[field], "{file}");
                }
            }
            sandbox.ok("check game");
            sandbox.write("shown.txt", sandbox.ok("show game/game.json"));
            assert_eq!(sandbox.json("show shown.txt", 0)["problem"], record["problem"]);
            if let Some(line) = record["command"].as_str() {
                let again = line.strip_prefix("peglab ").unwrap().to_owned() + " --size 64";
                assert_eq!(sandbox.json(&again, 0), record);
            } else {
                sandbox.write("printed.txt", printed.split("\n\nSolved").next().unwrap());
                assert_eq!(
                    sandbox.json("show printed.txt", 0)["problem"]["objective"],
                    record["objective"]
                );
            }
        }
    }
    let swapped = sandbox.json("show game/game.json --most-pegs", 0);
    assert_eq!(
        (swapped["problem"].get("marked"), &swapped["problem"]["objective"]),
        (None, &json!("most-pegs"))
    );
    assert!(
        sandbox.ok("show triangle").starts_with("format: 1"),
        "older releases still read a plain problem"
    );
}

#[test]
fn files_of_format_2_still_open() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/fixtures/format-2"), "");
    sandbox.ok("check sweep.json most-pegs.json marked.json comparison");
    assert_eq!(sandbox.json("replay sweep.json", 0)["sweep"], 4);
    assert_eq!(sandbox.json("report comparison", 0)["groups"][0]["solved"], 3);
    assert_eq!(sandbox.json("show marked.txt", 0)["problem"]["marked"], "a4:g4,g4:a4");
}

#[test]
fn a_board_file_states_its_objective_however_it_is_typed() {
    let read = |lines: &str| {
        let text = format!("{lines}\n\n1111\n1011\n1111\n");
        read_problem(text.as_bytes(), &BoardOptions::default()).map(|reading| reading.problem)
    };
    let header = |problem: Problem| {
        write_problem(&problem).split("\n\n").next().unwrap().replace('\n', "; ")
    };
    for (lines, meant) in [
        ("objective: longest-sweep", "goal: any; objective: longest-sweep"),
        ("Objective = Longest sweep\r\ngoal: b2", "goal: b2; objective: longest-sweep"),
        ("goal: b2\nobjective: most_pegs, at least 5", "square; objective: most-pegs, at least 5"),
        ("marked: a1:c1", "goal: c1; marked: a1:c1"),
        ("Marked pegs: A1 : C1, 3:1", "goal: a1,c1; marked: a1:c1,c1:a1"),
    ] {
        let header = header(read(lines).unwrap());
        assert!(header.starts_with("format: 2") && header.ends_with(meant), "{header}");
    }
    for (lines, cause) in [
        ("objective: longest-swep", "must be `longest-sweep` or `most-pegs`"),
        ("objective: most-pegs\nobjective: longest-sweep", "an earlier line says otherwise"),
        ("objective: most-pegs, at least 12", "from 1 to 11"),
        ("objective: most-pegs\nmarked: a1:c1", "cannot be combined"),
        ("goal: b2\nmarked: a1:c1", "the goal has no peg there"),
        ("marked: a1-c1", "as in `a4:g4`"),
        ("marked:", "there must be 1 to 16"),
    ] {
        let error = read(lines).unwrap_err().to_string();
        assert!(error.contains(cause), "{lines}: {error}");
    }
}

#[test]
fn check_finds_a_false_claim() {
    let sandbox = Sandbox::new();
    let fails = |mut record: Value, changes: Value, cause: &str| {
        record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        sandbox.write("forged.json", record.to_string());
        let ran = sandbox.run("check forged.json");
        assert!(ran.status == 1 && ran.out.replace('\n', " ").contains(cause), "{}", ran.out);
    };
    let solved = |problem| sandbox.json(&format!("solve {problem}"), 0);
    let replayed = |problem: &str, game: &Value| {
        sandbox.write("game.json", game.to_string());
        sandbox.json(&format!("replay {problem} game.json"), 0)
    };
    fails(solved(SWEEP), json!({"sweep": 5}), "sweep 4, not 5");
    fails(solved(SWEEP), json!({"objective": "most-pegs"}), "objective");
    let short = replayed(SWEEP, &solved("triangle --empty c5 --goal a1"));
    fails(short.clone(), json!({"proven": true}), "finds a sweep of 4");
    fails(short, json!({"upper_bound": 3}), "finds a sweep of 4");
    fails(replayed(MOST, &solved("triangle")), json!({"proven": true}), "finds 8 pegs");
    let missed = replayed("triangle --marked a5:a1", &solved(MARKED));
    assert_eq!((&missed["outcome"], &missed["rating"]), (&json!("unknown"), &Value::Null));
    fails(missed, json!({"outcome": "solved"}), "outcome");
    let run = sandbox.json(&format!("evolve {MOST} --seed 1 --size 64"), 0);
    fails(run, json!({"seed": 2, "seed_text": "2", "command": null}), "seed 2");
}

#[test]
fn what_does_not_go_together_is_refused() {
    let sandbox = Sandbox::new();
    let all = [SWEEP, MOST, MARKED];
    for (problems, lines) in [
        (&all[..], &["count {}", "survey {}", "solve {} --list 2"][..]),
        (&all, &["evolve {} --strategy guided", "evolve {} --fewest-moves", "evolve {} --analyze"]),
        (&all, &["compare {} --strategy classic,guided", "compare {} --analyze"]),
        (
            &all[..2],
            &["solve {} --fewest-moves", "solve {} --each-jump", "solve {} --marked a3:a1"],
        ),
        (&all[..1], &["solve {} --most-pegs", "replay {} a5-c5 --analyze"]),
    ] {
        for (problem, line) in
            problems.iter().flat_map(|problem| lines.iter().map(move |line| (problem, line)))
        {
            sandbox.refuses(&line.replace("{}", problem), "cannot be combined with");
        }
    }
    for (flags, cause) in [
        ("--marked d4:d2", "no peg on d4 to mark"),
        ("--marked a4:g4,a4:c4", "both start, or both end, on a4"),
        ("--marked a4:g4,c4:g4", "both start, or both end, on g4"),
        ("--marked a4:g4 --goal d4", "the goal has no peg there"),
        ("--marked a4:g4,g4:a4 --goal any", "2 are marked"),
        ("--marked a1:d4", "no hole `a1`"),
        ("--marked c1:c1,d1:d1,e1:e1,c7:c7,d7:d7 --fewest-moves", "more than 4 marked pegs"),
    ] {
        sandbox.refuses(&format!("solve english {flags}"), cause);
    }
    sandbox.refuses("evolve triangle --at-least 3", "needs --longest-sweep or --most-pegs");
    assert!(sandbox.files("").is_empty());

    let fools = built_in("triangle").unwrap().with_aim(Aim::MostPegs { at_least: None }).unwrap();
    let mut guided = Settings::default();
    guided.strategy = Strategy::Guided;
    assert!(evolve(&fools, guided, 1).is_err());
    assert_eq!(count(&fools, &Limits::default()).unwrap_err(), Stop::Aim);
}

#[test]
fn most_seeds_of_every_strategy_reach_the_optimum() {
    let sandbox = Sandbox::new();
    for (problem, win) in [
        (SWEEP, "meets the goal with a last move of at least 4 jumps"),
        (MOST, "is stuck with at least 8 pegs"),
        (MARKED, "meets the goal with each marked peg in its hole"),
        ("english --most-pegs", "is stuck with at least 26 pegs"),
    ] {
        let strategies = "classic,textbook,climb,anneal,mcts,nrpa";
        let summary = sandbox
            .json(&format!("compare {problem} --strategy {strategies} --runs 5 --out runs"), 0);
        for group in summary["groups"].as_array().unwrap() {
            assert!(group["solved"].as_u64() >= Some(4), "{problem}: {}", group["strategy"]);
        }
        assert!(
            sandbox
                .read("runs/summary.md")
                .contains(&format!("a run counts as a win once a walk {win}"))
        );
        assert!(sandbox.read("runs/experiment.json").contains("\"format\": 2"));
        sandbox.ok("check runs");
        fs::remove_dir_all(sandbox.path("runs")).unwrap();
    }
}

#[test]
fn a_run_that_falls_short_is_a_solved_game_but_no_win_of_a_comparison() {
    let (sandbox, problem) = (Sandbox::new(), "wiegleb --most-pegs --generations 30");
    let record = sandbox.json(&format!("evolve {problem} --seed 1 --size 64"), 0);
    assert_eq!(
        json!([record["outcome"], record["goal_generation"], record["last_generation"]]),
        json!(["solved", null, 30])
    );
    assert_eq!(sandbox.json(&format!("compare {problem} --runs 2"), 0)["groups"][0]["solved"], 0);
}

#[test]
fn a_report_gives_the_sweeps_that_were_reached_and_the_best_possible() {
    let (sandbox, line) = (Sandbox::new(), format!("compare {SWEEP} --runs 6 --generations 3"));
    let report = Vec::from_iter(sandbox.ok(&line).split_whitespace()).join(" ");
    assert!(
        report.contains("goal Sweep Pegs left")
            && report.contains("The best possible is a sweep of 4."),
        "{report}"
    );
    sandbox.refuses(&format!("{line} --at-least 5"), "no game does better than a sweep of 4");
}

#[test]
fn a_command_repeats_a_rival_whatever_its_constant() {
    let sandbox = Sandbox::new();
    for (flag, temperature) in [("", 0.8), ("--temperature 0.33", 0.33)] {
        let record =
            sandbox.json(&format!("evolve {MOST} --strategy anneal {flag} --seed 3 --size 64"), 0);
        assert_eq!(record["settings"]["temperature"], temperature);
        let command = record["command"].as_str().unwrap().strip_prefix("peglab ").unwrap();
        assert_eq!(sandbox.json(&format!("{command} --size 64"), 0), record);
    }
}

fn solved(name: &str, change: impl FnOnce(&mut BoardOptions)) -> Game {
    let mut options = BoardOptions::default();
    change(&mut options);
    solve(&options.apply(&built_in(name).unwrap()).unwrap(), &Limits::default()).game
}

/// For each frame of a game's GIF, its delay and how many pixels are of some kind.
fn pixels(game: &Game, style: Style, is_counted: impl Fn([i32; 3]) -> bool) -> Vec<(u16, usize)> {
    let mut look = Look::default();
    (look.style, look.size, look.bare) = (style, 200, true);
    // Pale pegs leave the strong colors to what is being counted.
    look.peg_color = Some("silver".parse().unwrap());
    let frames = assert_files_agree(&Animation::of_game(game, &look).unwrap(), 90);
    let count = |picture: &image::RgbaImage| {
        picture
            .pixels()
            .filter(|pixel| is_counted([0, 1, 2].map(|part| pixel[part].into())))
            .count()
    };
    frames.iter().map(|frame| (frame.delay, count(&frame.picture))).collect()
}

#[test]
fn a_sweep_leaves_a_line_that_grows_and_stays() {
    let game = solved("triangle21", |options| {
        (options.empty, options.goal) = (Some("c5".into()), Some("a1".into()));
        options.objective = Some("longest-sweep".into());
    });
    for &style in Style::ALL {
        let frames = pixels(&game, style, |[red, green, blue]| {
            red > 225 && (125..225).contains(&green) && blue < 110
        });
        let [before, during, after] =
            [frames.len() / 2 - 1, frames.len() * 4 / 5, frames.len() - 1]
                .map(|frame| frames[frame].1);
        assert!(
            before + 200 < during && during + 200 < after,
            "{style}: {before}, {during}, {after}"
        );
    }
}

#[test]
fn marked_pegs_have_their_colors_in_every_frame_and_their_letters_on_paper() {
    let game = solved("triangle", |options| options.marked = Some("a3:a1".into()));
    for &style in Style::ALL {
        let frames =
            pixels(&game, style, |[red, green, blue]| red > 2 * green + 40 && blue > green);
        assert!(frames.iter().all(|frame| frame.1 > 250), "{style}: {frames:?}");
    }
    assert_eq!(
        moves_svg(&game).matches(">A</text>").count(),
        game.moves().count() + 2,
        "each panel, and the ring"
    );
    assert!(moves_svg(&game).contains("Each lettered peg must end in its ring."));
}

#[test]
fn the_stuck_position_is_held() {
    let game = solved("triangle", |options| options.objective = Some("most-pegs".into()));
    assert!(
        Style::ALL.iter().all(|&style| pixels(&game, style, |_| false).last().unwrap().0 >= 300)
    );
    assert!(moves_svg(&game).contains("Stuck"));
}

#[test]
fn a_plot_never_shows_a_shortfall_as_a_bare_number() {
    let sandbox = Sandbox::new();
    sandbox.ok("compare english --empty d3 --goal d3 --longest-sweep --strategy classic,climb --runs 8 --evaluations 30000 --out runs");
    let plot = sandbox.read("runs/stages.svg");
    assert!(
        plot.contains(">sweep 4") && (1..=9).all(|score| !plot.contains(&format!(">{score}<")))
    );
}
