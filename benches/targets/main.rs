//! The figures in `docs/performance.md`. `cargo bench -- NAME` runs one section.

mod baselines;
mod hints;
mod measure;
mod objectives;
mod patterns;
mod puzzles;
mod rivals;
mod shortest;

use measure::{Measured, PEGLAB, number, once, peglab, side_by_side};
use rayon::prelude::*;

fn main() {
    let sections: [(&str, fn()); 17] = [
        ("classic", classic),
        ("pictures", pictures),
        ("chronicle", chronicle),
        ("guided", guided),
        ("rivals", rivals::costs),
        ("rival-speed", rivals::speed),
        ("patterns", patterns::patterns),
        ("objectives", objectives::wins),
        ("wide", wide),
        ("scale", scale),
        ("solver", solver),
        ("puzzles", puzzles::puzzles),
        ("hints", hints::hints),
        ("fewest-moves", fewest_moves),
        ("proofs", shortest::proofs),
        ("records", shortest::records),
        ("threads", shortest::threads),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}");
            section();
        }
    }
}

fn evaluations(comparison: &Measured) -> f64 {
    let group = &comparison.json()["groups"][0];
    number(&group["ert_evaluations"]) * number(&group["solved"])
}

fn classic() {
    let lines = [
        "--runs 2000 --threads 1",
        "--runs 2000 --threads 2",
        "--runs 400 --threads 1 --strategy textbook",
    ]
    .map(|flags| format!("compare english --json {flags}"));
    let mut commands: Vec<_> = lines.iter().map(|line| (PEGLAB, line.as_str())).collect();
    commands.extend(baselines::plain_ga().map(|program| (program, "200")));
    let runs = side_by_side(&commands, 21);
    let plain = runs.get(3).map(|run| number(&run.json()["evaluations_per_second"]));
    for (strategy, run) in [("classic", &runs[0]), ("textbook", &runs[2])] {
        let rate = evaluations(run) / run.cpu;
        println!("{strategy}: {:.1} million evaluations a second", rate / 1e6);
        if let Some(plain) = plain {
            println!("{:.1}x the baseline's {:.2} million", rate / plain, plain / 1e6);
        }
    }
    println!("classic on two threads: {:.2}x one", runs[0].wall / runs[1].wall);
    if let Some(deap) = baselines::deap_ga() {
        let runs = side_by_side(&[commands[0], commands[2], ("python3", &deap)], 3);
        let rate: f64 = runs[2].remarks.split(' ').next().unwrap().parse().unwrap();
        let [classic, textbook] = [&runs[0], &runs[1]].map(|run| evaluations(run) / run.cpu / rate);
        println!("classic {classic:.0}x and textbook {textbook:.0}x DEAP's {rate} a second");
    }
}

fn pictures() {
    let baseline = baselines::perlmagick_gif();
    let mut commands = vec![
        (PEGLAB, "evolve english --seed 42"),
        (PEGLAB, "evolve english --seed 42 --style wood"),
        (PEGLAB, "evolve english --seed 42 --style marbles"),
    ];
    commands.extend(baseline.as_deref().map(|line| ("perl", line)));
    let runs = side_by_side(&commands, 5);
    println!(
        "evolve english: {:.0} ms of CPU in {:.0} MiB, {:.0} ms in wood, {:.0} ms in marbles",
        1e3 * runs[0].cpu,
        runs[0].mebibytes,
        1e3 * runs[1].cpu,
        1e3 * runs[2].cpu
    );
    if let Some(perl) = runs.get(3) {
        println!("{:.0}x the baseline's {:.2} s", perl.cpu / runs[0].cpu, perl.cpu);
    }
    let peak = |name| {
        ["diagram", "wood", "marbles"]
            .map(|style| peglab(&format!("evolve {name} --seed 1 --style {style}"), 1).mebibytes)
    };
    println!(
        "peak memory over all built-ins: {:.0} MiB",
        peglab::notation::built_in_names().flat_map(peak).fold(0.0, f64::max)
    );
}

fn chronicle() {
    let stuck = "evolve diamond41 --seed 1 --variation regrow --ties older --distinct no";
    let lines = [
        format!("{stuck} --generations 1000000"),
        format!("{stuck} --generations 100000 --trace"),
        "evolve english --seed 42 --fewest-moves --generations 1000000".to_owned(),
        "evolve english --seed 42 --trace --analyze".to_owned(),
    ];
    for line in lines {
        let run = peglab(&line, 1);
        println!("{line}: {:.1} s of CPU, {:.0} MiB", run.cpu, run.mebibytes);
    }
}

fn guided() {
    for board in ["english", "french", "wiegleb", "diamond41"] {
        for strategy in ["classic", "guided"] {
            let runs = if (board, strategy) == ("diamond41", "classic") { 100 } else { 1000 };
            let run = peglab(
                &format!("compare {board} --strategy {strategy} --runs {runs} --threads 1 --json"),
                1,
            );
            let group = &run.json()["groups"][0];
            let (wins, median) = (number(&group["solved"]), &group["median_generations"]);
            println!(
                "{board} {strategy}: {wins} of {runs} won, median generation {median}, {:.2} ms of CPU a win",
                1e3 * run.cpu / wins
            );
        }
    }
}

fn wide() {
    let block = |side| vec!["1".repeat(side); side].join("/") + " --empty b1";
    for (name, board) in
        [("star121", "star121".to_owned()), ("12x12", block(12)), ("16x16", block(16))]
    {
        let solve = peglab(&format!("solve {board} --json"), 5);
        let guided =
            |seed| peglab(&format!("evolve {board} --strategy guided --seed {seed} --json"), 1);
        let mut runs: Vec<_> = (1..=21).map(guided).collect();
        assert!(runs.iter().chain([&solve]).all(|run| run.json()["outcome"] == "solved"));
        runs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
        println!(
            "{name}: solve {:.2} s, {:.0} MiB; guided {:.2} s, at most {:.2} s and {:.0} MiB",
            solve.cpu,
            solve.mebibytes,
            runs[10].cpu,
            runs[20].cpu,
            runs.iter().map(|run| run.mebibytes).fold(0.0, f64::max)
        );
    }
}

fn scale() {
    // The obvious mutation stalls, so every run spends its whole budget.
    let stalled =
        "compare diamond41 --variation regrow --ties older --distinct no --runs 3 --threads 1";
    let lines = ["", "--population 1000 --survivors 100", "--generations 100000"]
        .map(|flags| format!("{stalled} {flags}"));
    let runs = side_by_side(&lines.each_ref().map(|line| (PEGLAB, line.as_str())), 3);
    println!(
        "ten times the population: {:.1}x the time; the generations: {:.1}x",
        runs[1].cpu / runs[0].cpu,
        runs[2].cpu / runs[0].cpu
    );
    for runs in [100_000, 1_000_000] {
        let run = peglab(&format!("compare cross --runs {runs}"), 1);
        println!("{runs} runs on cross: {:.1} s, {:.0} MiB", run.wall, run.mebibytes);
    }
    for boards in ["", "english french diamond41"] {
        let run = peglab(&format!("compare {boards} --analyze"), 1);
        println!(
            "compare {boards} --analyze: {:.0} s, {:.0} s of CPU, {:.0} MiB",
            run.wall, run.cpu, run.mebibytes
        );
    }
}

fn solver() {
    let tasks = [
        ("solve english", 21),
        ("solve french", 21),
        ("solve wiegleb", 21),
        ("solve diamond41", 21),
        ("survey english", 3),
        ("survey french", 3),
        ("count english --reachable", 1),
        ("solve english --list 10000", 3),
    ];
    for (line, rounds) in tasks {
        let run = peglab(line, rounds);
        println!("{line}: {:.1} ms, {:.0} MiB", 1e3 * run.wall, run.mebibytes);
    }
    let (peer, mut commands) =
        (baselines::named_in("PEER"), vec![(PEGLAB, "count english --threads 1")]);
    commands.extend(
        peer.iter()
            .flat_map(|peer| [(peer.as_str(), "-t 1 unique-paths"), (peer, "-t 1 calculate-all")]),
    );
    let runs = side_by_side(&commands, 7);
    for ((_, line), run) in commands.iter().zip(&runs) {
        println!(
            "{line}: {:.2} s ({:.2}x ours), {:.0} MiB",
            run.wall,
            run.wall / runs[0].wall,
            run.mebibytes
        );
    }
}

fn fewest_moves() {
    for (board, seeds) in [("english", 40), ("french", 10)] {
        let evolve =
            |seed| once(PEGLAB, &format!("evolve {board} --seed {seed} --fewest-moves --json"));
        let runs: Vec<_> = (1..=seeds).into_par_iter().map(evolve).collect();
        let mut counts = std::collections::BTreeMap::new();
        runs.iter()
            .for_each(|run| *counts.entry(run.json()["moves"].as_u64().unwrap()).or_insert(0) += 1);
        let mut times: Vec<_> = runs.iter().map(|run| run.cpu).collect();
        times.sort_by(f64::total_cmp);
        println!(
            "{board}: seeds by moves {counts:?}; {:.1} s of CPU, at most {:.1} s",
            times[seeds / 2],
            times[seeds - 1]
        );
    }
}
