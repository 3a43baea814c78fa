use std::fs;

use peglab::notation::{
    BoardOptions, GameOptions, Reading, built_in, built_in_names, read_game, read_problem,
    write_problem,
};
use peglab::record::read_record;
use peglab::rules::{Goal, Lattice, Problem};

use crate::arbitrary::check;
use crate::support::{Dice, Sandbox, files_under, in_project, problems};

fn read(text: impl AsRef<[u8]>) -> Result<Reading, String> {
    read_problem(text.as_ref(), &BoardOptions::default()).map_err(|error| error.to_string())
}

fn rows(problem: &Problem) -> Vec<String> {
    problem.board().rows(problem.start())
}

type Form = fn(&[Vec<String>]) -> String;

fn lines(cells: &[Vec<String>], line: impl Fn(usize, &[String]) -> String) -> String {
    cells.iter().enumerate().map(|(row, cells)| line(row, cells) + "\n").collect()
}

fn letters(cells: &[Vec<String>], separator: &str) -> String {
    ('a'..).take(cells[0].len()).map(String::from).collect::<Vec<_>>().join(separator)
}

const FORMS: [(&str, Form); 17] = [
    ("tight", |cells| lines(cells, |_, row| row.concat())),
    ("spaced", |cells| lines(cells, |_, row| row.join(" "))),
    ("trimmed", |cells| lines(cells, |_, row| row.join(" ").trim_end().to_owned())),
    ("wide and indented", |cells| lines(cells, |_, row| format!("    {}\n", row.join("   ")))),
    ("titled", |cells| {
        format!(
            "My board, stuck again\n\n```text\n{}```\nAny ideas?\n",
            lines(cells, |_, row| row.join(" "))
        )
    }),
    ("sized", |cells| {
        format!("{} {}\n{}", cells.len(), cells[0].len(), lines(cells, |_, row| row.concat()))
    }),
    ("labeled", |cells| {
        format!(
            "  {}\n{}",
            letters(cells, " "),
            lines(cells, |i, row| format!("{} {}", i + 1, row.join(" ")))
        )
    }),
    ("framed", |cells| {
        format!("+-------+\n{}+-------+\n", lines(cells, |_, row| format!("| {} |", row.join(" "))))
    }),
    ("quoted mail", |cells| lines(cells, |_, row| format!("> {}", row.join(" ")))),
    ("csv", |cells| lines(cells, |_, row| row.join(",").replace(' ', ""))),
    ("semicolons", |cells| lines(cells, |_, row| format!("\"{}\"", row.join("\";\"")))),
    ("tsv", |cells| lines(cells, |_, row| row.join("\t").replace(' ', ""))),
    ("labeled csv", |cells| {
        format!(
            ",{}\n{}",
            letters(cells, ","),
            lines(cells, |i, row| format!("{},{}", i + 1, row.join(",")))
        )
    }),
    ("markdown", |cells| {
        format!(
            "| {} |\n|---|---|\n{}",
            letters(cells, " | "),
            lines(cells, |_, row| format!("| {} |", row.join(" | ")))
        )
    }),
    ("json", |cells| serde_json::to_string(cells).unwrap()),
    ("python", |cells| {
        format!("board = [\n{}]\n", lines(cells, |_, row| format!("    '{}',", row.concat())))
    }),
    ("joined", |cells| cells.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/")),
];

/// Peg, hole and off-board, and whether the peg is beyond doubt or has a convention behind it.
const SYMBOLS: [(&str, bool); 13] = [
    ("10-", true),
    ("10 ", true),
    ("o. ", true),
    ("O. ", true),
    ("X. ", true),
    ("o.#", true),
    ("*o ", true),
    ("●○ ", true),
    ("X_ ", true),
    ("PH-", true),
    ("x0-", true),
    ("120", false),
    (".o ", false),
];

#[test]
fn every_usual_form_is_read_right_and_no_doubtful_one_is_misread_in_silence() {
    let (mut dice, mut faults) = (Dice::new(1), Vec::new());
    let boards =
        ["english", "french", "wiegleb", "asymmetric", "diamond41", "triangle", "triangle21"]
            .map(|name| built_in(name).unwrap());
    for (form, write) in FORMS {
        for (symbols, is_usual) in SYMBOLS {
            for board in &boards {
                let jumps = dice.below(board.start().pegs());
                let right = board.board().rows(dice.game(board, jumps).position());
                let symbol = |c| symbols.chars().nth("10-".find(c).unwrap()).unwrap().to_string();
                let text = write(
                    &right.iter().map(|row| row.chars().map(symbol).collect()).collect::<Vec<_>>(),
                );
                let is_right = |reading: &Reading| {
                    rows(&reading.problem) == right && reading.problem.board() == board.board()
                };
                let mut told = BoardOptions::default();
                told.symbols = Some(symbols.trim_end().to_owned());
                let is_sound = read_problem(text.as_bytes(), &told)
                    .is_ok_and(|reading| is_right(&reading))
                    && match read(&text) {
                        Ok(reading) => {
                            is_right(&reading)
                                || !is_usual && reading.notes.concat().contains("--symbols")
                        }
                        Err(error) => !is_usual && error.contains("--symbols"),
                    };
                if !is_sound {
                    faults.push(format!(
                        "{form}, {symbols:?}: {:?}\n{text}",
                        read(&text).map(|reading| (rows(&reading.problem), reading.notes))
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn other_programs_forms_are_read() {
    let cases = [
        ("  X\n X X\nX X .", "1--/11-/110", Lattice::Triangular),
        (
            "    1\n   1 1\n  0 1 1\n 1 1 1 1\n1 1 1 1 1",
            "1----/11---/011--/1111-/11111",
            Lattice::Triangular,
        ),
        ("[[0], [1, 1], [1, 1, 1], [1, 1, 1, 1]]", "0---/11--/111-/1111", Lattice::Triangular),
        ("4x3:OPPOPPHPOPPO", "-11-/1101/-11-", Lattice::Square),
        ("[[-1, 1, -1], [1, 0, 1], [-1, 1, -1]]", "-1-/101/-1-", Lattice::Square),
        ("[[None, True, None], [True, False, True]]", "-1-/101", Lattice::Square),
        (
            "{\"board\": [\"110\", \"011\"], \"lattice\": \"diagonal\"}",
            "110/011",
            Lattice::Diagonal,
        ),
        (
            "ooo\nooo\nooooooo\nooo.ooo\nooooooo\nooo\nooo",
            "--111--/--111--/1111111/1110111/1111111/--111--/--111--",
            Lattice::Square,
        ),
        ("1101", "1101", Lattice::Square),
        ("   [ ]\n[x][x][ ]\n   [ ]", "-0-/110/-0-", Lattice::Square),
        ("o = hole, . = peg\n..o\n.oo", "110/100", Lattice::Square),
        ("lattice: triangular\n0000\n1100\n1110\n1111", "0---/11--/111-/1111", Lattice::Triangular),
        (
            "#,#,,,,#,#\n#,#,,x,,#,#\n,,x,x,x,,\n,,,x,,,\n,,,x,,,\n#,#,,,,#,#\n#,#,,,,#,#",
            "--000--/--010--/0011100/0001000/0001000/--000--/--000--",
            Lattice::Square,
        ),
        ("011111111111111", "0----/11---/111--/1111-/11111", Lattice::Triangular),
        (
            "  oo.    o..  ooooo.ooooooooooooooo  ooo    ooo  ",
            "--110--/--100--/1111101/1111111/1111111/--111--/--111--",
            Lattice::Square,
        ),
        ("(o)(o)(.)\n(o)(.)(o)", "110/101", Lattice::Square),
        ("xx..\nxx..\nxxox\nxxxx", "11--/11--/1101/1111", Lattice::Square),
    ];
    for (text, right, lattice) in cases {
        let problem = read(text).unwrap().problem;
        assert_eq!(
            (rows(&problem).join("/").as_str(), problem.board().lattice()),
            (right, lattice),
            "{text}"
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for name in built_in_names() {
        let (problem, text) = (built_in(name).unwrap(), write_problem(&built_in(name).unwrap()));
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
        };
        let edits = ["\r\n", "\r", " \t\n", "\n\n"].map(|end| text.replace('\n', end).into_bytes());
        for bytes in edits.into_iter().chain([
            format!("\u{feff}{}", text.trim_end()).into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ]) {
            let reading = read(&bytes).unwrap();
            assert_eq!((reading.problem, reading.notes), (problem.clone(), vec![]));
        }
    }
}

#[test]
fn text_is_utf_8_or_has_a_byte_order_mark_and_is_otherwise_refused() {
    let (text, marked) = ("name: Зоя’s €\n110\n", "\u{feff}name: Зоя’s €\n110\n");
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(unit));
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes];
    for bytes in [text.into(), marked.into(), utf16(marked, little), utf16(marked, big)] {
        let problem = read(&bytes).unwrap().problem;
        assert_eq!((problem.name(), rows(&problem)), ("Зоя’s €", vec!["110".into()]), "{bytes:?}");
    }
    let windows_1251 = b"name: \xc7\xee\xff\r\n110\r\n".to_vec();
    let utf32 = marked.chars().map(u32::from).flat_map(u32::to_le_bytes).collect();
    for bytes in [windows_1251, utf16(text, little), utf16(text, big), utf32] {
        assert!(read(&bytes).unwrap_err().to_string().contains("save it as UTF-8"), "{bytes:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let english = "--111--\n--111--\n1111111\n1110111\n1111111\n--111--\n--111--\n";
    let cases = [
        (english.replace("1110111", "11101l1"), "line 4, column 6"),
        (english.replace("1110111", "111011"), "line 4"),
        (format!("{english}\n{english}"), "second board"),
        (english.repeat(2), "several boards"),
        (",#REF!,1,1\n1,1,0,1\n1,1,1,1\n".to_owned(), "line 1"),
        (format!("latice: square\n{english}"), "did you mean `lattice`"),
        (format!("goal: a1\n{english}"), "line 1, column 7"),
        (format!("format: 2\n{english}"), "upgrade peglab"),
        ("11111111111111111\n".repeat(16), "272 holes, but a board may have at most 256"),
        (format!("1{}0/", "-".repeat(127)), "129 columns"),
        (english.replace('1', "0"), "no pegs"),
        (String::new(), "no board"),
        ("\u{89}PNG\r\n\0\0\0".to_owned(), "not a text file"),
        (" ".repeat(2 << 20), "1 MiB"),
    ];
    for (text, cause) in cases {
        let error = read(&text).unwrap_err();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn whatever_is_printed_reads_back_the_same() {
    let sandbox = Sandbox::new();
    check(2000, (problems(), 0..5), |(problem, roll)| {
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
fn no_bytes_cause_a_panic_and_what_is_read_can_be_written() {
    let (mut dice, english) = (Dice::new(3), built_in("english").unwrap());
    let mut samples: Vec<_> =
        files_under(&in_project("tests/fixtures/fuzz")).into_values().collect();
    let cells: Vec<Vec<_>> =
        rows(&english).iter().map(|row| row.chars().map(String::from).collect()).collect();
    samples.extend(FORMS.map(|(_, write)| write(&cells).into_bytes()));
    samples.push(fs::read(in_project("tests/fixtures/format-1/game.json")).unwrap());
    let mut accepted = 0;
    for case in 0..8000 {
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
    assert!(accepted > 1000);
}

#[test]
fn a_doubtful_outline_gets_a_note() {
    let cases = [
        ("    0\n   1 1\n  1 1 1\n 1 1 1\n1 1 1 1 1", "nearly the usual board of 15"),
        ("  ***\n  ***\n*******\n***_***\n*******\n  **\n  ***", "nearly the usual board of 33"),
        ("00100\n01110\n11011\n01110\n00100", "every `0` for an empty hole"),
        (",x,\nx,x,x\n,x,", "every blank"),
    ];
    for (text, doubt) in cases {
        let notes = read(text).unwrap().notes.concat();
        assert!(notes.contains(doubt), "{text}: {notes}");
    }
}

#[test]
fn a_goal_is_read_however_it_is_put() {
    for line in ["Goal c1", "finish: C1", "goal = c1", "target,c1,,"] {
        let problem = read(format!("{line}\n110\n111")).unwrap().problem;
        assert_eq!(problem.goal(), Goal::Hole(problem.board().holes().nth(2).unwrap()), "{line}");
    }
}

#[test]
fn a_top_row_that_spells_the_number_of_rows_below_it_is_still_a_row() {
    let height = |text: String| read(text).unwrap().problem.board().height();
    for (top, row, below) in [("10", "11", 10), ("11", "01", 11), ("0011", "1101", 11)] {
        for separator in ["\n", "/"] {
            let text = top.to_owned() + &format!("{separator}{row}").repeat(below);
            assert_eq!(height(text), below as i32 + 1, "{top}");
        }
    }
    for (size, row, below) in [("10", "1101", 10), ("10", "xo", 10), ("12 4", "1101", 12)] {
        assert_eq!(height(size.to_owned() + &format!("\n{row}").repeat(below)), below as i32);
    }
}
