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

fn needs_quotes(text: &str) -> bool {
    text.is_empty() || text.contains(|c: char| !c.is_ascii_alphanumeric() && !"-_/.,:".contains(c))
}

/// One argument for a POSIX shell. Stored commands use this, so that they are the same everywhere.
pub(crate) fn shell(text: &str) -> String {
    if needs_quotes(text) { format!("'{}'", text.replace('\'', r"'\''")) } else { text.to_owned() }
}

/// A stored command as it is shown to people, who may type it into sh, cmd or PowerShell.
pub(crate) fn to_type(command: &str) -> String {
    requoted(command, cfg!(windows))
}

fn requoted(command: &str, is_windows: bool) -> String {
    // Double quotes are the only ones that all three know, and some shell acts on these inside them.
    let is_special = |c: char| "\"\\$`%!“”„".contains(c);
    let argument = |word: String| {
        let start = word.find('=').filter(|_| word.starts_with("--")).map_or(0, |at| at + 1);
        let (flag, text) = word.split_at(start);
        match (needs_quotes(text), text.contains(is_special) && !is_windows) {
            (false, _) | (true, true) => format!("{flag}{}", shell(text)),
            // cmd and PowerShell share no escape. Only a name can need one, and it changes no run.
            (true, false) => format!("{flag}\"{}\"", text.replace(is_special, "_")),
        }
    };
    shlex::Shlex::new(command).map(argument).collect::<Vec<_>>().join(" ")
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
        assert_eq!(shell("it's $(x)"), r"'it'\''s $(x)'");
    }

    #[test]
    fn a_shown_command_suits_every_shell() {
        let stored = |name| format!("peglab evolve --11-/110 --name={}", shell(name));
        for is_windows in [false, true] {
            assert_eq!(requoted(&stored("plain"), is_windows), stored("plain"));
            let quoted = requoted(&stored("Zoë's <a> & b"), is_windows);
            assert_eq!(quoted, r#"peglab evolve --11-/110 --name="Zoë's <a> & b""#);
        }
        assert_eq!(requoted(&stored("$(x) \"%a%"), false), stored("$(x) \"%a%"));
        assert!(requoted(&stored("$(x) \"%a%"), true).ends_with(r#"--name="_(x) __a_""#));
    }
}
