//! The flags for the settings of a run. `evolve` takes a value for each, and `compare` a list.

use clap::ArgAction::{Append, Set};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use strum::VariantArray;

use super::flags::one_of;
use crate::evolution::{Fitness, Selection, Settings, Strategy, Ties, Variation};
use crate::experiment::Sweep;

const EVOLUTION: &str = "Evolution";
const OPERATORS: &str = "Operators of the textbook strategy";

#[derive(Args)]
#[command(next_help_heading = EVOLUTION)]
pub struct SettingsFlags {
    #[arg(long, action = Set, ignore_case = true, value_parser = one_of(Strategy::VARIANTS))]
    #[arg(help = about("strategy", "How walks are made and scored"))]
    strategy: Vec<Strategy>,
    #[arg(long, action = Set, value_name = "N")]
    #[arg(help = about("population", "Walks in a generation, up to 1,000,000"))]
    population: Vec<usize>,
    #[arg(long, action = Set, value_name = "N")]
    #[arg(help = about("survivors", "Walks kept from one generation to the next, up to 10,000"))]
    survivors: Vec<usize>,
    #[arg(long, action = Set, value_name = "N")]
    #[arg(help = about("generations", "The budget of a run"))]
    generations: Vec<u32>,
    /// A budget in walks scored, which is fair to populations of any size
    #[arg(long, action = Set, value_name = "N")]
    evaluations: Vec<u64>,
    #[arg(long, action = Set, ignore_case = true, value_parser = one_of(Variation::VARIANTS))]
    #[arg(help = about("variation", "After its cut, a child reuses its parent's jumps or plays at random"))]
    variation: Vec<Variation>,
    #[arg(long, action = Set, ignore_case = true, value_parser = one_of(Ties::VARIANTS))]
    #[arg(help = about("ties", "Which of two walks with equal scores survives"))]
    ties: Vec<Ties>,
    #[arg(long, action = Set, value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    #[arg(help = about("distinct", "Whether survivors must end in different positions"))]
    distinct: Vec<bool>,
    #[arg(long, action = Set, help_heading = OPERATORS, ignore_case = true, value_parser = one_of(Selection::VARIANTS))]
    #[arg(help = about("selection", "How a parent is drawn. This or any flag below selects textbook"))]
    selection: Vec<Selection>,
    #[arg(long, action = Set, help_heading = OPERATORS, value_name = "RATE", value_parser = share)]
    #[arg(help = about("crossover", "The share of children with two parents, from 0 to 1"))]
    crossover: Vec<f64>,
    #[arg(long, action = Set, help_heading = OPERATORS, value_name = "N")]
    #[arg(help = about("mutations", "Random jumps forced into a child of one parent, up to 100"))]
    mutations: Vec<usize>,
    #[arg(long, action = Set, help_heading = OPERATORS, ignore_case = true, value_parser = one_of(Fitness::VARIANTS))]
    #[arg(help = about("fitness", "What selection ranks by"))]
    fitness: Vec<Fitness>,
}

impl SettingsFlags {
    pub fn sweep(&self) -> Sweep {
        let implied = match self.operator_flag() {
            Some(_) => Strategy::Textbook,
            None => Settings::default().strategy,
        };
        Sweep {
            strategy: if self.strategy.is_empty() { vec![implied] } else { self.strategy.clone() },
            population: self.population.clone(),
            survivors: self.survivors.clone(),
            variation: self.variation.clone(),
            ties: self.ties.clone(),
            distinct: self.distinct.clone(),
            generations: self.generations.clone(),
            evaluations: self.evaluations.clone(),
            selection: self.selection.clone(),
            crossover: self.crossover.clone(),
            mutations: self.mutations.clone(),
            fitness: self.fitness.clone(),
        }
    }

    /// The first flag for an operator, if no strategy that was named has operators.
    pub fn unused_flag(&self) -> Option<&'static str> {
        let is_used = self.sweep().strategy.iter().any(|strategy| strategy.has_operators());
        self.operator_flag().filter(|_| !is_used)
    }

    fn operator_flag(&self) -> Option<&'static str> {
        let Self { selection, crossover, mutations, fitness, .. } = self;
        let lengths = [selection.len(), crossover.len(), mutations.len(), fitness.len()];
        let mut given = Settings::OPERATOR_NAMES.into_iter().zip(lengths);
        given.find(|&(_, length)| length > 0).map(|(name, _)| name)
    }
}

/// Lets a setting's flag take a list. Any other flag stays as it is.
pub fn as_list(flag: Arg) -> Arg {
    match flag.get_help_heading() {
        Some(EVOLUTION | OPERATORS) => flag.action(Append).value_delimiter(',').value_name("LIST"),
        _ => flag,
    }
}

/// A setting's help, with its default.
fn about(name: &str, text: &str) -> String {
    format!("{text} [default: {}]", Settings::default_value(name).unwrap_or_default())
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.map(f64::abs).ok_or("give a share from 0 to 1, such as 0.5")
}
