//! Blanks out what holds no jump in a written game: comments, labels and step numbers.
//!
//! Every byte keeps its place, so that a jump can be quoted as it was typed.

use std::ops::Range;

use regex_lite::Regex;

use crate::notation::ReadError;
use crate::notation::board::lowercase_words;
use crate::notation::text::{TextLine, regex};

/// A game has at most 254 jumps; this leaves room for any amount of talk around them.
const MOST_BYTES: usize = 30_000;

pub(super) fn too_long() -> ReadError {
    ReadError::new("this is far too long for one game, which has at most 254 jumps")
}

pub(super) struct Script {
    pub lines: Vec<TextLine>,
    /// A number may count the steps or name a hole, so here are the lines' texts each way.
    pub variants: Vec<Vec<String>>,
    /// It has our table of steps, after which `solve` gives the game once more.
    pub has_table: bool,
    /// It names a column before any row.
    pub has_columns_first: bool,
}

impl Script {
    pub fn new(mut lines: Vec<TextLine>) -> Result<Self, ReadError> {
        lines.retain(|line| line.text.contains(char::is_alphanumeric));
        if lines.iter().map(|line| line.text.trim_end().len()).sum::<usize>() > MOST_BYTES {
            return Err(too_long());
        }
        let mut texts: Vec<_> = lines.iter().map(|line| without_talk(&line.text)).collect();
        keep_jump_columns(&mut texts);
        let has_table = texts.iter().any(|text| text.starts_with("Step  Move"));
        let first_in_line = regex!(r"^\D*?\b(\d+)\b");
        let punctuated = regex!(r"(?:^\s*|[^,\-\s]\s+)(\d+)[.):]\s*\S");
        let mut variants =
            vec![uncounted(&texts, first_in_line), uncounted(&texts, punctuated), texts];
        variants.dedup();
        let axis =
            lines.iter().find_map(|line| regex!(r"(?i)\b(col(umn)?|row)\b").find(&line.text));
        let has_columns_first = axis.is_some_and(|axis| !axis.as_str().eq_ignore_ascii_case("row"));
        Ok(Self { lines, variants, has_table, has_columns_first })
    }
}

fn blank(text: &mut String, bytes: Range<usize>) {
    text.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
}

fn without_talk(line: &str) -> String {
    let talk = regex!(
        r"(?xi)
          (^|\s) (\#(\D|$) | %\x20 | /\*) .* | //.* | ^\s*;+\s*[a-z]{3}.*  # a comment
        | ^\W*0\W+start\b.*                                               # step 0 of our table
        | \bgoal\b [^>→-]* $                                              # a goal's holes
        | \b\d{4}[\d-]* (\x20\d\d?:[\d:]+)?                                # a date
        | \b(time|elapsed|took|in) \W+ [\d.]+ \x20?m?s\b                   # a duration
        | \b\d+\x20(pegs|marbles|peg\x20left)\b(\x20left)?                 # `7 pegs left`
        | \( [^\d(]* [a-z]{4}[^\d(]*\x20\d+ \)                             # `(pegs left: 7)`
        | ^[a-z\x20]* (step|move|jump|turn|in)\x20\d+ [a-z\x20]*:           # `Step 3:`"
    );
    let mut text = line.trim_end().replace('_', " ");
    talk.find_iter(line.trim_end()).for_each(|found| blank(&mut text, found.range()));
    // An `x` may link two holes, as in draughts. A pass takes every second one of a chain.
    let link = |text: &str| regex!(r"(\d)x([a-z]?\d)").replace_all(text, "$1-$2").into_owned();
    link(&link(&text))
}

/// Leaves only the columns from `From` to `To` of a table.
fn keep_jump_columns(texts: &mut [String]) {
    let mut columns = None::<Range<usize>>;
    for text in texts {
        let fields = Vec::from_iter(regex!(r"[\w.]+").find_iter(text).map(|field| field.range()));
        if let Some(header) = regex!(r"(?i)^(\D*)\b(from\W+(over\W+)?to)\b\D*$").captures(text) {
            let [before, width] = [1, 2].map(|group| lowercase_words(&header[group]).len());
            let is_a_header = regex!(r"^[^ ]+$|[|,;\t]|  |^[A-Z]\w*( [A-Z]\w*)*$").is_match(text);
            columns = Some(before..before + width).filter(|_| is_a_header && fields.len() > 2);
        } else if let Some(kept) = columns.clone().and_then(|columns| fields.get(columns)) {
            let (start, end) = (kept[0].start, kept[kept.len() - 1].end);
            // In a row, no link or pair and no other hole comes first.
            let before = regex!(r"(?i)[->(\[/]|\b[a-z]\d");
            if !before.is_match(&text[..start]) && !text[start..end].contains(['-', '>', '(', '['])
            {
                *text = " ".repeat(start) + &text[start..end];
            } else {
                columns = None;
            }
        }
    }
}

/// The texts without the numbers that a pattern finds, as far as they count up from 0 or 1.
fn uncounted(texts: &[String], pattern: &Regex) -> Vec<String> {
    let (mut last, mut changed) = (None::<u32>, texts.to_vec());
    for (text, changed) in texts.iter().zip(&mut changed) {
        for found in pattern.captures_iter(text).filter_map(|found| found.get(1)) {
            let is_next = |&number: &u32| last.map_or(number <= 1, |last| number == last + 1);
            if let Some(number) = found.as_str().parse().ok().filter(is_next) {
                last = Some(number);
                changed.replace_range(found.range(), &format!("{:1$}", ";", found.len()));
            }
        }
    }
    changed
}
