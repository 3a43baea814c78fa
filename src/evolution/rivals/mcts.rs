//! Monte Carlo tree search: UCT (Kocsis and Szepesvári, ECML 2006) with uniform playouts.

use peglab::evolution::{Finished, Task, Walk};
use peglab::rules::Jump;

/// A tree soon commits to one opening, so a new one is begun after this many playouts.
const PLAYOUTS: u32 = 20_000;

/// The walks that begin with certain jumps.
#[derive(Default)]
struct Node {
    visits: u64,
    mean_score: f64,
    /// 1 / sqrt(visits), kept since it is read far more often than it changes.
    doubt: f64,
    untried: Vec<Jump>,
    children: Vec<(Jump, Node)>,
}

/// Grows a tree of openings. Each playout goes down the most promising branch, adds a node there,
/// and plays on at random. More `exploration` gives more visits to branches that have had few.
pub fn mcts(task: &mut Task, exploration: f64) -> Result<(), Finished> {
    loop {
        let mut root = Node::default();
        for _ in 0..PLAYOUTS {
            visit(&mut root, task.start(), task, exploration)?;
        }
    }
}

/// One playout through a node, which `walk` has reached. Gives its score.
fn visit(node: &mut Node, mut walk: Walk, task: &mut Task, c: f64) -> Result<f64, Finished> {
    // Most nodes are visited only once, and never need their jumps.
    if node.visits == 1 {
        node.untried = walk.legal_jumps().collect();
    }
    let next = if node.untried.is_empty() {
        // Scores are to be low, so UCT takes the child with the lowest confidence bound.
        let reach = c * libm::log(node.visits as f64).sqrt();
        let bound = |child: &Node| child.mean_score - reach * child.doubt;
        node.children.iter_mut().min_by(|a, b| bound(&a.1).total_cmp(&bound(&b.1)))
    } else {
        let jump = node.untried.swap_remove(task.dice().below(node.untried.len()));
        node.children.push((jump, Node::default()));
        node.children.last_mut()
    };
    let score = match next {
        Some((jump, child)) => {
            walk.play(*jump);
            visit(child, walk, task, c)?
        }
        None => {
            let playout = walk.played_out(task.dice());
            task.evaluate(&playout)? as f64
        }
    };
    node.visits += 1;
    node.mean_score += (score - node.mean_score) / node.visits as f64;
    node.doubt = 1.0 / (node.visits as f64).sqrt();
    Ok(score)
}
