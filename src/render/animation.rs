//! A film as a GIF with one palette, each frame holding only what changed.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;

use super::encode::palette::Palette;
use super::scene::{Area, Film};
use super::styles::{diagram, wood};
use super::{Look, RenderError, Style};
use crate::rules::Game;

pub(super) fn film(game: &Game, look: &Look) -> Result<Film, RenderError> {
    look.check()?;
    Ok(match look.style {
        Style::Diagram => diagram::film(game, look, false),
        Style::Wood => wood::film(game, look),
    })
}

/// The bytes of an animated GIF of a game.
pub fn gif(game: &Game, look: &Look) -> Result<Vec<u8>, RenderError> {
    encode(&film(game, look)?, look).map_err(RenderError::encoding)
}

pub(super) fn encode(film: &Film, look: &Look) -> Result<Vec<u8>, gif::EncodingError> {
    let last = film.scenes.len() - 1;
    let samples = film.samples.iter().map(|&scene| film.picture(scene.min(last)));
    let palette = Palette::new(samples, film.colors);
    let colors = [palette.colors.as_flattened(), &[0; 3]].concat();
    let mut encoder = Encoder::new(Vec::new(), look.size as u16, look.size as u16, &colors)?;
    if look.looping {
        encoder.set_repeat(Repeat::Infinite)?;
    }
    let mut canvas = film.picture(0);
    let clear = palette.colors.len() as u8;
    let mut screen =
        Screen { palette, clear, shown: vec![clear; (look.size * look.size) as usize] };
    for (number, scene) in film.scenes.iter().enumerate() {
        let areas =
            if number == 0 { vec![Area::of(&canvas)] } else { film.advance(number, &mut canvas) };
        let frame = screen.update(&canvas, &areas);
        let transparent = (number > 0).then_some(clear);
        encoder.write_frame(&Frame { delay: scene.delay, transparent, ..frame })?;
    }
    encoder.into_inner()
}

/// What a viewer shows after the frames so far.
struct Screen {
    palette: Palette,
    /// The index that leaves a pixel as it is.
    clear: u8,
    shown: Vec<u8>,
}

impl Screen {
    fn update(&mut self, canvas: &RgbImage, areas: &[Area]) -> Frame<'static> {
        let nothing = Area { left: 0, top: 0, right: 1, bottom: 1 };
        let bounds = areas.iter().copied().reduce(Area::spanning).unwrap_or(nothing);
        let height = (bounds.bottom - bounds.top) as usize;
        let mut indices = vec![self.clear; bounds.width() * height];
        let (whole, pixels) = (Area::of(canvas), canvas.as_chunks::<3>().0);
        let mut latest = (pixels[0], self.palette.index(pixels[0]));
        for area in areas {
            for (from, to) in area.rows_in(whole).zip(area.rows_in(bounds)) {
                let row = pixels[from.clone()].iter().zip(&mut self.shown[from]);
                for ((&color, shown), index) in row.zip(&mut indices[to]) {
                    if color != latest.0 {
                        latest = (color, self.palette.index(color));
                    }
                    if *shown != latest.1 {
                        (*shown, *index) = (latest.1, latest.1);
                    }
                }
            }
        }
        Frame {
            left: bounds.left as u16,
            top: bounds.top as u16,
            width: bounds.width() as u16,
            height: height as u16,
            dispose: DisposalMethod::Keep,
            buffer: indices.into(),
            ..Frame::default()
        }
    }
}
