//! What a long search has left in a folder. No seed makes it again, so it only improves.
//!
//! That is a result of `--fewest-moves`, or a sweep or a number of pegs that is not yet proved best.

use anyhow::{Result, bail};
use serde_json::Value;

use crate::record::read_record;
use crate::rules::{Game, Outcome, Problem};
use crate::solver::Answer;
use crate::words::counted;

/// A winning game, and the cost that no win can go below.
pub struct SavedSearch {
    game: Game,
    bound: i64,
    record: String,
}

/// Its moves or, since a measure is to be large, that less than 0.
fn cost(win: &Game) -> i64 {
    win.measure().map_or(win.moves().count() as i64, |measure| -(measure as i64))
}

/// The field that holds a problem's bound, and the sign that makes that a cost.
fn bound_field(problem: &Problem) -> (&'static str, i64) {
    problem.aim().measure().map_or(("lower_bound", 1), |_| ("upper_bound", -1))
}

fn bound_in(record: &Value, problem: &Problem) -> Option<i64> {
    let (field, sign) = bound_field(problem);
    Some(sign * i64::from(u32::try_from(record[field].as_u64()?).ok()?))
}

impl SavedSearch {
    /// Nothing, if the record is of anything else.
    pub fn read(record: String) -> Option<Self> {
        let game = read_record(record.as_bytes()).ok()?.game;
        let bound = bound_in(&record.parse().ok()?, game.problem())?;
        let is_settled = game.measure().is_some() && bound >= cost(&game);
        (game.is_won() && !is_settled).then_some(Self { game, bound, record })
    }

    /// The better of this game and another search's, with the tighter of their bounds.
    pub fn pooled_with(&self, answer: &Answer) -> Answer {
        let (problem, own) = (answer.game.problem(), answer.lower_bound.or(answer.upper_bound));
        let Some(own) = own.filter(|_| problem.is_same_as(self.game.problem())) else {
            return answer.clone();
        };
        let better = if self.is_beaten_by(&answer.game) { &answer.game } else { &self.game };
        let own = bound_field(problem).1 * own as i64;
        let bound = self.bound_for(better).map_or(own, |saved| saved.max(own));
        let (proven, tightened) = (bound == cost(better), |_| bound.unsigned_abs() as usize);
        Answer {
            proven,
            lower_bound: answer.lower_bound.map(tightened),
            upper_bound: answer.upper_bound.map(tightened),
            stop: answer.stop.filter(|_| !proven),
            ..Answer::new(Outcome::Solved, Game::of(problem, better.jumps()))
        }
    }

    /// Whether a game is this one, and so has the same pictures.
    pub fn is_of(&self, game: &Game) -> bool {
        self.game == *game
    }

    /// Refuses a command on a problem, if it is known beforehand that no result could replace this.
    pub fn check_problem(&self, problem: &Problem, carries_on: bool) -> Result<()> {
        let is_open = carries_on || self.bound < cost(&self.game);
        self.refuse_unless(is_open && problem.is_same_as(self.game.problem()))
    }

    /// The record that takes this one's place for a game, if that is better or the same.
    pub fn replaced_by(&self, game: &Game, record: &str) -> Result<String> {
        let is_same = game.jumps() == self.game.jumps();
        self.check_problem(game.problem(), true)?;
        self.refuse_unless(is_same || self.is_beaten_by(game))?;
        let mut fields: Value = record.parse()?;
        if bound_in(&fields, game.problem()) >= self.bound_for(game) {
            return Ok(record.to_owned());
        } else if self.is_of(game) {
            return Ok(self.record.clone());
        }
        fields[bound_field(game.problem()).0] = self.bound.abs().into();
        fields["proven"] = (self.bound == cost(game)).into();
        Ok(format!("{fields:#}\n"))
    }

    fn is_beaten_by(&self, game: &Game) -> bool {
        game.is_won() && cost(game) < cost(&self.game)
    }

    /// A win below the bound would show that someone has edited it.
    fn bound_for(&self, win: &Game) -> Option<i64> {
        Some(self.bound).filter(|&bound| bound <= cost(win))
    }

    fn refuse_unless(&self, may_replace: bool) -> Result<()> {
        if !may_replace {
            let (problem, moves) = (self.game.problem(), self.game.moves().count());
            let (found, better) = match self.game.measure() {
                Some(best) => (
                    format!("with {} that a search", problem.objective().describe_measure(best)),
                    "better",
                ),
                None => (format!("of {} that --fewest-moves", counted(moves, "move")), "shorter"),
            };
            bail!(
                "it holds the game {found} found on {}, which only a {better} game of the same \
                 problem replaces; choose another folder with --out, or replace it with --force",
                problem.name()
            );
        }
        Ok(())
    }
}
