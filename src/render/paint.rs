//! Shapes by their distance from a point, and sprites that are shaded once and placed many times.

use std::sync::Arc;

use image::{GrayImage, Luma, RgbaImage};
use imageproc::filter::box_filter;
use imageproc::map::map_pixels;

use super::color::Color;

pub(super) type Point = [f32; 2];

pub(super) fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

pub(super) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// The point at a share of the way from one to another.
pub(super) fn between(a: Point, b: Point, share: f32) -> Point {
    minus(a, minus(a, b).map(|way| way * share))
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
pub(super) struct Sprite(Arc<RgbaImage>);

impl Sprite {
    pub fn new(image: RgbaImage) -> Self {
        Self(Arc::new(image))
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

    /// A sprite from how much of each pixel a color covers.
    pub fn tinted(mask: &GrayImage, color: Color) -> Self {
        Self::new(map_pixels(mask, |Luma([level])| color.faded(f32::from(level) / 255.0).pixel()))
    }

    /// The shadow that this sprite casts at an offset, with its edge blurred so many pixels each way.
    pub fn shadow(&self, color: Color, offset: Point, blur: f32) -> Self {
        let ([right, down], radius) = (offset.map(|part| part.round() as i32), (blur / 2.0).ceil());
        let margin = 2 * radius as i32 + right.abs().max(down.abs());
        let [width, height] =
            [self.0.width(), self.0.height()].map(|side| side + 2 * margin as u32);
        let mut mask = GrayImage::new(width, height);
        let shape = map_pixels(&*self.0, |pixel| Luma([pixel[3]]));
        image::imageops::replace(
            &mut mask,
            &shape,
            (margin + right).into(),
            (margin + down).into(),
        );
        // Two boxes come close to a Gaussian, and use whole numbers only.
        let blurred = |mask: &GrayImage| box_filter(mask, radius as u32, radius as u32);
        Self::tinted(&blurred(&blurred(&mask)), color)
    }

    pub fn image(&self) -> &RgbaImage {
        &self.0
    }
}

/// Sprites are equal if they are the same one, which is all that telling frames apart needs.
impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
