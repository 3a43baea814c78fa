//! A game as PNG files: its frames one by one, or every position on one sheet.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Pixel, RgbImage};

use super::animation::film;
use super::scene::{Area, Film};
use super::styles::diagram;
use super::{Look, RenderError};
use crate::rules::Game;

/// The frames of a game's GIF in full color, each as the bytes of a PNG file.
pub fn frames(
    game: &Game,
    look: &Look,
) -> Result<impl ExactSizeIterator<Item = Result<Vec<u8>, RenderError>> + use<>, RenderError> {
    Ok(pngs(film(game, look)?))
}

pub(super) fn pngs(film: Film) -> impl ExactSizeIterator<Item = Result<Vec<u8>, RenderError>> {
    (0..film.scenes.len()).map(move |scene| png(&film.picture(scene)))
}

/// Every position of a game as a diagram with its next jump, as the bytes of one PNG file.
pub fn sheet(game: &Game) -> Result<Vec<u8>, RenderError> {
    let (board, count) = (game.problem().board(), game.positions().len() as u32);
    let size = (22 * board.width().max(board.height()) as u32 + 46).clamp(200, 320);
    let film = diagram::film(game, &Look { size, ..Look::default() }, true);
    let columns = count.min((2 * count).isqrt().max(4));
    let paper = diagram::PAPER.pixel().to_rgb();
    let mut sheet = RgbImage::from_pixel(columns * size, count.div_ceil(columns) * size, paper);
    let (whole, mut tile) = (Area::of(&sheet), film.picture(0));
    for scene in 0..count {
        if scene > 0 {
            film.advance(scene as usize, &mut tile);
        }
        let [left, top, side] =
            [scene % columns * size, scene / columns * size, size].map(|n| n as i32);
        let rows = Area { left, top, right: left + side, bottom: top + side }.rows_in(whole);
        for (row, pixels) in rows.zip(tile.as_chunks::<3>().0.chunks(size as usize)) {
            sheet.as_chunks_mut().0[row].copy_from_slice(pixels);
        }
    }
    png(&sheet)
}

fn png(image: &RgbImage) -> Result<Vec<u8>, RenderError> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    image.write_with_encoder(encoder).map_err(RenderError::encoding)?;
    Ok(bytes)
}
