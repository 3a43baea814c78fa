//! A board as a list in a program's source or output.

use super::context::{Line, SEVERAL};
use super::words::{is_prose, keyword};
use crate::notation::ReadError;
use crate::notation::error::Place;

/// A JSON, Python, NumPy or C list: of lists, of strings, or of all the cells in one.
pub(super) fn list(lines: &[Line]) -> Result<Option<Vec<Line>>, ReadError> {
    let opens = |line: &Line| {
        let code = line.text.rsplit('=').next().unwrap_or("").trim_start();
        let code = code.trim_start_matches(|c: char| c.is_ascii_lowercase() || ".!".contains(c));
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
    // Cells drawn as `[o][o][ ]` are not lists.
    let drawn =
        scanner.rows.iter().all(|row| row.text.trim().chars().count() <= 1) && !scanner.nested;
    Ok((!drawn).then_some(scanner.rows))
}

#[derive(Default)]
struct Scanner {
    open: Vec<Place>,
    /// The text since the last opening bracket, while no other has closed.
    innermost: Option<String>,
    rows: Vec<Line>,
    nested: bool,
    /// A list of rows has closed, so any further row belongs to another board.
    closed: bool,
}

impl Scanner {
    fn scan(&mut self, line: &Line, skip: usize) -> Result<(), ReadError> {
        let mut quote = None;
        for (column, (offset, c)) in line.text.char_indices().enumerate().filter(|c| c.1.0 >= skip)
        {
            let rest = &line.text[offset..];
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
                    self.innermost = Some(String::new());
                }
                (None, ']' | '}' | ')') => self.close()?,
                _ => {
                    if matches!(c, '"' | '\'') && quote.is_none_or(|open| open == c) {
                        quote = quote.xor(Some(c));
                    }
                    self.innermost.iter_mut().for_each(|text| text.push(c));
                }
            }
        }
        self.innermost.iter_mut().for_each(|text| text.push(' '));
        Ok(())
    }

    fn close(&mut self) -> Result<(), ReadError> {
        let Some(start) = self.open.pop() else { return Ok(()) };
        let Some(text) = self.innermost.take() else {
            self.closed |= self.rows.len() > 1;
            self.nested = true;
            return Ok(());
        };
        let strings: Vec<&str> = text.split(['"', '\'']).skip(1).step_by(2).collect();
        let are_rows = strings.iter().any(|s| s.chars().count() > 1 && keyword(s).is_none());
        if !are_rows && is_prose(&text, &[]) {
            return Ok(());
        }
        if self.closed {
            return Err(start.error(SEVERAL));
        }
        if are_rows {
            self.closed = strings.len() > 1;
            self.rows.extend(strings.iter().map(|&row| Line { text: row.to_owned(), start }));
        } else {
            let text = text.trim().trim_end_matches(',').to_owned();
            self.rows.push(Line { text, start: Place { column: start.column + 1, ..start } });
        }
        Ok(())
    }
}
