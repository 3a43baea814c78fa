//! Games given as a diagram of each position, with or without their jumps.

use peglab::notation::{BoardOptions, GameOptions, built_in, read_game, read_problem};
use peglab::rules::{Board, Game, Hole, Jump, Position};

use crate::reading_games::{NAMES, Name, assert_reads, read, written};
use crate::support::{Dice, in_project};

type Draw = fn(&Board, Position) -> String;

/// Each row of a position, made a line from its number and its cells' symbols.
fn diagram(
    board: &Board,
    position: Position,
    symbols: [&str; 3],
    line: fn(usize, &[&str]) -> String,
) -> String {
    let cells =
        |row: &String| -> Vec<_> { row.chars().map(|c| symbols["10-".find(c).unwrap()]).collect() };
    board.rows(position).iter().enumerate().map(|(at, row)| line(at, &cells(row)) + "\n").collect()
}

pub const DIAGRAMS: [Draw; 9] = [
    |board, at| diagram(board, at, ["1", "0", " "], |_, cells| cells.join(" ")),
    |board, at| diagram(board, at, ["1", "0", "0"], |_, cells| cells.concat()) + "-------\n",
    |board, at| diagram(board, at, [".", "o", "#"], |_, cells| format!("##{}##", cells.concat())),
    |board, at| diagram(board, at, ["1", "0", "-1"], |_, cells| format!("[{}]", cells.join(", "))),
    |board, at| diagram(board, at, ["2", "1", "0"], |_, cells| cells.join("\t") + "\n"),
    |board, at| {
        diagram(board, at, ["X", "_", " "], |_, cells| format!("+--+\n| {} |", cells.join(" | ")))
    },
    |board, at| {
        let labels: String = (0..board.width()).map(|column| format!("  {column}")).collect();
        labels
            + "\n"
            + &diagram(board, at, ["O", "-", " "], |row, cells| {
                format!("{row} {}", cells.join("  "))
            })
    },
    |board, at| {
        let cell = |hole: Hole| {
            if at.contains(hole) { format!("[{:2}]", hole.number()) } else { "[  ]".into() }
        };
        let row = |row| {
            board.holes().filter(|&hole| board.cell(hole).row == row).map(cell).collect::<String>()
        };
        (0..board.height()).map(|at| row(at) + "\n").collect()
    },
    |board, at| {
        format!("{:?}\n", Vec::from_iter(board.holes().map(|hole| u8::from(at.contains(hole)))))
    },
];

fn bergholt() -> Game {
    let text = std::fs::read(in_project("examples/bergholt.txt")).unwrap();
    read_game(&built_in("english").unwrap(), &text, &GameOptions::default()).unwrap().game
}

/// A solver's output: the start, and each jump with the position after it.
pub fn illustrated(game: &Game, draw: Draw, jumps: &str) -> String {
    let mut captions = ["Start"].into_iter().chain(jumps.lines());
    let figure = |&at: &Position| {
        format!("{}\n{}\n", captions.next().unwrap_or(""), draw(game.problem().board(), at))
    };
    game.positions().iter().map(figure).collect()
}

#[test]
fn diagrams_are_read_alone_or_between_jumps() {
    let mut dice = Dice::new(4);
    let square = read_problem(b"1111/1011/1111/1111", &BoardOptions::default()).unwrap().problem;
    for problem in ["english", "triangle", "plus"]
        .map(|name| built_in(name).unwrap())
        .into_iter()
        .chain([square])
    {
        for draw in DIAGRAMS {
            let game = dice.game(&problem, 99);
            // Only the diagrams tell the last numbering from its mirror image.
            let mirrored: Name =
                |board, hole| format!("({}, {})", board.cell(hole).column, board.cell(hole).row);
            for (name, form) in [
                (NAMES[0], "F-T\n"),
                (NAMES[2], "move N: F to T\n"),
                (mirrored, "F -> T\n"),
                (NAMES[0], ""),
            ] {
                let text = illustrated(&game, draw, &written(&game, name, form));
                assert_reads(&game, &text);
                assert_eq!(read(&game, &text).unwrap().notes, [""; 0], "{text}");
            }
            let drawn = |&at: &Position| draw(problem.board(), at) + "\n";
            assert_reads(&game, &game.positions().iter().rev().map(drawn).collect::<String>());
            assert_reads(&game, &game.positions()[1..].iter().map(drawn).collect::<String>());
            let counted = |at: &Position| format!("{} pegs left\n{}", at.pegs(), drawn(at));
            assert_reads(&game, &game.positions().iter().map(counted).collect::<String>());
        }
    }
}

#[test]
fn diagrams_may_show_whole_moves_and_stand_side_by_side() {
    let english = built_in("english").unwrap();
    let game = bergholt();
    let mut played = 0;
    let after_move = |jumps: &[Jump]| {
        played += jumps.len();
        DIAGRAMS[0](english.board(), game.positions()[played])
    };
    let diagrams: Vec<_> = game.moves().map(after_move).collect();
    let band = |band: &[String]| -> String {
        let row = |row| {
            band.iter().map(|d| format!("{:18}", d.lines().nth(row).unwrap())).collect::<String>()
        };
        (0..7).map(|at| row(at) + "\n").collect()
    };
    for text in [diagrams.join("\n"), diagrams.chunks(4).map(band).collect()] {
        let found = read(&game, &text).unwrap().game;
        assert_eq!((found.is_won(), found.moves().count()), (true, 18));
    }
}

#[test]
fn diagrams_and_jumps_that_disagree_are_not_passed_over() {
    let game = Dice::new(5).game(&built_in("english").unwrap(), 6);
    let jumps = written(&game, NAMES[0], "F-T\n");
    let slipped = jumps.replace(jumps.lines().nth(3).unwrap(), "a3-a6");
    let fault = read(&game, &illustrated(&game, DIAGRAMS[0], &slipped)).unwrap().fault.unwrap();
    assert!(fault.jump == 4 && fault.reason.starts_with("a3-a6"), "{fault:?}");

    let [third, fourth] =
        [3, 4].map(|at| DIAGRAMS[0](game.problem().board(), game.positions()[at]));
    let damaged = |jumps| {
        illustrated(&game, DIAGRAMS[0], jumps).replace(&fourth, &third.replacen('1', "0", 1))
    };
    assert_eq!(read(&game, &damaged(&jumps)).unwrap_err().line_and_column(), Some((38, 1)));
    assert_eq!(read(&game, &damaged("")).unwrap().fault.unwrap().line, Some(38));
}

#[test]
fn a_goal_shown_first_is_read_and_a_missing_diagram_is_named() {
    let game = bergholt();
    let board = game.problem().board();
    let mut diagrams: Vec<_> = game.positions().iter().map(|&at| DIAGRAMS[0](board, at)).collect();
    assert_reads(
        &game,
        &format!("{}Goal:\n{}Solution:\n{}", diagrams[0], diagrams[31], diagrams.join("\n")),
    );

    let gap = (1..31).find(|&at| game.jumps()[at - 1].to != game.jumps()[at].from).unwrap();
    diagrams.remove(gap);
    let fault = read(&game, &diagrams.join("\n")).unwrap().fault.unwrap();
    assert_eq!((fault.jump, fault.line), (gap, Some(8 * gap + 1)));
}
