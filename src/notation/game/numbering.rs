//! The ways in which people name a hole.

use super::tokens::{Kind, Script, Token};
use crate::notation::ReadError;
use crate::notation::error::quoted;
use crate::rules::{Board, Cell};

/// The traditional letters of the 33- and 37-hole boards.
const LETTERS: [&str; 7] =
    ["  abc  ", " ydefz ", "ghijklm", "nopxPON", "MLKJIHG", " ZFEDY ", "  CBA  "];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    Names,
    NamesFromBottom,
    NamesByRow,
    Letters,
    /// Holes in reading order, from this number.
    Holes(i32),
    /// Holes in reading order, with one character each, from this one: 0 to 9 and then a to z.
    Characters(char),
    /// All cells of the bounding box in reading order, from this number.
    Cells(i32),
    /// Two digits in one number.
    Digits {
        first: i32,
        row_first: bool,
    },
    /// Two numbers.
    Pairs {
        first: i32,
        row_first: bool,
    },
}

impl Numbering {
    /// In the order of preference, for a text that several of them can read.
    pub const ALL: [Self; 19] = [
        Self::Names,
        Self::Letters,
        Self::Holes(1),
        Self::Holes(0),
        Self::Digits { first: 1, row_first: false },
        Self::Digits { first: 1, row_first: true },
        Self::Digits { first: 0, row_first: true },
        Self::Digits { first: 0, row_first: false },
        Self::Pairs { first: 0, row_first: true },
        Self::Pairs { first: 1, row_first: true },
        Self::Pairs { first: 0, row_first: false },
        Self::Pairs { first: 1, row_first: false },
        Self::Characters('1'),
        Self::Characters('0'),
        Self::Characters('a'),
        Self::Cells(0),
        Self::Cells(1),
        Self::NamesFromBottom,
        Self::NamesByRow,
    ];

    pub(super) fn named(name: &str) -> Result<Self, ReadError> {
        Self::ALL.into_iter().find(|numbering| numbering.name() == name).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            ReadError::new(format!("no notation is called {}; choose from {known}", quoted(name)))
        })
    }

    /// The value of `--notation`.
    pub fn name(self) -> String {
        let order = |row_first| if row_first { "row-column" } else { "column-row" };
        match self {
            Self::Names => "names".to_owned(),
            Self::NamesFromBottom => "names-from-bottom".to_owned(),
            Self::NamesByRow => "names-by-row".to_owned(),
            Self::Letters => "letters".to_owned(),
            Self::Holes(first) => format!("holes-{first}"),
            Self::Characters(first) => format!("characters-{first}"),
            Self::Cells(first) => format!("cells-{first}"),
            Self::Digits { first, row_first } => format!("digits-{}-{first}", order(row_first)),
            Self::Pairs { first, row_first } => format!("{}-{first}", order(row_first)),
        }
    }

    pub(super) fn describe(self) -> String {
        let order = |row_first| if row_first { "row then column" } else { "column then row" };
        match self {
            Self::Names => "hole names such as d2-d4".to_owned(),
            Self::NamesFromBottom => "hole names with row 1 at the bottom".to_owned(),
            Self::NamesByRow => "hole names whose letter is the row".to_owned(),
            Self::Letters => "the traditional letters".to_owned(),
            Self::Holes(first) => format!("hole numbers from {first}"),
            Self::Characters('a') => "a letter for each hole, from a".to_owned(),
            Self::Characters(first) => format!("hole numbers from {first}, with A for 10"),
            Self::Cells(first) => format!("cell numbers from {first}, corners included"),
            Self::Digits { first, row_first } => {
                format!("two-digit coordinates from {first}, {}", order(row_first))
            }
            Self::Pairs { first, row_first } => {
                format!("coordinate pairs from {first}, {}", order(row_first))
            }
        }
    }

    pub(super) fn is_rare(self) -> bool {
        matches!(self, Self::NamesFromBottom | Self::NamesByRow | Self::Cells(_))
    }

    /// The kind of token that names a hole.
    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Names | Self::NamesFromBottom | Self::NamesByRow => Kind::Name,
            Self::Letters | Self::Characters('a') => Kind::Word,
            _ => Kind::Number,
        }
    }

    /// Whether a token is a hole's name, or a part of one.
    pub(super) fn takes(self, token: &Token) -> bool {
        let is_letter = token.kind == Kind::Word && token.text.len() == 1;
        match self {
            Self::Letters => is_letter,
            Self::Characters('a') => is_letter && token.text != "x",
            Self::Characters(_) => is_letter && token.text != "x" || token.kind == Kind::Number,
            _ => token.kind == self.kind(),
        }
    }

    /// Whether a script has enough of this numbering's tokens to be worth reading with it.
    pub(super) fn suits(self, script: &Script, board: &Board) -> bool {
        let count = |kind: Kind, longest: usize| {
            let tokens = script.0.iter().flatten();
            tokens.filter(|token| token.kind == kind && token.text.len() <= longest).count()
        };
        let (names, numbers) = (count(Kind::Name, usize::MAX), count(Kind::Number, usize::MAX));
        let has_letters = count(Kind::Word, 1) > names;
        match (self, self.kind()) {
            (Self::Characters(first), _) => {
                let characters = 36 - first.to_digit(36).unwrap_or(0) as usize;
                has_letters && board.holes().len() <= characters
            }
            (_, Kind::Name) => names > 0 && 3 * names >= numbers,
            (_, Kind::Number) => numbers > 2 * names,
            _ => {
                (board.width(), board.height()) == (7, 7) && count(Kind::Word, 2) > names + numbers
            }
        }
    }

    pub(super) fn tokens_per_hole(self) -> usize {
        if matches!(self, Self::Pairs { .. }) { 2 } else { 1 }
    }

    /// The cell that these tokens name, which need not be on the board.
    pub(super) fn cell(self, tokens: &[&Token], board: &Board) -> Option<Cell> {
        let text = tokens[0].text.as_str();
        let number = |index: usize| tokens[index].text.parse::<u16>().ok().map(i32::from);
        let ordered =
            |a: i32, b: i32, row_first| if row_first { Cell::new(a, b) } else { Cell::new(b, a) };
        match self {
            Self::Names => Cell::named(text),
            Self::NamesFromBottom => {
                Cell::named(text).map(|cell| Cell::new(board.height() - 1 - cell.row, cell.column))
            }
            Self::NamesByRow => Cell::named(text).map(|cell| Cell::new(cell.column, cell.row)),
            Self::Letters => (0..)
                .zip(LETTERS)
                .find_map(|(row, letters)| Some(Cell::new(row, letters.find(text)? as i32))),
            Self::Holes(first) => {
                Some(board.cell(board.holes().nth(usize::try_from(number(0)? - first).ok()?)?))
            }
            Self::Characters(first) => {
                let index =
                    text.parse::<char>().ok()?.to_digit(36)?.checked_sub(first.to_digit(36)?)?;
                Some(board.cell(board.holes().nth(index as usize)?))
            }
            Self::Cells(first) => number(0)
                .map(|n| Cell::new((n - first) / board.width(), (n - first) % board.width())),
            Self::Digits { first, row_first } => number(0)
                .filter(|_| text.len() <= 2)
                .map(|n| ordered(n / 10 - first, n % 10 - first, row_first)),
            Self::Pairs { first, row_first } => {
                Some(ordered(number(0)? - first, number(1)? - first, row_first))
            }
        }
    }
}
