//! The best score that position classes allow, with the argument in words.

use super::class::Classes;
use crate::rules::{
    Cell, Game, Goal, Hole, Lattice, MarkedPeg, Objective, Position, Problem, Proof, ProofKind,
    Target,
};
use crate::words::counted;

/// The best score that a quick argument allows, and the argument if it rules the goal out.
pub(crate) struct Bound {
    pub score: usize,
    pub proof: Option<Proof>,
}

impl Bound {
    pub fn of(problem: &Problem) -> Self {
        let for_goal = || Self::by(problem, &Classes::new(problem.board(), problem.start()));
        match problem.objective() {
            Objective::Goal(_) => for_goal(),
            Objective::LongestSweep { wanted, .. } => {
                let Self { score, proof } = for_goal();
                Self { score: proof.as_ref().map_or(0, |_| (wanted + score).min(255)), proof }
            }
            Objective::MostPegs { .. } => {
                let start = Game::new(problem.clone());
                Self { score: if start.is_won() { start.score() } else { 0 }, proof: None }
            }
            Objective::Marked { pegs, .. } => {
                let proof =
                    pegs.iter().find_map(|peg| stranded(problem, peg)).or_else(|| for_goal().proof);
                Self { score: proof.is_some().into(), proof }
            }
        }
    }

    /// The bound for the goal alone, from the classes of the start, which serve every goal.
    pub fn by(problem: &Problem, classes: &Classes) -> Self {
        if let Some(proof) = without_a_jump(problem) {
            return Self { score: problem.target().score(problem.start()), proof: Some(proof) };
        }
        if !classes.targets(problem).is_empty() {
            return Self { score: 0, proof: None };
        }
        let argument =
            by_coloring(problem).map_or_else(|| by_parity(problem, classes), |(words, _)| words);
        let (score, conclusion) = match problem.target() {
            Target::OnePeg { .. } => match classes.fewest_pegs() {
                1 => {
                    let holes = problem.board().names(classes.finishes());
                    (1, format!("A last peg could only stand on {holes}."))
                }
                pegs => (pegs, format!("At least {pegs} pegs must remain.")),
            },
            Target::Pattern(_) => {
                let score = fewest_wrong_holes(problem);
                (score, format!("Every game ends with at least {}.", counted(score, "wrong hole")))
            }
        };
        let explanation = format!("{argument} {conclusion}");
        Self { score, proof: Some(Proof { kind: ProofKind::PositionClass, explanation }) }
    }
}

/// No game that misses its pattern has fewer wrong holes than this. A jump flips three holes of
/// that set as it does of the pegs, so the set keeps its class too.
pub(crate) fn fewest_wrong_holes(problem: &Problem) -> usize {
    Classes::new(problem.board(), problem.target().wrong_holes(problem.start())).fewest_pegs()
}

/// The argument for a marked peg that can never get to its hole.
fn stranded(problem: &Problem, peg: MarkedPeg) -> Option<Proof> {
    let (board, kind) = (problem.board(), ProofKind::ExhaustiveSearch);
    let Some(at) = peg.at else {
        return Some(Proof { kind, explanation: "A marked peg has been jumped.".to_owned() });
    };
    let [first, last] = [at, peg.end].map(|hole| board.cell(hole));
    let odd = [("column", first.column - last.column), ("row", first.row - last.row)];
    if let Some((line, apart)) = odd.into_iter().find(|(_, apart)| apart % 2 != 0) {
        let explanation = format!(
            "A jump takes a peg two {line}s on or none, so the peg on {first} is always an even \
             number of {line}s from there. But {last} is {} away.",
            counted(apart.abs(), line)
        );
        return Some(Proof { kind: ProofKind::PositionClass, explanation });
    }
    let (needed, jumps) = (board.jumps_to(peg.end.into())[at.index()], problem.most_jumps());
    let explanation =
        format!("No series of {} or fewer leads from {first} to {last}.", counted(jumps, "jump"));
    needed.is_none_or(|needed| needed > jumps).then_some(Proof { kind, explanation })
}

/// The argument for a start that misses its goal, and is finished as it stands.
fn without_a_jump(problem: &Problem) -> Option<Proof> {
    let (start, target) = (problem.start(), problem.target());
    let (kind, explanation) = if target.is_met(start) {
        return None;
    } else if target.last_pegs() > 1 && problem.most_jumps() == 0 {
        let explanation = format!(
            "Count every peg as 1. The start totals {} and the goal {}. The start is not the goal, and \
             each jump takes one away.",
            start.pegs(),
            target.last_pegs()
        );
        (ProofKind::Pagoda, explanation)
    } else if problem.board().legal_jumps(start).next().is_none() {
        (ProofKind::ExhaustiveSearch, "No jump is possible from the start.".to_owned())
    } else {
        return None;
    };
    Some(Proof { kind, explanation })
}

/// If a proof speaks of colors, that of each hole: 0 for red, 1 for green or 2 for blue.
pub(crate) fn colors_in(proof: &Proof, problem: &Problem) -> Option<Vec<usize>> {
    let (words, colors) = by_coloring(problem)?;
    proof.explanation.starts_with(&words).then_some(colors)
}

/// The argument that a player can check with three crayons, where it is enough, and its colors.
fn by_coloring(problem: &Problem) -> Option<(String, Vec<usize>)> {
    const COLORS: [&str; 3] = ["red", "green", "blue"];
    let board = problem.board();
    let first = board.cell(Hole(0));
    // A triangular board is drawn centered, which stands its stripes upright.
    let stripings: &[_] = match board.lattice() {
        Lattice::Triangular => &[(1, "upright stripes")],
        Lattice::Square | Lattice::Diagonal => &[
            (1, "diagonal stripes that rise to the right"),
            (-1, "diagonal stripes that fall to the right"),
        ],
    };
    stripings.iter().find_map(|&(slope, stripes)| {
        let color = |hole| {
            let Cell { row, column } = board.cell(hole);
            (column - first.column + slope * (row - first.row)).rem_euclid(3) as usize
        };
        if board.jumps().iter().any(|jump| color(jump.from) == color(jump.over)) {
            return None;
        }
        let count = |pegs: Position| [0, 1, 2].map(|c| pegs.holes().filter(|&h| color(h) == c).count());
        let odd_one = |counts: [usize; 3]| {
            (0..3).find(|&c| (0..3).all(|d| d == c || counts[d] % 2 != counts[c] % 2))
        };
        let counts = count(problem.start());
        let ending = match (odd_one(counts), problem.goal()) {
            (odd, Goal::Pattern(pattern)) if odd != odd_one(count(pattern)) => {
                let rule = odd.map_or("they stay all even or all odd".to_owned(), |odd| {
                    format!("{} stays the odd one out", COLORS[odd])
                });
                let [red, green, blue] = count(pattern);
                format!("so {rule}, while the goal's pegs count {red}, {green} and {blue}")
            }
            (None, Goal::Any | Goal::Hole(_)) => {
                "so they stay all even or all odd, while one peg would count 1, 0 and 0".to_owned()
            }
            (Some(last), Goal::Hole(goal)) if last != color(goal) => format!(
                "so {0} stays the odd one out and a last peg must stand on {0}, but {1} is {2}",
                COLORS[last],
                board.cell(goal),
                COLORS[color(goal)]
            ),
            _ => return None,
        };
        let [red, green, blue] = counts;
        let words = format!(
            "Color each row red, green and blue in turn from left to right, so that {first} is red \
             and the colors make {stripes}. The start's pegs count {red} on red, {green} on green and \
             {blue} on blue. Every jump changes all three counts by one, {ending}."
        );
        Some((words, board.holes().map(color).collect()))
    })
}

/// The general argument, for boards where no coloring makes it.
fn by_parity(problem: &Problem, classes: &Classes) -> String {
    let board = problem.board();
    let goal = problem.target().only_position();
    let Some((goal, bit)) =
        goal.and_then(|goal| Some((goal, (classes.start ^ classes.class(goal)).holes().next()?)))
    else {
        return "Some sets of holes keep an odd or an even number of pegs whatever is played, and \
                no single peg matches the start on all of them."
            .to_owned();
    };
    let set: Position =
        board.holes().filter(|h| classes.singles[h.index()].contains(bit)).collect();
    let pegs = (set & problem.start()).pegs();
    format!(
        "Count the pegs on {}. Every jump touches none or two of these holes, so the count, {pegs} \
         at the start, stays {}; the goal needs {}.",
        board.names(set),
        ["even", "odd"][pegs % 2],
        (set & goal).pegs()
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arbitrary::{check, problems, some_widened};
    use crate::rules::plain::explore;

    #[test]
    fn whoever_colors_the_drawn_board_as_told_gets_the_same_counts() {
        let mut triangular = 0;
        check(1500, problems(25), |problem| {
            let Some((words, colors)) = by_coloring(&problem) else { return };
            let board = problem.board();
            let named = words.split_once("so that ").unwrap().1.split(' ').next().unwrap();
            let red = board.hole_at(Cell::named(named).unwrap()).unwrap();
            // How far to the right a hole is drawn, in halves of the distance between two.
            let shift = i32::from(board.lattice() == Lattice::Triangular);
            let x = |cell: Cell| 2 * cell.column - shift * cell.row;
            let slant = 2 * (i32::from(words.contains("rise")) - i32::from(words.contains("fall")));
            let stripe = |hole| x(board.cell(hole)) + slant * board.cell(hole).row;
            let count = |color| {
                let has_it = |&hole: &Hole| (stripe(hole) - stripe(red) - 2 * color) % 3 == 0;
                problem.start().holes().filter(has_it).count()
            };
            let [red, green, blue] = [0, 1, 2].map(count);
            let counts = format!("{red} on red, {green} on green and {blue} on blue");
            assert!(words.contains(&counts), "{words} {problem:?}");
            let shown = |color| {
                problem.start().holes().filter(|hole| colors[hole.index()] == color).count()
            };
            assert_eq!([0, 1, 2].map(shown), [red, green, blue]);
            triangular += shift;
        });
        assert!(triangular > 30, "{triangular}");
    }

    #[test]
    fn the_bound_never_passes_what_plain_search_reaches() {
        let mut tight = 0;
        check(2500, some_widened(problems(14), 25), |problem| {
            let (bound, best) =
                (Bound::of(&problem), explore(&problem)[&problem.start()].best_score);
            assert!(bound.score <= best, "{problem:?}");
            assert_eq!(bound.proof.is_some(), bound.score > 0);
            tight += usize::from(bound.score == best && best > 0);
        });
        assert!(tight > 300, "only {tight} bounds were met");
    }
}
