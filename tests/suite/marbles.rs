//! Marbles are followed by their colors, from the GIF alone.

use image::{GrayImage, Luma, RgbaImage};
use imageproc::distance_transform::Norm;
use imageproc::morphology::{close, erode};
use imageproc::region_labelling::{Connectivity, connected_components};
use peglab::render::{Style, gif};

use crate::pictures::{games, look};
use crate::viewer::decode;

/// The middle of each marble, in a picture whose marbles are all blue.
fn middles(picture: &RgbaImage) -> Vec<[u32; 2]> {
    let mask = GrayImage::from_fn(480, 480, |x, y| {
        Luma([if picture[(x, y)][2] >= picture[(x, y)][0] { 255 } else { 0 }])
    });
    let cores = erode(&close(&mask, Norm::L1, 1), Norm::L2, 11);
    let labels = connected_components(&cores, Connectivity::Eight, Luma([0]));
    let middle = |label: u32| {
        let spots = labels.enumerate_pixels().filter(|spot| spot.2[0] == label);
        let [x, y, count] = spots.fold([0; 3], |[x, y, n], spot| [x + spot.0, y + spot.1, n + 1]);
        [x / count, y / count]
    };
    (1..=labels.pixels().map(|label| label[0]).max().unwrap()).map(middle).collect()
}

fn mean_color(picture: &RgbaImage, [x, y]: [u32; 2]) -> [u32; 3] {
    let patch = || (0..17 * 17).map(|at| picture[(x - 8 + at % 17, y - 8 + at / 17)]);
    [0, 1, 2].map(|part| patch().map(|pixel| u32::from(pixel[part])).sum::<u32>() / (17 * 17))
}

/// A middle and a color.
type Marble = ([u32; 2], [u32; 3]);

fn is_near(a: &[u32], b: &[u32], most: u32) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= most)
}

/// The colors of the marbles that the other picture does not have in the same place.
fn only_in(one: &[Marble], other: &[Marble]) -> Vec<[u32; 3]> {
    let is_same = |a: &Marble, b: &Marble| is_near(&a.0, &b.0, 2) && is_near(&a.1, &b.1, 20);
    one.iter().filter(|a| !other.iter().any(|b| is_same(a, b))).map(|marble| marble.1).collect()
}

#[test]
fn each_marble_keeps_its_color_and_those_that_are_captured_stay_in_the_rim() {
    for game in games() {
        let rests = |peg_color: Option<&str>| -> Vec<_> {
            let mut look = look(Style::Marbles);
            (look.bare, look.background) = (true, "red".parse().ok());
            (look.speed, look.peg_color) = (4.0, peg_color.map(|color| color.parse().unwrap()));
            let shown = decode(&gif(&game, &look).unwrap()).0;
            let step = (shown.len() - 1) / game.jumps().len();
            shown.into_iter().step_by(step).map(|frame| frame.picture).collect()
        };
        let (blue, colorful) = (rests(Some("blue")), rests(None));
        let marbles = |rest: usize| -> Vec<_> {
            middles(&blue[rest])
                .into_iter()
                .map(|at| (at, mean_color(&colorful[rest], at)))
                .collect()
        };
        let mut before = marbles(0);
        let hues = before.iter().enumerate().filter(|(place, marble)| {
            before[..*place].iter().all(|other| !is_near(&other.1, &marble.1, 40))
        });
        assert!(hues.count() >= 8);

        for rest in 1..game.positions().len() {
            let after = marbles(rest);
            assert_eq!(after.len(), game.problem().start().pegs());
            let (left, came) = (only_in(&before, &after), only_in(&after, &before));
            assert_eq!((left.len(), came.len()), (2, 2), "jump {rest}");
            let matches =
                |order: [usize; 2]| (0..2).all(|i| is_near(&left[i], &came[order[i]], 25));
            assert!(matches([0, 1]) || matches([1, 0]), "jump {rest}: {left:?}, {came:?}");
            before = after;
        }
    }
}
