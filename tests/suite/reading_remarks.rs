//! What a board file says beside its rows, and the forms that programs print and declare.

use peglab::notation::{BoardOptions, Reading, built_in, read_problem};
use peglab::rules::{Lattice, Position};

use crate::support::{Dice, Sandbox};

const ROWS: &str = "--110--/--100--/1111101/1111111/1111111/--111--/--111--";
const GOAL: &str = "--000--/--000--/0000000/0000001/0000000/--000--/--000--";

fn read(text: &str) -> Reading {
    read_problem(text.as_bytes(), &BoardOptions::default())
        .unwrap_or_else(|e| panic!("{text}\n{e}"))
}

fn summary(Reading { problem, .. }: &Reading) -> (String, Lattice, String) {
    let board = problem.board();
    let names = |pegs: Position| {
        pegs.holes().map(|hole| board.cell(hole).to_string()).collect::<Vec<_>>().join(",")
    };
    let goal = problem.goal().position().map_or("any".to_owned(), names);
    (board.rows(problem.start()).join("/"), board.lattice(), goal)
}

/// Rows with other symbols for peg, hole and off-board, each row made a line by a pattern.
fn drawn(rows: &str, symbols: [&str; 3], between: &str, pattern: &str) -> String {
    let symbol = |c| symbols["10-".find(c).unwrap()];
    let line = |row: &str| row.chars().map(symbol).collect::<Vec<_>>().join(between);
    rows.split('/').map(|row| pattern.replace("ROW", &line(row)) + "\n").collect()
}

fn stars(rows: &str) -> String {
    drawn(rows, ["*", "o", " "], " ", "ROW")
}

#[test]
fn a_plain_statement_is_used() {
    for (remark, lattice, goal) in [
        ("Target hole: G4", Lattice::Square, "g4"),
        ("the last peg must end in the center", Lattice::Square, "d4"),
        ("Goal: one peg in the centre", Lattice::Square, "d4"),
        ("goal = g4", Lattice::Square, "g4"),
        ("target,g4,,", Lattice::Square, "g4"),
        ("goal: anywhere", Lattice::Square, "any"),
        ("ortho", Lattice::Square, "any"),
        ("all\n7", Lattice::Diagonal, "any"),
        ("Rule: ALL", Lattice::Diagonal, "any"),
        ("directions = 8", Lattice::Diagonal, "any"),
        ("diagonal jumps allowed\nfinish d1", Lattice::Diagonal, "d1"),
    ] {
        let below = remark.trim_end_matches("\n7");
        for text in [format!("{remark}\n{}", stars(ROWS)), format!("{}\n{below}", stars(ROWS))] {
            assert_eq!(summary(&read(&text)), (ROWS.into(), lattice, goal.into()), "{text}");
        }
    }
}

fn assert_only_the_command_names(flag: &str, board: &str) {
    let error = read_problem(board.as_bytes(), &BoardOptions::default()).expect_err(board);
    assert!(!error.to_string().contains(" --"), "{error}");
    let sandbox = Sandbox::new();
    sandbox.write("board", board);
    sandbox.refuses("show board", flag);
}

#[test]
fn a_line_that_is_not_understood_is_refused_until_its_flag_is_given() {
    for (remark, flag) in [
        ("Target position = (1,3)", "--goal"),
        ("goal = [3, 6]", "--goal"),
        ("goal: (3, 3)", "--goal"),
        ("finish 17", "--goal"),
        ("I would like to end up on d4 if I can", "--goal"),
        ("Ziel: d2", "--goal"),
        ("but : le centre", "--goal"),
        ("目标：中心", "--goal"),
        ("Ende in der Mitte", "--goal"),
        ("King moves", "--lattice"),
        ("# must end on b2", "--goal"),
        ("Финиш в центре", "--goal"),
        ("8-way jumps", "--lattice"),
        ("Stars mark the holes", "--symbols"),
        ("author: me", "--goal"),
        ("Start at c1 and play to d2", "--goal"),
        ("Last peg should be at the top", "--goal"),
        ("# the last peg must end at the top", "--goal"),
        ("Diagonal jumps are allowed, but not required", "--lattice"),
        ("no diagonal jumps", "--lattice"),
        ("Jumps: N NE E SE S SW W NW", "--lattice"),
        ("rules: knight", "--lattice"),
        ("// This is the variant with diagonal captures", "--lattice"),
        ("* = Stein, o = leer", "--symbols"),
        ("Each * stands for a marble and each o for a hole.", "--symbols"),
    ] {
        let mut told = BoardOptions::default();
        match flag {
            "--goal" => told.goal = Some("any".into()),
            "--lattice" => told.lattice = Some(Lattice::Square),
            _ => told.symbols = Some("*o".into()),
        }
        let board = stars(ROWS);
        for (text, line) in [(format!("{remark}\n{board}"), 1), (format!("{board}{remark}"), 8)] {
            let error = read_problem(text.as_bytes(), &BoardOptions::default()).expect_err(&text);
            let is_named = error.line_and_column() == Some((line, 1));
            assert!(is_named, "{error}");
            assert_only_the_command_names(flag, &text);
            let reading = read_problem(text.as_bytes(), &told).expect(&text);
            assert_eq!(summary(&reading), (ROWS.into(), Lattice::Square, "any".into()));
            assert!(reading.notes.concat().contains(&format!("line {line}")), "{text}");
        }
    }
    for (text, flag) in [
        (stars(ROWS) + "3 6", "--goal"),
        (stars(ROWS) + "#define PEG o", "--symbols"),
        (stars(ROWS) + "goal d4\nfinish d1", "--goal"),
        (stars(ROWS).replace("* o *", "* o *  <- the target"), "--goal"),
        (stars(ROWS).replace("* o *", "*(o)*"), "--goal"),
        (stars(ROWS) + "empty: d4", "--empty"),
        (stars(&ROWS.replace('0', "1")) + "board[3][3] = 0", "--empty"),
        (format!(r#"{{"rows": "{ROWS}", "target": {{"row": 3, "col": 6}}}}"#), "--goal"),
    ] {
        assert_only_the_command_names(flag, &text);
    }
}

#[test]
fn a_title_and_comments_change_nothing() {
    for above in [
        "Stuck at the end",
        "2024-05-06",
        "Puzzle 12:",
        "# by me, on a train\nMy board",
        "Übung 3",
        "Le proble\u{300}me pre\u{301}fe\u{301}re\u{301} de ma che\u{300}re me\u{300}re",
    ] {
        let reading = read(&format!("{above}\n{}; so far so good", stars(ROWS)));
        assert_eq!(summary(&reading), (ROWS.into(), Lattice::Square, "any".into()), "{above}");
        assert_eq!(reading.notes, [""; 0]);
    }
}

#[test]
fn a_second_diagram_that_is_labeled_as_the_goal_is_the_goal() {
    let list = |rows| format!("[\n{}]", drawn(rows, ["1", "0", "-1"], ", ", "  [ROW],"));
    let (start, goal) = (stars(ROWS), stars(GOAL));
    for text in [
        format!("Start:\n{start}\nGoal:\n{goal}"),
        format!("My puzzle\n{start}Final position\n{goal}"),
        format!("## Target\n{goal}\n## Initial board\n{start}"),
        format!("start: {ROWS}\ngoal: {GOAL}"),
        format!("format: 1\n{}\ngoal:\n{}", ROWS.replace('/', "\n"), GOAL.replace('/', "\n")),
        format!("START = {}\nGOAL_BOARD = {}", list(ROWS), list(GOAL)),
        format!(r#"{{"start": {}, "target": {}}}"#, list(ROWS), list(GOAL)).replace(",\n]", "]"),
    ] {
        assert_eq!(summary(&read(&text)), (ROWS.into(), Lattice::Square, "g4".into()), "{text}");
    }
    let triangles = read("Start\n  x\n x x\nx x .\nGoal\n  .\n . .\n. x .");
    assert_eq!(summary(&triangles), ("1--/11-/110".into(), Lattice::Triangular, "b3".into()));
    let pair = format!("{start}Goal\n{}", stars(&GOAL.replacen('0', "1", 1)));
    assert_eq!(summary(&read(&pair)).2, "c1,g4");
    let beside = start.lines().zip(goal.lines()).map(|(a, b)| format!("{a:18}{b}\n"));
    for (text, cause) in [
        (
            format!("{start}Goal\n{}", stars(&ROWS.replacen('0', "1", 3))),
            "each jump takes one away",
        ),
        (format!("{start}\n{goal}"), "`Goal:`"),
        (format!("Before\n{start}After\n{goal}"), "`Goal:`"),
        (beside.collect(), "`Goal:`"),
    ] {
        let error = read_problem(text.as_bytes(), &BoardOptions::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_ring_marks_the_goal() {
    let board = drawn(ROWS, ["●", "○", "."], "", "..ROW..");
    for (text, goal) in [(board.replace("●○●", "●◎●"), "f3"), (board.replacen('●', "◉", 1), "c1")]
    {
        assert_eq!(summary(&read(&text)), (ROWS.into(), Lattice::Square, goal.into()), "{text}");
    }
}

#[test]
fn boxes_comments_and_declarations_are_seen_through() {
    let flat = drawn(ROWS, [" 1", " 0", "-1"], ", ", "    ROW,");
    let rule = "+---+---+---+---+---+---+---+\n";
    let numbered = |rows: String| -> String {
        let line = |(at, row)| format!("  {rule}{} {row}\n", 7 - at);
        rows.lines().enumerate().map(line).collect::<String>() + "  " + rule
    };
    let boxed = numbered(drawn(ROWS, ["*", "o", " "], " | ", "| ROW |"));
    for text in [
        format!("{boxed}    a   b   c   d   e   f   g"),
        format!("    1   2   3   4   5   6   7\n{boxed}"),
        format!("private static final int[] START = new int[] {{\n{flat}}};"),
        format!("int board[7 * 7] = {{ /* -1 is no hole */\n{flat}}};"),
        format!("b = np.array([\n{flat}]).reshape(7, 7)"),
        format!("std::array<int,49> b{{{{\n{flat}}}}};"),
        format!("board := []int{{\n{flat}}}"),
        format!("let board: [i8; 49] = [{}];", flat.replace('\n', "")),
        format!("var b = new int[7][7] {{\n{}}}", drawn(ROWS, ["1", "0", "-1"], ",", "{ROW},")),
        drawn(ROWS, ["*", "o", " "], " ", ";; ROW"),
        drawn(ROWS, ["*", "o", " "], " ", "# ROW"),
        drawn(ROWS, ["*", "o", " "], " ", "#  ROW"),
        drawn(ROWS, ["*", "o", " "], " ", "// ROW"),
        drawn(ROWS, ["*", "o", "."], " ", "% ROW"),
    ] {
        assert_eq!(summary(&read(&text)).0, ROWS, "{text}");
    }
    assert_eq!(summary(&read("b = [\n1, 1, 0, 1,\n1, 1, 1, 1,\n0, 1, 1, 1]")).0, "1101/1111/0111");
}

#[test]
fn pegs_may_be_shown_by_their_holes_numbers() {
    type Style = (fn(usize) -> String, &'static str);
    let styles: [Style; 6] = [
        (|n| format!("{n:>2}"), " ."),
        (|n| format!("{:02}", n - 1), "--"),
        (|n| format!("[{n:>2}]"), "[  ]"),
        (|n| format!("({n:<2})"), "(__)"),
        (|n| char::from_digit(n as u32, 36).unwrap().to_uppercase().to_string(), "."),
        (|n| char::from(b'a' + n as u8 - 1).to_string(), "_"),
    ];
    let mut dice = Dice::new(4);
    for (name, styles) in
        [("triangle", &styles[..]), ("triangle21", &styles), ("english", &styles[..5])]
    {
        for (&(peg, empty), jumps) in styles.iter().flat_map(|style| [0, 3, 7].map(|n| (style, n)))
        {
            let game = dice.game(&built_in(name).unwrap(), jumps);
            let (board, mut text) = (game.problem().board(), String::from("Position\n"));
            for row in 0..board.height() {
                let holes: Vec<_> = board.holes().filter(|&h| board.cell(h).row == row).collect();
                let cell = |&h: &_| {
                    if game.position().contains(h) { peg(h.number()) } else { empty.into() }
                };
                let indent = (board.width() as usize - holes.len()) * (empty.len() + 1) / 2;
                let cells: Vec<_> = holes.iter().map(cell).collect();
                text += &format!("{:indent$}{}\n", "", cells.join(" "));
            }
            let problem = read(&text).problem;
            assert_eq!((problem.board(), problem.start()), (board, game.position()), "{text}");
        }
    }
}
