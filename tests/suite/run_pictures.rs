//! The pictures of a run are read back, and compared with its trace.

use std::collections::HashMap;

use image::{Luma, Pixel, RgbaImage};
use imageproc::region_labelling::{Connectivity, connected_components};
use peglab::chronicle::Chronicle;
use peglab::evolution::{Run, Settings, Strategy, evolve};
use peglab::notation::built_in;
use peglab::record::history_svg;
use peglab::render::{Animation, Look, lineage_svg};

use crate::arbitrary::{check, scaled};
use crate::support::{Sandbox, looks};
use crate::trace::{Line, Traced, runs, trace};
use crate::viewer::{Shown, assert_files_agree, decode};

fn run(board: &str, seed: u64, change: impl FnOnce(&mut Settings)) -> Run {
    let mut settings = Settings::default();
    change(&mut settings);
    evolve(&built_in(board).unwrap(), settings, seed).unwrap()
}

fn usual_gif(chronicle: &Chronicle) -> Vec<u8> {
    Animation::of_run(chronicle, &Look::default()).unwrap().gif().unwrap()
}

fn seconds(frames: &[Shown]) -> f64 {
    frames.iter().map(|frame| f64::from(frame.delay) / 100.0).sum()
}

/// The patches of some color within some rows of a picture.
fn patches(picture: &RgbaImage, rows: &[(u32, u32)], has_color: fn([u8; 3]) -> bool) -> usize {
    let is_set = |x, y| {
        rows.iter().any(|&(top, end)| (top..end).contains(&y))
            && has_color(picture[(x, y)].to_rgb().0)
    };
    let mask = image::GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        Luma([is_set(x, y).into()])
    });
    let labels = connected_components(&mask, Connectivity::Eight, Luma([0]));
    labels.pixels().map(|label| label[0]).max().unwrap() as usize
}

fn is_peg([red, green, blue]: [u8; 3]) -> bool {
    blue > red.saturating_add(70) && blue > green.saturating_add(25)
}

fn is_new_tag([red, green, blue]: [u8; 3]) -> bool {
    red.abs_diff(0xc9) < 12 && green.abs_diff(0x6a) < 12 && blue < 30
}

#[test]
fn the_film_shows_each_generations_survivors_lingers_on_gains_and_ends_on_the_winner() {
    let run = run("english", 42, |_| ());
    let chronicle = Chronicle::of(&run);
    let (bytes, lines) = (usual_gif(&chronicle), trace(&chronicle));
    assert!(bytes.len() <= 1_000_000);
    let (mut frames, _) = decode(&bytes);
    assert_eq!(
        patches(&frames.pop().unwrap().picture, &[(95, 350)], |color| is_peg(color)
            && color[0] < 70),
        1
    );
    // The rest is two scenes of the first walks, generation 0, a birth, and the later generations.
    frames.remove(3);
    assert_eq!(frames.len() - 2, lines.len());
    for (number, (frame, line)) in frames[2..].iter().zip(&lines).enumerate() {
        assert!(line.survivors.is_sorted_by_key(|walk| walk.score));
        for (seat, walk) in (0..).zip(&line.survivors) {
            let (x, y) = (13 + 92 * (seat % 5), 104 + 128 * (seat / 5));
            let card = image::imageops::crop_imm(&frame.picture, x, y, 86, 76).to_image();
            assert_eq!(patches(&card, &[(0, 76)], is_peg), walk.score.max(1), "{number} {seat}");
        }
        let is_gain = number == 0 || lines[number - 1].best != line.best;
        assert_eq!(frame.delay >= 100, is_gain || number == 1, "{number}");

        let is_known = |walk: &Traced| {
            let is_parent = |old: &Traced| old.id == walk.id || walk.parents[..] == [old.id];
            number == 0
                || lines[number - 1]
                    .survivors
                    .iter()
                    .any(|old| is_parent(old) && old.jumps == walk.jumps)
        };
        let newcomers =
            line.survivors.iter().filter(|walk| !is_known(walk) && walk.id != line.best);
        assert_eq!(
            patches(&frame.picture, &[(90, 91), (218, 219)], is_new_tag),
            newcomers.count(),
            "{number}"
        );
    }
}

#[test]
fn the_film_is_short_whatever_the_run() {
    let runs = [
        run("diamond41", 2, |_| ()),
        run("english", 1, |s| (s.population, s.survivors) = (2000, 700)),
        run("wiegleb", 1, |s| (s.population, s.survivors, s.generations) = (2, 1, 300_000)),
        run("wiegleb", 1, |s| {
            (s.strategy, s.fewest_moves, s.generations) = (Strategy::Guided, true, 3000)
        }),
    ];
    for run in runs {
        let bytes = usual_gif(&Chronicle::of(&run));
        assert!(bytes.len() <= 1_000_000);
        assert!((10.0..40.0).contains(&seconds(&decode(&bytes).0)));
    }
}

#[test]
fn the_picture_flags_apply_to_the_film() {
    let sandbox = Sandbox::new();
    sandbox.ok("evolve triangle --seed 7 --out usual");
    sandbox.ok(
        "evolve triangle --seed 7 --style wood --size 200 --speed 2 --no-loop --frames --out other",
    );
    let [(usual, looping), (other, once)] = ["usual", "other"]
        .map(|name| decode(&std::fs::read(sandbox.path(name).join("evolution.gif")).unwrap()));
    assert_eq!((looping, once), (gif::Repeat::Infinite, gif::Repeat::Finite(0)));
    assert_eq!((usual[0].picture.width(), other[0].picture.width()), (480, 200));
    assert_eq!(usual[0].delay, 2 * other[0].delay);
    assert_ne!(usual[0].picture[(0, 0)], other[0].picture[(0, 0)]);
    assert_eq!(sandbox.files("other/evolution-frames").len(), other.len());
}

#[test]
fn any_run_can_be_drawn_at_any_size_and_the_gif_shows_its_frames() {
    check(scaled(60), (runs(), looks()), |(run, look)| {
        let chronicle = Chronicle::of(&run);
        let animation = Animation::of_run(&chronicle, &look).unwrap();
        let shown = assert_files_agree(&animation, 70);
        assert!(seconds(&shown) < 40.0);
        for svg in [lineage_svg(&chronicle, &look), history_svg(&chronicle, &look)] {
            assert!(
                ["NaN", "inf", "<i>", "<perverse>", "width=\"-"]
                    .iter()
                    .all(|bad| !svg.contains(bad)),
                "{svg}"
            );
        }
    });
}

/// The best walk and its first parents, oldest first, less exact copies.
fn line_of_descent(lines: &[Line]) -> Vec<&Traced> {
    let walks: HashMap<_, _> =
        lines.iter().flat_map(Line::walks).map(|walk| (walk.id, walk)).collect();
    let best = walks[&lines.last().unwrap().best];
    let line = std::iter::successors(Some(best), |walk| walk.parents.first().map(|id| walks[id]));
    let mut line: Vec<_> = line.filter(|walk| walk.cut < walk.jumps.len()).collect();
    line.reverse();
    line
}

/// The strips of a lineage from the top down: whether each is tall, and a letter for each jump.
fn strips(svg: &str) -> Vec<(bool, String)> {
    let letters =
        [("#c5cad1", 'c'), ("#c8321e", 'm'), ("#56a9e4", 'r'), ("#2fa88a", 'x'), ("#f6cf45", 'f')];
    let jumps = svg.lines().filter(|line| line.starts_with("<rect x")).filter_map(|line| {
        let values: Vec<_> = line.split('"').collect();
        let letter = letters.iter().find(|(color, _)| *color == values[11])?.1;
        ["11", "38"].contains(&values[7]).then_some((values[3], values[7] == "38", letter))
    });
    let jumps: Vec<_> = jumps.collect();
    let rows = jumps.chunk_by(|a, b| a.0 == b.0);
    rows.map(|row| (row[0].1, row.iter().map(|jump| jump.2).collect())).collect()
}

#[test]
fn the_lineage_colors_each_ancestors_jumps_by_where_they_came_from() {
    let chronicle = Chronicle::of(&run("english", 42, |_| ()));
    let (svg, lines) = (lineage_svg(&chronicle, &Look::default()), trace(&chronicle));
    let (line, strips) = (line_of_descent(&lines), strips(&svg));
    assert!(line[0].born == 0 && svg.contains(&format!("It has {} ancestors,", line.len() - 1)));
    assert!(!svg.contains("left out") && svg.contains(" width=\"400\" "));
    assert_eq!(strips.len(), line.len());
    assert_eq!(strips[0], (true, "f".repeat(line[0].jumps.len())));
    for (place, (is_tall, letters)) in strips.iter().enumerate().skip(1) {
        let (parent, child) = (line[place - 1], line[place]);
        let (mut unused, mut expected) =
            (parent.jumps[child.cut + 1..].to_vec(), "c".repeat(child.cut) + "m");
        for jump in &child.jumps[child.cut + 1..] {
            let used =
                unused.iter().position(|other| other == jump).map(|place| unused.remove(place));
            expected.push(if used.is_some() { 'r' } else { 'f' });
        }
        assert_eq!(*letters, expected);
        assert_eq!(*is_tall, line[..place].iter().all(|older| child.score < older.score));
    }
}

#[test]
fn a_long_lineage_is_thinned_says_so_and_keeps_every_gain() {
    let chronicle = Chronicle::of(&run("diamond41", 2, |_| ()));
    let (svg, lines) = (lineage_svg(&chronicle, &Look::default()), trace(&chronicle));
    let (line, strips) = (line_of_descent(&lines), strips(&svg));
    assert!(strips.len() < 30 && svg.contains(&format!("It has {} ancestors,", line.len() - 1)));
    let counts = svg.lines().filter(|line| line.contains(" left out<"));
    let left_out = counts.map(|line| {
        line.split(['>', ' ']).rev().find_map(|word| word.parse::<usize>().ok()).unwrap()
    });
    assert_eq!(strips.len() + left_out.sum::<usize>(), line.len());
    let is_record =
        |&place: &usize| line[..place].iter().all(|older| line[place].score < older.score);
    assert_eq!(
        strips.iter().filter(|strip| strip.0).count(),
        (0..line.len()).filter(is_record).count()
    );
}

#[test]
fn a_cross_is_drawn_with_its_second_parent() {
    let chronicle = Chronicle::of(&run("english", 1, |s| {
        (s.strategy, s.crossover, s.generations) = (Strategy::Textbook, 0.5, 25)
    }));
    let (svg, lines) = (lineage_svg(&chronicle, &Look::default()), trace(&chronicle));
    let line = line_of_descent(&lines);
    let crosses = line.iter().filter(|walk| walk.parents.len() == 2).count();
    assert!(crosses > 0 && svg.matches("× second parent").count() == crosses);
    for (walk, (_, letters)) in
        line.iter().zip(strips(&svg)).filter(|(walk, _)| walk.parents.len() == 2)
    {
        assert_eq!(letters.trim_end_matches(['x', 'f']), "c".repeat(walk.cut));
    }
    assert!(strips(&svg).iter().any(|strip| strip.1.contains('x')));
}
