//! `solve --list`

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{flags, terminal};
use crate::record::GameRecord;
use crate::solver::{Answer, Limits, list};
use crate::words::counted;

/// Prints solutions as they are found, as lines or as one more field of the record.
pub fn stream(
    answer: &Answer,
    wanted: u64,
    is_json: bool,
    rest: &Limits,
    limits: &Limits,
) -> io::Result<()> {
    let (mut out, mut listed, mut written) = (BufWriter::new(io::stdout().lock()), 0, Ok(()));
    if is_json {
        let record = GameRecord::of_answer(answer).to_json();
        write!(out, "{},\n  \"solutions\": [", record.trim_end().trim_end_matches('}').trim_end())?;
    }
    let mut flushed: Option<Instant> = None;
    let ended = list(&answer.game, rest, |game| {
        let comma = if listed == 0 { "" } else { "," };
        written =
            if is_json { write!(out, "{comma}\n    \"{game}\"") } else { writeln!(out, "{game}") };
        if written.is_ok() && flushed.is_none_or(|then| then.elapsed() > Duration::from_millis(50))
        {
            (written, flushed) = (out.flush(), Some(Instant::now()));
        }
        listed += 1;
        if written.is_ok() && listed < wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    written?;
    if is_json {
        writeln!(out, "\n  ]\n}}")?;
    }
    out.flush()?;
    match ended {
        Err(stop) => terminal::note(format!(
            "listed {}; {}",
            counted(listed, "solution"),
            flags::explain_stop(stop, limits)
        )),
        Ok(()) if listed == 0 => terminal::tell(
            answer
                .outcome
                .proof()
                .map_or("No solution was found.".to_owned(), terminal::impossibility),
        ),
        Ok(()) if listed < wanted => {
            terminal::note(format!("the problem has only {}", counted(listed, "solution")))
        }
        Ok(()) => {}
    }
    Ok(())
}
