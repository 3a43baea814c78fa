//! Puzzles and their sheets, and the picture of a problem.

use std::collections::{BTreeMap, BTreeSet};

use peglab::notation::built_in;
use peglab::puzzles::{Level, Puzzle, PuzzleError, Settings, puzzles};
use peglab::rules::{Game, Goal, Position, Problem};
use peglab::solver::Monitor;
use serde_json::Value;

use crate::arbitrary::{self, check};
use crate::support::{Sandbox, table};

/// The wins from each position that was met, and the chance of one, by the plainest search.
type Known = BTreeMap<Position, (u128, f64)>;

fn figures(problem: &Problem, pegs: Position, known: &mut Known) -> (u128, f64) {
    if problem.goal().is_met(pegs) {
        return (1, 1.0);
    } else if let Some(&figures) = known.get(&pegs) {
        return figures;
    }
    let next = next_positions(problem, pegs);
    let (mut wins, mut chance) = (0, 0.0);
    for &after in &next {
        let (more, likelihood) = figures(problem, after, known);
        (wins, chance) = (wins + more, chance + likelihood / next.len() as f64);
    }
    *known.entry(pegs).or_insert((wins, chance))
}

fn next_positions(problem: &Problem, pegs: Position) -> Vec<Position> {
    let jumps = problem.board().legal_jumps(pegs);
    jumps.map(|jump| pegs.without(jump.from).without(jump.over).with(jump.to)).collect()
}

/// A position's rows in each of the eight views of a square board.
fn views(problem: &Problem, pegs: Position) -> Vec<Vec<String>> {
    let turned = |rows: &Vec<String>| {
        let column = |x| rows.iter().rev().map(|row| row.as_bytes()[x] as char).collect();
        Some((0..rows[0].len()).map(column).collect())
    };
    let turns = std::iter::successors(Some(problem.board().rows(pegs)), turned).take(4);
    turns.flat_map(|rows| [rows.iter().rev().cloned().collect(), rows]).collect()
}

fn made(problem: &Problem, change: impl FnOnce(&mut Settings)) -> Result<Vec<Puzzle>, PuzzleError> {
    let mut settings = Settings::default();
    change(&mut settings);
    puzzles(problem, &settings, 11, &Monitor::default())
}

fn anywhere(name: &str) -> Problem {
    let problem = built_in(name).unwrap();
    problem.with(problem.start(), Goal::Any).unwrap()
}

fn assert_graded(puzzle: &Puzzle, known: &mut Known) {
    let problem = puzzle.game.problem();
    let (wins, chance) = figures(problem, problem.start(), known);
    assert!(puzzle.game.is_won() && problem.start().pegs() <= 16);
    assert_eq!((puzzle.solutions, Some(puzzle.level)), (wins, Level::of(chance)));
    assert!((puzzle.random_win / chance - 1.0).abs() < 1e-12);
}

#[test]
fn english_puzzles_are_graded_distinct_and_full_of_traps() {
    for problem in [anywhere("english"), built_in("english").unwrap()] {
        let mut known = Known::new();
        for &level in Level::ALL {
            let (mut figures_seen, mut winning, mut all) = (BTreeSet::new(), 0, 0);
            for puzzle in made(&problem, |settings| settings.level = level).unwrap() {
                assert_graded(&puzzle, &mut known);
                let start = puzzle.game.problem().start();
                assert_eq!((puzzle.level, puzzle.game.problem().goal()), (level, problem.goal()));
                assert!(figures_seen.insert(views(&problem, start).into_iter().min()));
                let mut keys = next_positions(&problem, start);
                all += keys.len();
                keys.retain(|&after| figures(&problem, after, &mut known).0 > 0);
                winning += keys.len();
                let is_twin =
                    |&key: &Position| views(&problem, keys[0]).contains(&problem.board().rows(key));
                assert!(level != Level::Expert || keys.iter().all(is_twin));
            }
            assert_eq!(figures_seen.len(), 12);
            assert!(level == Level::Easy || 2 * winning < all, "{level}: {winning} of {all}");
        }
    }
}

#[test]
fn symmetric_puzzles_are_and_sizes_are_kept_to() {
    let problem = anywhere("european");
    for puzzle in made(&problem, |settings| settings.symmetric = true).unwrap() {
        let views = views(&problem, puzzle.game.problem().start());
        assert!(BTreeSet::from_iter(views).len() < 8);
    }
    let sized = made(&problem, |settings| {
        (settings.level, settings.count) = (Level::Expert, 2);
        (settings.min_pegs, settings.max_pegs) = (17, 17);
    });
    let pegs = |puzzle: &Puzzle| puzzle.game.problem().start().pegs();
    assert_eq!(Vec::from_iter(sized.unwrap().iter().map(pegs)), [17, 17]);
}

#[test]
fn a_board_with_many_jumps_gives_smaller_puzzles_rather_than_none() {
    let record =
        Sandbox::new().json("puzzles --lattice diagonal --level expert --count 1 --seed 1", 0);
    assert!(record["puzzles"][0]["random_win"].as_f64().unwrap() < 0.001);
}

#[test]
fn a_small_board_gives_every_level_that_some_start_has_and_no_other() {
    let (mut given, mut refused) = (0, 0);
    check(150, arbitrary::problems(12), |problem| {
        let holes: Vec<_> = problem.board().holes().collect();
        if holes.len() <= problem.goal().pegs().max(1) {
            return;
        }
        let (mut known, mut levels) = (Known::new(), BTreeSet::new());
        for set in 0..1_usize << holes.len() {
            let pegs = (0..holes.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| holes[bit]);
            let chance = figures(&problem, pegs.collect(), &mut known).1;
            // A chance that is on a border is passed over.
            let [lower, higher] = [0.999_999, 1.000_001].map(|factor| Level::of(factor * chance));
            levels.extend(lower.filter(|_| lower == higher));
        }
        for &level in Level::ALL {
            match made(&problem, |settings| (settings.level, settings.count) = (level, 1)) {
                Ok(puzzles) => {
                    assert_graded(&puzzles[0], &mut known);
                    given += 1;
                }
                Err(PuzzleError::Shortage(shortage)) => {
                    assert!(shortage.is_proven && !levels.contains(&level), "{problem:?}");
                    assert_eq!(shortage.levels, Vec::from_iter(levels.clone()));
                    refused += 1;
                }
                Err(other) => panic!("{other}"),
            }
        }
    });
    assert!(given > 20 && refused > 20, "{given} {refused}");
}

fn starts(record: &Value) -> Vec<String> {
    let start = |puzzle: &Value| {
        let game: Game = peglab::record::read_record(puzzle.to_string().as_bytes()).unwrap().game;
        let board = game.problem().board();
        Vec::from_iter(game.problem().start().holes().map(|peg| board.cell(peg).to_string()))
            .join(",")
    };
    record["puzzles"].as_array().unwrap().iter().map(start).collect()
}

#[test]
fn seeds_keep_their_puzzles() {
    let sandbox = Sandbox::new();
    for row in table("pinned-puzzles.tsv") {
        let record = sandbox.json(&format!("puzzles {} --count {}", row[0], row.len() - 1), 0);
        assert_eq!(starts(&record), row[1..], "{}", row[0]);
        assert_eq!(starts(&sandbox.json(&format!("puzzles {} --count 1", row[0]), 0)), row[1..2]);
    }
}

#[test]
fn each_puzzle_is_a_problem_for_the_other_commands() {
    let sandbox = Sandbox::new();
    let record = sandbox.json("puzzles triangle21 --level hard --count 3 --out set", 0);
    assert_eq!(sandbox.read("set/puzzles.json").parse::<Value>().unwrap(), record);
    for (puzzle, number) in record["puzzles"].as_array().unwrap().iter().zip(1..) {
        let counted = sandbox.json(&format!("count set/puzzle-{number}.txt --reachable"), 0);
        for field in ["problem", "solutions", "random_win"] {
            assert_eq!(puzzle[field], counted[field], "{field}");
        }
        sandbox.write("one.json", puzzle.to_string());
        assert_eq!(sandbox.json("solve one.json --fewest-moves", 0)["moves"], puzzle["moves"]);
        assert_eq!(sandbox.json("replay one.json", 0)["rating"], "Genius");
        sandbox.ok("check one.json");
    }
    for command in ["solve", "replay"] {
        sandbox.refuses(&format!("{command} set/puzzles.json"), "a set of puzzles");
    }
}

#[test]
fn the_printed_command_repeats_the_puzzles() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "goal: c1\n1111\n1111\n1110\n");
    for (line, goal) in [
        ("english", "any"),
        ("english --goal center --symmetric", "d4"),
        ("french-pair --max-pegs 7", "a4,g4"),
        ("mine.txt", "c1"),
    ] {
        let printed = sandbox.ok(&format!("puzzles {line} --count 2 --out first"));
        let again = printed.lines().find_map(|line| line.strip_prefix("Repeat: peglab ")).unwrap();
        let record = sandbox.json(&format!("{again} --out second"), 0);
        assert_eq!(record["puzzles"][0]["problem"]["goal"], goal);
        assert_eq!(sandbox.files("first"), sandbox.files("second"), "{again}");
    }
}

#[test]
fn the_sheet_has_no_answers_and_keeps_a_name_and_an_address_as_text() {
    let sandbox = Sandbox::new();
    let site = r#"--site 'https://example.test/a b/?x="><i>#play?board=cross'"#;
    let record = sandbox.json(&format!("puzzles --name '<b>x' --count 2 {site} --out set"), 0);
    let [sheet, answers] = ["set/puzzles.html", "set/answers.html"].map(|name| sandbox.read(name));
    let jump = &record["puzzles"][1]["jumps"][0];
    let jump = format!("<li>{}-{}", jump["from"].as_str().unwrap(), jump["to"].as_str().unwrap());
    assert!(answers.contains(&jump) && !sheet.contains("<li>") && !sheet.contains("arrow"));
    assert!(!sheet.contains("<b>x") && !answers.contains("<b>x") && !sheet.contains("<i>"));
    assert_eq!(
        sheet
            .matches("https://example.test/a%20b/?x=&quot;&gt;&lt;i&gt;#play?board=square~any~")
            .count(),
        2
    );
}

#[test]
fn a_smaller_set_replaces_a_larger_one_but_no_file_of_the_users() {
    let sandbox = Sandbox::new();
    sandbox.ok("puzzles --count 3 --out set");
    sandbox.write("set/puzzle-3.txt", "mine");
    sandbox.ok("puzzles --count 1 --out set");
    assert!(!sandbox.path("set/puzzle-2.txt").exists());
    sandbox.refuses("puzzles --count 3 --out set", "puzzle-3.txt");
    assert_eq!(sandbox.read("set/puzzle-3.txt"), "mine");
}

#[test]
fn what_cannot_be_made_is_refused_and_leaves_no_folder() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        (
            "110110/ --level hard",
            "has no hard puzzle of at most 6 pegs for this goal; it has easy ones",
        ),
        ("english --goal d4 --level easy --count 40", "has only 32 easy puzzles"),
        ("--count 0", "from 1 to 1,000"),
        ("--min-pegs 9 --max-pegs 8", "at least 9 pegs and at most 8"),
        ("french-pair --max-pegs 2", "more than the goal's 2"),
        ("triangle --min-pegs 15", "no room to jump"),
        ("1111/1110/1--- --symmetric", "no symmetry"),
        ("--pegs 12", "--max-pegs"),
        ("--most-pegs", "cannot be combined"),
        ("--site javascript:alert(1)", "https://"),
    ] {
        sandbox.refuses(&format!("puzzles {line}"), cause);
    }
    assert!(!sandbox.path("output").exists());
}

#[test]
fn show_draws_any_problem_and_still_prints_a_board() {
    let sandbox = Sandbox::new();
    let mut pictures = BTreeSet::new();
    for line in [
        "english",
        "english --style wood",
        "english --goal c1",
        "english --marked d1:d1",
        "star121",
        "111/",
    ] {
        let printed = sandbox.ok(&format!("show {line} --size 200 --out picture"));
        sandbox.write("printed.txt", printed);
        assert_eq!(sandbox.json("show printed.txt", 0), sandbox.json(&format!("show {line}"), 0));
        let picture = image::open(sandbox.path("picture/problem.png")).unwrap().into_rgba8();
        assert_eq!(picture.dimensions(), (200, 200));
        assert!(pictures.insert(picture.into_raw()), "{line}");
        let rows = sandbox.json("show printed.txt", 0)["problem"]["rows"].to_string();
        let print = sandbox.read("picture/problem.svg");
        let pegs = print.split("class=\"pegs\"").nth(1).unwrap().split("</g>").next().unwrap();
        assert_eq!(pegs.matches("<circle").count(), rows.matches('1').count());
    }
    sandbox.write("picture/problem.png", "mine");
    sandbox.refuses("show english --out picture", "did not write it");
}
