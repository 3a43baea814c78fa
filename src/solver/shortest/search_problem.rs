//! A problem as the searches for its fewest moves play it: peg by peg, and from either end.

use crate::machinery::bits::Bits;
use crate::machinery::class::Classes;
use crate::machinery::graph::{PositionGraph, Toward};
use crate::machinery::ids::{LineId, LineSet, lines_of};
use crate::machinery::lines::View;
use crate::machinery::places::Places;
use crate::machinery::symmetry::Symmetry;
use crate::rules::{Game, Hole, Position, Problem};

/// So many marked pegs fit in the room that a node has to spare.
pub(crate) const MOST_MARKED: usize = 4;

/// Where the marked pegs stand. It stays at its default if there are none.
pub(super) type Marks = Places<MOST_MARKED>;

pub(super) struct SearchProblem<const H: usize, const L: usize> {
    pub original: Problem,
    /// It keeps a position's images apart, so that a peg can be followed from hole to hole.
    pub graph: PositionGraph<H, L>,
    pub start: Bits<H>,
    /// Those of the start's position class.
    pub targets: Vec<Bits<H>>,
    /// The jumps of every winning game.
    pub jumps: usize,
    /// At the start and at the goal.
    pub marks: [Marks; 2],
    marked: usize,
    /// For each hole, the lines that end in it, and those that pass over it.
    ends: Vec<Bits<L>>,
    middles: Vec<Bits<L>>,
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
    pub marks: Marks,
}

impl<const H: usize> Opening<H> {
    pub fn of(game: &Game, moves: usize) -> Self {
        let jumps = game.moves().take(moves).map(<[_]>::len).sum();
        let lines = lines_of(game.problem().board(), &game.jumps()[..jumps]);
        let marked = game.problem().aim().marked().after(&game.jumps()[..jumps]);
        let marks = Marks::of(marked.iter().flat_map(|peg| peg.at));
        Self { lines, moves: moves as u8, pegs: game.positions()[jumps].into(), marks }
    }
}

/// A position just after a jump, or after an undone jump.
#[derive(Clone, Copy)]
pub(super) struct Landing<const H: usize, const L: usize> {
    pub pegs: Bits<H>,
    pub view: View<L>,
    pub marks: Marks,
    /// Where the peg now stands.
    pub hole: Hole,
}

impl<const H: usize, const L: usize> SearchProblem<H, L> {
    pub fn new(problem: &Problem) -> Self {
        let (board, start) = (problem.board(), problem.start());
        let graph = PositionGraph::new(board, vec![Symmetry::identity()]);
        let mut ends = vec![Bits::EMPTY; board.holes().len()];
        let mut middles = ends.clone();
        for (index, line) in graph.lines.all.iter().enumerate() {
            middles[usize::from(line.holes[1])] ^= Bits::single(index);
            for end in [line.holes[0], line.holes[2]] {
                ends[usize::from(end)] ^= Bits::single(index);
            }
        }
        let targets = Classes::new(board, start).targets(problem);
        let marked = problem.aim().marked().iter();
        Self {
            original: problem.clone(),
            start: start.into(),
            targets: targets.into_iter().map(Bits::from).collect(),
            jumps: problem.most_jumps(),
            marks: [
                Marks::of(marked.clone().flat_map(|peg| peg.at)),
                Marks::of(marked.clone().map(|peg| peg.end)),
            ],
            marked: marked.count(),
            ends,
            middles,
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
    pub fn lines(
        &self,
        toward: Toward,
        view: View<L>,
        marks: Marks,
        mover: Option<Hole>,
    ) -> LineSet<L> {
        let mut all = toward.lines(view).0;
        if self.marked > 0 {
            all = marks.holes().iter().fold(all, |all, hole| all & !self.middles[hole.index()]);
        }
        LineSet(mover.map_or(all, |hole| all & self.ends[hole.index()]))
    }

    /// How many marked pegs are not in their last holes. Each needs a move.
    #[inline(always)]
    pub fn strays(&self, marks: Marks) -> u32 {
        let pairs = marks.holes().into_iter().zip(self.marks[1].holes()).take(self.marked);
        pairs.filter(|(at, end)| at != end).count() as u32
    }

    /// Plays or undoes a line's jump. Either way, a peg goes from one end to the other.
    #[inline(always)]
    pub fn along(&self, line: LineId, pegs: Bits<H>, view: View<L>, marks: Marks) -> Landing<H, L> {
        let [first, _, last] = self.graph.lines.all[line.index()].holes;
        Landing {
            pegs: pegs ^ self.graph.lines.flips(line),
            view: view ^ self.changes[line.index()],
            marks: if self.marked > 0 { marks.exchanged(Hole(first), Hole(last)) } else { marks },
            hole: Hole(if pegs.contains(first.into()) { last } else { first }),
        }
    }
}
