//! The labels of a diagram's rows and columns.

use super::words::{Word, split};
use crate::notation::text::TextLine;
use crate::rules::Cell;

/// The value of a label, and whether it is a letter.
fn label(text: &str) -> Option<(i32, bool)> {
    let text = text.trim_end_matches('.');
    let letter = Cell::named(&format!("{text}1")).filter(|_| text.chars().all(char::is_alphabetic));
    text.parse::<u8>()
        .ok()
        .map(|number| (number.into(), false))
        .or(letter.map(|cell| (cell.column, true)))
}

pub(in crate::notation) fn is_label(word: &Word) -> bool {
    label(&word.text).is_some()
}

/// If these are labels that count from the first, whether they do so backward.
pub(super) fn counting<'a>(texts: impl Iterator<Item = &'a str>) -> Option<bool> {
    let mut labels: Vec<_> = texts.map(label).collect::<Option<_>>()?;
    let is_backward = labels.first()? > labels.last()?;
    if is_backward {
        labels.reverse();
    }
    let starts = labels[0].0 <= i32::from(!labels[0].1);
    (starts && labels.is_sorted_by(|a, b| *b == (a.0 + 1, a.1))).then_some(is_backward)
}

/// The distance between the labels, if a line is `a b c`, `1 2 3 4` or `abcd`. It is 0 for one label.
pub(in crate::notation) fn column_labels(line: &TextLine, known: &str) -> Option<usize> {
    let words = split(line, None);
    let (texts, pitch): (Vec<String>, _) = match &words[..] {
        [] => return None,
        [word] => (word.text.chars().map(String::from).collect(), word.text.len().min(2) - 1),
        [.., before, last] => (words.iter().map(|w| w.text.clone()).collect(), last.x - before.x),
    };
    // The digits up to 2 are more likely cells, and so are the symbols of a legend.
    let may_be_cells =
        texts.iter().all(|text| known.contains(text.as_str()) || "012".contains(text.as_str()));
    counting(texts.iter().map(String::as_str)).filter(|_| !may_be_cells).map(|_| pitch)
}
