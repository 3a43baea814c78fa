//! Runs the binary in a folder of its own, and makes seeded problems and games.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use peglab::render::{Background, Look, Rgb, Style};
use peglab::rules::{Game, Goal, Problem};
use proptest::prelude::{Just, Strategy, any, prop, prop_oneof};
use proptest::sample::select;
use proptest::strategy::Union;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::arbitrary;

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        // Tests in the background of a script inherit an ignored Ctrl-C, and would pass that on.
        #[cfg(unix)]
        {
            use signal_hook::{consts::SIGINT, flag::register_conditional_default};
            register_conditional_default(SIGINT, std::sync::Arc::new(true.into())).unwrap();
        }
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with the words of a line, which are split as a shell would.
    /// `PEGLAB` names another build to test, such as one under an emulator.
    pub fn command(&self, line: &str) -> Command {
        let binary = std::env::var_os("PEGLAB").unwrap_or(env!("CARGO_BIN_EXE_peglab").into());
        let mut command = Command::new(binary);
        command.current_dir(self.0.path()).args(shlex::split(line).unwrap());
        command
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran.out
    }

    pub fn json(&self, line: &str, status: i32) -> Value {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!(ran.status, status, "{line}: {}", ran.err);
        let value: Value = serde_json::from_str(&ran.out).unwrap();
        let has_aim = ["objective", "marked"].iter().any(|key| value["problem"].get(key).is_some());
        assert_eq!(value["format"], if has_aim { 2 } else { 1 });
        value
    }

    pub fn refuses(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}: {}", ran.err);
        assert!(ran.err.contains(cause), "{line}: {}", ran.err);
    }

    /// Every file under a folder, by its path from there.
    pub fn files(&self, name: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        files_under(&self.path(name))
    }

    pub fn copy_in(&self, from: &Path, name: &str) {
        for (path, bytes) in files_under(from) {
            self.write(Path::new(name).join(path).to_str().unwrap(), bytes);
        }
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }
}

pub fn files_under(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut open) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            files.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(path).unwrap());
        }
    }
    files
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The rows of a table in `tests/fixtures`, without its comments.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(in_project("tests/fixtures").join(name)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<_> = lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// Problems of any shape that the limits allow, under awkward names.
pub fn problems() -> impl Strategy<Value = Problem> {
    let sizes = [9, 9, 25, 49, 49, 100, 144, 256].map(arbitrary::problems);
    let names = select(&["mine", "a: b # c", "<i>|`x`|</i>", "1,0 / é"]);
    (Union::new(sizes), names).prop_map(|(problem, name)| {
        Problem::new(name, problem.board().clone(), problem.start(), problem.goal()).unwrap()
    })
}

/// Small looks, with anything else left to chance.
pub fn looks() -> impl Strategy<Value = Look> {
    let color = || any::<[u8; 3]>().prop_map(Rgb);
    let solid = color().prop_map(|paper| Some(Background::Solid(paper)));
    let background = prop_oneof![Just(None), solid, Just(Some(Background::Transparent))];
    let (size, bare) = (select(&[64, 101, 201, 341]), prop::bool::weighted(0.25));
    (size, select(Style::ALL), background, prop::option::of(color()), bare).prop_map(|parts| {
        let mut look = Look::default();
        (look.size, look.style, look.background, look.peg_color, look.bare) = parts;
        look
    })
}

/// Fills a table's cases with games, where there is nothing to shrink.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Up to so many random jumps.
    pub fn game(&mut self, problem: &Problem, jumps: usize) -> Game {
        let (board, mut game) = (problem.board(), Game::new(problem.clone()));
        while game.jumps().len() < jumps && game.legal_jumps().next().is_some() {
            let jump = self.pick(&game.legal_jumps().collect::<Vec<_>>());
            game.play(board.cell(jump.from), board.cell(jump.to)).unwrap();
        }
        game
    }
}

/// Whether a game is played as far as a walk is: until no jump is left, or to the goal's pegs.
pub fn is_finished(game: &Game) -> bool {
    let goal_pegs = game.problem().goal().pegs();
    let has_gone_too_far = !game.jumps().is_empty() && game.position().pegs() < goal_pegs;
    !has_gone_too_far
        && (game.legal_jumps().next().is_none() || game.position().pegs() <= goal_pegs)
}

/// The score as the docs define it.
pub fn score(game: &Game) -> usize {
    let (goal, pegs) = (game.problem().goal(), game.position());
    let is_wrong = |&hole: &_| match goal {
        Goal::Pattern(pattern) => pattern.contains(hole) != pegs.contains(hole),
        _ => pegs.contains(hole) && !game.is_won(),
    };
    game.problem().board().holes().filter(is_wrong).count().min(255)
}

/// Waits for a sign of a child's work, and fails if the child ends without one.
pub fn wait_until(child: &mut std::process::Child, has_happened: impl Fn() -> bool) {
    while !has_happened() {
        let ended = child.try_wait().unwrap();
        assert!(ended.is_none() || has_happened(), "the command ended early: {ended:?}");
        std::thread::yield_now();
    }
}

/// Presses Ctrl-C.
#[cfg(unix)]
pub fn press_ctrl_c(child: &std::process::Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Presses Ctrl-C, checks that the signal is what ends the child, and gives what that printed.
#[cfg(unix)]
pub fn interrupt(child: std::process::Child) -> String {
    use std::os::unix::process::ExitStatusExt;

    press_ctrl_c(&child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal_hook::consts::SIGINT), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
