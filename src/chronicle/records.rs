//! The chronicle of a strategy that has no generations. Its run holds all that there is to tell.

use std::sync::Arc;

use super::{Chronicle, Descent, History, Member};
use crate::evolution::{Mutations, Record, Run, WalkId};
use crate::rules::Game;

pub(super) fn chronicle(run: Run) -> Chronicle {
    let step = |Record { merit, jumps, evaluations }: &Record| {
        let walk = Member {
            id: WalkId::FIRST.plus(evaluations - 1),
            born: 0,
            cut: 0,
            parents: [None; 2],
            is_spliced: false,
            jumps: jumps.clone(),
            mutations: Mutations::default(),
            ending: Game::of(run.game.problem(), jumps).position(),
            merit: *merit,
        };
        Arc::new(Descent::new(Arc::new(walk), Vec::new(), None))
    };
    Chronicle {
        history: History::by_evaluations(&run),
        first_walks: Vec::new(),
        snapshots: Vec::new(),
        lineage: run.records.iter().map(step).collect(),
        judge: None,
        is_of_its_run: true,
        run,
    }
}
