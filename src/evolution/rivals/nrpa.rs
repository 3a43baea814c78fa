//! Nested rollout policy adaptation (Rosin, IJCAI 2011).

use peglab::evolution::{Finished, Task, Walk};

/// The walks that level 0 plays with one policy. Rosin played one. A few make the search steadier
/// (Cazenave, Sevestre and Toulemont, 2020).
const ROLLOUTS: u32 = 8;

/// Learns which jumps to prefer. Each level runs the level below for so many `iterations`, and
/// after each one shifts its policy toward the best walk so far. The top level is run again and
/// again.
pub fn nrpa(task: &mut Task, level: u32, iterations: u32) -> Result<(), Finished> {
    // A policy has a weight for each jump, at its slot.
    let uniform = vec![1.0; task.problem().board().slots()];
    loop {
        nested(task, uniform.clone(), level, iterations)?;
    }
}

/// The best walk that a level finds, after its score. Of equal walks, the latest is kept.
fn nested(
    task: &mut Task,
    mut policy: Vec<f64>,
    level: u32,
    iterations: u32,
) -> Result<(usize, Walk), Finished> {
    let mut best = (usize::MAX, task.start());
    for _ in 0..if level == 0 { ROLLOUTS } else { iterations.max(1) } {
        let found = if level == 0 {
            let walk = task.start().played_out_by(|jump| policy[jump.slot()], task.dice());
            (task.evaluate(&walk)?, walk)
        } else {
            adapt(&mut policy, &best.1);
            nested(task, policy.clone(), level - 1, iterations)?
        };
        if found.0 <= best.0 {
            best = found;
        }
    }
    Ok(best)
}

/// Makes a walk more likely. Each of its jumps gains, and each that was legal at that step loses
/// by the chance that it had there.
fn adapt(policy: &mut [f64], best: &Walk) {
    let (mut gradient, mut walk) = (vec![0.0; policy.len()], best.cut(0));
    let mut legal = Vec::new();
    for &played in best.jumps() {
        legal.clear();
        walk.legal_jumps().for_each(|jump| legal.push(jump.slot()));
        let total: f64 = legal.iter().map(|&slot| policy[slot]).sum();
        legal.iter().for_each(|&slot| gradient[slot] -= policy[slot] / total);
        gradient[played.slot()] += 1.0;
        walk.play(played);
    }
    for (weight, slope) in policy.iter_mut().zip(gradient).filter(|&(_, slope)| slope != 0.0) {
        // Unlike `f64::exp`, this gives the same result on every platform.
        *weight = (*weight * libm::exp(slope)).clamp(1e-100, 1e100);
    }
}
