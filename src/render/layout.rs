//! Where a board's holes and its outline lie, in units of the distance between holes.

use super::paint::{Point, dot, from_segment, length, minus};
use crate::rules::{Board, Hole, Lattice};
use crate::sorting::distinct;

pub(crate) struct Layout {
    /// Each hole's place, with the middle of the board's extent at 0.
    pub points: Vec<Point>,
    /// Half the width and half the height between the outermost holes.
    pub reach: Point,
    /// The pairs of neighboring holes that some jump runs along.
    pub links: Vec<[Hole; 2]>,
    /// The corners of a convex polygon, clockwise as drawn. A round board has one, its center.
    pub corners: Vec<Point>,
    /// How far a wooden board reaches past those corners.
    pub rim: f32,
}

impl Layout {
    pub fn new(board: &Board) -> Self {
        let points: Vec<_> =
            board.holes().map(|hole| board.lattice().point(board.cell(hole))).collect();
        let end = |pick: fn(f32, f32) -> f32| {
            [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(points[0][axis], pick))
        };
        let reach = minus(end(f32::max), end(f32::min)).map(|span| span / 2.0);
        let middle = minus(end(f32::max), reach);
        let points: Vec<_> = points.iter().map(|&point| minus(point, middle)).collect();

        let pairs =
            board.jumps().iter().map(|jump| [jump.from.min(jump.over), jump.from.max(jump.over)]);
        let links = distinct(pairs);

        let farthest = points.iter().copied().map(length).fold(0.0, f32::max);
        let is_round =
            board.lattice() != Lattice::Triangular && farthest <= 1.1 * reach[0].min(reach[1]);
        let (corners, rim) =
            if is_round { (vec![[0.0; 2]], farthest + 0.92) } else { (hull(&points), 0.85) };
        Self { points, reach, links, corners, rim }
    }

    /// How far a point is outside the wooden board, and which way is out.
    pub(super) fn edge(&self, point: Point) -> (f32, Point) {
        let mut nearest = [f32::MAX.sqrt() / 2.0, 0.0];
        let mut is_inside = self.corners.len() > 2;
        for (&a, &b) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            let way = from_segment(point, a, b);
            nearest = if dot(way, way) < dot(nearest, nearest) { way } else { nearest };
            is_inside &= turn(a, b, point) >= 0.0;
        }
        let distance = if is_inside { 0.0 } else { length(nearest) };
        (distance - self.rim, nearest.map(|part| part / length(nearest).max(1e-6)))
    }

    /// Half the width and half the height of the wooden board.
    pub fn wood_reach(&self) -> Point {
        let reach = |axis: usize| self.corners.iter().map(|c| c[axis].abs()).fold(0.0, f32::max);
        [reach(0) + self.rim, reach(1) + self.rim]
    }
}

fn turn(a: Point, b: Point, c: Point) -> f32 {
    let ([x, y], onward) = (minus(b, a), minus(c, a));
    dot([-y, x], onward)
}

/// Andrew's monotone chain, on points that are in reading order already.
fn hull(points: &[Point]) -> Vec<Point> {
    let side = |points: &mut dyn Iterator<Item = &Point>| {
        let mut chain: Vec<Point> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if turn(a, b, point) < 1e-3) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.truncate(chain.len().max(2) - 1);
        chain
    };
    [side(&mut points.iter()), side(&mut points.iter().rev())].concat()
}

/// A layout's place on a square picture, above the caption.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// Pixels between neighboring holes.
    pub pitch: f32,
    pub middle: Point,
}

impl Placement {
    /// The largest that shows `reach` around the middle and leaves `caption` pixels below.
    pub fn fitting(reach: Point, size: f32, caption: f32) -> Self {
        let room = [size / 2.0, (size - caption) / 2.0];
        let pitch = (room[0] / reach[0]).min(room[1] / reach[1]).min(size / 5.5);
        // Sprites sit on whole pixels, so only a whole pitch spaces them evenly.
        Self {
            pitch: if pitch > 8.0 { pitch.floor() } else { pitch },
            middle: room.map(f32::round),
        }
    }

    /// The same for a small picture with no caption, where even spacing matters the more.
    pub fn snug(reach: Point, side: u32) -> Self {
        let Self { pitch, middle } = Self::fitting(reach, side as f32, 0.0);
        Self { pitch: if pitch > 4.0 { pitch.floor() } else { pitch }, middle }
    }

    /// Each hole's place in the picture.
    pub fn holes(self, layout: &Layout) -> Vec<Point> {
        layout.points.iter().map(|&point| self.at(point)).collect()
    }

    pub fn at(self, [x, y]: Point) -> Point {
        [self.middle[0] + x * self.pitch, self.middle[1] + y * self.pitch]
    }
}
