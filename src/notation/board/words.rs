//! Splits a line into words, and tells a row's cells from prose and comments.

use crate::notation::error::Place;
use crate::notation::text::{TextLine, regex};
use crate::rules::Cell;

pub(super) const BLANK: char = ' ';
/// Stands for `-1`, `None` and `null`.
pub(super) const NOTHING: char = '∅';

/// Letters that boards are often drawn with, so that a run of them is no word.
const CELL_LETTERS: &str = "oOxXPHeE";

/// A run of symbols, or a spreadsheet's field.
#[derive(Clone)]
pub(in crate::notation) struct Word {
    pub text: String,
    /// The character or field at which it starts.
    pub x: usize,
    pub place: Place,
}

/// The one symbol that a value in a program stands for.
pub(super) fn keyword(word: &str) -> Option<char> {
    match word.get(..word.len().min(8))?.to_lowercase().as_str() {
        "-1" | "-1." | "-1.0" | "none" | "null" | "nil" | "nan" => Some(NOTHING),
        "true" | "1." | "1.0" => Some('1'),
        "false" | "0." | "0.0" => Some('0'),
        "2." | "2.0" => Some('2'),
        _ => None,
    }
}

/// Whether a word is in a list of words.
pub(in crate::notation) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A text's words and numbers, in lower case.
pub(in crate::notation) fn lowercase_words(text: &str) -> Vec<String> {
    // An accent may be saved as a character of its own, after its letter.
    let is_gap = |c: char| !c.is_alphanumeric() && !('\u{300}'..='\u{36f}').contains(&c);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether a text has a word, a hole's name or a date. `known` are the symbols of the legend.
pub(in crate::notation) fn has_words(text: &str, known: &str) -> bool {
    let is_symbol = |c: char| CELL_LETTERS.contains(c) || known.contains(c);
    let is_word = |run: &str| {
        run.chars().any(|c| !run.starts_with(c))
            && !run.chars().all(is_symbol)
            && keyword(run).is_none()
    };
    let is_name = |run: &str| Cell::named(run).is_some() && !run.starts_with(is_symbol);
    let is_date = regex!(r"^ *(20\d\d-[01]\d-[0-3]\d|\d\d?[./]\d\d?[./]20\d\d) *$").is_match(text);
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
        || text.split(|c: char| !c.is_alphanumeric()).any(is_name)
        || is_date && !known.contains('2')
}

/// A line cut before its comment, and the comment without its mark.
///
/// `#` may be a cell and `;` a separator, so a mark counts only if words follow before the next.
pub(in crate::notation) fn without_comment<'a>(text: &'a str, known: &str) -> (&'a str, &'a str) {
    let mark = regex!(r"(^|\s)([#%]+( |[A-Za-z][a-z])|;+|/\*|<-|//)|; |//|#[a-z]{3}");
    let starts: Vec<_> = mark.find_iter(text).map(|found| found.start()).collect();
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let has_one_semicolon = text.matches(';').count() == 1;
    let opens = |&(start, end): &(usize, usize)| {
        let is_sure = text[start..].starts_with(" //")
            || has_one_semicolon && text[start..].starts_with(" ; ");
        is_sure && text[..start].trim().len() > 2 || has_words(&text[start..end], known)
    };
    let start = starts.iter().copied().zip(ends).find(opens).map_or(text.len(), |(start, _)| start);
    (&text[..start], without_mark(&text[start..]))
}

/// A comment's text.
pub(super) fn without_mark(comment: &str) -> &str {
    let mark = regex!(r"^\s*(<-+|/\*+|//+|#+|%+|;+)").find(comment).map_or(0, |mark| mark.end());
    comment[mark..].trim().trim_end_matches("*/")
}

/// The words of a line: its fields, or else its runs between spaces and punctuation.
pub(in crate::notation) fn split(line: &TextLine, separator: Option<char>) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let place = |offset: usize| Place { column: line.start.column + offset, ..line.start };
    if let Some(separator) = separator {
        let mut offset = 0;
        for (x, field) in line.text.split(separator).enumerate() {
            let text = field.trim_matches([' ', '\t', '"', '\'']);
            words.extend((!text.is_empty()).then(|| Word {
                text: text.into(),
                x,
                place: place(offset),
            }));
            offset += field.chars().count() + 1;
        }
        return words;
    }
    let (mut x, mut is_in_word) = (0, false);
    for (offset, c) in line.text.chars().enumerate() {
        let is_symbol = !" \t,;:|\"'`[](){}".contains(c);
        match words.last_mut() {
            Some(word) if is_symbol && is_in_word => word.text.push(c),
            _ if is_symbol => words.push(Word { text: c.to_string(), x, place: place(offset) }),
            _ => {}
        }
        is_in_word = is_symbol;
        x = if c == '\t' { x / 4 * 4 + 4 } else { x + 1 };
    }
    words
}

/// The cells that one of a row's words holds. In a row of one word, `-1` is two cells.
pub(in crate::notation) fn cell_symbols(word: &Word, row: &[Word]) -> Vec<char> {
    let symbol = keyword(&word.text).filter(|_| row.len() > 1);
    symbol.map_or_else(|| word.text.chars().collect(), |symbol| vec![symbol])
}

/// A symbol for each word, if each peg shows its hole's number, as `13`, `D` or `m`, and the
/// empty holes all show one sign for nothing.
pub(in crate::notation) fn numbered(words: &[&Word]) -> Option<Vec<char>> {
    fn digit(text: &str) -> Option<u32> {
        text.parse::<char>().ok()?.to_digit(36)
    }
    let read = |value: fn(&str) -> Option<u32>, first: u32| {
        let symbol = |(word, number): (&&Word, u32)| match word.text.chars().next()? {
            _ if value(&word.text) == Some(number) => Some('●'),
            sign => {
                Some(sign).filter(|&c| ".·-_○0".contains(c) && word.text.chars().all(|d| d == c))
            }
        };
        let symbols: Vec<char> = words.iter().zip(first..).map(symbol).collect::<Option<_>>()?;
        // The digits up to 2 are ordinary symbols, and one symbol may fit its number by chance.
        let is_telling = symbols.iter().filter(|&&c| c == '●').count() > 1
            && symbols.iter().zip(first..).any(|(&c, number)| c == '●' && number > 2);
        is_telling.then_some(symbols)
    };
    let decimal = |first| read(|text| text.parse().ok(), first);
    decimal(1)
        .or_else(|| decimal(0))
        .or_else(|| [1, 0, 10].into_iter().find_map(|n| read(digit, n)))
}
