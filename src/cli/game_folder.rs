//! The folder that a game is drawn into.

use std::path::Path;

use anyhow::{Context, Result};

use super::{flags, progress, terminal};
use crate::evolution::Run;
use crate::files::{self, Draft, FileSet, Lock};
use crate::notation::{MAX_BYTES, text};
use crate::record::{history_svg, write_history_csv};
use crate::release_1;
use crate::render::{self, Look};
use crate::rules::Game;

const RECORD: &str = "game.json";
const GIF: &str = "game.gif";
const TABLE: &str = "steps.md";
const SHEET: &str = "steps.png";
const HISTORY: &str = "history.csv";
const PLOT: &str = "history.svg";

/// What is known before the search about the files to come.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Game,
    /// A game and the history of the run that found it.
    Run,
    /// A game with this record, which the folder may hold already.
    Known(&'a str),
}

pub struct Drawing {
    pub look: Look,
    pub frames: bool,
    pub open: bool,
}

pub struct GameFolder {
    set: FileSet,
    drawing: Drawing,
}

impl GameFolder {
    /// Refuses a folder where the files to come would replace someone else's.
    pub fn prepare(path: &Path, contents: Contents, drawing: Drawing, force: bool) -> Result<Self> {
        let (folder, unlisted) = (path.to_owned(), release_1::game_files);
        let set = FileSet { folder, ledger: ".game.peglab", unlisted, force };
        let names: &[&str] = match contents {
            Contents::Known(record) if holds(path, record) => &[GIF, TABLE, SHEET],
            Contents::Game | Contents::Known(_) => &[RECORD, GIF, TABLE, SHEET],
            Contents::Run => &[RECORD, GIF, TABLE, SHEET, HISTORY, PLOT],
        };
        let held = files::names_in(&path.join("frames")).map(|name| format!("frames/{name}"));
        let mut frames: Vec<_> = held.chain([frame_name(0)]).collect();
        frames.retain(|name| drawing.frames && is_frame(name));
        frames.sort();
        frames.dedup();
        let check = || set.check(names.iter().map(|&name| name.to_owned()).chain(frames.clone()));
        // Another run may be swapping the files just now, so a refusal counts only under the lock.
        if check().is_err() {
            let _lock = Lock::is_used_in(path).then(|| lock(path)).transpose()?;
            check()?;
        }
        flags::note_if_named_as_a_file(path);
        files::prepare(path)?;
        Ok(Self { set, drawing })
    }

    /// Replaces the folder's game, and returns a line that says where the GIF is.
    pub fn write(&self, game: &Game, record: &str, run: Option<&Run>) -> Result<String> {
        let (folder, Drawing { look, frames, open }) = (&self.set.folder, &self.drawing);
        progress::catch_ctrl_c();
        let lock = lock(folder)?;
        let (mut draft, is_redrawn) = (Draft::new(&self.set, &lock)?, holds(folder, record));
        if !is_redrawn {
            draft.write(RECORD, record)?;
        }
        let draw = || -> Result<()> {
            draft.write(GIF, render::gif(game, look)?)?;
            draft.write(TABLE, render::steps_markdown(game))?;
            draft.write(SHEET, render::sheet(game)?)?;
            if let Some(run) = run {
                draft.write_with(HISTORY, |file| write_history_csv(run, file))?;
                draft.write(PLOT, history_svg(run))?;
            }
            if *frames {
                for (number, png) in render::frames(game, look)?.enumerate() {
                    draft.write(&frame_name(number), png?)?;
                }
            }
            Ok(())
        };
        progress::watch(|| "drawing; Ctrl-C leaves the folder as it was".to_owned(), draw)?;
        // The other files of the same game are still true of it.
        draft.publish(|name| is_redrawn && !(*frames && is_frame(name)))?;
        if *open {
            terminal::open(folder.join(GIF));
        }
        Ok(terminal::whereabouts("GIF", &folder.join(GIF)))
    }
}

fn lock(folder: &Path) -> Result<Lock> {
    let wait = || {
        terminal::note(format!("waiting for another peglab to finish with {}", folder.display()));
        true
    };
    Lock::take(folder, wait)?.context("the folder is in use")
}

fn holds(folder: &Path, record: &str) -> bool {
    let path = folder.join(RECORD);
    let is_same = |held: Vec<u8>| text::decode(&held).is_ok_and(|held| held == record);
    path.is_file() && files::read_at_most(&path, MAX_BYTES + 1).is_ok_and(is_same)
}

fn frame_name(number: usize) -> String {
    format!("frames/frame-{number:04}.png")
}

fn is_frame(name: &str) -> bool {
    let digits = name.trim_matches(|c: char| !c.is_ascii_digit());
    digits.parse().is_ok_and(|number| frame_name(number) == name)
}
