//! A game as a page to print, with a panel for each move. Lengths are in tenths of a millimeter.

mod wording;

use self::wording::Wording;
use super::print_diagram::{Diagram, FONT};
use super::steps::{best_possible_briefly, headline};
use super::svg::figure::{shortened, text};
use crate::notation::is_numbered;
use crate::rules::{Aim, Game, Jump};
use crate::words::{counted, markup};

/// The room for panels on a page.
const PAGE: [f64; 2] = [1760.0, 2420.0];
/// A drawing of one page fits both A4 and Letter inside a browser's usual margins.
const ONLY_SHEET: [f64; 2] = [1840.0, 2500.0];
/// A longer one has sheets as wide as A4 and as high as Letter. It draws their margins itself, since
/// at each break Firefox loses as much as a page's margins, and a further 15 pixels.
const SHEET: [f64; 2] = [2100.0, 2790.0];
const PAGE_BREAKS: &str = "<style>@page { size: 210mm 279mm; margin: 0 }\n\
    @supports (-moz-appearance: none) { @page { size: 210mm 275.03mm } }</style>\n";
const HEADING: f64 = 130.0;
/// The least room between two panels.
const GAP: f64 = 30.0;
/// The distance between holes. A game takes another page rather than go below the first.
const PITCHES: [u32; 2] = [30, 100];
/// A narrower panel would break most moves' words.
const NARROWEST_PANEL: f64 = 250.0;

/// The text of `moves.svg`: for each move the board before it, an arrow through its jumps, and its
/// words. It is black and white, and takes as few pages of A4 or Letter as stay legible.
pub fn moves_svg(game: &Game) -> String {
    let Pages { title, bodies, last_height } = pages(game);
    let (sheet, style) = if bodies.len() > 1 { (SHEET, PAGE_BREAKS) } else { (ONLY_SHEET, "") };
    let [left, top] = margins(sheet);
    let place = |(body, page): (&String, u32)| {
        format!(
            "<svg x=\"{left}\" y=\"{}\" overflow=\"visible\">\n{body}</svg>\n",
            top + sheet[1] * f64::from(page)
        )
    };
    let (width, height) =
        (sheet[0], sheet[1] * (bodies.len() - 1) as f64 + last_height + 2.0 * top);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         {FONT}>\n<title>{title}</title>\n{style}\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        width / 10.0,
        height / 10.0,
        bodies.iter().zip(0..).map(place).collect::<String>(),
    )
}

/// The same as `moves.html`, if it takes several pages. One drawing is cut wherever the paper ends,
/// but every browser keeps these pages whole, on any paper.
pub(crate) fn moves_html(game: &Game) -> Option<String> {
    let Pages { title, bodies, .. } = Some(pages(game)).filter(|pages| pages.bodies.len() > 1)?;
    let ([width, height], [left, top]) = (ONLY_SHEET, margins(ONLY_SHEET));
    let page = |body: &String| {
        format!("<svg viewBox=\"-{left} -{top} {width} {height}\" {FONT}>\n{body}</svg>\n")
    };
    Some(format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title}</title>\n\
         <style>@page {{ margin: 12mm }} body {{ margin: 0 }} \
         svg {{ display: block; width: {}mm; margin: auto; break-inside: avoid }}</style>\n{}</html>\n",
        width / 10.0,
        bodies.iter().map(page).collect::<String>(),
    ))
}

fn margins(sheet: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| (sheet[axis] - PAGE[axis]) / 2.0)
}

/// A game's drawing, as markup.
struct Pages {
    title: String,
    bodies: Vec<String>,
    last_height: f64,
}

fn pages(game: &Game) -> Pages {
    let (diagram, panels) = (Diagram::new(game.problem()), panels(game));
    // A board too long for a page even at the least pitch gets whatever fits.
    let most =
        ((PAGE[0] - GAP) / diagram.size[0]).min((PAGE[1] - 5.0 * HEADING) / diagram.size[1]) as u32;
    let pitches = (PITCHES[0].min(most)..=PITCHES[1].min(most)).rev();
    let plans = pitches.map(|pitch| Plan::new(&diagram, &panels, pitch.into()));
    let plan = plans.min_by_key(Plan::pages).expect("some pitch fits");

    let title = shortened(game.problem().name(), 30);
    let mut body = text(0.0, 50.0, "start", r#" font-size="52" font-weight="bold""#, &title);
    let (jumps, moves) =
        (counted(game.jumps().len(), "jump"), counted(game.moves().count(), "move"));
    let key = format!(
        "{jumps} in {moves}. The black peg follows the arrow, and takes the pegs that it passes."
    );
    body += &text(0.0, 100.0, "start", r#" font-size="34""#, &key);
    if let Aim::Marked(_) = game.problem().aim() {
        let key = "Each lettered peg must end in its ring.";
        body += &text(PAGE[0], 50.0, "end", r#" font-size="34""#, key);
    }
    body += &format!("<defs><g id=\"markings\">\n{}</g></defs>\n", diagram.markings(plan.pitch));
    let mut bodies = vec![body];
    bodies.resize(plan.pages(), String::new());
    let (pitch, below) = (plan.pitch, diagram.size[1] * plan.pitch / 2.0);
    let letters = |played, mover| {
        diagram.letters(game.problem().aim().marked().after(&game.jumps()[..played]), mover, pitch)
    };
    for (Panel { subject, wording }, [x, y]) in panels.iter().zip(&plan.places) {
        let (class, drawing) = match *subject {
            Subject::Numbers => ("key", diagram.numbers(pitch)),
            Subject::Move(played, jumps) => {
                let arrow = diagram.arrow(jumps, pitch) + &letters(played, Some(jumps[0].from));
                ("move", diagram.position(game.positions()[played], pitch) + &arrow)
            }
            Subject::End => (
                "end",
                diagram.position(game.position(), pitch) + &letters(game.jumps().len(), None),
            ),
        };
        bodies[(y / PAGE[1]) as usize] += &format!(
            "<g class=\"{class}\" transform=\"translate({x:.0} {:.0})\">\n<title>{}</title>\n\
             <use xlink:href=\"#markings\"/>\n{drawing}{}</g>\n",
            y % PAGE[1] + below,
            markup(&wording.whole()),
            wording.svg(plan.letters, plan.panel_width - GAP, diagram.middle(pitch), below),
        );
    }
    let last_height = (plan.height - PAGE[1] * (bodies.len() - 1) as f64).ceil();
    Pages { title: markup(&title), bodies, last_height }
}

struct Panel<'a> {
    subject: Subject<'a>,
    wording: Wording,
}

enum Subject<'a> {
    /// The key to a board whose holes go by numbers.
    Numbers,
    /// How many jumps come before a move, and its own.
    Move(usize, &'a [Jump]),
    End,
}

fn panels(game: &Game) -> Vec<Panel<'_>> {
    let (board, mut panels, mut played) = (game.problem().board(), Vec::new(), 0);
    if is_numbered(board) {
        panels
            .push(Panel { subject: Subject::Numbers, wording: Wording::new("Holes", "by number") });
    }
    for (jumps, number) in game.moves().zip(1..) {
        let subject = Subject::Move(played, jumps);
        panels.push(Panel { subject, wording: Wording::of_move(board, number, jumps) });
        played += jumps.len();
    }
    let mut left = format!("{} left", counted(game.position().pegs(), "peg"));
    left.extend(best_possible_briefly(game).map(|best| format!("; the best is {best}")));
    let wording = Wording::new(&headline(game), &left);
    panels.push(Panel { subject: Subject::End, wording });
    panels
}

/// Where the panels stand at one pitch.
struct Plan {
    pitch: f64,
    letters: f64,
    panel_width: f64,
    /// The middle of each panel's upper edge.
    places: Vec<[f64; 2]>,
    height: f64,
}

impl Plan {
    fn new(diagram: &Diagram, panels: &[Panel], pitch: f64) -> Self {
        let [wide, high] = diagram.size.map(|side| side * pitch);
        let columns = ((PAGE[0] / (wide + GAP).max(NARROWEST_PANEL)) as usize).max(1);
        let (panel_width, letters) =
            (PAGE[0] / columns as f64, (0.72 * pitch).clamp(27.0, 42.0).round());
        let (mut places, mut top) = (Vec::new(), HEADING);
        for row in panels.chunks(columns) {
            let words = row.iter().map(|panel| panel.wording.height(letters, panel_width - GAP));
            let height = high + words.fold(0.0, f64::max) + GAP;
            let room = PAGE[1] - top % PAGE[1];
            top += if height > room { room } else { 0.0 };
            places.extend((0..row.len()).map(|column| [(column as f64 + 0.5) * panel_width, top]));
            top += height;
        }
        Self { pitch, letters, panel_width, places, height: top }
    }

    fn pages(&self) -> usize {
        (self.height / PAGE[1]).ceil() as usize
    }
}
