//! Finds the holes and directions in each line, and tells lines of jumps from remarks.

use std::collections::HashMap;
use std::ops::Range;

use super::numbering::Numbering;
use crate::notation::board::{is_among, lowercase_words};
use crate::notation::text::{TextLine, regex};
use crate::rules::{Board, Cell, Direction};
use crate::sorting::distinct;

/// The words that any line of jumps may have.
const USUAL: &str = "to over from jump jumps move moves step then and peg hole into";

/// A hole or a direction.
pub(super) struct Part {
    /// Nothing for a direction, or if the numbering has no such hole.
    pub cell: Option<Cell>,
    pub direction: Option<Direction>,
    pub bytes: Range<usize>,
    /// The text since the part before, in lower case and without spaces around it.
    pub gap: String,
}

impl Part {
    pub fn is_after(&self, word: &str) -> bool {
        lowercase_words(&self.gap).iter().any(|before| before == word)
    }

    /// Whether its words say that it is jumped over.
    pub fn is_jumped(&self) -> bool {
        ["over", "jumps", "takes", "captures"].iter().any(|word| self.is_after(word))
            && !self.is_after("to")
    }

    /// Whether punctuation ends a clause before it.
    pub fn begins_a_clause(&self) -> bool {
        self.gap.contains([',', ';', '.'])
    }

    /// Whether a word or a sign ties it to the part before, and not just a space or a comma.
    pub fn is_tied(&self) -> bool {
        !self.begins_a_clause() && self.gap.contains(|c| !" ()[]{}\"'|\t".contains(c))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Jumps,
    /// It has a jump, but is worded unlike the other lines.
    Odd,
    Remark,
}

/// A line that names a hole, or seems to.
pub(super) struct Phrase<'a> {
    pub line: &'a TextLine,
    pub parts: Vec<Part>,
    pub role: Role,
    /// The line with `§` for each hole and `¤` for each direction.
    shape: String,
    /// Its unusual words.
    pub wording: Vec<String>,
}

/// `texts` are the lines, with their talk blanked out.
pub(super) fn phrases<'a>(
    lines: &'a [TextLine],
    texts: &[String],
    numbering: Numbering,
    board: &Board,
) -> Vec<Phrase<'a>> {
    let phrase = |(line, text): (_, &String)| Phrase::new(line, text, numbering, board);
    let mut phrases: Vec<_> = lines.iter().zip(texts).map(phrase).collect();
    phrases.retain(|phrase| !phrase.parts.is_empty() || phrase.has_a_slip());

    // Lines that are worded alike hold jumps, whatever the words, if most of them do.
    let style = |phrase: &Phrase| (phrase.wording.clone(), phrase.shape.contains('¤'));
    let mut votes = HashMap::<_, [usize; 2]>::new();
    for phrase in &phrases {
        votes.entry(style(phrase)).or_default()[usize::from(phrase.jumps().count() > 0)] += 1;
    }
    let (mut has_begun, is_alone) = (false, phrases.len() == 1);
    for phrase in &mut phrases {
        let [without, with] = votes[&style(phrase)];
        let is_plain = style(phrase) == Default::default();
        phrase.role = if phrase.parts.len() < 2 && !phrase.has_a_slip() {
            // A number at the top may count the jumps.
            let is_bare = regex!(r"^\W*$").is_match(&phrase.shape)
                || has_begun && !numbering.is_terse() && phrase.begins_with_a_hole();
            if is_bare && (has_begun || is_alone) { Role::Jumps } else { Role::Remark }
        } else if is_plain || with + without > 1 && with >= without {
            Role::Jumps
        } else if (without < 2 || numbering.has_names())
            && phrase.has_a_jump(has_begun || numbering.has_names())
        {
            Role::Odd
        } else {
            Role::Remark
        };
        has_begun |= phrase.role != Role::Remark;
    }
    phrases
}

impl<'a> Phrase<'a> {
    fn new(line: &'a TextLine, text: &str, numbering: Numbering, board: &Board) -> Self {
        let mut found = Vec::new();
        let mut holes = numbering.pattern(text).captures_iter(text).peekable();
        while let Some(hole) = holes.next() {
            let bytes = hole.get(0).expect("it is the whole match").range();
            let end =
                holes.peek().and_then(|next| next.get(0)).map_or(text.len(), |next| next.start());
            found.push((numbering.cell(&hole, board), None, bytes.clone()));
            let toward = directions(text, bytes.end..end, board.lattice().axes().len() > 2);
            found.extend(
                toward.into_iter().map(|(direction, bytes)| (None, Some(direction), bytes)),
            );
        }
        let (mut parts, mut shape, mut end) = (Vec::new(), String::new(), 0);
        for (cell, direction, bytes) in found {
            // The letters of a chain such as `mGI` are tied.
            let gap =
                if end == bytes.start && end > 0 { "-" } else { text[end..bytes.start].trim() };
            shape += &format!("{gap} {} ", if direction.is_some() { '¤' } else { '§' });
            end = bytes.end;
            parts.push(Part { cell, direction, bytes, gap: gap.to_lowercase() });
        }
        shape += &text[end..];
        let is_unusual =
            |word: &String| word.starts_with(char::is_alphabetic) && !is_among(USUAL, word);
        let wording = distinct(lowercase_words(&shape).into_iter().filter(is_unusual));
        Self { line, parts, role: Role::Remark, shape, wording }
    }

    /// Whether something stands where a hole would, and is none, as in `d2-4` or `ff-d4`.
    pub fn has_a_slip(&self) -> bool {
        let slip = regex!(
            r"(?x) §\x20(-+>?|→|to)\x20*\w\w?\b | \b\w\w?\x20*(-+>?|→|\x20to)\x20§
            | ^\s*\w\w?-\w\w?\s*$ | [^\s\d§]\d+-[^\s\d§]\d"
        );
        let is_cut_short = self.parts.len() == 1
            && regex!(r"§ \)? ?(-+>|→|(in)?to\b|over\b)").is_match(&self.shape);
        slip.is_match(&self.shape) || is_cut_short
    }

    pub fn begins_with_a_hole(&self) -> bool {
        regex!(r"^[\W\d]*?§").is_match(&self.shape)
    }

    /// The second part of each pair that could be a jump on some lattice.
    pub fn jumps(&self) -> impl Iterator<Item = &Part> {
        self.parts.windows(2).enumerate().filter_map(|(at, pair)| {
            let is_a_jump = match (pair[0].cell?, pair[1].cell) {
                (from, Some(next)) if is_beside(from, next) => {
                    let third = self.parts.get(at + 2).and_then(|third| third.cell);
                    pair[1].is_jumped() || third == Some(next.beyond(from))
                }
                (from, Some(to)) => {
                    let apart = [from.row.abs_diff(to.row), from.column.abs_diff(to.column)];
                    from != to && apart.iter().all(|steps| [0, 2].contains(steps))
                }
                (_, None) => pair[1].direction.is_some(),
            };
            is_a_jump.then_some(&pair[1])
        })
    }

    /// Whether a line with words of its own holds a jump, and does not just mention holes.
    fn has_a_jump(&self, trusts_links: bool) -> bool {
        let is_worded_as_one = |second: &Part| match second.direction {
            // `d2 is north of the middle` goes on after its direction.
            Some(_) => regex!(r"[§¤]\W*$").is_match(&self.shape),
            None => !second.begins_a_clause() && lowercase_words(&second.gap).len() < 5,
        };
        let is_linked = regex!(r"§ (-+>?|→|=>) §").is_match(&self.shape)
            || self.has_a_slip() && (self.wording.len() < 2 || self.parts.len() == 1);
        let count = self.jumps().count();
        self.jumps().any(is_worded_as_one)
            || count > 1 && 4 * count >= self.parts.len()
            || trusts_links && is_linked
    }
}

pub(super) fn is_beside(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}

/// The directions between a hole and the next. On a square lattice, `up-left` is two of them.
fn directions(
    text: &str,
    gap: Range<usize>,
    has_diagonals: bool,
) -> Vec<(Direction, Range<usize>)> {
    // `D: (3, 0)` has no direction, and an arrow before a hole is a link.
    let (is_last, text) = (gap.end == text.len(), &text[gap.clone()]);
    let text = if is_last { text } else { text.trim_end_matches(['→', ' ']) };
    let word = regex!(r"(?i)[a-z'][\w']*(\s*:)?|[↑↓←↗↖↘↙]|→\s*([,;]|$)");
    let joined = regex!(r"(?i)\b(up|down|north|south)[-_ ]?(left|right|east|west)\b");
    let pattern = if has_diagonals && joined.is_match(text) { joined } else { word };
    let toward = |found: regex_lite::Match| {
        let name = found.as_str().to_lowercase().replace([' ', '-', '_', ',', ';'], "");
        Some((direction(&name)?, gap.start + found.start()..gap.start + found.end()))
    };
    // `b4-d` has lost its last digit.
    let is_whole = !regex!(r"^-[de]\b").is_match(text);
    pattern.find_iter(text).filter(|_| is_whole).filter_map(toward).collect()
}

fn direction(word: &str) -> Option<Direction> {
    use Direction::*;
    Some(match word {
        "north" | "n" | "up" | "u" | "↑" => North,
        "south" | "s" | "down" | "d" | "↓" => South,
        "east" | "e" | "right" | "r" | "→" => East,
        "west" | "w" | "left" | "l" | "←" => West,
        "northeast" | "ne" | "upright" | "ur" | "↗" => Northeast,
        "northwest" | "nw" | "upleft" | "ul" | "↖" => Northwest,
        "southeast" | "se" | "downright" | "dr" | "↘" => Southeast,
        "southwest" | "sw" | "downleft" | "dl" | "↙" => Southwest,
        _ => return None,
    })
}
