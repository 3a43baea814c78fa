//! Lists what a grid's symbols may mean. Whether a reading can be solved is never a reason.

use std::fmt;

use super::grid::Grid;
use super::legend::Legend;
use super::outline;
use super::words::{BLANK, NOTHING};
use crate::notation::ReadError;
use crate::notation::error::quoted;
use crate::rules::Cell;

/// The conventions: any symbol on the left is the peg beside any on the right.
const PAIRS: [(&str, &str); 3] =
    [("*+●•@■⬤⚫🔴🔵", ".·-_○◯⚪□eEH0oO"), ("1xX", ".·-_○◯⚪□eEH0"), ("oOP", ".·-_eEH")];

pub(in crate::notation) fn is_usual_pair(peg: char, empty: char) -> bool {
    PAIRS.iter().any(|(pegs, empties)| pegs.contains(peg) && empties.contains(empty))
}

/// One reading of a grid. Blanks are off the board too, unless they are its empty holes.
#[derive(Clone, Copy)]
pub(super) struct Symbols {
    pub peg: char,
    pub empty: char,
    /// This may be the empty hole's symbol, which then stands for both.
    pub off: char,
}

/// As `--symbols` takes them.
impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let off = Some(self.off).filter(|&off| off != BLANK || self.empty == BLANK);
        write!(f, "{}{}{}", self.peg, self.empty, String::from_iter(off))
    }
}

impl Symbols {
    /// The cells that are holes, in reading order.
    pub fn holes(self, grid: &Grid) -> Vec<Cell> {
        if self.empty != self.off {
            return showing(grid, &[self.peg, self.empty]);
        }
        // One symbol serves for both. It is off the board outside the smallest traditional outline
        // that holds the pegs, or else wherever it reaches a corner.
        let pegs = showing(grid, &[self.peg]);
        let holds_the_pegs = |outline: &[Cell]| {
            let [bottom, right] =
                [|c: &Cell| c.row, |c: &Cell| c.column].map(|of| outline.iter().map(of).max());
            [bottom, right] == [grid.height() - 1, grid.width() - 1].map(Some)
                && pegs.iter().all(|peg| outline.contains(peg))
        };
        outline::traditional(holds_the_pegs)
            .map_or_else(|| inside(grid, self.off), <[Cell]>::to_vec)
    }

    /// Whether every hole holds a peg, or none does.
    pub fn is_uniform(self, grid: &Grid) -> bool {
        [0, self.holes(grid).len()].contains(&grid.count(self.peg))
    }
}

fn showing(grid: &Grid, symbols: &[char]) -> Vec<Cell> {
    grid.cells().filter(|&cell| symbols.contains(&grid.symbol(cell))).collect()
}

fn not_showing(grid: &Grid, symbols: &[char]) -> Vec<Cell> {
    grid.cells().filter(|&cell| !symbols.contains(&grid.symbol(cell))).collect()
}

/// The cells that are left once a symbol is cleared away, from the corners inward.
fn inside(grid: &Grid, symbol: char) -> Vec<Cell> {
    let cells: Vec<_> = grid.cells().collect();
    outline::flooded(&cells, &grid.corner_cells(), |cell| grid.symbol(cell) == symbol)
}

/// Every reading that the legend and the conventions leave. There is at least one.
pub(super) fn readings(
    grid: &Grid,
    legend: Legend,
    is_exact: bool,
) -> Result<Vec<Symbols>, ReadError> {
    let drawn = grid.symbols();
    let is_ours = is_exact && legend == Legend::default();
    let ours =
        ["10-", "●○"].into_iter().find(|ours| is_ours && drawn.iter().all(|&c| ours.contains(c)));
    let legend = ours.map_or(Ok(legend), Legend::parse)?;
    let Legend([peg, empty, off]) = legend;
    let free: Vec<_> = drawn.iter().copied().filter(|&c| !legend.symbols().contains(c)).collect();
    let open = usize::from(peg.is_none()) + usize::from(empty.is_none());

    let mut readings = Vec::new();
    let offs = if free.len() > open + 1 {
        Vec::new()
    } else {
        off.map_or_else(|| off_board(grid, &free, open), |off| vec![off])
    };
    for &off in &offs {
        let mut cells: Vec<_> = free.iter().copied().filter(|&c| c != off).collect();
        // A symbol that the grid lacks still needs a name, for the flag.
        let has_blank_holes = off != BLANK && grid.find(off).is_some() && has_inner_blanks(grid);
        let spare =
            "0._1*o".chars().filter(|c| !drawn.contains(c) && !legend.symbols().contains(*c));
        let blank = (has_blank_holes && empty.is_none()).then_some(BLANK);
        let missing = open.saturating_sub(cells.len());
        cells.extend(blank.into_iter().chain(spare).take(missing));
        let pairs = match (peg, empty, &cells[..]) {
            (Some(peg), Some(empty), [])
            | (Some(peg), None, &[empty])
            | (None, Some(empty), &[peg]) => vec![(peg, empty)],
            (None, None, &[common, rare]) => pegs(grid, common, rare, off),
            _ => Vec::new(),
        };
        for (peg, empty) in pairs {
            readings.push(Symbols { peg, empty, off });
            if off == BLANK && legend.0[1].is_none() {
                readings.extend(shared(grid, peg, empty));
            }
        }
    }
    if readings.is_empty() {
        let stray = free[free.len() - 1];
        return Err(grid.place(grid.find(stray).expect("it is drawn")).error(format!(
            "{} is one symbol too many; correct it, or name the symbols of the peg, the empty hole \
             and the cells off the board",
            quoted(&stray.to_string())
        )).settled_by(&["symbols"]));
    }
    Ok(readings)
}

fn has_inner_blanks(grid: &Grid) -> bool {
    let drawn = not_showing(grid, &[BLANK]);
    drawn.windows(2).any(|pair| pair[0].row == pair[1].row && pair[1].column > pair[0].column + 1)
}

/// The symbols that may be off the board, among those that are `free` when `open` of the peg
/// and the empty hole lack one.
fn off_board(grid: &Grid, free: &[char], open: usize) -> Vec<char> {
    let has_spare = free.len() > open;
    let holes = |off: char| not_showing(grid, &[off, if has_spare { BLANK } else { off }]);
    let those =
        |test: &dyn Fn(char) -> bool| Vec::from_iter(free.iter().copied().filter(|&c| test(c)));
    let traditional = those(&|off| outline::is_traditional(&holes(off)));
    let is_native = grid.symbols().iter().all(|&c| "10-".contains(c)) && grid.find('1').is_some();
    if !traditional.is_empty() {
        return traditional;
    } else if is_native && free.contains(&'-') && (has_spare || grid.count(BLANK) == 0) {
        return vec!['-'];
    }
    let frames_the_board = |off: char| {
        let holes = holes(off);
        let is_peg = is_usual_pair(off, '.') && !"xX".contains(off);
        grid.corners(off) == 4
            && !is_peg
            && holes.len() > 4
            && (outline::is_mirrored(&holes)
                || inside(grid, off).len() == not_showing(grid, &[off]).len())
    };
    if !has_spare {
        let mut offs = if free.contains(&NOTHING) { vec![NOTHING] } else { vec![BLANK] };
        offs.extend(those(&|off| off != NOTHING && grid.count(BLANK) > 0 && frames_the_board(off)));
        return offs;
    }
    let is_usual = |off: char| {
        let has_a_corner = grid.corners(off) > 0;
        off == NOTHING
            || "#-".contains(off) && (has_a_corner || open == 0)
            || has_a_corner && open == 0
    };
    those(&|off| is_usual(off) || frames_the_board(off))
}

/// The pairs of peg and empty hole that two symbols may be.
fn pegs(grid: &Grid, common: char, rare: char, off: char) -> Vec<(char, char)> {
    let (forward, backward) = ((common, rare), (rare, common));
    let is_lone = grid.count(rare) == 1 && grid.count(common) > 3;
    // With 2 for the corners, programs use 0 and 1 both ways round.
    let is_usual = |(peg, empty)| is_usual_pair(peg, empty) && !off.is_ascii_digit();
    match (is_usual(forward) || is_lone, is_usual(backward)) {
        _ if grid.count(rare) == 0 || rare == BLANK => vec![forward],
        (true, false) => vec![forward],
        (false, true) => vec![backward],
        _ => vec![forward, backward],
    }
}

/// The reading in which one symbol is both an empty hole and no hole, if the outline suggests it.
fn shared(grid: &Grid, peg: char, empty: char) -> Option<Symbols> {
    let both = if grid.count(empty) == 0 && has_inner_blanks(grid) { BLANK } else { empty };
    let symbols = Symbols { peg, empty: both, off: both };
    let is_a_rectangle = grid.count(BLANK) == 0 && grid.width().min(grid.height()) > 2;
    let is_suggested = || {
        let is_triangle = grid.width() == grid.height()
            && grid.width() > 3
            && showing(grid, &[peg]).iter().all(|cell| cell.column <= cell.row);
        grid.corners(both) == 4
            || is_triangle
            || grid.corners(both) > 1 && outline::is_mirrored(&inside(grid, both))
    };
    let is_always_a_hole = "○◯⚪□eEHoO".contains(both);
    (both == BLANK || is_a_rectangle && !is_always_a_hole && is_suggested()).then_some(symbols)
}
