//! Finds the jump that lost each of many walks, which have many positions in common.

use rustc_hash::FxHashMap;

use super::limits::{Budget, Limits, Monitor, Stop};
use super::search::{Extent, search};
use crate::parallel;
use crate::rules::{Game, Jump, Outcome, Position, Problem};

/// The positions that one search may visit in the first round. Each further round allows four times
/// as many, so that a few hard searches cannot take the time of all the easy ones.
const FIRST_TRY: u64 = 1 << 12;
/// More than any memory holds.
const LAST_TRY: u64 = 1 << 40;
/// The walks that are examined side by side, and the bytes for each.
const BATCH: usize = 16;
const MEMORY: usize = 256 << 20;
/// A generous size for one entry of the table.
const BYTES_PER_FINDING: usize = 128;

/// How a finished walk came out. Jumps are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Won,
    /// The goal could be reached before this jump, and not after it.
    LostAt(usize),
    /// The goal could never be reached.
    LostFromStart,
    /// It was lost at one of these jumps, where 0 stands for the start.
    Undecided {
        earliest: usize,
        latest: usize,
    },
}

/// The greater of two findings on one position says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    /// This much work was not enough.
    Open(u64),
    Winnable,
    Lost,
}

/// What is known so far of one problem's positions.
#[derive(Clone)]
pub(crate) struct Judge {
    problem: Problem,
    findings: FxHashMap<Position, Finding>,
}

impl Judge {
    pub fn new(problem: &Problem) -> Self {
        Self { problem: problem.clone(), findings: FxHashMap::default() }
    }

    /// What is known of a finished walk, without any further search.
    pub fn fate(&self, walk: &[Jump]) -> Fate {
        let positions = self.positions(walk);
        if self.problem.target().is_met(positions[walk.len()]) {
            return Fate::Won;
        }
        let is = |position, finding| self.findings.get(position) == Some(&finding);
        let last_winnable = positions.iter().rposition(|position| is(position, Finding::Winnable));
        let first_lost = positions.iter().position(|position| is(position, Finding::Lost));
        let (earliest, latest) =
            (last_winnable.map_or(0, |last| last + 1), first_lost.unwrap_or(walk.len()));
        match latest {
            0 => Fate::LostFromStart,
            _ if earliest == latest => Fate::LostAt(latest),
            _ => Fate::Undecided { earliest, latest },
        }
    }

    /// Searches until no walk is undecided or a limit is reached, and says whether all are decided.
    /// `walks` is called for each round, so that they need not all fit in memory.
    pub fn examine<W>(&mut self, walks: impl Fn() -> W, limits: &Limits) -> bool
    where
        W: Iterator<Item = Vec<Jump>>,
    {
        // Half of the memory is for the searches, and half for what they find.
        let memory = limits.memory / 2;
        let (budget, mut work) = (Budget::new(&Limits { memory, ..limits.clone() }), FIRST_TRY);
        loop {
            let (is_last, mut is_settled) = (work >= LAST_TRY, true);
            for walk in walks() {
                if budget.spend(0).is_err() || self.findings.len() > memory / BYTES_PER_FINDING {
                    return false;
                }
                self.narrow(&walk, work, &budget);
                is_settled &= self.is_decided(&walk);
            }
            if is_settled || is_last {
                return is_settled;
            }
            work *= 4;
        }
    }

    /// The same on every thread, until about `positions` have been visited. No clock is read, so
    /// the findings are the same on every machine and with any number of threads.
    pub fn examine_within(&mut self, walks: &[Vec<Jump>], positions: u64, monitor: &Monitor) {
        let (mut work, mut spent) = (FIRST_TRY, 0);
        while work <= positions / BATCH as u64 {
            let open: Vec<_> = walks.iter().filter(|walk| !self.is_decided(walk)).collect();
            for batch in open.chunks(BATCH) {
                if spent >= positions || monitor.is_cancelled() {
                    return;
                }
                let narrowed = |walk: &&Vec<Jump>| {
                    let limits = Limits::untimed(MEMORY, monitor);
                    let mut judge = self.about(walk);
                    judge.narrow(walk, work, &Budget::new(&limits));
                    (judge, limits.monitor.positions())
                };
                for (judge, visited) in parallel::map(batch, narrowed) {
                    self.adopt(judge);
                    spent += visited;
                }
            }
            work *= 4;
        }
    }

    /// A judge that knows only this walk's positions.
    fn about(&self, walk: &[Jump]) -> Self {
        let known = |position| Some((position, *self.findings.get(&position)?));
        let findings = self.positions(walk).into_iter().filter_map(known).collect();
        Self { problem: self.problem.clone(), findings }
    }

    fn adopt(&mut self, other: Self) {
        for (position, finding) in other.findings {
            let known = self.findings.entry(position).or_insert(finding);
            *known = finding.max(*known);
        }
    }

    fn is_decided(&self, walk: &[Jump]) -> bool {
        !matches!(self.fate(walk), Fate::Undecided { .. })
    }

    /// Closes in on the losing jump from both ends, as far as each position is decided within `work`.
    fn narrow(&mut self, walk: &[Jump], work: u64, budget: &Budget) {
        // Late positions are the quickest to decide, so they come first.
        for is_backward in [true, false] {
            while let Fate::Undecided { earliest, latest } = self.fate(walk) {
                let played = if is_backward { latest - 1 } else { earliest };
                if let Finding::Open(_) = self.probe(&walk[..played], work, budget) {
                    break;
                }
            }
        }
    }

    /// Searches the position after some jumps, unless that much work has failed before.
    fn probe(&mut self, jumps: &[Jump], work: u64, budget: &Budget) -> Finding {
        let game = Game::of(&self.problem, jumps);
        let position = game.position();
        match self.findings.get(&position) {
            Some(&Finding::Open(tried)) if tried >= work => return Finding::Open(tried),
            _ => {}
        }
        let problem = game.problem_after(jumps.len());
        let answer = search(&problem, Extent::Goal, &budget.ration(work));
        let finding = match answer.outcome {
            Outcome::Solved => Finding::Winnable,
            Outcome::Impossible(_) => Finding::Lost,
            Outcome::Unknown if answer.stop == Some(Stop::Memory) => Finding::Open(LAST_TRY),
            Outcome::Unknown => Finding::Open(work),
        };
        self.findings.insert(position, finding);
        if finding == Finding::Winnable {
            let whole_game = game.positions().iter().chain(answer.game.positions());
            self.findings.extend(whole_game.map(|&position| (position, finding)));
        }
        finding
    }

    /// The start, then the position after each jump.
    fn positions(&self, jumps: &[Jump]) -> Vec<Position> {
        let mut positions = vec![self.problem.start()];
        for jump in jumps {
            positions.push(positions[positions.len() - 1] ^ jump.holes());
        }
        positions
    }
}
