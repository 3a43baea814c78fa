//! The ways in which people name a hole.

use regex_lite::{Captures, Regex};

use crate::notation::ReadError;
use crate::notation::error::quoted;
use crate::notation::text::regex;
use crate::rules::{Board, Cell};

/// The traditional letters of the 33- and 37-hole boards.
const LETTERS: [&str; 7] =
    ["  abc  ", " ydefz ", "ghijklm", "nopxPON", "MLKJIHG", " ZFEDY ", "  CBA  "];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scheme {
    Names,
    NamesFromBottom,
    Letters,
    /// Holes in reading order, from this number.
    Holes(i32),
    /// Holes in reading order, with one character each, from this one of 0 to 9 and a to z.
    Characters(i32),
    /// All cells of the bounding box in reading order, from this number.
    Cells(i32),
    /// A row and a column that count from this, as the digits of one number.
    Digits(i32),
    /// The same, as two numbers.
    Pairs(i32),
}

/// Where several numberings make a text legal, the first rank is the convention.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Usual,
    /// A usual one, with row and column exchanged.
    Mirror,
    Rare,
}

#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    /// The value of `--notation`.
    pub name: &'static str,
    pub(super) scheme: Scheme,
    pub(super) rank: Rank,
    pub(super) description: &'static str,
}

const fn numbering(
    name: &'static str,
    scheme: Scheme,
    rank: Rank,
    description: &'static str,
) -> Numbering {
    Numbering { name, scheme, rank, description }
}

impl Numbering {
    #[rustfmt::skip]
    pub const ALL: [Self; 19] = {
        use {Rank::*, Scheme::*};
        [
            numbering("names", Names, Usual, "hole names such as d2-d4"),
            numbering("letters", Letters, Usual, "the traditional letters"),
            numbering("holes-1", Holes(1), Usual, "hole numbers from 1"),
            numbering("holes-0", Holes(0), Usual, "hole numbers from 0"),
            numbering("digits-column-row-1", Digits(1), Usual, "two-digit coordinates from 1, column then row"),
            numbering("digits-row-column-1", Digits(1), Mirror, "two-digit coordinates from 1, row then column"),
            numbering("digits-row-column-0", Digits(0), Usual, "two-digit coordinates from 0, row then column"),
            numbering("digits-column-row-0", Digits(0), Mirror, "two-digit coordinates from 0, column then row"),
            numbering("row-column-0", Pairs(0), Usual, "coordinate pairs from 0, row then column"),
            numbering("row-column-1", Pairs(1), Usual, "coordinate pairs from 1, row then column"),
            numbering("column-row-0", Pairs(0), Mirror, "coordinate pairs from 0, column then row"),
            numbering("column-row-1", Pairs(1), Mirror, "coordinate pairs from 1, column then row"),
            numbering("characters-1", Characters(1), Usual, "hole numbers from 1, with A for 10"),
            numbering("characters-0", Characters(0), Usual, "hole numbers from 0, with A for 10"),
            numbering("characters-a", Characters(10), Usual, "a letter for each hole, from a"),
            numbering("cells-0", Cells(0), Rare, "cell numbers from 0, corners included"),
            numbering("cells-1", Cells(1), Rare, "cell numbers from 1, corners included"),
            numbering("names-from-bottom", NamesFromBottom, Rare, "hole names with row 1 at the bottom"),
            numbering("names-by-row", Names, Rare, "hole names whose letter is the row"),
        ]
    };

    pub(super) fn named(name: &str) -> Result<Self, ReadError> {
        Self::ALL.into_iter().find(|numbering| numbering.name == name).ok_or_else(|| {
            let known = Self::ALL.map(|numbering| numbering.name).join(", ");
            ReadError::new(format!("no notation is called {}; choose from {known}", quoted(name)))
        })
    }

    pub(super) fn has_names(self) -> bool {
        matches!(self.scheme, Scheme::Names | Scheme::NamesFromBottom)
    }

    /// Whether any count, or any word of one letter, looks like a hole.
    pub(super) fn is_terse(self) -> bool {
        !self.has_names() && !matches!(self.scheme, Scheme::Pairs(_))
    }

    /// Whether it can name every hole of a board.
    pub(super) fn suits(self, board: &Board) -> bool {
        match self.scheme {
            Scheme::Characters(first) => board.holes().len() <= 36 - first as usize,
            Scheme::Letters => (board.width(), board.height()) == (7, 7),
            _ => true,
        }
    }

    /// What a hole looks like in a line of text.
    pub(super) fn pattern(self, line: &str) -> &'static Regex {
        match self.scheme {
            _ if self.has_names() && regex!(r"\b[a-z]\d+[a-z]\d").is_match(line) => {
                regex!(r"[a-z]\d+")
            }
            Scheme::Names | Scheme::NamesFromBottom => regex!(r"\b(?:[A-Za-z]|[a-d][a-z])\d+"),
            Scheme::Letters if has_chains(line) => regex!(r"[A-Za-z]"),
            Scheme::Letters => regex!(r"\b[A-Za-z]\b"),
            Scheme::Characters(10) => regex!(r"\b[A-Za-wyz]\b"),
            Scheme::Characters(_) => regex!(r"\b(?:[A-Za-wyz]|\d+)\b"),
            Scheme::Pairs(_) => regex!(r"\b(\d+)(?:\]\[|[^\w)\]]+(?:[A-Za-z]+\W+)?)(\d+)"),
            _ => regex!(r"\b\d+"),
        }
    }

    /// The cell that a match of the pattern names, which need not be on the board.
    pub(super) fn cell(self, found: &Captures, board: &Board) -> Option<Cell> {
        let text = &found[0];
        let number = |group: usize| found[group].parse::<u16>().ok().map(i32::from);
        let hole = |index: i32| Some(board.cell(board.holes().nth(index.try_into().ok()?)?));
        let cell = match self.scheme {
            Scheme::Names => Cell::named(text)?,
            Scheme::NamesFromBottom => {
                Cell::named(text).map(|cell| Cell { row: board.height() - 1 - cell.row, ..cell })?
            }
            Scheme::Letters => lettered(text.parse().ok()?)?,
            Scheme::Holes(first) => hole(number(0)? - first)?,
            Scheme::Characters(first) => {
                hole(text.parse::<char>().ok()?.to_digit(36)? as i32 - first)?
            }
            Scheme::Cells(first) => number(0)
                .map(|n| Cell::new((n - first) / board.width(), (n - first) % board.width()))?,
            Scheme::Digits(_) if text.len() > 2 => return None,
            Scheme::Digits(first) => Cell::new(number(0)? / 10 - first, number(0)? % 10 - first),
            Scheme::Pairs(first) => Cell::new(number(1)? - first, number(2)? - first),
        };
        let is_transposed = self.name.contains("column-row") || self.name == "names-by-row";
        Some(if is_transposed { Cell::new(cell.column, cell.row) } else { cell })
    }
}

fn lettered(letter: char) -> Option<Cell> {
    (0..).zip(LETTERS).find_map(|(row, letters)| Some(Cell::new(row, letters.find(letter)? as i32)))
}

/// Whether most of a line's words are chains of jumps in letters, such as `ox` or `mGI`.
fn has_chains(line: &str) -> bool {
    let is_a_jump = |pair: &[u8]| {
        let cells = lettered(pair[0].into()).zip(lettered(pair[1].into()));
        cells.is_some_and(|(a, b)| (a.row - b.row).pow(2) + (a.column - b.column).pow(2) == 4)
    };
    let words = Vec::from_iter(regex!(r"[A-Za-z]{2,}").find_iter(line).map(|word| word.as_str()));
    let chains = words.iter().filter(|word| word.as_bytes().windows(2).all(is_a_jump)).count();
    2 * chains > words.len() || matches!(words[..], [word] if word.len() == 2 && word != "to")
}
