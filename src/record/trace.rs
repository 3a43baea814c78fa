//! Every generation's survivors, as JSON Lines.

use std::io::{self, Write};
use std::ops::Not;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::chronicle::{Chronicle, Family, Member};
use crate::evolution::{NotRepeatable, WalkId};
use crate::notation::FORMAT;
use crate::solver::Fate;

#[derive(Serialize)]
struct GenerationJson<'a> {
    format: u64,
    generation: u32,
    best: WalkId,
    survivors: Vec<WalkJson<'a>>,
    others: Vec<WalkJson<'a>>,
}

#[derive(Serialize)]
struct WalkJson<'a> {
    id: WalkId,
    born: u32,
    parents: Vec<WalkId>,
    cut: usize,
    #[serde(skip_serializing_if = "Not::not")]
    spliced: bool,
    score: u8,
    #[serde(flatten)]
    fate: Option<FateJson>,
    jumps: Vec<&'a str>,
}

#[derive(Serialize)]
struct FateJson {
    verdict: &'static str,
    lost_at: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_between: Option<[usize; 2]>,
}

impl From<Fate> for FateJson {
    fn from(fate: Fate) -> Self {
        let (verdict, lost_at, lost_between) = match fate {
            Fate::Won => ("won", None, None),
            Fate::LostAt(jump) => ("lost", Some(jump), None),
            Fate::LostFromStart => ("lost_from_start", None, None),
            Fate::Undecided { earliest, latest } => ("undecided", None, Some([earliest, latest])),
        };
        Self { verdict, lost_at, lost_between }
    }
}

/// Writes `trace.jsonl`: a line for each generation, with its survivors' jumps, parents and cuts.
///
/// The run is bred again as it is written, so a trace of any length takes little memory.
/// After [`Chronicle::analyze_trace`], each walk also says where it was lost.
pub fn write_trace(chronicle: &Chronicle, writer: impl Write) -> io::Result<()> {
    chronicle.check_family().map_err(io::Error::other)?;
    let (board, mut writer) = (chronicle.run.game.problem().board(), io::BufWriter::new(writer));
    let mut names = vec![String::new(); board.slots()];
    for &jump in board.jumps() {
        names[jump.slot()] = board.jump_name(jump);
    }
    let json = |walk: &Member| WalkJson {
        id: walk.id,
        born: walk.born,
        parents: walk.parents.into_iter().flatten().collect(),
        cut: walk.cut,
        spliced: walk.is_spliced,
        score: walk.merit.score,
        fate: chronicle.fate(walk).map(FateJson::from),
        jumps: walk.jumps.iter().map(|jump| names[jump.slot()].as_str()).collect(),
    };
    for family in chronicle.families() {
        if !chronicle.run.has(&family.generation) {
            return Err(io::Error::other(NotRepeatable::of(&chronicle.run)));
        }
        let is_last = family.generation.number == chronicle.run.last_generation;
        let line = GenerationJson {
            format: FORMAT,
            generation: family.generation.number,
            best: family.best.walk.id,
            survivors: family.survivors.iter().map(|survivor| json(&survivor.walk)).collect(),
            others: others(&family, is_last).map(json).collect(),
        };
        serde_json::to_writer(&mut writer, &line)?;
        writer.write_all(b"\n")?;
    }
    writer.flush()
}

/// The children that matter although they did not survive. The last line always has the best walk.
fn others(family: &Family, is_last: bool) -> impl Iterator<Item = &Member> {
    let mut listed: FxHashSet<_> = family.survivors.iter().map(|one| one.walk.id).collect();
    let walks = family.newborn().chain(is_last.then_some(&family.best)).map(|one| &*one.walk);
    walks.filter(move |walk| listed.insert(walk.id))
}
