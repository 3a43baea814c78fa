//! What every scene is drawn with. Places are given on a square of 480, and scaled to the picture.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::narration::Narration;
use crate::chronicle::{Chronicle, Member, Source};
use crate::evolution::{Generation, Strategy};
use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::lettering::{Pen, SMALLEST_LETTERS};
use crate::render::paint::{Point, Sprite, length};
use crate::render::scene::{Placed, Scene};
use crate::render::strip;
use crate::render::styles::Style;
use crate::render::styles::parts::miniature::Miniature;
use crate::render::svg::figure::shortened;
use crate::render::theme::Theme;
use crate::words::{counted, grouped};

pub(super) const SIDE: f32 = 480.0;
pub(super) const LEFT: f32 = 13.0;
pub(super) const RIGHT: f32 = SIDE - LEFT;
/// The size of the largest letters, and the height that the heading takes.
const TITLE: f32 = 26.0;
const HEADING: f32 = 84.0;

/// The middle of a place in a grid of `count` places, centered across and around a height.
pub(super) fn in_grid(place: usize, count: usize, columns: usize, stride: Point, y: f32) -> Point {
    let offset = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
    [
        SIDE / 2.0 + stride[0] * offset(place % columns, columns),
        y + stride[1] * offset(place / columns, count.div_ceil(columns)),
    ]
}

/// A kind of lettering.
#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub size: f32,
    pub is_bold: bool,
    pub color: Color,
}

impl TextStyle {
    pub const fn bold(size: f32, color: Color) -> Self {
        Self { size, is_bold: true, color }
    }
}

/// What tells pens apart: the size in quarter pixels, the weight and the color.
type PenKey = (u32, bool, [u8; 4]);

pub(super) struct Stage<'a> {
    pub chronicle: &'a Chronicle,
    /// Pixels for each unit of the square.
    pub scale: f32,
    pub theme: Theme,
    style: Style,
    design: Design,
    pens: RefCell<FxHashMap<PenKey, Pen>>,
}

impl<'a> Stage<'a> {
    pub fn new(chronicle: &'a Chronicle, style: Style, design: &Design) -> Self {
        let (scale, theme) = (design.size as f32 / SIDE, design.theme);
        Self { chronicle, scale, theme, style, design: *design, pens: RefCell::default() }
    }

    /// Without a heading, the rest moves up to the middle.
    pub fn scene(&self, sprites: Vec<Placed>, delay: u16) -> Scene {
        let rise =
            if self.can_write(self.strong(TITLE)) { 0.0 } else { HEADING / 2.0 * self.scale };
        Scene { sprites: sprites.into_iter().map(|one| one.raised(rise as i32)).collect(), delay }
    }

    pub fn miniature(&self, side: f32) -> Miniature {
        // An even side puts the board's middle between pixels, where a sprite has its own.
        let design = Design { size: 2 * (side * self.scale / 2.0) as u32, ..self.design };
        (self.style.painter().miniature)(self.chronicle.run.game.problem(), &design)
    }

    /// One bit of opacity breaks thin letters, so on nothing all are bold.
    pub fn quiet(&self, size: f32) -> TextStyle {
        TextStyle { size, is_bold: self.theme.is_transparent(), color: self.theme.label() }
    }

    pub fn plain(&self, size: f32) -> TextStyle {
        TextStyle { color: self.theme.ink(), ..self.quiet(size) }
    }

    pub fn strong(&self, size: f32) -> TextStyle {
        TextStyle::bold(size, self.theme.ink())
    }

    pub fn at(&self, point: Point) -> Point {
        point.map(|part| part * self.scale)
    }

    /// A rectangle that is at least a pixel wide and high.
    pub fn bar(&self, [left, top, right, bottom]: [f32; 4], color: Color) -> Placed {
        let ([left, top], [right, bottom]) = (self.at([left, top]), self.at([right, bottom]));
        Placed::bar([[left, top], [right.max(left + 1.0), bottom.max(top + 1.0)]], color)
    }

    /// Fades out a rectangle by a share.
    pub fn veil(&self, [left, top, right, bottom]: [f32; 4], share: f32) -> Placed {
        Placed::veil([self.at([left, top]), self.at([right, bottom])], self.theme.paper(), share)
    }

    /// A rectangle with round corners, which is hollow if its line is thin.
    pub fn frame(&self, size: Point, line: f32, color: Color) -> Sprite {
        let half = self.at(size).map(|part| (part / 2.0).round());
        let (corner, line) = (6.0 * self.scale, (line * self.scale).max(1.0));
        Sprite::shade_box(half, |point| {
            let past = [0, 1].map(|axis| point[axis].abs() - half[axis] + corner);
            let edge =
                length(past.map(|part| part.max(0.0))) + past[0].max(past[1]).min(0.0) - corner;
            color.inside(edge.max(-edge - line))
        })
    }

    fn with_pen<T>(&self, text_style: TextStyle, work: impl FnOnce(&mut Pen) -> T) -> T {
        let TextStyle { size, is_bold, color } = text_style;
        let quarters = (4.0 * size * self.scale) as u32;
        let pen = if is_bold { Pen::bold } else { Pen::regular };
        let new = || pen(quarters as f32 / 4.0, color);
        work(self.pens.borrow_mut().entry((quarters, is_bold, color.pixel().0)).or_insert_with(new))
    }

    pub fn width(&self, text_style: TextStyle, text: &str) -> f32 {
        self.with_pen(text_style, |pen| pen.width(text)) / self.scale
    }

    pub fn can_write(&self, text_style: TextStyle) -> bool {
        !self.design.is_bare && text_style.size * self.scale >= SMALLEST_LETTERS
    }

    /// Places a text with the share `anchor` of its width to the left of a point.
    pub fn write(
        &self,
        text_style: TextStyle,
        text: &str,
        point: Point,
        anchor: f32,
    ) -> Vec<Placed> {
        if !self.can_write(text_style) {
            return Vec::new();
        }
        self.with_pen(text_style, |pen| pen.write(text, self.at(point), anchor))
    }

    /// A text style that is made smaller, if need be, so that a text fits a width.
    pub fn fitting(&self, text_style: TextStyle, text: &str, width: f32) -> TextStyle {
        TextStyle {
            size: text_style.size * (width / self.width(text_style, text)).min(1.0),
            ..text_style
        }
    }

    /// The top of every scene: the generation, the run, and what is happening.
    pub fn heading(&self, generation: Generation, narration: &Narration) -> Vec<Placed> {
        let title = format!("Generation {}", grouped(generation.number));
        self.titled(title, counted(generation.evaluations, "evaluation"), narration)
    }

    /// The same with any title, and a remark under the run's name.
    pub fn titled(&self, title: String, remark: String, narration: &Narration) -> Vec<Placed> {
        let lead =
            if narration.is_good_news { self.theme.text(strip::GAIN) } else { self.theme.ink() };
        let lines = [
            (self.strong(TITLE), title, [LEFT, 23.0], 0.0, 235.0),
            (self.quiet(13.0), self.run_name(), [RIGHT, 15.0], 1.0, 210.0),
            (self.quiet(13.0), remark, [RIGHT, 31.0], 1.0, 210.0),
            (TextStyle::bold(16.5, lead), narration.lead.clone(), [LEFT, 55.0], 0.0, RIGHT - LEFT),
            (self.plain(15.0), narration.detail.clone(), [LEFT, 74.0], 0.0, RIGHT - LEFT),
        ];
        let write =
            |(text_style, text, point, anchor, width): (TextStyle, String, Point, f32, f32)| {
                self.write(self.fitting(text_style, &text, width), &text, point, anchor)
            };
        lines.into_iter().flat_map(write).collect()
    }

    /// Such as `english, seed 42`. A name that the font would show as boxes is left out.
    fn run_name(&self) -> String {
        let run = &self.chronicle.run;
        let strategy = (run.settings.strategy != Strategy::Classic).then(|| run.strategy_name());
        let names = [run.game.problem().name()].into_iter().chain(strategy.as_deref());
        let names = names.filter(|name| self.with_pen(self.quiet(13.0), |pen| pen.knows(name)));
        let parts: Vec<_> =
            names.map(|name| shortened(name, 16)).chain([format!("seed {}", run.seed)]).collect();
        parts.join(", ")
    }

    /// A walk's jumps from left to right, underlined from where it was lost. A walk that leaves one
    /// peg fills the rectangle.
    pub fn strip(
        &self,
        walk: &Member,
        sources: &[Source],
        [left, top, right, bottom]: [f32; 4],
    ) -> Vec<Placed> {
        let most = strip::most_jumps(self.chronicle.run.game.problem());
        let jump = (right - left) / most as f32;
        let x = |place: usize| left + jump * place as f32;
        // Where there is room, a gap shows each jump. Otherwise a mutation is widened to be seen.
        let gap = if jump >= 5.0 { 1.0 } else { 0.0 };
        let (mut bars, mut place) = (Vec::new(), 0);
        for run in sources.chunk_by(|a, b| a == b && gap == 0.0) {
            let (from, to) = (x(place), x(place + run.len()) - gap);
            let from = if run[0] == Source::Mutated { from.min(to - 3.0) } else { from };
            bars.push(self.bar([from, top, to, bottom], strip::key(run[0]).color(self.theme)));
            place += run.len();
        }
        for (places, key) in strip::underlines(self.chronicle, walk) {
            let area = [x(places.start), bottom + 1.0, x(places.end) - gap, bottom + 4.0];
            bars.push(self.bar(area, key.color(self.theme)));
        }
        bars
    }
}
