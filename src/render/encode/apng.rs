//! A film as an animated PNG in full color, each frame holding only what changed.

use png::{BlendOp, ColorType, Encoder, EncodingError};

use super::palette::Pixel;
use crate::render::area::Area;
use crate::render::color::straight;
use crate::render::scene::Film;

/// `plays` is how often it plays in all, unless that is forever.
pub fn encode(film: &Film, plays: Option<u32>) -> Result<Vec<u8>, EncodingError> {
    let (mut bytes, whole) = (Vec::new(), Area::of(&film.background));
    let mut encoder = Encoder::new(&mut bytes, whole.right as u32, whole.bottom as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_animated(film.scenes.len() as u32, plays.unwrap_or(0))?;
    let mut writer = encoder.write_header()?;

    let mut shown: Vec<Pixel> = vec![[0; 4]; whole.width() * whole.height()];
    film.play(|scene, canvas, areas| {
        let (area, wanted) = (Area::around(areas.iter().copied()), canvas.as_chunks().0);
        let pairs =
            || area.rows_in(whole).flat_map(|row| shown[row.clone()].iter().zip(&wanted[row]));
        // Blending can skip what stays, but can only put an opaque pixel in another's place.
        let can_blend = scene > 0 && pairs().all(|(old, new)| old == new || new[3] == 255);
        let pixel = |(old, &new)| if can_blend && old == &new { [0; 4] } else { straight(new) };
        let pixels: Vec<_> = pairs().map(pixel).collect();
        area.rows_in(whole).for_each(|row| shown[row.clone()].copy_from_slice(&wanted[row]));

        // Each of these checks that the frame stays inside the picture.
        writer.reset_frame_position()?;
        writer.set_frame_dimension(area.width() as u32, area.height() as u32)?;
        writer.set_frame_position(area.left as u32, area.top as u32)?;
        writer.set_blend_op(if can_blend { BlendOp::Over } else { BlendOp::Source })?;
        writer.set_frame_delay(film.scenes[scene].delay, 100)?;
        writer.write_image_data(pixels.as_flattened())
    })?;
    writer.finish()?;
    Ok(bytes)
}
