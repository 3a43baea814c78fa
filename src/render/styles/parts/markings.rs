//! What every style draws on its background: the links between holes, the holes and the goal's rings.

use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::layout::{Layout, Placement};
use crate::render::marks::Marks;
use crate::render::paint::{Point, Sprite, minus};
use crate::render::scene::Placed;
use crate::rules::{Hole, Problem};

/// One style's sprites for them.
pub struct Markings<'a> {
    /// Shades a link, given the way to its far end.
    pub link: &'a dyn Fn(Point) -> Sprite,
    pub hole: Sprite,
    /// Shades a ring, in its marked peg's color if it has one.
    pub ring: &'a dyn Fn(Option<Color>) -> Sprite,
}

impl Markings<'_> {
    pub fn draw(
        &self,
        problem: &Problem,
        design: &Design,
        layout: &Layout,
        placement: Placement,
        canvas: &mut RgbaImage,
    ) {
        let at = |hole: Hole| placement.at(layout.points[hole.index()]);
        let mut links = FxHashMap::default();
        for &[a, b] in &layout.links {
            let way = minus(at(b), at(a));
            let link = links
                .entry(way.map(|part| part.round() as i32))
                .or_insert_with(|| (self.link)(way));
            Placed::new(link, at(a)).draw(canvas);
        }
        problem.board().holes().for_each(|hole| Placed::new(&self.hole, at(hole)).draw(canvas));
        let marks = Marks::new(problem, design.peg_color);
        for goal in problem.target().rings().holes() {
            Placed::new(&(self.ring)(marks.color_for(goal)), at(goal)).draw(canvas);
        }
    }
}
