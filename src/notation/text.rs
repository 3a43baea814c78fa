//! Cleans a file's bytes into plain text, however it was saved.

use super::ReadError;

/// The largest board or game file, in bytes.
pub const MAX_BYTES: usize = 1 << 20;

/// Decodes UTF-8, UTF-16, UTF-32 or Windows-1252, and makes every line end `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::new(
            "the input is larger than 1 MiB, the limit for a board or a game",
        ));
    }
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] => wide(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => wide(bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok().or_else(|| Some(windows_1252(bytes))),
    };
    let text = text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        ReadError::new("this is not a text file; save it as plain text or CSV, in UTF-8")
    })?;
    // Two carriage returns come from a file converted to Windows line ends twice.
    let text = text.trim_end_matches('\u{1a}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    Ok(text.replace('\u{feff}', "").replace(['\r', '\u{85}', '\u{c}'], "\n"))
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (units, odd) = bytes.as_chunks();
    let text = char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<_, _>>().ok();
    text.filter(|_| matches!(odd, [] | [b'\n']))
}

fn wide(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    bytes.as_chunks().0.iter().map(|&bytes| char::from_u32(unit(bytes))).collect()
}

fn windows_1252(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    let special = |byte: u8| FROM_0X80.chars().nth(usize::from(byte.checked_sub(0x80)?));
    bytes.iter().map(|&byte| special(byte).unwrap_or(char::from(byte))).collect()
}
