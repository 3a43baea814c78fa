//! Parts a text into the lines of its start and those of a diagram that is labeled as its goal.

use super::context::Line;
use super::remarks::labels;
use super::words::is_prose;

/// Few texts have more labels, and each costs a reading.
const MOST_TRIED: usize = 4;

/// The ways to part the lines that their labels allow, each as the start's and the goal's.
pub(super) fn candidates(lines: &[Line]) -> impl Iterator<Item = [Vec<Line>; 2]> {
    let label_of = |line: &Line| labels(&line.text[..label_length(line)]);
    let goals = (0..lines.len()).filter(move |&at| label_of(&lines[at])[1]).take(MOST_TRIED);
    goals.filter_map(move |at| {
        if labels(&lines[at].text) == [true; 2] {
            return side_by_side(&lines[at + 1..]);
        }
        let end = (at + 1..lines.len()).find(|&next| label_of(&lines[next])[0]);
        let (before, goal, after) = match end {
            Some(end) => (&lines[..at], &lines[at..end], &lines[end..]),
            None => (&lines[..at], &lines[at..], &[][..]),
        };
        let unlabeled = |line: &Line| match label_of(line) {
            [false, false] => line.clone(),
            _ => blanked(line, 0, line.text[..label_length(line)].chars().count()),
        };
        Some([
            before.iter().chain(after).map(unlabeled).collect(),
            goal.iter().map(unlabeled).collect(),
        ])
    })
}

/// A label ends with a colon or an equals sign, after which its diagram may begin.
fn label_length(line: &Line) -> usize {
    line.text.find([':', '=']).map_or(line.text.len(), |at| at + 1)
}

fn blanked(line: &Line, from: usize, to: usize) -> Line {
    let chars = line.text.chars().enumerate();
    let text = chars.map(|(x, c)| if (from..to).contains(&x) { ' ' } else { c }).collect();
    Line { text, start: line.start }
}

/// Cuts rows at the widest gutter between them, which may hold an arrow.
fn side_by_side(lines: &[Line]) -> Option<[Vec<Line>; 2]> {
    let without_arrow = |line: &Line| {
        let text =
            ["-->", "==>", "->", "=>", "→", "⇒"].iter().fold(line.text.clone(), |text, arrow| {
                text.replace(arrow, &" ".repeat(arrow.chars().count()))
            });
        Line { text, start: line.start }
    };
    let rows: Vec<_> =
        lines.iter().filter(|l| !is_prose(&l.text, &[])).map(without_arrow).collect();
    let inked = |row: &'_ Line| -> Vec<usize> {
        row.text.chars().enumerate().filter(|(_, c)| !c.is_whitespace()).map(|(x, _)| x).collect()
    };
    let mut columns: Vec<_> = rows.iter().flat_map(inked).collect();
    columns.sort_unstable();
    let cut = columns.windows(2).max_by_key(|pair| pair[1] - pair[0])?[1];
    Some(
        [(cut, usize::MAX), (0, cut)]
            .map(|(from, to)| rows.iter().map(|row| blanked(row, from, to)).collect()),
    )
}
