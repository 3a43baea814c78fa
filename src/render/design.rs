//! A look in the form that those who draw need it.

use image::RgbaImage;

use super::color::Color;
use super::theme::Theme;

#[derive(Clone, Copy)]
pub(super) struct Design {
    /// The width and the height in pixels.
    pub size: u32,
    pub speed: f32,
    pub theme: Theme,
    pub peg_color: Option<Color>,
    pub is_bare: bool,
    /// Whether the film is for a sheet: one scene for each position, which must show its jump.
    pub is_still: bool,
}

impl Design {
    pub fn blank(&self) -> RgbaImage {
        RgbaImage::from_pixel(self.size, self.size, self.theme.paper().pixel())
    }

    /// A time at the usual pace as a delay at this one, both in hundredths of a second.
    pub fn delay(&self, usual: f32) -> u16 {
        // Browsers play anything shorter as a tenth of a second.
        ((usual / self.speed).round() as u16).max(2)
    }

    /// The last frame's delay, which stays long enough to read at any speed.
    pub fn last_delay(&self) -> u16 {
        self.delay(300.0).max(200)
    }
}
