//! Reads a line's holes and directions as moves: pairs, triples, chains, or a hole with directions.

use super::phrases::{Part, Phrase, is_beside};
use super::replay::{Written, is_in_line};
use crate::notation::ReadError;
use crate::notation::error::quoted;
use crate::notation::text::TextLine;
use crate::rules::{Cell, Direction, Game, Lattice, Problem};

/// A cell, or why the text names none.
type Named = Result<Cell, String>;

/// The jumps that a text has so far.
pub(super) struct Jumps<'a> {
    pub written: Vec<Written<'a>>,
    /// The first thing that made no jump.
    pub error: Option<ReadError>,
    /// The letters and digits of those that some position allows, up to two for each part.
    pub explained: usize,
    /// The legal ones, played.
    game: Game,
}

impl<'a> Jumps<'a> {
    pub fn new(problem: &Problem) -> Self {
        Self { written: Vec::new(), error: None, explained: 0, game: Game::new(problem.clone()) }
    }

    pub fn read(&mut self, phrase: &Phrase<'a>) {
        let line = phrase.line;
        if phrase.has_a_slip() {
            self.refuse(line, &line.text, "has something that is no hole");
        }
        let mut parts = &phrase.parts[..];
        while let [first, rest @ ..] = parts {
            if rest.is_empty() || first.direction.is_some() {
                return self.refuse(line, &line.text[first.bytes.clone()], "stands alone");
            }
            parts = &parts[self.read_move(parts, line)..];
        }
    }

    fn refuse(&mut self, line: &TextLine, text: &str, why: &str) {
        let message =
            format!("{} {why}; a jump needs two holes, as in `d2-d4`", quoted(text.trim()));
        self.error.get_or_insert(line.start.error(message));
    }

    /// Reads the jumps of one peg from two or more parts, and returns how many they take.
    fn read_move(&mut self, parts: &[Part], line: &'a TextLine) -> usize {
        let (first, second) = (&parts[0], &parts[1]);
        let cell = |part: &Part| {
            let text = || quoted(&line.text[part.bytes.clone()]);
            part.cell.ok_or_else(|| format!("the board has no hole {}", text()))
        };
        // As in `1 is filled from 4` or `1 <- 4`.
        let is_backward = second.is_after("from") || second.gap.starts_with("<-");
        if is_backward
            && second.direction.is_none()
            && (!second.begins_a_clause() || first.is_after("to"))
        {
            self.add((cell(second), None, cell(first)), line, first.bytes.start, &parts[..2]);
            return 2;
        }
        let (mut from, mut start, mut taken, mut at) = (cell(first), first.bytes.start, 0, 1);
        loop {
            let next = &parts[at];
            let over =
                next.cell.filter(|&next| from.as_ref().is_ok_and(|&from| is_beside(from, next)));
            let is_the_landing = |third: &&Part| {
                let is_joined = third.is_tied()
                    || !next.is_tied() && (!third.begins_a_clause() || next.begins_a_clause());
                over.is_some() && third.direction.is_none() && (third.gap == next.gap || is_joined)
            };
            let lattice = self.game.problem().board().lattice();
            let (over, to) = if let Some(direction) = next.direction {
                (None, from.clone().and_then(|from| landing(from, direction, lattice)))
            } else if let Some(third) = parts.get(at + 1).filter(is_the_landing) {
                at += 1;
                (over, cell(third))
            } else if let Some(over) = over.filter(|_| next.is_jumped()) {
                (Some(over), from.clone().map(|from| over.beyond(from)))
            } else {
                (None, cell(next))
            };
            let landed = parts[at].bytes.start;
            at += 1;
            while restates(&parts[at..], next, [&from, &to]) {
                at += 1;
            }
            self.add((from, over, to.clone()), line, start, &parts[taken..at]);
            taken = at;
            start = if next.direction.is_some() { start } else { landed };
            if !self.goes_on(&parts[at..], second, &to) {
                return at;
            }
            from = to;
        }
    }

    /// Whether the peg that has landed jumps again. `second` shows how this move ties its holes.
    fn goes_on(&self, rest: &[Part], second: &Part, landed: &Named) -> bool {
        let [next, after @ ..] = rest else { return false };
        // Spaces do not show where a move ends, but the board does: a move starts from a peg, and
        // a jump ends in an empty hole.
        let is_legal = || match (landed, next.cell) {
            (&Ok(from), Some(to)) => self.game.clone().play(from, to).is_ok(),
            _ => false,
        };
        let is_alike = next.gap == second.gap && second.direction.is_none();
        next.direction.is_some() || is_alike && (after.is_empty() || next.is_tied() || is_legal())
    }

    /// Adds a jump that was typed from the byte `start` on, and takes these parts.
    fn add(
        &mut self,
        (from, over, to): (Named, Option<Cell>, Named),
        line: &'a TextLine,
        start: usize,
        parts: &[Part],
    ) {
        let cells = from.and_then(|from| Ok((from, over, to?)));
        let typed = Some((&*line.text, start..parts[parts.len() - 1].bytes.end));
        let written = Written { cells, line: Some(line.start.line), typed };
        if let Some([from, to]) =
            written.ends().filter(|_| is_in_line(self.game.problem(), &written))
        {
            let texts = parts.iter().map(|part| &line.text[part.bytes.clone()]);
            self.explained +=
                texts.flat_map(|text| text.matches(char::is_alphanumeric).take(2)).count();
            // Whether the game is legal is decided later.
            let _ = self.game.play(from, to);
        }
        self.written.push(written);
    }
}

/// Whether the next part only repeats the last jump, as in `d2 to d4 over d3` or `d2-d4 south`.
fn restates(rest: &[Part], last: &Part, ends: [&Named; 2]) -> bool {
    let ([next, after @ ..], [Ok(from), Ok(to)]) = (rest, ends) else { return false };
    let is_taken = next.cell.is_some_and(|cell| cell.is_between(*from, *to));
    let is_a_repeat = if last.direction.is_some() {
        (is_taken || next.cell == Some(*to))
            && after.first().is_none_or(|part| part.direction.is_none())
    } else {
        is_taken && (next.is_after("over") || next.gap == "(")
    };
    let is_an_aside = is_taken && after.is_empty() && next.gap != last.gap;
    is_an_aside
        || is_a_repeat && !next.begins_a_clause()
        || next.direction.is_some() && last.direction.is_none()
}

fn landing(from: Cell, direction: Direction, lattice: Lattice) -> Named {
    // On a left-aligned triangle, up and down run along the columns.
    let direction = match (lattice, direction) {
        (Lattice::Triangular, Direction::North) => Direction::Northeast,
        (Lattice::Triangular, Direction::South) => Direction::Southwest,
        _ => direction,
    };
    let step = lattice.steps().find(|&(_, known)| known == direction);
    step.map(|(step, _)| from.step(step, 2))
        .ok_or_else(|| format!("{from} cannot jump {direction} on a {lattice} lattice"))
}
