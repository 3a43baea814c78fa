//! Boards of up to 256 holes, of any outline.

use peglab::evolution::{Settings, Strategy, evolve};
use peglab::notation::{BoardOptions, read_problem};
use serde_json::json;

use crate::support::Sandbox;

/// A full block with one empty hole, in the second column of its first row.
fn block(width: usize, height: usize) -> String {
    ("o".repeat(width) + "\n").repeat(height).replacen("oo", "o.", 1)
}

#[test]
fn the_limit_counts_holes_and_not_the_box() {
    let sandbox = Sandbox::new();
    let arm = format!("{}o\n", " ".repeat(40)).repeat(40);
    sandbox.write("cross.txt", format!("{arm}{0}.{0}\n{arm}", "o".repeat(40)));
    let triangle: String = (1..=22).map(|row| "o".repeat(row) + "\n").collect();
    sandbox.write("triangle.txt", triangle.replacen('o', ".", 1));
    sandbox.write("full.txt", block(16, 16));
    for (name, holes) in [("cross", 161), ("triangle", 253), ("full", 256)] {
        let shown = sandbox.json(&format!("show {name}.txt"), 0);
        let rows = shown["problem"]["rows"].to_string();
        assert_eq!(rows.matches(['0', '1']).count(), holes, "{name}");
    }
    sandbox.write("more.txt", block(16, 16) + "o\n");
    sandbox.write("long.txt", block(129, 1));
    for name in ["more", "long"] {
        sandbox.refuses(&format!("solve {name}.txt"), "256 holes");
    }
}

#[test]
fn the_last_hole_of_the_fullest_board_has_a_name_and_a_number() {
    let sandbox = Sandbox::new();
    sandbox.write("full.txt", block(16, 16));
    let shown = sandbox.json("show full.txt --pegs 254,255 --goal 256", 0);
    assert_eq!(shown["problem"]["goal"], "p16");
    sandbox.write("game.txt", "254-256");
    let replayed = sandbox.json("replay full.txt game.txt --pegs n16,o16 --goal p16", 0);
    assert_eq!(replayed["rating"], "Genius");
    // Every hole holds a peg, which is one more than a score can count.
    let all: Vec<_> = (1..=256).map(|hole| hole.to_string()).collect();
    for command in ["solve", "evolve --size 64", "evolve --size 64 --strategy guided"] {
        let record = sandbox.json(&format!("{command} full.txt --pegs {}", all.join(",")), 1);
        assert_eq!((&record["outcome"], &record["pegs_left"]), (&json!("impossible"), &json!(256)));
    }
    sandbox.ok(&format!("compare full.txt --pegs {} --runs 2 --out all", all.join(",")));
    assert!(sandbox.ok("report all").contains("impossible"));
}

#[test]
fn solve_and_guided_win_wide_boards() {
    let sandbox = Sandbox::new();
    for side in [12, 16] {
        sandbox.write(&format!("{side}.txt"), block(side, side));
    }
    for board in ["star121", "12.txt", "16.txt"] {
        for command in ["solve --time-limit 600", "evolve --strategy guided --seed 1 --size 64"] {
            assert_eq!(sandbox.json(&format!("{command} {board}"), 0)["pegs_left"], 1);
        }
    }
}

#[test]
fn a_large_board_gets_a_larger_picture_unless_a_size_is_given() {
    let sandbox = Sandbox::new();
    for (columns, rows, flag, size) in
        [(15, 5, "", 480), (24, 5, "", 768), (100, 2, "", 1280), (24, 6, "--size 480", 480)]
    {
        sandbox.write("board.txt", block(columns, rows));
        sandbox.ok(&format!("solve board.txt --pegs a1,b1 --out drawn {flag}"));
        let gif = std::fs::read(sandbox.path("drawn/game.gif")).unwrap();
        assert_eq!(u16::from_le_bytes([gif[6], gif[7]]), size, "{columns} by {rows}");
    }
}

#[test]
fn a_file_is_read_in_place_of_any_built_in_board_of_its_name() {
    let sandbox = Sandbox::new();
    for name in ["star121", "english"] {
        sandbox.write(name, block(4, 1));
        assert_eq!(sandbox.json(&format!("show {name}"), 0)["problem"]["rows"], json!(["1011"]));
        assert!(sandbox.run(&format!("show {name}")).err.contains("not the built-in board"));
    }
}

/// Windows and WebAssembly have 1 MiB.
#[test]
fn the_widest_board_evolves_on_a_small_stack() {
    let problem = read_problem(block(16, 16).as_bytes(), &BoardOptions::default()).unwrap().problem;
    let work = move || {
        for strategy in [Strategy::Classic, Strategy::Guided, Strategy::Textbook] {
            let mut settings = Settings::default();
            (settings.strategy, settings.generations) = (strategy, 3);
            assert!(evolve(&problem, settings, 1).unwrap().evaluations > 100);
        }
    };
    std::thread::Builder::new().stack_size(900 << 10).spawn(work).unwrap().join().unwrap();
}
