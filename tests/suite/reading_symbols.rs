//! What a board's symbols mean: by a legend, by a convention, or in two ways.

use peglab::notation::{BoardOptions, built_in, read_problem, write_problem};
use peglab::rules::{Goal, Problem};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::arbitrary::check;
use crate::reading_boards::{FORMS, cells, read, rows};
use crate::support::{Dice, Sandbox, problems};

const MID_GAME: &str = "--110--/--100--/1111101/1010001/0111100/--101--/--011--";
const OPENING: &str = "--111--/--111--/1111111/1110111/1111111/--111--/--111--";

fn drawn(rows: &str, symbols: &str) -> String {
    FORMS[1].1(&cells(&Vec::from_iter(rows.split('/').map(String::from)), symbols))
}

fn read_rows(text: &str) -> Result<String, String> {
    read(text).map(|reading| rows(&reading.problem).join("/"))
}

#[test]
fn the_conventions_hold_however_few_pegs_are_left() {
    let ending = "--000--/--010--/0001000/0011000/0000000/--000--/--000--";
    for symbols in ["10 ", "10-", "o. ", "*. ", "*o.", "●○ ", "x. ", "X0-", "O_X", "+- ", "PH#"]
    {
        for right in [OPENING, MID_GAME, ending] {
            assert_eq!(read_rows(&drawn(right, symbols)).as_deref(), Ok(right), "{symbols}");
        }
    }
    for symbols in ["ox ", "xo.", "120", "210", "#= "] {
        assert_eq!(read_rows(&drawn(OPENING, symbols)).as_deref(), Ok(OPENING), "{symbols}");
    }
}

#[test]
fn two_readings_are_both_shown_and_each_reads_with_its_flag() {
    let diamond = "--1--/-111-/11011/-111-/--1--";
    for (right, symbols) in [
        (MID_GAME, "ox "),
        (MID_GAME, "xo#"),
        (MID_GAME, "012"),
        (MID_GAME, "120"),
        (MID_GAME, "102"),
        (OPENING, "01 "),
        (OPENING, "100"),
        (diamond, "100"),
    ] {
        let text = drawn(right, symbols);
        let error = read_problem(text.as_bytes(), &BoardOptions::default()).expect_err(&text);
        assert_eq!(error.readings().len(), 2, "{error}");
        assert_eq!(error.to_string().matches("With the symbols").count(), 2, "{error}");
        let sandbox = Sandbox::new();
        sandbox.write("board", &text);
        assert_eq!(sandbox.run("show board").err.matches("--symbols=").count(), 2, "{error}");
        for (symbols, problem) in error.readings() {
            let mut options = BoardOptions::default();
            options.symbols = Some(symbols.clone());
            assert_eq!(&read_problem(text.as_bytes(), &options).unwrap().problem, problem);
        }
        assert!(error.readings().iter().any(|(_, problem)| rows(problem).join("/") == right));
    }
}

#[test]
fn a_legend_outranks_the_conventions_and_a_flag_outranks_the_legend() {
    let text = drawn(MID_GAME, "012");
    for legend in [
        "0 = peg, 1 = empty, 2 = outside",
        "0=marble; 1=hole; 2=wall",
        "Legend: '0' = peg  '1' = empty hole  '2' = off the board",
        "// 0: peg, 1: no peg, 2: not a hole",
        "0 = peg\n1 = empty\n2 = invalid",
        "PEG = 0\nEMPTY = 1, WALL = 2",
        "(0 is a peg, 1 is empty)",
    ] {
        for text in [format!("{legend}\n{text}"), format!("{text}\n{legend}")] {
            assert_eq!(read_rows(&text).as_deref(), Ok(MID_GAME), "{legend}");
        }
    }
    let mut options = BoardOptions::default();
    options.symbols = Some("012".to_owned());
    let told = read_problem(format!("1 = peg, 0 = hole\n{text}").as_bytes(), &options).unwrap();
    assert_eq!(rows(&told.problem).join("/"), MID_GAME);
    assert!(read(format!("0 = peg\n1 = peg\n{text}")).unwrap_err().contains("line 2"));
}

/// What may stand above and below a board's text, in which `@` is the text.
const DECORATIONS: [&str; 7] = [
    "@",
    "\n\n@\n\n",
    "# a remark\n@",
    "@\n// another remark",
    "@\n====================================================================\n",
    "name: mine\n@",
    "```\n@\n```",
];

fn positions() -> impl Strategy<Value = Problem> {
    let boards = ["english", "french", "triangle", "triangle21", "asymmetric", "diamond41"];
    let played = |(name, seed, jumps)| {
        let problem = built_in(name).unwrap();
        let start = Dice::new(seed).game(&problem, jumps).position();
        Problem::new(name, problem.board().clone(), start, Goal::Any).unwrap()
    };
    // One row or column of cells is how a whole square is listed, unless it ends in `/`.
    let any_outline = problems()
        .prop_filter("", |problem| problem.board().height().min(problem.board().width()) > 1);
    prop_oneof![(select(boards.to_vec()), any::<u64>(), 0..30_usize).prop_map(played), any_outline]
}

#[test]
fn a_problem_with_a_legend_reads_back_the_same_or_is_refused() {
    let alphabet = Vec::from_iter("012789oOxXPHeEabz.-_*+#@%~●○◎·".chars());
    let symbols = subsequence(alphabet, 3).prop_shuffle().prop_map(String::from_iter);
    let ends = select(vec!["\n", "\r\n", "\r"]);
    let choices = (select(FORMS.to_vec()), select(DECORATIONS.to_vec()), ends, any::<bool>());
    let (cases, mut refused) = (6000, 0);
    check(cases, (positions(), symbols, choices), |(problem, symbols, choices)| {
        let ((_, write), decoration, end, is_legend_first) = choices;
        let pairs = symbols.chars().zip(["peg", "empty", "outside"]);
        let legend = Vec::from_iter(pairs.map(|(symbol, meaning)| format!("{symbol} = {meaning}")));
        let (board, start) = (problem.board(), problem.start());
        let header = write_problem(&problem);
        let stated = Vec::from_iter(header.lines().skip(2).take(2)).join("\n");
        let mut parts = [legend.join(", "), stated, write(&cells(&rows(&problem), &symbols))];
        if !is_legend_first {
            parts.reverse();
        }
        let text = decoration.replace('@', &parts.join("\n")).replace('\n', end);
        match read(&text) {
            Ok(reading) => {
                let found = reading.problem;
                let is_same =
                    (found.board(), found.start(), found.goal()) == (board, start, problem.goal());
                assert!(is_same, "{text}\n{:?}", rows(&found));
            }
            Err(_) => refused += u32::from(built_in(problem.name()).is_ok()),
        }
    });
    assert!(refused < cases / 100, "{refused} built-in boards were refused");
}
