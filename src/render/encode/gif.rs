//! A film as a GIF with one palette, each frame holding only what changed.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::palette::{Palette, Pixel};
use crate::render::area::Area;
use crate::render::color::straight;
use crate::render::scene::Film;

/// The index that leaves a pixel as it is.
const CLEAR: u8 = 0;

/// `plays` is how often it plays in all, unless that is forever.
pub fn encode(film: &Film, plays: Option<u32>) -> Result<Vec<u8>, EncodingError> {
    let samples = film.sample_pictures().map(|mut picture| {
        picture.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = one_bit(*pixel));
        picture
    });
    let mut palette = Palette::new(samples, &[[0; 4], film.paper.pixel().0], film.colors);
    let colors: Vec<_> = palette.colors.iter().flat_map(|color| &color[..3]).copied().collect();
    let whole = Area::of(&film.background);
    let mut encoder = Encoder::new(Vec::new(), whole.right as u16, whole.bottom as u16, &colors)?;
    // The format counts the repeats after the first play.
    encoder.set_repeat(plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays as u16 - 1)))?;

    let mut shown = vec![CLEAR; whole.width() * whole.height()];
    let (mut wanted, mut waiting) = (shown.clone(), None::<Patch>);
    film.play(|scene, canvas, areas| {
        for row in areas.iter().flat_map(|area| area.rows_in(whole)) {
            palette.index_row(&canvas.as_chunks().0[row.clone()], one_bit, &mut wanted[row]);
        }
        let find = |passes: fn((&u8, &u8)) -> bool| {
            let found =
                areas.iter().filter_map(|area| area.narrowed(whole, [&shown, &wanted], passes));
            found.reduce(Area::spanning)
        };
        let mut changed = if scene == 0 { Some(whole) } else { find(|(old, new)| old != new) };
        if let Some(mut earlier) = waiting.take() {
            // No frame can make a pixel transparent. The one before must wipe it as it leaves.
            let is_transparent = film.paper.opacity() == 0.0;
            if let Some(gone) =
                is_transparent.then(|| find(|(&old, &new)| old != CLEAR && new == CLEAR)).flatten()
            {
                earlier = earlier.wiping(gone);
                earlier.area.rows_in(whole).for_each(|row| shown[row].fill(CLEAR));
                changed = changed.map(|changed| changed.spanning(earlier.area));
            }
            encoder.write_frame(&earlier.frame())?;
        }
        let (area, delay) = (Area::around(changed), film.scenes[scene].delay);
        let mut indices = Vec::with_capacity(area.width() * area.height());
        for row in area.rows_in(whole) {
            let pairs = shown[row.clone()].iter().zip(&wanted[row.clone()]);
            indices.extend(pairs.map(|(old, &new)| if *old == new { CLEAR } else { new }));
            shown[row.clone()].copy_from_slice(&wanted[row]);
        }
        waiting = Some(Patch { area, indices, delay, dispose: DisposalMethod::Keep });
        Ok::<_, EncodingError>(())
    })?;
    waiting.map(|last| encoder.write_frame(&last.frame())).transpose()?;
    encoder.into_inner()
}

/// A pixel that is at least half covered keeps its own color. Mixing in a guess at the page would
/// give a halo on any other.
fn one_bit(pixel: Pixel) -> Pixel {
    let [red, green, blue, opacity] = straight(pixel);
    if opacity < 128 { [0; 4] } else { [red, green, blue, 255] }
}

/// A frame that waits to be written, since the next one decides how it leaves.
struct Patch {
    area: Area,
    indices: Vec<u8>,
    delay: u16,
    dispose: DisposalMethod,
}

impl Patch {
    /// The same frame, grown to hold another area, all of which it leaves transparent.
    fn wiping(self, other: Area) -> Self {
        let area = self.area.spanning(other);
        let mut indices = vec![CLEAR; area.width() * area.height()];
        for (row, old) in self.area.rows_in(area).zip(self.indices.chunks(self.area.width())) {
            indices[row].copy_from_slice(old);
        }
        Self { area, indices, dispose: DisposalMethod::Background, ..self }
    }

    fn frame(&self) -> Frame<'_> {
        let is_wiped = self.dispose == DisposalMethod::Background;
        Frame {
            left: self.area.left as u16,
            top: self.area.top as u16,
            width: self.area.width() as u16,
            height: self.area.height() as u16,
            delay: self.delay,
            dispose: self.dispose,
            // Some viewers wipe to transparent only if the frame names such an index.
            transparent: (is_wiped || self.indices.contains(&CLEAR)).then_some(CLEAR),
            buffer: self.indices.as_slice().into(),
            ..Frame::default()
        }
    }
}
