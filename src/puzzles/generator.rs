//! Finds puzzles by playing backward from the goal, so that each can be won.
//!
//! A *pass* is a beam search. It undoes a jump in each of its positions, and keeps the results that
//! are compact and have few winning first jumps, or *keys*. It grades those exactly, and the ones of the
//! right level become candidates. Passes grow until one is good, or the work allowed for it is spent.
//!
//! Work is counted in positions and never in seconds, so a seed gives the same puzzles everywhere.

use rustc_hash::FxHashSet;

use super::figures::Figures;
use super::flaws::{ALIKE, SEVERAL_KEYS, flaws};
use super::{Level, Settings};
use crate::evolution::Dice;
use crate::rules::{Game, Jump, Position, Problem};
use crate::solver::{Endgames, Monitor};
use crate::sorting::sort_by_key;

const FIRST_WIDTH: usize = 2;
const MOST_DOUBLINGS: usize = 14;
/// The positions that are spent on finding a better puzzle.
const SHORT_SEARCH: usize = 600_000;
/// Those that are spent on finding any at all, or an expert's with one key.
const LONG_SEARCH: usize = 6_000_000;
/// If grading a start takes more positions than this, later passes keep to fewer pegs.
const COSTLY: usize = 100_000;
/// If it takes more than this, it is given up.
const ROOM: usize = 3_000_000;
/// How many more pegs than its level needs a puzzle may get, for variety.
const SPARE_PEGS: usize = 4;
/// A start that is near one of so many first positions of an earlier answer is too like that puzzle.
const OPENING: usize = 3;

struct Candidate {
    pegs: Position,
    flaws: usize,
    is_alike: bool,
}

impl Candidate {
    fn points(&self) -> usize {
        self.flaws + if self.is_alike { ALIKE } else { 0 }
    }
}

/// It gives a shortest win of each puzzle, until it finds no further one.
pub(super) struct Generator<'a> {
    problem: &'a Problem,
    settings: &'a Settings,
    monitor: &'a Monitor,
    dice: Dice,
    figures: Figures,
    endgames: Endgames,
    candidates: Vec<Candidate>,
    /// The canonical form of every candidate that there has been.
    seen: FxHashSet<Position>,
    /// The puzzles so far, and the first positions of their answers, in every view.
    taken: FxHashSet<Position>,
    openings: Vec<Position>,
    /// The points that a puzzle may have. They rise whenever a full search finds nothing so good.
    tolerated: usize,
    /// The most pegs that a pass may go to.
    largest: usize,
    undone_jumps: usize,
    /// Whether some pass has dropped nothing, and so has seen every puzzle.
    pub has_seen_all: bool,
    /// Whether some start was too large to grade.
    pub has_overflowed: bool,
}

impl Iterator for Generator<'_> {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let (began, Settings { level, min_pegs, .. }) = (self.work(), *self.settings);
        let least = (self.problem.goal().pegs() + level.jumps()).max(min_pegs);
        let size = least + self.dice.below(SPARE_PEGS + 1);
        for round in 0.. {
            if self.has_seen_all || !self.can_go_on(began) {
                break;
            }
            let width = FIRST_WIDTH << round.min(MOST_DOUBLINGS);
            self.pass(width, (size + round / 4).min(self.largest), began);
            if self.best().is_some_and(|best| best.points() <= self.tolerated) {
                break;
            }
        }
        let best = self.best().filter(|_| !self.monitor.is_cancelled())?;
        let pegs = best.pegs;
        self.tolerated = self.tolerated.max(best.points());
        let puzzle = self.problem.with(pegs, self.problem.goal()).ok()?;
        let game = Game::of(&puzzle, &self.endgames.shortest(pegs)?);
        self.take(&game);
        Some(game)
    }
}

impl<'a> Generator<'a> {
    pub fn new(
        problem: &'a Problem,
        settings: &'a Settings,
        seed: u64,
        monitor: &'a Monitor,
    ) -> Self {
        Self {
            problem,
            settings,
            monitor,
            dice: Dice::new(seed),
            figures: Figures::new(problem),
            endgames: Endgames::new(problem, ROOM),
            candidates: Vec::new(),
            seen: FxHashSet::default(),
            taken: FxHashSet::default(),
            openings: Vec::new(),
            tolerated: 1,
            largest: settings.max_pegs,
            undone_jumps: 0,
            has_seen_all: false,
            has_overflowed: false,
        }
    }

    fn work(&self) -> usize {
        self.endgames.visited() + self.undone_jumps
    }

    fn can_go_on(&self, began: usize) -> bool {
        let spent = self.work() - began;
        let is_wanting = || self.candidates.iter().all(|one| one.flaws >= SEVERAL_KEYS);
        !self.monitor.is_cancelled()
            && (spent < SHORT_SEARCH || spent < LONG_SEARCH && is_wanting())
    }

    /// Of those that are good enough, the latest. To take the very best would give every seed the same.
    fn best(&self) -> Option<&Candidate> {
        self.candidates.iter().rev().min_by_key(|candidate| candidate.points().max(self.tolerated))
    }

    fn take(&mut self, game: &Game) {
        let images: Vec<_> = self.figures.images(game.problem().start()).collect();
        let opening = game.positions().iter().take(OPENING);
        let opening: Vec<_> = opening.flat_map(|&pegs| self.figures.images(pegs)).collect();
        self.candidates.retain(|candidate| !images.contains(&candidate.pegs));
        for Candidate { pegs, is_alike, .. } in &mut self.candidates {
            *is_alike |= is_like_any(*pegs, &opening);
        }
        self.taken.extend(images);
        self.openings.extend(opening);
    }

    fn pass(&mut self, width: usize, size: usize, began: usize) {
        let (target, level) = (self.problem.target(), self.settings.level);
        let mut layer =
            Vec::from_iter(target.positions().into_iter().map(|pegs| (pegs, Vec::new())));
        let mut is_whole = true;
        // Each pass dislikes other holes, and so goes its own way.
        let dislikes: Vec<_> =
            self.problem.board().holes().map(|_| 5.0 * self.dice.fraction()).collect();
        for _ in target.last_pegs()..size {
            let earlier = self.earlier(&layer, &dislikes);
            layer.clear();
            for pegs in earlier {
                if layer.len() == width {
                    is_whole = false;
                    break;
                }
                let Some(chance) = self.grade(pegs) else { return };
                // A chance is the mean of those one jump on, so a puzzle always has a jump to a
                // position that is no harder. The harder ones can thus be dropped.
                if chance >= level.least_chance() {
                    let first_jumps = self.endgames.first_jumps(pegs).expect("it is graded");
                    if Level::clearly_of(chance) == Some(level) {
                        self.consider(pegs, &first_jumps);
                    }
                    let keys =
                        first_jumps.into_iter().filter_map(|(jump, wins)| wins.then_some(jump));
                    layer.push((pegs, keys.collect()));
                }
                if !self.can_go_on(began) {
                    return;
                }
            }
        }
        self.has_seen_all = is_whole && (size == self.settings.max_pegs || layer.is_empty());
    }

    /// The chance that random jumps win, unless the pass should go no further.
    fn grade(&mut self, pegs: Position) -> Option<f64> {
        let (before, chance) = (self.work(), self.endgames.random_win(pegs));
        self.has_overflowed |= chance.is_none();
        if self.work() - before > COSTLY
            && pegs.pegs() > self.settings.min_pegs.max(self.problem.goal().pegs() + 1)
        {
            self.largest = pegs.pegs() - 1;
            return None;
        }
        chance
    }

    /// The positions one jump before some others, each in one view only, the most promising first.
    fn earlier(&mut self, layer: &[(Position, Vec<Jump>)], dislikes: &[f64]) -> Vec<Position> {
        let (mut ranked, mut distinct) = (Vec::new(), FxHashSet::default());
        for &(later, ref keys) in layer {
            for jump in self.problem.board().jumps().iter().filter(|jump| later.contains(jump.to)) {
                let pegs = later ^ jump.holes();
                if jump.is_legal(pegs) {
                    // A winning jump that this one does not touch can be played before it as well.
                    let other_keys =
                        keys.iter().filter(|key| (key.holes() & jump.holes()).is_empty());
                    let dislike: f64 = pegs.holes().map(|peg| dislikes[peg.index()]).sum();
                    let penalty = self.penalty(pegs, other_keys.count());
                    ranked.push((penalty + dislike + 3.0 * self.dice.fraction(), pegs));
                }
            }
        }
        self.undone_jumps += 1 + ranked.len();
        sort_by_key(&mut ranked, |&(penalty, _)| penalty);
        let positions = ranked.into_iter().map(|(_, pegs)| pegs);
        positions.filter(|&pegs| distinct.insert(self.figures.canonical(pegs))).collect()
    }

    /// The lower, the more promising.
    fn penalty(&self, pegs: Position, other_keys: usize) -> f64 {
        let asymmetry = if self.settings.symmetric { self.figures.asymmetry(pegs) } else { 0 };
        (3 * other_keys + asymmetry) as f64 - self.figures.contacts(pegs) as f64
    }

    fn consider(&mut self, pegs: Position, first_jumps: &[(Jump, bool)]) {
        let Settings { level, min_pegs, symmetric, .. } = *self.settings;
        if pegs.pegs() < min_pegs
            || symmetric && self.figures.asymmetry(pegs) > 0
            || self.taken.contains(&pegs)
            || !self.seen.insert(self.figures.canonical(pegs))
        {
            return;
        }
        let jumps = pegs.pegs() - self.problem.target().last_pegs();
        let flaws = flaws(pegs, jumps, first_jumps, level, &self.figures);
        self.candidates.push(Candidate {
            pegs,
            flaws,
            is_alike: is_like_any(pegs, &self.openings),
        });
    }
}

/// Whether a figure differs from one of some others in no more holes than a jump changes.
fn is_like_any(pegs: Position, others: &[Position]) -> bool {
    others.iter().any(|&other| (pegs ^ other).pegs() <= 3)
}
