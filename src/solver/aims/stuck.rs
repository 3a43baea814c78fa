//! Fool's solitaire: the game that gets stuck on the most pegs.

use super::endings::{Endings, Finding};
use super::tracking::{ARRIVED, Rule, State, Tracked, Tracker};
use super::{Incumbent, widths};
use crate::machinery::class::Classes;
use crate::machinery::ids::game_along;
use crate::machinery::lines::{Lines, WIDEST};
use crate::rules::{Game, Hole, Jump, Position, Problem};
use crate::solver::Answer;
use crate::solver::limits::{Budget, Stop};

/// The holes that a listing may fill in, for each position of a beam's width. That takes about as
/// long as the beam.
const STEPS: usize = 1024;

pub(in crate::solver) fn most_pegs(problem: &Problem, budget: &Budget) -> Answer {
    let game = Game::new(problem.clone()).played_while(|_| true);
    let bound = problem.start().pegs() - game.jumps().len().min(1);
    let mut best = Incumbent { game, bound };
    let stop = search(problem, &mut best, budget).err();
    best.into_answer(stop)
}

fn search(problem: &Problem, best: &mut Incumbent, budget: &Budget) -> Result<(), Stop> {
    let (board, pegs) = (problem.board(), problem.start().pegs());
    let (mut forward, rule) =
        (Tracker::new(board, Vec::new(), budget.tuning), FewJumps(Lines::new(board)));
    let start = [State { pegs: problem.start(), ..State::default() }];
    // The stuck positions that have as many pegs as the bound.
    let mut listed: Option<(usize, Endings)> = None;
    for width in widths(budget.tuning.first_width) {
        if best.is_proven() {
            break;
        }
        let shorter = pegs - best.measure() - 1;
        let tree = forward.pass(&start, shorter, &rule, width.div_ceil(4), budget)?;
        best.offer(game_along(problem, &tree.longest_way()));
        // A stuck position is never dropped, so none was missed until after the first drop.
        let unseen = tree.first_drop.map_or(0, |jumps| pegs - jumps - 1);
        best.bound = best.bound.min(unseen.max(best.measure()));

        while !best.is_proven() {
            listed.take_if(|(pegs, _)| *pegs != best.bound);
            if listed.is_none() {
                let all =
                    stuck_positions(problem, best.bound, width.saturating_mul(STEPS), budget)?;
                listed = all
                    .map(|all| Endings::new(problem, &all, budget))
                    .transpose()?
                    .map(|endings| (best.bound, endings));
            }
            let Some((_, endings)) = &mut listed else { break };
            match endings.search(width, budget)? {
                Finding::Reached(_, lines) => best.offer(game_along(problem, &lines)),
                Finding::RuledOut => best.bound -= 1,
                Finding::Open => break,
            }
        }
    }
    Ok(())
}

/// The fewer legal jumps a position has, the nearer it seems to having none.
struct FewJumps(Lines<4, WIDEST>);

impl Rule for FewJumps {
    fn track(&self, before: &State, _: Jump) -> Option<Tracked> {
        Some(before.tracked)
    }

    fn cost(&self, state: &State) -> i32 {
        match self.0.view(state.pegs.into()).legal().len() {
            0 => ARRIVED,
            jumps => jumps as i32,
        }
    }
}

/// Every stuck position of the start's class that has so many pegs, if that takes no more than so
/// many steps. It fills the holes in order, and turns back as soon as a jump is legal.
fn stuck_positions(
    problem: &Problem,
    pegs: usize,
    most_steps: usize,
    budget: &Budget,
) -> Result<Option<Vec<Position>>, Stop> {
    let (board, holes) = (problem.board(), problem.board().holes().len());
    let classes = Classes::new(board, problem.start());
    // For each hole, the jumps that it is the last to settle.
    let mut settled = vec![Vec::new(); holes];
    for &jump in board.jumps() {
        settled[jump.from.max(jump.to).index()].push(jump);
    }
    let (mut found, mut leases) = (Vec::new(), Vec::new());
    let mut open = vec![(0, Position::default(), 0)];
    for step in 0..most_steps {
        let Some((next, position, placed)) = open.pop() else { return Ok(Some(found)) };
        if step % 4096 == 0 {
            budget.spend(256)?;
        }
        if next == holes {
            if classes.allows(position) {
                leases.push(budget.lease::<[Position; 4]>(1)?);
                found.push(position);
            }
            continue;
        }
        for (position, placed) in
            [(position, placed), (position.with(Hole(next as u8)), placed + 1)]
        {
            let can_have_pegs = (placed..placed + holes - next).contains(&pegs);
            if can_have_pegs && !settled[next].iter().any(|jump| jump.is_legal(position)) {
                open.push((next + 1, position, placed));
            }
        }
    }
    Ok(None)
}
