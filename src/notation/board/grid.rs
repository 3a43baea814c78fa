//! A diagram as a rectangle of symbols.

use super::decoration;
use super::labels::column_labels;
use super::table::{Layout, Mark, Table};
use super::words::{BLANK, split};
use crate::notation::ReadError;
use crate::notation::error::Place;
use crate::notation::text::{TextLine, regex};
use crate::rules::{Board, Cell};
use crate::sorting::{sort, sort_by_key};

/// Enough for the largest board with a margin, and few enough to keep every step quick.
const MAX_CELLS: usize = 2 * Board::MAX_SIDE * Board::MAX_SIDE;

pub(super) struct Grid {
    marks: Vec<Vec<Option<Mark>>>,
    pub start: Place,
    /// Each row is shifted by half a cell, as on a triangle.
    pub is_staggered: bool,
    /// Its labels name the holes otherwise than we do.
    pub has_other_names: bool,
    /// The first row that has more or fewer blank lines above it than the others.
    pub gap: Option<Place>,
    /// The cell that a capital or a ring points out as the goal.
    pub goal: Option<Cell>,
}

impl Grid {
    /// The grid in these lines, if they have any cells. Lines that are no rows join `remarks`.
    pub fn new(
        mut lines: Vec<TextLine>,
        layout: &Layout,
        remarks: &mut Vec<TextLine>,
    ) -> Result<Option<Self>, ReadError> {
        let too_large =
            || ReadError::new(format!("there are far too many cells: {}", Board::LIMITS));
        if lines.iter().map(|line| line.text.trim_end().chars().count()).sum::<usize>()
            > 4 * MAX_CELLS
        {
            return Err(too_large());
        }
        let [slant, bracketed] = decoration::strip(&mut lines, layout.known);
        let is_blank = |line: &TextLine| split(line, None).is_empty();
        let blanks: Vec<_> =
            lines.iter().filter(|line| is_blank(line)).map(|l| l.start.line).collect();
        lines.retain(|line| !is_blank(line));
        let mut sizes = Vec::new();
        if !layout.is_exact {
            remarks.extend(decoration::drop_outer_rules(&mut lines));
            while let Some(numbers) = loose_numbers(lines.iter(), layout.known) {
                sizes.push((numbers, lines.remove(0)));
            }
            remarks
                .extend(loose_numbers(lines.iter().rev(), layout.known).and_then(|_| lines.pop()));
        }
        let may_be_labels =
            |top: &&TextLine| column_labels(top, "") != column_labels(top, layout.known);
        if let Some(top) = lines.first().filter(may_be_labels) {
            return Err(top
                .start
                .error("this may be a row or the columns' labels; use other symbols"));
        }
        let mut table = Table::new(&lines, layout.known);
        let Some(&Mark { place: start, .. }) = table.rows.iter().flatten().next() else {
            remarks.extend(sizes.into_iter().map(|(_, line)| line).chain(lines));
            return Ok(None);
        };
        if !layout.is_exact {
            table.fold()?;
        }
        let (columns, is_staggered) = table.columns(layout)?;
        remarks.extend([slant.filter(|_| !is_staggered), bracketed].into_iter().flatten());
        let width = columns.iter().flatten().max().map_or(0, |last| last + 1);
        if width * columns.len() > MAX_CELLS {
            return Err(too_large());
        }
        take_size(&mut sizes, [columns.len(), width])?;
        remarks.extend(sizes.into_iter().map(|(_, line)| line));
        let mut marks = vec![vec![None; width]; columns.len()];
        for ((cells, row), columns) in marks.iter_mut().zip(&table.rows).zip(columns) {
            row.iter().zip(columns).for_each(|(&mark, column)| cells[column] = Some(mark));
        }
        let starts: Vec<_> = table.rows.iter().filter_map(|row| Some(row.first()?.place)).collect();
        let above = |place: Place| blanks.partition_point(|&line| line < place.line);
        let gaps = || starts.windows(2).map(|pair| (above(pair[1]) - above(pair[0]), pair[1]));
        let usual = gaps().map(|(count, _)| count).min();
        let gap = gaps().find(|&(count, _)| Some(count) != usual).map(|(_, place)| place);
        let has_other_names = table.has_other_names;
        let mut grid = Self { marks, start, is_staggered, has_other_names, gap, goal: None };
        grid.take_goal(layout.known);
        Ok(Some(grid))
    }

    /// Finds a symbol that stands once and is the capital or the ringed form of another.
    fn take_goal(&mut self, known: &str) {
        let symbols = self.symbols();
        let plain = |marked: char| match marked {
            '◎' | '⊙' => Some('○'),
            '◉' | '⦿' => Some('●'),
            _ => {
                // In `ooOoo` the capital is the vacancy, so a marker needs two other symbols.
                let small = marked.to_ascii_lowercase();
                let on_board = |&&c: &&char| c != marked && (c == small || self.corners(c) < 4);
                let has_twin = marked != small && (symbols.contains(&small) || marked == 'E');
                (has_twin && symbols.iter().filter(on_board).count() > usize::from(marked != 'E'))
                    .then_some(small)
            }
        };
        let is_single = |&&c: &&char| !known.contains(c) && self.count(c) == 1;
        let found = symbols
            .iter()
            .take(4)
            .filter(is_single)
            .find_map(|&c| Some((self.find(c)?, plain(c)?)));
        if let Some((cell, plain)) = found {
            self.marks[cell.row as usize][cell.column as usize]
                .iter_mut()
                .for_each(|m| m.symbol = plain);
            self.goal = Some(cell);
        }
    }

    pub fn width(&self) -> i32 {
        self.marks[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.marks.len() as i32
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..width * self.height()).map(move |at| Cell::new(at / width, at % width))
    }

    fn mark(&self, cell: Cell) -> Option<Mark> {
        *self.marks.get(usize::try_from(cell.row).ok()?)?.get(usize::try_from(cell.column).ok()?)?
    }

    pub fn symbol(&self, cell: Cell) -> char {
        self.mark(cell).map_or(BLANK, |mark| mark.symbol)
    }

    pub fn place(&self, cell: Cell) -> Place {
        self.mark(cell).map_or(self.start, |mark| mark.place)
    }

    pub fn find(&self, symbol: char) -> Option<Cell> {
        self.cells().find(|&cell| self.symbol(cell) == symbol)
    }

    pub fn count(&self, symbol: char) -> usize {
        self.cells().filter(|&cell| self.symbol(cell) == symbol).count()
    }

    /// The symbols that are drawn, the commonest first.
    pub fn symbols(&self) -> Vec<char> {
        let mut all: Vec<_> =
            self.marks.iter().flatten().flatten().map(|mark| mark.symbol).collect();
        sort(&mut all);
        let mut runs: Vec<_> = all.chunk_by(|a, b| a == b).collect();
        sort_by_key(&mut runs, |run| std::cmp::Reverse(run.len()));
        runs.iter().map(|run| run[0]).collect()
    }

    pub fn corner_cells(&self) -> [Cell; 4] {
        let (bottom, right) = (self.height() - 1, self.width() - 1);
        [(0, 0), (0, right), (bottom, 0), (bottom, right)]
            .map(|(row, column)| Cell::new(row, column))
    }

    /// How many of the four corners show a symbol.
    pub fn corners(&self, symbol: char) -> usize {
        self.corner_cells().into_iter().filter(|&cell| self.symbol(cell) == symbol).count()
    }
}

/// If there are lines of numbers above the rows, one of them must be the size.
fn take_size(
    lines: &mut Vec<(Vec<usize>, TextLine)>,
    [rows, columns]: [usize; 2],
) -> Result<(), ReadError> {
    let is_size =
        |numbers: &[usize]| [&[rows][..], &[rows, columns], &[columns, rows]].contains(&numbers);
    if let Some(at) = lines.iter().position(|(numbers, _)| is_size(numbers)) {
        lines.remove(at);
    } else if let Some((_, line)) = lines.last() {
        return Err(line.start.error(format!(
            "this line seems to give the board's size, but {rows} rows of {columns} follow; mend or remove it"
        )));
    }
    Ok(())
}

/// The one or two numbers in the first of these lines, such as `7 7`, if it cannot be a row.
fn loose_numbers<'a>(
    mut lines: impl ExactSizeIterator<Item = &'a TextLine>,
    known: &str,
) -> Option<Vec<usize>> {
    let (text, rest) = (&lines.next()?.text, lines.len());
    let found = regex!(r"^\s*\(?(\d\d?)(?:[\s,;x×]+(\d\d?))?[)\s,;]*$").captures(text)?;
    let numbers: Vec<usize> =
        found.iter().skip(1).flatten().flat_map(|n| n.as_str().parse()).collect();
    let next = split(lines.next()?, None);
    let is_label = next[0].text.parse().is_ok_and(|n: usize| numbers[0].abs_diff(n) == 1 && n > 2);
    let is_unusual = text.contains(|c| ('3'..='9').contains(&c) && !known.contains(c));
    let width: usize = next.iter().map(|word| word.text.chars().count()).sum();
    let is_height = rest >= 10 && numbers.contains(&rest) && width > 2 * numbers.len();
    // A contest gives the number of cases first.
    let is_a_count = text.trim_end() == "1" && width > 3;
    (!is_label && (is_unusual || is_height || is_a_count)).then_some(numbers)
}
