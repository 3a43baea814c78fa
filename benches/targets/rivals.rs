//! The rivals of the genetic algorithm: what a win costs them, and how fast they run.

use crate::measure::{Measured, PEGLAB, number, peglab, side_by_side};

const RIVALS: [&str; 4] = ["climb", "anneal", "mcts", "nrpa"];

pub fn costs() {
    for (board, runs) in [("english", 1000), ("french", 1000), ("diamond41", 100)] {
        for strategy in ["classic"].iter().chain(&RIVALS) {
            let runs = if ["mcts", "nrpa"].contains(strategy) { runs.min(100) } else { runs };
            let run =
                peglab(&format!("compare {board} --strategy {strategy} --runs {runs} --json"), 1);
            let group = &run.json()["groups"][0];
            let (wins, ert) = (&group["solved"], number(&group["ert_evaluations"]));
            println!("{board} {strategy}: {wins} of {runs} won, ERT {ert:.0}");
        }
    }
}

pub fn speed() {
    for board in ["english", "french", "diamond41", "wiegleb", "square81"] {
        let line = |strategy| {
            format!(
                "compare {board} --strategy {strategy} --runs 200 --evaluations 10000 --threads 1 --json"
            )
        };
        let lines: Vec<_> = ["textbook"].into_iter().chain(RIVALS).map(line).collect();
        let runs =
            side_by_side(&Vec::from_iter(lines.iter().map(|line| (PEGLAB, line.as_str()))), 3);
        let ratios = RIVALS
            .iter()
            .zip(&runs[1..])
            .map(|(name, run)| format!("{name} {:.2}", rate(run) / rate(&runs[0])));
        println!(
            "{board}, as a share of textbook's evaluations a second: {}",
            Vec::from_iter(ratios).join(", ")
        );
    }
}

fn rate(comparison: &Measured) -> f64 {
    let group = &comparison.json()["groups"][0];
    let stages = group["stages"].as_array().unwrap().iter();
    stages.map(|stage| number(&stage["evaluations"])).sum::<f64>() * number(&group["runs"])
        / comparison.cpu
}
