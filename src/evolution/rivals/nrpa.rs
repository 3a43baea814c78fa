//! Nested rollout policy adaptation (Rosin, IJCAI 2011).

use peglab::evolution::{Finished, Task, Walk};

/// The walks that level 0 plays with one policy. Rosin played one. A few make the search steadier
/// (Cazenave, Sevestre and Toulemont, 2020).
const ROLLOUTS: u32 = 8;

type Scored = (usize, Walk);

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

/// The best walk that a level finds.
fn nested(
    task: &mut Task,
    mut policy: Vec<f64>,
    level: u32,
    iterations: u32,
) -> Result<Scored, Finished> {
    if level == 0 {
        return rollouts(task, &policy);
    }
    let mut best = nested(task, policy.clone(), level - 1, iterations)?;
    for _ in 1..iterations {
        adapt(&mut policy, &best.1);
        best = better(best, nested(task, policy.clone(), level - 1, iterations)?);
    }
    Ok(best)
}

fn rollouts(task: &mut Task, policy: &[f64]) -> Result<Scored, Finished> {
    let mut best = (usize::MAX, task.start());
    for _ in 0..ROLLOUTS {
        let walk = task.start().played_out_by(|jump| policy[jump.slot()], task.dice());
        best = better(best, (task.evaluate(&walk)?, walk));
    }
    Ok(best)
}

/// Of two equal walks it takes the later, which lets the search drift.
fn better(earlier: Scored, later: Scored) -> Scored {
    if later.0 <= earlier.0 { later } else { earlier }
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
