//! Splits lines into words, and tells rows from prose.

use super::context::Line;
use crate::notation::error::Place;

/// Stand-ins for words such as `None`, `True` and `False`.
pub(super) const OFF: char = '∅';
const PEG: char = '●';
pub(super) const EMPTY: char = '○';

const SEPARATORS: [char; 5] = ['\t', ',', ';', '|', ':'];
const USUAL_LETTERS: &str = "oOxXPHeE";

/// A run of symbols, or a spreadsheet's field.
#[derive(Clone)]
pub(in crate::notation) struct Word {
    pub text: String,
    /// The character or field at which it starts.
    pub x: usize,
    pub place: Place,
}

/// The symbol that a whole word stands for.
pub(in crate::notation) fn keyword(word: &str) -> Option<char> {
    if !(2..=7).contains(&word.len()) {
        return None;
    }
    match word.to_lowercase().replace(',', ".").as_str() {
        "-1" | "-1." | "-1.0" | "none" | "null" | "nil" | "nan" | "na" | "off" | "invalid" => {
            Some(OFF)
        }
        "true" | "peg" => Some(PEG),
        "false" | "empty" | "hole" => Some(EMPTY),
        "0.0" | "1.0" | "2.0" | "0." | "1." | "2." => word.chars().next(),
        _ => None,
    }
}

/// Whether a line has a word that is neither a keyword nor made of board symbols.
pub(super) fn is_prose(line: &str, symbols: &[char]) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| {
        let usual = |c| USUAL_LETTERS.contains(c) || symbols.contains(&c);
        let varied = word.chars().any(|c| !word.starts_with(c));
        varied && !word.chars().all(usual) && keyword(word).is_none()
    })
}

/// The separator that splits most of these lines into single cells, if there is one.
pub(super) fn find_separator(lines: &[&Line]) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| {
        let splits = |line: &&&Line| {
            let fields = split(line, Some(separator));
            let single =
                |word: &Word| word.text.chars().count() == 1 || keyword(&word.text).is_some();
            let framed = separator == '|' && fields.len() == 1;
            line.text.contains(separator)
                && !framed
                && fields.iter().skip(1).all(single)
                && fields
                    .first()
                    .is_some_and(|first| single(first) || fields.len() > 2 && first.text.len() < 4)
        };
        2 * lines.iter().filter(splits).count() > lines.len()
    })
}

pub(in crate::notation) fn split(line: &Line, separator: Option<char>) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let place = |offset: usize| Place { column: line.start.column + offset, ..line.start };
    if let Some(separator) = separator {
        let mut offset = 0;
        for (x, field) in line.text.split(separator).enumerate() {
            let text = field.trim_matches([' ', '\t', '"', '\'', '=']);
            if !text.is_empty() {
                words.push(Word { text: text.to_owned(), x, place: place(offset) });
            }
            offset += field.chars().count() + 1;
        }
        return words;
    }
    let (mut x, mut in_word) = (0, false);
    for (offset, c) in line.text.chars().enumerate() {
        let is_symbol = !SEPARATORS.contains(&c) && !" \"'`[]()".contains(c);
        match words.last_mut() {
            Some(word) if is_symbol && in_word => word.text.push(c),
            _ if is_symbol => words.push(Word { text: c.to_string(), x, place: place(offset) }),
            _ => {}
        }
        in_word = is_symbol;
        x = if c == '\t' { x / 4 * 4 + 4 } else { x + 1 };
    }
    words
}
