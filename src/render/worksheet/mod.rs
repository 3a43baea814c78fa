//! Puzzles, and their answers, as pages to print in black and white.

mod link;

pub(crate) use self::link::Site;
use super::print_diagram::Diagram;
use super::svg::figure::shortened;
use crate::notation::{is_numbered, move_label};
use crate::puzzles::Puzzle;
use crate::rules::{Goal, Lattice, Problem};
use crate::words::{chance, counted, markup};

/// The side of a drawing, in tenths of a millimeter. Twelve puzzles then fit a page of A4 or Letter.
const PUZZLE: f64 = 480.0;
/// Six fit at this size.
const FEW_PUZZLES: f64 = 680.0;
const ANSWER: f64 = 430.0;

pub(crate) struct Worksheet<'a> {
    /// The board and the goal that the puzzles share.
    pub problem: &'a Problem,
    pub puzzles: &'a [Puzzle],
    pub seed: u64,
}

impl Worksheet<'_> {
    /// The text of `puzzles.html`. With a site, each puzzle has a link to play it there.
    pub fn puzzles_html(&self, site: Option<&Site>) -> String {
        let side = if self.puzzles.len() <= 6 && site.is_none() { FEW_PUZZLES } else { PUZZLE };
        let figure = |(puzzle, number): (&Puzzle, usize)| {
            let (problem, diagram) = (puzzle.game.problem(), Diagram::new(puzzle.game.problem()));
            let link =
                site.map(|site| format!("<figcaption>{}</figcaption>", site.link(problem, number)));
            let drawing = diagram.alone(diagram.pitch_for(side), "");
            format!("<figure><b>{number}</b>{drawing}{}</figure>\n", link.unwrap_or_default())
        };
        let rules = self.rules().map(|line| format!("<p>{line}</p>\n")).concat();
        let title = format!("Peg solitaire: {} puzzles", self.puzzles[0].level);
        self.page("puzzles", &title, &rules, self.puzzles.iter().zip(1..).map(figure).collect())
    }

    /// The text of `answers.html`.
    pub fn answers_html(&self) -> String {
        let board = self.problem.board();
        let figure = |(puzzle, number): (&Puzzle, usize)| {
            let written = |jumps| format!("<li>{}</li>", move_label(board, jumps));
            let diagram = Diagram::new(puzzle.game.problem());
            let pitch = diagram.pitch_for(ANSWER);
            // An arrow would hide the numbers that the moves go by.
            let first = puzzle.game.moves().next().filter(|_| !is_numbered(board));
            let arrow = first.map(|jumps| diagram.arrow(jumps, pitch));
            format!(
                "<figure><b>{number}</b>{}<figcaption><ol>{}</ol><p>{}<br>Luck: {}</p></figcaption></figure>\n",
                diagram.alone(pitch, &arrow.unwrap_or_default()),
                puzzle.game.moves().map(written).collect::<String>(),
                counted(puzzle.solutions, "solution"),
                chance(puzzle.random_win),
            )
        };
        let key = "<p>Each line is a move: the holes that one peg visits, jump by jump. No answer has fewer moves.<br>\
                   “Luck” is the chance that random jumps win.</p>\n";
        let title = format!("Answers to the {} puzzles", self.puzzles[0].level);
        self.page("answers", &title, key, self.puzzles.iter().zip(1..).map(figure).collect())
    }

    fn rules(&self) -> [String; 2] {
        let way = match self.problem.board().lattice() {
            Lattice::Square => "in its row or column",
            Lattice::Diagonal => "in its row, column or diagonal",
            Lattice::Triangular => "in a straight line",
        };
        let goal = match self.problem.goal() {
            Goal::Any => "one peg, in any hole",
            Goal::Hole(_) => "one peg, in the ring",
            Goal::Pattern(_) => "a peg in each ring, and no other",
        };
        [
            format!("Jump a gray peg over its neighbor, {way}, into the empty hole beyond."),
            format!("The peg that you jump over comes off. End with {goal}."),
        ]
    }

    fn page(&self, class: &str, title: &str, lead: &str, figures: String) -> String {
        let seed = self.seed;
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n\
             <h1>{title} <small>{}, seed {seed}</small></h1>\n{lead}<main class=\"{class}\">\n{figures}</main>\n</html>\n",
            include_str!("worksheet.css"),
            markup(&shortened(self.problem.name(), 40)),
        )
    }
}
