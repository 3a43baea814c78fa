//! What the page needs to draw a board, a game and an evolution.

use serde_json::{Value, json};

use crate::chronicle::{Member, Relative};
use crate::evolution::{Generation, Mutation, Record, Run, Variation};
use crate::machinery::bound::Bound;
use crate::notation::{ProblemJson, hole_label};
use crate::record::{GameRecord, JumpJson};
use crate::render::color::Color;
use crate::render::{Layout, Marks};
use crate::rules::{Aim, Board, Game, Hole, Jump, MarkedPeg, Position};
use crate::solver::Hint;

/// More survivors or records than this would not fit a page.
pub(super) const MOST_WALKS: usize = 30;

fn layout(board: &Board) -> Value {
    let layout = Layout::new(board);
    let hole = |hole: Hole| {
        let (cell, [x, y]) = (board.cell(hole), layout.points[hole.index()]);
        json!({"name": cell.to_string(), "label": hole_label(board, hole), "row": cell.row, "column": cell.column, "x": x, "y": y})
    };
    json!({
        "holes": board.holes().map(hole).collect::<Vec<_>>(),
        "links": layout.links.iter().map(|link| link.map(Hole::index)).collect::<Vec<_>>(),
        "corners": layout.corners,
        "rim": layout.rim,
        "reach": layout.wood_reach(),
    })
}

fn pegs(board: &Board, position: Position) -> Vec<String> {
    position.holes().map(|hole| board.cell(hole).to_string()).collect()
}

/// Where each marked peg stands, unless it has been jumped.
fn marked(game: &Game) -> Vec<Value> {
    let name = |hole| game.problem().board().cell(hole).to_string();
    let peg = |(peg, color): (MarkedPeg, &Color)| json!({"at": peg.at.map(name), "end": name(peg.end), "color": color.to_rgb().to_string()});
    let pegs = game.problem().aim().marked().after(game.jumps());
    pegs.iter().zip(Marks::new(game.problem(), None).colors()).map(peg).collect()
}

/// How far a game is from a win. How good a win is does not count here, but as its `measure`.
pub(super) fn score(game: &Game) -> usize {
    match game.problem().aim() {
        Aim::LongestSweep { .. } => game.problem().target().score(game.position()),
        Aim::MostPegs { .. } => usize::from(!game.is_won()),
        Aim::Goal | Aim::Marked(_) => game.score(),
    }
}

pub(super) fn game(game: &Game) -> Value {
    let (problem, board) = (game.problem(), game.problem().board());
    let other_pegs = problem
        .with(problem.start(), problem.goal_for_other_pegs())
        .expect("the goal is on the board");
    let legal: Vec<_> = game.legal_jumps().map(|jump| JumpJson::new(board, jump)).collect();
    json!({
        "problem": ProblemJson::new(game.problem()),
        "goal_for_other_pegs": other_pegs.goal_name(),
        "layout": layout(board),
        "pegs": pegs(board, game.position()),
        "legal": legal,
        "jumps": JumpJson::all(game),
        "moves": game.moves().count(),
        "sweep": game.sweep(),
        "marked": marked(game),
        "score": score(game),
        "measure": game.measure(),
        // A start without a jump is no game, and earns nothing.
        "rating": game.rating().filter(|_| !game.jumps().is_empty()),
    })
}

pub(super) fn prospect(hint: &Hint) -> (&'static str, Option<&Game>) {
    match hint {
        Hint::Goal(line) => ("goal", Some(line)),
        Hint::OtherHole(line) => ("other_hole", Some(line)),
        Hint::Lost => ("lost", None),
        Hint::Unknown => ("unknown", None),
    }
}

pub(super) fn generation(generation: Generation) -> Value {
    let Generation { number, evaluations, best, mean, worst } = generation;
    json!({"number": number, "evaluations": evaluations, "best": best, "mean": mean, "worst": worst})
}

/// Completes an answer about a run that has ended.
pub(super) fn add_ending(answer: &mut Value, run: &Run) {
    answer["record"] = json!(GameRecord::of_run(run));
    answer["is_unbeatable"] = (run.game.score() <= Bound::of(run.game.problem()).score).into();
}

fn holes(jump: &Jump) -> [usize; 3] {
    [jump.from, jump.over, jump.to].map(Hole::index)
}

/// A rival's walk in the form of a survivor. Its id is the evaluation that scored it.
pub(super) fn record(Record { merit, jumps, evaluations }: &Record) -> Value {
    let jumps: Vec<_> = jumps.iter().map(holes).collect();
    let walk = json!({"born": 0, "score": merit.score, "jumps": jumps});
    json!({"id": evaluations, "born": 0, "walk": walk, "parents": [], "cut": 0, "mutations": [], "sources": []})
}

/// A walk, its parents, and where each of its jumps came from.
pub(super) fn relative(Relative { walk, step }: &Relative, variation: Variation) -> Value {
    let mutation = |Mutation { played, replaced, place }| json!({"jumps": [holes(&played), holes(&replaced)], "place": place});
    let member = |member: &Member| {
        let jumps: Vec<_> = member.jumps.iter().map(holes).collect();
        json!({"born": member.born, "score": member.merit.score, "jumps": jumps})
    };
    json!({
        "id": walk.id,
        // An exact copy is born later than the walk that stands for it here.
        "born": walk.born,
        "walk": member(&step.walk),
        "parents": step.parents.iter().map(|parent| member(parent)).collect::<Vec<_>>(),
        "cut": step.walk.cut,
        "mutations": step.walk.mutations.0.iter().map(|one| one.map(mutation)).collect::<Vec<_>>(),
        "sources": step.sources(variation),
    })
}
