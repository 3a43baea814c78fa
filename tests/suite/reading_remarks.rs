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
        ("# the last peg must end in g4", Lattice::Square, "g4"),
        ("Goal: one peg in the centre", Lattice::Square, "d4"),
        ("targetHole = \"g4\"", Lattice::Square, "g4"),
        ("Goal:\nd2", Lattice::Square, "d2"),
        ("neighbourhood: Moore", Lattice::Diagonal, "any"),
        ("goal: anywhere", Lattice::Square, "any"),
        ("all\n7", Lattice::Diagonal, "any"),
        ("Rule: ALL", Lattice::Diagonal, "any"),
        ("directions = 8", Lattice::Diagonal, "any"),
        ("// diagonal jumps are allowed", Lattice::Diagonal, "any"),
        ("Pegs may jump orthogonally and diagonally.", Lattice::Diagonal, "any"),
        ("allow_diagonal = True\nfinish d1", Lattice::Diagonal, "d1"),
        ("moves: 4", Lattice::Square, "any"),
    ] {
        let below = remark.trim_end_matches("\n7");
        for text in [format!("{remark}\n{}", stars(ROWS)), format!("{}\n{below}", stars(ROWS))] {
            assert_eq!(summary(&read(&text)), (ROWS.into(), lattice, goal.into()), "{text}");
        }
    }
}

#[test]
fn any_other_mention_is_named_with_its_flag_until_that_is_given() {
    for (remark, mend) in [
        ("Target position = (1,3)", "--goal d2"),
        ("goal = [3, 6]", "--goal g4"),
        ("goal: (3, 3)", "--goal d4"),
        ("finish 17", "--goal"),
        ("I would like to end up on d4 if I can", "--goal"),
        ("goal d4\nfinish d1", "`finish d1`"),
        ("7 7\n3 6", "--goal g4"),
        ("Ziel: d2", "--goal"),
        ("Start at c1 and play to d2", "--goal"),
        ("Last peg should be at the top", "--goal"),
        ("Diagonal jumps are allowed, but not required", "--lattice"),
        ("Jumps: N NE E SE S SW W NW", "--lattice"),
        ("# 8-move solitaire", "--lattice"),
        ("rules: knight", "--lattice"),
        ("This is the variant with diagonal captures", "--lattice"),
    ] {
        let text = format!("{remark}\n{}", stars(ROWS));
        let (reading, mut told) = (read(&text), BoardOptions::default());
        assert!(
            summary(&reading).0 == ROWS && reading.notes.concat().contains(mend),
            "{reading:?}"
        );
        (told.goal, told.lattice) = (Some("d4".into()), Some(Lattice::Square));
        assert_eq!(read_problem(text.as_bytes(), &told).unwrap().notes, [""; 0], "{text}");
    }
    for (text, mend) in [
        (stars(ROWS) + "3 6", "--goal g4"),
        (stars(ROWS).replace("* o *", "* o *  <- the target"), "--goal"),
        (stars(ROWS).replace("* o *", "*(o)*"), "--goal"),
        ("  1\n 2 *\n4 5 6".to_owned(), "--symbols"),
        ("empty: d4\n".to_owned() + &stars(&ROWS.replace('0', "1")), "--empty"),
        (
            format!(
                r#"{{"rows": {:?}, "target": {{"row": 3, "col": 6}}}}"#,
                Vec::from_iter(ROWS.split('/'))
            ),
            "--goal g4",
        ),
    ] {
        assert!(read(&text).notes.concat().contains(mend), "{text}");
    }
    for remark in ["Stuck at the end, all help welcome", "no diagonal jumps", "ortho", "2024-05-06"]
    {
        let reading = read(&format!("{remark}\n{}", stars(ROWS)));
        assert_eq!((summary(&reading).1, reading.notes), (Lattice::Square, vec![]), "{remark}");
    }
}

#[test]
fn a_second_diagram_that_is_labeled_as_the_goal_is_the_goal() {
    let list = |rows| format!("[\n{}]", drawn(rows, ["1", "0", "-1"], ", ", "  [ROW],"));
    let dots = |rows| drawn(rows, [".", "o", "#"], "", "ROW");
    let (start, goal) = (stars(ROWS), stars(GOAL));
    let beside = start.lines().zip(goal.lines()).map(|(a, b)| format!("{a:14} ->  {b}\n"));
    for text in [
        format!("Start:\n{start}\nGoal:\n{goal}"),
        format!("My puzzle\n{start}Final position\n{goal}Any ideas?"),
        format!("## Target\n{goal}\n## Initial board\n{start}"),
        format!("{}\nand it should finish like this\n\n{}", dots(ROWS), dots(GOAL)),
        format!("Before\n{start}After\n{goal}"),
        format!("start: {ROWS}\ngoal: {GOAL}"),
        format!("format: 1\n{}\ngoal:\n{}", ROWS.replace('/', "\n"), GOAL.replace('/', "\n")),
        format!("START = {}\nGOAL_BOARD = {}", list(ROWS), list(GOAL)),
        format!(r#"{{"start": {}, "target": {}}}"#, list(ROWS), list(GOAL)).replace(",\n]", "]"),
        format!("Start              Goal\n{}", beside.collect::<String>()),
    ] {
        assert_eq!(summary(&read(&text)), (ROWS.into(), Lattice::Square, "g4".into()), "{text}");
    }
    let triangles = read("Start\n  x\n x x\nx x .\nGoal\n  .\n . .\n. x .");
    assert_eq!(summary(&triangles), ("1--/11-/110".into(), Lattice::Triangular, "b3".into()));
    let pair = format!(
        "{start}Goal
{}",
        stars(&GOAL.replacen('0', "1", 1))
    );
    assert_eq!(summary(&read(&pair)).2, "c1,g4");
    let larger = format!(
        "{start}Goal
{}",
        stars(&ROWS.replacen('0', "1", 3))
    );
    for (text, cause) in [
        (larger, "each jump takes one away"),
        (
            format!(
                "{start}
{goal}"
            ),
            "`Goal:`",
        ),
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
    let holes_boxed = drawn(ROWS, ["| x ", "|   ", "    "], "", &format!("{rule}ROW"));
    let closed = |line: &str| match line.rfind('|') {
        Some(last) => format!("{}|\n", &line[..last + 4]),
        None => format!("{line}\n"),
    };
    for text in [
        format!("{boxed}    a   b   c   d   e   f   g"),
        format!("    1   2   3   4   5   6   7\n{boxed}"),
        holes_boxed.lines().map(closed).collect(),
        format!("private static final int[] START = new int[] {{\n{flat}}};"),
        format!("int board[7 * 7] = {{ /* -1 is no hole */\n{flat}}};\nint dx[] = {{0, 1}};"),
        format!("b = np.array([\n{flat}]).reshape(7, 7)"),
        format!("std::array<int,49> b{{{{\n{flat}}}}};"),
        format!("board := []int{{\n{flat}}}"),
        format!("let board: [i8; 49] = [{}];", flat.replace('\n', "")),
        format!("var b = new int[7][7] {{\n{}}}", drawn(ROWS, ["1", "0", "-1"], ",", "{ROW},")),
        drawn(ROWS, ["*", "o", " "], " ", ";; ROW") + "(define (problem p)\n (at pos-0-2))",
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
