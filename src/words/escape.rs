//! Users' text made safe for each place where it is shown.

/// Whether a text is one line of 1 to `most` characters, which any table or plot can show.
pub(crate) fn is_name(text: &str, most: usize) -> bool {
    // The last two are not allowed in XML, so they would break a plot.
    let unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    (1..=most).contains(&text.chars().count()) && !text.contains(unprintable)
}

/// Text for a terminal, which obeys control characters.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Text for HTML or SVG, in an element or an attribute.
pub(crate) fn markup(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;")
}

/// Text for a Markdown heading or table cell.
pub(crate) fn markdown(text: &str) -> String {
    let escape = |c| r"\`*_[]|#~$!".contains(c).then_some('\\');
    let text: String = text.chars().flat_map(|c| escape(c).into_iter().chain([c])).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Text for a CSV cell, which a spreadsheet will not take for a formula.
pub(crate) fn spreadsheet(text: &str) -> String {
    let is_formula = text.starts_with(FORMULA_STARTS);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// The text that [`spreadsheet`] was given.
pub(crate) fn from_spreadsheet(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| text.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

/// A short name that is safe as part of a file name on any system.
pub(crate) fn slug(text: &str) -> String {
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "board".to_owned() } else { slug }
}

/// Six characters that tell texts apart in folder names: FNV-1a, which never changes.
pub(crate) fn fingerprint(text: &str) -> String {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = text.bytes().fold(0x811c_9dc5, step);
    format!("{:06x}", (hash >> 24 ^ hash) & 0xff_ffff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text() {
        assert_eq!(printable("é\x1b[2J\u{9b}\r"), "é\u{fffd}[2J\u{fffd}\u{fffd}");
        assert_eq!(markup("<a b='&\">"), "&lt;a b=&#39;&amp;&quot;&gt;");
        assert_eq!(markdown("a|[b](c)<i>"), r"a\|\[b\](c)&lt;i&gt;");
        assert_eq!(spreadsheet("=1+1"), "'=1+1");
        assert_eq!(["'=1+1", "'tis"].map(from_spreadsheet), ["=1+1", "'tis"]);
        assert_eq!(slug("../My Board: é?"), "my-board-é");
        assert_eq!(slug("../.."), "board");
    }
}
