//! Simulated annealing.

use peglab::evolution::operators::mutate;
use peglab::evolution::{Finished, Task};

/// The evaluations in which the temperature falls to 0.
const COOLING: u32 = 1500;

/// Mutates one walk. A mutant whose score is worse by some `loss` is kept with the chance
/// exp(-loss / temperature), and any other is always kept.
///
/// The temperature starts at `hottest`, falls evenly, and then starts again. So a run does not
/// depend on its budget.
pub fn anneal(task: &mut Task, hottest: f64) -> Result<(), Finished> {
    let mut walk = task.start().played_out(task.dice());
    let mut score = task.evaluate(&walk)?;
    loop {
        for steps_left in (1..=COOLING).rev() {
            let temperature = hottest * f64::from(steps_left) / f64::from(COOLING);
            let mutant = mutate(&walk, task.dice());
            let new_score = task.evaluate(&mutant)?;
            let loss = new_score as f64 - score as f64;
            // Unlike `f64::exp`, this gives the same result on every platform.
            if loss <= 0.0 || task.dice().chance(libm::exp(-loss / temperature)) {
                (walk, score) = (mutant, new_score);
            }
        }
    }
}
