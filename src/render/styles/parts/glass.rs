//! Glass marbles: their colors, their patterns and their shading.

use std::f32::consts::PI;

use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::layout::Layout;
use crate::render::marks::Marks;
use crate::render::paint::{Point, Sprite, dot, ease, length, minus};

/// Few enough for a GIF to shade each smoothly. Patterns tell apart the marbles that share one.
const GLASS: [u32; 9] =
    [0xe0182d, 0x1259e8, 0x14b04a, 0xffc400, 0x9a35e0, 0x00bcd0, 0xff6d0a, 0xf548a8, 0xc3d0da];

/// The marble that starts in each hole. No color is near its like, and each is used about as often.
///
/// Beside marked pegs they are all pale, so that those stand out.
pub fn marbles(layout: &Layout, marks: &Marks, design: &Design) -> Vec<Marble> {
    let pale = Some(Color::hex(GLASS[8])).filter(|_| !marks.colors().is_empty());
    let mut dealt: Vec<(usize, Point)> = Vec::new();
    let deal = |(number, &point): (usize, &Point)| {
        let alike = |color| dealt.iter().filter(move |other| other.0 == color).map(|other| other.1);
        let nearest =
            |color| alike(color).map(|other| length(minus(other, point))).fold(3.0, f32::min);
        // First not a neighbor's color, then a rare one, then the one whose like is farthest.
        let rank = |&color: &usize| {
            (nearest(color) < 2.0, alike(color).count(), (-8.0 * nearest(color)) as i32)
        };
        let color = (0..GLASS.len()).min_by_key(rank).unwrap_or(0);
        let pattern = PATTERNS[(color + alike(color).count()) % PATTERNS.len()];
        dealt.push((color, point));
        let tinted = |body: Color| match color % 3 {
            0 => body,
            1 => body.mix(Color::WHITE, 0.3),
            _ => body.mix(Color::BLACK, 0.25),
        };
        // The golden angle turns no two alike.
        let (sine, cosine) = libm::sincosf(2.4 * number as f32 + 0.6);
        Marble {
            glass: design.peg_color.map(tinted).or(pale).unwrap_or(Color::hex(GLASS[color])),
            pattern,
            axis: [cosine, sine],
        }
    };
    layout.points.iter().enumerate().map(deal).collect()
}

/// How much white there is at a point of a marble of radius 1, given its x, y and height.
type Pattern = fn([f32; 3]) -> f32;

const PATTERNS: [Pattern; 4] = [cats_eye, swirl, |_| 0.0, bands];

/// A twisted leaf inside the glass.
fn cats_eye([x, y, height]: [f32; 3]) -> f32 {
    // The glass is a lens, which enlarges what is at its middle.
    let [x, y] = [x, y].map(|part| part * (1.12 - 0.3 * height));
    let across = (y - 0.2 * libm::sinf(PI * x)) / (0.3 * (1.0 - 1.15 * x * x)).max(0.001);
    ease(1.15, 0.85, across.abs()) * (0.72 + 0.22 * libm::sinf(2.2 * across + 3.0 * x))
}

/// Threads that wind from pole to pole.
fn swirl([x, y, height]: [f32; 3]) -> f32 {
    let around = libm::atan2f(y, 0.85 * height - 0.53 * x);
    0.8 * ease(0.35, 0.85, libm::sinf(3.0 * around + 4.5 * (0.85 * x + 0.53 * height)))
}

/// Wavy layers, as in agate.
fn bands([x, y, height]: [f32; 3]) -> f32 {
    let depth = 0.85 * y + 0.5 * height + 0.1 * libm::sinf(4.0 * x);
    0.75 * ease(0.3, 0.95, libm::sinf(9.0 * depth))
}

pub struct Marble {
    glass: Color,
    pattern: Pattern,
    /// The direction of the pattern's x.
    axis: Point,
}

impl Marble {
    pub fn plain(glass: Color) -> Self {
        Self { glass, pattern: |_| 0.0, axis: [1.0, 0.0] }
    }

    pub fn sprite(&self, radius: f32) -> Sprite {
        Sprite::shade(radius, |p| {
            let flat = p.map(|part| part / radius.max(length(p)));
            // A checker of half a palette step hides the bands in a GIF.
            let grain = if (p[0] + p[1]).rem_euclid(2.0) < 1.0 { 0.012 } else { -0.012 };
            self.color(self.level(flat, radius) + grain).inside(length(p) - radius)
        })
    }

    /// Every shade lies on one ramp, which spares the palette: dark at 0, the glass at 1, white at 2.
    fn color(&self, level: f32) -> Color {
        let dark = self.glass.deepened(0.9).mix(self.glass.deepened(0.42), 2.0 * level);
        let light = dark
            .mix(self.glass, 2.0 * level - 1.0)
            .mix(self.glass.lightened(0.25), 2.0 * level - 2.0);
        light.mix(Color::WHITE, 2.0 * level - 3.0)
    }

    fn level(&self, flat: Point, radius: f32) -> f32 {
        let height = (1.0 - dot(flat, flat)).max(0.0).sqrt();
        let turned = [dot(flat, self.axis), dot(flat, [-self.axis[1], self.axis[0]]), height];
        // Light enters at the upper left and gathers at the far side. The edge reflects the dark room.
        let glow = ease(0.95, 0.0, length(minus(flat, [0.3, 0.44])));
        let clear = (0.42 + 1.0 * glow) * (0.4 + 0.6 * ease(0.0, 0.62, height));
        // A pattern would only blur a tiny marble's color.
        let white = (self.pattern)(turned) * ease(0.05, 0.6, height) * ease(3.0, 9.0, radius);
        let body = clear + (1.75 + 0.3 * glow - clear) * white;
        // The lit wood shows in the lower edge.
        let rim = ease(0.16, 0.05, (height - 0.36).abs()) * ease(0.5, 0.9, dot(flat, [0.55, 0.83]));

        let lamp = minus(flat, [-0.36, -0.47]);
        let lamp = length([0.72 * dot(lamp, [0.8, -0.6]), 1.15 * dot(lamp, [0.6, 0.8])]);
        let shine =
            ease(0.14 + 0.7 / radius, 0.14 - 0.7 / radius, lamp).max(0.3 * ease(0.5, 0.1, lamp));
        body + (2.0 - body) * shine.max(0.3 * rim)
    }
}
