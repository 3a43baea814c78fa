//! The symbols of a grid, and those whose meaning never varies.

use super::rows::Mark;
use crate::notation::error::quoted;

pub(super) const BLANK: char = ' ';
pub(in crate::notation) const ALWAYS_PEG: &str = "*+●Pp•@◉⬤⚫🔴🔵🟤■";
pub(in crate::notation) const ALWAYS_EMPTY: &str = "_○HhEe◯⚪□◦";

pub(super) fn symbol(mark: &Option<Mark>) -> char {
    mark.map_or(BLANK, |mark| mark.symbol)
}

pub(super) fn name(symbol: char) -> String {
    if symbol == BLANK { "a blank".to_owned() } else { quoted(&symbol.to_string()) }
}

/// Each symbol with its count, the commonest first.
pub(super) fn census<'a>(marks: impl Iterator<Item = &'a Option<Mark>>) -> Vec<(char, usize)> {
    let mut symbols: Vec<char> = marks.map(symbol).collect();
    symbols.sort_unstable();
    let mut counts: Vec<_> =
        symbols.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
