//! A game as JSON, with the command that repeats the evolution that found it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::evolve_command;
use crate::evolution::{Description, Operators, Run, Settings, SettingsError};
use crate::notation::{
    ProblemJson, ReadError, Replay, check_format, check_single, format_of, json_text, replay_cells,
    text,
};
use crate::rules::{Aim, Board, Cell, Direction, Game, Jump, Outcome, ProofKind, Rating};
use crate::solver::Answer;
use crate::words::CommandLine;

/// The name of a record in a game's folder.
pub(crate) const RECORD: &str = "game.json";

/// The content of a `game.json`, as `docs/formats.md` describes it.
#[derive(Clone, Debug, Serialize)]
pub struct GameRecord {
    format: u64,
    problem: ProblemJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<&'static str>,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<ProofKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    jumps: Vec<JumpJson>,
    moves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    sweep: Option<usize>,
    pegs_left: usize,
    rating: Option<Rating>,
    #[serde(flatten)]
    run: Option<RunJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct JumpJson {
    from: String,
    over: String,
    to: String,
    direction: Direction,
}

impl JumpJson {
    pub fn new(board: &Board, jump: Jump) -> Self {
        let [from, over, to] =
            [jump.from, jump.over, jump.to].map(|hole| board.cell(hole).to_string());
        Self { from, over, to, direction: jump.direction }
    }

    pub fn all(game: &Game) -> Vec<Self> {
        game.jumps().iter().map(|&jump| Self::new(game.problem().board(), jump)).collect()
    }
}

#[derive(Clone, Debug, Serialize)]
struct RunJson {
    seed: u64,
    /// JavaScript and jq round a number above 2^53.
    seed_text: String,
    settings: Settings,
    #[serde(skip_serializing_if = "Option::is_none")]
    operators: Option<Description>,
    generation: Option<u32>,
    first_one_peg_generation: Option<u32>,
    goal_generation: Option<u32>,
    last_generation: Option<u32>,
    evaluations: u64,
    interrupted: bool,
    /// No command can repeat a run of the user's own operators.
    command: Option<CommandLine>,
}

/// What a record says of the run that found its game.
#[derive(Deserialize)]
pub(crate) struct RecordedRun {
    pub seed: u64,
    pub settings: Settings,
    pub operators: Option<serde::de::IgnoredAny>,
    pub last_generation: Option<u32>,
    pub evaluations: u64,
    #[serde(default)]
    pub interrupted: bool,
}

impl RecordedRun {
    /// As [`Run::settings_to_repeat`].
    pub fn settings_to_repeat(&self) -> Result<Settings, SettingsError> {
        if self.interrupted { self.settings_to_its_end() } else { self.settings.settled(None) }
    }

    /// Its settings, with a budget that ends where it says that it ended.
    pub fn settings_to_its_end(&self) -> Result<Settings, SettingsError> {
        let settings = self.settings.settled(None)?;
        let generations = self.last_generation.unwrap_or(u32::MAX).min(settings.generations);
        settings.cut_at(generations, self.evaluations.min(settings.evaluations)).settled(None)
    }
}

impl GameRecord {
    /// The record of a game that no search found. Unless it is won, its outcome is unknown.
    pub fn of_game(game: &Game) -> Self {
        Self::new(game, if game.is_won() { &Outcome::Solved } else { &Outcome::Unknown })
    }

    /// The record of an evolution.
    pub fn of_run(run: &Run) -> Self {
        let Run { seed, settings, generation, last_generation, evaluations, interrupted, .. } =
            *run;
        let command = || evolve_command(run.game.problem(), &run.settings_to_repeat(), seed);
        let if_any = |generation| settings.strategy.has_generations().then_some(generation);
        let details = RunJson {
            seed,
            seed_text: seed.to_string(),
            settings,
            operators: run.operators.as_ref().map(Operators::description),
            generation: if_any(generation),
            first_one_peg_generation: run.first_one_peg_generation,
            goal_generation: run.goal_generation,
            last_generation: if_any(last_generation),
            evaluations,
            interrupted,
            command: run.operators.is_none().then(command),
        };
        Self { run: Some(details), ..Self::new(&run.game, &run.outcome) }
    }

    /// The record of an exact search.
    pub fn of_answer(answer: &Answer) -> Self {
        let Answer { proven, lower_bound, upper_bound, .. } = *answer;
        Self {
            proven: Some(proven),
            lower_bound,
            upper_bound,
            ..Self::new(&answer.game, &answer.outcome)
        }
    }

    fn new(game: &Game, outcome: &Outcome) -> Self {
        let aim = game.problem().aim();
        Self {
            format: format_of([game.problem()]),
            problem: ProblemJson::new(game.problem()),
            objective: aim.measure(),
            outcome: outcome.name(),
            proof: outcome.proof().map(|proof| proof.kind),
            reason: outcome.proof().map(ToString::to_string),
            jumps: JumpJson::all(game),
            moves: game.moves().count(),
            sweep: matches!(aim, Aim::LongestSweep { .. }).then(|| game.sweep()),
            pegs_left: game.position().pegs(),
            rating: game.rating(),
            run: None,
            proven: None,
            lower_bound: None,
            upper_bound: None,
        }
    }

    /// The command that repeats the evolution, if the record is of one.
    pub(crate) fn command(&self) -> Option<CommandLine> {
        self.run.as_ref()?.command.clone()
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        json_text(self)
    }
}

/// Whether a file is meant as a game record, sound or not.
pub(crate) fn is_record(bytes: &[u8]) -> bool {
    let has_keys = |text: &str| text.contains("\"format\"") || text.contains("\"problem\"");
    text::decode(bytes).is_ok_and(|text| text.trim_start().starts_with('{') && has_keys(&text))
}

/// Reads the game in a `game.json`, and checks each of its jumps.
pub fn read_record(bytes: &[u8]) -> Result<Replay, ReadError> {
    #[derive(Deserialize)]
    struct Stored {
        jumps: Vec<StoredJump>,
    }
    #[derive(Deserialize)]
    struct StoredJump {
        from: String,
        over: String,
        to: String,
    }

    let damaged = |error| ReadError::new(format!("the game record is damaged: {error}"));
    let text = text::decode(bytes)?;
    let record: Value = serde_json::from_str(&text).map_err(damaged)?;
    let format = record["format"].as_u64();
    check_format(format.ok_or_else(|| ReadError::new("the game record has no \"format\": 1"))?)?;
    check_single(&record)?;
    let problem = ProblemJson::of_record(&record)
        .map_err(|error| ReadError::new(format!("the record's problem is damaged: {error}")))?;
    let stored: Stored = serde_json::from_str(&text).map_err(damaged)?;
    let cells = |(jump, number): (&StoredJump, usize)| match [&jump.from, &jump.over, &jump.to]
        .map(|name| Cell::named(name))
    {
        [Some(from), Some(over), Some(to)] => Ok([from, over, to]),
        _ => Err(ReadError::new(format!("jump {number} of the record must name holes as `d4`"))),
    };
    let jumps: Vec<_> = stored.jumps.iter().zip(1..).map(cells).collect::<Result<_, _>>()?;
    Ok(replay_cells(&problem.problem()?, &jumps, "a game record"))
}
