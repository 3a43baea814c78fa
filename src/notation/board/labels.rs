//! The letters and numbers along a board's sides.

use super::words::Word;
use crate::rules::Cell;

/// The value of an axis label, and whether it is a letter.
pub(in crate::notation) fn label(text: &str) -> Option<(i32, bool)> {
    let text = text.trim_end_matches(['.', ')']);
    let letter =
        || Cell::named(&format!("{text}1")).filter(|_| text.chars().all(char::is_alphabetic));
    text.parse::<u8>()
        .ok()
        .map(|number| (number.into(), false))
        .or(letter().map(|cell| (cell.column, true)))
}

/// Whether labels count up from the start, or down to it.
pub(super) fn counts(labels: &[(i32, bool)]) -> bool {
    let rises = |from: &(i32, bool), to: &(i32, bool)| *to == (from.0 + 1, from.1);
    let starts =
        |first: Option<&(i32, bool)>| first.is_some_and(|first| first.0 <= i32::from(!first.1));
    starts(labels.first()) && labels.is_sorted_by(rises)
        || starts(labels.last()) && labels.is_sorted_by(|a, b| rises(b, a))
}

/// The distance between labels, if these words are `a b c`, `1 2 3` or `abc`. It is 0 for one label.
pub(in crate::notation) fn column_labels(words: &[Word]) -> Option<usize> {
    let (labels, pitch): (Option<Vec<_>>, _) = match words {
        [word] => {
            (word.text.chars().map(|c| label(&c.to_string())).collect(), word.text.len().min(2) - 1)
        }
        [.., before, last] => {
            (words.iter().map(|word| label(&word.text)).collect(), last.x - before.x)
        }
        [] => return None,
    };
    // A row of the digits 0, 1 and 2 is more likely cells.
    labels.filter(|labels| counts(labels) && (labels[0].1 || labels.len() > 3)).map(|_| pitch)
}
