//! Translucent color, smooth edges, and sprites that are shaded once and placed many times.

use std::rc::Rc;

use image::{Rgba, RgbaImage};

pub(super) type Point = [f32; 2];

/// Red, green, blue and opacity from 0 to 1, the first three already multiplied by the last.
#[derive(Clone, Copy)]
pub(super) struct Color([f32; 4]);

impl Color {
    pub const BLACK: Self = Self::hex(0);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.map(|part| part * opacity))
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| self.0[i] + (other.0[i] - self.0[i]) * share))
    }

    pub fn under(self, top: Self) -> Self {
        Self(std::array::from_fn(|i| top.0[i] + self.0[i] * (1.0 - top.0[3])))
    }

    /// This color inside a shape, at a pixel this far outside its edge.
    pub fn inside(self, distance: f32) -> Self {
        self.faded((0.5 - distance).clamp(0.0, 1.0))
    }

    pub fn pixel(self) -> Rgba<u8> {
        Rgba(self.0.map(|part| (part * 255.0 + 0.5) as u8))
    }
}

pub(super) fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

pub(super) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub(super) fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

/// The way from the nearest point of a segment to a point.
pub(super) fn from_segment(point: Point, a: Point, b: Point) -> Point {
    let (offset, along) = (minus(point, a), minus(b, a));
    let share = (dot(offset, along) / dot(along, along).max(1e-6)).clamp(0.0, 1.0);
    minus(offset, along.map(|part| part * share))
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How squarely a point of a ball faces a lamp at the upper left, from -1 to 1.
pub(super) fn ball_light(point: Point, radius: f32) -> f32 {
    let flat = point.map(|part| part / radius.max(length(point)));
    let height = (1.0 - dot(flat, flat)).max(0.0).sqrt();
    dot(flat, [-0.38, -0.5]) + height * 0.778
}

/// A small picture with its origin in the middle.
#[derive(Clone)]
pub(super) struct Sprite(Rc<RgbaImage>);

impl Sprite {
    pub fn new(image: RgbaImage) -> Self {
        Self(Rc::new(image))
    }

    /// Shades every pixel within `reach` of the origin, across and down.
    pub fn shade(reach: f32, shader: impl Fn(Point) -> Color) -> Self {
        Self::shade_box([reach; 2], shader)
    }

    /// The same, with one reach across and another down.
    pub fn shade_box(reach: Point, shader: impl Fn(Point) -> Color) -> Self {
        let half = reach.map(|reach| reach.ceil() + 1.0);
        let at = |x, y| shader(minus([x as f32 + 0.5, y as f32 + 0.5], half)).pixel();
        Self::new(RgbaImage::from_fn(2 * half[0] as u32, 2 * half[1] as u32, at))
    }

    pub fn image(&self) -> &RgbaImage {
        &self.0
    }
}

/// Sprites are equal if they are the same one, which is all that telling frames apart needs.
impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
