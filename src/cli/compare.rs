//! `peglab compare`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::board_argument::{BoardFlags, expanded};
use super::report::{ReportFlags, usual_folder};
use super::{Status, flags, progress, terminal};
use crate::evolution::{Fitness, Selection, Settings, Strategy, Ties, Variation};
use crate::experiment::{Contender, Plan, Sweep, holds, kept_in, run_missing};
use crate::solver::Monitor;
use crate::words::{counted, grouped};

/// Compare generations-to-solution across boards, strategies and settings
///
/// Every board is run with every combination of the listed settings. An interrupted comparison
/// carries on when its command is repeated.
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  peglab compare
  peglab compare english french diamond41 --analyze
  peglab compare english my-board.txt --strategy classic,guided --runs 500
  peglab compare english --population 20,50,100,200 --evaluations 100000
  peglab compare english --selection top,tournament,roulette --crossover 0,0.5"
)]
pub struct Compare {
    /// Built-in names, files or board strings
    #[arg(value_name = "BOARD", default_values = ["english", "french", "triangle", "cross", "plus", "pyramid", "arrow"])]
    boards: Vec<OsString>,
    /// Seeds to run on each board with each setting
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=Plan::MAX_RUNS))]
    runs: u64,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How walks are made and scored [default: classic, or textbook if an operator is chosen]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = flags::strategy())]
    strategy: Vec<Strategy>,
    /// Walks in a generation
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_values_t = [Settings::default().population])]
    population: Vec<usize>,
    /// Walks kept from one generation to the next
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_values_t = [Settings::default().survivors])]
    survivors: Vec<usize>,
    /// The budget of each run [default: 10000]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    generations: Vec<u32>,
    /// A budget in walks scored, which is fair to populations of any size
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    evaluations: Vec<u64>,
    /// After its cut, a child reuses its parent's jumps or plays at random
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "repair", value_parser = flags::variation())]
    variation: Vec<Variation>,
    /// Which of two walks with equal scores survives
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "newer", value_parser = flags::ties())]
    ties: Vec<Ties>,
    /// Whether survivors must end in different positions
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "yes", value_parser = flags::yes_or_no())]
    distinct: Vec<bool>,
    /// The folder for the runs and the report [default: one under output/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How a parent is drawn [default: top]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = flags::OPERATORS, ignore_case = true, value_parser = flags::selection())]
    selection: Vec<Selection>,
    /// The share of children with two parents, from 0 to 1 [default: 0]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = flags::OPERATORS, value_parser = flags::share)]
    crossover: Vec<f64>,
    /// Random jumps forced into a child of one parent, up to 100 [default: 1]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = flags::OPERATORS)]
    mutations: Vec<usize>,
    /// What selection ranks by [default: pegs]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = flags::OPERATORS, ignore_case = true, value_parser = flags::fitness())]
    fitness: Vec<Fitness>,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    flags: BoardFlags,
}

impl Compare {
    pub fn run(self) -> Result<Status> {
        let (plan, path) = self.plan()?;
        self.report.threads.start()?;
        let planned = plan.runs();
        let folder = self.report.claim(&path, &plan)?;
        let mut results = folder.resume(&plan)?;
        if results.runs() > 0 {
            terminal::note(format!(
                "{} holds {} of the {} already",
                path.display(),
                grouped(results.runs()),
                counted(planned, "run")
            ));
        }

        let (monitor, bar) = (Monitor::default(), progress::runs_bar(planned - results.runs()));
        let run = || run_missing(&folder, &mut results, &monitor, || bar.inc(1));
        let ran = progress::interruptible(&monitor, run);
        bar.finish_and_clear();
        ran?;
        if results.runs() < planned {
            let done = grouped(results.runs());
            terminal::note(format!(
                "interrupted with {done} of {} saved; the same command carries on",
                counted(planned, "run")
            ));
            return Ok(Status::Interrupted);
        }
        self.report.publish(&folder, &results, &kept_in(&path)?)
    }

    /// The plan and its folder.
    fn plan(&self) -> Result<(Plan, PathBuf)> {
        let boards = self.boards.iter().flat_map(|board| expanded(board));
        let problems: Vec<_> =
            boards.map(|board| self.flags.problem(board.as_os_str())).collect::<Result<_>>()?;
        let last = self
            .seed
            .checked_add(self.runs - 1)
            .context("the last seed would pass 2^64; lower --seed")?;
        let placed = |contenders: Vec<Contender>| -> Result<(Plan, PathBuf)> {
            let plan = Plan::new(problems.clone(), contenders, vec![[self.seed, last]])?;
            let path = self.out.clone().unwrap_or_else(|| usual_folder(&plan));
            Ok((plan, path))
        };
        let sweep = self.sweep();
        // Release 1 ran every combination, twins too, and its folders carry on as they began.
        if let Ok((plan, path)) = placed(sweep.combinations()?)
            && holds(&path, &plan)
        {
            return Ok((plan, path));
        }
        let (contenders, clashes) = sweep.contenders()?;
        clashes.iter().for_each(|clash| terminal::note(format!("skipped a combination: {clash}")));
        placed(contenders)
    }

    fn sweep(&self) -> Sweep {
        let Self { selection, crossover, mutations, fitness, .. } = self;
        let lengths = [selection.len(), crossover.len(), mutations.len(), fitness.len()];
        let operator_flag = flags::first_operator_flag(lengths.map(|length| length > 0));
        let implied = [flags::implied_strategy(operator_flag.is_some())];
        let strategies = if self.strategy.is_empty() { &implied[..] } else { &self.strategy };
        if let Some(flag) = operator_flag
            && !strategies.iter().any(|strategy| strategy.has_operators())
        {
            terminal::note(format!(
                "only textbook uses --{flag}; add it to --strategy to see its effect"
            ));
        }
        Sweep {
            strategy: strategies.to_vec(),
            population: self.population.clone(),
            survivors: self.survivors.clone(),
            variation: self.variation.clone(),
            ties: self.ties.clone(),
            distinct: self.distinct.clone(),
            generations: self.generations.clone(),
            evaluations: self.evaluations.clone(),
            selection: selection.clone(),
            crossover: crossover.clone(),
            mutations: mutations.clone(),
            fitness: fitness.clone(),
        }
    }
}
