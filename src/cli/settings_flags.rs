//! The flags for the settings of a run. `evolve` takes a value for each, and `compare` a list.

use std::slice;

use anyhow::{Result, bail};
use clap::ArgAction::Append;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::evolution::{Operators, Settings, Strategy};
use crate::experiment::{Entry, Sweep};

const EVOLUTION: &str = "Evolution";
const OPERATORS: &str = "Operators, each of which selects --strategy textbook";
const RIVALS: &str = "Rivals of the genetic algorithm, each of which selects its strategy";

/// Each flag's name and help.
const FLAGS: [(&str, &str); 17] = [
    ("strategy", "How walks are made and scored"),
    ("population", "Walks in a generation, up to 1,000,000"),
    ("survivors", "Walks kept from one generation to the next, up to 10,000"),
    ("generations", "The budget of a run"),
    (
        "evaluations",
        "A budget in walks scored, which is fair to every strategy [a rival's default: 900100]",
    ),
    ("variation", "After its cut, a child reuses its parent's jumps or plays at random"),
    ("ties", "Which of two walks with equal scores survives"),
    ("distinct", "Whether survivors must end in different positions"),
    ("selection", "How a parent is drawn"),
    ("crossover", "The share of children with two parents, from 0 to 1"),
    ("mutations", "Random jumps forced into a child of one parent, up to 100"),
    ("fitness", "What selection ranks by"),
    ("patience", "climb: the mutants in a row with no gain, after which it starts again"),
    ("temperature", "anneal: the temperature at its highest, in pegs"),
    ("exploration", "mcts: how much it favors the jumps that it has seldom tried"),
    ("level", "nrpa: how many levels adapt a policy"),
    ("iterations", "nrpa: how often each level runs the one below"),
];

pub struct SettingsFlags(pub Sweep);

impl SettingsFlags {
    /// The one strategy that these flags and any operators ask for. It must use every flag.
    pub fn entry(&self, operators: Option<&Operators>) -> Result<Entry> {
        let (sweep, strategies) = (&self.0, self.0.strategies()?);
        if let [first, second, ..] = strategies[..] {
            bail!("the flags are for both {first} and {second}, but a run has one strategy");
        }
        let strategy = match (strategies[0], operators) {
            (Strategy::Classic, Some(own)) => own.description().strategy(),
            (chosen, _) => chosen,
        };
        let operators = operators.cloned();
        let entry = Entry { strategy, settings: sweep.clone(), alias: None, operators };
        if let Some(flag) = sweep.unused(slice::from_ref(&entry)).first() {
            bail!(unused(flag, strategy));
        }
        let is_changed =
            |value: &String| Settings::with("variation", value) != Ok(Settings::default());
        if strategy == Strategy::Random && sweep.values("variation").iter().any(is_changed) {
            bail!(
                "the random strategy has no parents, so it does not use --variation; leave it out"
            );
        }
        Ok(entry)
    }
}

impl Args for SettingsFlags {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|(name, help)| flag(name, help)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingsFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |name| matches.get_many(name).into_iter().flatten().cloned().collect();
        Ok(Self(Sweep(FLAGS.iter().map(|&(name, _)| (name, values(name))).collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn flag(name: &'static str, help: &str) -> Arg {
    let heading = match Strategy::owner_of(name) {
        None => EVOLUTION,
        Some(Strategy::Textbook) => OPERATORS,
        Some(_) => RIVALS,
    };
    let default = Settings::default_value(name).filter(|_| name != "evaluations");
    let other = Settings::FOR_AIMS.iter().find(|other| other.0 == name);
    let other = other.map_or(String::new(), |(_, value)| format!(", or {value} with an objective"));
    let help = default.map_or(help.to_owned(), |value| format!("{help} [default: {value}{other}]"));
    let flag = Arg::new(name).long(name).help_heading(heading).help(help);
    match Settings::choices(name) {
        choices if choices.is_empty() => flag
            .value_name("N")
            .value_parser(move |text: &str| Settings::with(name, text).map(|_| text.to_owned())),
        choices => flag
            .value_name(name.to_uppercase())
            .ignore_case(true)
            .value_parser(PossibleValuesParser::new(choices)),
    }
}

/// Lets a setting's flag take a list. Any other flag stays as it is.
pub fn as_list(flag: Arg) -> Arg {
    match flag.get_help_heading() {
        Some(EVOLUTION | OPERATORS | RIVALS) => {
            flag.action(Append).value_delimiter(',').value_name("LIST")
        }
        _ => flag,
    }
}

/// Why a run cannot have a flag.
pub fn unused(flag: &str, strategy: Strategy) -> String {
    let who = match strategy {
        Strategy::Own => "an algorithm of your own".to_owned(),
        _ => format!("the {strategy} strategy"),
    };
    match flag {
        "generations" => {
            format!("{who} has no generations; give its budget as --evaluations")
        }
        _ => format!("{who} does not use --{flag}; leave it out, since {}", users_of(flag)),
    }
}

/// What to do about a flag that no chosen strategy uses, such as `only climb uses --patience`.
pub fn users_of(flag: &str) -> String {
    let users = Strategy::owner_of(flag)
        .map_or("a genetic strategy, such as classic,".to_owned(), |one| one.to_string());
    format!("only {users} uses --{flag}")
}
