//! A board in black and white, with one arrow through a whole move. Lengths are in tenths of a
//! millimeter.

use crate::notation::{hole_label, is_numbered};
use crate::render::labels::{self, Label};
use crate::render::layout::Layout;
use crate::render::paint::{Point, between, length, minus};
use crate::render::svg::figure::{circle, text};
use crate::rules::{Hole, Jump, MarkedPeg, MarkedPegs, Position, Problem};
use crate::words::markup;

pub const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif""#;

/// In pitches: the radii of a peg and of an empty hole, and the length of an arrow's head.
const PEG: f64 = 0.34;
const HOLE: f64 = 0.15;
const HEAD: f32 = 0.6;

pub struct Diagram<'a> {
    problem: &'a Problem,
    layout: Layout,
    /// The columns' and rows' names, and how far they push the board right and down, in pitches.
    axes: Vec<Label>,
    shift: f32,
    /// The width and the height of it all, in pitches. Its origin is in the middle.
    pub size: [f64; 2],
}

impl<'a> Diagram<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (board, layout) = (problem.board(), Layout::new(problem.board()));
        let (axes, shift) = match is_numbered(board) {
            true => (Vec::new(), 0.0),
            false => (labels::axes(board, &layout, 0.78).concat(), 0.3),
        };
        let size = layout.reach.map(|reach| f64::from(2.0 * (reach + shift) + 1.0));
        Self { problem, layout, axes, shift, size }
    }

    /// How far right of the origin the holes' middle is.
    pub fn middle(&self, pitch: f64) -> f64 {
        self.at([0.0; 2], pitch)[0]
    }

    fn at(&self, point: Point, pitch: f64) -> [f64; 2] {
        point.map(|part| f64::from(part + self.shift) * pitch)
    }

    fn disc(&self, hole: Hole, radius: f64, pitch: f64, attributes: &str) -> String {
        circle(self.at(self.layout.points[hole.index()], pitch), radius * pitch, attributes)
    }

    /// What every panel has: the labels, and a ring around each hole of the goal, with the letter of
    /// its marked peg.
    pub fn markings(&self, pitch: f64) -> String {
        let ring = format!(r#" fill="none"{}"#, stroke(0.04, pitch));
        let rings =
            self.problem.target().rings().holes().map(|hole| self.disc(hole, 0.47, pitch, &ring));
        let beside = |(peg, letter): (MarkedPeg, char)| {
            (letter.to_string(), minus(self.layout.points[peg.end.index()], [-0.48, 0.46]))
        };
        let letters: Vec<_> = self.problem.aim().marked().iter().zip('A'..).map(beside).collect();
        let letters = (!letters.is_empty()).then(|| self.write(&letters, 0.4 * pitch, pitch));
        rings.chain(letters).collect::<String>() + &self.write(&self.axes, 0.55 * pitch, pitch)
    }

    /// Each hole's number in its place. They would clutter a panel that has pegs.
    pub fn numbers(&self, pitch: f64) -> String {
        let (board, points) = (self.problem.board(), self.layout.points.iter().copied());
        let numbers: Vec<_> =
            board.holes().map(|hole| hole_label(board, hole)).zip(points).collect();
        self.write(&numbers, if numbers.len() < 100 { 0.56 } else { 0.46 } * pitch, pitch)
    }

    /// The start with its markings, as one drawing to stand by itself. `more` goes on top of it.
    pub fn alone(&self, pitch: f64, more: &str) -> String {
        let (problem, board) = (self.problem, self.problem.board());
        let start = if is_numbered(board) {
            // An empty hole is as large as a peg here, to have room for its number.
            let holes = self.discs(board.full() ^ problem.start(), PEG, pitch);
            let label = |hole: Hole| (hole_label(board, hole), self.layout.points[hole.index()]);
            let unmarked = |&hole: &Hole| problem.aim().marked().number_in(hole).is_none();
            let labels: Vec<_> = board.holes().filter(unmarked).map(label).collect();
            format!("<g fill=\"none\"{}>\n{holes}</g>\n", stroke(0.012, pitch))
                + &self.pegs(problem.start(), pitch)
                + &self.write(&labels, if labels.len() < 100 { 0.38 } else { 0.32 } * pitch, pitch)
        } else {
            self.position(problem.start(), pitch)
        };
        // A ring around a peg must be seen at a glance here, so it is bolder than usual.
        let rings = self.discs(problem.target().rings(), 0.45, pitch);
        let start = format!("<g fill=\"none\"{}>\n{rings}</g>\n{start}", stroke(0.09, pitch));
        let [width, height] = self.size.map(|side| (side + 0.2) * pitch);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.1}mm\" height=\"{:.1}mm\" \
             viewBox=\"{:.1} {:.1} {width:.1} {height:.1}\" style=\"background: #fff\" role=\"img\" {FONT}>\n\
             <title>{}</title>\n{}{start}{}{more}</svg>\n",
            width / 10.0,
            height / 10.0,
            -width / 2.0,
            -height / 2.0,
            markup(&problem.title()),
            self.markings(pitch),
            self.letters(problem.aim().marked(), None, pitch),
        )
    }

    /// The pitch at which the drawing is about so long on its longer side, or else the least that
    /// is legible. It is never too wide for a page.
    pub fn pitch_for(&self, side: f64) -> f64 {
        let longer = self.size[0].max(self.size[1]) + 0.2;
        (side / longer).clamp(45.0, side / 5.0).min(1500.0 / longer).floor()
    }

    fn write(&self, labels: &[Label], size: f64, pitch: f64) -> String {
        let label = |(name, point): &Label| {
            let [x, y] = self.at(*point, pitch);
            text(x, y + 0.35 * size, "middle", "", name)
        };
        let labels: String = labels.iter().map(label).collect();
        format!("<g font-size=\"{size:.1}\">\n{labels}</g>\n")
    }

    /// Pegs are tinted and not solid, so that the eye finds the arrow first.
    pub fn position(&self, position: Position, pitch: f64) -> String {
        let holes = self.discs(self.problem.board().full() ^ position, HOLE, pitch);
        format!(
            "{}<g fill=\"none\"{}>\n{holes}</g>\n",
            self.pegs(position, pitch),
            stroke(0.04, pitch)
        )
    }

    fn pegs(&self, position: Position, pitch: f64) -> String {
        let (pegs, outline) = (self.discs(position, PEG, pitch), stroke(0.04, pitch));
        format!("<g class=\"pegs\" fill-opacity=\"0.3\"{outline}>\n{pegs}</g>\n")
    }

    fn discs(&self, holes: Position, radius: f64, pitch: f64) -> String {
        holes.holes().map(|hole| self.disc(hole, radius, pitch, "")).collect()
    }

    /// A letter on each marked peg. It is white on the peg that moves, which is black.
    pub fn letters(&self, marked: MarkedPegs, mover: Option<Hole>, pitch: f64) -> String {
        let letter = |(peg, letter): (MarkedPeg, char)| {
            let [x, y] = self.at(self.layout.points[peg.at?.index()], pitch);
            let fill = if peg.at == mover { "#fff" } else { "#000" };
            let attributes =
                format!(r#" font-size="{:.1}" font-weight="bold" fill="{fill}""#, 0.55 * pitch);
            Some(text(x, y + 0.2 * pitch, "middle", &attributes, &letter.to_string()))
        };
        marked.iter().zip('A'..).filter_map(letter).collect()
    }

    /// The peg that moves, and its way.
    pub fn arrow(&self, jumps: &[Jump], pitch: f64) -> String {
        let (first, last) = (jumps[0], jumps[jumps.len() - 1]);
        let point = |hole: Hole| self.layout.points[hole.index()];
        let place = |point| {
            let [x, y] = self.at(point, pitch);
            format!("{x:.1} {y:.1}")
        };
        // So many pitches from one end of a jump toward the other.
        let toward =
            |from: Point, to: Point, far: f32| between(from, to, far / length(minus(to, from)));

        // Round corners tell a turn from a crossing, where a sweep meets itself.
        let mut line = format!("M{}", place(point(first.from)));
        for pair in jumps.windows(2) {
            let [before, corner, after] = [pair[0].from, pair[0].to, pair[1].to].map(point);
            let [enter, leave] = [before, after].map(|end| place(toward(corner, end, 0.45)));
            line += &format!("L{enter}Q{} {leave}", place(corner));
        }
        let (from, to) = (point(last.from), point(last.to));
        // A sweep that ends where it has been stops short, or its own peg or line would hide the head.
        let short = if jumps.iter().any(|jump| jump.from == last.to) { PEG as f32 } else { 0.0 };
        let (tip, neck) = (toward(to, from, short), toward(to, from, short + HEAD));
        let [right, down] = minus(tip, neck).map(|part| 0.5 * part);
        let [one, other] = [[down, -right], [-down, right]].map(|aside| place(minus(neck, aside)));
        let (line, head) =
            (format!("{line}L{}", place(neck)), format!("M{}L{one}L{other}z", place(tip)));

        format!(
            "<path class=\"arrow\" d=\"{line}\" fill=\"none\"{}/>\n<path d=\"{head}\"/>\n{}",
            stroke(0.17, pitch),
            self.disc(first.from, PEG + 0.03, pitch, "")
        )
    }
}

fn stroke(width: f64, pitch: f64) -> String {
    format!(r##" stroke="#000" stroke-width="{:.1}""##, width * pitch)
}
