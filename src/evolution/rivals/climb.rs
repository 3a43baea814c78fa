//! Hill climbing with restarts.

use peglab::evolution::operators::mutate;
use peglab::evolution::{Finished, Task};

/// Mutates one walk, and keeps each mutant that is no worse. Taking ties lets it drift across a
/// plateau. After `patience` mutants in a row with no gain, it starts again from a random walk.
pub fn climb(task: &mut Task, patience: u64) -> Result<(), Finished> {
    loop {
        let mut walk = task.start().played_out(task.dice());
        let mut score = task.evaluate(&walk)?;
        let mut tries = 0;
        while tries < patience {
            let mutant = mutate(&walk, task.dice());
            let new_score = task.evaluate(&mutant)?;
            tries = if new_score < score { 0 } else { tries + 1 };
            if new_score <= score {
                (walk, score) = (mutant, new_score);
            }
        }
    }
}
