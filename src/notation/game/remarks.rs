//! Tells the lines that hold jumps from titles and remarks.
//!
//! No rule on one line's words can do that alone. So there are a few selections, and the game decides.

use std::collections::BTreeMap;

use super::moves::landing;
use super::parts::{Gap, Item, Part, Phrase};
use crate::notation::ReadError;
use crate::rules::{Board, Cell};

const MOST_NOTES: usize = 5;

/// The parts of the lines that were taken for jumps.
pub(super) struct Selection {
    pub parts: Vec<Part>,
    /// The first of those lines that cannot be jumps.
    pub error: Option<ReadError>,
    /// On the lines that were passed over, but may have been meant as jumps.
    pub notes: Vec<String>,
    /// It drops what could be a slip, which is safe only after a win.
    pub must_win: bool,
}

/// The lines that look like jumps taken alone; those that look like most of the jumps; and those
/// without a footer.
pub(super) fn selections(phrases: &[Phrase], board: &Board) -> Vec<Selection> {
    let alone: Vec<_> = phrases.iter().map(|phrase| !phrase.is_remark).collect();
    let mut all = vec![select(phrases, &alone)];
    let Some((mut alike, usual)) = like_the_most(phrases, board) else { return all };
    if alike != alone {
        all.push(select(phrases, &alike));
    }
    let is_directed = |phrase: &Phrase| phrase.parts.iter().any(Part::is_direction);
    let is_usual = |phrase: &Phrase| {
        phrase.wording == usual.wording
            && is_directed(phrase) == is_directed(usual)
            && phrase.parts.len() > 1
    };
    let footer = &mut alike[phrases.iter().rposition(is_usual).map_or(0, |last| last + 1)..];
    if footer.contains(&true) {
        footer.fill(false);
        all.push(Selection { must_win: true, ..select(phrases, &alike) });
    }
    all
}

fn select(phrases: &[Phrase], is_kept: &[bool]) -> Selection {
    let with =
        |wanted| phrases.iter().zip(is_kept).filter(move |pair| *pair.1 == wanted).map(|p| p.0);
    // Words that recur are a program's, which makes no slips.
    let recurs = |phrase: &Phrase| {
        with(false).filter(|other| other.wording == phrase.wording).nth(2).is_some()
    };
    let suspects = with(false).filter(|phrase| phrase.is_suspect).take(100);
    let suspects = suspects.filter(|phrase| phrase.wording.is_empty() || !recurs(phrase));
    let note = |phrase: &Phrase| format!("line {} was taken for a remark, not a jump", phrase.line);
    let sound = with(true).take_while(|phrase| phrase.error.is_none());
    Selection {
        parts: sound.flat_map(without_heading).cloned().collect(),
        error: with(true).find_map(|phrase| phrase.error.clone()),
        notes: suspects.take(MOST_NOTES).map(note).collect(),
        must_win: false,
    }
}

/// Passes over the number in a heading such as `Solved in 13 moves:`.
fn without_heading(phrase: &Phrase) -> &[Part] {
    match &phrase.parts[..] {
        [_, rest @ ..] if rest.len() > 3 && rest[0].is_after(":") && !rest[2].is_after(":") => rest,
        all => all,
    }
}

/// Keeps the lines that are worded as most jumps are, and those with no words. After the title, it
/// also keeps a wording that always comes with a jump, and a lone line that may be one with a slip.
/// The phrase is the first in the usual wording.
fn like_the_most<'a>(phrases: &'a [Phrase], board: &Board) -> Option<(Vec<bool>, &'a Phrase)> {
    let mut by_wording: BTreeMap<&[String], Vec<[usize; 2]>> = BTreeMap::new();
    for phrase in phrases.iter().filter(|phrase| !phrase.parts.is_empty()) {
        by_wording.entry(&phrase.wording).or_default().push(jumps_in(&phrase.parts, board));
    }
    let totals = |phrase: &Phrase| {
        let lines = by_wording.get(&phrase.wording[..]).into_iter().flatten();
        lines.fold([0; 2], |sum, line| [sum[0] + line[0], sum[1] + line[1]])
    };
    let mut firsts: Vec<&Phrase> =
        phrases.iter().filter(|phrase| !phrase.parts.is_empty()).collect();
    firsts.sort_by_key(|phrase| &phrase.wording);
    firsts.dedup_by_key(|phrase| &phrase.wording);
    let usual = firsts.into_iter().max_by_key(|phrase| {
        let [by_holes, by_direction] = totals(phrase);
        (by_holes.max(by_direction), by_holes, phrase.wording.is_empty(), usize::MAX - phrase.line)
    })?;
    if totals(usual) == [0; 2] {
        return None;
    }
    let is_kept = |phrase: &Phrase| {
        let Some(lines) = by_wording.get(&phrase.wording[..]) else { return false };
        let is_linked = phrase.parts.iter().any(|part| part.gap == Gap::Link);
        if phrase.wording == usual.wording {
            !phrase.is_remark || phrase.parts.len() > 1
        } else if phrase.wording.is_empty() {
            phrase.parts.len() > 1
        } else {
            let is_last = phrases.last().is_some_and(|last| last.line == phrase.line);
            phrase.line > usual.line
                && !(is_last && phrase.is_remark)
                && (!lines.contains(&[0; 2]) || lines.len() == 1 && is_linked)
        }
    };
    Some((phrases.iter().map(is_kept).collect(), usual))
}

/// How many jumps of the board some parts seem to hold: by their two ends, and by a direction.
fn jumps_in(parts: &[Part], board: &Board) -> [usize; 2] {
    let cell = |at: usize| match &parts.get(at)?.item {
        Item::Hole(cell) => cell.clone().ok(),
        Item::Toward(_) => None,
    };
    let is_jump = |from: Cell, to: Cell| {
        let holes = board.hole_at(from).zip(board.hole_at(to));
        holes.is_some_and(|(from, to)| board.jump(from, to).is_some())
    };
    let mut counts = [0; 2];
    for (at, next) in parts.iter().skip(1).enumerate() {
        let Some(from) = cell(at) else { continue };
        let to = match (&next.item, cell(at + 1)) {
            (Item::Toward(direction), _) => landing(from, *direction, board.lattice()).ok(),
            (_, Some(over)) if next.is_after("over") || cell(at + 2) == Some(over.beyond(from)) => {
                Some(over.beyond(from))
            }
            (_, to) => to,
        };
        counts[usize::from(next.is_direction())] +=
            usize::from(to.is_some_and(|to| is_jump(from, to)));
    }
    counts
}
