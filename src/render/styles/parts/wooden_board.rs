//! The wooden board itself: its grain, its turned edge and its shadow on the table.

use image::{Pixel, RgbImage};

use crate::render::layout::{Layout, Placement};
use crate::render::paint::{Color, Point, dot, ease, minus};

pub const SHADOW: Color = Color::hex(0x1e0f06);
pub const SHEEN: Color = Color::hex(0xffe2b8);
pub const TABLE: Color = Color::hex(0xf4efe6);
const LATE_WOOD: Color = Color::hex(0x5c3519);
const EARLY_WOOD: Color = Color::hex(0x9c6534);

pub fn draw(layout: &Layout, placement: Placement, size: u32) -> RgbImage {
    RgbImage::from_fn(size, size, |x, y| {
        let pixel = minus([x as f32 + 0.5, y as f32 + 0.5], placement.middle);
        let point = pixel.map(|part| part / placement.pitch);
        let (edge, outward) = layout.edge(point);
        let mut color = TABLE;
        if edge > -0.1 {
            let beneath = layout.edge(minus(point, [0.03, 0.11])).0;
            color = color.under(SHADOW.faded(0.42 * ease(0.24, -0.22, beneath)));
        }
        if edge * placement.pitch < 0.5 {
            let wood = grain(pixel.map(|part| part * 8.5 / size as f32));
            color = color.under(turned(wood, edge, outward).inside(edge * placement.pitch));
        }
        color.pixel().to_rgb()
    })
}

/// Lights a rounded edge, and a groove inside it.
fn turned(wood: Color, edge: f32, outward: Point) -> Color {
    let groove = ((edge + 0.3) / 0.055).clamp(-1.0, 1.0);
    let depth = 1.0 - groove * groove;
    let slope = ease(-0.15, 0.03, edge) - 1.6 * groove * depth;
    let light = slope * dot(outward, [-0.55, -0.83]);
    let shade = 0.55 * (-light).max(0.0) + 0.25 * depth + 0.25 * ease(-0.06, 0.02, edge);
    wood.under(SHEEN.faded(0.42 * light.max(0.0))).under(SHADOW.faded(shade))
}

/// A plank cut along its length, with growth rings drawn out into long arches.
fn grain([x, y]: Point) -> Color {
    let (along, across) = (0.985 * x - 0.17 * y, 0.17 * x + 0.985 * y);
    let warp =
        1.5 * noise(0.22 * along + 3.0, 0.45 * across) + 0.2 * noise(0.9 * along, 1.9 * across);
    let years = 2.3 * (across + warp);
    let season = years - years.floor();
    let late = ease(0.25, 0.85, season) * ease(1.0, 0.85, season);
    let fibers = noise(0.8 * along, 15.0 * (across + warp));
    let tone =
        0.5 + 0.3 * noise(0.15 * along + 9.0, 0.8 * across) + 0.24 * (fibers - 0.5) - 0.24 * late;
    LATE_WOOD.mix(EARLY_WOOD, tone - 0.028 * (x + y))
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
