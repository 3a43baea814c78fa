//! A run's scores and diversity, generation by generation.

use std::io::{self, Write};

use crate::chronicle::{Chronicle, Row};
use crate::evolution::Generation;

/// Writes `history.csv`: a row for each entry of [`Run::history`](crate::evolution::Run::history), up to 200,000 rows.
pub fn write_history_csv(chronicle: &Chronicle, writer: impl Write) -> io::Result<()> {
    chronicle.check().map_err(io::Error::other)?;
    let (settings, mut writer) = (chronicle.run.settings, io::BufWriter::new(writer));
    if !chronicle.has_generations() {
        writeln!(writer, "evaluations,best,mean,worst")?;
        for Generation { evaluations, best, mean, worst, .. } in chronicle.run.history() {
            writeln!(writer, "{evaluations},{best},{mean:.3},{worst}")?;
        }
        return writer.flush();
    }
    let moves = if settings.fewest_moves { ",moves" } else { "" };
    writeln!(writer, "generation,evaluations,best,mean,worst,diversity{moves}")?;
    for &(number, Row { evaluations, best, mean, worst, diversity, moves }) in
        chronicle.history.rows()
    {
        write!(writer, "{number},{evaluations},{best},{mean:.3},{worst},{diversity:.3}")?;
        match moves {
            Some(moves) => writeln!(writer, ",{moves}")?,
            None if settings.fewest_moves => writeln!(writer, ",")?,
            None => writeln!(writer)?,
        }
    }
    writer.flush()
}
