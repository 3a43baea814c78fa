//! The diagram style: shaded circles, and an arrow on the peg about to jump.

use image::{Pixel, RgbImage};
use rustc_hash::FxHashMap;

use super::parts::markings::Markings;
use super::parts::miniature::Miniature;
use crate::render::Look;
use crate::render::layout::{Layout, Placement};
use crate::render::lettering::{Caption, Pen};
use crate::render::paint::{
    Color, Point, Sprite, ball_light, dot, ease, from_segment, length, minus,
};
use crate::render::scene::{Film, Placed, Scene};
use crate::rules::{Board, Cell, Game, Hole, Lattice, Problem};

pub const PAPER: Color = Color::hex(0xfbfaf7);
pub const LINE: Color = Color::hex(0xdedad1);
const PLATE: Color = Color::hex(0xeae6dc);
const DOT: Color = Color::hex(0xc9c4b8);
const OUTLINE: Color = Color::hex(0xa9a59b);
pub const LABEL: Color = Color::hex(0x6d6a63);
pub const INK: Color = Color::hex(0x23262b);
const RING: Color = Color::hex(0x1d9a6c);
/// Shadow, body and highlight.
const PEG: [Color; 3] = [Color::hex(0x1b3f73), Color::hex(0x3b7dc4), Color::hex(0xa9d0f5)];
const MOVER: [Color; 3] = [Color::hex(0xb8690a), Color::hex(0xf4ae2e), Color::hex(0xffe9ad)];
/// A circle's radius, in pitches.
const RADIUS: f32 = 0.365;

pub fn film(game: &Game, look: &Look, is_brief: bool) -> Film {
    let (board, size) = (game.problem().board(), look.size as f32);
    let (layout, mut caption) = (Layout::new(board), Caption::new(size, is_brief, LABEL, INK));
    let is_numbered = board.lattice() == Lattice::Triangular;
    let margin = if is_numbered { 0.8 } else { 1.05 };
    let mut placement =
        Placement::fitting(layout.reach.map(|reach| reach + margin), size, caption.height());
    placement.middle[1] += ((margin - 0.8) * placement.pitch).round();
    let (pitch, at) = (placement.pitch, |hole: Hole| placement.at(layout.points[hole.index()]));

    let mut background = RgbImage::from_pixel(look.size, look.size, PAPER.pixel().to_rgb());
    let markings =
        Markings { link: stroke, hole: circle(pitch, OUTLINE, 0.013), ring: ring(pitch) };
    markings.draw(game.problem(), &layout, placement, &mut background);
    if !is_numbered && pitch >= 10.0 {
        let labels = axis_labels(board, &layout, placement);
        labels.iter().for_each(|label| label.draw(&mut background));
    }

    let landing = circle(pitch, MOVER[1], 0.032);
    let (peg, mut movers) =
        (Sprite::shade(RADIUS * pitch, |p| ball(p, pitch, PEG)), FxHashMap::default());
    let mut pens = [Pen::regular(0.27 * pitch, LABEL), Pen::bold(0.27 * pitch, Color::WHITE)];
    let mut scenes = Vec::new();
    for (played, position) in game.positions().iter().enumerate() {
        let (jump, mut sprites) = (game.jumps().get(played), caption.write(game, played));
        if let Some(jump) = jump {
            sprites.push(Placed::new(&landing, at(jump.to)));
        }
        for hole in board.holes() {
            if let Some(jump) = jump.filter(|jump| jump.from == hole) {
                let mover = movers
                    .entry(jump.direction)
                    .or_insert_with(|| mover(minus(at(jump.to), at(hole)), pitch));
                sprites.push(Placed::new(mover, at(hole)));
                continue;
            }
            if position.contains(hole) {
                sprites.push(Placed::new(&peg, at(hole)));
            }
            if is_numbered && pitch >= 20.0 {
                let pen = &mut pens[usize::from(position.contains(hole))];
                sprites.extend(pen.write(&hole.number().to_string(), at(hole), 0.5));
            }
        }
        let delay =
            jump.map_or(look.last_delay(), |_| look.delay(if played == 0 { 130.0 } else { 75.0 }));
        scenes.push(Scene { sprites, delay });
    }
    // The start has the pegs, the end has the holes, and those between have other arrows.
    Film { background, scenes, colors: 127, samples: vec![0, 5, 7, usize::MAX] }
}

pub fn miniature(problem: &Problem, side: u32) -> Miniature {
    let layout = Layout::new(problem.board());
    let placement = Placement::snug(layout.reach.map(|reach| reach + 0.6), side);
    let (pitch, mut board) =
        (placement.pitch, RgbImage::from_pixel(side, side, PAPER.pixel().to_rgb()));
    // On a small board, outlines and links would drown the few pegs that are left. A plate gives
    // it a shape instead, which also tells it from its neighbors.
    let (markings, peg_pitch) = if pitch < 20.0 {
        let hole = Sprite::shade(pitch, |p| DOT.inside(length(p) - 0.2 * pitch));
        (Markings { link: plate, hole, ring: ring(pitch) }, 1.2 * pitch)
    } else {
        (Markings { link: stroke, hole: circle(pitch, OUTLINE, 0.013), ring: ring(pitch) }, pitch)
    };
    markings.draw(problem, &layout, placement, &mut board);
    let peg = Sprite::shade(RADIUS * peg_pitch, |p| ball(p, peg_pitch, PEG));
    Miniature::new(board, vec![peg], &layout, placement)
}

fn axis_labels(board: &Board, layout: &Layout, placement: Placement) -> Vec<Placed> {
    let mut pen = Pen::regular((0.29 * placement.pitch).max(8.0), LABEL);
    let [left, top] = layout.reach.map(|reach| -reach);
    let columns = (0..board.width()).map(|c| (Cell::column_name(c), [left + c as f32, top - 0.74]));
    let rows = (0..board.height()).map(|r| ((r + 1).to_string(), [left - 0.74, top + r as f32]));
    columns
        .chain(rows)
        .flat_map(|(text, point)| pen.write(&text, placement.at(point), 0.5))
        .collect()
}

fn stroke(way: Point, pitch: f32) -> Sprite {
    Sprite::shade(pitch, |p| LINE.inside(length(from_segment(p, [0.0; 2], way)) - 0.02 * pitch))
}

fn plate(way: Point, pitch: f32) -> Sprite {
    let edge = |p| length(from_segment(p, [0.0; 2], way)) - 0.6 * pitch;
    Sprite::shade(2.0 * pitch, |p| PLATE.inside(edge(p)))
}

fn circle(pitch: f32, color: Color, thickness: f32) -> Sprite {
    // A little smaller than a peg, so that none of it shows around one.
    let (radius, thickness) = (RADIUS * pitch - 0.5, (2.0 * thickness * pitch).max(1.0));
    Sprite::shade(radius, |p| {
        color.inside(length(p) - radius).under(Color::WHITE.inside(length(p) - radius + thickness))
    })
}

fn ring(pitch: f32) -> Sprite {
    let thickness = (0.026 * pitch).max(0.6);
    Sprite::shade(0.5 * pitch, |p| RING.inside((length(p) - 0.448 * pitch).abs() - thickness))
}

fn ball(point: Point, pitch: f32, [shadow, body, highlight]: [Color; 3]) -> Color {
    let (radius, light) = (RADIUS * pitch, ball_light(point, RADIUS * pitch));
    let gleam = length(minus(point, [-0.33 * radius, -0.42 * radius])) / radius;
    let color =
        shadow.mix(body, ease(-0.35, 0.9, light)).mix(highlight, 0.8 * ease(0.7, -0.15, gleam));
    color.inside(length(point) - radius)
}

fn mover(way: Point, pitch: f32) -> Sprite {
    let (radius, ahead) = (RADIUS * pitch, way.map(|part| part / length(way)));
    Sprite::shade(radius, |p| {
        let [along, aside] =
            [dot(p, ahead), dot(p, [ahead[1], -ahead[0]]).abs()].map(|part| part / radius);
        let shaft = (aside - 0.135).max(-0.66 - along).max(along - 0.2);
        let head = (0.06 - along).max(dot([along - 0.78, aside], [0.55, 0.835]));
        ball(p, pitch, MOVER).under(Color::BLACK.inside(shaft.min(head) * radius))
    })
}
