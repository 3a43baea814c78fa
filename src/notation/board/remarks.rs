//! The lines that were not understood. One may be the title. Any other might change the problem,
//! and is refused unless an option settles what it might say.

use super::grid::Grid;
use super::sheet::Sheet;
use super::words::{has_words, lowercase_words};
use crate::notation::error::quoted;
use crate::notation::text::{TextLine, regex};
use crate::notation::{BoardOptions, ReadError};

/// What a line may speak of.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Goal,
    Jumps,
    Symbols,
    Vacancy,
    Unknown,
}

impl Topic {
    fn is_settled(self, options: &BoardOptions) -> bool {
        let has_start = options.empty.is_some() || options.pegs.is_some();
        match self {
            Self::Goal => options.goal.is_some(),
            Self::Jumps => options.lattice.is_some(),
            Self::Symbols => options.symbols.is_some(),
            Self::Vacancy => has_start,
            Self::Unknown => options.goal.is_some() || options.lattice.is_some() || has_start,
        }
    }

    /// The refusal of a line that may be about this.
    fn refuse(self, line: &TextLine) -> ReadError {
        let (what, options): (_, &[_]) = match self {
            Self::Goal => {
                ("set the goal. Give that separately, as a hole such as d4 or as `any`", &["goal"])
            }
            Self::Jumps => {
                ("set the jumps. Give the lattice: square, diagonal or triangular", &["lattice"])
            }
            Self::Symbols => {
                ("explain the symbols. Give those of the peg and the empty hole", &["symbols"])
            }
            Self::Vacancy => ("say which hole starts empty. Give that separately", &["empty"]),
            Self::Unknown => (
                "change the problem. If it is only a remark, put `#` before it. Otherwise give the \
                 goal, the lattice or the empty holes separately",
                &["goal", "lattice", "empty"],
            ),
        };
        line.refuse(format!("is not understood, and may {what}")).settled_by(options)
    }
}

/// Checks every remark and comment. Returns a note on those that gave way to an option.
pub(super) fn settle(
    sheet: &Sheet,
    grid: &Grid,
    lacks_a_vacancy: bool,
    options: &BoardOptions,
) -> Result<Vec<String>, ReadError> {
    let (symbols, header) = (grid.symbols(), &sheet.header);
    let (mut passed, mut has_title) = (Vec::new(), false);
    let remarks = sheet.remarks.iter().map(|line| (line, false));
    for (line, is_comment) in remarks.chain(sheet.comments.iter().map(|line| (line, true))) {
        let (text, is_above) = (quoted(line.text.trim()), line.start.line < grid.start.line);
        let mut topics = topics(&line.text, &symbols, options);
        if is_comment {
            // What the file itself states outranks its comments.
            topics.retain(|topic| match topic {
                Topic::Goal => header.goals.is_empty(),
                Topic::Jumps => header.lattice.is_none(),
                _ => sheet.legend.symbols().is_empty() && !header.is_versioned,
            });
        } else if is_a_damaged_row(line, &symbols, is_above) {
            let mend = "If it is a row, mend it, and put `#` before any remark";
            return Err(line.refuse(format!("is not understood. {mend}")));
        } else if topics.is_empty() && is_above && !has_title && is_a_title(&line.text) {
            has_title = true;
        } else if topics.is_empty() {
            topics.push(if lacks_a_vacancy { Topic::Vacancy } else { Topic::Unknown });
        }
        if let Some(topic) = topics.iter().find(|topic| !topic.is_settled(options)) {
            return Err(topic.refuse(line));
        }
        passed.extend(topics.first().map(|_| format!("line {}, {text},", line.start.line)));
    }
    let more =
        if passed.len() > 1 { format!(" and {} more", passed.len() - 1) } else { String::new() };
    let note = |first| format!("passed over {first}{more} in favor of the options");
    Ok(Vec::from_iter(passed.first().map(note)))
}

/// What a line surely speaks of.
fn topics(text: &str, symbols: &[char], options: &BoardOptions) -> Vec<Topic> {
    let goal = regex!(
        r"(?ix) \b(goal|target|finish|obje[ct]{1,2}i|ziel|complement) | \b(last|final)\x20(peg|marble)
        | \bend\x20(on|in|at)\b"
    );
    let jumps = regex!(r"(?i)\bdiag|диагонал|lattice|neighbou?r|\d-way|[╱╲╳]|^[ |/\\X]+$");
    // A legend in any language names two of the symbols, or one before a sign. Once the symbols
    // are given, one is enough.
    let pieces: Vec<_> = text.split(|c| " \t,;'\"`()=:".contains(c)).collect();
    let named = symbols.iter().take(4).filter(|symbol| pieces.contains(&&*symbol.to_string()));
    let key = regex!(r#"^['"( ]*(.)['" ]*[=:]"#).captures(text);
    let is_a_legend = named.count() > usize::from(options.symbols.is_none() || text.contains(':'))
        && text.contains(char::is_alphabetic)
        && !text.contains(['[', '('])
        || key.is_some_and(|key| key[1].starts_with(symbols));
    let in_words = regex!(
        r"(?i)\b(is|are|marks?|means?|define) (the |an? )?(peg|marble|hole)|\b(peg|marble|hole)s are\b"
    );
    let topics = [
        goal.is_match(text).then_some(Topic::Goal),
        jumps.is_match(text).then_some(Topic::Jumps),
        regex!(r"^empty *[:=] *[a-z]\d").is_match(text).then_some(Topic::Vacancy),
        ((is_a_legend || in_words.is_match(text)) && !goal.is_match(text))
            .then_some(Topic::Symbols),
    ];
    topics.into_iter().flatten().collect()
}

/// A title is short. It is no sentence and no `key: value`, and it names no hole.
fn is_a_title(text: &str) -> bool {
    let most_words = if text.trim_end().ends_with(['.', '!']) { 4 } else { 8 };
    let has_a_value = regex!(r"[^\d\s=] *[:=].*[^\s,;=]").is_match(text);
    let has_a_hole =
        regex!(r"(?i)\b([a-z]\d\d?|\d\d?[ ,]+\d\d?|corner)\b|\b(cent[er]|midd|mitte)|центр|中心");
    let has_a_rule = regex!(
        r"(?i)^\W*(end|leave|win)\b|\b(empty|vacan|remove|rule|allow|direction|eight|hexagon|king\b)"
    );
    let is_short = has_words(text, "") && lowercase_words(text).len() <= most_words;
    is_short && !has_a_value && !has_a_hole.is_match(text) && !has_a_rule.is_match(text)
}

/// Whether a line begins as a row does. No option makes up for a row that is lost.
fn is_a_damaged_row(line: &TextLine, symbols: &[char], is_above: bool) -> bool {
    let drawn = || line.text.chars().filter(|c| !" \t,;|\"".contains(*c));
    let is_symbol = |c: &char| symbols.contains(c);
    let is_ornate = is_above && regex!(r"^ *\W{2,} .*[A-Za-z]{4}.* \W{2,}$").is_match(&line.text);
    let begins_with_cells = drawn().take_while(is_symbol).count() > 2;
    let fields = line.text.split([',', ';', '\t']).filter(|field| field.chars().count() == 1);
    !is_ornate
        && (fields.count() > 1 && !regex!(r"^[A-Za-z]{4}").is_match(&line.text)
            || begins_with_cells
            || 3 * drawn().filter(is_symbol).count() > 2 * drawn().count())
}
