//! The flags that would get past an error. The library's errors name only their options.

use crate::experiment::ExperimentError;
use crate::files::FileError;
use crate::notation::ReadError;
use crate::words::{CommandLine, Remedy};

/// Such as `use --out or --force`.
pub fn advice(error: &anyhow::Error) -> Option<String> {
    let remedies = error.chain().find_map(|cause| {
        let read = cause.downcast_ref::<ReadError>().map(|error| error.remedies.clone());
        let file = cause.downcast_ref::<FileError>().map(|error| error.remedies.clone());
        read.or(file).or_else(|| cause.downcast_ref().map(ExperimentError::remedies))
    })?;
    let flags: Vec<_> = remedies.iter().map(|remedy| flag(remedy).to_string()).collect();
    (!flags.is_empty()).then(|| format!("use {}", flags.join(" or ")))
}

fn flag(Remedy { option, value }: &Remedy) -> CommandLine {
    let flags = CommandLine::default();
    match value {
        None => flags.switch(option, true),
        // A symbol may be a dash.
        Some(symbols) if *option == "symbols" => flags.joined_flag(option, symbols),
        Some(value) => flags.flag(option, value),
    }
}
