//! Words as sprites, and the caption under a position.

use ab_glyph::{Font, FontRef, ScaleFont};
use image::{GrayImage, Luma, RgbaImage};
use imageproc::drawing::draw_text_mut;
use rustc_hash::FxHashMap;

use super::paint::{Color, Point, Sprite};
use super::scene::Placed;
use super::steps::rating_name;
use crate::rules::{Game, Hole, Jump, Lattice};
use crate::words::counted;

/// One font, size and color. Each word is drawn once.
pub(super) struct Pen {
    font: FontRef<'static>,
    size: f32,
    color: Color,
    words: FxHashMap<String, Sprite>,
}

impl Pen {
    pub fn regular(size: f32, color: Color) -> Self {
        Self::new(dejavu::sans::regular(), size, color)
    }

    pub fn bold(size: f32, color: Color) -> Self {
        Self::new(dejavu::sans::bold(), size, color)
    }

    fn new(font: &'static [u8], size: f32, color: Color) -> Self {
        let font = FontRef::try_from_slice(font).expect("the embedded font is valid");
        Self { font, size, color, words: FxHashMap::default() }
    }

    /// Whether the font has all the letters of a text.
    pub fn knows(&self, text: &str) -> bool {
        text.chars().all(|c| self.font.glyph_id(c).0 != 0)
    }

    pub fn width(&self, text: &str) -> f32 {
        let font = self.font.as_scaled(self.size);
        text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum()
    }

    fn draw(&self, word: &str) -> Sprite {
        let even = |extent: f32| 2 * (extent / 2.0).ceil() as u32 + 2;
        let (width, height) = (even(self.width(word)), even(self.size));
        let mut mask = GrayImage::new(width, height);
        draw_text_mut(&mut mask, Luma([255]), 1, 1, self.size, &self.font, word);
        let ink = |x, y| self.color.faded(f32::from(mask[(x, y)].0[0]) / 255.0).pixel();
        Sprite::new(RgbaImage::from_fn(width, height, ink))
    }

    /// Places a text with the share `anchor` of its width to the left of a point.
    pub fn write(&mut self, text: &str, [x, y]: Point, anchor: f32) -> Vec<Placed> {
        let (mut left, mut placed) = (x - anchor * self.width(text), Vec::new());
        for word in text.split(' ') {
            if !self.words.contains_key(word) {
                self.words.insert(word.to_owned(), self.draw(word));
            }
            let sprite = &self.words[word];
            placed.push(Placed::new(sprite, [left - 1.0 + (sprite.image().width() / 2) as f32, y]));
            left += self.width(word) + self.width(" ");
        }
        placed
    }
}

/// The line under a position: the jump's number, where it goes, and the pegs left.
pub(super) struct Caption {
    size: f32,
    is_brief: bool,
    quiet: Pen,
    strong: Pen,
}

impl Caption {
    /// A brief caption has larger letters and fewer words, for a small picture.
    pub fn new(size: f32, is_brief: bool, quiet: Color, strong: Color) -> Self {
        let letters = size * if is_brief { 0.066 } else { 0.036 };
        Self {
            size,
            is_brief,
            quiet: Pen::regular(letters, quiet),
            strong: Pen::bold(letters, strong),
        }
    }

    pub fn height(&self) -> f32 {
        self.size * if self.is_brief { 0.13 } else { 0.085 }
    }

    /// The caption of the position after so many jumps, which tells of the jump to come.
    pub fn write(&mut self, game: &Game, played: usize) -> Vec<Placed> {
        let (board, jumps) = (game.problem().board(), game.jumps());
        let name = |hole: Hole| match board.lattice() {
            Lattice::Triangular => hole.number().to_string(),
            _ => board.cell(hole).to_string(),
        };
        let pegs = format!("{} left", counted(game.positions()[played].pegs(), "peg"));
        let rating = rating_name(game);
        let (number, y) = (played + 1, self.size - 0.6 * self.height());
        let way =
            |jump: &Jump| format!("{} → {} {}", name(jump.from), name(jump.to), jump.direction);
        if self.is_brief {
            let text = jumps.get(played).map_or(rating, |jump| format!("{number}. {}", way(jump)));
            return self.quiet.write(&text, [self.size / 2.0, y], 0.5);
        }
        let (left, middle) = match jumps.get(played) {
            Some(jump) => (format!("Jump {number} of {}", jumps.len()), way(jump)),
            None => (counted(game.moves().count(), "move"), rating),
        };
        [
            self.quiet.write(&left, [0.04 * self.size, y], 0.0),
            self.strong.write(&middle, [0.51 * self.size, y], 0.5),
            self.quiet.write(&pegs, [0.96 * self.size, y], 1.0),
        ]
        .concat()
    }
}
