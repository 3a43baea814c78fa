//! Groups holes and directions into jumps: chains, triples, or a hole with directions.

use rustc_hash::FxHashSet;

use super::parts::{Gap, Item, Part};
use super::replay::{Span, Written};
use crate::notation::ReadError;
use crate::notation::error::{Place, quoted};
use crate::rules::{Cell, Direction, Lattice};

/// One way to group a text's parts.
pub(super) struct Grouping<'a> {
    groups: Vec<&'a [Part]>,
    /// Nothing in the text says so, which makes it no ground for blaming a jump.
    pub is_a_guess: bool,
}

/// Every way to group the parts, likeliest first.
pub(super) fn groupings(parts: &[Part]) -> Vec<Grouping<'_>> {
    let marked = |groups| Grouping { groups, is_a_guess: false };
    let joined =
        |goes_on: &dyn Fn(&Part) -> bool| marked(parts.chunk_by(|_, next| goes_on(next)).collect());
    let mut all = if parts.iter().any(Part::is_direction) {
        vec![marked(directed_groups(parts))]
    } else if parts.iter().any(|part| part.gap == Gap::Link) {
        vec![joined(&|next| next.gap == Gap::Link)]
    } else {
        vec![joined(&|next| next.gap < Gap::Comma), joined(&|next| next.gap < Gap::Line)]
    };
    // Whatever joins the first two holes is inside a jump.
    if let Some(second) =
        parts.get(1).filter(|part| !part.joint.is_empty() && part.gap != Gap::Line)
    {
        all.push(joined(&|next| next.joint == second.joint && next.gap != Gap::Line));
    }
    for size in [2, 3] {
        let groups: Vec<_> = parts.chunks(size).collect();
        let is_regular = groups.iter().all(|group| is_worded_alike(group, groups[0]));
        all.push(Grouping { groups, is_a_guess: !is_regular });
    }
    // Some jumps may be written with links and others without.
    all.push(Grouping { groups: directed_groups(parts), is_a_guess: true });
    // The rows of a table may go on after their jump, with the pegs left, say.
    let rows: Vec<_> = parts.chunk_by(|a, b| a.place.line == b.place.line).collect();
    if rows.len() > 2 && rows.iter().all(|row| is_worded_alike(row, rows[0])) {
        let sizes = [2, 3].into_iter().filter(|&size| size < rows[0].len());
        let cut = |size| Grouping {
            groups: rows.iter().map(|row| &row[..size]).collect(),
            is_a_guess: false,
        };
        all.extend(sizes.filter(|&size| rows[0][size].gap != Gap::Link).map(cut));
    }
    all
}

/// Whether two groups have the same tokens between their parts.
fn is_worded_alike(a: &[Part], b: &[Part]) -> bool {
    let stem =
        |part: &Part| (part.joint.replace("s ", " ").trim_end_matches('s').to_owned(), part.gap);
    a.len() == b.len() && a[1..].iter().map(stem).eq(b[1..].iter().map(stem))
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

impl Grouping<'_> {
    pub fn has_directions(&self) -> bool {
        self.groups.iter().copied().flatten().any(Part::is_direction)
    }

    /// The jumps up to the first group that makes none, and why that one does not.
    pub fn jumps(&self, lattice: Lattice, lines: &[&str]) -> (Vec<Written>, Option<ReadError>) {
        let mut jumps = Vec::new();
        let mut groups = self.groups.iter();
        let error = groups.try_for_each(|group| add_jumps(group, lattice, lines, &mut jumps)).err();
        (jumps, error)
    }
}

fn span(first: &Part, last: &Part) -> Span {
    let [start, end] = [(first, first.columns.start), (last, last.columns.end)];
    Span([start, end].map(|(part, column)| Place { column, ..part.place }))
}

fn add_jumps(
    group: &[Part],
    lattice: Lattice,
    lines: &[&str],
    jumps: &mut Vec<Written>,
) -> Result<(), ReadError> {
    let (line, mut first) = (Some(group[0].place.line), &group[0]);
    let Item::Hole(mut from) = first.item.clone() else {
        return Err(first.place.error("a direction needs a hole before it"));
    };
    if group.len() == 1 && !names_the_taken_peg(&first.item, jumps) {
        let hole = quoted(&span(first, first).text(lines));
        return Err(first
            .place
            .error(format!("the hole {hole} stands alone; a jump needs two, as in `d2-d4`")));
    }
    // As in `1 is filled from 4`.
    if let [_, source @ Part { item: Item::Hole(start), .. }] = group
        && source.is_after("from")
    {
        let cells = start.clone().and_then(|start| Ok((start, None, from?)));
        jumps.push(Written { cells, line, typed: Some(span(first, source)) });
        return Ok(());
    }
    let mut rest = group[1..].iter().peekable();
    let mut last = None;
    while let Some(part) = rest.next() {
        let (over, to) = match &part.item {
            // A direction after a whole jump, as in a step table, only repeats it.
            Item::Toward(_) if last.is_some_and(|was_hole| was_hole) => continue,
            item if last.is_some() && names_the_taken_peg(item, jumps) => continue,
            Item::Toward(direction) => {
                (None, from.clone().and_then(|from| landing(from, *direction, lattice)))
            }
            Item::Hole(next) => {
                let adjacent = |(a, b): (&Cell, &Cell)| {
                    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
                };
                let is_beside = from.as_ref().ok().zip(next.as_ref().ok()).is_some_and(adjacent);
                match rest
                    .next_if(|part| is_beside && matches!(part.item, Item::Hole(_)))
                    .map(|part| &part.item)
                {
                    Some(Item::Hole(to)) => (next.clone().ok(), to.clone()),
                    _ if is_beside && part.is_after("over") => (
                        next.clone().ok(),
                        from.clone().and_then(|from| Ok(next.clone()?.beyond(from))),
                    ),
                    _ => (None, next.clone()),
                }
            }
        };
        last = Some(matches!(part.item, Item::Hole(_)));
        let cells = from.and_then(|from| Ok((from, over, to.clone()?)));
        let end = &group[group.len() - 1 - rest.len()];
        jumps.push(Written { cells, line, typed: Some(span(first, end)) });
        from = to;
        first = if end.is_direction() { first } else { end };
    }
    Ok(())
}

/// Whether a hole is the one just jumped over, as in `d2 to d4 over d3`. No chain can go on there.
fn names_the_taken_peg(item: &Item, jumps: &[Written]) -> bool {
    match (item, jumps.last().map(|jump| &jump.cells)) {
        (Item::Hole(Ok(cell)), Some(Ok((from, None, to)))) => cell.is_between(*from, *to),
        _ => false,
    }
}

pub(super) fn landing(from: Cell, direction: Direction, lattice: Lattice) -> Result<Cell, String> {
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
