//! Still pictures as PNG files.

use image::RgbaImage;
use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::palette::Palette;
use crate::render::color::straight;

/// A picture in full color, with opacity only if it has any use for that.
pub fn full_color(picture: &RgbaImage) -> Result<Vec<u8>, EncodingError> {
    let pixels = picture.as_chunks::<4>().0;
    let (color, data) = if pixels.iter().all(|pixel| pixel[3] == 255) {
        let opaque = pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]);
        (ColorType::Rgb, Vec::from_iter(opaque).into_flattened())
    } else {
        (ColorType::Rgba, Vec::from_iter(pixels.iter().copied().map(straight)).into_flattened())
    };
    encode(picture.dimensions(), &data, |encoder| {
        encoder.set_color(color);
        // A film has hundreds of frames. The usual effort saves a fifth, in eight times as long.
        encoder.set_deflate_compression(DeflateCompression::Level(2));
        encoder.set_filter(Filter::Up);
    })
}

/// A picture as indices into a palette.
pub fn indexed(
    size: (u32, u32),
    indices: &[u8],
    palette: &Palette,
) -> Result<Vec<u8>, EncodingError> {
    let colors = palette.colors.iter().map(|&color| straight(color));
    let opacities: Vec<_> = colors.clone().map(|color| color[3]).collect();
    encode(size, indices, |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(colors.flat_map(|color| color.into_iter().take(3))));
        if opacities.iter().any(|&opacity| opacity < 255) {
            encoder.set_trns(opacities);
        }
        // A difference of indices means nothing, and would hide the shapes that repeat.
        encoder.set_filter(Filter::NoFilter);
    })
}

fn encode(
    (width, height): (u32, u32),
    data: &[u8],
    set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    set_up(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(bytes)
}
