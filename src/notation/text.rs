//! Cleans a file's bytes into plain text, however it was saved.

use std::fmt::Display;

use anstream::adapter::strip_str;
use encoding_rs::UTF_8;

use super::ReadError;
use super::error::{Place, quoted};

/// The largest board or game file, in bytes.
pub const MAX_BYTES: usize = 1 << 20;

/// A regular expression, compiled when it is first used.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is fixed"));
        &*REGEX
    }};
}
pub(super) use regex;

/// A line of a text, or a part of one.
#[derive(Clone)]
pub(super) struct TextLine {
    pub text: String,
    pub start: Place,
}

impl TextLine {
    /// An error that quotes this line, and goes on to say what is wrong with it.
    pub fn refuse(&self, why: impl Display) -> ReadError {
        self.start.error(format!("{} {why}", quoted(self.text.trim())))
    }
}

pub(super) fn lines(text: &str) -> Vec<TextLine> {
    let line = |(text, line): (&str, usize)| TextLine {
        text: text.into(),
        start: Place { line, column: 1 },
    };
    text.lines().zip(1..).map(line).collect()
}

/// The text of a board, a game or another small file.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::new(
            "the input is larger than 1 MiB, the limit for a board or a game",
        ));
    }
    decode_any_size(bytes)
}

/// Decodes UTF-8, or the UTF-16 that a byte-order mark announces, and makes every line end `\n`.
pub(crate) fn decode_any_size(bytes: &[u8]) -> Result<String, ReadError> {
    // The page's text comes from JavaScript, as UTF-8. The decoder's tables would add a tenth to its size.
    let (text, _, is_malformed) = match cfg!(all(feature = "site", target_arch = "wasm32")) {
        true => (String::from_utf8_lossy(bytes), UTF_8, false),
        false => UTF_8.decode(bytes),
    };
    if is_malformed || text.contains('\0') {
        return Err(ReadError::new(
            "this is not a text file, or not in UTF-8; save it as UTF-8, in plain text or CSV",
        ));
    }
    // Two carriage returns come from a file converted to Windows line ends twice.
    let text = text.trim_end_matches('\u{1a}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let text = text.replace('\u{feff}', "").replace(['\r', '\u{85}', '\u{c}'], "\n");
    // A program's output may have been saved with its colors.
    Ok(if text.contains("\u{1b}[") { strip_str(&text).to_string() } else { text })
}

/// Undoes what word processors and web pages do to spaces, dashes, quotes and dots.
pub(super) fn plain(line: &str) -> String {
    let mut plain = String::new();
    for c in line.chars() {
        match c {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => {}
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '\u{2018}' | '\u{2019}' => plain.push('\''),
            '\u{201c}' | '\u{201d}' => plain.push('"'),
            '\u{2026}' => plain.push_str("..."),
            '\u{ff01}'..='\u{ff5e}' => plain.push(char::from((u32::from(c) - 0xfee0) as u8)),
            c if c.is_whitespace() && c != '\t' => plain.push(' '),
            c => plain.push(c),
        }
    }
    plain
}
