//! Cleans a file's bytes into plain text, however it was saved.

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;

use anstream::adapter::strip_str;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

/// The largest board or game file, in bytes.
pub const MAX_BYTES: usize = 1 << 20;

/// The text of a board, a game or another small file.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::new(
            "the input is larger than 1 MiB, the limit for a board or a game",
        ));
    }
    decode_any_size(bytes)
}

/// Decodes UTF-8, UTF-16, UTF-32 or Windows-1252, and makes every line end `\n`.
pub(crate) fn decode_any_size(bytes: &[u8]) -> Result<String, ReadError> {
    let text = match bytes {
        // No web standard has UTF-32, so encoding_rs has none.
        [0xff, 0xfe, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => utf32(bytes, u32::from_be_bytes),
        _ => without_a_mark(bytes).decode(bytes).0,
    };
    if text.contains('\0') {
        return Err(ReadError::new(
            "this is not a text file; save it as plain text or CSV, in UTF-8",
        ));
    }
    // Two carriage returns come from a file converted to Windows line ends twice.
    let text = text
        .trim_end_matches(['\u{1a}', REPLACEMENT_CHARACTER])
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n");
    let text = text.replace('\u{feff}', "").replace(['\r', '\u{85}', '\u{c}'], "\n");
    // A program's output may have been saved with its colors.
    Ok(if text.contains("\u{1b}[") { strip_str(&text).to_string() } else { text })
}

/// The encoding of bytes that begin with no byte-order mark.
fn without_a_mark(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Cow<'static, str> {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    units.map(|unit| char::from_u32(unit).unwrap_or('\0')).collect()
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
