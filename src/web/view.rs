//! What the page needs to draw a board, a game and an evolution.

use serde_json::{Value, json};

use crate::evolution::Generation;
use crate::notation::FORMAT;
use crate::record::JumpJson;
use crate::render::Layout;
use crate::rules::{Board, Game, Hole, Position};
use crate::solver::Hint;

fn layout(board: &Board) -> Value {
    let layout = Layout::new(board);
    let hole = |hole: Hole| {
        let (cell, [x, y]) = (board.cell(hole), layout.points[hole.index()]);
        json!({"name": cell.to_string(), "row": cell.row, "column": cell.column, "x": x, "y": y})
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

pub(super) fn game(game: &Game) -> Value {
    let board = game.problem().board();
    let legal: Vec<_> = game.legal_jumps().map(|jump| JumpJson::new(board, jump)).collect();
    json!({
        "format": FORMAT,
        "layout": layout(board),
        "pegs": pegs(board, game.position()),
        "legal": legal,
        "jumps": JumpJson::all(game),
        "moves": game.moves().count(),
        "rating": game.rating(),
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

pub(super) fn generation(board: &Board, generation: Generation, survivors: &[Position]) -> Value {
    let Generation { number, evaluations, best, mean, worst } = generation;
    let survivors: Vec<_> = survivors.iter().map(|&position| pegs(board, position)).collect();
    json!({"number": number, "evaluations": evaluations, "best": best, "mean": mean, "worst": worst, "survivors": survivors})
}
