//! Numbers and lists as people read them.

use std::fmt::Display;

/// A number with its digits in groups of three.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    let mut place = digits.len();
    while place > 3 {
        place -= 3;
        digits.insert(place, ',');
    }
    digits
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

/// Such as `12.50%` or `1 in 2,048`.
pub(crate) fn chance(chance: f64) -> String {
    match chance {
        0.0 => "never".to_owned(),
        ..0.01 => format!("1 in {}", grouped(format!("{:.0}", 1.0 / chance))),
        _ => format!("{:.2}%", 100.0 * chance),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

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
