//! The loop of generations.

use super::birth::{BredWalk, WalkId};
use super::breeder::{Batches, Breeder};
use super::logbook::Logbook;
use super::task::Merit;
use super::textbook_breeder::Textbook;
use super::tuned::{Classic, Guided, Shortening};
use super::{
    Dice, Generation, Interpreter, Operators, Run, Settings, SettingsError, Strategy, Task,
    scorings,
};
use crate::machinery::cpu::Cpu;
use crate::machinery::lines::with_width;
use crate::rules::{Aim, Jump, Position, Problem, Proof};

/// An evolution in progress, for callers that show it or may stop it.
///
/// ```
/// use peglab::evolution::{Evolution, Settings};
///
/// let problem = peglab::notation::built_in("triangle")?;
/// let mut evolution = Evolution::new(&problem, Settings::default(), 7)?;
/// while let Some(generation) = evolution.step() {
///     println!("{}: best score {}", generation.number, generation.best);
/// }
/// assert!(evolution.finish().game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Evolution {
    task: Task,
    settings: Settings,
    operators: Option<Operators>,
    seed: u64,
    breeder: Box<dyn Breeder + Send + Sync>,
    logbook: Logbook<Generation, u8>,
    /// The task's best walk, and the generation that bred it.
    best: (WalkId, u32),
    was_cut_short: bool,
}

/// The walks of the latest generation that matter to those to come.
pub(crate) struct LivingWalks {
    pub survivors: Vec<BredWalk>,
    /// Those that can be parents without surviving, and a new best walk. Survivors may recur here.
    pub others: Vec<BredWalk>,
    /// The run's best walk so far.
    pub best: WalkId,
}

impl Evolution {
    /// Prepares a run of a strategy that has generations. No walk is played yet.
    pub fn new(problem: &Problem, settings: Settings, seed: u64) -> Result<Self, SettingsError> {
        settings.check_for(problem)?;
        Ok(Self::start(problem, settings.settled(None)?.genetic()?, None, seed))
    }

    /// Prepares a run of [`evolve_with`](super::evolve_with).
    pub fn with_operators(
        problem: &Problem,
        settings: Settings,
        operators: &Operators,
        seed: u64,
    ) -> Result<Self, SettingsError> {
        settings.check_for(problem)?;
        let settings = settings.settled(Some(&operators.description()))?.genetic()?;
        Ok(Self::start(problem, settings, Some(operators), seed))
    }

    /// A run from its start again. It ends where that one did.
    pub(crate) fn repeating(run: &Run) -> Self {
        let settings = Settings { generations: run.last_generation, ..run.settings };
        Self::start(run.game.problem(), settings, run.operators.as_ref(), run.seed)
    }

    /// For settled settings of a strategy that has generations.
    pub(crate) fn start(
        problem: &Problem,
        settings: Settings,
        operators: Option<&Operators>,
        seed: u64,
    ) -> Self {
        let (board, cpu) = (problem.board(), Cpu::detect());
        let breeder: Box<dyn Breeder + Send + Sync> = match settings.strategy {
            Strategy::Textbook => Box::new(Textbook::new(settings, operators)),
            // The tuned code scores only the last position.
            _ if problem.aim() != Aim::Goal => Box::new(Textbook::new(settings, operators)),
            Strategy::Guided => {
                with_width!(board, Box::new(Guided::<H, L>::new(problem, settings)))
            }
            _ => {
                with_width!(board, Box::new(Classic::<H, L>::new(problem, settings, cpu)))
            }
        };
        Self {
            // The budget is one of generations, and is kept here.
            task: Task::new(problem, seed, u64::MAX),
            settings,
            operators: operators.cloned(),
            seed,
            breeder,
            logbook: Logbook::new(),
            best: (WalkId::FIRST, 0),
            was_cut_short: false,
        }
    }

    /// Why the goal is out of reach, where that shows without a search. The run then ends at the
    /// best score that this argument allows.
    pub fn proof(&self) -> Option<&Proof> {
        self.task.proof()
    }

    /// Breeds the next generation, or returns `None` if the run has ended.
    pub fn step(&mut self) -> Option<Generation> {
        self.step_unless(&|| false)
    }

    /// The same, for a run that may be stopped at any moment, and can then only be finished.
    ///
    /// What is kept must be a run that some settings repeat. So a generation that was cut short is
    /// dropped, unless it is generation 0: the walks so far are that of a smaller population.
    pub(crate) fn step_unless(&mut self, is_stopped: &dyn Fn() -> bool) -> Option<Generation> {
        let interpreter = self.operators.as_ref().and_then(|own| own.interpreter);
        let is_stopped = &|| is_stopped() || interpreter.is_some_and(Interpreter::has_failed);
        let number = self.logbook.generations();
        if self.has_ended() || number > 0 && is_stopped() {
            return None;
        }
        let (born, children) = match number {
            0 => (0, self.settings.population),
            _ => (self.settings.evaluations(number - 1), self.settings.children()),
        };
        if self.task.has_best_score() && self.task.merit().is_some_and(|best| best.moves.is_none())
        {
            self.start_shortening();
        }
        let mut batches = Batches::new(WalkId::FIRST.plus(born), children, is_stopped);
        let summary = scorings::apart(|| self.breeder.advance(&mut self.task, &mut batches));
        if let Some(walks) = batches.cut_short_at() {
            self.was_cut_short = true;
            if number > 0 {
                return None;
            }
            self.settings.population = walks;
            self.settings.survivors = self.settings.survivors.min(walks - 1);
        }
        // What a user's operators spend on a generation is known only afterwards.
        if number > 0 && self.is_over_budget() {
            return None;
        }
        let merit = Merit { score: summary.best, moves: self.breeder.fewest_moves() };
        self.task.offer(merit, || {
            let BredWalk { birth, jumps, .. } = self.breeder.best();
            self.best = (birth.id, number);
            jumps
        });
        let generation = Generation::new(number, summary, self.task.evaluations());
        self.logbook.add(generation, generation.best);
        Some(generation)
    }

    fn start_shortening(&mut self) {
        self.task.count_moves();
        // The complement of the seed gives this stage a stream of its own.
        *self.task.dice() = Dice::new(!self.seed);
        let (game, dice) = (self.task.best(), self.task.dice());
        self.breeder = with_width!(
            game.problem().board(),
            Box::new(Shortening::<H, L>::new(&game, self.best.0, self.settings, dice))
        );
    }

    pub(crate) fn has_ended(&self) -> bool {
        let may_shorten = || self.settings.fewest_moves && self.task.best_jumps().len() > 1;
        self.logbook.generations() > self.settings.generations
            || self.task.has_best_score() && !may_shorten()
            || self.is_over_budget()
    }

    fn is_over_budget(&self) -> bool {
        let budget = self.operators.as_ref().and_then(|own| own.budget);
        budget.is_some_and(|budget| self.task.evaluations() > budget)
    }

    /// Where the survivors of the latest generation end, best first.
    pub fn survivors(&self) -> Vec<Position> {
        self.breeder.survivors().iter().map(|walk| walk.ending(self.problem().start())).collect()
    }

    pub(crate) fn problem(&self) -> &Problem {
        self.task.problem()
    }

    /// The score of the walks whose moves count, if the run is to shorten its game.
    pub(crate) fn score_to_shorten(&self) -> Option<usize> {
        self.settings.fewest_moves.then_some(self.task.least_score())
    }

    /// Only for a generation that [`step`](Self::step) has just returned.
    pub(crate) fn living_walks(&self) -> LivingWalks {
        let mut others = self.breeder.other_parents();
        if self.best.1 + 1 == self.logbook.generations() {
            others.push(self.breeder.best());
        }
        LivingWalks { survivors: self.breeder.survivors(), others, best: self.best.0 }
    }

    /// Where each walk of generation 0 ends, while that is the latest.
    pub(crate) fn first_endings(&self) -> impl Iterator<Item = (WalkId, Position)> {
        (0..).map(|index| WalkId::FIRST.plus(index)).zip(self.breeder.first_endings())
    }

    /// The jumps of one of those, where an aim makes them matter.
    pub(crate) fn first_jumps(&self, id: WalkId) -> Vec<Jump> {
        let jumps = self.breeder.first_jumps(id).filter(|_| self.problem().aim() != Aim::Goal);
        jumps.unwrap_or_default().to_vec()
    }

    /// Ends the run with the best game so far. Generation 0 is bred first if it has not been.
    pub fn finish(mut self) -> Run {
        if self.logbook.generations() == 0 {
            self.step();
        }
        let game = self.task.best();
        let records = self.logbook.records();
        let first_with =
            |score| Some(records.iter().find(|&&(_, best)| usize::from(best) <= score)?.0);
        // The task has also counted any generation that was cut short.
        let &(_, last) = self.logbook.entries().last().expect("generation 0 has been bred");
        Run {
            settings: self.settings,
            seed: self.seed,
            generation: self.best.1,
            first_one_peg_generation: game.problem().objective().near_miss().and_then(first_with),
            goal_generation: first_with(0),
            last_generation: last.number,
            evaluations: last.evaluations,
            interrupted: self.was_cut_short || !self.has_ended(),
            outcome: self.task.outcome(),
            game,
            operators: self.operators,
            logbook: self.logbook,
            records: self.task.into_records(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::any;
    use proptest::sample::select;
    use strum::VariantArray;

    use super::*;
    use crate::evolution::evolve;
    use crate::rules::arbitrary::{check, problems};

    #[test]
    fn a_run_stopped_within_a_generation_is_one_that_its_settings_repeat() {
        let (mut shrunk, mut dropped) = (0, 0);
        let choices = (select(&Strategy::VARIANTS[..4]), select(&[10, 300]), any::<bool>());
        check(
            300,
            (problems(48), choices, 0..15, any::<u64>()),
            |(problem, choices, patience, seed)| {
                let (strategy, survivors, fewest_moves) = choices;
                let settings = Settings {
                    strategy,
                    population: 700,
                    survivors,
                    fewest_moves,
                    ..Settings::default()
                };
                let asked = Cell::new(0);
                let is_stopped = || asked.replace(asked.get() + 1) >= patience;
                let mut evolution = Evolution::new(&problem, settings, seed).unwrap();
                while evolution.step_unless(&is_stopped).is_some() {}
                dropped += usize::from(evolution.was_cut_short && evolution.settings == settings);
                shrunk += usize::from(evolution.settings != settings);
                let run = evolution.finish();
                let shorter = Settings { generations: run.last_generation, ..run.settings };
                let again = evolve(&problem, shorter, seed).unwrap();
                assert_eq!((&again.game, again.evaluations), (&run.game, run.evaluations));
                assert!(again.history().eq(run.history()));
            },
        );
        assert!(shrunk > 30 && dropped > 30, "{shrunk} and {dropped}");
    }
}
