//! Plots: lines, marks and legends.

use super::axis::Axis;
use super::figure::{CHARACTER, Figure, QUIET, heading, shortened, text};
use crate::words::lines_of;

/// Okabe and Ito's colors, which readers with any common color blindness can tell apart.
const COLORS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
const LINE_HEIGHT: f64 = 19.0;

/// The color and dashes of the series with this index.
#[derive(Clone, Copy)]
pub(crate) struct Ink(pub usize);

impl Ink {
    pub const DARK: Self = Self(COLORS.len() - 1);
    /// How many differ in color, and not only in their dashes.
    pub const COLORS: usize = COLORS.len();

    fn color(self) -> &'static str {
        COLORS[self.0 % COLORS.len()]
    }

    fn stroke(self) -> String {
        let dashes = DASHES[self.0 / COLORS.len() % DASHES.len()];
        format!(
            r#"fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{dashes}" stroke-linejoin="round""#,
            self.color()
        )
    }
}

/// A pair of axes, and what is drawn between them.
pub(crate) struct Chart {
    x: Axis,
    y: Axis,
    left: f64,
    size: [f64; 2],
    title: String,
    marks: String,
    legend: Vec<(String, Option<Ink>)>,
    footnote: Option<String>,
}

impl Chart {
    const TOP: f64 = 38.0;

    /// `size` is that of the space between the axes.
    pub fn new(title: &str, x: Axis, y: Axis, size: [f64; 2]) -> Self {
        let widest = y.ticks.iter().map(|(_, name)| name.chars().count()).max().unwrap_or(0);
        // Charts of small numbers then line up under each other.
        let widest = widest.max(3);
        let left = widest as f64 * CHARACTER + if y.label.is_empty() { 18.0 } else { 40.0 };
        Self {
            x,
            y,
            left,
            size,
            title: title.to_owned(),
            marks: String::new(),
            legend: Vec::new(),
            footnote: None,
        }
    }

    /// A chart whose heights mean nothing, and are given in pixels from the bottom.
    pub fn strip(title: &str, x: Axis, size: [f64; 2]) -> Self {
        Self { left: 16.0, ..Self::new(title, x, Axis::blank(size[1]), size) }
    }

    /// Rows from the top down, each under a name and a note. With the strip come the rows' middles,
    /// from which marks may reach 11 pixels.
    pub fn rows(title: &str, x: Axis, captions: &[[String; 2]], width: f64) -> (Self, Vec<f64>) {
        const LINE: f64 = 16.0;
        const MARKS: f64 = 32.0;
        let room = (width / CHARACTER) as usize;
        // The note ends the name's last line, or else has one of its own.
        let lines = |[name, note]: &[String; 2]| {
            let mut lines = fitted(name, room);
            let taken = lines.last().map_or(0, |line| line.chars().count());
            lines.extend((taken + note.chars().count() > room).then(String::new));
            lines
        };
        let height: f64 = captions.iter().map(|row| lines(row).len() as f64 * LINE + MARKS).sum();
        let (mut chart, mut middles) = (Self::strip(title, x, [width, height]), Vec::new());
        let (left, mut y) = (chart.left, Self::TOP);
        for caption in captions {
            chart.marks += &rule(format!("M{left:.1} {y:.1}h{width}"));
            for line in lines(caption) {
                y += LINE;
                chart.marks += &text(left + 6.0, y, "start", "", &line);
            }
            chart.marks += &text(left + width - 4.0, y, "end", QUIET, &caption[1]);
            middles.push(Self::TOP + height - y - MARKS / 2.0);
            y += MARKS;
        }
        (chart, middles)
    }

    fn at(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            self.left + self.x.share(x) * self.size[0],
            Self::TOP + (1.0 - self.y.share(y)) * self.size[1],
        )
    }

    fn points(&self, points: &[(f64, f64)]) -> String {
        let placed = points.iter().map(|&point| self.at(point));
        let mut points: Vec<_> = placed.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        points.dedup();
        points.join(" ")
    }

    pub fn line(&mut self, points: &[(f64, f64)], ink: Ink) {
        self.marks += &format!("<polyline points=\"{}\" {}/>\n", self.points(points), ink.stroke());
    }

    /// A line that is too jagged to be as heavy as the others.
    pub fn faint_line(&mut self, points: &[(f64, f64)], ink: Ink) {
        let (points, color) = (self.points(points), ink.color());
        self.marks += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{color}\" opacity=\"0.7\"/>\n"
        );
    }

    pub fn area(&mut self, outline: &[(f64, f64)], ink: Ink) {
        let (points, color) = (self.points(outline), ink.color());
        self.marks +=
            &format!("<polygon points=\"{points}\" fill=\"{color}\" fill-opacity=\"0.22\"/>\n");
    }

    pub fn dot(&mut self, point: (f64, f64), ink: Ink) {
        let ((x, y), color) = (self.at(point), ink.color());
        self.marks += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2\" fill=\"{color}\" fill-opacity=\"0.45\"/>\n"
        );
    }

    /// Marks where a line ends, which may be where it starts.
    pub fn end(&mut self, point: (f64, f64), ink: Ink) {
        let ((x, y), color) = (self.at(point), ink.color());
        self.marks +=
            &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{color}\"/>\n");
    }

    /// Marks a point that is less than one with [`end`](Self::end).
    pub fn ring(&mut self, point: (f64, f64), ink: Ink) {
        let ((x, y), color) = (self.at(point), ink.color());
        self.marks += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\" fill=\"#fff\" stroke=\"{color}\" stroke-width=\"1.5\"/>\n"
        );
    }

    /// A line of text under the legend.
    pub fn footnote(&mut self, footnote: &str) {
        self.footnote = Some(footnote.to_owned());
    }

    pub fn name(&mut self, name: &str, ink: Ink) {
        self.legend.push((name.to_owned(), Some(ink)));
    }

    /// An entry in the legend for a series that is not drawn.
    pub fn remark(&mut self, remark: &str) {
        self.legend.push((remark.to_owned(), None));
    }

    fn axes(&self) -> String {
        let ((left, bottom), (right, top)) =
            (self.at((self.x.least(), self.y.least())), self.at((self.x.most(), self.y.most())));
        let mut svg = String::new();
        for (value, name) in &self.x.ticks {
            let x = self.at((*value, self.y.least())).0;
            svg += &(rule(format!("M{x:.1} {top}V{bottom}"))
                + &text(x, bottom + 18.0, "middle", "", name));
        }
        for (value, name) in &self.y.ticks {
            let y = self.at((self.x.least(), *value)).1;
            svg += &(rule(format!("M{left:.1} {y:.1}H{right:.1}"))
                + &text(left - 8.0, y + 4.0, "end", "", name));
        }
        svg + &format!(
            "<path d=\"M{left:.1} {top}V{bottom}H{right:.1}\" fill=\"none\" stroke=\"#77736b\"/>\n"
        ) + &text((left + right) / 2.0, bottom + 38.0, "middle", "", self.x.label)
            + &text(
                -(top + bottom) / 2.0,
                18.0,
                "middle",
                " transform=\"rotate(-90)\"",
                self.y.label,
            )
    }

    /// The drawing with its legend below, and `margin` to its right for notes.
    pub fn finish(self, margin: f64) -> Figure {
        const SAMPLE: f64 = 52.0;
        let (width, top) = (self.left + self.size[0] + margin, Self::TOP + self.size[1] + 50.0);
        let room = ((width - SAMPLE) / CHARACTER) as usize;
        let entry = |(name, ink): &(String, Option<Ink>)| {
            // Only the first line of a long name has the ink beside it.
            fitted(name, room).into_iter().zip([*ink].into_iter().chain(std::iter::repeat(None)))
        };
        let lines: Vec<_> = self.legend.iter().flat_map(entry).collect();
        let widest = lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
        let column = widest as f64 * CHARACTER + SAMPLE;
        let indent = if self.left + column <= width { self.left } else { 10.0 };
        let is_wrapped = lines.len() > self.legend.len();
        let columns = if is_wrapped { 1 } else { (((width - indent) / column) as usize).max(1) };
        let (heading, least_width) = heading(&self.title);
        let mut body = self.axes() + &heading + &self.marks;
        for (index, (line, ink)) in lines.iter().enumerate() {
            let x = indent + (index % columns) as f64 * column;
            let y = top + 10.0 + (index / columns) as f64 * LINE_HEIGHT;
            body.extend(
                ink.map(|ink| format!("<path d=\"M{x:.1} {y:.1}h28\" {}/>\n", ink.stroke())),
            );
            body += &text(x + 34.0, y + 4.0, "start", "", line);
        }
        let mut height = top + lines.len().div_ceil(columns) as f64 * (LINE_HEIGHT + 1.0) + 4.0;
        if let Some(footnote) = &self.footnote {
            body += &text(self.left, height + 12.0, "start", QUIET, footnote);
            height += LINE_HEIGHT + 4.0;
        }
        Figure { title: self.title, size: [width.max(least_width), height], body }
    }
}

/// A name in a few lines of at most `room` characters.
fn fitted(name: &str, room: usize) -> Vec<String> {
    lines_of(&shortened(name, 2 * room), room).iter().map(|line| shortened(line, room)).collect()
}

fn rule(path: String) -> String {
    format!("<path d=\"{path}\" stroke=\"#e4e2dc\"/>\n")
}
