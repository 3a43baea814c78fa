//! `peglab evolve`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::board_argument::{self, BoardFlags};
use super::breeding::breed;
use super::game_folder::Contents;
use super::pictures::PictureFlags;
use super::settings_flags::{SettingsFlags, unused};
use super::story::story;
use super::{Status, flags, progress, terminal};
use crate::chronicle::Chronicle;
use crate::evolution::{Operators, Settings};
use crate::experiment::Sweep;
use crate::machinery::bound::Bound;
use crate::notation::moves_with_numbers;
use crate::record::{GameRecord, evolve_command};
use crate::render::Look;
use crate::rules::Problem;
use crate::solver::{Limits, Monitor};
use crate::words::{CommandLine, fingerprint, grouped, slug};

/// Evolve a winning game and draw it and its evolution as animated GIFs
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  peglab evolve english --seed 42
  peglab evolve triangle --style marbles --background black --open
  peglab evolve english --selection tournament --crossover 0.3
  peglab evolve french --strategy anneal
  peglab evolve diamond41 --generations 200 --trace --analyze
  peglab evolve english --strategy guided --fewest-moves"
)]
pub struct Evolve {
    #[arg(default_value = "english", help = board_argument::HELP)]
    board: OsString,
    /// The same seed gives the same run [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, help = format!("Go on after the first win toward the fewest moves, by default for {} generations", grouped(Settings::FEWEST_MOVES_GENERATIONS)))]
    fewest_moves: bool,
    /// Also write trace.jsonl: every generation's survivors, with their jumps, parents and cuts
    #[arg(long)]
    trace: bool,
    /// Have the exact solver mark the jump that lost each drawn or traced walk
    #[arg(long)]
    analyze: bool,
    /// Give up the analysis after this long, and mark the rest as undecided
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = flags::seconds, requires = "analyze")]
    time_limit: Duration,
    /// The folder for the files [default: one under output/]
    #[arg(long, value_name = "DIR", value_parser = flags::folder())]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsFlags,
    #[command(flatten)]
    flags: BoardFlags,
    #[command(flatten)]
    pictures: PictureFlags,
}

impl Evolve {
    pub fn run(self) -> Result<Status> {
        let (problem, settings) = (self.flags.problem(&self.board)?, self.settings(None)?);
        let seed = self.seed.unwrap_or_else(|| rand::random_range(1..10_000));
        let proof = Bound::of(&problem).proof;
        let folder =
            self.out.clone().unwrap_or_else(|| self.default_folder(&problem, &settings, seed));
        let folder = self.pictures.prepare(
            &folder,
            Contents::Run {
                problem: &problem,
                lineage: settings.strategy.has_generations(),
                trace: self.trace,
            },
        )?;

        let mut opening = format!(
            "{}. Strategy {}, seed {seed}.{}",
            terminal::heading(&problem),
            settings.strategy,
            terminal::as_read(&problem)
        );
        if let Some(proof) = &proof {
            opening += &format!(
                "\n\n{}\nEvolving the best game that is possible.",
                terminal::impossibility(proof)
            );
        }
        let monitor = Monitor::default();
        let mut chronicle = progress::interruptible(&monitor, || -> Result<Chronicle> {
            if !self.json {
                terminal::print(opening)?;
            } else if self.seed.is_none() || proof.is_some() {
                terminal::tell(opening);
            }
            breed(&problem, settings, None, seed, &monitor).context("an operator failed")
        })?;

        // Whoever pressed Ctrl-C would not wait for an analysis.
        if self.analyze && !monitor.is_cancelled() {
            self.analyze(&mut chronicle);
        }

        let (run, record) = (&chronicle.run, GameRecord::of_run(&chronicle.run));
        // The game comes first, so that a failed write does not lose it.
        let printed = if self.json {
            terminal::print_json(&record)
        } else {
            let (ending, game) = (terminal::ending(&run.game), moves_with_numbers(&run.game));
            let command = record.command().unwrap_or_default().then(self.repeated());
            terminal::print(format!(
                "\n{ending}\n{}\n\n{game}\n\nRepeat: {command}",
                story(&chronicle)
            ))
        };
        let files = folder.write(&run.game, &record.to_json(), Some(&chronicle))?;
        printed.and_then(|()| terminal::point_to(&files, self.json))?;
        Ok(Status::reached(run.game.is_won()))
    }

    fn analyze(&self, chronicle: &mut Chronicle) {
        let limits = Limits { time: self.time_limit, ..Limits::default() };
        let analyze = if self.trace { Chronicle::analyze_trace } else { Chronicle::analyze };
        if !progress::search_until_stopped(&limits.monitor, || analyze(chronicle, &limits)) {
            terminal::note(if limits.monitor.is_cancelled() {
                "the analysis was interrupted, so some walks are marked undecided"
            } else {
                "some walks are marked undecided; a longer --time-limit may settle them"
            });
        }
    }

    /// The flags that ask for the same files again.
    fn repeated(&self) -> CommandLine {
        CommandLine::default()
            .switch("trace", self.trace)
            .switch("analyze", self.analyze)
            .flag_if("time-limit", self.analyze.then_some(self.time_limit.as_secs_f64()))
            .then(self.pictures.repeated())
    }

    fn settings(&self, operators: Option<&Operators>) -> Result<Settings> {
        let entry = self.settings.entry(operators)?;
        let switches = [("fewest-moves", self.fewest_moves), ("trace", self.trace)];
        for (flag, _) in switches.into_iter().filter(|&(_, is_on)| is_on) {
            ensure!(entry.strategy.has_generations(), unused(flag, entry.strategy));
        }
        let mut only = Sweep::default().combinations(&[entry])?.swap_remove(0);
        only.settings.fewest_moves = self.fewest_moves;
        if self.settings.0.values("generations").is_empty() {
            only.settings.generations = Settings::default_generations(self.fewest_moves);
        }
        Ok(only.checked()?.settings)
    }

    /// Different runs get different folders, and the plainest get the plainest names.
    fn default_folder(&self, problem: &Problem, settings: &Settings, seed: u64) -> PathBuf {
        let (command, name) =
            (evolve_command(problem, settings, seed).stored(), slug(problem.name()));
        let mut parts = vec![name.clone(), seed.to_string()];
        if command != format!("peglab evolve {name} --seed {seed}") {
            parts.push(fingerprint(&command));
        }
        let style = self.pictures.look.style;
        parts.extend((style != Look::default().style).then(|| style.to_string()));
        Path::new("output").join(parts.join("-"))
    }
}
