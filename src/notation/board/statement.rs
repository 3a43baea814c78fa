//! The lines that state part of a problem: `goal: d4`, or as plainly in other words.

use super::words::{is_among, lowercase_words};
use crate::notation::error::{Place, quoted};
use crate::notation::text::regex;
use crate::notation::{AimText, ReadError, check_format};
use crate::rules::{Lattice, Problem};

/// Words that change the meaning of no statement.
const FILLERS: &str = "the is are be must should in on at one peg hole holes position board \
                       state jumps moves allowed";

/// What a file states. Holes are kept as `--goal` and `--empty` take them, with their place.
#[derive(Default)]
pub(super) struct Header {
    /// The file has a `format` line or a heading, as what peglab writes does.
    pub is_versioned: bool,
    pub name: Option<String>,
    pub lattice: Option<Lattice>,
    pub goals: Vec<(String, Place)>,
    pub empty: Option<(String, Place)>,
    pub aim: AimText,
}

impl Header {
    /// Takes a line that gives the name, which is kept as it was typed.
    pub fn read_name(&mut self, raw: &str, place: Place) -> Result<bool, ReadError> {
        let Some(found) = regex!(r#"(?i)^[\s"]*name[\s"]*[:=](.*)"#).captures(raw) else {
            return Ok(false);
        };
        let (name, limit) = (found[1].trim(), Problem::MAX_NAME);
        if name.chars().count() > limit || name.contains(char::is_control) {
            return Err(place.error(format!("a name must be at most {limit} printable characters")));
        }
        set(&mut self.name, name.to_owned(), place)?;
        self.name.take_if(|name| name.is_empty());
        Ok(true)
    }

    /// Takes a line if every word of it is understood.
    pub fn read(&mut self, text: &str, place: Place) -> Result<bool, ReadError> {
        let gist = gist(text);
        let (key, value) = gist.split_once(' ').unwrap_or_default();
        // Numbers are ours only under our own key, and two may still be a row and a column.
        let has_numbers =
            regex!(r#"(?i)^"?(goal|empty) *: *\d+((,? *\b\d+){2,})?\W*$"#).is_match(text);
        let holes = regex!(r"^([a-z]{1,2}\d+ ?)+$");
        if self.read_heading(text, place)? || self.read_aim(text, place)? {
            return Ok(true);
        } else if key == "format" && text.contains([':', '=']) {
            let mend =
                |_| place.error(format!("the format is {}; write `format: 1`", quoted(value)));
            check_format(value.parse().map_err(mend)?).map_err(|error| error.at(place))?;
            self.is_versioned = true;
        } else if let Some(goal) = after_goal_words(&gist).and_then(|rest| match rest {
            "any" | "anywhere" => Some("any"),
            "center" | "centre" | "middle" => Some("center"),
            _ => (rest == "complement" || has_numbers || holes.is_match(rest)).then_some(rest),
        }) {
            self.goals.push((goal.to_owned(), place));
        } else if is_among("empty vacancy vacant", key) && (has_numbers || holes.is_match(value)) {
            set(&mut self.empty, (value.to_owned(), place), place)?;
        } else if let Some(lattice) = lattice(&gist) {
            set(&mut self.lattice, lattice, place)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes a line as commands print it: `cross: 6 pegs in 33 holes, goal d4`.
    fn read_heading(&mut self, text: &str, place: Place) -> Result<bool, ReadError> {
        let Some(heading) = regex!(r" holes?, (?:goal ([\w,]*\w)|most pegs)").captures(text) else {
            return Ok(false);
        };
        self.is_versioned = true;
        self.goals.extend(heading.get(1).map(|goal| (goal.as_str().to_owned(), place)));
        let rest = &text[heading.get(0).map_or(0, |all| all.start())..];
        self.lattice = self.lattice.or(rest.contains(", diagonal").then_some(Lattice::Diagonal));
        let aim = regex!(r"(longest sweep|most pegs)(, at least \d+)?|marked [\w:,]*\w").find(rest);
        aim.map(|aim| self.read_aim(aim.as_str(), place)).transpose()?;
        Ok(true)
    }

    /// Takes `marked: a4:g4` or `objective: most-pegs, at least 26`.
    fn read_aim(&mut self, text: &str, place: Place) -> Result<bool, ReadError> {
        let text = text.replace('"', "");
        let text = text.trim().trim_end_matches([',', '.']);
        let marked = regex!(r"(?i)^marked(?: pegs?)?\s*(?:[:=]\s*(.*)|(\w+:.*))$").captures(text);
        let objective = regex!(
            r"(?i)^(?:(?:objective|aim)\s*[:=]\s*)?(longest[-_ ]sweep|most[-_ ]pegs)(?:,? at least (\d{1,9}))?$"
        );
        if let Some(pairs) = marked.and_then(|found| found.get(1).or(found.get(2))) {
            set(&mut self.aim.marked, pairs.as_str().to_owned(), place)?;
        } else if let Some(found) = objective.captures(text) {
            set(&mut self.aim.objective, found[1].to_lowercase().replace([' ', '_'], "-"), place)?;
            self.aim.at_least = found.get(2).and_then(|least| least.as_str().parse().ok());
        } else {
            let misspelled = regex!(r"(?i)^objective\s*[:=]\s*([a-z]+(-[a-z]+)+)$").captures(text);
            let Some(found) = misspelled else { return Ok(false) };
            set(&mut self.aim.objective, found[1].to_owned(), place)?;
        }
        Ok(true)
    }
}

fn set<T: PartialEq>(slot: &mut Option<T>, value: T, place: Place) -> Result<(), ReadError> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(place.error("an earlier line says otherwise; keep one board to a file"));
    }
    *slot = Some(value);
    Ok(())
}

/// The words of a text that matter to a statement.
fn gist(text: &str) -> String {
    let mut words = lowercase_words(text);
    words.retain(|word| !is_among(FILLERS, word));
    words.join(" ")
}

fn after_goal_words(gist: &str) -> Option<&str> {
    Some(&gist[regex!(r"^((goal|target|finish|end|final|last)( |$))+").find(gist)?.end()..])
}

/// Whether a text says no more than `Goal` or `Final position`.
pub(in crate::notation) fn is_goal_label(text: &str) -> bool {
    after_goal_words(&gist(text)) == Some("")
}

/// Whether a text says no more than `Start` or `board =`.
pub(super) fn is_start_label(text: &str) -> bool {
    let gist = gist(text);
    is_among("start starting initial opening rows grid", &gist)
        || gist.is_empty() && text.trim_end_matches([' ', '"']).ends_with([':', '='])
}

fn lattice(gist: &str) -> Option<Lattice> {
    let after_key =
        gist.split_once(' ').filter(|(key, _)| is_among("lattice rule rules directions", key));
    match after_key.map_or(gist, |(_, value)| value) {
        "ortho" | "orthogonal" => Some(Lattice::Square),
        "triangular" => Some(Lattice::Triangular),
        "diagonal" | "diagonals" | "all" => Some(Lattice::Diagonal),
        _ if after_key.is_none() => None,
        "square" | "4" => Some(Lattice::Square),
        "triangle" | "hex" | "hexagonal" | "6" => Some(Lattice::Triangular),
        value => (value == "8").then_some(Lattice::Diagonal),
    }
}
