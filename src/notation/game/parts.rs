//! Turns tokens into holes and directions under one numbering, line by line.

use std::ops::Range;

use super::numbering::Numbering;
use super::tokens::{Kind, Script, Token};
use super::words::{direction, single_letters, with_diagonals};
use crate::notation::ReadError;
use crate::notation::error::{Place, quoted};
use crate::rules::{Board, Cell, Direction, Lattice};

const LINK_WORDS: [&str; 6] = ["to", "over", "into", "onto", "via", "x"];
const FILLERS: [&str; 16] = [
    "from",
    "move",
    "moves",
    "jump",
    "jumps",
    "step",
    "peg",
    "hole",
    "at",
    "the",
    "and",
    "then",
    "row",
    "col",
    "column",
    "direction",
];
/// A direction after one of these says where a hole is, and not where its peg goes.
const PLACING_WORDS: [&str; 6] = ["is", "are", "was", "lies", "sits", "stands"];

#[derive(Clone, PartialEq)]
pub(super) enum Item {
    Hole(Result<Cell, String>),
    Toward(Direction),
}

/// A hole or a direction, and what sets it apart from the one before.
#[derive(Clone)]
pub(super) struct Part {
    pub item: Item,
    pub gap: Gap,
    /// The tokens since the part before, or since the line began.
    pub joint: String,
    pub place: Place,
    /// The columns of its text, with the words and brackets that lead up to it.
    pub columns: Range<usize>,
}

impl Part {
    pub fn is_after(&self, word: &str) -> bool {
        self.joint.split(' ').any(|token| token == word)
    }

    pub fn is_direction(&self) -> bool {
        matches!(self.item, Item::Toward(_))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Comma,
    Line,
    Link,
}

/// The holes and directions of one line.
pub(super) struct Phrase {
    pub parts: Vec<Part>,
    pub line: usize,
    /// Its words that no notation has, each once.
    pub wording: Vec<String>,
    /// Whether it looks like a remark, taken alone.
    pub is_remark: bool,
    /// Whether it may be a jump with a slip in it.
    pub is_suspect: bool,
    /// Why it cannot be jumps.
    pub error: Option<ReadError>,
}

pub(super) fn phrases(script: &Script, numbering: Numbering, board: &Board) -> Vec<Phrase> {
    let arrows_point = script.0.iter().flatten().any(|token| "↑↓←^<".contains(&token.text));
    let (mut phrases, mut may_continue) = (Vec::new(), false);
    for (index, line) in script.0.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let line = if numbering == Numbering::Letters {
            single_letters(line, board)
        } else {
            line.clone()
        };
        let line = if board.lattice() == Lattice::Square { line } else { with_diagonals(line) };
        let mut scan = Scan::new(&line, numbering, board, arrows_point, may_continue);
        let slip = (0..line.len()).try_for_each(|at| scan.take(at)).err();
        let (is_first, is_last) = (index == 0, index + 1 == script.0.len());
        let is_remark = scan.is_remark(is_first, is_last);
        let is_inner = !is_first && (!is_last || scan.has_link);
        let odd =
            |odd: &&Token| odd.place.error("this number has no partner to make a coordinate pair");
        let is_annotated = scan.found.len() > 1 && !scan.wording.is_empty();
        may_continue |= !is_remark && !scan.found.is_empty();
        scan.wording.sort();
        scan.wording.dedup();
        phrases.push(Phrase {
            line: line[0].place.line,
            is_remark,
            is_suspect: scan.found.len() > 1 || is_inner && !scan.found.is_empty(),
            error: slip.or(scan.pending.first().filter(|_| !is_annotated).map(odd)),
            parts: scan.found,
            wording: scan.wording,
        });
    }
    phrases
}

/// One line, read token by token.
struct Scan<'a> {
    line: &'a [Token],
    numbering: Numbering,
    board: &'a Board,
    /// The text has arrows that can only be directions, so `>` is one too.
    arrows_point: bool,
    /// An earlier line has a hole, from which this one may go on.
    may_continue: bool,
    has_link: bool,
    found: Vec<Part>,
    /// The tokens so far of a hole that takes two.
    pending: Vec<&'a Token>,
    gap: Gap,
    /// The index of the first token after the last part.
    joint_start: usize,
    wording: Vec<String>,
}

impl<'a> Scan<'a> {
    fn new(
        line: &'a [Token],
        numbering: Numbering,
        board: &'a Board,
        arrows_point: bool,
        may_continue: bool,
    ) -> Self {
        let has_link = line.iter().any(|token| token.kind == Kind::Link);
        Self {
            line,
            numbering,
            board,
            arrows_point,
            may_continue,
            has_link,
            found: Vec::new(),
            pending: Vec::new(),
            gap: Gap::Line,
            joint_start: 0,
            wording: Vec::new(),
        }
    }

    fn take(&mut self, at: usize) -> Result<(), ReadError> {
        let token = &self.line[at];
        let word = token.text.to_lowercase();
        if token.kind == Kind::Number && word.len() > 3 {
            // A year or a count, which no board has as a hole.
            self.wording.push("0".to_owned());
        } else if self.numbering.takes(token) {
            self.take_hole(at);
        } else if let Some(direction) = direction(&word).filter(|_| self.may_point(at)) {
            self.push(Item::Toward(direction), token, at);
        } else if !self.pending.is_empty() {
            // Whatever stands between the two numbers of a pair belongs to the pair.
        } else if self.is_link(token, &word) {
            // A dash that opens a line is a bullet; another link there goes on with a chain.
            if !self.found.is_empty() || at == 0 && self.may_continue && word != "-" {
                self.gap = Gap::Link;
            }
        } else if self.lacks_its_letter(at) {
            return Err(token
                .place
                .error("this hole has no letter; write it in full, as in `d2-d4`"));
        } else if token.kind == Kind::Word {
            if !FILLERS.contains(&word.as_str()) {
                self.wording.push(word);
            }
        } else if ",;|".contains(&word) {
            self.gap = self.gap.max(Gap::Comma);
        }
        Ok(())
    }

    fn take_hole(&mut self, at: usize) {
        let token = &self.line[at];
        self.pending.push(token);
        if self.pending.len() == self.numbering.tokens_per_hole() {
            let tokens = std::mem::take(&mut self.pending);
            let unknown = || format!("the board has no hole {}", quoted(&token.text));
            let cell = self.numbering.cell(&tokens, self.board).ok_or_else(unknown);
            self.push(Item::Hole(cell), tokens[0], at);
        }
    }

    /// Adds the part that runs from a token to the one at an index.
    fn push(&mut self, item: Item, first: &Token, last: usize) {
        let since = &self.line[self.joint_start..last];
        let before =
            &since[..since.partition_point(|token| token.place.column < first.place.column)];
        let joint: Vec<_> = before.iter().map(|token| token.text.to_lowercase()).collect();
        let leads = |token: &&Token| token.kind == Kind::Word || "([".contains(&token.text);
        let start = before.iter().rev().take_while(leads).last().unwrap_or(first).place.column;
        let (joint, columns) = (joint.join(" "), start..self.line[last].end());
        self.found.push(Part { item, gap: self.gap, joint, place: first.place, columns });
        (self.gap, self.joint_start) = (Gap::Space, last + 1);
    }

    /// Whether a token that can be a direction is one here.
    fn may_point(&self, at: usize) -> bool {
        let ends_line = || !self.line[at + 1..].iter().any(Token::is_content);
        let is_arrow = self.line[at].kind == Kind::Link;
        let is_among = |token: &Token, words: &[&str]| words.contains(&&*token.text.to_lowercase());
        let counts = matches!(&self.line[..=at], [.., number, pegs, left]
            if number.kind == Kind::Number && is_among(pegs, &["peg", "pegs"]) && is_among(left, &["left"]));
        let places = self.line[self.joint_start..at].iter().any(|t| is_among(t, &PLACING_WORDS))
            || self.line.get(at + 1).is_some_and(|next| is_among(next, &["of"]));
        !places
            && !counts
            && (!is_arrow || self.arrows_point || self.found.len() == 1 && ends_line())
            && (!self.found.is_empty() || self.line[at].text.len() > 2)
    }

    fn is_link(&self, token: &Token, word: &str) -> bool {
        token.kind == Kind::Link
            || LINK_WORDS.contains(&word)
            || word == "/" && self.gap == Gap::Space && !self.has_link
    }

    /// Whether this is the `4` of `d2-4`.
    fn lacks_its_letter(&self, at: usize) -> bool {
        let kinds = self.line[at.saturating_sub(2)..=at].iter().map(|token| &token.kind);
        self.numbering.kind() == Kind::Name && kinds.eq(&[Kind::Name, Kind::Link, Kind::Number])
    }

    fn is_remark(&self, is_first: bool, is_last: bool) -> bool {
        let is_seconds = |part: &Part| {
            self.line.iter().any(|token| token.place == part.place && token.text == "s")
        };
        let joins = |part: &Part| part.gap == Gap::Link || part.is_direction() && !is_seconds(part);
        let is_move = self.found.iter().skip(1).any(joins) || is_table_row(&self.found, self.line);
        // A title may name its problem as `d4 to d4`.
        let is_title = is_first && matches!(&self.found[..], [a, b] if a.item == b.item);
        let is_count = self.found.len() + self.pending.len() == 1
            && self.numbering.kind() == Kind::Number
            && is_first != is_last
            && (is_first || self.gap != Gap::Link);
        !self.wording.is_empty() && (!is_move || is_title) || is_count
    }
}

/// Whether a line has hole names in neighboring fields, whatever its other columns hold.
fn is_table_row(found: &[Part], line: &[Token]) -> bool {
    let is_pair = |tokens: &[Token]| {
        tokens[0].kind == Kind::Name
            && ",;|\t".contains(&tokens[1].text)
            && tokens[2].kind == Kind::Name
    };
    found.len() > 1 && line.windows(3).any(is_pair)
}
