//! Plots: lines, marks and legends.

use crate::render::color::Color;
use crate::render::svg::axis::Axis;
use crate::render::svg::figure::{
    CHARACTER, Figure, circle, heading, paint, quiet, rect, shortened, text,
};
use crate::render::theme::Theme;
use crate::words::lines_of;

/// Okabe and Ito's colors, which readers with any common color blindness can tell apart.
/// The ink's own color is the last of them.
const COLORS: [u32; 6] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
const LINE_HEIGHT: f64 = 19.0;

/// The color and dashes of the series with this index.
#[derive(Clone, Copy)]
pub(crate) struct Ink(pub usize);

impl Ink {
    pub const DARK: Self = Self(COLORS.len());
    /// How many differ in color, and not only in their dashes.
    pub const COLORS: usize = COLORS.len() + 1;

    fn color(self, theme: Theme) -> Color {
        COLORS.get(self.0 % Self::COLORS).map_or_else(|| theme.ink(), |&color| theme.line(color))
    }

    /// A strong background can push colors together, and then dashes must tell them apart.
    fn dashes(self, theme: Theme) -> &'static str {
        let mut taken: Vec<usize> = Vec::new();
        for series in 0..=self.0 % Self::COLORS {
            let is_alike = |earlier: usize| {
                let apart = |theme| Self(earlier).color(theme).distance(Self(series).color(theme));
                apart(theme) < 0.36_f32.min(0.95 * apart(Theme::Usual(Color::WHITE)))
            };
            let is_free =
                |&dashes: &usize| !(0..series).any(|one| taken[one] == dashes && is_alike(one));
            taken.push((0..DASHES.len()).find(is_free).unwrap_or(0));
        }
        DASHES[(self.0 / Self::COLORS + taken[taken.len() - 1]) % DASHES.len()]
    }

    fn stroke(self, theme: Theme) -> String {
        let (color, dashes) = (self.color(theme), self.dashes(theme));
        format!(
            r#"fill="none"{} stroke-width="2" stroke-dasharray="{dashes}" stroke-linejoin="round""#,
            paint("stroke", color)
        )
    }
}

/// A pair of axes, and what is drawn between them.
pub(crate) struct Chart {
    theme: Theme,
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
    pub fn new(theme: Theme, title: &str, x: Axis, y: Axis, size: [f64; 2]) -> Self {
        let widest = y.ticks.iter().map(|(_, name)| name.chars().count()).max().unwrap_or(0);
        // Charts of small numbers then line up under each other.
        let widest = widest.max(3);
        let left = widest as f64 * CHARACTER + if y.label.is_empty() { 18.0 } else { 40.0 };
        Self {
            theme,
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
    pub fn strip(theme: Theme, title: &str, x: Axis, size: [f64; 2]) -> Self {
        Self { left: 16.0, ..Self::new(theme, title, x, Axis::blank(size[1]), size) }
    }

    /// Rows from the top down, each under a name and a note. With the strip come the rows' middles,
    /// from which marks may reach 11 pixels.
    pub fn rows(
        theme: Theme,
        title: &str,
        x: Axis,
        captions: &[[String; 2]],
        width: f64,
    ) -> (Self, Vec<f64>) {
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
        let (mut chart, mut middles) = (Self::strip(theme, title, x, [width, height]), Vec::new());
        let (left, mut y) = (chart.left, Self::TOP);
        for caption in captions {
            chart.marks += &rule(theme, format!("M{left:.1} {y:.1}h{width}"));
            for line in lines(caption) {
                y += LINE;
                chart.marks += &text(left + 6.0, y, "start", "", &line);
            }
            chart.marks += &text(left + width - 4.0, y, "end", &quiet(theme), &caption[1]);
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
        self.marks +=
            &format!("<polyline points=\"{}\" {}/>\n", self.points(points), ink.stroke(self.theme));
    }

    /// A line that is too jagged to be as heavy as the others.
    pub fn faint_line(&mut self, points: &[(f64, f64)], ink: Ink) {
        let (points, stroke) = (self.points(points), self.paint("stroke", ink, 0.7));
        self.marks += &format!("<polyline points=\"{points}\" fill=\"none\"{stroke}/>\n");
    }

    pub fn area(&mut self, outline: &[(f64, f64)], ink: Ink) {
        let (points, fill) = (self.points(outline), self.paint("fill", ink, 0.22));
        self.marks += &format!("<polygon points=\"{points}\"{fill}/>\n");
    }

    /// A bar between two values of x, with the longest of some labels that fits into it.
    pub fn bar(&mut self, [from, to]: [f64; 2], y: f64, ink: Ink, labels: &[String]) {
        let ((left, middle), (right, _)) = (self.at((from, y)), self.at((to, y)));
        let (color, width) = (ink.color(self.theme), right - left);
        self.marks += &rect([left, middle - 11.0, (width - 1.0).max(0.5), 22.0], color);
        let fits = |label: &&String| label.chars().count() as f64 * CHARACTER <= width - 2.0;
        if let Some(label) = labels.iter().find(fits) {
            let attributes = format!(r#" font-size="12"{}"#, paint("fill", color.lettering()));
            self.marks += &text(left + width / 2.0, middle + 4.0, "middle", &attributes, label);
        }
    }

    pub fn dot(&mut self, point: (f64, f64), ink: Ink) {
        self.marks += &circle(self.at(point).into(), 2.0, &self.paint("fill", ink, 0.45));
    }

    /// Marks where a line ends, which may be where it starts.
    pub fn end(&mut self, point: (f64, f64), ink: Ink) {
        self.marks += &circle(self.at(point).into(), 3.5, &self.paint("fill", ink, 1.0));
    }

    /// Marks a point that is less than one with [`end`](Self::end).
    pub fn ring(&mut self, point: (f64, f64), ink: Ink) {
        let paints = paint("fill", self.theme.paper()) + &self.paint("stroke", ink, 1.0);
        self.marks += &circle(self.at(point).into(), 3.0, &(paints + r#" stroke-width="1.5""#));
    }

    fn paint(&self, part: &str, ink: Ink, opacity: f32) -> String {
        paint(part, ink.color(self.theme).faded(self.theme.sheer(opacity)))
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
            svg += &(rule(self.theme, format!("M{x:.1} {top}V{bottom}"))
                + &text(x, bottom + 18.0, "middle", "", name));
        }
        for (value, name) in &self.y.ticks {
            let y = self.at((self.x.least(), *value)).1;
            svg += &(rule(self.theme, format!("M{left:.1} {y:.1}H{right:.1}"))
                + &text(left - 8.0, y + 4.0, "end", "", name));
        }
        let stroke = paint("stroke", self.theme.label());
        svg + &format!("<path d=\"M{left:.1} {top}V{bottom}H{right:.1}\" fill=\"none\"{stroke}/>\n")
            + &text((left + right) / 2.0, bottom + 38.0, "middle", "", &self.x.label)
            + &text(
                -(top + bottom) / 2.0,
                18.0,
                "middle",
                " transform=\"rotate(-90)\"",
                &self.y.label,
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
            body.extend(ink.map(|ink| {
                format!("<path d=\"M{x:.1} {y:.1}h28\" {}/>\n", ink.stroke(self.theme))
            }));
            body += &text(x + 34.0, y + 4.0, "start", "", line);
        }
        let mut height = top + lines.len().div_ceil(columns) as f64 * (LINE_HEIGHT + 1.0) + 4.0;
        if let Some(footnote) = &self.footnote {
            body += &text(self.left, height + 12.0, "start", &quiet(self.theme), footnote);
            height += LINE_HEIGHT + 4.0;
        }
        Figure { title: self.title, size: [width.max(least_width), height], body }
    }
}

/// A name in a few lines of at most `room` characters.
fn fitted(name: &str, room: usize) -> Vec<String> {
    lines_of(&shortened(name, 2 * room), room).iter().map(|line| shortened(line, room)).collect()
}

fn rule(theme: Theme, path: String) -> String {
    format!("<path d=\"{path}\"{}/>\n", paint("stroke", theme.wash(0xe4e2dc)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_differ_in_color_or_else_in_dashes() {
        let inks = || (0..Ink::COLORS).map(Ink);
        assert!(inks().all(|ink| ink.dashes(Theme::Usual(Color::WHITE)) == "none"));
        for paper in [0x008080, 0xd0021b, 0x2563b0, 0x808080, 0x15151a, 0xffd700] {
            let theme = Theme::Solid(Color::hex(paper));
            for (a, b) in inks().flat_map(|a| inks().take(a.0).map(move |b| (a, b))) {
                let is_apart = a.color(theme).distance(b.color(theme)) >= 0.25;
                assert!(is_apart || a.dashes(theme) != b.dashes(theme), "{paper:06x}");
            }
        }
    }
}
