//! `moves.svg`, read back from its text.

use peglab::evolution::{Settings, evolve};
use peglab::notation::{GameOptions, built_in, read_game};
use peglab::render::moves_svg;

use crate::arbitrary::{check, games};
use crate::support::{in_project, problems};

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c)).flat_map(str::parse).collect()
}

fn moves(svg: &str) -> Vec<&str> {
    svg.split("<g class=\"move\"").skip(1).collect()
}

fn millimeters(svg: &str) -> [f64; 2] {
    [" width=\"", " height=\""].map(|side| between(svg, side, "mm").parse().unwrap())
}

#[test]
fn bergholts_game_fills_one_page_with_a_panel_and_an_arrow_for_each_move() {
    let text = std::fs::read(in_project("examples/bergholt.txt")).unwrap();
    let game =
        read_game(&built_in("english").unwrap(), &text, &GameOptions::default()).unwrap().game;
    let (svg, board) = (moves_svg(&game), game.problem().board());
    // A4 is the narrower and Letter the shorter, and both have margins of half an inch.
    let [width, height] = millimeters(&svg);
    assert!((170.0..=184.6).contains(&width) && (240.0..=254.0).contains(&height));
    assert!(
        svg.split('#')
            .skip(1)
            .all(|rest| ["000\"", "fff\"", "markings\""].iter().any(|one| rest.starts_with(one)))
    );
    assert!(svg.contains(">17. c6-c4-c2-e2-e4-c4</text>"));
    assert!(svg.contains(": north, north, east, south, west<"));

    let panels = moves(&svg);
    assert_eq!(panels.len(), 18);
    let pegs = |panel| -> Vec<_> {
        between(panel, "class=\"pegs\"", "</g>").lines().skip(1).map(numbers).collect()
    };
    // The first two pegs are on c1 and d1.
    let start = pegs(panels[0]);
    let pitch = start[1][0] - start[0][0];
    assert!(pitch >= 45.0);
    let name = |at: &[f64]| {
        let [column, row] = [0, 1].map(|axis| ((at[axis] - start[0][axis]) / pitch).round() as i8);
        format!("{}{}", (b'c' as i8 + column) as u8 as char, row + 1)
    };
    let mut played = 0;
    for (panel, jumps) in panels.into_iter().zip(game.moves()) {
        let holes = game.positions()[played].holes().map(|hole| board.cell(hole).to_string());
        assert_eq!(Vec::from_iter(pegs(panel).iter().map(|at| name(at))), Vec::from_iter(holes));

        let (line, after) = (
            between(panel, "class=\"arrow\" d=\"", "\""),
            panel.split_once("\"arrow\"").unwrap().1,
        );
        let turns = line.split(['M', 'Q']).skip(1).chain([between(after, "<path d=\"", "\"")]);
        let holes = [jumps[0].from].into_iter().chain(jumps.iter().map(|jump| jump.to));
        assert!(
            turns
                .map(|part| name(&numbers(part)))
                .eq(holes.map(|hole| board.cell(hole).to_string()))
        );
        played += jumps.len();
    }
}

#[test]
fn a_won_english_game_of_any_length_takes_one_page() {
    let problem = built_in("english").unwrap();
    for seed in 0..100 {
        let game = evolve(&problem, Settings::default(), seed).unwrap().game;
        assert!(millimeters(&moves_svg(&game))[1] <= 250.0, "seed {seed}");
    }
}

#[test]
fn any_game_stays_on_its_pages_and_no_break_cuts_a_panel() {
    let mut longest = 0.0_f64;
    check(150, games(problems(), &[0, 3, 200]), |game| {
        let svg = moves_svg(&game);
        assert!(["NaN", "inf", "<i>"].iter().all(|bad| !svg.contains(bad)), "{svg}");
        assert_eq!(moves(&svg).len(), game.moves().count());
        let [width, height] = millimeters(&svg).map(|side| 10.0 * side);
        assert_eq!(svg.contains("size: 210mm 279mm; margin: 0"), height > 2500.0);
        let margin = if height > 2500.0 { 150.0 } else { 30.0 };
        let panels = svg.split("<svg x=").skip(1).flat_map(|page| {
            let corner = numbers(page.split_once('>').unwrap().0);
            page.split("transform=\"translate(").skip(1).map(move |panel| (corner.clone(), panel))
        });
        assert!(panels.clone().count() > game.moves().count());
        for (corner, panel) in panels {
            let on_page = numbers(panel.split_once(')').unwrap().0);
            let middle = [0, 1].map(|axis| corner[axis] + on_page[axis]);
            let marks = panel
                .lines()
                .filter(|line| line.starts_with("<circle") || line.starts_with("<text"));
            for at in marks.map(numbers) {
                let [x, y] = [middle[0] + at[0], middle[1] + at[1]];
                assert!((margin..width - margin).contains(&x) && y < height - margin);
                assert!((margin..2790.0 - margin).contains(&(y % 2790.0)));
                assert_eq!((y / 2790.0).floor(), (middle[1] / 2790.0).floor());
            }
        }
        longest = longest.max(height);
    });
    assert!(longest > 2500.0);
}
