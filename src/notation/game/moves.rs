//! Groups tokens into jumps under one numbering: chains, triples, or a hole with directions.

use super::tokens::{Kind, Script, Token};
use super::{Numbering, Written};
use crate::notation::ReadError;
use crate::notation::error::{Place, quoted};
use crate::rules::{Board, Cell, Direction, Lattice};

const LINK_WORDS: [&str; 6] = ["to", "over", "into", "onto", "via", "x"];
const FILLERS: [&str; 16] = [
    "from",
    "move",
    "moves",
    "jump",
    "jumps",
    "step",
    "peg",
    "hole",
    "at",
    "the",
    "and",
    "then",
    "row",
    "col",
    "column",
    "direction",
];

pub(super) struct Moves {
    pub jumps: Vec<Written>,
    /// Words to add to the numbering's description.
    pub form: &'static str,
    pub notes: Vec<String>,
}

/// An error, after so many jumps that made sense.
pub(super) type Failure = (usize, ReadError);

#[derive(Clone, PartialEq)]
enum Item {
    Hole(Result<Cell, String>),
    Toward(Direction),
}

/// A hole or a direction, and what sets it apart from the one before.
#[derive(Clone)]
struct Part {
    item: Item,
    gap: Gap,
    /// The word before it is `over`.
    is_over: bool,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Space,
    Comma,
    Line,
    Link,
}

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
        let directed = parts.iter().any(|part| matches!(part.item, Item::Toward(_)));
        let split_at = |gap: Gap| parts.chunk_by(|_, next| next.gap < gap).collect();
        let groupings: Vec<Vec<&[Part]>> = if directed {
            vec![
                parts
                    .chunk_by(|last, next| {
                        let is_same_row =
                            matches!(last.item, Item::Hole(_)) && next.gap < Gap::Line;
                        matches!(next.item, Item::Toward(_)) || next.gap == Gap::Link || is_same_row
                    })
                    .collect(),
            ]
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

fn parts(
    script: &Script,
    numbering: Numbering,
    board: &Board,
    notes: &mut Vec<String>,
) -> Result<Vec<Part>, ReadError> {
    let arrows_point = script.0.iter().flatten().any(|token| "↑↓←^<".contains(&token.text));
    let mut parts = Vec::new();
    for (index, line) in script.0.iter().enumerate() {
        let line = if numbering == Numbering::Letters {
            single_letters(line, board)
        } else {
            line.clone()
        };
        let (mut found, mut pending, mut gap, mut strange) =
            (Vec::new(), Vec::new(), Gap::Line, false);
        let mut is_over = false;
        for (at, token) in line.iter().enumerate() {
            let word = token.text.to_lowercase();
            is_over |= word == "over";
            let ends_line = !line[at + 1..].iter().any(Token::is_content);
            let may_point =
                token.kind != Kind::Link || arrows_point || ends_line && found.len() == 1;
            if token.kind == numbering.kind()
                && (numbering != Numbering::Letters || word.len() == 1)
            {
                pending.push(token);
                if pending.len() == numbering.tokens_per_hole() {
                    let unknown = || format!("the board has no hole {}", quoted(&token.text));
                    let item = Item::Hole(numbering.cell(&pending, board).ok_or_else(unknown));
                    found.push(Part { item, gap, is_over, place: pending[0].place });
                    (pending, gap, is_over) = (Vec::new(), Gap::Space, false);
                }
            } else if let Some(direction) =
                direction(&word).filter(|_| may_point && !(found.is_empty() && word.len() < 3))
            {
                found.push(Part {
                    item: Item::Toward(direction),
                    gap,
                    is_over,
                    place: token.place,
                });
                gap = Gap::Space;
            } else if !pending.is_empty() {
                // Whatever stands between the two numbers of a pair belongs to the pair.
            } else if token.kind == Kind::Link
                || LINK_WORDS.contains(&word.as_str())
                || word == "/" && gap == Gap::Space && !line.iter().any(|t| t.kind == Kind::Link)
            {
                gap = if found.is_empty() && !line[..at].is_empty()
                    || parts.is_empty() && found.is_empty()
                    || word == "-" && found.is_empty()
                {
                    gap
                } else {
                    Gap::Link
                };
            } else if token.kind == Kind::Number
                && numbering.kind() == Kind::Name
                && at > 1
                && [line[at - 2].kind.clone(), line[at - 1].kind.clone()]
                    == [Kind::Name, Kind::Link]
            {
                return Err(token
                    .place
                    .error("this hole has no letter; write it in full, as in `d2-d4`"));
            } else if token.kind == Kind::Word {
                strange |= !FILLERS.contains(&word.as_str());
            } else if ",;|".contains(&word) {
                gap = gap.max(Gap::Comma);
            }
        }
        let is_move = found
            .iter()
            .skip(1)
            .any(|part| part.gap == Gap::Link || matches!(part.item, Item::Toward(_)))
            || is_table_row(&found, &line);
        let is_count = found.len() + pending.len() == 1
            && numbering.kind() == Kind::Number
            && (index == 0 || index + 1 == script.0.len() && gap != Gap::Link);
        // A title may name its problem as `d4 to d4`.
        let is_title = index == 0 && matches!(&found[..], [a, b] if a.item == b.item);
        if strange && (!is_move || is_title) || is_count && script.0.len() > 1 {
            let may_be_a_slip = index > 0
                && (index + 1 < script.0.len()
                    || line.iter().any(|token| token.kind == Kind::Link));
            if (found.len() > 1 || may_be_a_slip && !found.is_empty()) && notes.len() < 5 {
                notes.push(format!(
                    "line {} was taken for a remark, not a jump",
                    line[0].place.line
                ));
            }
        } else if let Some(odd) = pending.first() {
            return Err(odd.place.error("this number has no partner to make a coordinate pair"));
        } else {
            parts.extend(found);
        }
    }
    Ok(parts)
}

/// Whether a line has hole names in neighboring fields, whatever its other columns hold.
fn is_table_row(found: &[Part], line: &[Token]) -> bool {
    let is_pair = |tokens: &[Token]| {
        tokens[0].kind == Kind::Name
            && ",;|\t".contains(&tokens[1].text)
            && tokens[2].kind == Kind::Name
    };
    found.len() > 1 && line.windows(3).any(is_pair)
}

/// In the letter notation, `ox` is a jump and `mGI` a chain, but `to` and `peg` are words.
fn single_letters(line: &[Token], board: &Board) -> Vec<Token> {
    let letters = |token: &Token| -> Vec<Token> {
        token.text.chars().map(|letter| Token { text: letter.into(), ..token.clone() }).collect()
    };
    let is_chain = |token: &Token| {
        let hole = |letter: &Token| board.hole_at(Numbering::Letters.cell(&[letter], board)?);
        let is_jump = |pair: &[Token]| {
            hole(&pair[0])
                .zip(hole(&pair[1]))
                .is_some_and(|(from, to)| board.jump(from, to).is_some())
        };
        letters(token).windows(2).all(is_jump)
    };
    let is_prose = line
        .iter()
        .any(|token| token.kind == Kind::Word && token.text.len() > 4 && !is_chain(token));
    let split = |token: &Token| -> Vec<Token> {
        let is_pair = token.text.len() == 2 && !["to", "at"].contains(&token.text.as_str());
        if token.kind != Kind::Word || is_prose || !(is_pair || is_chain(token)) {
            return vec![token.clone()];
        }
        let link = Token { kind: Kind::Link, text: "-".to_owned(), place: token.place };
        letters(token).into_iter().flat_map(|letter| [link.clone(), letter]).skip(1).collect()
    };
    line.iter().flat_map(split).collect()
}

fn direction(word: &str) -> Option<Direction> {
    use Direction::*;
    Some(match word {
        "north" | "n" | "up" | "u" | "↑" | "^" => North,
        "south" | "s" | "down" | "d" | "↓" | "v" => South,
        "east" | "e" | "right" | "r" | "→" | ">" => East,
        "west" | "w" | "left" | "l" | "←" | "<" => West,
        "northeast" | "ne" | "upright" | "ur" | "↗" => Northeast,
        "northwest" | "nw" | "upleft" | "ul" | "↖" => Northwest,
        "southeast" | "se" | "downright" | "dr" | "↘" => Southeast,
        "southwest" | "sw" | "downleft" | "dl" | "↙" => Southwest,
        _ => return None,
    })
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
