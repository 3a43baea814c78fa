//! GIFs are decoded as a viewer would show them, and compared with the positions of their game.

use image::{Pixel, Rgb, RgbaImage};
use peglab::notation::{BoardOptions, built_in};
use peglab::render::{Animation, Look, Style, gif, sheet_with};
use peglab::rules::{Board, Direction, Game, Hole, Lattice};
use peglab::solver::{Limits, solve};
use proptest::prelude::any;
use proptest::sample::select;

use crate::arbitrary::{self, check, scaled};
use crate::support::{looks, problems};
use crate::viewer::{Shown, assert_files_agree, decode};

pub fn look(style: Style) -> Look {
    let mut look = Look::default();
    look.style = style;
    look
}

/// A won game on each lattice.
pub fn games() -> [Game; 3] {
    let mut diagonal = BoardOptions::default();
    diagonal.lattice = Some(Lattice::Diagonal);
    let problems = [
        built_in("english"),
        built_in("triangle"),
        diagonal.apply(&built_in("french-center").unwrap()),
    ];
    problems.map(|problem| solve(&problem.unwrap(), &Limits::default()).game)
}

/// Finds the holes from where the pegs are in a picture of the start, which fill the board's extent.
struct Ruler<'a> {
    board: &'a Board,
    pitch: f32,
    origin: [f32; 2],
}

impl<'a> Ruler<'a> {
    fn new(board: &'a Board, start: &RgbaImage, is_peg: fn(Rgb<u8>) -> bool, radius: f32) -> Self {
        let is_solid = |x: u32, y: u32| {
            (0..49).all(|at| {
                start
                    .get_pixel_checked(x + at % 7, y + at / 7)
                    .is_some_and(|pixel| is_peg(pixel.to_rgb()))
            })
        };
        let solid: Vec<_> = start
            .enumerate_pixels()
            .filter(|&(x, y, _)| is_solid(x, y))
            .map(|(x, y, _)| (x, y))
            .collect();
        let (left, right) = (
            solid.iter().map(|at| at.0).min().unwrap(),
            solid.iter().map(|at| at.0).max().unwrap() + 7,
        );
        let bottom = solid.iter().map(|at| at.1).max().unwrap() + 7;
        let pitch = (right - left) as f32 / (board.width() as f32 - 1.0 + 2.0 * radius);
        Self {
            board,
            pitch,
            origin: [left as f32 + radius * pitch, bottom as f32 - radius * pitch],
        }
    }

    /// The pixel so many pitches from a hole's middle.
    fn pixel(&self, picture: &RgbaImage, hole: Hole, [right, down]: [f32; 2]) -> Rgb<u8> {
        let cell = self.board.cell(hole);
        let above = (self.board.height() - 1 - cell.row) as f32;
        let [lean, rise] =
            if self.board.lattice() == Lattice::Triangular { [0.5, 0.866] } else { [0.0, 1.0] };
        let [x, y] = [cell.column as f32 + lean * above + right, down - rise * above];
        picture
            [((self.origin[0] + x * self.pitch) as u32, (self.origin[1] + y * self.pitch) as u32)]
            .to_rgb()
    }
}

fn is_shaded(Rgb([red, _, blue]): Rgb<u8>) -> bool {
    red.abs_diff(blue) > 40
}

fn is_black(pixel: Rgb<u8>) -> bool {
    pixel.0.iter().all(|&part| part < 60)
}

fn is_clay(Rgb([red, _, blue]): Rgb<u8>) -> bool {
    red > 170 && red.abs_diff(blue) > 35 && blue > 85
}

#[test]
fn a_diagram_shows_each_position_with_an_arrow_toward_the_jump() {
    for game in games() {
        let (board, (shown, _)) =
            (game.problem().board(), decode(&gif(&game, &look(Style::Diagram)).unwrap()));
        assert_eq!(shown.len(), game.positions().len());
        let ruler = Ruler::new(board, &shown[0].picture, is_shaded, 0.355);
        for (played, Shown { picture, .. }) in shown.iter().enumerate() {
            let jump = game.jumps().get(played);
            for hole in board.holes() {
                let is_mover = jump.is_some_and(|jump| jump.from == hole);
                assert_eq!(is_black(ruler.pixel(picture, hole, [0.0; 2])), is_mover);
                assert!(
                    is_mover
                        || is_shaded(ruler.pixel(picture, hole, [0.0, 0.2]))
                            == game.positions()[played].contains(hole)
                );
            }
            let Some(jump) = jump else { continue };
            let [across, down] =
                if board.lattice() == Lattice::Triangular { [0.5, 0.866] } else { [0.707; 2] };
            let [x, y] = match jump.direction {
                Direction::North => [0.0, -1.0],
                Direction::East => [1.0, 0.0],
                Direction::South => [0.0, 1.0],
                Direction::West => [-1.0, 0.0],
                Direction::Northeast => [across, -down],
                Direction::Southeast => [across, down],
                Direction::Southwest => [-across, down],
                Direction::Northwest => [-across, -down],
            };
            // The head is the half with more ink.
            let ink = |side: f32| {
                let spots = (0..400)
                    .map(|at| [side * (at % 20) as f32 / 70.0, (at / 20 - 10) as f32 / 50.0]);
                spots
                    .filter(|[along, aside]| {
                        is_black(ruler.pixel(
                            picture,
                            jump.from,
                            [along * x - aside * y, along * y + aside * x],
                        ))
                    })
                    .count()
            };
            assert!(ink(1.0) > ink(-1.0), "jump {played} on {}", game.problem().name());
        }
    }
}

#[test]
fn wood_rests_on_each_position_and_moves_in_between() {
    for game in games() {
        let (board, (shown, _)) =
            (game.problem().board(), decode(&gif(&game, &look(Style::Wood)).unwrap()));
        let ruler = Ruler::new(board, &shown[0].picture, is_clay, 0.3);
        let pegs = |shown: &Shown| {
            board
                .holes()
                .filter(|&hole| {
                    [[-0.19, -0.08], [0.08, -0.19]]
                        .iter()
                        .any(|&spot| is_clay(ruler.pixel(&shown.picture, hole, spot)))
                })
                .collect()
        };
        let rests: Vec<peglab::rules::Position> =
            shown.iter().filter(|shown| shown.delay >= 10).map(pegs).collect();
        assert_eq!(rests, game.positions());
        assert!(
            shown.len() > 8 * game.jumps().len()
                && shown.windows(2).all(|pair| pair[0].picture != pair[1].picture)
        );
    }
}

#[test]
#[ignore = "slow: run by .ci/run"]
fn the_english_files_are_small_and_the_gif_is_close_to_its_full_color_frames() {
    let [game, ..] = games();
    // Where one marble flies over another, its edge has blends that no palette has room for.
    let limits = [
        (Style::Diagram, 150_000, 48),
        (Style::Wood, 1_500_000, 48),
        (Style::Marbles, 1_500_000, 80),
    ];
    for (style, most, error) in limits {
        let bytes = gif(&game, &look(style)).unwrap();
        let (shown, repeat) = decode(&bytes);
        assert!(bytes.len() <= most && repeat == gif::Repeat::Infinite);
        assert!(sheet_with(&game, &look(style)).unwrap().len() <= 150_000);
        assert!(shown[1..].iter().all(|frame| frame.area < shown[0].area));
        let animation = Animation::of_game(&game, &look(style)).unwrap();
        for (frame, png) in shown.iter().zip(animation.frames()).step_by(7) {
            let exact = image::load_from_memory(&png.unwrap()).unwrap().into_rgba8();
            assert!(
                frame
                    .picture
                    .iter()
                    .zip(exact.iter())
                    .all(|(shown, &exact)| shown.abs_diff(exact) < error)
            );
        }
    }
}

#[test]
fn any_game_is_drawn_in_any_look() {
    let cases = (
        arbitrary::games(problems(), &[0, 1, 6]),
        looks(),
        select(&[0.05, 1.0, 20.0]),
        any::<bool>(),
    );
    check(scaled(60), cases, |(game, mut look, speed, looping)| {
        (look.speed, look.loops) = (speed, (!looping).then_some(1));
        let shown = assert_files_agree(&Animation::of_game(&game, &look).unwrap(), 70);
        let repeat = decode(&gif(&game, &look).unwrap()).1;
        assert_eq!(
            (shown[0].picture.dimensions(), repeat == gif::Repeat::Infinite),
            ((look.size, look.size), looping)
        );
        assert!(shown.iter().all(|frame| frame.delay >= 2) && shown.last().unwrap().delay >= 200);
        for sheet in [sheet_with(&game, &Look::default()), sheet_with(&game, &look)] {
            let sheet = image::load_from_memory(&sheet.unwrap()).unwrap();
            assert!(sheet.width() * sheet.height() >= 200 * 200 * game.positions().len() as u32);
        }
    });
}
