//! Groups holes and directions into jumps: chains, triples, or a hole with directions.

use rustc_hash::FxHashSet;

use super::numbering::Numbering;
use super::parts::{Gap, Item, Part, parts};
use super::replay::Written;
use super::tokens::{Kind, Script, Token};
use crate::notation::ReadError;
use crate::rules::{Board, Cell, Direction, Lattice};

pub(super) struct Moves {
    pub jumps: Vec<Written>,
    /// Words to add to the numbering's description.
    pub form: &'static str,
    pub notes: Vec<String>,
}

/// An error, after so many jumps that made sense.
pub(super) type Failure = (usize, ReadError);

/// Every way to read the script under a numbering. There is none if it has no such holes.
pub(super) fn read(
    script: &Script,
    numbering: Numbering,
    board: &Board,
) -> Vec<Result<Moves, Failure>> {
    let count = |kind| script.0.iter().flatten().filter(|token| token.kind == kind).count();
    let (names, numbers) = (count(Kind::Name), count(Kind::Number));
    let is_letter = |token: &&Token| token.kind == Kind::Word && token.text.len() <= 2;
    let letters = script.0.iter().flatten().filter(is_letter).count();
    let suits = match numbering.kind() {
        Kind::Name => names > 0 && 3 * names >= numbers,
        Kind::Number => numbers > 2 * names,
        _ => (board.width(), board.height()) == (7, 7) && letters > names + numbers,
    };
    let uncounted = script.without_counter().filter(|_| numbering.kind() == Kind::Number);
    let mut readings = Vec::new();
    for script in [Some(script), uncounted.as_ref()].into_iter().flatten().filter(|_| suits) {
        let mut notes = Vec::new();
        let parts = match parts(script, numbering, board, &mut notes) {
            Ok(parts) if parts.is_empty() => continue,
            Ok(parts) => parts,
            Err(error) => {
                readings.push(Err((0, error)));
                continue;
            }
        };
        let directed = parts.iter().any(Part::is_direction);
        let split_at = |gap: Gap| parts.chunk_by(|_, next| next.gap < gap).collect();
        let groupings: Vec<Vec<&[Part]>> = if directed {
            vec![directed_groups(&parts)]
        } else if parts.iter().any(|part| part.gap == Gap::Link) {
            vec![parts.chunk_by(|_, next| next.gap == Gap::Link).collect()]
        } else {
            vec![
                split_at(Gap::Comma),
                split_at(Gap::Line),
                parts.chunks(2).collect(),
                parts.chunks(3).collect(),
            ]
        };
        let form = if directed { ", each with a direction" } else { "" };
        for groups in groupings {
            readings.push(jumps(&groups, board).map(|jumps| Moves {
                jumps,
                form,
                notes: notes.clone(),
            }));
        }
    }
    readings
}

/// Holes with the directions after them. On a line without a direction, a comma also ends a group.
fn directed_groups(parts: &[Part]) -> Vec<&[Part]> {
    let directions = parts.iter().filter(|part| part.is_direction());
    let lines: FxHashSet<_> = directions.map(|part| part.place.line).collect();
    let goes_on = |last: &Part, next: &Part| {
        let end = if lines.contains(&next.place.line) { Gap::Line } else { Gap::Comma };
        next.is_direction() || next.gap == Gap::Link || !last.is_direction() && next.gap < end
    };
    parts.chunk_by(goes_on).collect()
}

fn jumps(groups: &[&[Part]], board: &Board) -> Result<Vec<Written>, Failure> {
    let mut jumps = Vec::new();
    for group in groups {
        let (line, first) = (Some(group[0].place.line), &group[0]);
        let Item::Hole(mut from) = first.item.clone() else {
            return Err((jumps.len(), first.place.error("a direction needs a hole before it")));
        };
        if group.len() == 1 && !names_the_taken_peg(&first.item, &jumps) {
            return Err((
                jumps.len(),
                first.place.error("this hole stands alone; a jump needs two, as in `d2-d4`"),
            ));
        }
        let mut rest = group[1..].iter().peekable();
        let mut last = None;
        while let Some(part) = rest.next() {
            let (over, to) = match &part.item {
                // A direction after a whole jump, as in a step table, only repeats it.
                Item::Toward(_) if last.is_some_and(|was_hole| was_hole) => continue,
                item if last.is_some() && names_the_taken_peg(item, &jumps) => continue,
                Item::Toward(direction) => {
                    (None, from.clone().and_then(|from| landing(from, *direction, board.lattice())))
                }
                Item::Hole(next) => {
                    let adjacent = |(a, b): (&Cell, &Cell)| {
                        a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
                    };
                    let is_beside =
                        from.as_ref().ok().zip(next.as_ref().ok()).is_some_and(adjacent);
                    match rest
                        .next_if(|part| is_beside && matches!(part.item, Item::Hole(_)))
                        .map(|part| &part.item)
                    {
                        Some(Item::Hole(to)) => (next.clone().ok(), to.clone()),
                        _ if is_beside && part.is_over => (
                            next.clone().ok(),
                            from.clone().and_then(|from| Ok(next.clone()?.beyond(from))),
                        ),
                        _ => (None, next.clone()),
                    }
                }
            };
            last = Some(matches!(part.item, Item::Hole(_)));
            let cells = from.and_then(|from| Ok((from, over, to.clone()?)));
            jumps.push(Written { cells, line });
            from = to;
        }
    }
    Ok(jumps)
}

/// Whether a hole is the one just jumped over, as in `d2 to d4 over d3`. No chain can go on there.
fn names_the_taken_peg(item: &Item, jumps: &[Written]) -> bool {
    match (item, jumps.last().map(|jump| &jump.cells)) {
        (Item::Hole(Ok(cell)), Some(Ok((from, None, to)))) => cell.is_between(*from, *to),
        _ => false,
    }
}

fn landing(from: Cell, direction: Direction, lattice: Lattice) -> Result<Cell, String> {
    // On a left-aligned triangle, up and down run along the columns.
    let direction = match (lattice, direction) {
        (Lattice::Triangular, Direction::North) => Direction::Northeast,
        (Lattice::Triangular, Direction::South) => Direction::Southwest,
        _ => direction,
    };
    let step = lattice.steps().find(|&(_, known)| known == direction);
    step.map(|(step, _)| from.step(step, 2))
        .ok_or_else(|| format!("{from} cannot jump {direction} on a {lattice} lattice"))
}
