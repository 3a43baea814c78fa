//! The score curve. It is drawn once, and uncovered as the generations pass.

use image::RgbaImage;

use super::stage::{LEFT, RIGHT, Stage, TextStyle};
use crate::render::color::Color;
use crate::render::paint::{Point, Sprite, from_segment, length, minus};
use crate::render::scene::Placed;
use crate::render::svg::axis::Axis;

/// The left, top, right and bottom of the space between the axes.
const PLOT: [f32; 4] = [LEFT + 22.0, 385.0, RIGHT - 14.0, 446.0];
/// The room around that for the width of the lines.
const ROOM: f32 = 4.0;
const BEST: u32 = 0x2563ad;
const MEAN: u32 = 0x9b968b;
const MOVES: u32 = 0xb8540a;

struct Series {
    name: &'static str,
    color: Color,
    text_style: TextStyle,
    thickness: f32,
    /// Generations and values.
    points: Vec<(f64, f64)>,
    /// What marks how far the line has come.
    tip: Sprite,
}

pub(super) struct Curve<'a> {
    stage: &'a Stage<'a>,
    axes: [Axis; 2],
    lines: Vec<Series>,
    /// Beneath the cover, and above it.
    drawing: Vec<Placed>,
    labels: Vec<Placed>,
}

impl<'a> Curve<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let history = &stage.chronicle.history;
        let line = |name, color, thickness: f32, points| {
            let (color, text_style) =
                (stage.theme.line(color), TextStyle::bold(11.5, stage.theme.text(color)));
            let radius = 1.5 * thickness * stage.scale;
            let tip = Sprite::shade(radius, |point| color.inside(length(point) - radius));
            Series { name, color, text_style, thickness, points, tip }
        };
        let moves = history.series(|row| row.moves.map(f64::from));
        let meaning = stage.chronicle.run.game.problem().objective().score_meaning();
        let (second, label) = if moves.is_empty() {
            (
                line("average", MEAN, 1.4, history.series(|row| Some(row.mean))),
                format!("Score: {meaning}"),
            )
        } else {
            (line("moves", MOVES, 2.4, moves), format!("Moves, and score: {meaning}"))
        };
        let lines = vec![second, line("best", BEST, 2.4, history.best())];
        let highest =
            lines.iter().flat_map(|line| &line.points).map(|point| point.1).fold(1.0, f64::max);
        let axes = [Axis::of_run(&stage.chronicle.run), Axis::linear(&label, highest)];

        let mut curve = Self { stage, axes, lines, drawing: Vec::new(), labels: Vec::new() };
        curve.drawing = curve.lines.iter().map(|line| curve.draw(line)).collect();
        curve.labels = curve.labels();
        curve
    }

    /// `now` is a generation or, for a strategy that has none, an evaluation.
    pub fn up_to(&self, now: f64) -> Vec<Placed> {
        let (stage, [_, top, right, bottom]) = (self.stage, PLOT);
        let x = self.at((now, 0.0))[0];
        let cover = stage.veil([x, top - ROOM, right + ROOM, bottom + ROOM], 1.0);
        let tips = self.lines.iter().filter(|line| line.points[0].0 <= now).filter_map(|line| {
            // At a step of a staircase, the later corner counts.
            let exact = line.points.iter().rfind(|point| point.0 == now);
            let &(_, value) = exact.or(line.points.iter().find(|point| point.0 >= now))?;
            Some(Placed::new(&line.tip, stage.at(self.at((now, value)))))
        });
        self.drawing.iter().cloned().chain([cover]).chain(self.labels.clone()).chain(tips).collect()
    }

    fn at(&self, (x, y): (f64, f64)) -> Point {
        let ([left, top, right, bottom], [across, up]) = (PLOT, &self.axes);
        [
            left + (right - left) * across.share(x) as f32,
            bottom - (bottom - top) * up.share(y) as f32,
        ]
    }

    fn draw(&self, line: &Series) -> Placed {
        let (stage, [left, top, right, bottom]) = (self.stage, PLOT);
        let corner = stage.at([left - ROOM, top - ROOM]).map(f32::round);
        let [width, height] =
            minus(stage.at([right + ROOM, bottom + ROOM]), corner).map(|side| side as u32);
        let points: Vec<_> =
            line.points.iter().map(|&point| minus(stage.at(self.at(point)), corner)).collect();
        let radius = (line.thickness * stage.scale).max(stage.theme.hairline()) / 2.0;

        let mut image = RgbaImage::new(width, height);
        for (&a, &b) in points.iter().zip(&points[1..]) {
            let near = |axis: usize, end: u32| {
                let (low, high) = (a[axis].min(b[axis]) - radius, a[axis].max(b[axis]) + radius);
                low as u32..(high as u32 + 2).min(end)
            };
            for (x, y) in near(0, width).flat_map(|x| near(1, height).map(move |y| (x, y))) {
                let distance = length(from_segment([x as f32 + 0.5, y as f32 + 0.5], a, b));
                let ink = line.color.inside(distance - radius).pixel();
                if ink[3] > image[(x, y)][3] {
                    image[(x, y)] = ink;
                }
            }
        }
        let middle = [corner[0] + (width / 2) as f32, corner[1] + (height / 2) as f32];
        Placed::new(&Sprite::new(image), middle)
    }

    /// The grid, the numbers and the names.
    fn labels(&self) -> Vec<Placed> {
        let (stage, [left, top, right, bottom], [across, up]) = (self.stage, PLOT, &self.axes);
        let (mut labels, ticks) = (Vec::new(), stage.quiet(11.5));
        // The plot is low, so it has room for only some of the usual ticks.
        for (value, name) in up.ticks.iter().step_by(up.ticks.len().div_ceil(4)) {
            let y = self.at((0.0, *value))[1];
            // The grid lies over the lines, so it must be sheer.
            let color = stage.theme.label().faded(if *value == 0.0 { 0.52 } else { 0.13 });
            labels.push(stage.bar([left, y, right, y + 1.0], color));
            labels.extend(stage.write(ticks, name, [left - 7.0, y], 1.0));
        }
        for (value, name) in &across.ticks {
            labels.extend(stage.write(
                ticks,
                name,
                [self.at((*value, 0.0))[0], bottom + 10.0],
                0.5,
            ));
        }
        labels.extend(stage.write(
            ticks,
            &across.label,
            [(left + right) / 2.0, bottom + 23.0],
            0.5,
        ));
        labels.extend(stage.write(ticks, &up.label, [LEFT, top - 12.0], 0.0));
        let mut x = RIGHT;
        for line in &self.lines {
            labels.extend(stage.write(line.text_style, line.name, [x, top - 12.0], 1.0));
            x -= stage.width(line.text_style, line.name) + 12.0;
        }
        labels
    }
}
