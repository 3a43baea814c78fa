//! What peglab prints reads back, and the commands say how they read what they were given.

use std::fs;

use peglab::notation::{GameOptions, Reading, built_in, read_game, write_problem};
use peglab::record::{GameRecord, read_record};
use peglab::render::steps_markdown;

use crate::arbitrary::{check, games, scaled};
use crate::reading_boards::{FORMS, read, rows};
use crate::reading_diagrams::{DIAGRAMS, illustrated};
use crate::support::{Dice, Sandbox, files_under, in_project, problems};

#[test]
fn a_printed_board_reads_back_the_same() {
    let sandbox = Sandbox::new();
    check(scaled(2000), (problems(), 0..5), |(problem, roll)| {
        let mut texts = vec![write_problem(&problem)];
        if roll == 0 {
            sandbox.write("board", &texts[0]);
            texts.extend([sandbox.ok("show board"), sandbox.ok("show board --json")]);
        }
        for text in texts {
            assert!(
                read(&text).is_ok_and(|reading| reading.problem == problem),
                "{text}\n{:?}",
                read(&text).map(|reading| rows(&reading.problem))
            );
        }
    });
}

#[test]
fn a_printed_game_reads_back_the_same() {
    let sandbox = Sandbox::new();
    check(scaled(600), (games(problems(), &[1, 3, 128]), 0..5), |(game, roll)| {
        let problem = game.problem().clone();
        assert_eq!(
            read_record(GameRecord::of_game(&game).to_json().as_bytes()).unwrap().game,
            game
        );
        let positions = game
            .positions()
            .iter()
            .map(|&position| problem.board().rows(position).join("/") + "/\n");
        let texts = [steps_markdown(&game), game.to_string(), positions.collect()];
        for text in &texts[..if game.jumps().is_empty() { 1 } else { 3 }] {
            let replay = read_game(&problem, text.as_bytes(), &GameOptions::default());
            assert!(
                replay.as_ref().is_ok_and(|replay| replay.game == game && replay.fault.is_none()),
                "{text}\n{:?}",
                replay.map(|replay| replay.fault)
            );
        }
        if roll == 0 {
            // An editor may leave spaces at the ends of lines.
            sandbox.write("steps.md", texts[0].replace('\n', " \n"));
            let (found, right) = (
                sandbox.json("replay steps.md", 0),
                serde_json::to_value(GameRecord::of_game(&game)).unwrap(),
            );
            assert_eq!((&found["problem"], &found["jumps"]), (&right["problem"], &right["jumps"]));
        }
    });
}

#[test]
fn what_the_commands_print_replays() {
    let sandbox = Sandbox::new();
    for board in ["english", "triangle", "french-center", "french-center --lattice diagonal"] {
        for command in ["solve", "evolve --seed 1"] {
            let line = format!("{command} {board}");
            sandbox.write("printed.txt", sandbox.run(&line).out);
            let right = sandbox.json(&line, i32::from(board == "french-center"));
            let found = sandbox.json(&format!("replay {board} printed.txt"), 0);
            assert_eq!(found["jumps"], right["jumps"], "{line}");
        }
    }
}

#[test]
fn a_link_to_tathams_pegs_works_as_an_argument() {
    let (sandbox, page) = (Sandbox::new(), "https://example.org/puzzles/js/pegs.html");
    for id in ["4x3:OPPOPPHPOPPO", "4x3cross%3AOPPOPPHPOPPO"] {
        for argument in [id.to_owned(), format!("{page}#{id}")] {
            let rows = &sandbox.json(&format!("show '{argument}'"), 0)["problem"]["rows"];
            assert_eq!(rows, &serde_json::json!(["-11-", "1101", "-11-"]));
        }
    }
    sandbox.refuses(&format!("show '{page}#7x7random%23123'"), "random seed");
    sandbox.refuses(&format!("show {page}"), "must end in its game ID");
}

#[test]
fn no_bytes_cause_a_panic_and_what_is_read_can_be_written() {
    let (mut dice, english) = (Dice::new(3), built_in("english").unwrap());
    let mut samples: Vec<_> =
        files_under(&in_project("tests/fixtures/fuzz")).into_values().collect();
    let cells: Vec<Vec<_>> =
        rows(&english).iter().map(|row| row.chars().map(String::from).collect()).collect();
    samples.extend(FORMS.map(|(_, write)| write(&cells).into_bytes()));
    samples.push(fs::read(in_project("tests/fixtures/format-1/game.json")).unwrap());
    let mut accepted = 0;
    for case in 0..scaled::<usize>(8000) {
        let mut bytes = samples[case % samples.len()].clone();
        for _ in 0..case / samples.len() % 5 {
            let (at, other) = (dice.below(bytes.len() + 1), dice.pick(&samples));
            let (end, from) = ((at + dice.below(6)).min(bytes.len()), dice.below(other.len()));
            bytes.splice(at..end, other[from..].iter().copied().take(dice.below(9)));
        }
        if let Ok(Reading { problem, .. }) = read(&bytes) {
            assert_eq!(read(write_problem(&problem)).unwrap().problem, problem);
            accepted += 1;
        }
        for replay in [read_game(&english, &bytes, &GameOptions::default()), read_record(&bytes)]
            .into_iter()
            .flatten()
        {
            assert!(replay.fault.is_none_or(|fault| fault.jump == replay.game.jumps().len() + 1));
        }
    }
    assert!(accepted > scaled::<usize>(1000));
}

#[test]
fn every_command_shows_the_board_and_the_goal_as_they_were_read() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "goal: c1,c2\nlattice: diagonal\n**o\n**o\n");
    let drawn = "   a b c\n1  ● ● ○\n2  ● ● ○\n\nGoal\n   a b c\n1  ○ ○ ●\n2  ○ ○ ●";
    for command in
        ["solve X", "count X", "evolve X", "replay X a1-c1", "compare X --runs 2", "survey X"]
    {
        let ran = sandbox.run(&command.replace('X', "mine.txt"));
        let printed = ran.out + &ran.err;
        assert!(printed.contains(drawn), "{command}: {printed}");
        assert!(
            printed.contains("goal c1,c2, diagonal jumps") || command == "survey X",
            "{printed}"
        );
    }
}

#[test]
fn a_game_that_begins_with_its_start_needs_no_board() {
    let (game, sandbox) = (Dice::new(8).game(&built_in("english").unwrap(), 9), Sandbox::new());
    sandbox.write("game", illustrated(&game, DIAGRAMS[0], ""));
    assert_eq!(sandbox.json("replay game", 0)["jumps"].as_array().unwrap().len(), 9);
    sandbox.refuses("replay cross game", "line 2: this position is not the start");
}

#[test]
fn a_game_that_stops_short_says_so() {
    let sandbox = Sandbox::new();
    let sentence = "The game stops short of the goal after 1 jump, with 3 legal jumps";
    assert!(sandbox.ok("replay english d2-d4").contains(sentence));
    assert!(sandbox.run("replay english d2-d4 --json").err.contains(sentence));
    assert!(!sandbox.ok("replay 110/ a1-c1").contains("stops short"));
}

#[test]
fn two_games_are_not_taken_for_a_board_and_a_game() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        sandbox.write(&format!("{name}.json"), sandbox.ok("solve cross --json"));
        sandbox.write(&format!("{name}.txt"), "d3-f3, d5-d3");
    }
    sandbox.refuses("replay a.json b.json", "a.json is a game record too");
    sandbox.refuses("replay a.txt b.txt", "the first of two arguments is the BOARD");
    sandbox.write("board.json", sandbox.ok("show cross --json"));
    assert_eq!(sandbox.json("replay board.json b.json", 0)["pegs_left"], 1);
    assert_eq!(sandbox.json("replay a.json b.txt", 0)["pegs_left"], 4);
}

#[test]
fn a_page_of_steps_draws_each_position_and_a_triangle_has_its_numbers_in_the_terminal() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok("evolve triangle --seed 7 --size 64 --out run");
    for part in ["goal a1 (hole 1)", "# holes 4 5 6", "\nc3-a1, c5-c3,", "# By number: 6-1, 13-6,"]
    {
        assert!(printed.contains(part), "{printed}");
    }
    let steps = sandbox.read("run/steps.md");
    let (table, drawings) = steps.split_once("## Positions").unwrap();
    assert!(table.contains("| 1 | 1 | c3 | b2 | a1 | northwest | 13 | 6-1 |\n"), "{table}");
    assert!(drawings.contains("Start") && drawings.contains("13. a3-a1 (4-1)"), "{drawings}");
    assert_eq!(drawings.matches('●').count(), (1..=14).sum::<usize>());
}
