//! A board as a list in a program's source or output.

use super::context::{Line, SEVERAL};
use super::words::{self, is_prose, keyword};
use crate::notation::ReadError;
use crate::notation::error::Place;

/// A JSON, Python, NumPy or C list: of lists, of strings, or of all the cells in one.
pub(super) fn list(lines: &[Line]) -> Result<Option<Vec<Line>>, ReadError> {
    let opens = |line: &Line| {
        let code = line.text.rsplit('=').next().unwrap_or("").trim_start();
        // A type may come first, as in `new int[] {`, or a call, as in `np.array(`.
        let is_type = |text: &str| {
            text.contains(['[', '<'])
                && text.chars().all(|c| c.is_alphanumeric() || "[]<>._:, ".contains(c))
        };
        let code = match code.find('{') {
            Some(brace) if is_type(&code[..brace]) => &code[brace..],
            _ => code.trim_start_matches(|c: char| c.is_ascii_lowercase() || ".!".contains(c)),
        };
        let is_link = code.trim_end().ends_with(']') && is_prose(code, &[]) && !code.contains(',');
        let opens =
            code.starts_with(['[', '{']) || code.starts_with("((") || code.starts_with("([");
        ((opens || code.trim() == "(") && !is_link).then(|| line.text.len() - code.len())
    };
    let Some((first, skip)) =
        lines.iter().enumerate().find_map(|(i, line)| Some((i, opens(line)?)))
    else {
        return Ok(None);
    };
    let mut scanner = Scanner::default();
    for (index, line) in lines[first..].iter().enumerate() {
        scanner.scan(line, if index == 0 { skip } else { 0 })?;
    }
    if let Some(open) = scanner.open.first() {
        return Err(open.error("this bracket is never closed; is the file cut short?"));
    }
    // Cells drawn as `[o][o][ ]` or `[12][13]` are not lists.
    let drawn =
        scanner.rows.iter().all(|row| row.text.trim().chars().count() <= 2) && !scanner.nested;
    Ok((!drawn).then_some(scanner.rows))
}

#[derive(Default)]
struct Scanner {
    open: Vec<Place>,
    /// The lines since the last opening bracket, while no other has closed.
    innermost: Option<Vec<Line>>,
    rows: Vec<Line>,
    nested: bool,
    /// A list of rows has closed, so any further row belongs to another board.
    closed: bool,
    in_comment: bool,
}

impl Scanner {
    fn scan(&mut self, line: &Line, skip: usize) -> Result<(), ReadError> {
        let mut quote = None;
        self.innermost.iter_mut().for_each(|all| all.push(Line { text: String::new(), ..*line }));
        for (column, (offset, c)) in line.text.char_indices().enumerate().filter(|c| c.1.0 >= skip)
        {
            let rest = &line.text[offset..];
            if self.in_comment || quote.is_none() && rest.starts_with("/*") {
                self.in_comment = !(c == '/' && line.text[..offset].ends_with('*'));
                continue;
            }
            match (quote, c) {
                (None, '#')
                    if self.innermost.is_none()
                        || rest.starts_with("# ") && is_prose(rest, &[]) =>
                {
                    break;
                }
                (None, '/') if rest.starts_with("//") => break,
                (None, '[' | '{' | '(') => {
                    self.open.push(Place { column: column + 1, ..line.start });
                    let start = Place { column: column + 2, ..line.start };
                    self.innermost = Some(vec![Line { text: String::new(), start }]);
                }
                (None, ']' | '}' | ')') => self.close()?,
                _ => {
                    if matches!(c, '"' | '\'') && quote.is_none_or(|open| open == c) {
                        quote = quote.xor(Some(c));
                    }
                    self.innermost
                        .iter_mut()
                        .flat_map(|all| all.last_mut())
                        .for_each(|last| last.text.push(c));
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), ReadError> {
        let Some(start) = self.open.pop() else { return Ok(()) };
        let Some(mut lines) = self.innermost.take() else {
            self.closed |= self.rows.len() > 1;
            self.nested = true;
            return Ok(());
        };
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
        let strings: Vec<&str> = text.split(['"', '\'']).skip(1).step_by(2).collect();
        let are_rows = strings.iter().any(|s| s.chars().count() > 1 && keyword(s).is_none());
        if !are_rows && is_prose(&text, &[]) {
            return Ok(());
        }
        let whole = without_comma(Line { text: text.clone(), start: lines[0].start });
        if self.closed {
            // The program may go on, with lists that are nothing like a row.
            let is_alike = cells(&whole) > 2
                && self.rows.last().is_some_and(|row| cells(row) <= cells(&whole));
            return if is_alike { Err(start.error(SEVERAL)) } else { Ok(()) };
        }
        lines.retain(|line| cells(line) > 0);
        if are_rows {
            self.closed = strings.len() > 1;
            self.rows.extend(strings.iter().map(|&row| Line { text: row.to_owned(), start }));
            return Ok(());
        }
        let is_flat = self.rows.is_empty() && (self.open.is_empty() || cells(&whole) >= 25);
        self.closed = is_flat && (lines.len() > 2 || cells(&whole) == 49);
        if self.closed && has_a_row_a_line(&lines) {
            self.rows.extend(lines.into_iter().map(without_comma));
        } else {
            self.rows.push(whole);
        }
        Ok(())
    }
}

fn without_comma(line: Line) -> Line {
    Line { text: line.text.trim().trim_end_matches(',').to_owned(), ..line }
}

fn cells(line: &Line) -> usize {
    let words = words::split(line, None);
    words.iter().map(|word| keyword(&word.text).map_or(word.text.chars().count(), |_| 1)).sum()
}

/// Whether a list of all the cells is laid out as the board is, and not wrapped at some width.
fn has_a_row_a_line(lines: &[Line]) -> bool {
    let counts: Vec<usize> = lines.iter().map(cells).collect();
    let total: usize = counts.iter().sum();
    let is_square = total >= 25 && total.isqrt().pow(2) == total;
    counts.len() > 1 && (!is_square || counts.iter().copied().eq(1..=counts.len()))
}
