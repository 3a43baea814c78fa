//! The diagram style: shaded circles, and an arrow on the peg about to jump.

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::parts::caption::{Caption, plate};
use super::parts::flight::begins_sweep;
use super::parts::markings::Markings;
use super::parts::miniature::Miniature;
use super::parts::trail::Trail;
use super::parts::{Painter, arrow};
use crate::notation::{hole_label, is_numbered};
use crate::render::color::Color;
use crate::render::design::Design;
use crate::render::labels;
use crate::render::layout::{Layout, Placement};
use crate::render::lettering::{Pen, SMALLEST_LETTERS};
use crate::render::marks::{Marks, TRAIL};
use crate::render::paint::{Point, Sprite, ball_light, ease, from_segment, length, minus};
use crate::render::scene::{Film, Placed, Scene};
use crate::render::theme::Theme;
use crate::rules::{Board, Game, Problem};

pub const PAINTER: Painter = Painter { paper: Color::hex(0xfbfaf7), film, miniature };

const LINK: u32 = 0xdedad1;
const PLATE: u32 = 0xeae6dc;
const DOT: u32 = 0xc9c4b8;
const OUTLINE: u32 = 0xa9a59b;
const RING: u32 = 0x1d9a6c;
const PEG: u32 = 0x3b7dc4;
/// The colors for the peg that jumps, all light enough for a black arrow: amber, sky, pink and lime.
const MOVERS: [u32; 4] = [0xf4ae2e, 0x6fd0ff, 0xff9ad5, 0xa5e04a];
/// A circle's radius, in pitches.
const RADIUS: f32 = 0.365;

fn film(game: &Game, design: &Design) -> Film {
    let (board, theme) = (game.problem().board(), design.theme);
    let (layout, mut caption) = (Layout::new(board), Caption::new(design));
    let (placement, letters) = placement(board, &layout, design, caption.height());
    let (pitch, holes) = (placement.pitch, placement.holes(&layout));

    let mut background = design.blank();
    draw_board(game.problem(), &layout, placement, design, &mut background);
    caption.draw_plate(&mut background);
    if let Some(letters) = letters.filter(|_| !is_numbered(board)) {
        draw_axes(board, &layout, placement, letters, theme, &mut background);
    }

    let (color, mover_color) = (peg_color(design), mover_color(design));
    let [peg, mover] =
        [color, Color::hex(mover_color)].map(|color| ball(RADIUS * pitch, color, theme));
    let landing = circle(pitch, 0.064 * pitch, theme.line(mover_color));
    let (marks, mut arrows) = (Marks::new(game.problem(), design.peg_color), FxHashMap::default());
    let marked: Vec<_> =
        marks.colors().iter().map(|&color| ball(RADIUS * pitch, color, theme)).collect();
    let trail = Trail::new(game, &holes, pitch, theme.line(TRAIL));
    // The first writes in a hole, where one bit of opacity would break thin letters.
    let in_hole = if theme.is_transparent() { Pen::bold } else { Pen::regular };
    let mut pens = letters.filter(|_| is_numbered(board)).map(|size| {
        let on_pegs = [&color]
            .into_iter()
            .chain(marks.colors())
            .map(|color| Pen::bold(size, color.lettering()));
        Vec::from_iter([in_hole(size, theme.label())].into_iter().chain(on_pegs))
    });

    let mut scenes = Vec::new();
    for (played, position) in game.positions().iter().enumerate() {
        let jump = game.jumps().get(played);
        let mut sprites = caption.write(game, played, letters.is_some());
        sprites.extend(trail.after(played, 0.0));
        sprites.extend(jump.map(|jump| Placed::new(&landing, holes[jump.to.index()])));
        for (hole, &at) in board.holes().zip(&holes) {
            let mark = marks.number_in(hole, &game.jumps()[..played]);
            let own = |usual| Placed::new(mark.map_or(usual, |number| &marked[number]), at);
            if let Some(jump) = jump.filter(|jump| jump.from == hole) {
                let arrow = arrows.entry((jump.direction, mark)).or_insert_with(|| {
                    let ink =
                        mark.map_or(Color::BLACK, |number| marks.colors()[number].lettering());
                    arrow::compass(minus(holes[jump.to.index()], at), RADIUS * pitch, ink)
                });
                sprites.extend([own(&mover), Placed::new(arrow, at)]);
                continue;
            }
            sprites.extend(position.contains(hole).then(|| own(&peg)));
            // The trail would strike a hole's number out.
            if let Some(pens) =
                pens.as_mut().filter(|_| position.contains(hole) || !trail.touches(hole, played))
            {
                let pen = &mut pens
                    [mark.map_or(usize::from(position.contains(hole)), |number| number + 2)];
                sprites.extend(pen.write(&hole_label(board, hole), at, 0.5));
            }
        }
        let usual = if played == 0 || begins_sweep(game, played) { 130.0 } else { 75.0 };
        scenes.push(Scene {
            sprites,
            delay: jump.map_or(design.last_delay(), |_| design.delay(usual)),
        });
    }
    // The start has the pegs, the end has the holes, and those between have other arrows.
    Film {
        background,
        paper: theme.paper(),
        scenes,
        colors: (96 + 24 * marked.len()).min(256),
        samples: vec![0, 5, 7, usize::MAX],
    }
}

/// Where the board stands, and the size of its labels if it has any.
fn placement(
    board: &Board,
    layout: &Layout,
    design: &Design,
    caption: f32,
) -> (Placement, Option<f32>) {
    let with_margin = |margin| {
        Placement::fitting(layout.reach.map(|reach| reach + margin), design.size as f32, caption)
    };
    let (plain, mut roomy) = (with_margin(0.8), with_margin(1.05));
    roomy.middle[1] += (0.25 * roomy.pitch).round();
    // Small labels are drawn too large for the board, for as long as they have room.
    let (placement, usual, most) = match board.holes().len() {
        _ if !is_numbered(board) => (roomy, 0.29, 0.62),
        ..100 => (plain, 0.27, 0.42),
        _ => (plain, 0.27, 0.3),
    };
    let letters = (usual * placement.pitch).max(10.0).min(most * placement.pitch);
    if design.is_bare || letters < SMALLEST_LETTERS {
        (plain, None)
    } else {
        (placement, Some(letters))
    }
}

fn miniature(problem: &Problem, design: &Design) -> Miniature {
    let (layout, theme) = (Layout::new(problem.board()), design.theme);
    let placement = Placement::snug(layout.reach.map(|reach| reach + 0.6), design.size);
    let (pitch, mut board) = (placement.pitch, design.blank());
    // On a small board, outlines and links would drown the few pegs that are left. A plate gives
    // it a shape instead, which also tells it from its neighbors.
    let is_small = pitch < 20.0;
    if is_small {
        let plate = if theme.is_transparent() { Color::CLEAR } else { theme.tone(PLATE) };
        let (dot, edge) = (theme.tone(DOT), |p, way| length(from_segment(p, [0.0; 2], way)));
        let markings = Markings {
            link: &|way| Sprite::shade(2.0 * pitch, |p| plate.inside(edge(p, way) - 0.6 * pitch)),
            hole: Sprite::shade(pitch, |p| dot.inside(length(p) - (0.2 * pitch).max(0.8))),
            ring: &|color| ring(pitch, theme, color),
        };
        markings.draw(problem, design, &layout, placement, &mut board);
    } else {
        draw_board(problem, &layout, placement, design, &mut board);
    }
    let peg = |color| ball(if is_small { 1.2 } else { 1.0 } * RADIUS * pitch, color, theme);
    let pegs = vec![peg(peg_color(design)); layout.points.len()];
    let marked = Marks::new(problem, design.peg_color).colors().iter().copied().map(peg).collect();
    Miniature::new(board, placement.holes(&layout), None, pegs).with_aim(
        problem.aim(),
        marked,
        theme.line(TRAIL),
        pitch,
    )
}

fn peg_color(design: &Design) -> Color {
    design.peg_color.unwrap_or_else(|| design.theme.line(PEG))
}

/// The first that is unlike both the other pegs and the background.
fn mover_color(design: &Design) -> u32 {
    let others = [peg_color(design), design.theme.paper()];
    let is_unlike =
        |&color: &u32| others.iter().all(|other| other.distance(Color::hex(color)) > 0.45);
    MOVERS.into_iter().find(is_unlike).unwrap_or(MOVERS[0])
}

fn draw_board(
    problem: &Problem,
    layout: &Layout,
    placement: Placement,
    design: &Design,
    canvas: &mut RgbaImage,
) {
    let (pitch, theme, color) = (placement.pitch, design.theme, design.theme.tone(LINK));
    let half_width = (0.02 * pitch).max(0.5 * theme.hairline());
    let link = |way: Point| {
        Sprite::shade(1.2 * pitch, |p| {
            let in_a_hole = RADIUS * pitch - 1.0 - length(p).min(length(minus(p, way)));
            color.inside((length(from_segment(p, [0.0; 2], way)) - half_width).max(in_a_hole))
        })
    };
    let hole = circle(pitch, (0.026 * pitch).max(theme.hairline()), theme.tone(OUTLINE));
    Markings { link: &link, hole, ring: &|color| ring(pitch, theme, color) }
        .draw(problem, design, layout, placement, canvas);
}

fn draw_axes(
    board: &Board,
    layout: &Layout,
    placement: Placement,
    letters: f32,
    theme: Theme,
    canvas: &mut RgbaImage,
) {
    let mut pen = Pen::regular(letters, theme.plate().label());
    for axis in labels::axes(board, layout, 0.76) {
        let ends = [&axis[0], &axis[axis.len() - 1]].map(|(_, point)| placement.at(*point));
        plate(ends, 0.66 * letters, theme, canvas);
        let words =
            axis.iter().flat_map(|(name, point)| pen.write(name, placement.at(*point), 0.5));
        words.for_each(|word| word.draw(canvas));
    }
}

fn circle(pitch: f32, thickness: f32, color: Color) -> Sprite {
    // A little smaller than a peg, so that none of it shows around one.
    let (radius, half) = (RADIUS * pitch - 0.5, thickness.max(1.0) / 2.0);
    Sprite::shade(radius, |p| color.inside((length(p) - radius + half).abs() - half))
}

fn ring(pitch: f32, theme: Theme, mark: Option<Color>) -> Sprite {
    let (half, color) = mark.map_or((0.026, theme.line(RING)), |color| (0.045, color));
    let half = (half * pitch).max(0.6 * theme.hairline());
    Sprite::shade(0.5 * pitch, |p| color.inside((length(p) - 0.448 * pitch).abs() - half))
}

fn ball(radius: f32, body: Color, theme: Theme) -> Sprite {
    let (shadow, highlight) = (body.deepened(0.36), body.lightened(0.42));
    let (edge, width) =
        (if theme.hides(body) { theme.ink() } else { Color::CLEAR }, (0.1 * radius).max(1.2));
    Sprite::shade(radius, |p| {
        let gleam = length(minus(p, [-0.33 * radius, -0.42 * radius])) / radius;
        let lit = shadow.mix(body, ease(-0.35, 0.9, ball_light(p, radius)));
        let color = lit.mix(highlight, 0.8 * ease(0.7, -0.15, gleam));
        color.under(edge.inside(radius - width - length(p))).inside(length(p) - radius)
    })
}
