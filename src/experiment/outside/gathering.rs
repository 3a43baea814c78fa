//! Brings together the files that are given and those that reports have kept, each run once.

use std::path::{Component, Path, PathBuf};

use super::Outside;
use super::file::damaged;
use crate::experiment::error::ExperimentError;
use crate::experiment::folder::Folder;
use crate::experiment::plan::Plan;
use crate::experiment::sweep::MAX_GROUPS;
use crate::words::{counted, printable};

/// A file's name may have this many parts of its path.
const MOST_PARTS: usize = 3;

/// A file that the user has named.
pub struct Given {
    path: PathBuf,
    file: Outside,
}

impl Given {
    pub fn read(path: &Path, plan: &Plan) -> Result<Self, ExperimentError> {
        let mut file = Outside::read(path)?;
        file.identify_boards(plan);
        file.verify_games(plan).map_err(|cause| damaged(path, cause))?;
        Ok(Self { path: path.to_owned(), file })
    }
}

#[derive(Default)]
pub struct Gathered {
    pub files: Vec<Outside>,
    /// What was replaced or passed over, for the user to know.
    pub notes: Vec<String>,
}

/// The outside runs for the report in the folder `out`: those of some other reports, its own, and
/// then the given ones.
pub fn gather(
    plan: &Plan,
    others: &[PathBuf],
    out: &Folder,
    given: Vec<Given>,
) -> Result<Gathered, ExperimentError> {
    let (mut gathered, force, out) = (Gathered::default(), out.options.force, out.path());
    let paths: Vec<_> = given.iter().map(|given| given.path.clone()).collect();
    for folder in others.iter().map(PathBuf::as_path).filter(|&other| other != out).chain([out]) {
        for mut file in Outside::kept_in(folder)? {
            // A stored place may be the path itself, as it was typed.
            let is_there = |path: &&PathBuf| {
                place(path, folder).as_ref() == Some(&file.place)
                    || tail(path, usize::MAX) == file.place
            };
            if let Some(path) = paths.iter().find(is_there) {
                file.place = place(path, out).unwrap_or_default();
            } else if surroundings(folder) != surroundings(out) {
                file.place.clear();
            }
            file.identify_boards(plan);
            // A stored file can no longer be mended, so a game in it that does not win is only not counted.
            let _ = file.verify_games(plan);
            gathered.add(file);
        }
    }
    // These were told when they were given.
    gathered.notes.clear();
    for Given { path, mut file } in given {
        file.place = place(&path, out).unwrap_or_default();
        file.name = gathered.name_for(&path, &paths);
        gathered.add_as_latest(file, force)?;
    }
    gathered.check(plan)?;
    Ok(gathered)
}

impl Gathered {
    /// Adds a file, which takes the name and the place of its earlier version.
    fn add_as_latest(&mut self, mut file: Outside, force: bool) -> Result<(), ExperimentError> {
        let Some(index) = self.files.iter().position(|old| old.is_version_of(&file)) else {
            self.add(file);
            return Ok(());
        };
        let mut later = self.files.split_off(index);
        file.name.clone_from(&later[0].name);
        let lacking =
            later.iter().filter(|old| old.is_version_of(&file)).map(|old| file.lacks_of(old)).max();
        if let Some(lacking @ 1..) = lacking.filter(|_| !force) {
            return Err(ExperimentError::LostRuns {
                name: file.name,
                lacking: counted(lacking, "run"),
            });
        }
        if !file.has_every_run_of(&later[0]) {
            self.notes.push(format!("{} has changed, and replaces its earlier runs", file.name));
        }
        later.retain(|old| !old.is_version_of(&file));
        [file].into_iter().chain(later).for_each(|file| self.add(file));
        Ok(())
    }

    /// Of two files, one that has no run of its own is left out.
    fn add(&mut self, mut file: Outside) {
        let repeated = |part: &Outside, whole: &Outside| {
            format!("every run of {} is in {} too, and counts once", part.name, whole.name)
        };
        if let Some(whole) = self.files.iter().find(|old| old.has_every_run_of(&file)) {
            return self.notes.push(repeated(&file, whole));
        }
        let parts = self.files.extract_if(.., |old| file.has_every_run_of(old));
        self.notes.extend(parts.map(|part| repeated(&part, &file)));
        let (name, mut number) = (file.name.clone(), 1);
        while self.has(&file.name) {
            number += 1;
            file.name = format!("{name} {number}");
        }
        self.files.push(file);
    }

    fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }

    /// A file's own name, with its folders' where that says too little.
    fn name_for(&self, path: &Path, all: &[PathBuf]) -> String {
        let others =
            all.iter().filter(|other| other.canonicalize().ok() != path.canonicalize().ok());
        let is_telling = |&parts: &usize| {
            let name = tail(path, parts);
            name != "runs.csv"
                && !self.has(&name)
                && others.clone().all(|other| tail(other, parts) != name)
        };
        tail(path, (1..MOST_PARTS).find(is_telling).unwrap_or(MOST_PARTS))
    }

    fn check(&self, plan: &Plan) -> Result<(), ExperimentError> {
        let has_two_versions = |file: &&Outside| {
            self.files.iter().filter(|other| other.is_version_of(file)).count() > 1
        };
        if let Some(Outside { name, .. }) = self.files.iter().find(has_two_versions) {
            return Err(ExperimentError::TwoVersions(name.clone()));
        }
        match plan.groups().len() + self.files.iter().map(|file| file.groups.len()).sum::<usize>() {
            ..=MAX_GROUPS => Ok(()),
            groups => Err(ExperimentError::BadPlan(format!(
                "with the outside runs there are {groups} groups, but the limit is {MAX_GROUPS}"
            ))),
        }
    }
}

/// The folder that a report's folder stands in.
fn surroundings(report: &Path) -> Option<PathBuf> {
    Some(report.canonicalize().ok()?.parent()?.to_owned())
}

/// A checksum of the way from a report to a file. It is the same by whichever path the file is
/// given, outlasts a move of both, and shows a reader nothing of the user's folders.
fn place(file: &Path, report: &Path) -> Option<String> {
    let (file, base) = (file.canonicalize().ok()?, surroundings(report)?);
    let shared = file.iter().zip(&base).take_while(|(a, b)| a == b).count();
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    let way: Vec<_> = base.iter().skip(shared).map(|_| "..".into()).chain(down).collect();
    Some(format!("{:08x}", crc32fast::hash(way.join("/").as_bytes())))
}

/// The last parts of a path.
fn tail(path: &Path, parts: usize) -> String {
    let all = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let all: Vec<_> = all.map(|part| part.as_os_str().to_string_lossy()).collect();
    printable(&all[all.len().saturating_sub(parts)..].join("/"))
}
