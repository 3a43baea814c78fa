//! The genetic algorithm, written to be read. Start here, and go on to `operators`.
//!
//! `generations` calls [`next_generation`] until a walk wins or the budget is spent.

use rustc_hash::FxHashSet;

use super::toolbox::Toolbox;
use super::{Individual, Population, Settings, Strategy, Task, Ties, Walk, WalkId};

/// Breeds some children, and ranks them with the survivors that they came from.
pub(super) fn next_generation(
    task: &mut Task,
    toolbox: &mut Toolbox,
    settings: &Settings,
    parents: Population,
    births: impl Iterator<Item = WalkId>,
) -> Population {
    let mut children = Vec::new();
    for id in births {
        let child = breed(task, toolbox, settings, &parents);
        children.push(toolbox.evaluate(id, child, task));
    }
    rank(children, parents.into_survivors(), settings)
}

/// A random walk in generation 0. After that, a cross of two parents or a mutant of one.
fn breed(
    task: &mut Task,
    toolbox: &mut Toolbox,
    settings: &Settings,
    parents: &Population,
) -> Walk {
    if parents.all().is_empty() || settings.strategy == Strategy::Random {
        return task.start().played_out(task.dice());
    }
    let parent = toolbox.select(parents, task);
    if task.dice().chance(settings.crossover) {
        let mate = toolbox.select(parents, task);
        return toolbox.cross(parent, mate, task);
    }
    let mut child = parent.clone();
    for _ in 0..settings.mutations {
        child = toolbox.mutate(&child, task);
    }
    child
}

/// Sorts by fitness, and marks the best as the next survivors.
fn rank(children: Vec<Individual>, survivors: Vec<Individual>, settings: &Settings) -> Population {
    // The sort is stable, so whoever comes first wins a tie.
    let mut everyone: Vec<_> = match settings.ties {
        Ties::Newer => children.into_iter().chain(survivors).collect(),
        Ties::Older => survivors.into_iter().chain(children).collect(),
    };
    everyone.sort_by(|a, b| a.fitness.total_cmp(&b.fitness));

    let (mut survivors, mut others) = (Vec::new(), Vec::new());
    let mut endings = FxHashSet::default();
    for individual in everyone {
        let has_room = survivors.len() < settings.survivors;
        if has_room && (endings.insert(individual.walk.position()) || !settings.distinct) {
            survivors.push(individual);
        } else {
            others.push(individual);
        }
    }
    Population::new(survivors, others)
}
