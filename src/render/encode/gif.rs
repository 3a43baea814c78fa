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
    let mut palette =
        Palette::new(film.sample_pictures(), one_bit, &[[0; 4], film.paper.pixel().0], film.colors);
    let colors: Vec<_> = palette.colors.iter().flat_map(|color| &color[..3]).copied().collect();
    let whole = Area::of(&film.background);
    let mut encoder = Encoder::new(Vec::new(), whole.right as u16, whole.bottom as u16, &colors)?;
    // The format counts the repeats after the first play.
    encoder.set_repeat(plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays as u16 - 1)))?;

    let (mut screen, mut waiting) = (Screen::new(whole), None::<Patch>);
    film.play(|scene, canvas, areas| {
        for row in areas.iter().flat_map(|area| area.rows_in(whole)) {
            palette.index_row(&canvas.as_chunks().0[row.clone()], &mut screen.wanted[row]);
        }
        let (mut changed, gone) = screen.compare(areas);
        if let Some(mut earlier) = waiting.take() {
            // No frame can make a pixel transparent. The one before must wipe it as it leaves.
            if let Some(gone) = gone {
                earlier = earlier.wiping(gone);
                screen.wipe(earlier.area);
                changed = changed.spanning(earlier.area);
            }
            encoder.write_frame(&earlier.frame())?;
        }
        // Some viewers take the picture's size from its first frame.
        let area = if scene == 0 { whole } else { changed };
        let (indices, delay) = (screen.update(area), film.scenes[scene].delay);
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

/// The indices that a viewer shows after the frames so far, and those that it should show next.
struct Screen {
    whole: Area,
    shown: Vec<u8>,
    wanted: Vec<u8>,
}

impl Screen {
    fn new(whole: Area) -> Self {
        let blank = vec![CLEAR; whole.width() * whole.height()];
        Self { whole, shown: blank.clone(), wanted: blank }
    }

    /// Within some areas, where pixels must change, and where any must become transparent.
    fn compare(&self, areas: &[Area]) -> (Area, Option<Area>) {
        let both = [&self.shown[..], &self.wanted];
        let differing = |area: &Area| area.narrowed(self.whole, both, |(old, new)| old != new);
        let vanishing = |area: &Area| {
            area.narrowed(self.whole, both, |(old, &new)| new == CLEAR && *old != new)
        };
        let changed: Vec<_> = areas.iter().filter_map(differing).collect();
        let gone = changed.iter().filter_map(vanishing).reduce(Area::spanning);
        (Area::around(changed), gone)
    }

    fn wipe(&mut self, area: Area) {
        area.rows_in(self.whole).for_each(|row| self.shown[row].fill(CLEAR));
    }

    /// Shows what is wanted in an area, and returns the indices of a frame that does so.
    fn update(&mut self, area: Area) -> Vec<u8> {
        let mut indices = Vec::with_capacity(area.width() * area.height());
        for row in area.rows_in(self.whole) {
            let (shown, wanted) = (&mut self.shown[row.clone()], &self.wanted[row]);
            indices.extend(
                shown.iter().zip(wanted).map(|(old, &new)| if *old == new { CLEAR } else { new }),
            );
            shown.copy_from_slice(wanted);
        }
        indices
    }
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
