//! Numbers as words, and users' text made safe for each place where it is shown.

use std::fmt::Display;

/// A number with its digits in groups of three.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let comma =
        |index: usize| (index > 0 && (digits.len() - index).is_multiple_of(3)).then_some(',');
    digits
        .char_indices()
        .flat_map(|(index, digit)| comma(index).into_iter().chain([digit]))
        .collect()
}

/// Such as `1 peg` or `1,024 pegs`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The nearest whole number, with its digits in groups.
pub(crate) fn rounded(number: f64) -> String {
    grouped(number.round() as u128)
}

/// A number in three digits and a suffix, such as `950`, `9.44k` or `1M`.
pub(crate) fn abbreviated(number: f64) -> String {
    let (mut number, mut suffixes) = (number, &["", "k", "M", "G", "T", "P"][..]);
    while number >= 999.5 && suffixes.len() > 1 {
        (number, suffixes) = (number / 1000.0, &suffixes[1..]);
    }
    let scale = [100.0, 10.0, 1.0][usize::from(number >= 10.0) + usize::from(number >= 100.0)];
    format!("{}{}", (number * scale).round() / scale, suffixes[0])
}

/// Such as `0.0060` or `< 0.0001`.
pub(crate) fn p_value(p: f64) -> String {
    if p < 0.0001 { "< 0.0001".to_owned() } else { format!("{p:.4}") }
}

/// Such as `a, b and c`. A long list ends with a count of the rest.
pub(crate) fn listed(names: &[impl AsRef<str>], conjunction: &str) -> String {
    let mut names: Vec<_> = names.iter().map(|name| name.as_ref().to_owned()).collect();
    if names.len() > 4 {
        let rest = names.split_off(3).len();
        names.push(format!("{rest} others"));
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} {conjunction} {last}", names.join(", ")),
        only => only.unwrap_or_default(),
    }
}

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

/// Text for a LaTeX table's cell.
pub(crate) fn latex(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        // After the end of a row these would be its options, and in pairs they make ligatures.
        '[' | '*' | '-' | '`' | '\'' => format!("{{{c}}}"),
        '<' | '>' | '|' => format!("${c}$"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '–' => "--".to_owned(),
        '∞' => r"$\infty$".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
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

/// Text in lines that fit a terminal.
pub(crate) fn wrapped(text: &str) -> String {
    lines_of(text, 88).join("\n")
}

/// Text in lines of at most `width` characters, unless a word is longer.
pub(crate) fn lines_of(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Rows as lines of plain text, with their cells in columns.
pub(crate) fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A Markdown table whose first row is its header. The cells are escaped already.
pub(crate) fn markdown_table(rows: &[Vec<String>]) -> String {
    let mut lines: Vec<_> = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    lines.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
    lines.concat()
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
        assert_eq!(latex(r"[\x{a}_1 & 5% <"), r"{[}\textbackslash{}x\{a\}\_1 \& 5\% $<$");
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

    #[test]
    fn numbers_are_grouped_and_nouns_agree() {
        assert_eq!([999, 1000, 1234567].map(grouped), ["999", "1,000", "1,234,567"]);
        assert_eq!([0, 1].map(|n| counted(n, "peg")), ["0 pegs", "1 peg"]);
        let numbers = [0.0, 950.4, 999.6, 9439.0, 291_591.0, 1e6];
        assert_eq!(numbers.map(abbreviated), ["0", "950", "1k", "9.44k", "292k", "1M"]);
        let lists = [1, 3, 5].map(|count| listed(&["a", "b", "c", "d", "e"][..count], "or"));
        assert_eq!(lists, ["a", "a, b or c", "a, b, c or 2 others"]);
    }
}
