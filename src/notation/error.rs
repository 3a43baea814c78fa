//! Why a text could not be read.

use std::fmt;

use crate::rules::Problem;
use crate::words::{Remedy, printable};

/// A line and column in the user's text, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, message: impl fmt::Display) -> ReadError {
        ReadError::new(message).at(self)
    }
}

/// Why a text could not be read, where, and what would mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    message: String,
    place: Option<Place>,
    readings: Vec<(String, Problem)>,
    /// The readings, as the terminal shows them.
    drawn: String,
    pub(crate) remedies: Vec<Remedy>,
}

impl ReadError {
    /// The message may come from a parser that quotes the text as it stands.
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let message = printable(&message.to_string());
        Self {
            message,
            place: None,
            readings: Vec::new(),
            drawn: String::new(),
            remedies: Vec::new(),
        }
    }

    /// The same error, at this place unless it has one.
    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: self.place.or(Some(place)), ..self }
    }

    /// The same error, which one of these options would settle.
    pub(super) fn settled_by(self, options: &[&'static str]) -> Self {
        self.with_remedies(Remedy::any_of(options))
    }

    pub(super) fn with_remedies(self, remedies: Vec<Remedy>) -> Self {
        Self { remedies, ..self }
    }

    pub(super) fn offering(self, drawn: String, readings: Vec<(String, Problem)>) -> Self {
        let remedies = Remedy::each("symbols", readings.iter().map(|(symbols, _)| symbols));
        Self { readings, drawn, remedies, ..self }
    }

    /// If a board can be read in several ways, each problem with the
    /// [`symbols`](super::BoardOptions::symbols) that choose it.
    pub fn readings(&self) -> &[(String, Problem)] {
        &self.readings
    }

    /// The line and column of the cause, counted from 1, if it has one place.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place.map(|place| (place.line, place.column))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(Place { line, column: 1 }) => write!(f, "line {line}: ")?,
            Some(Place { line, column }) => write!(f, "line {line}, column {column}: ")?,
            None => {}
        }
        write!(f, "{}{}", self.message, self.drawn)
    }
}

impl std::error::Error for ReadError {}

/// Some of the user's text, made short and safe to show in a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", printable(&shown.replace('\t', " ")))
}
