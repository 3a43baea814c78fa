//! How long twelve puzzles take, and how well they meet what is asked of them.

use peglab::notation::{BoardOptions, read_problem};
use peglab::rules::Outcome;
use peglab::solver::{Limits, each_jump, solve};
use serde_json::Value;

use crate::measure::{PEGLAB, once, side_by_side};

const SEEDS: usize = 21;

pub fn puzzles() {
    let baseline = side_by_side(&[(PEGLAB, "count english --threads 1")], 3)[0].wall;
    for level in ["easy", "medium", "hard", "expert"] {
        let run =
            |seed| once(PEGLAB, &format!("puzzles english --level {level} --seed {seed} --json"));
        let mut runs: Vec<_> = (1..=SEEDS).map(run).collect();
        runs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
        let puzzles = runs.iter().flat_map(|run| run.json()["puzzles"].as_array().unwrap().clone());
        let shares: Vec<_> = puzzles.map(|puzzle| losing_share(&puzzle)).collect();
        let (median, longest) = (runs[SEEDS / 2].wall, runs[SEEDS - 1].wall);
        println!(
            "{level}: median {median:.2} s, longest {longest:.2} s, which is {:.2}x `count english`; \
             {:.0}% of first jumps lose",
            longest / baseline,
            100.0 * shares.iter().sum::<f64>() / shares.len() as f64,
        );
    }
}

fn losing_share(puzzle: &Value) -> f64 {
    let reading = read_problem(puzzle.to_string().as_bytes(), &BoardOptions::default()).unwrap();
    let jumps = each_jump(&mut solve(&reading.problem, &Limits::default()), &Limits::default());
    let losing = jumps.iter().filter(|(_, outcome)| *outcome != Outcome::Solved);
    losing.count() as f64 / jumps.len() as f64
}
