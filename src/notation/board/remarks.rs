//! What the text around a board says of its goal, its jumps or its start.
//!
//! A plain statement is used. Any other mention becomes a doubt, so none is dropped in silence.

use super::context::{Doubt, Line, Topic};
use crate::notation::error::Place;
use crate::rules::{Cell, Lattice};

const GOAL: &str = "goal goals target targets finish finishes finishing destination objective aim";
/// These speak of the goal only beside a hole, or as a label.
const ENDING: &str = "end ends ending final last win winning";
const START: &str = "start starts starting initial begin beginning";
/// These speak of the start or of the goal only as a label.
const BEFORE: &str = "from before";
const AFTER: &str = "to after desired result";
const VACANCY: &str = "empty vacant vacancy missing remove removed";
const RULE: &str = "rule rules direction directions dirs neighborhood neighbourhood";
/// These speak of the jumps only beside a number or a kind of direction.
const WAYS: &str = "way ways neighbors neighbours connected";
const CENTER: &str = "center centre middle central";
const DENIAL: &str = "no not false without never 0";
/// Words that change the meaning of no statement.
const FILLERS: &str = "the is are be must should may can in on at with and also too true yes one \
    single leave peg pegs marble hole position pos cell row col column jump jumps move moves allow \
    allowed mode type int const let var";
const LABEL_FILLERS: &str = "board state configuration pattern layout grid";

#[derive(Default)]
pub(super) struct Remarks {
    pub goals: Vec<Stated>,
    pub lattice: Option<(Lattice, String)>,
    pub doubts: Vec<Doubt>,
    /// The line before was a goal's label alone, so this one may be its hole.
    is_after_label: bool,
}

/// A goal that is stated plainly.
pub(super) struct Stated {
    /// As `--goal` takes them, or nothing for the center.
    pub holes: Option<String>,
    pub text: String,
    pub place: Place,
}

impl Remarks {
    pub fn bears_on_the_problem(text: &str) -> bool {
        let (mut remarks, start) = (Self::default(), Place { line: 1, column: 1 });
        remarks.read(&Line { text: text.to_owned(), start }) || !remarks.doubts.is_empty()
    }

    /// Reads a line, and says whether it is a plain statement and so no part of any board.
    pub fn read(&mut self, line: &Line) -> bool {
        let (mut words, text) = (words(&line.text), line.text.trim());
        if std::mem::take(&mut self.is_after_label) && Cell::named(text).is_some() {
            self.doubts.pop();
            words = vec!["goal".to_owned(), text.to_owned()];
        }
        if words.is_empty() {
            return false;
        }
        let names_a_hole = words.iter().any(|word| is_hole(word));
        let is_of_the_end = has(&words, ENDING) && (names_a_hole || has(&words, "peg marble"));
        if has(&words, GOAL) || is_of_the_end {
            return self.read_goal(&words, line);
        }
        if has(&words, "complement") {
            self.doubt(Topic::Goal(None), text);
        }
        let mut names = words.iter().filter_map(|word| Cell::named(word));
        if names_a_hole && (has(&words, START) || has(&words, VACANCY)) {
            self.doubt(Topic::Vacancy, text);
            if names.next().is_some() && words.len() == 2 {
                return true;
            }
        }
        // In whatever words or language, a hole that is named may be the goal.
        if let Some(cell) = names.next_back() {
            self.doubt(Topic::Hole(cell), text);
        }
        self.read_jumps(&words, text)
    }

    fn doubt(&mut self, topic: Topic, text: &str) {
        self.doubts.push(Doubt { topic, text: text.to_owned() });
    }

    fn read_goal(&mut self, words: &[String], line: &Line) -> bool {
        let text = line.text.trim();
        let holes = match &rest(words, &[GOAL, ENDING, FILLERS])[..] {
            ["any" | "anywhere"] => return true,
            ["complement"] => Some("complement".to_owned()),
            [center] if is_among(center, CENTER) => None,
            names @ [_, ..] if names.iter().all(|name| Cell::named(name).is_some()) => {
                Some(names.join(","))
            }
            // Rows and columns are counted in too many ways to guess.
            values => {
                self.doubt(Topic::Goal(cell(values, words)), text);
                self.is_after_label = values.is_empty();
                let are_numbers = values.iter().all(|value| value.parse::<u16>().is_ok());
                return (1..=2).contains(&values.len()) && are_numbers;
            }
        };
        self.goals.push(Stated { holes, text: text.to_owned(), place: line.start });
        true
    }

    fn read_jumps(&mut self, words: &[String], text: &str) -> bool {
        let has_topic = has(words, RULE)
            || has(words, WAYS)
            || has(words, "move jump")
            || has(words, "moves jumps") && words.len() < 3
            || words == ["all"];
        let values = rest(words, &[RULE, WAYS, FILLERS, DENIAL]);
        let named: Vec<_> = values.iter().filter_map(|word| lattice(word, has_topic)).collect();
        // Eight directions include the four.
        let widest = named.iter().copied().max_by_key(|lattice| lattice.axes().len());
        let is_plain = named.len() == values.len() && !has(words, "triangle hexagon");
        match (widest, is_plain, has(words, DENIAL)) {
            (Some(widest), true, false) => {
                self.lattice.get_or_insert((widest, text.to_owned()));
                return true;
            }
            (Some(Lattice::Diagonal), true, true) => {
                self.doubt(Topic::Jumps(Some(Lattice::Square)), text)
            }
            (None, ..) if !has(words, RULE) && !has(words, "ne nw northeast northwest") => {}
            _ => self.doubt(Topic::Jumps(widest), text),
        }
        false
    }
}

/// The cell of two numbers, the row first unless the words say otherwise.
fn cell(values: &[&str], words: &[String]) -> Option<Cell> {
    let [Ok(a), Ok(b)] = <[&str; 2]>::try_from(values).ok()?.map(str::parse::<u8>) else {
        return None;
    };
    let first_axis = words.iter().find(|word| is_among(word, "row col column"));
    let [row, column] = if first_axis.is_none_or(|word| word == "row") { [a, b] } else { [b, a] };
    Some(Cell::new(row.into(), column.into()))
}

/// The lattice that a word names. Some name one only where the topic is the jumps.
pub(super) fn lattice(word: &str, has_topic: bool) -> Option<Lattice> {
    let is = |stems: &str, on_topic: &str| {
        is_among(word, stems) || has_topic && is_among(word, on_topic)
    };
    if is("diag diags diagonal diagonals diagonally", "all 8 eight king moore") {
        Some(Lattice::Diagonal)
    } else if is("hex hexagon hexagonal triangle triangular", "6 six") {
        Some(Lattice::Triangular)
    } else {
        is("ortho orthogonal orthogonally", "4 four square").then_some(Lattice::Square)
    }
}

/// Which diagrams a label, such as `Final position`, may stand for: the start, and the goal.
pub(super) fn labels(text: &str) -> [bool; 2] {
    let words = words(text);
    let is_bare =
        rest(&words, &[START, BEFORE, GOAL, ENDING, AFTER, FILLERS, LABEL_FILLERS]).is_empty();
    [
        has(&words, START) || is_bare && has(&words, BEFORE),
        has(&words, GOAL) || is_bare && (has(&words, ENDING) || has(&words, AFTER)),
    ]
}

/// The words and numbers of a text in lower case, with names such as `targetHole` taken apart.
/// A text without two different letters in a row says nothing, and has none.
fn words(text: &str) -> Vec<String> {
    if !text
        .as_bytes()
        .windows(2)
        .any(|two| two[0] != two[1] && two.iter().all(u8::is_ascii_alphabetic))
    {
        return Vec::new();
    }
    let chars: Vec<char> = text.chars().collect();
    let is_joined = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = chars.chunk_by(is_joined).filter(|word| word[0].is_alphanumeric());
    words.map(|word| word.iter().flat_map(|c| c.to_lowercase()).collect()).collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

fn rest<'a>(words: &'a [String], lists: &[&str]) -> Vec<&'a str> {
    let words = words.iter().map(String::as_str);
    words.filter(|word| !lists.iter().any(|list| is_among(word, list))).collect()
}

fn is_hole(word: &str) -> bool {
    is_among(word, CENTER) || Cell::named(word).is_some() || word.parse::<u16>().is_ok()
}
