//! One palette for a whole GIF, by repeatedly halving the group of colors that is served worst.
//!
//! The usual quantizers sample or tint large flat areas, and paper must stay the color of paper.

use image::RgbImage;
use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

pub struct Palette {
    pub colors: Vec<Rgb>,
    nearest: FxHashMap<Rgb, u8>,
}

/// Colors with the number of pixels that have each.
struct Group {
    members: Vec<(Rgb, u64)>,
    /// The largest weighted spread along a channel, that channel, and the mean along it.
    spread: (u64, usize, u8),
}

impl Group {
    fn new(members: Vec<(Rgb, u64)>) -> Self {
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
        Self { spread: spread(0).max(spread(1)).max(spread(2)), members }
    }

    fn color(&self) -> Rgb {
        let pixels: u64 = self.members.iter().map(|(_, count)| count).sum();
        let sum = |channel: usize| {
            self.members.iter().map(|(c, count)| count * u64::from(c[channel])).sum::<u64>()
        };
        [0, 1, 2].map(|channel| ((sum(channel) + pixels / 2) / pixels) as u8)
    }
}

impl Palette {
    pub fn new(samples: impl Iterator<Item = RgbImage>, most: usize) -> Self {
        let mut counts = FxHashMap::<Rgb, u64>::default();
        for sample in samples {
            for run in sample.as_chunks().0.chunk_by(|a: &Rgb, b| a == b) {
                *counts.entry(run[0]).or_default() += run.len() as u64;
            }
        }
        let mut groups = vec![Group::new(counts.into_iter().collect())];
        while groups.len() < most {
            let worst = (0..groups.len()).max_by_key(|&index| groups[index].spread);
            let Some(worst) = worst.filter(|&index| groups[index].spread.0 > 0) else { break };
            let Group { members, spread: (_, channel, mean) } = groups.swap_remove(worst);
            let (low, high) = members.into_iter().partition(|(color, _)| color[channel] <= mean);
            groups.extend([Group::new(low), Group::new(high)]);
        }
        Self { colors: groups.iter().map(Group::color).collect(), nearest: FxHashMap::default() }
    }

    pub fn index(&mut self, color: Rgb) -> u8 {
        *self.nearest.entry(color).or_insert_with(|| {
            let distance = |other: &Rgb| {
                (0..3).map(|i| u32::from(color[i].abs_diff(other[i])).pow(2)).sum::<u32>()
            };
            let ranked = (0..).zip(&self.colors).map(|(index, other)| distance(other) << 8 | index);
            ranked.min().unwrap_or(0) as u8
        })
    }
}
