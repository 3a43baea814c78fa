//! The stock operators of the `textbook` strategy, to read and to build your own on.
//!
//! | Kind | Stock | Replaced by |
//! |---|---|---|
//! | Selection | [`top`], [`tournament`], [`roulette`] | [`Operators::selection`](super::Operators::selection) |
//! | Crossover | [`cross`] | [`Operators::crossover`](super::Operators::crossover) |
//! | Mutation | [`mutate`], [`regrow`] | [`Operators::mutation`](super::Operators::mutation) |
//! | Fitness, where lower is better | [`pegs`], [`distance`] | [`Operators::fitness`](super::Operators::fitness) |

use super::{Dice, Individual, Population, Walk};
use crate::rules::Jump;

/// Selects one of the survivors, each as likely as the next.
pub fn top<'a>(population: &'a Population, dice: &mut Dice) -> &'a Individual {
    let survivors = population.survivors();
    &survivors[dice.below(survivors.len())]
}

/// Selects the best of three, drawn from the whole population.
pub fn tournament<'a>(population: &'a Population, dice: &mut Dice) -> &'a Individual {
    let all = population.all();
    let [first, second, third] = [(); 3].map(|()| &all[dice.below(all.len())]);
    let better = |a: &'a Individual, b: &'a Individual| if b.fitness < a.fitness { b } else { a };
    better(better(first, second), third)
}

/// Selects from the whole population, in proportion to 1 / (1 + fitness).
///
/// If the best fitness is negative, the others are measured from it.
pub fn roulette<'a>(population: &'a Population, dice: &mut Dice) -> &'a Individual {
    let (all, best) = (population.all(), population.survivors()[0].fitness);
    let zero = best.min(0.0);
    // Drawing anyone, and keeping them by their weight, gives the wheel's odds without its sums.
    loop {
        let drawn = &all[dice.below(all.len())];
        if dice.chance((best - zero + 1.0) / (drawn.fitness - zero + 1.0)) {
            return drawn;
        }
    }
}

/// Copies one parent up to a random cut, and repairs from the jumps of the other that are left.
pub fn cross(parent: &Walk, mate: &Walk, dice: &mut Dice) -> Walk {
    let child = parent.cut(dice.below(parent.jumps().len()));
    let mut unplayed = mate.jumps().to_vec();
    for played in child.jumps() {
        // A walk can hold a jump twice, so only one of them is used up.
        if let Some(place) = unplayed.iter().position(|jump| jump == played) {
            unplayed.remove(place);
        }
    }
    repair(child, &unplayed, dice)
}

/// Puts a random jump in place of one of the parent's, and repairs from the parent's later jumps.
pub fn mutate(parent: &Walk, dice: &mut Dice) -> Walk {
    let cut = dice.below(parent.jumps().len());
    let mut child = parent.cut(cut);
    child.play_random(dice);
    repair(child, parent.jumps_after(cut), dice)
}

/// The mutation that forgets: it copies the parent up to a random cut, and plays on at random.
pub fn regrow(parent: &Walk, dice: &mut Dice) -> Walk {
    parent.cut(dice.below(parent.jumps().len())).played_out(dice)
}

/// Plays a walk to its end. Each jump is the earliest of the `inherited` ones that is legal and
/// not yet used, or a random jump if there is none.
pub fn repair(mut walk: Walk, inherited: &[Jump], dice: &mut Dice) -> Walk {
    let mut unused = inherited.to_vec();
    loop {
        if let Some(place) = unused.iter().position(|&jump| walk.allows(jump)) {
            walk.play(unused.remove(place));
        } else if !walk.play_random(dice) {
            return walk;
        }
    }
}

/// The fitness that is the score itself: the pegs left or a pattern's wrong holes, or 0 for the goal.
///
/// For the most pegs and for marked pegs, it also credits a walk for coming close.
pub fn pegs(walk: &Walk) -> f64 {
    walk.fitness() as f64
}

/// The same, plus each peg's squared distance from the goal's nearest hole.
pub fn distance(walk: &Walk) -> f64 {
    let squares = walk.position().holes().map(|hole| walk.squared_distance_to_goal(hole));
    pegs(walk) + squares.sum::<f64>()
}
