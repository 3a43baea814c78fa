//! GIFs are decoded as a viewer would show them, and compared with the positions of their game.

use image::{Rgb, RgbImage};
use peglab::notation::{BoardOptions, built_in};
use peglab::render::{Look, Style, frames, gif, sheet};
use peglab::rules::{Board, Direction, Game, Hole, Lattice};
use peglab::solver::{Limits, solve};

use crate::support::Dice;

pub struct Shown {
    pub picture: RgbImage,
    pub delay: u16,
    area: u32,
}

pub fn decode(bytes: &[u8]) -> (Vec<Shown>, gif::Repeat) {
    let mut options = gif::DecodeOptions::new();
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).unwrap();
    let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let (mut picture, mut shown) =
        (RgbImage::new(decoder.width().into(), decoder.height().into()), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none());
        let [left, top, width] = [frame.left, frame.top, frame.width].map(u32::from);
        for (at, &index) in
            (0..).zip(frame.buffer.iter()).filter(|&(_, &index)| Some(index) != frame.transparent)
        {
            picture.put_pixel(
                left + at % width,
                top + at / width,
                Rgb(palette[usize::from(index)]),
            );
        }
        shown.push(Shown {
            picture: picture.clone(),
            delay: frame.delay,
            area: frame.buffer.len() as u32,
        });
    }
    (shown, decoder.repeat())
}

fn look(style: Style) -> Look {
    let mut look = Look::default();
    look.style = style;
    look
}

/// A won game on each lattice.
fn games() -> [Game; 3] {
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
    fn new(board: &'a Board, start: &RgbImage, is_peg: fn(Rgb<u8>) -> bool, radius: f32) -> Self {
        let is_solid = |x: u32, y: u32| {
            (0..49).all(|at| {
                start.get_pixel_checked(x + at % 7, y + at / 7).is_some_and(|&pixel| is_peg(pixel))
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
    fn pixel(&self, picture: &RgbImage, hole: Hole, [right, down]: [f32; 2]) -> Rgb<u8> {
        let cell = self.board.cell(hole);
        let above = (self.board.height() - 1 - cell.row) as f32;
        let [lean, rise] =
            if self.board.lattice() == Lattice::Triangular { [0.5, 0.866] } else { [0.0, 1.0] };
        let [x, y] = [cell.column as f32 + lean * above + right, down - rise * above];
        picture
            [((self.origin[0] + x * self.pitch) as u32, (self.origin[1] + y * self.pitch) as u32)]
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
                .filter(|&hole| is_clay(ruler.pixel(&shown.picture, hole, [0.0; 2])))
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
fn the_english_gif_is_small_and_close_to_its_full_color_frames() {
    let [game, ..] = games();
    for (style, most) in [(Style::Diagram, 200_000), (Style::Wood, 1_500_000)] {
        let bytes = gif(&game, &look(style)).unwrap();
        let (shown, repeat) = decode(&bytes);
        assert!(bytes.len() <= most && repeat == gif::Repeat::Infinite);
        assert!(shown[1..].iter().all(|frame| frame.area < shown[0].area));
        for (frame, png) in shown.iter().zip(frames(&game, &look(style)).unwrap()).step_by(7) {
            let exact = image::load_from_memory(&png.unwrap()).unwrap().into_rgb8();
            assert!(
                frame
                    .picture
                    .iter()
                    .zip(exact.iter())
                    .all(|(shown, &exact)| shown.abs_diff(exact) < 48)
            );
        }
    }
}

#[test]
fn any_game_is_drawn_at_any_size_and_speed() {
    let mut dice = Dice::new(1);
    for _ in 0..60 {
        let (problem, jumps) = (dice.problem(), dice.pick(&[0, 1, 6]));
        let (game, mut look) =
            (dice.game(&problem, jumps), look(dice.pick(&[Style::Diagram, Style::Wood])));
        (look.size, look.speed, look.looping) =
            (dice.pick(&[64, 97, 300]), dice.pick(&[0.05, 1.0, 20.0]), dice.below(2) == 0);
        let (shown, repeat) = decode(&gif(&game, &look).unwrap());
        assert_eq!(
            (shown[0].picture.dimensions(), repeat == gif::Repeat::Infinite),
            ((look.size, look.size), look.looping)
        );
        assert!(shown.iter().all(|frame| frame.delay >= 2) && shown.last().unwrap().delay >= 200);
        let sheet = image::load_from_memory(&sheet(&game).unwrap()).unwrap();
        assert!(sheet.width() * sheet.height() >= 200 * 200 * game.positions().len() as u32);
    }
}
