//! Each aim against a plain search that follows every peg, on random small boards.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::rules::arbitrary::{check, one_peg_problems, scaled, some_widened, with_pattern};
use crate::rules::plain::explore;
use crate::rules::{
    Aim, Game, Goal, Hole, Lattice, MarkedPegs, Outcome, Position, Problem, ProofKind,
};
use crate::solver::limits::Tuning;
use crate::solver::search::solve_within;
use crate::solver::{Analysis, Limits, Monitor, analyze, fewest_moves, solve};

/// The tuning that ships, and one under which even small boards drop positions and learn pagodas.
/// On a wide board each pagoda takes too long for that.
fn tunings(problem: &Problem) -> [Limits; 2] {
    let free_pagodas = if problem.board().holes().len() > 128 { 0 } else { 4 };
    [Tuning::default(), Tuning { first_width: 1, free_pagodas }].map(|tuning| Limits {
        tuning,
        time: Duration::MAX,
        ..Limits::default()
    })
}

/// Problems with any kind of goal, most of which can be met.
fn problems() -> impl Strategy<Value = Problem> {
    let winnable = (one_peg_problems(16), any::<Index>(), any::<bool>()).prop_filter_map(
        "no win",
        |(problem, pick, is_free)| {
            let ends =
                BTreeSet::from_iter(explore(&problem).into_keys().filter(|end| end.pegs() == 1));
            let end = *ends.iter().nth(pick.index(ends.len().max(1)))?;
            problem.with(problem.start(), if is_free { Goal::Any } else { Goal::exactly(end) }).ok()
        },
    );
    some_widened(
        prop_oneof![1 => one_peg_problems(16), 3 => winnable, 3 => with_pattern(one_peg_problems(16))],
        11,
    )
}

/// A position, where the marked pegs stand, where the last jump landed, and the jumps of its move.
type State = (Position, Vec<Hole>, Option<Hole>, usize);

/// Every state that keeps these pegs on the board, with the fewest moves that lead to it.
fn plain_states(problem: &Problem, marked: Vec<Hole>) -> BTreeMap<State, usize> {
    let mut level = BTreeMap::from([((problem.start(), marked, None, 0), 0)]);
    let mut all = BTreeMap::new();
    while !level.is_empty() {
        all.extend(level.clone());
        for ((position, marked, landed, sweep), moves) in std::mem::take(&mut level) {
            for jump in
                problem.board().legal_jumps(position).filter(|jump| !marked.contains(&jump.over))
            {
                let marked =
                    marked.iter().map(|&at| if at == jump.from { jump.to } else { at }).collect();
                let (sweep, moves) =
                    if landed == Some(jump.from) { (sweep + 1, moves) } else { (1, moves + 1) };
                let known = level
                    .entry((position ^ jump.holes(), marked, Some(jump.to), sweep))
                    .or_insert(moves);
                *known = moves.min(*known);
            }
        }
    }
    all
}

/// Checks an answer in full, and that one which is cut short keeps the truth within its bounds.
fn check_best(problem: &Problem, best: Option<usize>) {
    for limits in tunings(problem) {
        let answer = solve(problem, &limits);
        assert_eq!((answer.game.measure(), answer.upper_bound), (best, best), "{problem:?}");
        assert_eq!(answer.outcome.proof().is_none(), best.is_some(), "{problem:?}");
        assert!(answer.stop.is_none() && (answer.proven || best.is_none()), "{problem:?}");
        for positions in [0, 30, 300] {
            let answer = solve_within(
                problem,
                positions,
                &Limits { monitor: Monitor::default(), ..limits.clone() },
            );
            assert!(answer.game.measure() <= best, "{problem:?}");
            assert!(answer.upper_bound.is_none_or(|bound| Some(bound) >= best), "{problem:?}");
            assert!(!answer.proven || answer.game.measure() == best, "{problem:?}");
        }
    }
}

#[test]
fn the_longest_sweep_is_that_of_plain_search() {
    let mut long = Vec::new();
    check(scaled(1500), problems(), |problem| {
        let states = plain_states(&problem, Vec::new()).into_keys();
        let best = states.filter(|state| problem.goal().is_met(state.0)).map(|state| state.3).max();
        check_best(&problem.with_aim(Aim::LongestSweep { at_least: None }).unwrap(), best);
        long.extend((best > Some(2)).then(|| problem.board().lattice()));
    });
    assert!(Lattice::ALL.iter().all(|lattice| long.contains(lattice)), "{long:?}");
}

#[test]
fn the_most_pegs_are_those_of_plain_search() {
    let mut deep = Vec::new();
    check(scaled(1500), some_widened(one_peg_problems(20), 11), |problem| {
        let is_stuck = |&position: &Position| problem.board().legal_jumps(position).count() == 0;
        let best = explore(&problem).into_keys().filter(is_stuck).map(Position::pegs).max();
        check_best(&problem.with_aim(Aim::MostPegs { at_least: None }).unwrap(), best);
        deep.extend(
            (best < Some(problem.start().pegs().saturating_sub(4)))
                .then(|| problem.board().lattice()),
        );
    });
    assert!(Lattice::ALL.iter().all(|lattice| deep.contains(lattice)), "{deep:?}");
}

/// Some of the goal's holes are each given a peg, nearly always one that could get there.
fn marked_problems() -> impl Strategy<Value = Problem> {
    (problems(), vec((any::<[Index; 2]>(), 0..12), 1..=5)).prop_filter_map(
        "no pair",
        |(problem, picks)| {
            let (board, mut pairs) = (problem.board(), Vec::<(Hole, Hole)>::new());
            for ([first, last], roll) in picks.into_iter().take(problem.goal().pegs()) {
                let end = *last.get(&Vec::from_iter(problem.target().holes().holes()));
                let distances = board.jumps_to(end.into());
                let pegs = Vec::from_iter(
                    problem
                        .start()
                        .holes()
                        .filter(|peg| roll == 0 || distances[peg.index()].is_some()),
                );
                let start = pegs.get(first.index(pegs.len().max(1))).copied();
                let is_new =
                    |&start: &Hole| pairs.iter().all(|pair| pair.0 != start && pair.1 != end);
                pairs.extend(start.filter(is_new).map(|start| (start, end)));
            }
            problem.with_aim(Aim::Marked(MarkedPegs::new(&pairs).ok()?)).ok()
        },
    )
}

fn plain_fewest_moves(problem: &Problem) -> Option<usize> {
    let (starts, ends): (_, Vec<_>) =
        problem.aim().marked().iter().map(|peg| (peg.at.unwrap(), peg.end)).unzip();
    let states = plain_states(problem, starts).into_iter();
    states
        .filter(|(state, _)| problem.goal().is_met(state.0) && state.1 == ends)
        .map(|(_, moves)| moves)
        .min()
}

#[test]
fn marked_pegs_are_decided_as_by_plain_search_and_in_as_few_moves() {
    let (mut searched, mut longer, mut lattices) = (0, 0, Vec::new());
    check(scaled::<u32>(4000).max(1000), marked_problems(), |problem| {
        let (fewest, unmarked) =
            (plain_fewest_moves(&problem), &explore(&problem.plain())[&problem.start()]);
        for limits in tunings(&problem) {
            let answer = solve(&problem, &limits);
            assert_eq!(
                [answer.game.is_won(), answer.outcome == Outcome::Solved],
                [fewest.is_some(); 2],
                "{problem:?}"
            );
            assert_eq!(answer.outcome.proof().is_some(), fewest.is_none(), "{problem:?}");
            let kind = answer.outcome.proof().map(|proof| proof.kind);
            searched +=
                usize::from(kind == Some(ProofKind::ExhaustiveSearch) && unmarked.solutions > 0);
            if fewest.is_some() && problem.aim().marked().iter().count() <= 4 {
                let shortest = fewest_moves(&problem, &limits);
                assert!(shortest.game.is_won() && shortest.proven, "{problem:?}");
                assert_eq!(Some(shortest.game.moves().count()), fewest, "{problem:?}");
                longer += usize::from(fewest > Some(unmarked.fewest_moves()));
                lattices.push(problem.board().lattice());
            }
        }
    });
    assert!(searched > 100 && longer > 20, "{searched} and {longer}");
    assert!(Lattice::ALL.iter().all(|lattice| lattices.contains(lattice)));
}

#[test]
fn an_analysis_blames_the_jump_after_which_the_marked_pegs_cannot_get_home() {
    let mut blamed = 0;
    check(scaled::<u32>(2000).max(400), marked_problems(), |problem| {
        let game = Game::new(problem).played_while(|_| true);
        if let Analysis::Mistake { jump, .. } = analyze(&game, &tunings(game.problem())[0]) {
            let is_winnable = |rest: Problem| {
                rest.aim().marked().iter().all(|peg| peg.at.is_some())
                    && plain_fewest_moves(&rest).is_some()
            };
            assert_eq!(
                [jump - 1, jump].map(|jumps| is_winnable(game.problem_after(jumps))),
                [true, false]
            );
            blamed += 1;
        }
    });
    assert!(blamed > 30, "{blamed}");
}
