//! A game's text, read under one numbering.

use std::cmp::Reverse;

use super::drawings::Drawings;
use super::jumps::Jumps;
use super::numbering::{Numbering, Rank};
use super::phrases::{Phrase, Role, phrases};
use super::replay::{Replay, Written, replay};
use super::script::Script;
use crate::notation::ReadError;
use crate::rules::Problem;
use crate::sorting::sort_by_key;

/// Fewer jumps than this may be legal by chance.
pub(super) const TELLING: usize = 3;

pub(super) struct Attempt<'a> {
    pub numbering: Numbering,
    pub phrases: Vec<Phrase<'a>>,
    pub written: Vec<Written<'a>>,
    pub replay: Replay,
    pub error: Option<ReadError>,
    /// How many letters and digits it turns into jumps that some position allows.
    pub explained: usize,
    /// The line of the first drawing that its game does not reach.
    pub unreached: Option<usize>,
}

impl Attempt<'_> {
    pub fn is_legal(&self) -> bool {
        self.replay.fault.is_none() && self.error.is_none()
    }

    /// Greater is better: first by how much of the text it explains.
    fn merit(&self) -> impl Ord + use<> {
        let (played, agrees) = (self.replay.game.jumps().len(), self.unreached.is_none());
        let is_whole = self.error.is_none();
        (self.explained, self.is_legal(), agrees, is_whole, played, Reverse(self.numbering.rank))
    }
}

/// Every attempt that found something, the best first.
pub(super) fn attempts<'a>(
    problem: &Problem,
    script: &'a Script,
    drawings: &Drawings,
    forced: Option<Numbering>,
) -> Vec<Attempt<'a>> {
    let suited = Numbering::ALL.into_iter().filter(|numbering| numbering.suits(problem.board()));
    let mut attempts = Vec::new();
    for numbering in forced.map_or(suited.collect(), |forced| vec![forced]) {
        for texts in &script.variants {
            let phrases = phrases(&script.lines, texts, numbering, problem.board());
            let mut jumps = Jumps::new(problem);
            phrases
                .iter()
                .filter(|line| line.role != Role::Remark)
                .for_each(|line| jumps.read(line));
            let Jumps { mut written, error, explained, .. } = jumps;
            let (table, echo) = written.split_at(written.len() / 2);
            if script.has_table
                && table.iter().map(Written::ends).eq(echo.iter().map(Written::ends))
            {
                written.truncate(table.len());
            }
            let replay = replay(problem, &written, numbering.description);
            let unreached = drawings.first_unreached(&replay.game);
            let is_chance = numbering.rank == Rank::Rare && replay.game.jumps().len() < TELLING;
            if (forced.is_some() || !is_chance) && (!written.is_empty() || error.is_some()) {
                attempts.push(Attempt {
                    numbering,
                    phrases,
                    written,
                    replay,
                    error,
                    explained,
                    unreached,
                });
            }
        }
    }
    sort_by_key(&mut attempts, |attempt| Reverse(attempt.merit()));
    attempts
}
