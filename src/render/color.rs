//! Translucent color, and how well one shows against another.

use image::Rgba;

use super::css::Rgb;

/// Red, green, blue and opacity from 0 to 1, the first three already multiplied by the last.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Color([f32; 4]);

impl Color {
    pub const BLACK: Self = Self::hex(0);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const CLEAR: Self = Self([0.0; 4]);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(Rgb([red, green, blue]))
    }

    pub const fn rgb(Rgb([red, green, blue]): Rgb) -> Self {
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    pub fn opacity(self) -> f32 {
        self.0[3]
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.map(|part| part * opacity))
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| self.0[i] + (other.0[i] - self.0[i]) * share))
    }

    pub fn under(self, top: Self) -> Self {
        Self(std::array::from_fn(|i| top.0[i] + self.0[i] * (1.0 - top.0[3])))
    }

    /// An opaque color in shadow. As in thicker glass, it gets richer and not just grayer.
    pub fn deepened(self, share: f32) -> Self {
        let [red, green, blue, _] = self.0.map(|part| part * (0.45 + 0.55 * part / self.peak()));
        Self([red, green, blue, 1.0]).mix(Self::BLACK, share)
    }

    /// An opaque color in strong light, which keeps more of its hue than a mix with white would.
    pub fn lightened(self, share: f32) -> Self {
        Self(self.0.map(|part| 1.0 - (1.0 - part) * (1.0 - part))).mix(Self::WHITE, share)
    }

    /// The brightest color of the same hue and saturation.
    pub fn brightest(self) -> Self {
        let [red, green, blue, _] = self.0.map(|part| part / self.peak());
        Self([red, green, blue, 1.0])
    }

    fn peak(self) -> f32 {
        self.0[..3].iter().copied().fold(1e-6, f32::max)
    }

    /// This color inside a shape, at a pixel this far outside its edge.
    pub fn inside(self, distance: f32) -> Self {
        self.faded((0.5 - distance).clamp(0.0, 1.0))
    }

    pub fn pixel(self) -> Rgba<u8> {
        Rgba(self.0.map(|part| (part * 255.0 + 0.5) as u8))
    }

    /// The color without its opacity.
    pub fn to_rgb(self) -> Rgb {
        let [red, green, blue, _] = self.faded(1.0 / self.opacity().max(1e-6)).pixel().0;
        Rgb([red, green, blue])
    }

    /// The contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let [a, b] = [self, other].map(|color| color.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn luminance(self) -> f32 {
        let linear = |part: f32| match part {
            ..=0.04045 => part / 12.92,
            _ => libm::powf((part + 0.055) / 1.055, 2.4),
        };
        0.2126 * linear(self.0[0]) + 0.7152 * linear(self.0[1]) + 0.0722 * linear(self.0[2])
    }

    /// How unlike two colors are in any way, hue included, from 0 to about 1.7.
    pub fn distance(self, other: Self) -> f32 {
        (0..3).map(|i| (self.0[i] - other.0[i]) * (self.0[i] - other.0[i])).sum::<f32>().sqrt()
    }

    /// What to write with on this color. White wins a near tie, as it does to the eye.
    pub fn lettering(self) -> Self {
        if self.contrast(Self::WHITE) >= 3.7 { Self::WHITE } else { Self::BLACK }
    }
}

/// A pixel as files hold it, with a color that is not multiplied by its opacity.
pub(super) fn straight(pixel: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, opacity] = pixel.map(u16::from);
    if matches!(opacity, 0 | 255) {
        return pixel;
    }
    let whole = |part: u16| ((255 * part + opacity / 2) / opacity).min(255) as u8;
    [whole(red), whole(green), whole(blue), pixel[3]]
}
