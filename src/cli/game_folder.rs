//! The folder that a game is drawn into.

use std::fs;
use std::path::Path;
use std::sync::Once;
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;

use super::animation_files::{AnimationFiles, Drawing};
use super::{progress, terminal};
use crate::chronicle::Chronicle;
use crate::files::{self, Draft, FileSet, Lock};
use crate::notation::{MAX_BYTES, text};
use crate::record::{history_svg, read_record, write_history_csv, write_trace};
use crate::render::{self, Animation};
use crate::rules::Game;

const RECORD: &str = "game.json";
const TABLE: &str = "steps.md";
const SHEET: &str = "steps.png";
const MOVES: &str = "moves.svg";
const HISTORY: &str = "history.csv";
const PLOT: &str = "history.svg";
const LINEAGE: &str = "lineage.svg";
const TRACE: &str = "trace.jsonl";
const GAME: AnimationFiles = AnimationFiles { gif: "game.gif", apng: "game.png", frames: "frames" };
const EVOLUTION: AnimationFiles =
    AnimationFiles { gif: "evolution.gif", apng: "evolution.png", frames: "evolution-frames" };

/// What is known before the search about the files to come.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Game,
    /// A game and the chronicle of the run that found it.
    Run {
        trace: bool,
    },
    /// A game with this record, which the folder may hold already.
    Known(&'a str),
}

pub struct GameFolder {
    set: FileSet,
    drawing: Drawing,
    has_trace: bool,
}

impl GameFolder {
    /// Refuses a folder where the files to come would replace someone else's.
    pub fn prepare(path: &Path, contents: Contents, drawing: Drawing, force: bool) -> Result<Self> {
        let set =
            FileSet { folder: path.to_owned(), ledger: ".game.peglab", records: &[RECORD], force };
        let (names, animations): (&[&str], &[AnimationFiles]) = match contents {
            Contents::Known(record) if holds(path, record) => (&[TABLE, SHEET, MOVES], &[GAME]),
            Contents::Game | Contents::Known(_) => (&[RECORD, TABLE, SHEET, MOVES], &[GAME]),
            Contents::Run { .. } => {
                (&[RECORD, TABLE, SHEET, MOVES, HISTORY, PLOT, LINEAGE], &[GAME, EVOLUTION])
            }
        };
        let has_trace = matches!(contents, Contents::Run { trace: true });
        let names = names.iter().copied().chain(has_trace.then_some(TRACE)).map(str::to_owned);
        let animated = animations.iter().flat_map(|files| files.names(&drawing, path));
        let names: Vec<_> = animated.chain(names).collect();
        let check = || set.check(names.iter().cloned());
        // Another run may be swapping the files just now, so a refusal counts only under the lock.
        if check().is_err() {
            let _lock = Lock::is_used_in(path).then(|| lock(path)).transpose()?;
            check()?;
        }
        files::prepare(path)?;
        Ok(Self { set, drawing, has_trace })
    }

    /// The game that the folder holds, if it holds one that can be read.
    pub fn game(&self) -> Option<Game> {
        Some(read_record(&record_in(&self.set.folder)?).ok()?.game)
    }

    /// Replaces the folder's game by a record alone, which takes no time to draw.
    pub fn checkpoint(&self, record: &str) -> Result<()> {
        let lock = lock(&self.set.folder)?;
        let mut draft = Draft::new(&self.set, &lock)?;
        draft.write(RECORD, record)?;
        Ok(draft.publish(|_| false)?)
    }

    /// Replaces the folder's game, and returns lines that say where the pictures are.
    pub fn write(&self, game: &Game, record: &str, run: Option<&Chronicle>) -> Result<String> {
        let (folder, Drawing { look, apng, frames, open }) = (&self.set.folder, &self.drawing);
        progress::catch_ctrl_c();
        let lock = lock(folder)?;
        let (mut draft, is_redrawn) = (Draft::new(&self.set, &lock)?, holds(folder, record));
        if !is_redrawn {
            draft.write(RECORD, record)?;
        }
        let draw = || -> Result<()> {
            GAME.write(&Animation::of_game(game, look)?, &self.drawing, &mut draft)?;
            draft.write(TABLE, render::steps_markdown(game))?;
            draft.write(SHEET, render::sheet_with(game, look)?)?;
            draft.write(MOVES, render::moves_svg(game))?;
            run.map_or(Ok(()), |chronicle| self.write_run(&mut draft, chronicle))
        };
        progress::watch(|| "drawing; Ctrl-C leaves the folder as it was".to_owned(), draw)?;
        // The other files of the same game are still true of it.
        let is_replaced = |name: &str| {
            *frames && (GAME.is_frame(name) || run.is_some() && EVOLUTION.is_frame(name))
        };
        let path = folder.join(GAME.gif);
        let gif = || path.is_file().then(|| fs::read(&path).ok()).flatten();
        let earlier = is_redrawn.then(gif).flatten();
        draft.publish(|name| is_redrawn && !is_replaced(name))?;
        if earlier.is_some() && earlier != gif() {
            let animations = [&GAME].into_iter().chain(run.map(|_| &EVOLUTION));
            for (name, flag) in animations.flat_map(|files| files.left_out(&self.drawing, folder)) {
                terminal::note(format!(
                    "{name} is left as it was; {flag} would draw it in the new look"
                ));
            }
        }
        if *open {
            terminal::open(&path);
        }
        let shown = [
            ("GIF", GAME.gif, true),
            ("APNG", GAME.apng, *apng),
            ("To print", MOVES, true),
            ("Evolution", EVOLUTION.gif, run.is_some()),
            ("Lineage", LINEAGE, run.is_some()),
            ("Trace", TRACE, self.has_trace),
        ];
        let shown = shown.into_iter().filter(|&(_, _, is_written)| is_written);
        let lines: Vec<_> =
            shown.map(|(what, name, _)| terminal::whereabouts(what, &folder.join(name))).collect();
        Ok(lines.join("\n"))
    }

    fn write_run(&self, draft: &mut Draft, chronicle: &Chronicle) -> Result<()> {
        let look = &self.drawing.look;
        draft.write_with(HISTORY, |file| write_history_csv(chronicle, file))?;
        draft.write(PLOT, history_svg(chronicle, look))?;
        EVOLUTION.write(&Animation::of_run(chronicle, look)?, &self.drawing, draft)?;
        draft.write(LINEAGE, render::lineage_svg(chronicle, look))?;
        if self.has_trace {
            draft.write_with(TRACE, |file| write_trace(chronicle, file))?;
        }
        Ok(())
    }
}

/// Waits for its turn.
fn lock(folder: &Path) -> Result<Lock> {
    let told = Once::new();
    loop {
        match Lock::take(folder)? {
            Ok(lock) => return Ok(lock),
            Err(busy) => told.call_once(|| terminal::note(format!("{busy}; waiting for it"))),
        }
        // At random, so that two that have given way to each other do not meet again.
        sleep(Duration::from_millis(rand::random_range(20..80)));
    }
}

fn record_in(folder: &Path) -> Option<Vec<u8>> {
    let path = folder.join(RECORD);
    path.is_file().then(|| files::read_at_most(&path, MAX_BYTES + 1).ok())?
}

fn holds(folder: &Path, record: &str) -> bool {
    record_in(folder).is_some_and(|held| text::decode(&held).is_ok_and(|held| held == record))
}
