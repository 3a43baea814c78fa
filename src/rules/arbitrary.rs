//! Random problems and games for property tests, which shrink to a small case when a test fails.
//!
//! The tests from outside include this file too, so it uses only the public rules.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::rules::{Board, Cell, Game, Goal, Lattice, Position, Problem};

/// Runs a test on so many values, which are the same every time. A test may count what it met.
pub fn check<S: Strategy>(cases: u32, values: S, test: impl FnMut(S::Value)) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        max_shrink_iters: 2000,
        ..ProptestConfig::default()
    };
    let test = RefCell::new(test);
    let run = |value| {
        test.borrow_mut()(value);
        Ok(())
    };
    if let Err(failure) = TestRunner::new(config).run(&values, run) {
        panic!("{failure}");
    }
}

/// A number of cases, or of things that they must meet, for a test that takes long. It holds in full
/// where `PEGLAB_THOROUGH` is set, as in CI, and is a tenth elsewhere.
pub fn scaled<N: From<u16>>(full: u16) -> N {
    N::from(if std::env::var_os("PEGLAB_THOROUGH").is_some() { full } else { full / 10 })
}

/// Problems of up to so many cells, with any kind of goal.
pub fn problems(cells: usize) -> impl Strategy<Value = Problem> {
    prop_oneof![2 => one_peg_problems(cells), 1 => with_pattern(one_peg_problems(cells))]
}

/// Problems on any lattice: whole, lopsided or with gaps, and often with a symmetric start.
pub fn one_peg_problems(cells: usize) -> impl Strategy<Value = Problem> {
    let width = prop_oneof![7 => 1..=cells.isqrt() + 1, 1 => 1..=cells.min(Board::MAX_SIDE)];
    let lattice = select(&[Lattice::Square, Lattice::Triangular, Lattice::Diagonal]);
    // Each cell rolls for a hole and for a peg. Low rolls give neither, so a board shrinks.
    let rolls = vec([0..100, 0..100], cells);
    let (gaps, empties) = (select(&[25, 10, 0, 0]), select(&[0, 25, 33]));
    let parts = (width, 0..2_usize, lattice, rolls, gaps, empties, any::<[Index; 3]>());
    parts.prop_filter_map(
        "no peg",
        move |(width, shorter, lattice, rolls, gaps, empties, picks)| {
            let height = (cells / width).saturating_sub(shorter).max(1);
            let kept: Vec<_> =
                (0..width * height).filter(|&at| rolls[at % cells][0] >= gaps).collect();
            let cell = |at: &usize| Cell::new((at / width) as i32, (at % width) as i32);
            let board = Board::new(lattice, kept.iter().map(cell)).ok()?;
            let holes: Vec<_> = board.holes().collect();
            let (vacancy, other) = (*picks[0].get(&holes), *picks[1].get(&holes));
            let pegs = board.holes().zip(kept).filter(|(_, at)| rolls[at % cells][1] >= empties);
            let start: Position = pegs.map(|(hole, _)| hole).collect();
            let start = if empties == 0 { start.without(vacancy) } else { start };
            let goal = *picks[2].get(&[Goal::Any, Goal::Hole(vacancy), Goal::Hole(other)]);
            Problem::new("random", board, start, goal).ok()
        },
    )
}

/// The same starts, with a pattern that can be reached, or is of the start's class, or is anything.
pub fn with_pattern(problems: impl Strategy<Value = Problem>) -> impl Strategy<Value = Problem> {
    let parts = (problems, 0..8, any::<[Index; 2]>(), vec(any::<Index>(), 64));
    parts.prop_map(|(problem, kind, [length, line], picks)| {
        let (board, start) = (problem.board(), problem.start());
        let jumps = (length.index(start.pegs()) + start.pegs() / 3).min(start.pegs().max(2) - 2);
        let reached = played(&problem, picks.iter().cycle().take(jumps)).position();
        let scattered =
            board.holes().zip(picks.iter().cycle()).filter(|(_, pick)| pick.index(4) == 3);
        let pattern = match kind {
            0 => board.full() ^ start,
            1 => scattered.map(|(hole, _)| hole).collect(),
            2..=4 if !board.jumps().is_empty() => {
                let jump = line.get(board.jumps());
                reached ^ Position::from_iter([jump.from, jump.over, jump.to])
            }
            _ => reached,
        };
        problem.with(start, Goal::exactly(pattern)).unwrap_or_else(|_| problem.clone())
    })
}

/// The same, but one in so many lies below a block of empty holes that no peg can get to. The board
/// is then wide, and the game crosses from one word of a position into another.
pub fn some_widened(
    problems: impl Strategy<Value = Problem>,
    one_in: u32,
) -> impl Strategy<Value = Problem> {
    (problems, 1..=one_in, 0..3_usize).prop_map(move |(problem, roll, size)| {
        if roll < one_in {
            return problem;
        }
        let (small, holes) = (problem.board(), problem.board().holes().len());
        let extra = [129, 192 - holes / 2, Board::MAX_HOLES - holes][size] as i32;
        let moved = |hole| Cell::new(small.cell(hole).row + 20, small.cell(hole).column);
        let block = (0..extra).map(|i| Cell::new(i / 16, i % 16));
        let board = Board::new(small.lattice(), block.chain(small.holes().map(moved))).unwrap();
        let on_board = |pegs: Position| -> Position {
            pegs.holes().map(|hole| board.hole_at(moved(hole)).unwrap()).collect()
        };
        let goal =
            problem.goal().position().map_or(Goal::Any, |pegs| Goal::exactly(on_board(pegs)));
        Problem::new("wide", board.clone(), on_board(problem.start()), goal).unwrap()
    })
}

/// Random jumps, up to one of these numbers of them.
pub fn games(
    problems: impl Strategy<Value = Problem>,
    jumps: &'static [usize],
) -> impl Strategy<Value = Game> {
    (problems, select(jumps), vec(any::<Index>(), 64))
        .prop_map(|(problem, jumps, picks)| played(&problem, picks.iter().cycle().take(jumps)))
}

fn played<'a>(problem: &Problem, picks: impl Iterator<Item = &'a Index>) -> Game {
    let (board, mut game) = (problem.board(), Game::new(problem.clone()));
    for pick in picks {
        let legal: Vec<_> = game.legal_jumps().collect();
        if legal.is_empty() {
            break;
        }
        game.play(board.cell(pick.get(&legal).from), board.cell(pick.get(&legal).to)).unwrap();
    }
    game
}
