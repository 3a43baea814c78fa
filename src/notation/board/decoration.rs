//! What is drawn around a board's cells: frames, strokes, brackets and the marks of comments.

use std::collections::BTreeSet;

use super::context::Line;
use super::words::{EMPTY, is_prose};

/// Blanks out comments, frames and connecting strokes, and drops lines that hold nothing else.
pub(in crate::notation) fn strip(lines: &[Line], symbols: &[char]) -> Vec<Line> {
    let mut lines = lines.to_vec();
    blank_comments(&mut lines, symbols);
    let has_boxes = has(&lines, &["-+-", "┼"]);
    drop_frames(&mut lines);
    // Where only the holes are boxed, a row's bars do not count its columns.
    let mut bars = lines.iter().map(|line| line.text.matches('|').count()).filter(|&n| n > 2);
    let boxes_holes = has_boxes && bars.next().is_some_and(|first| bars.any(|n| n != first));
    for Line { text, .. } in &mut lines {
        *text = with_empty_holes(&with_empty_holes(text, '[', ']'), '(', ')');
        if boxes_holes {
            *text = with_empty_holes(text, '|', '|').replace('|', " ");
        }
    }
    lines
}

fn has(lines: &[Line], pieces: &[&str]) -> bool {
    lines.iter().any(|line| pieces.iter().any(|piece| line.text.contains(piece)))
}

fn is_made_of(text: &str, set: &str) -> bool {
    !text.trim().is_empty() && text.chars().all(|c| set.contains(c))
}

fn blank_comments(lines: &mut [Line], symbols: &[char]) {
    // The mark of a comment that holds the board opens every row, and stands nowhere else in them.
    let rows = lines.iter().map(|line| line.text.trim());
    let rows: Vec<_> = rows.filter(|row| row.len() > 2 && !is_prose(row, symbols)).collect();
    let opens = |mark: &str, row: &str| {
        row.split_once(' ').is_some_and(|(first, rest)| first == mark && !rest.contains(mark))
    };
    let opens_all = |mark: &&str| rows.len() > 2 && rows.iter().all(|row| opens(mark, row));
    let opening = ["//", "#", "%"].into_iter().find(opens_all);
    // In line with the cells and beside only two symbols, it serves as the one for off the board.
    let is_spaced = |row: &&str| row.chars().skip(1).step_by(2).all(|c| c == ' ');
    let kinds: BTreeSet<char> =
        rows.iter().flat_map(|row| row.chars()).filter(|&c| c != ' ').collect();
    let opening = opening.filter(|_| kinds.len() > 3 || !rows.iter().all(is_spaced));
    let is_mail = lines.iter().any(|line| line.text.starts_with('>'));
    for Line { text, .. } in lines {
        if let Some(mark) = opening.filter(|mark| text.trim_start().starts_with(mark)) {
            *text = text.replacen(mark, &" ".repeat(mark.len()), 1);
        }
        for mark in [" # ", " // ", " <-", "  ("] {
            if let Some(at) = text.rfind(mark).filter(|&at| is_prose(&text[at..], symbols)) {
                text.truncate(at);
            }
        }
        if is_mail {
            *text = text.replace('>', " ");
        }
    }
}

/// Leaves only the upright bars of a frame, each as `|`.
fn drop_frames(lines: &mut Vec<Line>) {
    let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let is_stroke = |text: &str| {
        is_made_of(text, " |/\\") && !text.starts_with('|') || is_made_of(text, " /\\")
    };
    let is_barred = has(lines, &["|"]);
    let is_rule = |text: &str| {
        let is_dashed = is_barred && is_made_of(text, " +-=|:") && text.contains("--");
        is_made_of(text, " =~`")
            || is_dashed
                && (!text.contains('|') || !text.contains(['+', '=']) && !text.contains("- -"))
            || text.contains(['─', '═', '━']) && text.chars().all(|c| is_box(c) || c == ' ')
    };
    let is_connected =
        !has(lines, &["+-", "|--"]) && lines.iter().any(|line| is_stroke(&line.text));
    lines.retain(|line| !is_rule(&line.text) && !is_stroke(&line.text));
    let blank = |c: char| match c {
        '│' | '║' | '┃' => '|',
        '-' if is_connected => ' ',
        c if is_box(c) => ' ',
        c => c,
    };
    lines.iter_mut().for_each(|line| line.text = line.text.chars().map(blank).collect());
}

/// Draws the empty hole that brackets around a few blanks stand for.
fn with_empty_holes(text: &str, open: char, close: char) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for at in 0..chars.len() {
        let blanks = chars[at + 1..].iter().take(5).take_while(|&&c| c == ' ').count();
        if chars[at] == open && blanks > 0 && chars.get(at + 1 + blanks) == Some(&close) {
            chars[at + 1 + blanks / 2] = EMPTY;
        }
    }
    chars.into_iter().collect()
}
