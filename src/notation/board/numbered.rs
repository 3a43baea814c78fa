//! Diagrams in which a cell shows its hole's number, as `13`, `D` or `m`, in place of a symbol.

use super::context::{Context, Line};
use super::words::{self, Word, is_prose};

/// If the words are holes' numbers in reading order, but for one other symbol and one for the cells
/// off the board: that symbol for each word, and nothing for a number.
pub(in crate::notation) fn fillers(words: &[&str]) -> Option<Vec<Option<char>>> {
    // A filler may be as wide as a number: `..` or `00`.
    let filler = |word: &str| {
        let first = word.chars().next()?;
        words::keyword(word).or(word.chars().all(|c| c == first).then_some(first))
    };
    let values: [fn(&str) -> Option<u32>; 3] = [
        |word| word.parse().ok(),
        |word| word.parse::<char>().ok()?.to_digit(36),
        |word| word.parse::<char>().ok()?.to_digit(36)?.checked_sub(10),
    ];
    let read = |value: fn(&str) -> Option<u32>, first: u32, off: Option<char>| {
        let (mut next, mut other, mut symbols) = (first, None, Vec::new());
        for word in words {
            let symbol = if value(word) == Some(next) { None } else { Some(filler(word)?) };
            if symbol.is_none() || symbol != off {
                next += 1;
                other = other.or(symbol);
                symbol.is_none_or(|symbol| other == Some(symbol)).then_some(())?;
            }
            symbols.push(symbol);
        }
        // A symbol that stands elsewhere too fits its number by chance.
        let is_symbol = |word: &str| word.parse().is_ok_and(|c| symbols.contains(&Some(c)));
        let mut numbers =
            words.iter().zip(&symbols).filter(|(_, symbol)| symbol.is_none()).peekable();
        (numbers.peek().is_some() && !numbers.any(|(word, _)| is_symbol(word))).then_some(symbols)
    };
    let offs = [None, filler(words.first()?), filler(words.last()?)];
    let ways = values.iter().flat_map(|&value| [0, 1].map(|first| (value, first)));
    let readings = ways.flat_map(|(value, first)| offs.map(|off| read(value, first, off)));
    readings.flatten().rev().max_by_key(|symbols| symbols.iter().filter(|s| s.is_none()).count())
}

/// Redraws the rows with a symbol for each number, if they are such a diagram.
pub(super) fn redraw(lines: &mut [Line], context: &mut Context) {
    const MOST_CELLS: usize = 1000;
    let rows = lines.iter_mut().filter(|line| !is_prose(&line.text, &[]));
    let rows = rows.map(|line| (words::split(line, None), line)).filter(|row| !row.0.is_empty());
    let (rows, lines): (Vec<Vec<Word>>, Vec<_>) = rows.take(MOST_CELLS).unzip();
    let texts: Vec<_> = rows.iter().flatten().map(|word| word.text.as_str()).collect();
    let Some(fillers) = (texts.len() < MOST_CELLS).then(|| fillers(&texts)).flatten() else {
        return;
    };
    let places = rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (y, x)));
    let numbers: Vec<_> =
        places.zip(&fillers).filter(|(_, f)| f.is_none()).map(|(at, _)| at).collect();
    // The digits 0 to 2 are ordinary symbols, and so is a letter that happens to fit.
    let is_chance = numbers.len() < 2
        || numbers.len() < 4 && !texts.iter().any(|text| text.parse::<u8>().is_ok_and(|n| n > 2));
    let is_pyramid = rows.iter().map(Vec::len).eq(1..=rows.len());
    let are_labels = numbers.iter().all(|&(y, x)| y == 0 || x == 0) && !is_pyramid;
    if is_chance || are_labels || fillers.contains(&Some('1')) {
        return;
    }
    // Beside a sign for nothing, the numbers are pegs. Otherwise the usual rules decide.
    let number =
        if fillers.iter().flatten().all(|&c| ".·-_0○".contains(c)) { '●' } else { '1' };
    if number == '1' && context.symbols.is_none() {
        let note =
            "read each hole's number as the symbol `1`; --symbols says whether that is a peg";
        context.notes.push(note.to_owned());
    }
    let mut symbols = fillers.into_iter().map(|filler| filler.unwrap_or(number));
    for (line, columns) in lines.into_iter().zip(columns(&rows)) {
        line.text.clear();
        for (x, symbol) in columns.into_iter().zip(&mut symbols) {
            line.text += &format!("{symbol:>0$}", x + 1 - line.text.chars().count());
        }
    }
}

/// Where to draw each cell. Numbers of unequal width line up by one end, or else the rows are
/// centered by eye.
fn columns(rows: &[Vec<Word>]) -> Vec<Vec<usize>> {
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let ends: [fn(&Word) -> usize; 2] = [|word| word.x, |word| word.x + word.text.chars().count()];
    let by_end = |end: fn(&Word) -> usize| {
        let mut all: Vec<_> = rows.iter().flatten().map(end).collect();
        all.sort_unstable();
        all.dedup();
        let column = |word| 2 * all.partition_point(|&x| x < end(word));
        (all.len() == widest)
            .then(|| rows.iter().map(|row| row.iter().map(column).collect()).collect())
    };
    let centered = |row: &Vec<Word>| (0..row.len()).map(|at| widest - row.len() + 2 * at).collect();
    ends.into_iter().find_map(by_end).unwrap_or_else(|| rows.iter().map(centered).collect())
}
