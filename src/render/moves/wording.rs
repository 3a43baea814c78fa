//! The words under a panel.

use crate::notation::move_label;
use crate::render::svg::figure::text;
use crate::rules::{Board, Jump};
use crate::words::lines_of;

/// A generous width of a character, and the height of a line, in the size of the letters.
const CHARACTER: f64 = 0.58;
const LINE: f64 = 1.16;
/// The size of the second part, in that of the first.
const SMALLER: f64 = 0.84;

pub struct Wording {
    /// Such as `8. g5-g3-e3`.
    title: String,
    /// Such as `north, west`.
    detail: String,
}

impl Wording {
    pub fn new(title: &str, detail: &str) -> Self {
        Self { title: title.to_owned(), detail: detail.to_owned() }
    }

    pub fn of_move(board: &Board, number: usize, jumps: &[Jump]) -> Self {
        let ways: Vec<_> = jumps.iter().map(|jump| jump.direction.to_string()).collect();
        Self::new(&format!("{number}. {}", move_label(board, jumps)), &ways.join(", "))
    }

    pub fn whole(&self) -> String {
        format!("{}: {}", self.title, self.detail)
    }

    /// Each line with its size and its weight.
    fn lines(&self, letters: f64, width: f64) -> Vec<(String, f64, &'static str)> {
        let room = |size: f64| (width / (CHARACTER * size)) as usize;
        let mut title = vec![String::new()];
        for name in self.title.split_inclusive('-') {
            match title.last_mut().filter(|line| line.len() + name.len() <= room(letters)) {
                Some(line) => *line += name,
                None => title.push(name.to_owned()),
            }
        }
        let small = (SMALLER * letters).round();
        // Plain lowercase is narrower than bold.
        let detail = lines_of(&self.detail, room(0.84 * small));
        let title = title.into_iter().map(|line| (line, letters, "bold"));
        title.chain(detail.into_iter().map(|line| (line, small, "normal"))).collect()
    }

    pub fn height(&self, letters: f64, width: f64) -> f64 {
        self.lines(letters, width).iter().map(|(_, size, _)| LINE * size).sum()
    }

    /// Centered on `x`, from `y` down.
    pub fn svg(&self, letters: f64, width: f64, x: f64, mut y: f64) -> String {
        let write = |(line, size, weight): (String, f64, &str)| {
            y += LINE * size;
            let attributes = format!(r#" font-size="{size}" font-weight="{weight}""#);
            text(x, y - 0.2 * size, "middle", &attributes, &line)
        };
        self.lines(letters, width).into_iter().map(write).collect()
    }
}
