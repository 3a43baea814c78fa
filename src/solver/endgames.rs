//! Exact figures for positions with few pegs, by a depth-first search that remembers what it saw.
//!
//! `count` is far quicker for one large problem. This is quicker for thousands of small ones, since
//! it needs no set-up, and they share their endings.

use rustc_hash::FxHashMap;

use crate::rules::{Hole, Jump, Position, Problem, Target};

/// A table that has grown past this is emptied before the next position, to keep it in the cache.
const KEPT: usize = 400_000;

/// Positions on one board, all played for one goal.
pub(crate) struct Endgames {
    rules: Rules,
    /// For each position that was seen, the chance that uniformly random jumps win.
    chances: FxHashMap<Position, f64>,
    /// The most positions that one question may add to those.
    room: usize,
    forgotten: usize,
}

struct Rules {
    target: Target,
    /// By the hole that they leave.
    jumps: Vec<Vec<Jump>>,
}

impl Endgames {
    /// The problem's start plays no part, and nor does its aim.
    pub fn new(problem: &Problem, room: usize) -> Self {
        let mut jumps = vec![Vec::new(); problem.board().holes().len()];
        problem.board().jumps().iter().for_each(|&jump| jumps[jump.from.index()].push(jump));
        let rules = Rules { target: problem.target(), jumps };
        Self { rules, chances: FxHashMap::default(), room, forgotten: 0 }
    }

    /// The positions that have been searched so far.
    pub fn visited(&self) -> usize {
        self.forgotten + self.chances.len()
    }

    /// The chance that uniformly random jumps win, unless it takes too many positions to tell.
    pub fn random_win(&mut self, pegs: Position) -> Option<f64> {
        if self.chances.len() > KEPT && !self.chances.contains_key(&pegs) {
            self.forgotten += self.chances.len();
            self.chances.clear();
        }
        let most = self.chances.len() + self.room;
        self.rules.chance(pegs, &mut self.chances, most)
    }

    /// Each legal jump, and whether a win is still possible after it.
    pub fn first_jumps(&mut self, pegs: Position) -> Option<Vec<(Jump, bool)>> {
        self.random_win(pegs)?;
        let marked = |jump: Jump| (jump, self.can_win(pegs ^ jump.holes()));
        Some(self.rules.legal(pegs).map(marked).collect())
    }

    /// A win with the fewest moves, if there is a win and it can be found.
    pub fn shortest(&mut self, pegs: Position) -> Option<Vec<Jump>> {
        self.random_win(pegs).filter(|&chance| chance > 0.0)?;
        let (mut jumps, mut place, mut best) = (Vec::new(), (pegs, None), Best::default());
        while let (_, Some(jump)) = self.fewest_moves(place, &mut best) {
            jumps.push(jump);
            place = (place.0 ^ jump.holes(), Some(jump.to));
        }
        Some(jumps)
    }

    /// For a position that the last search came to.
    fn can_win(&self, pegs: Position) -> bool {
        self.rules.target.is_met(pegs)
            || self.chances.get(&pegs).is_some_and(|&chance| chance > 0.0)
    }

    /// The moves that a win still needs, and the jump to play next.
    fn fewest_moves(&self, (pegs, mover): Place, best: &mut Best) -> (usize, Option<Jump>) {
        if let Some(&known) = best.get(&(pegs, mover)) {
            return known;
        }
        let winning = self.rules.legal(pegs).filter(|jump| self.can_win(pegs ^ jump.holes()));
        let ways = winning.map(|jump| {
            let (moves, _) = self.fewest_moves((pegs ^ jump.holes(), Some(jump.to)), best);
            (moves + usize::from(mover != Some(jump.from)), Some(jump))
        });
        let found = ways.min_by_key(|&(moves, _)| moves).unwrap_or((0, None));
        best.insert((pegs, mover), found);
        found
    }
}

/// A position, and the hole of the peg that jumped last.
type Place = (Position, Option<Hole>);
type Best = FxHashMap<Place, (usize, Option<Jump>)>;

impl Rules {
    fn legal(&self, pegs: Position) -> impl Iterator<Item = Jump> {
        let jumps = pegs.holes().flat_map(|peg| &self.jumps[peg.index()]).copied();
        jumps.filter(move |jump| jump.is_legal(pegs))
    }

    fn chance(
        &self,
        pegs: Position,
        known: &mut FxHashMap<Position, f64>,
        most: usize,
    ) -> Option<f64> {
        if let Some(&chance) = known.get(&pegs) {
            return Some(chance);
        } else if pegs.pegs() <= self.target.last_pegs() {
            return Some(f64::from(self.target.is_met(pegs)));
        } else if known.len() >= most {
            return None;
        }
        let (mut sum, mut jumps) = (0.0, 0);
        for jump in self.legal(pegs) {
            sum += self.chance(pegs ^ jump.holes(), known, most)?;
            jumps += 1;
        }
        let chance = sum / f64::from(jumps.max(1));
        known.insert(pegs, chance);
        Some(chance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;
    use crate::rules::arbitrary::{check, problems, some_widened};
    use crate::rules::plain::explore;

    #[test]
    fn the_figures_are_those_of_plain_search() {
        let mut won = 0;
        check(1500, some_widened(problems(16), 25), |problem| {
            let (all, start) = (explore(&problem), problem.start());
            let mut endgames = Endgames::new(&problem, usize::MAX / 2);
            let chance = endgames.random_win(start).unwrap();
            assert!((chance - all[&start].random_win).abs() < 1e-12, "{problem:?}");
            let game = endgames.shortest(start).map(|jumps| Game::of(&problem, &jumps));
            assert_eq!(game.is_some(), all[&start].solutions > 0);
            let Some(game) = game.filter(|game| !game.jumps().is_empty()) else { return };
            assert!(game.is_won());
            assert_eq!(game.moves().count(), all[&start].fewest_moves());
            for (jump, wins) in endgames.first_jumps(start).unwrap() {
                assert_eq!(wins, all[&(start ^ jump.holes())].solutions > 0);
            }
            won += 1;
        });
        assert!(won > 50, "{won}");
    }

    #[test]
    fn a_position_that_is_too_large_gets_no_figure_and_spoils_no_other() {
        let [english, cross] =
            ["english", "cross"].map(crate::notation::built_in).map(Result::unwrap);
        let mut endgames = Endgames::new(&english, 1000);
        assert_eq!(endgames.random_win(english.start()), None);
        let chance = endgames.random_win(cross.start()).unwrap();
        assert!((chance - explore(&cross)[&cross.start()].random_win).abs() < 1e-12);
    }
}
