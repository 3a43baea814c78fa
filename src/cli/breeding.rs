//! Breeds a run for its pictures, with its progress on the terminal.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use serde::Deserialize;

use super::progress;
use crate::chronicle::{Chronicle, Chronicler};
use crate::evolution::{Evolution, Settings};
use crate::rules::Game;
use crate::solver::Monitor;
use crate::words::{counted, grouped};

pub fn breed(evolution: Evolution, budget: u32, monitor: &Monitor) -> Chronicle {
    let what = evolution.problem().objective().unit();
    let mut chronicler = Chronicler::new(evolution);
    let (number, best) = (AtomicU32::new(0), AtomicU8::new(u8::MAX));
    let status = || {
        let best = match best.load(Relaxed) {
            u8::MAX => String::new(),
            0 => ", won; looking for fewer moves".to_owned(),
            score => format!(", {} left at best", counted(score, what)),
        };
        format!("generation {} of {}{best}", grouped(number.load(Relaxed)), grouped(budget))
    };
    progress::watch(status, || {
        while let Some(generation) = chronicler.step_unless(&|| monitor.is_cancelled()) {
            number.store(generation.number, Relaxed);
            best.fetch_min(generation.best, Relaxed);
        }
        chronicler.finish()
    })
}

/// The run that found a recorded game, if its seed gives that game.
pub fn rerun(game: &Game, record: &str) -> Option<Chronicle> {
    #[derive(Deserialize)]
    struct Recorded {
        seed: u64,
        settings: Settings,
        last_generation: u32,
        interrupted: bool,
    }

    let Recorded { seed, mut settings, last_generation, interrupted } =
        serde_json::from_str(record).ok()?;
    if interrupted {
        settings.generations = last_generation;
    }
    let evolution = Evolution::new(game.problem(), settings, seed).ok()?;
    let chronicle = breed(evolution, last_generation, &Monitor::default());
    (chronicle.run.game == *game).then_some(chronicle)
}
