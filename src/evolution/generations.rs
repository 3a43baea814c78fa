//! The loop of generations.

use super::birth::{BredWalk, WalkId};
use super::breeder::{Batches, Breeder};
use super::logbook::Logbook;
use super::textbook::Textbook;
use super::tuned::{Classic, Guided, Shortening};
use super::{Dice, Generation, Operators, Run, Settings, SettingsError, Strategy};
use crate::machinery::bound::Bound;
use crate::machinery::cpu::Cpu;
use crate::machinery::lines::with_width;
use crate::rules::{Game, Jump, Outcome, Position, Problem, Proof};

/// Runs an evolution to its end.
pub fn evolve(problem: &Problem, settings: Settings, seed: u64) -> Result<Run, SettingsError> {
    Ok(Evolution::new(problem, settings, seed)?.run_to_end())
}

/// Runs the `textbook` strategy to its end, with your own operators in place of the stock ones.
///
/// The strategy in the settings may be left at its default.
pub fn evolve_with(
    problem: &Problem,
    settings: Settings,
    operators: &Operators,
    seed: u64,
) -> Result<Run, SettingsError> {
    Ok(Evolution::with_operators(problem, settings, operators, seed)?.run_to_end())
}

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
    problem: Problem,
    settings: Settings,
    operators: Option<Operators>,
    seed: u64,
    bound: Bound,
    breeder: Box<dyn Breeder + Send + Sync>,
    logbook: Logbook<Generation, u8>,
    best: Best,
    evaluations: u64,
    was_cut_short: bool,
}

/// The first walk that reached the best score so far.
struct Best {
    id: WalkId,
    jumps: Vec<Jump>,
    score: u8,
    /// Known only once the run is shortening its game.
    moves: Option<u8>,
    generation: u32,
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
    /// Prepares a run. No walk is played yet.
    pub fn new(problem: &Problem, settings: Settings, seed: u64) -> Result<Self, SettingsError> {
        settings.check()?;
        Ok(Self::start(problem, settings, None, seed))
    }

    /// Prepares a run of [`evolve_with`].
    pub fn with_operators(
        problem: &Problem,
        settings: Settings,
        operators: &Operators,
        seed: u64,
    ) -> Result<Self, SettingsError> {
        let settings = operators.description().settled(settings)?;
        Ok(Self::start(problem, settings, Some(operators), seed))
    }

    /// A run from its start again. It ends where that one did.
    pub(crate) fn repeating(run: &Run) -> Self {
        let settings = Settings { generations: run.last_generation, ..run.settings };
        Self::start(run.game.problem(), settings, run.operators.as_ref(), run.seed)
    }

    fn start(
        problem: &Problem,
        settings: Settings,
        operators: Option<&Operators>,
        seed: u64,
    ) -> Self {
        let (board, dice, cpu) = (problem.board(), Dice::new(seed), Cpu::detect());
        let breeder: Box<dyn Breeder + Send + Sync> = match settings.strategy {
            Strategy::Textbook => Box::new(Textbook::new(problem, settings, operators, dice)),
            Strategy::Guided => {
                with_width!(board, Box::new(Guided::<H, L>::new(problem, settings, dice)))
            }
            Strategy::Classic => {
                with_width!(board, Box::new(Classic::<H, L>::new(problem, settings, dice, cpu)))
            }
            Strategy::Random => with_width!(
                board,
                Box::new(Classic::<H, L>::new(problem, settings, dice, cpu).without_parents())
            ),
        };
        let best = Best {
            id: WalkId::FIRST,
            jumps: Vec::new(),
            score: u8::MAX,
            moves: None,
            generation: 0,
        };
        let (problem, bound) = (problem.clone(), Bound::of(problem));
        Self {
            problem,
            settings,
            operators: operators.cloned(),
            seed,
            bound,
            breeder,
            logbook: Logbook::new(),
            best,
            evaluations: 0,
            was_cut_short: false,
        }
    }

    /// Why the goal is out of reach, where that shows without a search. The run then ends at the
    /// best score that this argument allows.
    pub fn proof(&self) -> Option<&Proof> {
        self.bound.proof.as_ref()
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
        let number = self.logbook.generations();
        if self.has_ended() || number > 0 && is_stopped() {
            return None;
        }
        let (born, children) = match number {
            0 => (0, self.settings.population),
            _ => (self.settings.evaluations(number - 1), self.settings.children()),
        };
        if self.has_met_bound() && self.best.moves.is_none() {
            self.start_shortening();
        }
        let mut batches = Batches::new(WalkId::FIRST.plus(born), children, is_stopped);
        let summary = self.breeder.advance(&mut batches);
        if let Some(walks) = batches.cut_short_at() {
            self.was_cut_short = true;
            if number > 0 {
                return None;
            }
            self.settings.population = walks;
            self.settings.survivors = self.settings.survivors.min(walks - 1);
        }
        let moves = self.breeder.fewest_moves();
        if number == 0 || (summary.best, moves) < (self.best.score, self.best.moves) {
            let BredWalk { birth, jumps, .. } = self.breeder.best();
            self.best =
                Best { id: birth.id, jumps, score: summary.best, moves, generation: number };
        }
        self.evaluations += self.settings.evaluations(number) - born + self.breeder.take_trials();
        let generation = Generation::new(number, summary, self.evaluations);
        self.logbook.add(generation, generation.best);
        Some(generation)
    }

    /// Each jump is checked again here, by code that no strategy shares.
    fn best_game(&self) -> Game {
        Game::of(&self.problem, &self.best.jumps)
    }

    fn start_shortening(&mut self) {
        let game = self.best_game();
        self.best.moves = Some(game.moves().count() as u8);
        // The complement of the seed gives this stage a stream of its own.
        let (settings, dice) = (self.settings, Dice::new(!self.seed));
        self.breeder = with_width!(
            self.problem.board(),
            Box::new(Shortening::<H, L>::new(&game, self.best.id, settings, dice))
        );
    }

    fn has_met_bound(&self) -> bool {
        self.logbook.generations() > 0 && usize::from(self.best.score) <= self.bound.score
    }

    pub(crate) fn has_ended(&self) -> bool {
        let may_shorten = self.settings.fewest_moves && self.best.jumps.len() > 1;
        self.logbook.generations() > self.settings.generations
            || self.has_met_bound() && !may_shorten
    }

    /// Where the survivors of the latest generation end, best first.
    pub fn survivors(&self) -> Vec<Position> {
        self.breeder.survivors().iter().map(|walk| walk.ending(self.problem.start())).collect()
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The score of the walks whose moves count, if the run is to shorten its game.
    pub(crate) fn score_to_shorten(&self) -> Option<usize> {
        self.settings.fewest_moves.then_some(self.bound.score)
    }

    /// Only for a generation that [`step`](Self::step) has just returned.
    pub(crate) fn living_walks(&self) -> LivingWalks {
        let mut others = self.breeder.other_parents();
        if self.best.generation + 1 == self.logbook.generations() {
            others.push(self.breeder.best());
        }
        LivingWalks { survivors: self.breeder.survivors(), others, best: self.best.id }
    }

    /// Where each walk of generation 0 ends, while that is the latest.
    pub(crate) fn first_endings(&self) -> impl Iterator<Item = (WalkId, Position)> {
        (0..).map(|index| WalkId::FIRST.plus(index)).zip(self.breeder.first_endings())
    }

    pub(crate) fn run_to_end(mut self) -> Run {
        while self.step().is_some() {}
        self.finish()
    }

    /// Ends the run with the best game so far. Generation 0 is bred first if it has not been.
    pub fn finish(mut self) -> Run {
        if self.logbook.generations() == 0 {
            self.step();
        }
        let game = self.best_game();
        let records = self.logbook.records();
        let first_with =
            |score| Some(records.iter().find(|&&(_, best)| usize::from(best) <= score)?.0);
        let last_generation = self.logbook.generations() - 1;
        Run {
            settings: self.settings,
            seed: self.seed,
            generation: self.best.generation,
            first_one_peg_generation: self.problem.objective().near_miss().and_then(first_with),
            goal_generation: first_with(0),
            last_generation,
            evaluations: self.evaluations,
            interrupted: self.was_cut_short || !self.has_ended(),
            outcome: match self.bound.proof {
                Some(proof) => Outcome::Impossible(proof),
                None if game.is_won() => Outcome::Solved,
                None => Outcome::Unknown,
            },
            game,
            operators: self.operators,
            logbook: self.logbook,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::any;
    use proptest::sample::select;

    use super::*;
    use crate::rules::arbitrary::{check, problems};

    #[test]
    fn a_run_stopped_within_a_generation_is_one_that_its_settings_repeat() {
        let (mut shrunk, mut dropped) = (0, 0);
        let choices = (select(Strategy::ALL), select(&[10, 300]), any::<bool>());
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
