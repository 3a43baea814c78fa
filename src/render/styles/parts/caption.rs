//! The line under a position: the jump's number, where it goes, and the pegs left.

use image::RgbaImage;

use crate::notation::hole_label;
use crate::render::design::Design;
use crate::render::lettering::Pen;
use crate::render::paint::{Point, Sprite, from_segment, length};
use crate::render::scene::Placed;
use crate::render::steps::{best_possible_briefly, headline};
use crate::render::theme::Theme;
use crate::rules::Game;
use crate::words::counted;

/// A picture needs this many pixels for a brief caption, and for a full one.
const BRIEF: u32 = 160;
const FULL: u32 = 340;

pub struct Caption {
    design: Design,
    /// The height of its letters in pixels.
    letters: f32,
    quiet: Pen,
    strong: Pen,
}

impl Caption {
    pub fn new(design: &Design) -> Self {
        let (letters, theme) = ((0.036 * design.size as f32).max(13.0), design.theme.plate());
        let (quiet, strong) =
            (Pen::regular(letters, theme.label()), Pen::bold(letters, theme.ink()));
        Self { design: *design, letters, quiet, strong }
    }

    fn is_shown(&self) -> bool {
        !self.design.is_bare && self.design.size >= BRIEF
    }

    pub fn height(&self) -> f32 {
        if self.is_shown() {
            (2.36 * self.letters).min(0.13 * self.design.size as f32)
        } else {
            0.0
        }
    }

    fn at(&self, share: f32) -> Point {
        let size = self.design.size as f32;
        [share * size, size - 0.56 * self.height()]
    }

    /// Draws what the caption is written on.
    pub fn draw_plate(&self, canvas: &mut RgbaImage) {
        if self.is_shown() {
            let ends = if self.design.size >= FULL { [0.05, 0.95] } else { [0.09, 0.91] };
            plate(ends.map(|end| self.at(end)), 0.8 * self.letters, self.design.theme, canvas);
        }
    }

    /// The caption of the position after so many jumps, which tells of the jump to come. It should
    /// name holes only if the picture labels them.
    pub fn write(&mut self, game: &Game, played: usize, names_holes: bool) -> Vec<Placed> {
        if !self.is_shown() {
            return Vec::new();
        }
        let (board, jumps, number) = (game.problem().board(), game.jumps(), played + 1);
        // Three digits leave no room for the word.
        let word = if jumps.len() < 100 { "Jump " } else { "" };
        let sweep = game.problem().aim().sweep_of(jumps).len();
        let count = match (number + sweep).saturating_sub(jumps.len()) {
            0 => format!("{word}{number} of {}", jumps.len()),
            swept => format!("Sweep {swept} of {sweep}"),
        };
        let way = jumps.get(played).filter(|_| names_holes).map(|jump| {
            let [from, to] = [jump.from, jump.to].map(|hole| hole_label(board, hole));
            format!("{from} → {to} {}", jump.direction)
        });
        let is_over = played == jumps.len();
        let [left, middle, right] = [0.05, 0.5, 0.95].map(|share| self.at(share));
        // A game that has not begun is a picture of its problem.
        if jumps.is_empty() && (self.design.is_still || !game.is_finished()) {
            return self.quiet.write(&counted(game.position().pegs(), "peg"), middle, 0.5);
        }
        if self.design.size < FULL {
            let brief = way.map_or(count, |way| format!("{number}. {way}"));
            return self.quiet.write(&if is_over { headline(game) } else { brief }, middle, 0.5);
        }
        let (count, way) = match is_over {
            true => {
                let best = best_possible_briefly(game).map(|best| format!("Best: {best}"));
                (best.unwrap_or(counted(game.moves().count(), "move")), headline(game))
            }
            false => (count, way.unwrap_or_default()),
        };
        let pegs = format!("{} left", counted(game.positions()[played].pegs(), "peg"));
        [
            self.quiet.write(&count, left, 0.0),
            self.strong.write(&way, middle, 0.5),
            self.quiet.write(&pegs, right, 1.0),
        ]
        .concat()
    }
}

/// Draws a strip with round ends for words to stand on, if the theme has no ground of its own.
pub fn plate([start, end]: [Point; 2], radius: f32, theme: Theme, canvas: &mut RgbaImage) {
    if theme.is_transparent() {
        let half = [0, 1].map(|axis| (end[axis] - start[axis]) / 2.0);
        let edge = |p| length(from_segment(p, half.map(|part| -part), half)) - radius.round();
        let color = theme.plate().paper();
        let strip = Sprite::shade_box(half.map(|part| part + radius), |p| color.inside(edge(p)));
        Placed::new(&strip, [start[0] + half[0], start[1] + half[1]]).draw(canvas);
    }
}
