//! The folder that a game is drawn into.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::{flags, progress, terminal};
use crate::chronicle::Chronicle;
use crate::files::{self, Draft, FileSet, Lock};
use crate::notation::{MAX_BYTES, text};
use crate::record::{history_svg, write_history_csv, write_trace};
use crate::release_1;
use crate::render::{self, Look, RenderError};
use crate::rules::Game;

const RECORD: &str = "game.json";
const GIF: &str = "game.gif";
const TABLE: &str = "steps.md";
const SHEET: &str = "steps.png";
const HISTORY: &str = "history.csv";
const PLOT: &str = "history.svg";
const EVOLUTION: &str = "evolution.gif";
const LINEAGE: &str = "lineage.svg";
const TRACE: &str = "trace.jsonl";
/// The folders for the frames of the two GIFs.
const FRAMES: &str = "frames";
const EVOLUTION_FRAMES: &str = "evolution-frames";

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

pub struct Drawing {
    pub look: Look,
    pub frames: bool,
    pub open: bool,
}

pub struct GameFolder {
    set: FileSet,
    drawing: Drawing,
    has_trace: bool,
}

impl GameFolder {
    /// Refuses a folder where the files to come would replace someone else's.
    pub fn prepare(path: &Path, contents: Contents, drawing: Drawing, force: bool) -> Result<Self> {
        let (folder, unlisted) = (path.to_owned(), release_1::game_files);
        let set = FileSet { folder, ledger: ".game.peglab", unlisted, force };
        let (names, films): (&[&str], &[&str]) = match contents {
            Contents::Known(record) if holds(path, record) => (&[GIF, TABLE, SHEET], &[FRAMES]),
            Contents::Game | Contents::Known(_) => (&[RECORD, GIF, TABLE, SHEET], &[FRAMES]),
            Contents::Run { .. } => (
                &[RECORD, GIF, TABLE, SHEET, HISTORY, PLOT, EVOLUTION, LINEAGE],
                &[FRAMES, EVOLUTION_FRAMES],
            ),
        };
        let has_trace = matches!(contents, Contents::Run { trace: true });
        let names = names.iter().copied().chain(has_trace.then_some(TRACE)).map(str::to_owned);
        let films = films.iter().filter(|_| drawing.frames);
        let names: Vec<_> = names.chain(films.flat_map(|film| frames_in(path, film))).collect();
        let check = || set.check(names.iter().cloned());
        // Another run may be swapping the files just now, so a refusal counts only under the lock.
        if check().is_err() {
            let _lock = Lock::is_used_in(path).then(|| lock(path)).transpose()?;
            check()?;
        }
        flags::note_if_named_as_a_file(path);
        files::prepare(path)?;
        Ok(Self { set, drawing, has_trace })
    }

    /// Replaces the folder's game, and returns lines that say where the GIFs are.
    pub fn write(&self, game: &Game, record: &str, run: Option<&Chronicle>) -> Result<String> {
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
            if *frames {
                write_frames(&mut draft, FRAMES, render::frames(game, look)?)?;
            }
            run.map_or(Ok(()), |chronicle| self.write_run(&mut draft, chronicle))
        };
        progress::watch(|| "drawing; Ctrl-C leaves the folder as it was".to_owned(), draw)?;
        // The other files of the same game are still true of it.
        let is_replaced = |name: &str| {
            *frames && (is_frame(FRAMES, name) || run.is_some() && is_frame(EVOLUTION_FRAMES, name))
        };
        draft.publish(|name| is_redrawn && !is_replaced(name))?;
        if *open {
            terminal::open(folder.join(GIF));
        }
        let shown = [
            ("GIF", GIF, true),
            ("Evolution", EVOLUTION, run.is_some()),
            ("Lineage", LINEAGE, run.is_some()),
            ("Trace", TRACE, self.has_trace),
        ];
        let shown = shown.into_iter().filter(|&(_, _, is_written)| is_written);
        let lines: Vec<_> =
            shown.map(|(what, name, _)| terminal::whereabouts(what, &folder.join(name))).collect();
        Ok(lines.join("\n"))
    }

    fn write_run(&self, draft: &mut Draft, chronicle: &Chronicle) -> Result<()> {
        let Drawing { look, frames, .. } = &self.drawing;
        draft.write_with(HISTORY, |file| write_history_csv(chronicle, file))?;
        draft.write(PLOT, history_svg(chronicle))?;
        draft.write(EVOLUTION, render::evolution_gif(chronicle, look)?)?;
        draft.write(LINEAGE, render::lineage_svg(chronicle))?;
        if *frames {
            write_frames(draft, EVOLUTION_FRAMES, render::evolution_frames(chronicle, look)?)?;
        }
        if self.has_trace {
            draft.write_with(TRACE, |file| write_trace(chronicle, file))?;
        }
        Ok(())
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

fn write_frames(
    draft: &mut Draft,
    film: &str,
    pngs: impl Iterator<Item = Result<Vec<u8>, RenderError>>,
) -> Result<()> {
    for (number, png) in pngs.enumerate() {
        draft.write(&frame_name(film, number), png?)?;
    }
    Ok(())
}

/// A film's first frame, and those that the folder holds. How many will come is not known yet.
fn frames_in(folder: &Path, film: &str) -> BTreeSet<String> {
    let held = files::names_in(&folder.join(film)).map(|name| format!("{film}/{name}"));
    held.filter(|name| is_frame(film, name)).chain([frame_name(film, 0)]).collect()
}

fn frame_name(film: &str, number: usize) -> String {
    format!("{film}/frame-{number:04}.png")
}

fn is_frame(film: &str, name: &str) -> bool {
    let digits = name.trim_matches(|c: char| !c.is_ascii_digit());
    digits.parse().is_ok_and(|number| frame_name(film, number) == name)
}
