//! Plays animations as a viewer would.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage};
use peglab::render::Animation;

pub struct Shown {
    pub picture: RgbaImage,
    pub delay: u16,
    pub area: u32,
}

pub fn decode(bytes: &[u8]) -> (Vec<Shown>, gif::Repeat) {
    let mut options = gif::DecodeOptions::new();
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).unwrap();
    let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let (mut picture, mut shown) =
        (RgbaImage::new(decoder.width().into(), decoder.height().into()), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none());
        let [left, top, width] = [frame.left, frame.top, frame.width].map(u32::from);
        let pixels = || (0..).map(|at| (left + at % width, top + at / width)).zip(&*frame.buffer);
        for (at, &index) in pixels().filter(|&(_, &index)| Some(index) != frame.transparent) {
            let [red, green, blue] = palette[usize::from(index)];
            picture[at] = Rgba([red, green, blue, 255]);
        }
        let area = frame.buffer.len() as u32;
        shown.push(Shown { picture: picture.clone(), delay: frame.delay, area });
        match frame.dispose {
            gif::DisposalMethod::Keep => {}
            gif::DisposalMethod::Background => pixels().for_each(|(at, _)| picture[at].0 = [0; 4]),
            other => panic!("viewers differ on {other:?}"),
        }
    }
    (shown, decoder.repeat())
}

/// The APNG must show the frames as they are, and the GIF as well as one bit and a palette can.
pub fn assert_files_agree(animation: &Animation, palette_error: u8) -> Vec<Shown> {
    let shown = decode(&animation.gif().unwrap()).0;
    let apng = PngDecoder::new(Cursor::new(animation.apng().unwrap())).unwrap().apng().unwrap();
    let mut played = apng.into_frames().map(Result::unwrap);
    assert_eq!(animation.frames().len(), shown.len());
    for (number, (png, shown)) in animation.frames().zip(&shown).enumerate() {
        let exact = image::load_from_memory(&png.unwrap()).unwrap().into_rgba8();
        let played = played.next().unwrap();
        assert_eq!(played.delay().numer_denom_ms(), (10 * u32::from(shown.delay), 1));
        assert!(played.buffer() == &exact, "frame {number} of the APNG");
        for (exact, shown) in exact.pixels().zip(shown.picture.pixels()) {
            assert_eq!(shown[3] == 255, exact[3] >= 128, "frame {number}");
            let is_near = (0..3).all(|part| exact[part].abs_diff(shown[part]) < palette_error);
            assert!(shown[3] == 0 || is_near, "frame {number}: {shown:?} for {exact:?}");
        }
    }
    assert!(played.next().is_none());
    shown
}
