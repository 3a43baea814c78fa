//! How often each strategy reaches the solver's best, and what the stock fitness adds to the score.

use peglab::evolution::{Operators, Settings, Walk, evolve_with};
use peglab::notation::{BoardOptions, read_problem};
use peglab::rules::Aim;
use rayon::prelude::*;

use crate::measure::peglab;

const RUNS: u64 = 20;
const EVALUATIONS: u64 = 200_000;
const PROBLEMS: [&str; 10] = [
    "triangle --goal any --longest-sweep",
    "triangle21 --empty c5 --goal a1 --longest-sweep",
    "english --empty d3 --goal d3 --longest-sweep",
    "wiegleb --empty g4 --goal d4 --longest-sweep",
    "triangle --most-pegs",
    "english --most-pegs",
    "wiegleb --most-pegs",
    "triangle66 --most-pegs",
    "european --empty d4 --marked a4:g4,g4:a4",
    "english --marked d1:d1",
];

pub fn wins() {
    for problem in PROBLEMS {
        let flags = "--strategy classic,climb,anneal,nrpa,mcts,random --json";
        let summary = peglab(
            &format!("compare {problem} --runs {RUNS} --evaluations {EVALUATIONS} {flags}"),
            1,
        )
        .json();
        let groups = summary["groups"].as_array().unwrap();
        let wins = groups.iter().map(|group| format!("{} {}", group["strategy"], group["solved"]));
        let (title, wins) = (&groups[0]["problem"], Vec::from_iter(wins).join(", "));
        println!("{title}: {wins}, the score alone {}", by_score_alone(problem));
    }
}

/// The wins of the genetic algorithm if its fitness is just the score.
fn by_score_alone(problem: &str) -> usize {
    let best = peglab(&format!("solve {problem} --json"), 1).json();
    let problem =
        read_problem(best.to_string().as_bytes(), &BoardOptions::default()).unwrap().problem;
    let at_least = best["upper_bound"].as_u64().map(|bound| bound as usize);
    let aim = match problem.aim() {
        Aim::LongestSweep { .. } => Aim::LongestSweep { at_least },
        Aim::MostPegs { .. } => Aim::MostPegs { at_least },
        aim => aim,
    };
    let (problem, mut settings) = (problem.with_aim(aim).unwrap(), Settings::default());
    settings.generations = settings.generations_within(EVALUATIONS).unwrap();
    let plain = Operators::named("score").fitness(|walk: &Walk| walk.score() as f64);
    let runs = (1..=RUNS)
        .into_par_iter()
        .map(|seed| evolve_with(&problem, settings, &plain, seed).unwrap());
    runs.filter(|run| run.goal_generation.is_some()).count()
}
