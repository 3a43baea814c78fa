//! What a comparison keeps of each run.

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::evolution::{Generation, Run, Settings};
use crate::rules::Objective;
use crate::solver::Monitor;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunRow {
    pub seed: u64,
    /// The last generation that was bred, or 0 for a strategy that has none.
    pub generations: u32,
    pub evaluations: u64,
    pub moves: u8,
    pub pegs_left: u8,
    /// Whether the run had a proof that the goal is out of reach.
    pub is_impossible: bool,
    /// Each generation that beat all before it. Generation 0 is the first.
    pub improvements: Box<[Improvement]>,
}

/// A new best score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Improvement {
    pub generation: u32,
    pub score: u8,
    /// The evaluations by then besides the children: walks that a user's operators scored, or all
    /// of them for a strategy that has no generations.
    pub extra: u64,
}

/// The evaluations in generation 0, and in each later one.
#[derive(Clone, Copy, PartialEq)]
pub struct GenerationSizes {
    pub first: u64,
    pub later: u64,
}

impl GenerationSizes {
    /// For a strategy that has no generations.
    pub const NONE: Self = Self { first: 0, later: 0 };

    pub fn of(settings: &Settings) -> Self {
        match settings.strategy.has_generations() {
            true => Self { first: settings.population as u64, later: settings.children() as u64 },
            false => Self::NONE,
        }
    }

    pub fn evaluations(self, generation: u32) -> u64 {
        self.first + self.later * u64::from(generation)
    }

    /// The evaluations that an improvement took.
    pub fn cost(self, improvement: Improvement) -> u64 {
        self.evaluations(improvement.generation).saturating_add(improvement.extra)
    }
}

impl RunRow {
    /// One run of a plan, unless the monitor is cancelled first.
    pub fn run(plan: &Plan, group: usize, seed: u64, monitor: &Monitor) -> Option<Self> {
        let (problem, algorithm) = plan.group(group);
        algorithm.run(problem, algorithm.settings, seed, monitor).as_ref().map(Self::of)
    }

    pub fn of(run: &Run) -> Self {
        let (sizes, has_generations) =
            (GenerationSizes::of(&run.settings), run.settings.strategy.has_generations());
        let improvement = |Generation { number, best, evaluations, .. }| {
            let generation = if has_generations { number } else { 0 };
            Improvement {
                generation,
                score: best,
                extra: evaluations - sizes.evaluations(generation),
            }
        };
        Self {
            seed: run.seed,
            evaluations: run.evaluations,
            generations: run.last_generation,
            moves: run.game.moves().count() as u8,
            pegs_left: run.game.position().pegs().min(255) as u8,
            is_impossible: run.outcome.proof().is_some(),
            improvements: run.improvements().map(improvement).collect(),
        }
    }

    pub fn best(&self) -> Improvement {
        *self.improvements.last().expect("generation 0 has a best score")
    }

    pub fn is_won(&self) -> bool {
        self.best().score == 0
    }

    /// Whether a run can have left its pegs with its score.
    pub fn fits(&self, objective: Objective) -> bool {
        objective.can_leave(self.pegs_left.into(), self.best().score.into())
    }

    /// The first generation with one peg left. Walks toward a pattern never get there.
    pub fn first_with_one_peg(&self, objective: Objective) -> Option<u32> {
        let near_miss = objective.near_miss()?;
        let first = self.improvements.iter().find(|one| usize::from(one.score) <= near_miss);
        first.map(|one| one.generation)
    }
}

/// A plan, and the runs of it that have finished.
pub struct Results {
    pub plan: Plan,
    /// For each group, by seed.
    pub rows: Vec<Vec<RunRow>>,
}

impl Results {
    pub fn new(plan: Plan) -> Self {
        let rows = vec![Vec::new(); plan.groups().len()];
        Self { plan, rows }
    }

    pub fn runs(&self) -> u64 {
        self.rows.iter().map(|rows| rows.len() as u64).sum()
    }

    pub fn has(&self, group: usize, seed: u64) -> bool {
        self.rows[group].binary_search_by_key(&seed, |row| row.seed).is_ok()
    }

    /// Sorts the rows and keeps each seed once. Fails if two runs of one seed disagree.
    pub fn settle(&mut self) -> Result<(), String> {
        for (group, rows) in self.rows.iter_mut().enumerate() {
            rows.sort_unstable_by_key(|row| row.seed);
            rows.dedup();
            if let Some(pair) = rows.windows(2).find(|pair| pair[0].seed == pair[1].seed) {
                return Err(format!(
                    "seed {} of {} has two different results",
                    pair[0].seed,
                    self.plan.label(group)
                ));
            }
        }
        Ok(())
    }
}
