//! The folder that a game is drawn into, and what may be replaced there.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result};

use super::animation_files::Drawing;
use super::breeding::rerun;
use super::folder::lock;
use super::game_files::{DATA, GameFiles, LINEAGE, PAGES, PLOT};
use super::saved_search::SavedSearch;
use super::{caller, progress};
use crate::chronicle::Chronicle;
use crate::files::{self, Draft, FileSet, Lock};
use crate::notation::{MAX_BYTES, text};
use crate::record::{GameRecord, RECORD, read_record};
use crate::render::shows_analysis;
use crate::rules::{Game, Problem};
use crate::solver::{Answer, Limits};

/// What is known before the search about the files to come.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// The solver's game.
    Answer { problem: &'a Problem, fewest_moves: bool },
    /// A game and the chronicle of the run that found it.
    Run { problem: &'a Problem, lineage: bool, trace: bool },
    /// A game with this record, which the folder may hold already.
    Known(&'a Game, &'a str),
}

impl Contents<'_> {
    pub fn problem(&self) -> &Problem {
        match self {
            Self::Answer { problem, .. } | Self::Run { problem, .. } => problem,
            Self::Known(game, _) => game.problem(),
        }
    }
}

pub struct GameFolder {
    set: FileSet,
    files: GameFiles,
}

impl GameFolder {
    /// Refuses a folder where the files to come would replace someone else's, or a search's result.
    pub fn prepare(path: &Path, contents: Contents, drawing: Drawing, force: bool) -> Result<Self> {
        let set =
            FileSet { folder: path.to_owned(), ledger: ".game.peglab", records: &[RECORD], force };
        let has_trace = matches!(contents, Contents::Run { trace: true, .. });
        let has_run = matches!(contents, Contents::Run { .. });
        let has_lineage = matches!(contents, Contents::Run { lineage: true, .. });
        let folder = Self { set, files: GameFiles { drawing, has_run, has_lineage, has_trace } };
        // Another run may be swapping the files just now, so a refusal counts only under the lock.
        if folder.check(contents).is_err() {
            let _lock = Lock::is_used_in(path).then(|| lock(path)).transpose()?;
            folder.check(contents)?;
        }
        files::prepare(path)?;
        Ok(folder)
    }

    fn check(&self, contents: Contents) -> Result<()> {
        let is_held = matches!(contents, Contents::Known(_, record) if self.holds(record));
        let record = (!is_held).then(|| RECORD.to_owned());
        self.set.check(self.files.names(&self.set.folder).into_iter().chain(record))?;
        self.guard(|saved| match contents {
            Contents::Answer { problem, fewest_moves } => {
                saved.check_problem(problem, fewest_moves)
            }
            Contents::Run { problem, .. } => saved.check_problem(problem, false),
            Contents::Known(game, record) => saved.replaced_by(game, record).map(drop),
        })?;
        Ok(())
    }

    /// The game that the folder holds, if it holds one that can be read.
    pub fn game(&self) -> Option<Game> {
        Some(read_record(self.text(RECORD)?.as_bytes()).ok()?.game)
    }

    /// The folder's own record of a game, which may say how that was found.
    pub fn record_of(&self, game: &Game) -> Option<String> {
        self.text(RECORD).filter(|_| self.game().as_ref() == Some(game))
    }

    /// An answer that has a bound, with whatever is better in the folder's.
    pub fn pooled(&self, answer: &Answer) -> Answer {
        self.saved_search().map_or_else(|| answer.clone(), |saved| saved.pooled_with(answer))
    }

    /// Saves such an answer as a record alone, which takes no time to draw.
    pub fn checkpoint(&self, answer: &Answer) -> Result<()> {
        let lock = lock(&self.set.folder)?;
        let answer = self.pooled(answer);
        let record = self.admitted(&answer.game, &GameRecord::of_answer(&answer).to_json())?;
        let is_same_game = self.saved_search().is_some_and(|saved| saved.is_of(&answer.game));
        let mut draft = Draft::new(&self.set, &lock)?;
        draft.write(RECORD, record)?;
        Ok(draft.publish(&|_| is_same_game)?)
    }

    /// As [`write`](Self::write). Another search may have saved a better answer meanwhile.
    pub fn write_answer(&self, answer: &Answer) -> Result<String> {
        let lock = lock(&self.set.folder)?;
        let answer = self.pooled(answer);
        self.replace(&lock, &answer.game, &GameRecord::of_answer(&answer).to_json(), None)
    }

    /// Replaces the folder's game, and returns lines that say where the pictures are.
    pub fn write(&self, game: &Game, record: &str, run: Option<&Chronicle>) -> Result<String> {
        self.replace(&lock(&self.set.folder)?, game, record, run)
    }

    fn replace(
        &self,
        lock: &Lock,
        game: &Game,
        record: &str,
        run: Option<&Chronicle>,
    ) -> Result<String> {
        progress::catch_ctrl_c();
        let record = &self.admitted(game, record)?;
        let (monitor, is_redrawn) = (caller::monitor(), self.holds(record));
        let is_stopped = || monitor.is_cancelled();
        let mut draft = Draft::new(&self.set, lock)?.unless(&is_stopped);
        if !is_redrawn {
            draft.write(RECORD, record)?;
        }
        // All the pictures that the folder has of this game take the new look.
        let mut files = self.files.with_those(|name| is_redrawn && self.set.includes(name));
        let rerun = || files.has_run.then(|| rerun(game, record))?.map(Cow::Owned);
        let mut run = run.map(Cow::Borrowed).or_else(rerun);
        let was_analyzed = is_redrawn
            && [LINEAGE, PLOT]
                .into_iter()
                .any(|name| self.text(name).is_some_and(|svg| shows_analysis(&svg)));
        if let Some(run) = run.as_mut().filter(|run| was_analyzed && !run.is_analyzed()) {
            let limits = Limits { monitor: monitor.part(), ..Limits::default() };
            progress::watch_search(&limits.monitor, || run.to_mut().analyze(&limits));
        }
        files.has_run = run.is_some();
        files.has_lineage = run.as_ref().is_some_and(|run| run.has_generations());
        let status = || "drawing; Ctrl-C leaves the folder as it was".to_owned();
        progress::watch(status, || files.draw(game, run.as_deref(), &mut draft))?;
        draft.publish(&|name| is_redrawn && DATA.contains(&name))?;
        Ok(files.present(&self.set.folder, self.set.owns(PAGES)))
    }

    /// The record to write for a game, unless a search's result is in its way.
    fn admitted(&self, game: &Game, record: &str) -> Result<String> {
        Ok(self
            .guard(|saved| saved.replaced_by(game, record))?
            .unwrap_or_else(|| record.to_owned()))
    }

    /// Asks the search's result that the folder holds, unless that is to be replaced by force.
    fn guard<T>(&self, ask: impl FnOnce(SavedSearch) -> Result<T>) -> Result<Option<T>> {
        let answer = self.saved_search().filter(|_| !self.set.force).map(ask).transpose();
        answer.with_context(|| format!("cannot replace {}", self.set.folder.join(RECORD).display()))
    }

    /// A bound cannot be checked as a game can, so it counts only in a record that is unchanged.
    fn saved_search(&self) -> Option<SavedSearch> {
        SavedSearch::read(self.text(RECORD).filter(|_| self.set.owns(RECORD))?)
    }

    fn holds(&self, record: &str) -> bool {
        self.text(RECORD).is_some_and(|held| held == record)
    }

    fn text(&self, name: &str) -> Option<String> {
        let path = Some(self.set.folder.join(name)).filter(|path| path.is_file())?;
        text::decode(&files::read_at_most(&path, MAX_BYTES + 1).ok()?).ok()
    }
}
