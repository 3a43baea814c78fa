//! The genetic algorithm, written to be read. Start here, and go on to `operators`.
//!
//! `run` calls [`Textbook::next_generation`] until a walk wins or the budget is spent.

use rustc_hash::FxHashSet;

use super::birth::{Birth, BredWalk, WalkId};
use super::breeder::{Batches, Breeder, Summary};
use super::scorings::Tally;
use super::toolbox::Toolbox;
use super::{Dice, Individual, Mutations, Operators, Population, Settings, Ties, Walk};
use crate::rules::{Position, Problem};

pub(super) struct Textbook {
    settings: Settings,
    toolbox: Toolbox,
    dice: Dice,
    /// The walk with no jumps.
    start: Walk,
    population: Population,
    tally: Tally,
    /// The walks that operators have scored besides the children.
    trials: u64,
}

impl Textbook {
    /// Breeds a child for each birth, and ranks the children with the survivors they came from.
    fn next_generation(&mut self, births: impl Iterator<Item = WalkId>) {
        let (mut children, tally) = (Vec::new(), self.tally.clone());
        for id in births {
            let (child, scored) = tally.counting(|| {
                let mut mutations = Mutations::default();
                let (walk, parents) = self.child(&mut mutations);
                let (score, fitness) = (walk.score() as u8, (self.toolbox.fitness)(&walk));
                Individual { walk, fitness, score, birth: Birth::new(id, parents), mutations }
            });
            self.trials += scored.saturating_sub(1);
            children.push(child);
        }
        let survivors = self.population.take_survivors();
        self.population = self.ranked(children, survivors);
    }

    /// A random walk in generation 0. After that, a cross of two parents or a mutant of one.
    /// Only the pictures and the trace need its parents and its `mutations`.
    fn child(&mut self, mutations: &mut Mutations) -> (Walk, [Option<WalkId>; 2]) {
        let Self { settings, toolbox, dice, start, population, .. } = self;
        if population.all().is_empty() {
            return (start.clone().played_out(dice), [None, None]);
        }
        let parent = (toolbox.select)(population, dice);
        if dice.chance(settings.crossover) {
            let mate = (toolbox.select)(population, dice);
            let child = (toolbox.cross)(&parent.walk, &mate.walk, dice);
            return (child, [Some(parent.birth.id), Some(mate.birth.id)]);
        }
        let mut child = parent.walk.clone();
        for _ in 0..settings.mutations {
            let mutant = (toolbox.mutate)(&child, dice);
            if settings.mutations > 1 {
                mutations.add(child.jumps(), mutant.jumps(), settings.variation);
            }
            child = mutant;
        }
        (child, [Some(parent.birth.id), None])
    }

    /// Sorts by fitness, and marks the best as the next survivors.
    fn ranked(&self, children: Vec<Individual>, survivors: Vec<Individual>) -> Population {
        // The sort is stable, so whoever comes first wins a tie.
        let mut everyone: Vec<_> = match self.settings.ties {
            Ties::Newer => children.into_iter().chain(survivors).collect(),
            Ties::Older => survivors.into_iter().chain(children).collect(),
        };
        everyone.sort_by(|a, b| a.fitness.total_cmp(&b.fitness));

        let (mut survivors, mut others) = (Vec::new(), Vec::new());
        let mut endings = FxHashSet::default();
        for individual in everyone {
            let has_room = survivors.len() < self.settings.survivors;
            if has_room && (endings.insert(individual.walk.position()) || !self.settings.distinct) {
                survivors.push(individual);
            } else {
                others.push(individual);
            }
        }
        Population::new(survivors, others)
    }

    pub fn new(problem: &Problem, settings: Settings, own: Option<&Operators>, dice: Dice) -> Self {
        let tally = Tally::default();
        let start = Walk::with_tally(problem, Some(tally.clone()));
        let toolbox = Toolbox::new(&settings, own, &start);
        Self {
            settings,
            toolbox,
            dice,
            start,
            population: Population::new(vec![], vec![]),
            tally,
            trials: 0,
        }
    }
}

impl Breeder for Textbook {
    fn advance(&mut self, batches: &mut Batches) -> Summary {
        self.next_generation(batches.births());
        Summary::of(self.population.all().iter().map(|one| one.score))
    }

    fn take_trials(&mut self) -> u64 {
        std::mem::take(&mut self.trials)
    }

    /// A fitness may rank the walk with the best score anywhere, so all are looked at.
    fn best(&self) -> BredWalk {
        let best = self.population.all().iter().min_by_key(|one| one.score);
        best.expect("a generation has walks").bred()
    }

    fn survivors(&self) -> Vec<BredWalk> {
        self.population.survivors().iter().map(Individual::bred).collect()
    }

    fn other_parents(&self) -> Vec<BredWalk> {
        if self.toolbox.selects_survivors {
            return Vec::new();
        }
        let others = &self.population.all()[self.population.survivors().len()..];
        others.iter().map(Individual::bred).collect()
    }

    fn first_endings(&self) -> Vec<Position> {
        let mut all: Vec<_> = self.population.all().iter().collect();
        all.sort_by_key(|one| one.birth.id);
        all.iter().map(|one| one.walk.position()).collect()
    }
}
