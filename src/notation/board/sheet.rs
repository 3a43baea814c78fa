//! Says what each line of a board's text is: a legend, a statement, a row, a label or a remark.

use super::grid::Grid;
use super::labels::column_labels;
use super::legend::Legend;
use super::statement::{Header, is_goal_label, is_start_label};
use super::table::Layout;
use super::unfold;
use super::words::{has_words, without_comment, without_mark};
use crate::notation::text::{self, TextLine, regex};
use crate::notation::{BoardOptions, ReadError};
use crate::rules::Lattice;
use crate::sorting::sort_by_key;

const MOST_LINES: usize = 20_000;

/// A text, sorted by what its lines are.
#[derive(Default)]
pub(super) struct Sheet {
    pub header: Header,
    pub legend: Legend,
    diagrams: Vec<Diagram>,
    /// The lines of text that state nothing that is understood.
    pub remarks: Vec<TextLine>,
    pub comments: Vec<TextLine>,
    /// The rows came from a form that has no room for a slip in their layout.
    is_spelled_out: bool,
}

#[derive(Default)]
struct Diagram {
    /// With the blank lines among them.
    rows: Vec<TextLine>,
    /// The line above, if that calls it the goal.
    goal_label: Option<TextLine>,
    /// A further row would begin another diagram.
    is_closed: bool,
}

impl Sheet {
    /// `given` are the user's symbols, which outrank the text's legend.
    pub fn new(lines: &[TextLine], given: Option<Legend>) -> Result<Self, ReadError> {
        if lines.len() > MOST_LINES {
            let message = format!("a board's file may have at most {MOST_LINES} lines");
            return Err(ReadError::new(message));
        }
        let mut sheet = Self::default();
        let lines = sheet.take_name_and_legend(lines, given)?;
        let mut lines = sheet.take_comments(lines);
        let mut index = 0;
        while index < lines.len() {
            index += sheet.read(&mut lines[index..])?;
        }
        Ok(sheet)
    }

    /// The legend comes first, since its symbols decide what is a row and what is a comment.
    fn take_name_and_legend(
        &mut self,
        lines: &[TextLine],
        given: Option<Legend>,
    ) -> Result<Vec<TextLine>, ReadError> {
        // A spreadsheet pads every line to the width of the rows.
        let is_padding = |&c: &char| {
            let mut filled = lines.iter().filter(|line| !line.text.trim().is_empty());
            lines.len() > 1 && filled.all(|line| line.text.contains(c))
        };
        let padding: Vec<_> = [',', ';', '\t'].into_iter().filter(is_padding).collect();
        let mut rest = Vec::new();
        for raw in lines {
            let line = TextLine { text: text::plain(&raw.text).replace("vec![", "    ["), ..*raw };
            let unpadded = raw.text.trim_end().trim_end_matches(&padding[..]);
            let unquoted = if padding.is_empty() { unpadded } else { unpadded.trim_matches('"') };
            if self.header.read_name(unquoted, raw.start)? {
                continue;
            }
            let (code, comment) = without_comment(&line.text, "");
            let found = [(&*line.text, ""), (without_mark(&line.text), ""), (comment, code)]
                .into_iter()
                .find_map(|(text, left)| Some((Legend::read(text)?, left)));
            let Some((legend, left)) = found else {
                rest.push(line);
                continue;
            };
            self.legend = self.legend.joined(legend).or(given).ok_or_else(|| {
                line.start
                    .error(
                        "this legend contradicts an earlier one; give the right symbols separately",
                    )
                    .settled_by(&["symbols"])
            })?;
            rest.extend(
                (!left.trim().is_empty()).then(|| TextLine { text: left.to_owned(), ..line }),
            );
        }
        self.legend = given.unwrap_or(self.legend);
        Ok(rest)
    }

    fn take_comments(&mut self, lines: Vec<TextLine>) -> Vec<TextLine> {
        let (mut rest, known) = (Vec::new(), self.legend.symbols());
        for line in lines {
            let (code, comment) = match without_comment(&line.text, &known) {
                _ if unfold::is_game_id(&line.text) => (&*line.text, ""),
                // As in Markdown's `## Goal`.
                ("", label) if is_goal_label(label) || is_start_label(label) => (label, ""),
                parts => parts,
            };
            if !comment.is_empty() {
                self.comments.push(TextLine { text: comment.to_owned(), ..line });
            }
            let is_fence = code.trim_start().starts_with("```");
            if !is_fence && (comment.is_empty() || !code.trim().is_empty()) {
                rest.push(TextLine { text: code.to_owned(), ..line });
            }
        }
        rest
    }

    /// Reads the first of these lines, and returns how many it has finished with.
    fn read(&mut self, lines: &mut [TextLine]) -> Result<usize, ReadError> {
        let (line, known) = (lines[0].clone(), self.legend.symbols());
        if let Some(start) = unfold::list_start(&line.text, &known) {
            let (rows, taken) = unfold::list(lines, start)?;
            // What follows a list may give its shape, as NumPy's `.reshape(7, 7)` does.
            let end = regex!(r"^[\s,;)]*(dtype=[\w.]+\))?(\.reshape\([\d(), ]*)?[\s,;]*$");
            self.remarks
                .extend(Some(&lines[taken]).filter(|rest| !end.is_match(&rest.text)).cloned());
            let label = TextLine { text: line.text[..start].to_owned(), ..line };
            // Lists of one row each, without a declaration, add up to a diagram.
            let is_whole = rows.len() > 1 || has_words(&label.text, &known);
            self.add(rows, &label, is_whole);
            return Ok(taken + 1);
        }
        let (label, value) = line.text.split_at(line.text.find([':', '=']).map_or(0, |at| at + 1));
        let label = TextLine { text: label.to_owned(), ..line };
        let is_labeled = is_goal_label(&label.text) || is_start_label(&label.text);
        let body =
            if is_labeled { TextLine { text: value.trim().into(), ..line } } else { line.clone() };
        if let Some(rows) = unfold::tatham(&body)? {
            self.is_spelled_out = true;
            self.add(rows, &label, true);
        } else if let Some(rows) = unfold::joined(&body, &known) {
            self.is_spelled_out |= rows.len() == 1;
            self.add(rows, &label, true);
        } else if !has_words(&line.text, &known) || column_labels(&line, &known).is_some() {
            self.add(vec![line], &label, false);
        } else if is_goal_label(&line.text) {
            self.diagrams.push(Diagram { goal_label: Some(line), ..Diagram::default() });
        } else {
            let has_rows = |last: &&mut Diagram| last.rows.iter().any(is_filled);
            self.diagrams.last_mut().filter(has_rows).into_iter().for_each(|d| d.is_closed = true);
            if !is_start_label(&line.text) && !self.header.read(&line.text, line.start)? {
                self.remarks.push(line);
            }
        }
        Ok(1)
    }

    /// Adds rows to the last diagram, or to a new one if either is whole.
    fn add(&mut self, rows: Vec<TextLine>, label: &TextLine, is_whole: bool) {
        // In Java, `final` is no goal.
        let is_goal = is_goal_label(&label.text) || regex!("(?i)goal|target").is_match(&label.text);
        let takes =
            |last: &Diagram| !(last.is_closed || is_whole && last.rows.iter().any(is_filled));
        if is_goal || !self.diagrams.last().is_some_and(takes) {
            let goal_label = is_goal.then(|| label.clone());
            self.diagrams.push(Diagram { goal_label, ..Diagram::default() });
        }
        let last = self.diagrams.last_mut().expect("there is one by now");
        last.rows.extend(rows);
        last.is_closed = is_whole;
    }

    /// Whether the outline is meant exactly as it is written.
    pub fn is_exact(&self) -> bool {
        self.header.is_versioned || self.is_spelled_out
    }

    pub fn lattice(&self, options: &BoardOptions) -> Option<Lattice> {
        options.lattice.or(self.header.lattice)
    }

    /// The diagram of the start, and that of the goal if there is one.
    pub fn grids(&mut self, options: &BoardOptions) -> Result<(Grid, Option<Grid>), ReadError> {
        let known = self.legend.symbols();
        let layout =
            Layout { known: &known, lattice: self.lattice(options), is_exact: self.is_exact() };
        let (mut start, mut goal) = (None, None);
        for Diagram { rows, goal_label, .. } in std::mem::take(&mut self.diagrams) {
            let slot = if goal_label.is_some() { &mut goal } else { &mut start };
            match (Grid::new(rows, &layout, &mut self.remarks)?, &slot) {
                (None, _) => self.remarks.extend(goal_label),
                (Some(grid), None) => *slot = Some(grid),
                (Some(grid), Some(first)) => return Err(self.several(first, &grid)),
            }
        }
        sort_by_key(&mut self.remarks, |line| line.start.line);
        match (start, goal) {
            (Some(start), goal) => Ok((start, goal)),
            (None, Some(goal)) => Err(goal.start.error(
                "the only diagram is labeled as the goal; draw the start too, or remove the label",
            )),
            (None, None) => Err(ReadError::new(
                "no board was found; write rows of `1` (peg), `0` (empty hole) and `-` (no hole), \
                 or name your own symbols",
            )
            .settled_by(&["symbols"])),
        }
    }

    fn several(&self, first: &Grid, second: &Grid) -> ReadError {
        let between = first.start.line..second.start.line;
        let mend = "keep one board to a file, or put the line `Goal:` above a goal";
        match self.remarks.iter().find(|line| between.contains(&line.start.line)) {
            Some(line) => line.refuse(format!("splits the rows. Mend it if it is one, or {mend}")),
            None => second.start.error(format!("a second board begins here; {mend}")),
        }
    }
}

fn is_filled(line: &TextLine) -> bool {
    !line.text.trim().is_empty()
}
