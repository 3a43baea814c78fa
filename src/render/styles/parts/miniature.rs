//! A board without labels, of which one picture can show many.

use image::RgbImage;
use image::buffer::ConvertBuffer;

use crate::render::layout::{Layout, Placement};
use crate::render::paint::{Point, Sprite};
use crate::render::scene::Placed;
use crate::rules::Position;

pub struct Miniature {
    board: Sprite,
    /// A peg's layers, from the bottom up.
    peg: Vec<Sprite>,
    /// Each hole's place, from the board's top left corner.
    holes: Vec<Point>,
}

impl Miniature {
    pub fn new(board: RgbImage, peg: Vec<Sprite>, layout: &Layout, placement: Placement) -> Self {
        let holes = layout.points.iter().map(|&point| placement.at(point).map(f32::round));
        Self { board: Sprite::new(board.convert()), peg, holes: holes.collect() }
    }

    pub fn place(&self, position: Position, middle: Point) -> Vec<Placed> {
        let half = (self.board.image().width() / 2) as f32;
        let [left, top] = middle.map(|part| part.round() - half);
        let mut placed = vec![Placed::new(&self.board, middle)];
        for layer in &self.peg {
            let places = position.holes().map(|hole| self.holes[hole.index()]);
            placed.extend(places.map(|[x, y]| Placed::new(layer, [left + x, top + y])));
        }
        placed
    }
}
