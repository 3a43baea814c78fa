//! Frames as lists of placed sprites, so that what changed between two is known without pixels.

use image::{RgbImage, Rgba};

use super::paint::{Color, Point, Sprite};

/// The pixels from `left` and `top` up to, but without, `right` and `bottom`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn of(image: &RgbImage) -> Self {
        Self { left: 0, top: 0, right: image.width() as i32, bottom: image.height() as i32 }
    }

    pub fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    pub fn spanning(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    /// Where each row of this area lies among the pixels of an area around it.
    pub fn rows_in(self, outer: Self) -> impl Iterator<Item = std::ops::Range<usize>> {
        (self.top..self.bottom).map(move |y| {
            let start =
                (y - outer.top) as usize * outer.width() + (self.left - outer.left) as usize;
            start..start + self.width()
        })
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Placed {
    area: Area,
    fill: Fill,
}

#[derive(Clone, PartialEq)]
enum Fill {
    Sprite(Sprite),
    Solid(Rgba<u8>),
}

impl Placed {
    pub fn new(sprite: &Sprite, [x, y]: Point) -> Self {
        let (width, height) = (sprite.image().width() as i32, sprite.image().height() as i32);
        let (left, top) = (x.round() as i32 - width / 2, y.round() as i32 - height / 2);
        let area = Area { left, top, right: left + width, bottom: top + height };
        Self { area, fill: Fill::Sprite(sprite.clone()) }
    }

    /// A rectangle of one color, between two corners.
    pub fn bar(top_left: Point, bottom_right: Point, color: Color) -> Self {
        let [[left, top], [right, bottom]] =
            [top_left, bottom_right].map(|corner| corner.map(|part| part.round() as i32));
        Self { area: Area { left, top, right, bottom }, fill: Fill::Solid(color.pixel()) }
    }

    pub fn draw(&self, canvas: &mut RgbImage) {
        self.draw_within(Area::of(canvas), canvas);
    }

    fn draw_within(&self, clip: Area, canvas: &mut RgbImage) {
        let Some(area) = self.area.within(clip) else { return };
        let (whole, target) = (Area::of(canvas), canvas.as_chunks_mut::<3>().0);
        for (from, to) in area.rows_in(self.area).zip(area.rows_in(whole)) {
            match &self.fill {
                Fill::Sprite(sprite) => {
                    cover(&mut target[to], &sprite.image().as_chunks::<4>().0[from]);
                }
                Fill::Solid(color) => cover(&mut target[to], std::iter::repeat(&color.0)),
            }
        }
    }
}

fn cover<'a>(pixels: &mut [[u8; 3]], tops: impl IntoIterator<Item = &'a [u8; 4]>) {
    for (top, pixel) in tops.into_iter().zip(pixels).filter(|(top, _)| top[3] > 0) {
        let through = |part: u8| (u16::from(part) * u16::from(255 - top[3]) + 127) / 255;
        *pixel = std::array::from_fn(|i| top[i].saturating_add(through(pixel[i]) as u8));
    }
}

pub(super) struct Scene {
    /// From the bottom up.
    pub sprites: Vec<Placed>,
    /// In hundredths of a second.
    pub delay: u16,
}

/// Scenes before one background.
pub(super) struct Film {
    pub background: RgbImage,
    pub scenes: Vec<Scene>,
    /// How many colors its GIF needs.
    pub colors: usize,
    /// Scenes that show all of those between them. A number past the end means the last.
    pub samples: Vec<usize>,
}

impl Film {
    pub fn picture(&self, scene: usize) -> RgbImage {
        let mut canvas = self.background.clone();
        self.scenes[scene].sprites.iter().for_each(|sprite| sprite.draw(&mut canvas));
        canvas
    }

    /// Turns the picture of the scene before this one into this one's, and says where it drew.
    pub fn advance(&self, scene: usize, canvas: &mut RgbImage) -> Vec<Area> {
        let (old, new) = (&self.scenes[scene - 1].sprites, &self.scenes[scene].sprites);
        let (whole, mut areas) = (Area::of(canvas), Vec::new());
        for area in changed(old, new).into_iter().filter_map(|sprite| sprite.area.within(whole)) {
            if areas.iter().any(|&drawn| area.within(drawn) == Some(area)) {
                continue;
            }
            for row in area.rows_in(whole) {
                let clean = &self.background.as_chunks::<3>().0[row.clone()];
                canvas.as_chunks_mut().0[row].copy_from_slice(clean);
            }
            new.iter().for_each(|sprite| sprite.draw_within(area, canvas));
            areas.push(area);
        }
        areas
    }
}

/// The sprites that came or went. Those that stay must also keep their order, since they may overlap.
fn changed<'a>(mut old: &'a [Placed], new: &'a [Placed]) -> Vec<&'a Placed> {
    let mut changed = Vec::new();
    for sprite in new {
        match old.iter().position(|other| other == sprite) {
            Some(place) => {
                changed.extend(&old[..place]);
                old = &old[place + 1..];
            }
            None => changed.push(sprite),
        }
    }
    changed.extend(old);
    changed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::Dice;

    #[test]
    fn advancing_gives_the_picture_whatever_is_added_removed_doubled_or_reordered() {
        let mut dice = Dice::new(1);
        let bar = |left: f32, color| {
            Placed::bar([left, 0.0], [left + 3.0, 1.0], Color::hex(color).faded(0.5))
        };
        let bars = [bar(0.0, 0xff0000), bar(1.0, 0x00ff00), bar(2.0, 0x0000ff), bar(6.0, 0xffffff)];
        let scene = |_| {
            let sprites = (0..dice.below(6)).map(|_| bars[dice.below(4)].clone()).collect();
            Scene { sprites, delay: 2 }
        };
        let (background, scenes) = (RgbImage::new(8, 1), (0..500).map(scene).collect());
        let film = Film { background, scenes, colors: 255, samples: Vec::new() };
        let mut canvas = film.picture(0);
        for scene in 1..500 {
            film.advance(scene, &mut canvas);
            assert_eq!(canvas, film.picture(scene), "scene {scene}");
        }
    }
}
