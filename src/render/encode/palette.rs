//! One palette for a whole file, by repeatedly halving the group of colors that is served worst.
//!
//! The usual quantizers sample or tint large flat areas, and paper must stay the color of paper.

use image::RgbaImage;
use rustc_hash::FxHashMap;

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

pub struct Palette {
    pub colors: Vec<Pixel>,
    /// What a pixel becomes in the file, before its nearest color is found.
    convert: fn(Pixel) -> Pixel,
    nearest: FxHashMap<u32, u8>,
}

/// Colors with the number of pixels that have each.
struct Group {
    members: Vec<(Pixel, u64)>,
    /// The largest weighted spread along a channel, that channel, and the mean along it.
    spread: (u64, usize, u8),
}

impl Group {
    fn new(members: Vec<(Pixel, u64)>) -> Self {
        // The root keeps a large area from taking all the colors that small details need.
        let spread = |channel: usize| {
            let moment = |power| -> u64 {
                members
                    .iter()
                    .map(|(color, count)| count.isqrt() * u64::from(color[channel]).pow(power))
                    .sum()
            };
            let (weight, sum, squares) = (moment(0), moment(1), moment(2));
            let spread = squares - (u128::from(sum).pow(2) / u128::from(weight)) as u64;
            (spread, channel, (sum / weight) as u8)
        };
        Self { spread: spread(0).max(spread(1)).max(spread(2)).max(spread(3)), members }
    }

    fn color(&self) -> Pixel {
        let pixels: u64 = self.members.iter().map(|(_, count)| count).sum();
        let sum = |channel: usize| {
            self.members.iter().map(|(c, count)| count * u64::from(c[channel])).sum::<u64>()
        };
        [0, 1, 2, 3].map(|channel| ((sum(channel) + pixels / 2) / pixels) as u8)
    }
}

impl Palette {
    /// It begins with the `exact` colors, and has up to `most` in all.
    pub fn new(
        samples: impl Iterator<Item = RgbaImage>,
        convert: fn(Pixel) -> Pixel,
        exact: &[Pixel],
        most: usize,
    ) -> Self {
        let mut counts = FxHashMap::<Pixel, u64>::default();
        for sample in samples {
            for run in runs(sample.as_chunks().0) {
                *counts.entry(convert(run[0])).or_default() += run.len() as u64;
            }
        }
        counts.retain(|color, _| !exact.contains(color));
        let mut groups =
            Vec::from_iter((!counts.is_empty()).then(|| Group::new(counts.into_iter().collect())));
        while exact.len() + groups.len() < most {
            let worst = (0..groups.len()).max_by_key(|&index| groups[index].spread);
            let Some(worst) = worst.filter(|&index| groups[index].spread.0 > 0) else { break };
            let Group { members, spread: (_, channel, mean) } = groups.swap_remove(worst);
            let (low, high) = members.into_iter().partition(|(color, _)| color[channel] <= mean);
            groups.extend([Group::new(low), Group::new(high)]);
        }
        let colors = exact.iter().copied().chain(groups.iter().map(Group::color)).collect();
        Self { colors, convert, nearest: FxHashMap::default() }
    }

    pub fn index_row(&mut self, pixels: &[Pixel], indices: &mut [u8]) {
        let mut start = 0;
        for run in runs(pixels) {
            indices[start..start + run.len()].fill(self.index(run[0]));
            start += run.len();
        }
    }

    fn index(&mut self, pixel: Pixel) -> u8 {
        *self.nearest.entry(u32::from_le_bytes(pixel)).or_insert_with(|| {
            let color = (self.convert)(pixel);
            let distance = |other: &Pixel| {
                (0..4).map(|i| u32::from(color[i].abs_diff(other[i])).pow(2)).sum::<u32>()
            };
            let ranked = (0..).zip(&self.colors).map(|(index, other)| distance(other) << 8 | index);
            ranked.min().unwrap_or(0) as u8
        })
    }
}

/// Most of a picture is flat, so its pixels are looked up a run at a time.
fn runs(pixels: &[Pixel]) -> impl Iterator<Item = &[Pixel]> {
    pixels.chunk_by(|a, b| a == b)
}
