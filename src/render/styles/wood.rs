//! The wood style: clay pegs that hop over each other on a wooden board.

use image::RgbImage;

use super::parts::markings::Markings;
use super::parts::miniature::Miniature;
use super::parts::wooden_board::{self, SHADOW, SHEEN};
use crate::render::Look;
use crate::render::layout::{Layout, Placement};
use crate::render::lettering::Caption;
use crate::render::paint::{
    Color, Point, Sprite, ball_light, dot, ease, from_segment, length, minus,
};
use crate::render::scene::{Film, Placed, Scene};
use crate::rules::{Game, Hole, Position, Problem};

/// Shadow, body and highlight.
const CLAY: [Color; 3] = [Color::hex(0x9a5c3e), Color::hex(0xe9bf9b), Color::hex(0xfbe9d3)];
const BRASS: [Color; 2] = [Color::hex(0xb98a2c), Color::hex(0xffe79a)];
/// A peg's radius, in pitches.
const RADIUS: f32 = 0.345;
/// How long a peg is in the air, in hundredths of a second.
const FLIGHT: f32 = 40.0;

/// One frame of a jump.
struct Pose {
    /// The share of the way that the peg has gone.
    progress: f32,
    /// From 0 on the board to 1 at the top of the arc.
    height: f32,
    peg: Sprite,
    shadow: Sprite,
    /// The peg that is jumped over and its shadow, once they have begun to vanish.
    taken: Option<[Sprite; 2]>,
}

impl Pose {
    fn new(time: f32, pitch: f32) -> Self {
        let (height, left) = (4.0 * time * (1.0 - time), ease(1.05, 0.5, time));
        let (lifted, shrunk) =
            (RADIUS * pitch * (1.0 + 0.2 * height), RADIUS * pitch * (0.45 + 0.55 * left));
        Self {
            progress: 0.3 * time + 0.7 * ease(0.0, 1.0, time),
            height,
            peg: peg(lifted, 1.0),
            shadow: shadow(RADIUS * pitch, 1.0 - 0.55 * height),
            taken: (time > 0.5).then(|| [shadow(shrunk, left), peg(shrunk, left)]),
        }
    }
}

pub fn film(game: &Game, look: &Look) -> Film {
    let (layout, size) = (Layout::new(game.problem().board()), look.size as f32);
    let mut caption = Caption::new(size, false, Color::hex(0x75614c), Color::hex(0x3d2713));
    let reach = layout.wood_reach().map(|reach| reach + 0.3);
    let placement = Placement::fitting(reach, size, caption.height());
    let (pitch, at) = (placement.pitch, |hole: Hole| placement.at(layout.points[hole.index()]));

    let resting = [shadow(RADIUS * pitch, 1.0), peg(RADIUS * pitch, 1.0)];
    let standing = |pegs: Position| -> Vec<Placed> {
        let layer = |sprite| pegs.holes().map(move |hole| Placed::new(sprite, at(hole)));
        resting.iter().flat_map(layer).collect()
    };
    let frames = (look.delay(FLIGHT) / 4).clamp(3, 20);
    let poses: Vec<_> =
        (1..frames).map(|frame| Pose::new(f32::from(frame) / f32::from(frames), pitch)).collect();

    let (mut scenes, mut landed) = (Vec::new(), None);
    for (played, (jump, &position)) in game.jumps().iter().zip(game.positions()).enumerate() {
        let words = caption.write(game, played);
        let pause = landed.map_or(110.0, |hole| if hole == jump.from { 10.0 } else { 32.0 });
        scenes.push(Scene {
            sprites: [words.clone(), standing(position)].concat(),
            delay: look.delay(pause),
        });
        for pose in &poses {
            let others = position.without(jump.from);
            let others = if pose.taken.is_some() { others.without(jump.over) } else { others };
            let mut sprites = [words.clone(), standing(others)].concat();
            sprites.extend(
                pose.taken.iter().flatten().map(|sprite| Placed::new(sprite, at(jump.over))),
            );
            let [x, y] = minus(
                at(jump.from),
                minus(at(jump.from), at(jump.to)).map(|way| way * pose.progress),
            );
            let lift = pose.height * pitch;
            sprites.push(Placed::new(&pose.shadow, [x + 0.12 * lift, y + 0.1 * lift]));
            sprites.push(Placed::new(&pose.peg, [x, y - 0.36 * lift]));
            scenes.push(Scene { sprites, delay: look.delay(FLIGHT / f32::from(frames)) });
        }
        landed = Some(jump.to);
    }
    let sprites = [caption.write(game, game.jumps().len()), standing(game.position())].concat();
    scenes.push(Scene { sprites, delay: look.last_delay() });
    let background = empty_board(game.problem(), &layout, placement, look.size);
    // The start has the pegs, the end has the holes, and a peg is in flight soon after the start.
    Film { background, scenes, colors: 255, samples: vec![0, 5, 7, usize::MAX] }
}

pub fn miniature(problem: &Problem, side: u32) -> Miniature {
    let layout = Layout::new(problem.board());
    let placement = Placement::snug(layout.wood_reach().map(|reach| reach + 0.3), side);
    // Small pegs are drawn a little too large, so that they can be counted.
    let radius = placement.pitch * if placement.pitch < 20.0 { 0.44 } else { RADIUS };
    let board = empty_board(problem, &layout, placement, side);
    Miniature::new(board, vec![shadow(radius, 1.0), peg(radius, 1.0)], &layout, placement)
}

fn empty_board(problem: &Problem, layout: &Layout, placement: Placement, size: u32) -> RgbImage {
    let (mut board, pitch) = (wooden_board::draw(layout, placement, size), placement.pitch);
    let markings = Markings { link: groove, hole: hollow(0.25 * pitch), ring: ring(pitch) };
    markings.draw(problem, layout, placement, &mut board);
    board
}

fn groove(way: Point, pitch: f32) -> Sprite {
    // It stops at the holes' rims.
    let [start, end] = [0.25 * pitch, length(way) - 0.25 * pitch]
        .map(|far| way.map(|part| part * far / length(way)));
    let edge = |p| length(from_segment(p, start, end)) - 0.014 * pitch;
    Sprite::shade(pitch, |p| {
        let lit = SHEEN.faded(0.14).inside(edge(minus(p, [0.018 * pitch; 2])));
        lit.under(SHADOW.faded(0.36).inside(edge(p)))
    })
}

fn hollow(radius: f32) -> Sprite {
    Sprite::shade(1.2 * radius, |p| {
        let facing = dot(p, [0.55, 0.83]) / radius;
        let lip = SHEEN.faded(0.3 * ease(-0.2, 1.1, facing)).inside(length(p) - 1.11 * radius);
        let bowl = Color::hex(0x231206).mix(Color::hex(0x5e381b), ease(-0.5, 1.3, facing));
        lip.under(bowl.inside(length(p) - radius))
    })
}

fn ring(pitch: f32) -> Sprite {
    Sprite::shade(0.52 * pitch, |p| {
        let (off, toward) = ((length(p) - 0.445 * pitch).abs(), dot(p, [0.6, 0.8]) / length(p));
        let brass = BRASS[0].mix(BRASS[1], toward * toward).inside(off - 0.026 * pitch);
        SHADOW.faded(0.4).inside(off - 0.042 * pitch).under(brass)
    })
}

fn peg(radius: f32, opacity: f32) -> Sprite {
    Sprite::shade(radius, |p| {
        let light = ball_light(p, radius);
        let clay = CLAY[0]
            .mix(CLAY[1], ease(-0.45, 0.85, light))
            .mix(CLAY[2], 0.8 * ease(0.72, 1.08, light));
        clay.inside(length(p) - radius).faded(opacity)
    })
}

fn shadow(radius: f32, opacity: f32) -> Sprite {
    Sprite::shade(1.5 * radius, |p| {
        let away = length(minus(p, [0.15 * radius, 0.23 * radius])) / radius;
        Color::hex(0x3a1504).faded(0.7 * opacity * ease(1.25, 0.7, away))
    })
}
