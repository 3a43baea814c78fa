//! The arrows that show which way a jump goes.

use crate::render::color::Color;
use crate::render::paint::{Point, Sprite, dot, length};

/// How far a point is along a way, and how far to either side of it.
fn along_and_aside(point: Point, way: Point) -> Point {
    let ahead = way.map(|part| part / length(way));
    [dot(point, ahead), dot(point, [ahead[1], -ahead[0]]).abs()]
}

/// How far a point is outside an arrow from `tail` to `tip`, whose head is `head` long.
fn outside([along, aside]: Point, [tail, tip]: [f32; 2], head: f32) -> f32 {
    let shaft = (aside - 0.1875 * head).max(tail - along).max(along - tip + 0.8 * head);
    shaft.min((tip - head - along).max(dot([along - tip, aside], [0.55, 0.835])))
}

/// A compass arrow that fits on a peg of this radius.
pub fn compass(way: Point, radius: f32, color: Color) -> Sprite {
    let ends = [-0.66 * radius, 0.78 * radius];
    Sprite::shade(radius, |p| color.inside(outside(along_and_aside(p, way), ends, 0.72 * radius)))
}

/// An arrow from its origin all along a jump. It has a dark edge, so that it shows on anything.
pub fn along(way: Point, pitch: f32) -> Sprite {
    let (ends, edge) = ([0.0, length(way) + 0.1 * pitch], (0.05 * pitch).max(1.0));
    Sprite::shade(length(way) + 0.5 * pitch, |p| {
        let distance = outside(along_and_aside(p, way), ends, 0.55 * pitch);
        Color::BLACK.inside(distance - edge).under(Color::WHITE.inside(distance))
    })
}
