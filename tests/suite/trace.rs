//! A trace is replayed by the public rules, and the history is worked out again from it.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use peglab::chronicle::Chronicle;
use peglab::evolution::{
    Fitness, Operators, Run, Selection, Settings, Strategy, Ties, Variation, evolve, evolve_with,
};
use peglab::notation::{GameOptions, built_in, read_game};
use peglab::record::{history_svg, write_history_csv, write_trace};
use peglab::render::Look;
use peglab::rules::{Cell, Game, Problem};
use peglab::solver::{Analysis, Limits, analyze};
use proptest::prelude::{Strategy as Values, any};
use proptest::sample::select;
use serde::Deserialize;

use crate::arbitrary::check;
use crate::support::{Sandbox, is_finished, problems, score};

#[derive(Deserialize)]
pub struct Line {
    generation: u32,
    pub best: u64,
    pub survivors: Vec<Traced>,
    pub others: Vec<Traced>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Traced {
    pub id: u64,
    pub born: u32,
    pub parents: Vec<u64>,
    pub cut: usize,
    pub score: usize,
    pub jumps: Vec<String>,
    #[serde(default)]
    spliced: bool,
    verdict: Option<String>,
    lost_at: Option<usize>,
    lost_between: Option<[usize; 2]>,
}

impl Line {
    pub fn walks(&self) -> impl Iterator<Item = &Traced> {
        self.survivors.iter().chain(&self.others)
    }
}

impl Traced {
    pub fn game(&self, problem: &Problem) -> Game {
        let mut game = Game::new(problem.clone());
        for name in &self.jumps {
            let (from, to) = name.split_once('-').expect(name);
            let [from, to] = [from, to].map(|cell| Cell::named(cell).expect(name));
            assert_eq!(format!("{from}-{to}"), *name);
            game.play(from, to).unwrap();
        }
        game
    }
}

fn parsed(text: &str) -> Vec<Line> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn trace(chronicle: &Chronicle) -> Vec<Line> {
    let mut bytes = Vec::new();
    write_trace(chronicle, &mut bytes).unwrap();
    parsed(std::str::from_utf8(&bytes).unwrap())
}

/// A short run of any strategy and settings, on any lattice.
pub fn runs() -> impl Values<Value = Run> {
    let sizes = select(&[(2, 1), (12, 4), (40, 13), (150, 10)]);
    let variation = select(&[Variation::Repair, Variation::Repair, Variation::Regrow]);
    let (ties, [distinct, fewest_moves]) =
        (select(&[Ties::Newer, Ties::Older]), [0.67, 0.33].map(proptest::bool::weighted));
    let settings =
        (sizes, select(&[0, 3, 45]), variation, ties, distinct, fewest_moves).prop_map(|parts| {
            let mut s = Settings::default();
            (
                (s.population, s.survivors),
                s.generations,
                s.variation,
                s.ties,
                s.distinct,
                s.fewest_moves,
            ) = parts;
            s
        });
    let selection = select(&[Selection::Top, Selection::Tournament, Selection::Roulette]);
    let (breeding, fitness) =
        (select(&[(0.0, 1), (0.5, 3), (1.0, 0)]), select(&[Fitness::Pegs, Fitness::Distance]));
    (problems(), settings, 0..6_u8, (selection, breeding, fitness), any::<u64>()).prop_map(
        |(problem, settings, kind, operators, seed)| {
            run_of(&problem, settings, kind, operators, seed)
        },
    )
}

fn run_of(
    problem: &Problem,
    mut settings: Settings,
    kind: u8,
    operators: (Selection, (f64, usize), Fitness),
    seed: u64,
) -> Run {
    match kind {
        0 => settings.strategy = Strategy::Guided,
        1 => settings.strategy = Strategy::Random,
        2 => {
            settings.strategy = Strategy::Textbook;
            (settings.selection, (settings.crossover, settings.mutations), settings.fitness) =
                operators;
        }
        3 => {
            // The best walks never survive, parents are the worst, and a child may share nothing.
            let perverse = Operators::named("<perverse>")
                .fitness(|walk| -(walk.score() as f64))
                .selection(|population, _| population.all().last().unwrap())
                .mutation(|parent, dice| parent.cut(dice.below(3)));
            settings.variation = Variation::Repair;
            return evolve_with(problem, settings, &perverse, seed).unwrap();
        }
        _ => {}
    }
    evolve(problem, settings, seed).unwrap()
}

/// Checks all that the docs promise of a trace, and returns its walks by their ids.
fn replayed(run: &Run, lines: &[Line]) -> HashMap<u64, Traced> {
    let (problem, mut seen) = (run.game.problem(), HashMap::<u64, Traced>::new());
    assert!(lines.iter().map(|line| line.generation).eq(0..=run.last_generation));
    for line in lines {
        assert!((1..=run.settings.survivors).contains(&line.survivors.len()));
        assert!(line.survivors.is_sorted_by_key(|walk| walk.score));
        let ids: HashSet<_> = line.walks().map(|walk| walk.id).collect();
        assert_eq!(ids.len(), line.walks().count());
        for walk in line.walks() {
            if let Some(earlier) = seen.get(&walk.id) {
                assert_eq!(earlier, walk);
                continue;
            }
            let game = walk.game(problem);
            assert!(is_finished(&game));
            assert_eq!(walk.score, score(&game));
            let before = walk.born.checked_sub(1).map_or(0, |born| run.settings.evaluations(born));
            assert!((before + 1..=run.settings.evaluations(walk.born)).contains(&walk.id));
            assert_eq!(walk.born, line.generation);
            assert!(walk.parents.iter().all(|parent| seen[parent].born < walk.born));
            let parent = walk.parents.first().map_or(&[][..], |parent| &seen[parent].jumps);
            assert_eq!(walk.jumps[..walk.cut], parent[..walk.cut]);
            assert!(
                walk.cut == walk.jumps.len() || parent.get(walk.cut) != walk.jumps.get(walk.cut)
            );
            seen.insert(walk.id, walk.clone());
        }
        assert!(seen.contains_key(&line.best));
    }
    let last = lines.last().unwrap();
    let best = last.walks().find(|walk| walk.id == last.best).unwrap();
    assert_eq!((&best.game(problem), best.born), (&run.game, run.generation));
    seen
}

#[test]
fn a_trace_replays_for_every_strategy_on_every_lattice() {
    let mut counts = [0; 4];
    check(300, runs(), |run| {
        let lines = trace(&Chronicle::of(&run));
        for walk in replayed(&run, &lines).values() {
            counts[walk.parents.len()] += 1;
        }
        counts[3] += lines.iter().filter(|line| !line.others.is_empty()).count();
    });
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

/// A wrong parent with the same opening would pass the check of the cut, but not this one.
#[test]
fn a_child_is_what_repair_makes_of_the_parents_that_it_names() {
    let (problem, mut children) = (built_in("french").unwrap(), 0);
    for (strategy, crossover) in [(Strategy::Classic, 0.0), (Strategy::Textbook, 0.5)] {
        let mut settings = Settings::default();
        (settings.strategy, settings.crossover, settings.distinct) = (strategy, crossover, false);
        settings.generations = 60;
        let run = evolve(&problem, settings, 5).unwrap();
        let walks = replayed(&run, &trace(&Chronicle::of(&run)));
        for walk in
            walks.values().filter(|walk| !walk.parents.is_empty() && walk.cut < walk.jumps.len())
        {
            let (game, giver) =
                (walk.game(&problem), walks[walk.parents.last().unwrap()].game(&problem));
            let (mut unused, mut first) = (giver.jumps().to_vec(), walk.cut);
            if walk.parents.len() == 1 {
                first += 1;
                unused.drain(..first);
            } else {
                for played in &game.jumps()[..first] {
                    unused.iter().position(|jump| jump == played).map(|place| unused.remove(place));
                }
            }
            for (jump, &position) in game.jumps().iter().zip(game.positions()).skip(first) {
                if let Some(place) = unused.iter().position(|jump| jump.is_legal(position)) {
                    assert_eq!(unused.remove(place), *jump, "{strategy}, walk {}", walk.id);
                }
            }
            children += 1;
        }
    }
    assert!(children > 200, "{children}");
}

fn history_rows(chronicle: &Chronicle) -> Vec<Vec<String>> {
    let mut bytes = Vec::new();
    write_history_csv(chronicle, &mut bytes).unwrap();
    let cells = |line: &str| line.split(',').map(str::to_owned).collect();
    String::from_utf8(bytes).unwrap().lines().map(cells).collect()
}

#[test]
fn diversity_is_the_chance_that_a_jump_of_one_survivor_is_missing_from_another() {
    let mut between = 0;
    check(60, runs(), |run| {
        let chronicle = Chronicle::of(&run);
        let rows = history_rows(&chronicle);
        assert_eq!(rows[0][5], "diversity");
        for (line, row) in trace(&chronicle).iter().zip(&rows[1..]) {
            let sets: Vec<HashSet<_>> =
                line.survivors.iter().map(|walk| walk.jumps.iter().collect()).collect();
            let (mut missing, mut tried) = (0, 0);
            for (one, set) in sets.iter().enumerate() {
                for (_, other) in sets.iter().enumerate().filter(|&(other, _)| other != one) {
                    (missing, tried) = (missing + set.difference(other).count(), tried + set.len());
                }
            }
            let plain = missing as f64 / tried.max(1) as f64;
            assert!((row[5].parse::<f64>().unwrap() - plain).abs() < 6e-4, "{row:?}, {plain}");
            between += usize::from(0 < missing && missing < tried);
        }
    });
    assert!(between > 100, "{between}");
}

#[test]
fn the_history_follows_the_moves_while_they_are_shortened() {
    let mut settings = Settings::default();
    (settings.fewest_moves, settings.generations) = (true, 600);
    let run = evolve(&built_in("english").unwrap(), settings, 2).unwrap();
    let chronicle = Chronicle::of(&run);
    let (rows, lines) = (history_rows(&chronicle), trace(&chronicle));
    let walks = replayed(&run, &lines);
    assert_eq!(rows[0][6], "moves");
    for (line, row) in lines.iter().zip(&rows[1..]) {
        let best = walks[&line.best].game(run.game.problem());
        assert_eq!(row[6].parse().ok(), best.is_won().then(|| best.moves().count()));
    }
    assert!(walks.values().any(|walk| walk.spliced));
    let (first, last) = (&rows[1 + run.goal_generation.unwrap() as usize][6], &rows[601][6]);
    assert!(
        last < first
            && history_svg(&chronicle, &Look::default())
                .contains(&format!("from {first} to {last}"))
    );
}

#[test]
fn a_thinned_plot_keeps_the_extremes() {
    let run = evolve(&built_in("diamond41").unwrap(), Settings::default(), 2).unwrap();
    assert!(run.game.is_won() && run.last_generation > 2000);
    let svg = history_svg(&Chronicle::of(&run), &Look::default());
    let heights = |line: &str| -> Vec<f64> {
        let points = line.split('"').next().unwrap().split(' ');
        points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect()
    };
    let lines: Vec<_> = svg.split("<polyline points=\"").skip(1).map(heights).collect();
    let (worst, best) = (&lines[0], &lines[2]);
    assert!(best.len() < 1000);
    // Generation 0 gives the scale, with its best and its worst.
    let first = run.history().next().unwrap();
    let per_peg = (best[0] - worst[0]) / f64::from(first.worst - first.best);
    let score = |height: &f64| f64::from(first.best) + (best[0] - height) / per_peg;
    assert!(score(best.last().unwrap()).abs() < 0.01);
    let late_worst = run.history().skip(1024).map(|generation| generation.worst).max().unwrap();
    // From there on a point stands for eight generations, or fewer where the best improved.
    let bests: Vec<_> = run.history().map(|generation| generation.best).collect();
    let late = (1024..bests.len()).filter(|&n| n % 8 == 0 || bests[n] < bests[n - 1]).count();
    let plotted = worst[worst.len() - late..].iter().map(score).fold(0.0, f64::max);
    assert!((plotted - f64::from(late_worst)).abs() < 0.01, "{plotted}");
}

#[test]
fn an_analyzed_trace_names_the_jump_that_the_solver_names() {
    let sandbox = Sandbox::new();
    sandbox.ok("evolve triangle21 --seed 3 --trace --analyze --time-limit 1e9 --out run");
    let (problem, text) = (built_in("triangle21").unwrap(), sandbox.read("run/trace.jsonl"));
    assert!(text.contains(r#""verdict":"won","lost_at":null"#));
    let mut jumps = HashSet::new();
    for walk in parsed(&text).iter().flat_map(Line::walks) {
        let written = walk.jumps.join(" ");
        let game = read_game(&problem, written.as_bytes(), &GameOptions::default()).unwrap().game;
        let expected = match analyze(&game, &Limits::default()) {
            Analysis::Mistake { jump, .. } => (Some("lost"), Some(jump)),
            Analysis::Winning(_) => (Some("won"), None),
            other => panic!("{other:?}"),
        };
        assert_eq!((walk.verdict.as_deref(), walk.lost_at), expected);
        jumps.extend(walk.lost_at);
    }
    assert!(jumps.len() > 4, "{jumps:?}");
}

#[test]
fn what_the_solver_has_not_decided_is_shown_as_that() {
    let sandbox = Sandbox::new();
    let said = sandbox.run(
        "evolve diamond41 --seed 1 --generations 5 --trace --analyze --time-limit 0 --out run",
    );
    assert!(said.status == 1 && said.err.contains("longer --time-limit"), "{}", said.err);
    for walk in parsed(&sandbox.read("run/trace.jsonl")).iter().flat_map(Line::walks) {
        let open = (Some("undecided"), None, Some([0, walk.jumps.len()]));
        assert_eq!((walk.verdict.as_deref(), walk.lost_at, walk.lost_between), open);
    }
    let lineage = sandbox.read("run/lineage.svg");
    assert!(lineage.contains("undecided") && !lineage.contains("lost at jump"));

    let (run, mut limits) =
        (evolve(&built_in("french-center").unwrap(), Settings::default(), 1), Limits::default());
    limits.time = Duration::MAX;
    let mut chronicle = Chronicle::of(&run.unwrap());
    assert!(trace(&chronicle)[0].survivors[0].verdict.is_none());
    assert!(chronicle.analyze_trace(&limits));
    let is_hopeless = |walk: &Traced| {
        walk.verdict.as_deref() == Some("lost_from_start") && walk.lost_at.is_none()
    };
    assert!(trace(&chronicle).iter().flat_map(Line::walks).all(is_hopeless));
}

#[test]
fn the_command_writes_what_the_library_does_and_only_when_asked() {
    let sandbox = Sandbox::new();
    let plain = sandbox.json("evolve english --seed 42 --out plain", 0);
    assert!(!sandbox.path("plain/trace.jsonl").exists());
    assert!(
        sandbox.ok("evolve english --seed 42 --trace --out traced").contains("--seed 42 --trace\n")
    );
    assert_eq!(sandbox.json("evolve english --seed 42 --trace --analyze --out other", 0), plain);

    let run = evolve(&built_in("english").unwrap(), Settings::default(), 42).unwrap();
    let mut bytes = Vec::new();
    write_trace(&Chronicle::of(&run), &mut bytes).unwrap();
    assert!(sandbox.read("traced/trace.jsonl").as_bytes() == bytes);
    assert_eq!(
        trace(&Chronicle::of(&run)).last().unwrap().survivors[0].game(run.game.problem()),
        run.game
    );
    sandbox.refuses("evolve english --time-limit 5", "--analyze");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_is_traced_to_its_end_and_not_analyzed() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    let endless = "wiegleb --seed 1 --strategy random --generations 1000000000";
    let mut child =
        sandbox.command(&format!("evolve {endless} --trace --analyze --out run")).spawn().unwrap();
    // The opening line is printed once Ctrl-C is caught.
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    crate::support::interrupt(child);
    let lines = parsed(&sandbox.read("run/trace.jsonl"));
    assert_eq!(lines.len() + 1, sandbox.read("run/history.csv").lines().count());
    assert!(lines.iter().flat_map(Line::walks).all(|walk| walk.verdict.is_none()));
}
