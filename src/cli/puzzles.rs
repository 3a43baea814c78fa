//! `peglab puzzles`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Arg, Args};

use super::board_argument::{self, BoardFlags};
use super::folder::Folder;
use super::{Status, caller, flags, progress, terminal};
use crate::notation::{built_in, drawn_problem, json_text, plain_picture};
use crate::puzzles::{self, Level, Puzzle, Settings};
use crate::record::{PuzzlesRecord, board_arguments};
use crate::render::worksheet::{Site, Worksheet};
use crate::rules::{Goal, Problem};
use crate::words::{CommandLine, chance, counted, fingerprint, side_by_side, slug};

const FILES: [&str; 3] = ["puzzles.html", "answers.html", "puzzles.json"];

/// Make graded puzzles, with a sheet to print and one of answers
#[derive(Args)]
#[command(
    mut_args = |flag: Arg| without_a_start(board_argument::without_objectives(flag)),
    after_help = "Examples:
  peglab puzzles english --level hard --seed 7 --open
  peglab puzzles european --goal center --symmetric --count 6"
)]
pub struct Puzzles {
    #[arg(default_value = "english", help = board_argument::HELP, long_help = board_argument::LONG_HELP)]
    board: OsString,
    /// How hard they are
    ///
    /// Random jumps win at least 10%, 1% or 0.1% of the time, or less.
    #[arg(long, default_value_t = Settings::default().level, ignore_case = true, value_parser = flags::one_of(Level::ALL))]
    level: Level,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = Settings::default().count)]
    count: usize,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make only starts that have a symmetry
    #[arg(long)]
    symmetric: bool,
    /// The fewest pegs in a puzzle
    #[arg(long, value_name = "N")]
    min_pegs: Option<usize>,
    /// The most pegs in a puzzle [default: 16, or --min-pegs if that is more]
    #[arg(long, value_name = "N")]
    max_pegs: Option<usize>,
    /// The address of your copy of the page. Each puzzle gets a link to it, and a QR code
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
    /// The folder for the files [default: in output/]
    #[arg(long, value_name = "DIR", value_parser = flags::folder())]
    out: Option<PathBuf>,
    /// Open the sheet when it is written
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    force: flags::Force,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: BoardFlags,
}

fn without_a_start(flag: Arg) -> Arg {
    let is_hidden = flag.is_hide_set() || matches!(flag.get_long(), Some("pegs" | "empty"));
    flag.hide(is_hidden)
}

impl Puzzles {
    pub fn run(self) -> Result<Status> {
        let (problem, settings) = (self.problem()?, self.settings());
        let context = || format!("cannot make puzzles on {}", problem.name());
        settings.check(&problem).with_context(context)?;
        let seed = self.seed.unwrap_or_else(|| rand::random_range(1..10_000));
        let command = self.command(&problem, seed);
        let usual = || caller::current().is_none().then(|| self.default_folder(&problem, seed));
        let out = self.out.clone().or_else(usual);
        let names = || FILES.map(str::to_owned).into_iter().chain((1..=self.count).map(board_file));
        let prepare = |out| Folder::prepare(out, ".puzzles.peglab", names(), self.force.force);
        let folder = out.as_deref().map(prepare).transpose()?;

        let monitor = caller::monitor();
        let make = || puzzles::puzzles(&problem, &settings, seed, &monitor);
        let puzzles =
            progress::watch(|| "looking for puzzles".to_owned(), make).with_context(context)?;
        let record = PuzzlesRecord::new(&problem, settings, seed, &puzzles);
        terminal::answer(self.json, &record, || describe(&problem, &puzzles, &command))?;

        let Some((folder, out)) = folder.zip(out) else { return Ok(Status::Done) };
        let sheet = Worksheet { problem: &problem, puzzles: &puzzles, seed };
        let json = json_text(&record);
        let texts = [sheet.puzzles_html(self.site.as_ref()), sheet.answers_html(), json];
        let boards = puzzles.iter().map(|puzzle| drawn_problem(puzzle.game.problem()));
        folder.write(names().zip(texts.into_iter().chain(boards).map(String::into_bytes)))?;
        if self.open {
            terminal::open(out.join(FILES[0]));
        }
        let shown = [
            ("Puzzles", FILES[0]),
            ("Answers", FILES[1]),
            ("The first, as a board", &board_file(1)),
        ];
        let lines = shown.map(|(what, name)| terminal::file_line(what, &out.join(name)));
        terminal::point_to(&lines.join("\n"), self.json)?;
        Ok(Status::Done)
    }

    fn problem(&self) -> Result<Problem> {
        let options = self.flags.options()?;
        ensure!(
            options.pegs.is_none() && options.empty.is_none(),
            "puzzles have pegs of their own, so --pegs and --empty do not apply; --min-pegs and --max-pegs say how many"
        );
        let problem = self.flags.problem(&self.board)?;
        // A built-in board's last hole was chosen for its own start. Few easy puzzles end there.
        let is_built_in =
            built_in(&self.board.to_string_lossy()).is_ok() && !Path::new(&self.board).is_file();
        let is_free = is_built_in && options.goal.is_none() && problem.goal().pegs() == 1;
        problem.aim().only_goal("making puzzles")?;
        Ok(if is_free { problem.with(problem.start(), Goal::Any)? } else { problem })
    }

    fn settings(&self) -> Settings {
        let (&Self { level, count, symmetric, .. }, usual) = (self, Settings::default());
        let min_pegs = self.min_pegs.unwrap_or(usual.min_pegs);
        let max_pegs = self.max_pegs.unwrap_or(usual.max_pegs.max(min_pegs));
        Settings { level, count, min_pegs, max_pegs, symmetric }
    }

    fn command(&self, problem: &Problem, seed: u64) -> CommandLine {
        CommandLine::peglab("puzzles")
            .then(board_arguments(problem))
            .flag("level", self.level)
            .flag("seed", seed)
            .flag_if("count", Some(self.count).filter(|&count| count != Settings::default().count))
            .switch("symmetric", self.symmetric)
            .flag_if("min-pegs", self.min_pegs)
            .flag_if("max-pegs", self.max_pegs)
    }

    /// Different puzzles get different folders, and the plainest get the plainest names.
    fn default_folder(&self, problem: &Problem, seed: u64) -> PathBuf {
        let (command, name, level) =
            (self.command(problem, seed).stored(), slug(problem.name()), self.level);
        let is_plain =
            command == format!("peglab puzzles {name} --goal any --level {level} --seed {seed}");
        let end = if is_plain { String::new() } else { format!("-{}", fingerprint(&command)) };
        Path::new("output").join(format!("{name}-{level}-{seed}{end}"))
    }
}

fn board_file(number: usize) -> String {
    format!("puzzle-{number}.txt")
}

fn describe(problem: &Problem, puzzles: &[Puzzle], command: &CommandLine) -> String {
    let drawn = |(Puzzle { game, random_win, .. }, number): (&Puzzle, usize)| {
        let (start, chance) = (game.problem().start(), chance(*random_win));
        format!(
            "{number}. {}, {chance}\n{}",
            counted(start.pegs(), "peg"),
            plain_picture(problem.board(), start)
        )
    };
    format!(
        "{}: {}, goal {}. The percentage is how often random jumps win.\n\n{}\n\nRepeat: {command}",
        terminal::bold(problem.name()),
        counted(puzzles.len(), &format!("{} puzzle", puzzles[0].level)),
        problem.goal_name(),
        side_by_side(&Vec::from_iter(puzzles.iter().zip(1..).map(drawn))),
    )
}
