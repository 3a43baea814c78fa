use peglab::notation::{GameOptions, ReadError, Replay, built_in, read_game};
use peglab::rules::{Board, Game, Hole, Jump};

use crate::support::Dice;

pub type Name = fn(&Board, Hole) -> String;

pub const NAMES: [Name; 8] = [
    |board, hole| board.cell(hole).to_string(),
    |board, hole| board.cell(hole).to_string().to_uppercase(),
    |_, hole| hole.number().to_string(),
    |_, hole| (hole.number() - 1).to_string(),
    |board, hole| format!("{}{}", board.cell(hole).column + 1, board.cell(hole).row + 1),
    |board, hole| format!("({}, {})", board.cell(hole).row, board.cell(hole).column),
    |board, hole| format!("[{},{}]", board.cell(hole).row + 1, board.cell(hole).column + 1),
    |board, hole| format!("{},{}", board.cell(hole).row, board.cell(hole).column),
];

/// N is the step's number, F, O and T are its holes, and D is its direction.
const FORMS: [&str; 16] = [
    "F-T ",
    "F-T, ",
    "F -> T\n",
    "F→T; ",
    "F – T\r\n",
    "F T\n",
    "N. F-T\n",
    "N) F to T\n",
    "N. F-T  ",
    "Step N: F => T\n",
    "F-O-T\n",
    "F O T\n",
    "- jump F over O into T\n",
    "F D\n",
    "N: F D\n",
    "N\tF\tT\n",
];

pub fn written(game: &Game, name: Name, form: &str) -> String {
    steps(game, game.jumps(), name, form).concat()
}

fn steps(game: &Game, jumps: &[Jump], name: Name, form: &str) -> Vec<String> {
    let step = |(jump, number): (&Jump, usize)| -> String {
        let part = |c| match c {
            'N' => number.to_string(),
            'F' => name(game.problem().board(), jump.from),
            'O' => name(game.problem().board(), jump.over),
            'T' => name(game.problem().board(), jump.to),
            'D' => jump.direction.to_string(),
            c => c.to_string(),
        };
        form.chars().map(part).collect()
    };
    jumps.iter().zip(1..).map(step).collect()
}

#[test]
fn every_numbering_is_read_in_every_form() {
    let (mut dice, mut faults) = (Dice::new(1), Vec::new());
    for board in ["english", "french", "triangle21", "wiegleb"] {
        for (name, form) in NAMES.into_iter().flat_map(|name| FORMS.map(|form| (name, form))) {
            let game = dice.game(&built_in(board).unwrap(), 99);
            let text = written(&game, name, form);
            let replay = read_game(game.problem(), text.as_bytes(), &GameOptions::default());
            if !replay.as_ref().is_ok_and(|replay| replay.fault.is_none() && replay.game == game) {
                let replay = replay.map(|replay| (replay.notation, replay.fault, replay.notes));
                faults.push(format!(
                    "{board}: {:?}: {replay:?}",
                    text.chars().take(60).collect::<String>()
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn letters_chains_and_remarks_are_read() {
    let english = built_in("english").unwrap();
    let texts = [
        "e-x, l-j, c-k",
        "ex lj ck",
        "d2_d4\nf3_d3\ne1_e3",
        "5 jumps 10\n12 jumps 11\n3 jumps 6",
        "col 3 row 1 to col 3 row 3\ncol 5 row 2 to col 3 row 2\ncol 4 row 0 to col 4 row 2",
        r#"[{"to": "d4", "from": "d2"}, {"to": "d3", "from": "f3"}, {"to": "e3", "from": "e1"}]"#,
        "(1,3) to (3,3), removing (2,3)\n(2,5) to (2,3), removing (2,4)\n(0,4) to (2,4), removing (1,4)",
        "d2d4 f3d3 e1e3",
        "d2xd4 f3xd3 e1xe3",
        "17 <- 5\n10 <- 12\n11 <- 3",
        "English board, d4 to d4\n\nd2 over d3\nf3 over e3\ne1 over e2",
        "Step Move From Over To Direction\n1 1 d2 d3 d4 south\n2 2 f3 e3 d3 west\n3 3 e1 e2 e3 south",
        "from,to,remark\nd2,d4,forced\nf3,d3,good\ne1,e3,risky\n",
        "5 to 17 over 10\n12 to 10 over 11\n3 to 11 over 6",
        "d2-d4 (d3), f3-d3 (e3), e1-e3 (e2)",
        "My opening (1912):\n\n```\nd2-d4   # the only first jump\nf3-d3\ne1-e3\n```\n",
        "from,to\nd2,d4\nf3,d3\ne1,e3\n",
        "[[\"d2\", \"d4\"], [\"f3\", \"d3\"], [\"e1\", \"e3\"]]",
        "d2 down, f3 left, e1 down",
        "\x1b[1;31m5\x1b[0m-17\n\x1b[32m12\x1b[0m\t10\n3-11",
    ];
    for text in texts {
        let replay = read_game(&english, text.as_bytes(), &GameOptions::default()).expect(text);
        assert_eq!(
            (replay.game.to_string().as_str(), replay.fault),
            ("d2-d4, f3-d3, e1-e3", None),
            "{text}"
        );
    }
}

#[test]
fn an_illegal_jump_is_named_with_its_cause() {
    let english = built_in("english").unwrap();
    let cases = [
        ("d2-d4, d2-d4", "no peg on d2 to jump with"),
        ("d2-d4, d4-d2", "no peg on d3 to jump over"),
        ("d2-d4, b4-d4", "d4 already holds a peg"),
        ("d2-d4, a1-c1", "no hole at a1"),
        ("d2-d4, a3-d3", "not two apart"),
        ("5-17, 40-10", "no hole `40`"),
    ];
    for (text, cause) in cases {
        let fault =
            read_game(&english, text.as_bytes(), &GameOptions::default()).unwrap().fault.unwrap();
        assert!(fault.jump == 2 && fault.reason.contains(cause), "{text}: {fault:?}");
    }
}

#[test]
fn chains_of_letters_need_no_dashes() {
    let text = b"ex,lj,ck,Pf,DP,GI,JH,mGI,ik,gi,LJHljh,CK,pF,ACK,Mgi,ackI,dpFDPp,ox";
    let game =
        read_game(&built_in("english").unwrap(), text, &GameOptions::default()).unwrap().game;
    assert_eq!((game.is_won(), game.moves().count()), (true, 18));
}

#[test]
fn a_slip_is_never_passed_over_in_silence() {
    for text in [
        "d2-d4\nd5-d3\nbb-d4",
        "5-17\n12-10\n3-ll",
        "d2-4 d5-3",
        "d2-d4\nf3-\ne1-e3",
        "d2 down\nf3 left\ne1 dwon",
        "d2 dwon\nf3 left",
        "d2-d4\nf3 to 10",
        "d2-d4, b3-d3, с1-с3",
        "(1,3)->(3,3)\n(2,5)->(2,",
        "5-17\n12 to ten",
        "d2-d4\nand finally f3 into the gap",
        "d2 to the centre\nf3-d3",
        "d2-d4, f3-d3, e1-e",
        "step,from,to\nn/a,d2,d4\n2,f3,d3",
        "to,from\nd4,d2\nd3,f3",
    ] {
        let replay =
            read_game(&built_in("english").unwrap(), text.as_bytes(), &GameOptions::default());
        assert!(replay.is_err(), "{text}");
    }
}

pub fn read(game: &Game, text: &str) -> Result<Replay, ReadError> {
    read_game(game.problem(), text.as_bytes(), &GameOptions::default())
}

pub fn assert_reads(game: &Game, text: &str) {
    let replay = read(game, text).map(|replay| (replay.game.to_string(), replay.fault));
    assert_eq!(replay, Ok((game.to_string(), None)), "{text}");
}

/// Programs' ways to word a jump, which no list of words could cover.
const SENTENCES: [&str; 14] = [
    "F-T >> ",
    "F*T ",
    "F:T / ",
    "F-T -> ",
    "tee F jumps tee O into hole T.\n",
    "Move peg F to position T. ",
    "N. Move peg F to position T.\n",
    "hop(F, O, T), ",
    "hole T is filled from F\n",
    "Stein von F nach T\n",
    "{\"src\": F, \"dst\": T}\n",
    "F -> T (pegs remaining: 7)\n",
    "turn N\nF takes O and lands on T\n9 pegs left\n",
    "marble F goes D\n",
];

#[test]
fn jumps_that_are_all_worded_alike_are_read_whatever_the_words() {
    let characters: [Name; 3] = [
        |_, hole| format!("{:X}", hole.number()),
        |_, hole| format!("{:x}", hole.number() - 1),
        |_, hole| char::from(b'A' + hole.number() as u8 - 1).to_string(),
    ];
    let mut dice = Dice::new(3);
    for (board, names) in
        [("english", &NAMES[..6]), ("triangle", &NAMES[..4]), ("triangle", &characters)]
    {
        for (&name, form) in names.iter().flat_map(|name| SENTENCES.map(|form| (name, form))) {
            let game = dice.game(&built_in(board).unwrap(), 99);
            assert_reads(&game, &written(&game, name, form));
        }
    }
}

#[test]
fn a_title_is_no_jump_even_if_it_would_be_legal() {
    let game =
        read_game(&built_in("english").unwrap(), b"d6-d4 f5-d5 e7-e5", &GameOptions::default());
    let game = game.unwrap().game;
    for title in [
        "D4 IS BERGHOLT'S FINISH",
        "d2 is south of the top arm",
        "Start with d4 left empty",
        "Playing from d2 down until one remains",
    ] {
        for jumps in ["d6-d4, f5-d5, e7-e5", "d6 up\nf5 left\ne7 up"] {
            assert_reads(&game, &format!("{title}\n{jumps}"));
            let fault =
                read(&game, &format!("{title}\n{}", jumps.replace("f5", "g5"))).unwrap().fault;
            assert!(
                fault.as_ref().is_some_and(|f| f.jump == 2 && f.reason.contains("g5")),
                "{title}: {fault:?}"
            );
        }
    }
    let triangle = Dice::new(6).game(&built_in("triangle").unwrap(), 99);
    assert_reads(
        &triangle,
        &format!("Solved in 13 moves: {}", written(&triangle, NAMES[2], "F-T, ")),
    );
}

#[test]
fn an_illegal_jump_is_quoted_as_it_was_typed() {
    let mut dice = Dice::new(7);
    for (name, form) in [NAMES[0], NAMES[2], NAMES[5]]
        .into_iter()
        .flat_map(|name| FORMS.into_iter().chain(SENTENCES).map(move |form| (name, form)))
    {
        let game = dice.game(&built_in("french").unwrap(), 9);
        // The last jump once more, which can never be legal.
        let repeated = steps(&game, &[game.jumps(), &game.jumps()[8..]].concat(), name, form);
        let fault = read(&game, &repeated.concat()).unwrap().fault.unwrap();
        let typed = fault.reason.split(['`', ':']).find(|piece| !piece.is_empty()).unwrap();
        let from = name(game.problem().board(), game.jumps()[8].from);
        let is_quoted = repeated[9].replace('\t', " ").replace('–', "-").contains(typed)
            && typed.contains(&from);
        assert!(fault.jump == 10 && is_quoted, "{form}: {fault:?}");
    }
}

#[test]
fn a_footer_is_no_part_of_the_game() {
    let game = Dice::new(2).game(&built_in("triangle").unwrap(), 99);
    let jumps = written(&game, NAMES[2], "F-T\n");
    for footer in
        ["Time: 1.25 s", "Solved in 4 seconds", "1 peg left", "Score 13/14", "Elapsed: 3 s"]
    {
        assert_reads(&game, &format!("{jumps}{footer}"));
    }
    let fault = read(&game, &format!("{jumps}4-1")).unwrap().fault.unwrap();
    assert_eq!(fault.jump, game.jumps().len() + 1);
}

#[test]
fn a_line_of_jumps_is_never_dropped() {
    let game = Dice::new(9).game(&built_in("english").unwrap(), 8);
    for name in [NAMES[0], NAMES[2], NAMES[5]] {
        for at in 0..8 {
            let mut lines = steps(&game, game.jumps(), name, "F -> T\n");
            lines[at] = format!("and now comes my favorite, {}", lines[at]);
            assert_reads(&game, &lines.concat());
        }
    }
}

#[test]
fn text_that_was_not_understood_blames_no_jump() {
    let english = Game::new(built_in("english").unwrap());
    for (text, cause) in [
        ("d2-d4\nf5-d3", "legal on the triangular or diagonal one"),
        ("d2-d4, f3-d3, e1-e3\nd2-d4, b3-d3, c1-c3", "line 2: a second game"),
        ("Better than d2-d4 in my view\nd6-d4\nf5-d5\ne7-e5", "line 1"),
        (
            "Zeile 2, Spalte 4: nach unten\nZeile 3, Spalte 6: nach links\nZeile 1, Spalte 5: nach unten",
            "d2-d4",
        ),
        ("d2-d4\nf3-d3\n3 to 11", "line 3"),
        ("d2-d4\nf3-d3\n(0, 4) -> (2, 4)", "write all alike"),
        ("d3 down\nc3 right\nd3 up", "d2-d4"),
        ("7 7\n5-17\n12-10", "line 1"),
        ("n5-m5\ne1-m2\nn3-m3", "d2-d4"),
        ("a shopping list: 3 eggs, 12 rolls", "d2-d4"),
    ] {
        let found = read(&english, text).map(|replay| (replay.game.to_string(), replay.fault));
        assert!(found.as_ref().is_err_and(|e| e.to_string().contains(cause)), "{text}: {found:?}");
    }
    let help = "help: use --lattice triangular or --lattice diagonal";
    crate::support::Sandbox::new().refuses("replay english 'd2-d4 f5-d3'", help);
}

#[test]
fn junk_is_refused_before_it_is_all_tried() {
    let junk = "a b c d\n".repeat(100_000) + "d2-d4";
    let read = read_game(&built_in("english").unwrap(), junk.as_bytes(), &GameOptions::default());
    assert!(read.unwrap_err().to_string().contains("far too long"));
}
