//! Words as sprites.

use ab_glyph::{Font, FontRef, ScaleFont};
use image::{GrayImage, Luma};
use imageproc::drawing::draw_text_mut;
use rustc_hash::FxHashMap;

use super::color::Color;
use super::paint::{Point, Sprite};
use super::scene::Placed;

/// Smaller letters than this, in pixels from ascender to descender, cannot be read and are left out.
pub(super) const SMALLEST_LETTERS: f32 = 8.0;

// DejaVu Sans 2.37, less what would be a quarter of the static page and is never drawn. Both come from
// `pyftsubset --no-hinting --layout-features= --legacy-kern --name-IDs='*' --drop-tables+=MATH`.
/// With `--unicodes='*'`, since it writes users' names.
const REGULAR: &[u8] = include_bytes!("fonts/regular.ttf");
/// With `--unicodes=20-7e,a0-ff,2010-2027,2190-2193`, since it writes only peglab's own words.
const BOLD: &[u8] = include_bytes!("fonts/bold.ttf");

/// One font, size and color. Each word is drawn once.
pub(super) struct Pen {
    font: FontRef<'static>,
    size: f32,
    color: Color,
    words: FxHashMap<String, Sprite>,
}

impl Pen {
    pub fn regular(size: f32, color: Color) -> Self {
        Self::new(REGULAR, size, color)
    }

    pub fn bold(size: f32, color: Color) -> Self {
        Self::new(BOLD, size, color)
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
        debug_assert!(self.knows(word), "the font lacks a letter of {word}");
        let even = |extent: f32| 2 * (extent / 2.0).ceil() as u32 + 2;
        let (width, height) = (even(self.width(word)), even(self.size));
        let mut mask = GrayImage::new(width, height);
        draw_text_mut(&mut mask, Luma([255]), 1, 1, self.size, &self.font, word);
        Sprite::tinted(&mask, self.color)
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
