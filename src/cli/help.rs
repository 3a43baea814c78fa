//! What `-h` leaves to `--help`, so that it fits a screen of 24 lines and 80 columns, and tips for a slip.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};

use crate::words::listed;

/// The flags that most people need. A command that is not here has few enough.
const USUAL: [(&str, &[&str]); 11] = [
    ("evolve", &["seed", "strategy", "goal", "style", "background", "out", "open"]),
    ("compare", &["runs", "strategy", "population", "analyze", "out", "open"]),
    ("report", &["with", "analyze", "out", "open"]),
    ("check", &["all", "time-limit", "json"]),
    ("solve", &["pegs", "empty", "goal", "each-jump", "fewest-moves", "time-limit", "out"]),
    ("count", &["reachable", "empty", "goal"]),
    ("survey", &["empty", "time-limit", "lattice"]),
    ("puzzles", &["level", "count", "seed", "symmetric", "goal", "out", "open"]),
    ("show", &["pegs", "empty", "goal", "lattice", "symbols", "out", "style"]),
    ("replay", &["analyze", "style", "background", "out", "open"]),
    ("play", &["port", "no-open"]),
];
const SHORT_EXAMPLES: usize = 2;

/// Leaves `-h` the usual flags under one heading, and the first examples.
pub fn shortened(cli: Command, arguments: &[OsString]) -> Command {
    // Both kinds of help share their headings, so those depend on which one is asked for.
    let has_headings = !arguments.iter().any(|argument| argument == "-h");
    with_few_examples(cli).mut_subcommands(|command| {
        let Some((_, usual)) = USUAL.iter().find(|(name, _)| *name == command.get_name()) else {
            return command;
        };
        with_few_examples(command).mut_args(|flag: Arg| {
            let is_rare = flag.get_long().is_some_and(|long| !usual.contains(&long));
            let flag = flag.hide_short_help(is_rare);
            if has_headings { flag } else { flag.help_heading(None) }
        })
    })
}

fn with_few_examples(command: Command) -> Command {
    let all = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let few: Vec<_> = all.lines().take(1 + SHORT_EXAMPLES).collect();
    command.after_help(few.join("\n")).after_long_help(all)
}

/// For a word that a command does not take, clap's own tip is to pass it as a board.
pub fn with_tip(mut error: clap::Error, cli: &Command) -> clap::Error {
    let word = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    let Some(word) = word.filter(|_| error.kind() == ErrorKind::UnknownArgument) else {
        return error;
    };
    let tip = match word.strip_prefix("--") {
        None => {
            Some("put commas between the values of a flag, and quotes around any spaces".to_owned())
        }
        Some(long) => {
            let has_it = |command: &&Command| {
                command.get_arguments().any(|flag| flag.get_long() == Some(long))
            };
            let owners: Vec<_> =
                cli.get_subcommands().filter(has_it).map(Command::get_name).collect();
            (!owners.is_empty()).then(|| format!("it is a flag of {}", listed(&owners, "and")))
        }
    };
    match tip {
        Some(tip) => {
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]))
        }
        None => error.remove(ContextKind::Suggested),
    };
    error
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_short_help_fits_a_small_screen() {
        let mut cli = shortened(Cli::command(), &["-h".into()]).term_width(80);
        cli.build();
        for command in cli.get_subcommands().chain([&cli]).filter(|c| c.get_name() != "help") {
            let help = command.clone().render_help().to_string();
            assert!(help.lines().count() <= 24, "{help}");
            assert!(help.contains("\n  peglab "), "{help}");
        }
    }

    #[test]
    fn short_help_has_just_the_usual_flags_and_long_help_has_all() {
        for (name, usual) in USUAL {
            let mut command = shortened(Cli::command(), &[]).find_subcommand(name).unwrap().clone();
            let [short, long] = [command.render_help(), command.render_long_help()];
            let has = |help: &dyn ToString, flag: &str| {
                help.to_string().contains(&format!("    --{flag} "))
            };
            assert!(usual.iter().all(|flag| has(&short, flag)), "{short}");
            for flag in command.get_arguments().filter_map(Arg::get_long).filter(|&f| f != "help") {
                let is_refused = ["count", "survey", "puzzles"].contains(&name)
                    && ["longest-sweep", "most-pegs", "marked"].contains(&flag)
                    || name == "puzzles" && ["pegs", "empty"].contains(&flag);
                assert_eq!(has(&short, flag), usual.contains(&flag), "{name} {flag}");
                assert_eq!(
                    long.to_string().contains(&format!("    --{flag}")),
                    !is_refused,
                    "{name} {flag}"
                );
            }
        }
    }
}
