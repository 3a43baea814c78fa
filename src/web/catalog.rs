//! What the page says of a problem before it is played, and the problems with an aim that it offers.

use crate::machinery::bound::Bound;
use crate::notation::BoardOptions;
use crate::rules::{Aim, Game, Problem};
use crate::solver::Endgames;

/// The built-in problems whose shortest games take the solver too long to prove while a player waits.
const FEWEST_MOVES: [(&str, usize); 7] = [
    ("english", 18),
    ("european", 20),
    ("french", 20),
    ("diamond", 8),
    ("asymmetric", 18),
    ("french-pair", 22),
    ("diamond41", 26),
];
/// A start is searched if it has so few pegs, for so many positions.
const MOST_PEGS: usize = 20;
const ROOM: usize = 400_000;

#[derive(Debug, PartialEq, serde::Serialize)]
pub(super) struct Grade {
    /// From 1 to 5, unless the problem is known to be impossible.
    difficulty: Option<usize>,
    fewest_moves: Option<usize>,
}

impl Grade {
    /// Each step of difficulty divides the chance that random jumps win by 100. Where that is not
    /// at hand, the pegs decide.
    pub fn of(problem: &Problem, built_in: &[Problem]) -> Self {
        let (start, mut endgames) = (problem.start(), Endgames::new(problem, ROOM));
        let is_small = start.pegs() <= MOST_PEGS && problem.aim() == Aim::Goal;
        let chance = is_small.then(|| endgames.random_win(start)).flatten();
        let steps = match chance {
            Some(chance) => [1e-2, 1e-4, 1e-6, 1e-8].iter().filter(|&&step| chance < step).count(),
            None => [5, 15, 25, 33].iter().filter(|&&step| start.pegs() > step).count(),
        };
        let is_impossible = chance == Some(0.0) || Bound::of(problem).proof.is_some();
        let shortest = chance.and_then(|_| endgames.shortest(start));
        let name = built_in.iter().find(|other| other.is_same_as(problem)).map(Problem::name);
        let known = FEWEST_MOVES.iter().find(|row| Some(row.0) == name).map(|&(_, moves)| moves);
        Self {
            difficulty: (!is_impossible).then_some(steps + 1),
            fewest_moves: shortest.map(|jumps| Game::moves_of(&jumps).count()).or(known),
        }
    }
}

/// The solver settles each of these in a moment. The page waits for them, so they are made from the
/// built-in problems that are read already.
pub(super) fn challenges(built_in: &[Problem]) -> Vec<Problem> {
    let challenge = |[name, board, empty, goal, aim]: [&str; 5]| {
        let [name, empty, goal, aim] = [name, empty, goal, aim].map(|text| Some(text.to_owned()));
        let is_marked = aim.as_ref().is_some_and(|aim| aim.contains(':'));
        let (objective, marked) = if is_marked { (None, aim) } else { (aim, None) };
        let options = BoardOptions { name, empty, goal, objective, marked, ..Default::default() };
        let board = built_in.iter().find(|problem| problem.name() == board);
        board.and_then(|board| options.apply(board).ok()).expect("a test reads them all")
    };
    let all = [
        ["Fool’s triangle", "triangle", "a1", "any", "most-pegs"],
        ["Fool’s solitaire", "english", "d4", "any", "most-pegs"],
        ["Short sweep", "triangle", "a1", "any", "longest-sweep"],
        ["Long sweep", "triangle21", "c5", "a1", "longest-sweep"],
        ["Round trip", "english", "d4", "d1", "d1:d1"],
        ["Beasley’s exchange", "european", "d4", "a4,g4", "a4:g4,g4:a4"],
    ];
    all.map(challenge).into()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::notation::{built_in, built_in_names};
    use crate::solver::{Limits, fewest_moves, solve};

    #[test]
    fn boards_are_graded_and_every_challenge_can_be_won() {
        let all = Vec::from_iter(built_in_names().flat_map(built_in));
        let grade = |name| {
            let Grade { difficulty, fewest_moves } = Grade::of(&built_in(name).unwrap(), &all);
            (difficulty, fewest_moves)
        };
        assert_eq!(grade("cross"), (Some(1), Some(5)));
        assert_eq!(grade("triangle"), (Some(2), Some(10)));
        assert_eq!(grade("triangle21"), (Some(3), Some(10)));
        assert_eq!(grade("english"), (Some(4), Some(18)));
        assert_eq!(grade("wiegleb"), (Some(5), None));
        assert_eq!(grade("french-center"), (None, None));
        for problem in challenges(&all) {
            let answer = solve(&problem, &Limits::default());
            assert!(answer.game.is_won() && answer.proven, "{}", problem.name());
        }
    }

    #[test]
    #[ignore = "it takes a minute"]
    fn the_fewest_moves_are_those_that_the_solver_proves() {
        for (name, moves) in FEWEST_MOVES {
            let limits = Limits { time: Duration::MAX, ..Limits::default() };
            let answer = fewest_moves(&built_in(name).unwrap(), &limits);
            assert_eq!((answer.game.moves().count(), answer.proven), (moves, true), "{name}");
        }
    }
}
