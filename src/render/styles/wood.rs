//! The wood style: clay pegs that hop over each other on a wooden board.

use super::parts::caption::Caption;
use super::parts::flight::{self, Pose};
use super::parts::miniature::Miniature;
use super::parts::trail::Trail;
use super::parts::wooden_board::{INLAY, SHADOW, SHEEN, TABLE, WoodenBoard, shadow};
use super::parts::{Painter, arrow};
use crate::notation::{hole_label, is_numbered};
use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::layout::{Layout, Placement};
use crate::render::lettering::{Pen, SMALLEST_LETTERS};
use crate::render::marks::Marks;
use crate::render::paint::{Sprite, ball_light, ease, length, minus};
use crate::render::scene::{Film, Placed, Scene};
use crate::rules::{Board, Game, Hole, Position, Problem};

pub const PAINTER: Painter = Painter { paper: TABLE, film, miniature };

/// Shadow, body and highlight.
type Clay = [Color; 3];

const WOOD: [Color; 2] = [Color::hex(0x5c3519), Color::hex(0x9c6534)];
const CLAY: Clay = [Color::hex(0x9a5c3e), Color::hex(0xe9bf9b), Color::hex(0xfbe9d3)];
/// A peg's radius and the height of a label, in pitches.
const RADIUS: f32 = 0.345;
const LETTERS: f32 = 0.25;
/// How long a peg is in the air, in hundredths of a second.
const FLIGHT: f32 = 40.0;

/// The sprites for one moment of every jump.
struct Moment {
    pose: Pose,
    peg: Sprite,
    shadow: Sprite,
    /// The shadow of the peg that is jumped over and that peg, once they have begun to vanish.
    taken: Option<[Sprite; 2]>,
}

impl Moment {
    fn new(time: f32, radius: f32, clay: Clay) -> Self {
        let (pose, left) = (Pose::at(time), ease(1.05, 0.5, time));
        let shrunk = radius * (0.45 + 0.55 * left);
        Self {
            pose,
            peg: peg(radius * pose.scale(), clay, 1.0),
            shadow: shadow(radius, 1.0 - 0.55 * pose.height),
            taken: (time > 0.5).then(|| [shadow(shrunk, left), peg(shrunk, clay, left)]),
        }
    }
}

fn film(game: &Game, design: &Design) -> Film {
    let (board, clay, mut caption) = (game.problem().board(), clay(design), Caption::new(design));
    let fitted = |wood: WoodenBoard| {
        (Placement::fitting(wood.reach(), design.size as f32, caption.height()), wood)
    };
    // Labels need a wider rim.
    let roomy = fitted(wooden_board(board, 0.15));
    let is_labeled = !design.is_bare && LETTERS * roomy.0.pitch >= SMALLEST_LETTERS;
    let (placement, wood) = if is_labeled { roomy } else { fitted(wooden_board(board, 0.0)) };
    let (pitch, holes) = (placement.pitch, placement.holes(&wood.layout));
    let (radius, at) = (RADIUS * pitch, |hole: Hole| holes[hole.index()]);

    let mut background = wood.draw(game.problem(), placement, design);
    caption.draw_plate(&mut background);
    if is_labeled {
        let mut pen = Pen::regular((LETTERS * pitch).min(0.17 * pitch + 4.0), SHEEN);
        // A name stands in a gap between the pegs above its hole, where no shadow falls.
        let offset = if is_numbered(board) { [0.0, 0.51] } else { [0.44, 0.42] };
        for hole in board.holes() {
            let place = minus(at(hole), offset.map(|part| part * pitch));
            pen.write(&hole_label(board, hole), place, 0.5)
                .iter()
                .for_each(|word| word.draw(&mut background));
        }
    }

    // The ordinary clay comes first, and then that of each marked peg.
    let (marks, trail) =
        (Marks::new(game.problem(), design.peg_color), Trail::new(game, &holes, pitch, INLAY));
    let clays: Vec<_> =
        [clay].into_iter().chain(marks.colors().iter().copied().map(shades)).collect();
    let kind = |hole, played| {
        marks.number_in(hole, &game.jumps()[..played]).map_or(0, |number| number + 1)
    };
    let (cast, resting) =
        (shadow(radius, 1.0), Vec::from_iter(clays.iter().map(|&clay| peg(radius, clay, 1.0))));
    let standing = |pegs: Position, played: usize| -> Vec<Placed> {
        let shadows = pegs.holes().map(|hole| Placed::new(&cast, at(hole)));
        shadows
            .chain(pegs.holes().map(|hole| Placed::new(&resting[kind(hole, played)], at(hole))))
            .collect()
    };
    let (times, delay) = flight::moments(FLIGHT, design);
    let moments_of =
        |&clay| Vec::from_iter(times.iter().map(|&time| Moment::new(time, radius, clay)));
    let moments: Vec<_> = clays.iter().map(moments_of).collect();

    let mut scenes = Vec::new();
    for (played, &position) in game.positions().iter().enumerate() {
        let words = caption.write(game, played, is_labeled);
        let sprites =
            [words.clone(), trail.after(played, 0.0), standing(position, played)].concat();
        let mut rest = Scene { sprites, delay: flight::rest(game, played, design) };
        let Some(jump) = game.jumps().get(played) else {
            scenes.push(rest);
            break;
        };
        let way = minus(at(jump.to), at(jump.from));
        let [jumper, jumped] = [jump.from, jump.over].map(|hole| kind(hole, played));
        let arrow = match design.is_still {
            true => arrow::along(way, pitch),
            false => arrow::compass(way, 0.85 * radius, clays[jumper][1].lettering()),
        };
        rest.sprites.push(Placed::new(&arrow, at(jump.from)));
        scenes.push(rest);
        for (Moment { pose, peg, shadow, .. }, Moment { taken, .. }) in
            moments[jumper].iter().zip(&moments[jumped])
        {
            let others = position.without(jump.from);
            let others = if taken.is_some() { others.without(jump.over) } else { others };
            let mut sprites =
                [words.clone(), trail.after(played, pose.progress), standing(others, played)]
                    .concat();
            sprites.extend(taken.iter().flatten().map(|sprite| Placed::new(sprite, at(jump.over))));
            sprites.extend(pose.place(shadow, &[peg, &arrow], [jump.from, jump.to].map(at), pitch));
            scenes.push(Scene { sprites, delay });
        }
    }
    // The start has the pegs, the end has the holes, and a peg is in flight soon after the start.
    let samples = vec![0, 5, 7, usize::MAX];
    Film { background, paper: design.theme.paper(), scenes, colors: 256, samples }
}

fn miniature(problem: &Problem, design: &Design) -> Miniature {
    let wood = wooden_board(problem.board(), 0.0);
    let placement = Placement::snug(wood.reach(), design.size);
    // Small pegs are drawn a little too large, so that they can be counted.
    let radius = placement.pitch * if placement.pitch < 20.0 { 0.44 } else { RADIUS };
    let holes = placement.holes(&wood.layout);
    let pegs = vec![peg(radius, clay(design), 1.0); holes.len()];
    let marks = Marks::new(problem, design.peg_color);
    let marked = marks.colors().iter().map(|&color| peg(radius, shades(color), 1.0)).collect();
    Miniature::new(wood.draw(problem, placement, design), holes, Some(shadow(radius, 1.0)), pegs)
        .with_aim(problem.aim(), marked, INLAY, placement.pitch)
}

fn wooden_board(board: &Board, extra_rim: f32) -> WoodenBoard {
    let layout = Layout::new(board);
    WoodenBoard {
        layout: Layout { rim: layout.rim + extra_rim, ..layout },
        wood: WOOD,
        channel: [0.19, 0.29],
        hole: 0.25,
        ring: 0.39,
    }
}

fn clay(design: &Design) -> Clay {
    design.peg_color.map_or(CLAY, shades)
}

fn shades(body: Color) -> Clay {
    [body.deepened(0.42), body, body.lightened(0.42)]
}

fn peg(radius: f32, [shadow, body, highlight]: Clay, opacity: f32) -> Sprite {
    // A peg that is like the wood or like an empty hole gets a bright edge.
    let is_faint = [WOOD[0], WOOD[1], SHADOW].iter().any(|other| other.distance(body) < 0.25);
    let (edge, width) = (SHEEN.faded(if is_faint { 0.8 } else { 0.0 }), (0.09 * radius).max(1.0));
    Sprite::shade(radius, |p| {
        let light = ball_light(p, radius);
        let clay = shadow
            .mix(body, ease(-0.45, 0.85, light))
            .mix(highlight, 0.8 * ease(0.72, 1.08, light));
        clay.under(edge.inside(radius - width - length(p)))
            .inside(length(p) - radius)
            .faded(opacity)
    })
}
