//! The problems in `boards/`.

use super::error::quoted;
use super::{BoardOptions, ReadError, read_problem};
use crate::rules::Problem;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../boards/", $name, ".txt")))),*] };
}

const FILES: [(&str, &str); 20] = files![
    "english",
    "european",
    "triangle",
    "cross",
    "plus",
    "pyramid",
    "arrow",
    "french",
    "french-center",
    "fireplace",
    "diamond",
    "triangle21",
    "asymmetric",
    "wiegleb",
    "diamond41",
    "french-pair",
    "square81",
    "triangle66",
    "triangle78",
    "star121"
];

/// The names of the built-in problems.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name)
}

/// A built-in problem, by its name in any letter case. The error suggests a near name.
pub fn built_in(name: &str) -> Result<Problem, ReadError> {
    let wanted: String = name.chars().take(100).flat_map(char::to_lowercase).collect();
    if let Some((_, file)) = FILES.iter().find(|&&(name, _)| name == wanted) {
        return Ok(read_problem(file.as_bytes(), &BoardOptions::default())?.problem);
    }
    let distances = built_in_names().map(|name| (strsim::damerau_levenshtein(name, &wanted), name));
    let mend = match distances.min().filter(|&(distance, near)| distance <= near.len().div_ceil(3))
    {
        Some((_, near)) => format!("did you mean `{near}`?"),
        None => {
            format!("the built-in boards are {}", built_in_names().collect::<Vec<_>>().join(", "))
        }
    };
    Err(ReadError::new(format!("no board is called {}; {mend}", quoted(name))))
}
