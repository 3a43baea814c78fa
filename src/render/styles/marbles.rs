//! The marbles style: glass marbles that keep their colors, and collect in the rim when captured.
//!
//! It labels no holes, so its caption names none.

use rustc_hash::FxHashMap;

use super::parts::caption::Caption;
use super::parts::flight::{self, Pose};
use super::parts::glass::{Marble, marbles};
use super::parts::gutter::Gutter;
use super::parts::miniature::{Miniature, origin};
use super::parts::trail::Trail;
use super::parts::wooden_board::{INLAY, TABLE, WoodenBoard, shadow};
use super::parts::{Painter, arrow};
use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::layout::{Layout, Placement};
use crate::render::marks::Marks;
use crate::render::paint::{Point, Sprite, minus};
use crate::render::scene::{Film, Placed, Scene};
use crate::rules::{Game, Hole, Problem};

pub const PAINTER: Painter = Painter { paper: TABLE, film, miniature };

/// A marble's radius, in pitches.
const RADIUS: f32 = 0.46;
/// Its radius down in the gutter. A full size there would leave the holes less of the picture.
const SEATED: f32 = 0.4;
/// How long a jump and its capture take together, in hundredths of a second.
const MOTION: f32 = 64.0;
/// The shares of that time at which the jumper lands, and at which the other is picked up.
const LANDING: f32 = 0.56;
const CAPTURE: f32 = 0.44;

/// A place in the picture where a marble can lie, and its radius there in pitches.
#[derive(Clone, Copy)]
struct Spot {
    at: Point,
    radius: f32,
}

fn film(game: &Game, design: &Design) -> Film {
    let (problem, mut caption) = (game.problem(), Caption::new(design));
    let (wood, gutter) = board_with_gutter(problem);
    let placement = Placement::fitting(wood.reach(), design.size as f32, caption.height());
    let (pitch, holes) = (placement.pitch, placement.holes(&wood.layout));
    let mut background = wood.draw(problem, placement, design);
    caption.draw_plate(&mut background);

    let (marks, trail) =
        (Marks::new(problem, design.peg_color), Trail::new(game, &holes, pitch, INLAY));
    let own = |(hole, usual)| marks.color_in(hole, &[]).map_or(usual, Marble::plain);
    let marbles = problem.board().holes().zip(marbles(&wood.layout, &marks, design)).map(own);
    let mut set = Set { marbles: marbles.collect(), pitch, shaded: FxHashMap::default() };
    // Where each marble is, by the hole that it started in.
    let spot = |hole: Hole| Spot { at: holes[hole.index()], radius: RADIUS };
    let mut places: Vec<_> = problem.start().holes().map(|hole| (hole, spot(hole))).collect();
    let (times, delay) = flight::moments(MOTION, design);
    let mut scenes = Vec::new();
    for played in 0..game.positions().len() {
        let words = caption.write(game, played, false);
        let sprites = [words.clone(), trail.after(played, 0.0), set.resting(&places)].concat();
        let mut rest = Scene { sprites, delay: flight::rest(game, played, design) };
        let Some(jump) = game.jumps().get(played) else {
            scenes.push(rest);
            break;
        };
        let [from, over, to] = [jump.from, jump.over, jump.to].map(spot);
        if design.is_still {
            rest.sprites.push(Placed::new(&arrow::along(minus(to.at, from.at), pitch), from.at));
        }
        scenes.push(rest);

        let [jumper, taken] =
            [jump.from, jump.over].map(|hole| origin(hole, &game.jumps()[..played]));
        let seat = Spot { at: placement.at(gutter.seats[played]), radius: SEATED };
        places.retain(|(start, _)| ![jumper, taken].contains(start));
        let others = set.resting(&places);
        for &time in &times {
            let mut moving = [
                set.moving(taken, [over, seat], (time - CAPTURE) / (1.0 - CAPTURE)),
                set.moving(jumper, [from, to], time / LANDING),
            ];
            // The higher of the two is drawn last.
            if time > LANDING {
                moving.reverse();
            }
            let line = trail.after(played, Pose::at(time / LANDING).progress);
            let sprites = [words.clone(), line, others.clone(), moving.concat()].concat();
            scenes.push(Scene { sprites, delay });
        }
        places.extend([(taken, seat), (jumper, to)]);
    }
    let samples = vec![0, 5, 7, usize::MAX];
    Film { background, paper: design.theme.paper(), scenes, colors: 256, samples }
}

fn board_with_gutter(problem: &Problem) -> (WoodenBoard, Gutter) {
    let (layout, captures) =
        (Layout::new(problem.board()), problem.start().pegs().saturating_sub(1));
    let gutter = Gutter::new(&layout, captures, 2.0 * SEATED + 0.01, layout.rim + 0.07);
    let [inner, outer] = gutter.lanes;
    let (rim, half) = (outer + SEATED + 0.19, SEATED + 0.02);
    (wooden_board(Layout { rim, ..layout }, [rim - outer - half, rim - inner + half]), gutter)
}

/// A game's marbles, each known by the hole that it started in.
struct Set {
    marbles: Vec<Marble>,
    pitch: f32,
    /// A marble is shaded in a few sizes only, once for each, with its shadow.
    shaded: FxHashMap<(Hole, u8), [Sprite; 2]>,
}

impl Set {
    /// A marble's shadow and then that marble, at a share of its flight's time.
    fn moving(&mut self, start: Hole, [from, to]: [Spot; 2], time: f32) -> Vec<Placed> {
        let (pose, step) = (Pose::at(time), (RADIUS - SEATED) / 2.0);
        let radius = (from.radius + (to.radius - from.radius) * pose.progress) * pose.scale();
        let steps = ((radius - SEATED) / step).round();
        let [glass, cast] = self.shaded.entry((start, steps as u8)).or_insert_with(|| {
            let radius = SEATED + step * steps;
            let opacity = 0.85 - 4.0 * (radius - RADIUS).max(0.0);
            let glass = self.marbles[start.index()].sprite(radius * self.pitch);
            [glass, shadow(radius.min(RADIUS) * self.pitch, opacity)]
        });
        pose.place(cast, &[glass], [from.at, to.at], self.pitch)
    }

    /// All the shadows come first, so that none falls on a marble.
    fn resting(&mut self, places: &[(Hole, Spot)]) -> Vec<Placed> {
        let layers: Vec<_> =
            places.iter().map(|&(start, at)| self.moving(start, [at; 2], 0.0)).collect();
        (0..2).flat_map(|layer| layers.iter().map(move |both| both[layer].clone())).collect()
    }
}

/// It has no gutter, which would leave too little room for the holes.
fn miniature(problem: &Problem, design: &Design) -> Miniature {
    let wood = wooden_board(Layout::new(problem.board()), [0.19, 0.29]);
    let placement = Placement::snug(wood.reach(), design.size);
    let radius = placement.pitch * if placement.pitch < 20.0 { 0.52 } else { RADIUS };
    let marks = Marks::new(problem, design.peg_color);
    let pegs =
        marbles(&wood.layout, &marks, design).iter().map(|marble| marble.sprite(radius)).collect();
    let marked = marks.colors().iter().map(|&color| Marble::plain(color).sprite(radius)).collect();
    let (board, holes) = (wood.draw(problem, placement, design), placement.holes(&wood.layout));
    Miniature::new(board, holes, Some(shadow(radius, 0.8)), pegs).with_aim(
        problem.aim(),
        marked,
        INLAY,
        placement.pitch,
    )
}

fn wooden_board(layout: Layout, channel: [f32; 2]) -> WoodenBoard {
    let wood = [Color::hex(0x4a2512), Color::hex(0x8a5028)];
    WoodenBoard { layout, wood, channel, hole: 0.3, ring: 0.5 }
}
