//! Pattern problems like the traditional ones, and how each method does on them.

use std::time::Instant;

use peglab::evolution::{Dice, Settings, Strategy, evolve};
use peglab::notation::{BoardOptions, read_problem};
use peglab::rules::{Board, Cell, Goal, Lattice, Position, Problem};
use peglab::solver::{Limits, solve};
use rayon::prelude::*;

const PER_BOARD: usize = 100;
const SEEDS: u64 = 3;

fn boards() -> [Problem; 4] {
    let triangle: Vec<_> = (1..=8).map(|row| "1".repeat(row) + &"-".repeat(8 - row)).collect();
    [
        "--111--/--111--/1111111/1111111/1111111/--111--/--111--",
        "--111--/-11111-/1111111/1111111/1111111/-11111-/--111--",
        &["111111"; 6].join("/"),
        &triangle.join("/"),
    ]
    .map(|rows| {
        let text = format!("format: 1\n{}", rows.replace('/', "\n"));
        read_problem(text.as_bytes(), &BoardOptions::default()).unwrap().problem
    })
}

/// Some holes with their mirror images, left to right and at times top to bottom.
fn figure(board: &Board, dice: &mut Dice) -> Position {
    let is_triangle = board.lattice() == Lattice::Triangular;
    let is_fourfold = !is_triangle && dice.chance(0.5);
    let mut cells = Vec::new();
    for _ in 0..=dice.below(if is_fourfold { 5 } else { 8 }) {
        let hole = board.holes().nth(dice.below(board.holes().len())).unwrap();
        let Cell { row, column } = board.cell(hole);
        let last = if is_triangle { row } else { board.width() - 1 };
        for row in [row, if is_fourfold { board.height() - 1 - row } else { row }] {
            cells.extend([column, last - column].map(|column| Cell::new(row, column)));
        }
    }
    cells.into_iter().filter_map(|cell| board.hole_at(cell)).collect()
}

/// Figures that can be played backward to a board with at most three empty holes.
///
/// Playing backward is playing forward on the complement.
fn problems(board: &Problem, seed: u64) -> Vec<Problem> {
    let (full, mut dice, mut found) = (board.board().full(), Dice::new(seed), Vec::new());
    let mut settings = Settings::default();
    settings.generations = 300;
    while found.len() < PER_BOARD {
        let pattern = figure(board.board(), &mut dice);
        let backward = board.with(full ^ pattern, Goal::Any).unwrap();
        let empty = evolve(&backward, settings, seed).unwrap().game.position();
        let problem = board.with(full ^ empty, Goal::exactly(pattern)).unwrap();
        if pattern.pegs() > 1
            && empty.pegs() <= 3
            && empty != full ^ pattern
            && !found.contains(&problem)
        {
            found.push(problem);
        }
    }
    found
}

pub fn patterns() {
    let all: Vec<_> =
        boards().iter().zip(1..).flat_map(|(board, seed)| problems(board, seed)).collect();
    for strategy in [Strategy::Classic, Strategy::Guided] {
        let mut settings = Settings::default();
        settings.strategy = strategy;
        let run = |(problem, seed)| {
            let began = Instant::now();
            (
                evolve(problem, settings, seed).unwrap().goal_generation,
                began.elapsed().as_secs_f64(),
            )
        };
        let tasks: Vec<_> =
            all.iter().flat_map(|problem| (0..SEEDS).map(move |seed| (problem, seed))).collect();
        let runs: Vec<_> = tasks.into_par_iter().map(run).collect();
        let mut wins: Vec<_> = runs.iter().filter_map(|run| run.0).collect();
        wins.sort_unstable();
        println!(
            "{strategy}: {} of {} runs won; median generation {}, 9 in 10 by {}; {:.1} ms a win",
            wins.len(),
            runs.len(),
            wins[runs.len() / 2],
            wins.get(runs.len() * 9 / 10).map_or("never".to_owned(), u32::to_string),
            1e3 * runs.iter().map(|run| run.1).sum::<f64>() / wins.len() as f64
        );
    }
    // The same figures from each board's first start are mostly impossible, some only by search.
    let from_first = |(index, problem): (usize, &Problem)| {
        problem.with(all[index / PER_BOARD * PER_BOARD].start(), problem.goal()).unwrap()
    };
    let moved: Vec<_> = all.iter().enumerate().map(from_first).collect();
    for (name, set) in [("solve", &all), ("solve from another start", &moved)] {
        let mut outcomes = std::collections::BTreeMap::new();
        let mut time = |problem| {
            let began = Instant::now();
            let outcome = solve(problem, &Limits::default()).outcome;
            let kind =
                outcome.proof().map_or(outcome.name().to_owned(), |proof| proof.kind.to_string());
            *outcomes.entry(kind).or_insert(0) += 1;
            1e3 * began.elapsed().as_secs_f64()
        };
        let mut times: Vec<_> = set.iter().map(&mut time).collect();
        times.sort_by(f64::total_cmp);
        let [median, most] = [times[times.len() / 2], times[times.len() - 1]];
        println!("{name}: {outcomes:?}; median {median:.1} ms, at most {most:.0} ms");
    }
}
