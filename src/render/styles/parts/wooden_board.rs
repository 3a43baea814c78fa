//! The wooden board itself: its grain, its turned edge, its shadow on the table, and its holes.

use image::RgbaImage;

use super::markings::Markings;
use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::layout::{Layout, Placement};
use crate::render::paint::{Point, Sprite, dot, ease, from_segment, length, minus};
use crate::render::scene::Placed;
use crate::rules::Problem;

pub const SHADOW: Color = Color::hex(0x1e0f06);
pub const SHEEN: Color = Color::hex(0xffe2b8);
pub const TABLE: Color = Color::hex(0xf4efe6);
pub const INLAY: Color = Color::hex(0xffd75e);
const POLISH: Color = Color::hex(0xffbd78);
const BRASS: [Color; 2] = [Color::hex(0xb98a2c), Color::hex(0xffe79a)];
/// The room around the board for its shadow, in pitches.
const MARGIN: f32 = 0.3;

/// What tells one wooden board from another. Lengths are in pitches.
pub struct WoodenBoard {
    pub layout: Layout,
    /// The colors of the late wood and of the early wood.
    pub wood: [Color; 2],
    /// How far inside the edge a channel begins and ends.
    pub channel: [f32; 2],
    /// The radii of a hole, and of the ring around the goal.
    pub hole: f32,
    pub ring: f32,
}

impl WoodenBoard {
    /// Half the width and half the height that a picture must show.
    pub fn reach(&self) -> Point {
        self.layout.wood_reach().map(|reach| reach + MARGIN)
    }

    /// The empty board on the design's background.
    pub fn draw(&self, problem: &Problem, placement: Placement, design: &Design) -> RgbaImage {
        let (mut canvas, pitch) = (design.blank(), placement.pitch);
        let reach = self.layout.wood_reach().map(|reach| reach * pitch);
        let slab = Sprite::shade_box(reach, |pixel| {
            let (edge, outward) = self.layout.edge(pixel.map(|part| part / pitch));
            if edge * pitch > 0.5 {
                return Color::CLEAR;
            }
            let wood = grain(self.wood, pixel.map(|part| part * 8.5 / design.size as f32));
            self.turned(wood, edge, outward).inside(edge * pitch)
        });
        // A tinted shadow would glow on a dark page. One under half opaque leaves a GIF no fringe.
        let shadow =
            slab.shadow(Color::BLACK.faded(0.36), [0.03 * pitch, 0.09 * pitch], 0.17 * pitch);
        [shadow, slab]
            .iter()
            .for_each(|layer| Placed::new(layer, placement.middle).draw(&mut canvas));

        let markings = Markings {
            link: &|way| groove(way, self.hole, pitch),
            hole: hollow(self.wood, self.hole * pitch),
            ring: &|enamel| ring(self.ring, pitch, enamel),
        };
        markings.draw(problem, design, &self.layout, placement, &mut canvas);
        canvas
    }

    /// Lights a rounded edge, and the channel inside it.
    fn turned(&self, wood: Color, edge: f32, outward: Point) -> Color {
        let [outer, inner] = self.channel;
        // From -1 at the channel's inner side to 1 at its outer side.
        let across = ((2.0 * edge + outer + inner) / (inner - outer)).clamp(-1.0, 1.0);
        let depth = (1.0 - across * across).sqrt();
        let wall = across * ease(0.0, 0.45, depth);
        let light = (ease(-0.15, 0.03, edge) - 0.9 * wall) * dot(outward, [-0.55, -0.83]);
        let shade =
            0.55 * (-light).max(0.0) + 0.3 * ease(0.0, 0.6, depth) + 0.25 * ease(-0.06, 0.02, edge);
        wood.under(POLISH.faded(0.5 * light.max(0.0))).under(SHADOW.faded(shade))
    }
}

/// The shadow of a ball on the wood.
pub fn shadow(radius: f32, opacity: f32) -> Sprite {
    let disc = Sprite::shade(radius, |p| Color::BLACK.inside(length(p) - 0.97 * radius));
    disc.shadow(
        Color::hex(0x2c1003).faded(0.7 * opacity),
        [0.15 * radius, 0.23 * radius],
        0.25 * radius,
    )
}

fn groove(way: Point, hole: f32, pitch: f32) -> Sprite {
    // It stops at the holes' rims.
    let [start, end] = [hole * pitch, length(way) - hole * pitch]
        .map(|far| way.map(|part| part * far / length(way)));
    let edge = |p| length(from_segment(p, start, end)) - 0.014 * pitch;
    // The wall that faces the lamp is lit. That is the lower one, or else the right one.
    let aside = [-way[1], way[0]].map(|part| part * 0.02 * pitch / length(way));
    let aside = if dot(aside, [0.55, 0.83]) > 0.0 { aside } else { aside.map(|part| -part) };
    Sprite::shade(1.3 * pitch, |p| {
        let lit = SHEEN.faded(0.14).inside(edge(minus(p, aside)));
        lit.under(SHADOW.faded(0.36).inside(edge(p)))
    })
}

fn hollow([late, early]: [Color; 2], radius: f32) -> Sprite {
    let (dark, lit) = (late.mix(SHADOW, 0.85), early.mix(SHADOW, 0.3));
    Sprite::shade(1.2 * radius, |p| {
        let facing = dot(p, [0.55, 0.83]) / radius;
        let lip = SHEEN.faded(0.3 * ease(-0.2, 1.1, facing)).inside(length(p) - 1.11 * radius);
        // The near wall throws a round shadow on the bottom.
        let shade = length(minus(p, [0.35 * radius, 0.5 * radius])) / radius;
        lip.under(lit.mix(dark, ease(-0.1, 1.25, shade)).inside(length(p) - radius))
    })
}

/// It is brass, unless it has a marked peg's color. That needs a wider one, with a bright edge.
fn ring(radius: f32, pitch: f32, enamel: Option<Color>) -> Sprite {
    let (tones, edge, wider) = match enamel {
        Some(color) => ([color, color.lightened(0.15)], SHEEN, 0.022 * pitch),
        None => (BRASS, SHADOW.faded(0.4), 0.0),
    };
    // On a small board, it must still be a pixel wide.
    let thickening = (0.55 - 0.026 * pitch).max(wider);
    let radius = radius + thickening / pitch;
    Sprite::shade((radius + 0.08) * pitch + thickening, |p| {
        let (off, toward) = ((length(p) - radius * pitch).abs(), dot(p, [0.6, 0.8]) / length(p));
        let off = off - thickening;
        let metal = tones[0].mix(tones[1], toward * toward).inside(off - 0.026 * pitch);
        edge.inside(off - 0.042 * pitch).under(metal)
    })
}

/// A plank cut along its length, with growth rings drawn out into long arches.
fn grain([late_wood, early_wood]: [Color; 2], [x, y]: Point) -> Color {
    let (along, across) = (0.985 * x - 0.17 * y, 0.17 * x + 0.985 * y);
    let warp =
        1.5 * noise(0.22 * along + 3.0, 0.45 * across) + 0.2 * noise(0.9 * along, 1.9 * across);
    let years = 2.3 * (across + warp);
    let season = years - years.floor();
    let late = ease(0.25, 0.85, season) * ease(1.0, 0.85, season);
    let fibers = noise(0.8 * along, 15.0 * (across + warp));
    let tone =
        0.5 + 0.3 * noise(0.15 * along + 9.0, 0.8 * across) + 0.24 * (fibers - 0.5) - 0.24 * late;
    late_wood.mix(early_wood, tone - 0.028 * (x + y))
}

/// Smooth noise from 0 to 1, with features about 1 apart.
fn noise(x: f32, y: f32) -> f32 {
    let corner = |right: i32, down: i32| {
        let (x, y) = ((x.floor() as i32 + right) as u32, (y.floor() as i32 + down) as u32);
        let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65535.0
    };
    let blend = |a: f32, b: f32, at: f32| a + (b - a) * ease(0.0, 1.0, at - at.floor());
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
