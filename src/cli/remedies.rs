//! The flags that would get past an error. The library's errors name only their options.

use std::error::Error;

use crate::experiment::ExperimentError;
use crate::files::FileError;
use crate::notation::ReadError;
use crate::words::{CommandLine, Remedy};

/// Such as `use --out or --force`.
pub fn advice(error: &anyhow::Error) -> Option<String> {
    let flags: Vec<_> = remedies(error).iter().map(|remedy| flag(remedy).to_string()).collect();
    (!flags.is_empty()).then(|| format!("use {}", flags.join(" or ")))
}

pub fn remedies(error: &anyhow::Error) -> Vec<Remedy> {
    let of = |cause: &(dyn Error + 'static)| {
        let read = cause.downcast_ref::<ReadError>().map(|error| error.remedies.clone());
        let file = cause.downcast_ref::<FileError>().map(|error| error.remedies.clone());
        read.or(file).or_else(|| cause.downcast_ref().map(ExperimentError::remedies))
    };
    error.chain().find_map(of).unwrap_or_default()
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
