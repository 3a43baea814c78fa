//! What `solve --fewest-moves` has left in a folder. No seed makes it again, so it only improves.

use anyhow::{Result, bail};
use serde_json::Value;

use crate::record::read_record;
use crate::rules::{Game, Problem};
use crate::solver::Answer;
use crate::words::counted;

/// A winning game, and the moves that no win can go below.
pub struct SavedSearch {
    game: Game,
    bound: usize,
    record: String,
}

impl SavedSearch {
    /// Nothing, if the record is of anything else.
    pub fn read(record: String) -> Option<Self> {
        let bound = record.parse::<Value>().ok()?["lower_bound"].as_u64()? as usize;
        let game = read_record(record.as_bytes()).ok()?.game;
        game.is_won().then_some(Self { game, bound, record })
    }

    /// The shorter of this game and another search's, with the higher of their bounds.
    pub fn pooled_with(&self, answer: &Answer) -> Answer {
        let problem = answer.game.problem();
        if !problem.is_same_as(self.game.problem()) {
            return answer.clone();
        }
        let shorter = if self.is_beaten_by(&answer.game) { &answer.game } else { &self.game };
        let (game, lower_bound) =
            (Game::of(problem, shorter.jumps()), answer.lower_bound.max(self.bound_for(shorter)));
        let proven = lower_bound == Some(game.moves().count());
        let stop = answer.stop.filter(|_| !proven);
        Answer { proven, lower_bound, stop, ..Answer::won(game) }
    }

    /// Whether a game is this one, and so has the same pictures.
    pub fn is_of(&self, game: &Game) -> bool {
        self.game == *game
    }

    /// Refuses a command on a problem, if it is known beforehand that no result could replace this.
    pub fn check_problem(&self, problem: &Problem, carries_on: bool) -> Result<()> {
        let is_open = carries_on || self.bound < self.game.moves().count();
        self.refuse_unless(is_open && problem.is_same_as(self.game.problem()))
    }

    /// The record that takes this one's place for a game, if that is shorter or the same.
    pub fn replaced_by(&self, game: &Game, record: &str) -> Result<String> {
        let is_same = game.jumps() == self.game.jumps();
        self.check_problem(game.problem(), true)?;
        self.refuse_unless(is_same || self.is_beaten_by(game))?;
        let mut fields: Value = record.parse()?;
        let bound = fields["lower_bound"].as_u64().map(|bound| bound as usize);
        if bound >= self.bound_for(game) {
            return Ok(record.to_owned());
        } else if self.is_of(game) {
            return Ok(self.record.clone());
        }
        fields["lower_bound"] = self.bound.into();
        fields["proven"] = (self.bound == game.moves().count()).into();
        Ok(format!("{fields:#}\n"))
    }

    fn is_beaten_by(&self, game: &Game) -> bool {
        game.is_won() && game.moves().count() < self.game.moves().count()
    }

    /// A win below the bound would show that someone has edited it.
    fn bound_for(&self, win: &Game) -> Option<usize> {
        Some(self.bound).filter(|&bound| bound <= win.moves().count())
    }

    fn refuse_unless(&self, may_replace: bool) -> Result<()> {
        if !may_replace {
            let (name, moves) = (self.game.problem().name(), self.game.moves().count());
            bail!(
                "it holds the game of {} that --fewest-moves found on {name}, which only a shorter \
                 game of the same problem replaces; choose another folder with --out, or replace it \
                 with --force",
                counted(moves, "move")
            );
        }
        Ok(())
    }
}
