//! Every position of a game on one sheet.

use super::area::Area;
use super::design::Design;
use super::encode::palette::Palette;
use super::encode::png;
use super::look::{Look, RenderError};
use crate::rules::Game;

/// Every position of a game with its next jump, as the bytes of one PNG file.
///
/// The size of a panel follows the board, not the look.
pub fn sheet_with(game: &Game, look: &Look) -> Result<Vec<u8>, RenderError> {
    let (board, count) = (game.problem().board(), game.positions().len() as i32);
    let side = (22 * board.width().max(board.height()) + 46).clamp(200, 320);
    let design = Design { size: side as u32, is_still: true, ..look.design()? };
    let film = (look.style.painter().film)(game, &design);
    let mut palette =
        Palette::new(film.sample_pictures(), |pixel| pixel, &[film.paper.pixel().0], film.colors);

    let columns = count.min((2 * count).isqrt().max(4));
    let rows = (count + columns - 1) / columns;
    let whole = Area { left: 0, top: 0, right: columns * side, bottom: rows * side };
    let mut sheet = vec![0; whole.width() * whole.height()];
    let mut panel = vec![0; (side * side) as usize];
    film.play(|scene, canvas, areas| {
        for row in areas.iter().flat_map(|area| area.rows_in(Area::of(canvas))) {
            palette.index_row(&canvas.as_chunks().0[row.clone()], &mut panel[row]);
        }
        let (left, top) = (scene as i32 % columns * side, scene as i32 / columns * side);
        let place = Area { left, top, right: left + side, bottom: top + side };
        for (row, indices) in place.rows_in(whole).zip(panel.chunks(side as usize)) {
            sheet[row].copy_from_slice(indices);
        }
        Ok::<_, RenderError>(())
    })?;
    png::indexed((whole.right as u32, whole.bottom as u32), &sheet, &palette)
        .map_err(RenderError::encoding)
}
