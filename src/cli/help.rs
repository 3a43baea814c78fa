//! What `-h` leaves to `--help`.

use clap::{Arg, Command};

/// The flags that most people need. A command that is not here has few enough.
const USUAL: [(&str, &[&str]); 10] = [
    ("evolve", &["seed", "strategy", "goal", "style", "background", "out", "open"]),
    ("compare", &["runs", "strategy", "population", "analyze", "out", "open"]),
    ("report", &["with", "analyze", "out", "open"]),
    ("solve", &["pegs", "empty", "goal", "each-jump", "fewest-moves", "time-limit", "out"]),
    ("count", &["reachable", "empty", "goal"]),
    ("survey", &["time-limit", "lattice"]),
    ("puzzles", &["level", "count", "seed", "symmetric", "goal", "out", "open"]),
    ("show", &["pegs", "empty", "goal", "lattice", "symbols", "out", "style"]),
    ("replay", &["analyze", "style", "background", "out", "open"]),
    ("play", &["port", "no-open"]),
];

/// Hides every other flag from `-h`.
pub fn shortened(cli: Command) -> Command {
    cli.mut_subcommands(|command| {
        let Some((_, usual)) = USUAL.iter().find(|(name, _)| *name == command.get_name()) else {
            return command;
        };
        command.mut_args(|flag: Arg| {
            let is_rare = flag.get_long().is_some_and(|long| !usual.contains(&long));
            flag.hide_short_help(is_rare)
        })
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn short_help_has_just_the_usual_flags_and_long_help_has_all() {
        for (name, usual) in USUAL {
            let mut command = shortened(Cli::command()).find_subcommand(name).unwrap().clone();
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
