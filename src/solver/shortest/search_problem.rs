//! A problem as the searches for its fewest moves play it: peg by peg, and from either end.

use crate::machinery::bits::Bits;
use crate::machinery::class::Classes;
use crate::machinery::graph::{PositionGraph, Toward};
use crate::machinery::ids::{LineId, LineSet, lines_of};
use crate::machinery::lines::View;
use crate::machinery::symmetry::Symmetry;
use crate::rules::{Game, Hole, Position, Problem};

pub(super) struct SearchProblem<const H: usize, const L: usize> {
    pub original: Problem,
    /// It keeps a position's images apart, so that a peg can be followed from hole to hole.
    pub graph: PositionGraph<H, L>,
    pub start: Bits<H>,
    /// Those of the start's position class.
    pub targets: Vec<Bits<H>>,
    /// The jumps of every winning game.
    pub jumps: usize,
    /// For each hole, the lines that end in it.
    ends: Vec<Bits<L>>,
    /// For each line, what a jump along it changes in a view.
    changes: Vec<View<L>>,
}

/// The first moves of a game, which a search goes on from.
#[derive(Clone)]
pub(super) struct Opening<const H: usize> {
    pub lines: Vec<LineId>,
    pub moves: u8,
    /// The position after them.
    pub pegs: Bits<H>,
}

impl<const H: usize> Opening<H> {
    pub fn of(game: &Game, moves: usize) -> Self {
        let jumps = game.moves().take(moves).map(<[_]>::len).sum();
        let lines = lines_of(game.problem().board(), &game.jumps()[..jumps]);
        Self { lines, moves: moves as u8, pegs: game.positions()[jumps].into() }
    }
}

/// A position just after a jump, or after an undone jump.
#[derive(Clone, Copy)]
pub(super) struct Landing<const H: usize, const L: usize> {
    pub pegs: Bits<H>,
    pub view: View<L>,
    /// Where the peg now stands.
    pub hole: Hole,
}

impl<const H: usize, const L: usize> SearchProblem<H, L> {
    pub fn new(problem: &Problem) -> Self {
        let (board, start) = (problem.board(), problem.start());
        let graph = PositionGraph::new(board, vec![Symmetry::identity()]);
        let mut ends = vec![Bits::EMPTY; board.holes().len()];
        for (index, line) in graph.lines.all.iter().enumerate() {
            for end in [line.holes[0], line.holes[2]] {
                ends[usize::from(end)] ^= Bits::single(index);
            }
        }
        let targets = Classes::new(board, start).targets(problem);
        Self {
            original: problem.clone(),
            start: start.into(),
            targets: targets.into_iter().map(Bits::from).collect(),
            jumps: problem.most_jumps(),
            ends,
            changes: graph.lines.changes(),
            graph,
        }
    }

    /// Where a search in this direction is heading.
    pub fn destinations(&self, toward: Toward) -> Vec<Position> {
        match toward {
            Toward::Goal => self.targets.iter().map(|&target| target.into()).collect(),
            Toward::Start => vec![self.start.into()],
        }
    }

    /// The line whose jump leads from one position to the other.
    pub fn line_between(&self, before: Bits<H>, after: Bits<H>) -> Option<LineId> {
        self.graph.lines.all.iter().position(|line| line.pegs == before ^ after).map(LineId::new)
    }

    /// The lines along which the peg in a hole can go on, or any peg if no hole is given.
    #[inline(always)]
    pub fn lines(&self, toward: Toward, view: View<L>, mover: Option<Hole>) -> LineSet<L> {
        let all = toward.lines(view);
        mover.map_or(all, |hole| LineSet(all.0 & self.ends[hole.index()]))
    }

    /// Plays or undoes a line's jump. Either way, a peg goes from one end to the other.
    #[inline(always)]
    pub fn along(&self, line: LineId, pegs: Bits<H>, view: View<L>) -> Landing<H, L> {
        let [first, _, last] = self.graph.lines.all[line.index()].holes;
        Landing {
            pegs: pegs ^ self.graph.lines.flips(line),
            view: view ^ self.changes[line.index()],
            hole: Hole(if pegs.contains(first.into()) { last } else { first }),
        }
    }
}
