use peglab::notation::{GameOptions, built_in, read_game};
use peglab::record::{GameRecord, read_record};
use peglab::render::steps_markdown;
use peglab::rules::{Board, Game, Hole, Jump};

use crate::support::{Dice, Sandbox};

type Name = fn(&Board, Hole) -> String;

const NAMES: [Name; 8] = [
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

fn written(game: &Game, name: Name, form: &str) -> String {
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
    game.jumps().iter().zip(1..).map(step).collect()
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
        "English board, d4 to d4\n\nd2 over d3\nf3 over e3\ne1 over e2",
        "Step Move From Over To Direction\n1 1 d2 d3 d4 south\n2 2 f3 e3 d3 west\n3 3 e1 e2 e3 south",
        "from,to,remark\nd2,d4,forced\nf3,d3,good\ne1,e3,risky\n",
        "5 to 17 over 10\n12 to 10 over 11\n3 to 11 over 6",
        "d2-d4 (d3), f3-d3 (e3), e1-e3 (e2)",
        "My opening (1912):\n\n```\nd2-d4   # the only first jump\nf3-d3\ne1-e3\n```\n",
        "from,to\nd2,d4\nf3,d3\ne1,e3\n",
        "[[\"d2\", \"d4\"], [\"f3\", \"d3\"], [\"e1\", \"e3\"]]",
        "d2 down, f3 left, e1 down",
    ];
    for text in texts {
        let replay = read_game(&english, text.as_bytes(), &GameOptions::default()).unwrap();
        assert_eq!(
            (replay.game.to_string().as_str(), replay.fault),
            ("d2-d4, f3-d3, e1-e3", None),
            "{text}"
        );
    }
}

#[test]
fn whatever_is_printed_reads_back_the_same() {
    let (mut dice, sandbox) = (Dice::new(2), Sandbox::new());
    for case in 0..600 {
        let (problem, jumps) = (dice.problem(), dice.pick(&[1, 3, 128]));
        let game = dice.game(&problem, jumps);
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
        if case % 5 == 0 {
            sandbox.write("steps.md", &texts[0]);
            let (found, right) = (
                sandbox.json("replay steps.md", 0),
                serde_json::to_value(GameRecord::of_game(&game)).unwrap(),
            );
            assert_eq!((&found["problem"], &found["jumps"]), (&right["problem"], &right["jumps"]));
        }
    }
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
    for text in ["d2-d4\nd5-d3\nbb-d4", "5-17\n12-10\n3-ll", "d2-4 d5-3", "d2-d4\nf3-\ne1-e3"] {
        let replay =
            read_game(&built_in("english").unwrap(), text.as_bytes(), &GameOptions::default());
        assert!(replay.map_or(true, |replay| replay.notes.concat().contains("line 3")), "{text}");
    }
}
