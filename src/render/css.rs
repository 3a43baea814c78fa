//! Colors as people write them.

use std::fmt;
use std::str::FromStr;

use color::Srgb;

/// An opaque color, by its red, green and blue. It parses from any way that CSS has to write one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

/// What lies behind a picture. It parses from a CSS color, such as `#111` or `transparent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Background {
    /// One color.
    Solid(Rgb),
    /// Whatever the picture is put on.
    Transparent,
}

/// Why a text is not a color that can be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColorError {
    /// CSS has no such color.
    #[error(r##"it is not a CSS color, such as navy, "#1e1e2e" or "rgb(30 30 46)""##)]
    Unknown,
    /// It is neither opaque nor wholly transparent.
    #[error("it is partly transparent, which a GIF cannot show; leave out its opacity")]
    Translucent,
    /// It is transparent, and is not for a background.
    #[error("only the background can be transparent")]
    Transparent,
}

impl FromStr for Background {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let color = color::parse_color(text).map_err(|_| ColorError::Unknown)?;
        match color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array() {
            [.., 0] => Ok(Self::Transparent),
            [red, green, blue, 255] => Ok(Self::Solid(Rgb([red, green, blue]))),
            _ => Err(ColorError::Translucent),
        }
    }
}

impl FromStr for Rgb {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        match text.parse()? {
            Background::Solid(color) => Ok(color),
            Background::Transparent => Err(ColorError::Transparent),
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solid(color) => color.fmt(f),
            Self::Transparent => f.write_str("transparent"),
        }
    }
}
