//! Knows release 1's files by their content, since it kept no list of what it wrote.

use std::path::Path;

use serde_json::Value;

use crate::files::read_at_most;
use crate::notation::{BoardOptions, GameOptions, MAX_BYTES, Replay, embedded_problem, read_game};
use crate::record::read_record;
use crate::render::{Look, steps_markdown};

const RECORD_FIELDS: &str = "format problem outcome proof reason jumps moves pegs_left rating \
    seed seed_text settings generation first_one_peg_generation goal_generation last_generation \
    evaluations interrupted command proven";

/// The files of a game in a folder that has no ledger, or that release 1 wrote into since.
pub(crate) fn game_files(folder: &Path, listed: Option<&[&str]>) -> Vec<String> {
    let is_rewritten = || {
        let (record, steps) = (text_of(folder, "game.json"), text_of(folder, "steps.md"));
        let is_its_table = |replay: Replay| steps_markdown(&replay.game) == steps;
        !record.contains("seed_text") && read_record(record.as_bytes()).is_ok_and(is_its_table)
    };
    if listed.is_some_and(|names| names.contains(&"game.json") || !is_rewritten()) {
        return Vec::new();
    }
    let names = ["game.json", "game.gif", "steps.md", "steps.png", "history.csv", "history.svg"];
    let frames = (0..).map(|number| format!("frames/frame-{number:04}.png"));
    let frames = frames.take_while(|name| folder.join(name).exists());
    recognized(folder, names.map(str::to_owned).into_iter().chain(frames))
}

/// Whether the summary in a folder is release 1's, which gave no seeds as text.
pub(crate) fn wrote_summary(folder: &Path) -> bool {
    let summary = text_of(folder, "summary.json");
    fits("summary.json", summary.as_bytes()) && !summary.contains("seed_text")
}

fn text_of(folder: &Path, name: &str) -> String {
    let path = folder.join(name);
    let head = path.is_file().then(|| read_at_most(&path, MAX_BYTES).unwrap_or_default());
    String::from_utf8_lossy(&head.unwrap_or_default()).into_owned()
}

/// Those of these files that are as release 1 wrote such a file.
pub(crate) fn recognized(folder: &Path, names: impl Iterator<Item = String>) -> Vec<String> {
    let is_ours = |name: &String| {
        let path = folder.join(name);
        path.is_file() && read_at_most(&path, MAX_BYTES).is_ok_and(|head| fits(name, &head))
    };
    names.filter(is_ours).collect()
}

fn fits(name: &str, head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let has_ends = |start: &str, end: &str| {
        text.starts_with(start) && (head.len() == MAX_BYTES || text.ends_with(end))
    };
    let is_table = |header: &str| {
        let is_row = |line: &str| line.chars().all(|c| c.is_ascii_digit() || "., ".contains(c));
        text.starts_with(header)
            && text.lines().all(|line| is_row(line) || header.starts_with(line))
    };
    match (name, name.rsplit('.').next().unwrap_or_default()) {
        ("game.json", _) => {
            has_ends("{\n  \"format\": 1,\n  \"problem\"", "}\n") && is_record(head)
        }
        ("steps.md", _) => redrawn_steps(head).is_some_and(|steps| steps == text),
        ("history.csv", _) => is_table("generation,evaluations,best,mean,worst\n"),
        ("summary.json", _) => has_ends("{\n  \"format\": 1,\n  \"groups\"", "]\n}\n"),
        ("summary.md", _) => has_ends("# Generations to solution\n\n| ", "\n```\n"),
        (_, "html") => {
            has_ends("<!doctype html>", "</html>\n") && text.contains("<title>Generations to sol")
        }
        (_, "svg") => {
            has_ends("<svg ", "</svg>\n") && text.contains(r##"font-size="13" fill="#2b2a27""##)
        }
        (_, "json") => has_ends("{\"algorithm\"", "]}") && text.contains(r#""suite":"peglab""#),
        (_, "dat") => is_table("evaluations raw_y\n"),
        (_, "gif") => is_animation(head),
        // 8-bit RGB, and then at once the pixels, under the header of the fastest compression.
        (_, "png") => {
            head.get(24..29) == Some(&[8, 2, 0, 0, 0]) && head.get(37..43) == Some(b"IDAT\x78\x01")
        }
        _ => false,
    }
}

fn is_record(bytes: &[u8]) -> bool {
    let is_known = |key: &String| RECORD_FIELDS.split(' ').any(|field| field == key);
    let record: Value = serde_json::from_slice(bytes).unwrap_or_default();
    read_record(bytes).is_ok() && record.as_object().is_some_and(|all| all.keys().all(is_known))
}

fn redrawn_steps(bytes: &[u8]) -> Option<String> {
    let problem = embedded_problem(bytes, &BoardOptions::default()).ok()??.problem;
    Some(steps_markdown(&read_game(&problem, bytes, &GameOptions::default()).ok()?.game))
}

/// A square with one palette, whose first frame is opaque and stays under the next.
fn is_animation(head: &[u8]) -> bool {
    let Ok(mut gif) = gif::Decoder::new(head) else { return false };
    let is_square = gif.width() == gif.height() && Look::SIZES.contains(&gif.width().into());
    let is_plain = |frame: &gif::Frame| {
        frame.dispose == gif::DisposalMethod::Keep
            && (frame.transparent, &frame.palette) == (None, &None)
            && frame.delay >= 2
    };
    is_square && gif.next_frame_info().is_ok_and(|frame| frame.is_some_and(is_plain))
}
