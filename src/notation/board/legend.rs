//! What a file or the user says that the symbols mean.

use super::words::{BLANK, is_among, keyword, lowercase_words};
use crate::notation::ReadError;
use crate::notation::error::quoted;

const PEG: &str = "peg pegs marble marbles piece pieces stone ball pin tee filled occupied full";
const EMPTY: &str = "empty vacant vacancy free unoccupied gap";
const OFF: &str = "outside off wall walls invalid border unused blocked void corner corners out";
const DENIAL: &str = "no not without";
const FILLERS: &str = "a an the and of on in with part cell cells space spot position square field";

/// The symbols for a peg, an empty hole and a cell off the board, as far as they are given.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Legend(pub [Option<char>; 3]);

impl Legend {
    /// Reads the value of `--symbols`.
    pub fn parse(symbols: &str) -> Result<Self, ReadError> {
        match symbols.chars().collect::<Vec<_>>()[..] {
            [peg, empty] if peg != empty => Ok(Self([Some(peg), Some(empty), None])),
            [peg, empty, off] if peg != empty && peg != off => {
                Ok(Self([peg, empty, off].map(Some)))
            }
            _ => Err(ReadError::new(format!(
                "the symbols are the characters for a peg, an empty hole and perhaps a cell off \
                 the board, such as `10-`; not {}",
                quoted(symbols)
            ))
            .settled_by(&["symbols"])),
        }
    }

    /// The legend that a text is, if it holds nothing but pairs such as `o = peg` or `peg: o`.
    pub fn read(text: &str) -> Option<Self> {
        let text = Some(text.trim()).filter(|text| text.len() < 300)?;
        let text = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
        let spaced = text.replace(['=', ':'], " = ").replace([',', ';', '\'', '"', '`'], " ");
        let mut words: Vec<_> = spaced.split_whitespace().collect();
        if ["legend", "key"].contains(&words.first()?.to_lowercase().as_str()) {
            words.drain(..words.len().min(2));
        }
        let sides: Vec<_> = words.split(|word| ["=", "is", "means"].contains(word)).collect();
        let last = sides.len() - 1;
        // Between two signs stand the end of one pair and the start of the next.
        let symbol_first = |at: usize| {
            let (meaning, is_cut) = (sides[at + 1], usize::from(at + 1 < last));
            let is_whole = at > 0 || sides[0].len() == 1;
            let role = role(&meaning[..meaning.len().checked_sub(is_cut)?]).filter(|_| is_whole)?;
            Some((role, symbol(sides[at].last()?)?))
        };
        let meaning_first = |at: usize| {
            let is_whole = at + 1 < last || sides[last].len() == 1;
            let role = role(sides[at].get(usize::from(at > 0)..)?).filter(|_| is_whole)?;
            let symbol = symbol(sides[at + 1].first()?)?;
            // On a line of its own, `empty: 5` names a hole and `pegs: 5` counts them.
            let may_be_a_number = last == 1 && ('1'..='9').contains(&symbol);
            (!may_be_a_number || sides[0][0].eq_ignore_ascii_case("peg")).then_some((role, symbol))
        };
        let pairs: Option<Vec<_>> = (0..last).map(symbol_first).collect();
        let pairs =
            pairs.or_else(|| (0..last).map(meaning_first).collect()).filter(|_| last > 0)?;
        pairs.into_iter().try_fold(Self::default(), |legend, (role, symbol)| {
            let mut one = Self::default();
            one.0[role] = Some(symbol);
            legend.joined(one)
        })
    }

    /// Both legends as one, unless they disagree.
    pub fn joined(self, other: Self) -> Option<Self> {
        let [peg, empty, off] = [0, 1, 2].map(|role| self.0[role].or(other.0[role]));
        let agree =
            (0..3).all(|role| other.0[role].is_none_or(|c| [peg, empty, off][role] == Some(c)));
        (agree && (peg.is_none() || peg != empty && peg != off)).then_some(Self([peg, empty, off]))
    }

    pub fn symbols(self) -> String {
        self.0.into_iter().flatten().collect()
    }
}

fn symbol(word: &str) -> Option<char> {
    let is_blank = ["blank", "space"].contains(&word.to_lowercase().as_str());
    word.parse().ok().or(keyword(word)).or(is_blank.then_some(BLANK))
}

/// The place in a legend that a meaning such as `an empty hole` has.
fn role(words: &[&str]) -> Option<usize> {
    let words = lowercase_words(&words.join(" "));
    let lists = [PEG, EMPTY, OFF, DENIAL, "hole holes", "board", FILLERS];
    let [peg, empty, off, denial, hole, board, _] =
        lists.map(|list| words.iter().any(|word| is_among(list, word)));
    match (peg, empty, off, denial) {
        _ if !words.iter().all(|word| lists.iter().any(|list| is_among(list, word))) => None,
        (true, false, false, false) => Some(0),
        (true, _, false, true) | (false, true, false, false) => Some(1),
        (false, false, false, false) if hole => Some(1),
        (false, false, true, false) => Some(2),
        (false, false, false, true) if hole || board => Some(2),
        _ => None,
    }
}
