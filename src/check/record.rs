//! Checks a game record: its jumps, what it says of them, and how it says that they were found.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Checked, cannot, difference, fails, rerun, title};
use crate::clock::Instant;
use crate::files::read_at_most;
use crate::notation::{MAX_BYTES, text};
use crate::record::{GameRecord, RecordedRun, is_record, read_record};
use crate::rules::{Aim, Game, Outcome, Problem};
use crate::solver::{Limits, decide, fewest_moves, solve};
use crate::words::{CommandLine, counted};

/// What a record says of its run, beside the game.
const RUN_FIELDS: [&str; 8] = [
    "outcome",
    "seed_text",
    "generation",
    "first_one_peg_generation",
    "goal_generation",
    "last_generation",
    "evaluations",
    "proof",
];

pub(super) fn check(path: &Path, limits: &Limits) -> Checked {
    let began = Instant::now();
    let bytes = read_at_most(path, MAX_BYTES + 1).map_err(fails)?;
    let text = text::decode(&bytes).map_err(fails)?;
    if !is_record(&bytes) {
        return Err(fails(
            "it is not a game record, such as a game.json; a comparison needs its whole folder",
        ));
    }
    let replay = read_record(&bytes).map_err(fails)?;
    if let Some(fault) = replay.fault {
        return Err(fails(format!("jump {} is illegal, {}", fault.jump, fault.reason)));
    }
    let (game, stored): (_, Value) = (replay.game, serde_json::from_str(&text).map_err(fails)?);
    let mut facts = vec!["objective", "moves", "sweep", "pegs_left", "rating"];
    facts.extend((game.is_won() || stored["outcome"] == "solved").then_some("outcome"));
    if let Some(difference) = difference(&stored, &json!(GameRecord::of_game(&game)), &facts) {
        return Err(fails(format!("its jumps give {difference}")));
    }

    let objective = game.problem().objective();
    let ending = match game.measure() {
        Some(measure) => format!("ends with {}", objective.describe_measure(measure)),
        None if game.is_won() => "wins".to_owned(),
        None if game.is_finished() || game.problem().aim() == Aim::Goal => {
            format!("leaves {}", objective.describe(game.score()))
        }
        None => "is unfinished".to_owned(),
    };
    let (problem, jumps) = (title(game.problem()), counted(game.jumps().len(), "legal jump"));
    let replayed = format!("on {problem}, its game of {jumps} {ending}");
    let has_any = |fields: &[&str]| fields.iter().any(|name| stored.get(name).is_some());
    let found =
        if !has_any(&["seed", "seed_text", "settings", "generation", "evaluations", "command"]) {
            check_proofs(&game, &stored, limits)
        } else if has_any(&["proven", "lower_bound", "upper_bound"]) {
            check_proofs(&game, &stored, limits)
                .and_then(|_| check_run(&game, &stored, &limits.left_since(began)))
        } else {
            check_run(&game, &stored, limits)
        };
    match found {
        Ok(found) => Ok(format!("{replayed}, and {found}")),
        Err(mut finding) => {
            finding.reason = format!("{replayed}, but {}", finding.reason);
            Err(finding)
        }
    }
}

fn check_run(game: &Game, stored: &Value, limits: &Limits) -> Checked {
    if let Some(name) = stored["operators"]["name"].as_str() {
        return Err(cannot(format!(
            "only the program that has the strategy {name:?} can run its seed"
        )));
    }
    if !stored["seed"].is_u64() {
        return Err(cannot("it tells of a run, and has no whole number for its seed"));
    }
    let recorded = RecordedRun::deserialize(stored);
    let recorded = recorded
        .map_err(|error| cannot(format!("it does not describe a run of peglab's: {error}")))?;
    // Releases word the rest of a command in their own ways.
    let flag = format!(" --seed {} ", recorded.seed);
    if stored["command"].as_str().is_some_and(|command| !format!("{command} ").contains(&flag)) {
        return Err(fails(format!("its command does not have its seed, {}", recorded.seed)));
    }
    // A false record then costs no more to check than it claims to have cost.
    let settings = recorded.settings_to_its_end().map_err(fails)?;
    settings.check_for(game.problem()).map_err(fails)?;
    let run = rerun(game.problem(), settings, recorded.seed, Instant::now(), limits)?;
    let changes = recorded.settings.changes().filter(|&(name, _)| name != "strategy");
    let algorithm = CommandLine::default().word(settings.strategy).flags(changes);
    let seed = format!("seed {} of {algorithm}", recorded.seed);
    if run.game != *game {
        let work = counted(run.evaluations, "evaluation");
        return Err(fails(format!("{seed} gives another game within {work}")));
    }
    let has_ended =
        run.game.score() == 0 || run.outcome.proof().is_some() || settings == recorded.settings;
    if !has_ended && !recorded.interrupted {
        return Err(fails(format!("{seed} goes on past where it is said to have ended")));
    }
    match difference(stored, &json!(GameRecord::of_run(&run)), &RUN_FIELDS) {
        Some(difference) => Err(fails(format!("{seed} gives {difference}"))),
        None => Ok(format!("{seed} gives that game in {}", counted(run.evaluations, "evaluation"))),
    }
}

const UNSETTLED: &str = "the solver could not confirm its proof within the time limit";

/// Checks that no win has fewer moves than a bound.
fn check_bound(problem: &Problem, bound: usize, limits: &Limits) -> Checked {
    let claim = format!("a win takes at least {}", counted(bound, "move"));
    for limits in briefly_then_fully(limits) {
        let answer = fewest_moves(problem, &limits);
        let moves = answer.game.moves().count();
        if answer.game.is_won() && moves < bound {
            return Err(fails(format!("it says that {claim}, and the solver wins in {moves}")));
        }
        if answer.lower_bound >= Some(bound) {
            return Ok(format!("the solver confirms that {claim}"));
        }
    }
    Err(cannot(UNSETTLED))
}

/// Checks that no win has a longer sweep, or more pegs, than a bound.
fn check_measure(problem: &Problem, bound: usize, limits: &Limits) -> Checked {
    let describe = |measure| problem.objective().describe_measure(measure);
    let claim = format!("no game does better than {}", describe(bound));
    for limits in briefly_then_fully(limits) {
        let answer = solve(problem, &limits);
        if let Some(better) = answer.game.measure().filter(|&measure| measure > bound) {
            return Err(fails(format!(
                "it says that {claim}, and the solver finds {}",
                describe(better)
            )));
        }
        if answer.upper_bound.is_some_and(|proved| proved <= bound) {
            return Ok(format!("the solver confirms that {claim}"));
        }
    }
    Err(cannot(UNSETTLED))
}

/// A search that cannot finish takes all its time, and most bounds need only a moment.
fn briefly_then_fully(limits: &Limits) -> [Limits; 2] {
    let brief = Duration::from_secs(1).min(limits.time / 2);
    [brief, limits.time - brief].map(|time| Limits { time, ..limits.clone() })
}

/// Asks the solver about whatever a record says that no game can do.
fn check_proofs(game: &Game, stored: &Value, limits: &Limits) -> Checked {
    let (problem, is_proven) = (game.problem(), stored["proven"] == true);
    let stated = stored["upper_bound"].as_u64().map(|bound| bound as usize);
    let implied = game.measure().filter(|_| is_proven);
    if let Some(bound) = stated.into_iter().chain(implied).min() {
        return check_measure(problem, bound, limits);
    }
    if let Some(bound) =
        stored["lower_bound"].as_u64().filter(|_| stored["outcome"] != "impossible")
    {
        let implied = if is_proven { game.moves().count() } else { 0 };
        return check_bound(problem, implied.max(bound as usize), limits);
    }
    if game.is_won() || !is_proven && stored["outcome"] != "impossible" {
        return Ok("it names no seed to run".to_owned());
    }
    let answer = if is_proven { solve(problem, limits) } else { decide(problem, limits) };
    match answer.outcome {
        Outcome::Solved => Err(fails("it says that no game wins, and the solver finds one")),
        _ if is_proven && answer.game.score() < game.score() => {
            Err(fails("it says that no game does better, and the solver finds one"))
        }
        Outcome::Impossible(_) if answer.proven || !is_proven => {
            Ok("the solver confirms its proof".to_owned())
        }
        _ => Err(cannot(UNSETTLED)),
    }
}
