//! Operators written outside the crate, in a run and in a comparison.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use peglab::chronicle::Chronicle;
use peglab::evolution::{
    Dice, Fitness, Operators, Run, Selection, Settings, Strategy, Variation, Walk, evolve,
    evolve_with, operators,
};
use peglab::experiment::Comparison;
use peglab::notation::built_in;
use peglab::record::{GameRecord, history_svg, read_record, write_history_csv, write_trace};
use peglab::render::{Animation, Look, lineage_svg};
use peglab::rules::Problem;
use proptest::prelude::any;

use crate::arbitrary::check;
use crate::support::{Sandbox, is_finished, problems};

fn settings(change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    (settings.strategy, settings.generations) = (Strategy::Textbook, 20);
    change(&mut settings);
    settings
}

fn english() -> Problem {
    built_in("english").unwrap()
}

fn are_alike(a: &Run, b: &Run) -> bool {
    a.game == b.game && a.history().eq(b.history())
}

#[test]
fn one_closure_replaces_one_operator_and_the_rest_stay_stock() {
    let (mine, crossing) = (|| Operators::named("mine"), settings(|s| s.crossover = 0.5));
    type Change = fn(&mut Settings);
    let cases: [(Operators, Change); 4] = [
        (mine().selection(operators::roulette), |s| s.selection = Selection::Roulette),
        (mine().mutation(operators::regrow), |s| s.variation = Variation::Regrow),
        (mine().fitness(operators::distance), |s| s.fitness = Fitness::Distance),
        (mine().crossover(operators::cross), |_| ()),
    ];
    for (own, change) in cases {
        let mut stock = crossing;
        change(&mut stock);
        let run = evolve_with(&english(), crossing, &own, 5).unwrap();
        assert!(are_alike(&run, &evolve(&english(), stock, 5).unwrap()), "{own:?}");
    }
    let swapped = mine().crossover(|parent, mate, dice| operators::cross(mate, parent, dice));
    let run = evolve_with(&english(), crossing, &swapped, 5).unwrap();
    assert!(!are_alike(&run, &evolve(&english(), crossing, 5).unwrap()));
}

#[test]
fn no_operator_can_make_an_illegal_or_unfinished_game() {
    check(200, (problems(), problems(), any::<u64>()), |(problem, foreign, seed)| {
        let stranger = Walk::new(&foreign).played_out(&mut peglab::evolution::Dice::new(seed));
        let jumps = [foreign.board().jumps(), problem.board().jumps()].concat();
        let unruly = Operators::named("unruly")
            .mutation(move |parent, dice| {
                let mut child = parent.cut(dice.below(40));
                for _ in 0..20 {
                    let [Some(mut jump), Some(other)] = [(); 2].map(|()| dice.pick(jumps.clone()))
                    else {
                        break;
                    };
                    jump.to = if dice.chance(0.5) { jump.to } else { other.to };
                    child.play(jump);
                }
                child
            })
            .crossover(move |_, _, _| stranger.clone())
            .selection(operators::roulette)
            .fitness(|walk| {
                let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0, f64::MAX];
                odd[walk.jumps().len() % odd.len()]
            });
        let small = settings(|s| (s.population, s.generations, s.crossover) = (20, 4, 0.3));
        let run = evolve_with(&problem, small, &unruly, seed).unwrap();
        // Reading a record replays each jump by the rules.
        let replay = read_record(GameRecord::of_run(&run).to_json().as_bytes()).unwrap();
        assert!(replay.game == run.game && is_finished(&run.game));
    });
}

#[test]
fn a_strategy_that_would_mislead_is_refused() {
    let mutant = |name| Operators::named(name).mutation(operators::mutate);
    for (own, settings, cause) in [
        (mutant(" "), settings(|_| ()), "a name must be"),
        (mutant("two\nlines"), settings(|_| ()), "a name must be"),
        (mutant("Classic"), settings(|_| ()), "built-in strategy has that name"),
        (mutant("mine"), settings(|s| s.strategy = Strategy::Guided), "not guided"),
        (mutant("mine"), settings(|s| s.mutations = 0), "never be called"),
        (mutant("mine"), settings(|s| s.crossover = 1.0), "never be called"),
        (mutant("mine").crossover(operators::cross), settings(|_| ()), "never be called"),
        (mutant("mine"), settings(|s| s.variation = Variation::Regrow), "no use for variation"),
    ] {
        let error = evolve_with(&english(), settings, &own, 1).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let unused = settings(|s| (s.strategy, s.crossover) = (Strategy::Classic, 0.5));
    assert!(evolve(&english(), unused, 1).unwrap_err().to_string().contains("no crossover"));
}

#[test]
fn a_record_of_own_operators_is_drawn_again_and_offers_no_command() {
    let own = Operators::named("mine").mutation(operators::regrow);
    let record = GameRecord::of_run(&evolve_with(&english(), settings(|_| ()), &own, 1).unwrap());
    let sandbox = Sandbox::new();
    sandbox.write("game.json", record.to_json());
    assert!(!sandbox.ok("replay game.json --size 64 --out drawn").contains("peglab evolve"));
    assert_eq!(sandbox.read("drawn/game.json"), record.to_json());
    assert!(!record.to_json().contains("peglab evolve"));
}

fn beside_classic(own: &Operators) -> Comparison {
    let classic = settings(|s| s.strategy = Strategy::Classic);
    Comparison::new([english()], 1..=6).with(classic).with_operators(classic, own)
}

#[test]
fn a_comparison_from_the_library_has_the_files_of_the_command() {
    let sandbox = Sandbox::new();
    let comparison = Comparison::new([english()], 1..=6)
        .with(settings(|s| s.strategy = Strategy::Classic))
        .with(settings(|_| ()));
    let summary = comparison.run(sandbox.path("library")).unwrap();
    let printed = sandbox
        .ok("compare english --runs 6 --generations 20 --strategy classic,textbook --out command");
    assert!(printed.contains(&summary.to_string()));
    assert_eq!(sandbox.files("library"), sandbox.files("command"));
}

#[test]
fn changed_operators_are_run_again_and_the_command_rebuilds_their_report() {
    let (sandbox, name) = (Sandbox::new(), "=<b>|mine");
    let before = Operators::named(name).mutation(|parent, _| parent.clone());
    let after = Operators::named(name).mutation(operators::mutate);
    beside_classic(&before).run(sandbox.path("twice")).unwrap();
    for folder in ["twice", "once"] {
        beside_classic(&after).run(sandbox.path(folder)).unwrap();
    }
    assert_eq!(sandbox.files("twice"), sandbox.files("once"));

    let summary = sandbox.json("report once --out rebuilt", 0);
    assert_eq!(summary["groups"][1]["strategy"], name);
    assert_eq!(summary["commands"], serde_json::json!([]));
    assert_eq!(sandbox.read("rebuilt/summary.json"), sandbox.read("once/summary.json"));
    for file in ["report.html", "solved.svg", "summary.md"] {
        let text = sandbox.read(&format!("once/{file}"));
        assert!(text.contains("mine") && !text.contains("<b>|"), "{file}");
        assert!(!text.contains("peglab compare english"), "{file}");
    }
    assert!(!sandbox.read("once/runs.csv").contains(",="));
}

#[test]
fn a_comparison_refuses_what_would_spoil_its_results_in_a_programs_words() {
    let sandbox = Sandbox::new();
    let refuses = |comparison: Comparison, folder, cause: &str| {
        let error = comparison.run(sandbox.path(folder)).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains(" --"), "{error}");
    };
    let calls = Arc::new(AtomicUsize::new(0));
    let impure = Operators::named("impure").mutation(move |parent, _| {
        let is_early = calls.fetch_add(1, Relaxed) < 6 * 90 * 20;
        if is_early { parent.cut(20) } else { parent.clone() }
    });
    refuses(beside_classic(&impure), "impure", "two different runs");

    let mine = Operators::named("mine").mutation(operators::regrow);
    let twice = beside_classic(&mine).with_operators(settings(|_| ()), &mine);
    refuses(twice, "twice", "give each its own name");
    refuses(Comparison::new([english()], 1..=6), "empty", "0 groups");

    sandbox.write("theirs/report.html", "my notes");
    refuses(beside_classic(&mine), "theirs", "replace it by force");
    assert_eq!(sandbox.read("theirs/report.html"), "my notes");
    beside_classic(&mine).force().run(sandbox.path("theirs")).unwrap();
    refuses(Comparison::new([english()], 1..=6).with(Settings::default()), "theirs", "different");
}

/// Tries five mutants, and keeps the best by some measure.
fn best_of_five(measure: fn(&Walk) -> usize) -> Operators {
    Operators::named("five").mutation(move |parent, dice| {
        let mut tried = [(); 5].map(|()| operators::mutate(parent, dice));
        tried.sort_by_key(measure);
        tried[0].clone()
    })
}

#[test]
fn every_walk_that_an_operator_scores_is_one_evaluation() {
    let mine = || Operators::named("mine");
    let with_parent = mine().mutation(|parent, dice| {
        let child = operators::mutate(parent, dice);
        if child.score() <= parent.score() { child } else { parent.clone() }
    });
    let from_nothing = mine().mutation(|parent, dice| {
        Walk::new(parent.problem()).played_out(dice).score();
        operators::mutate(parent, dice)
    });
    let unscored =
        mine().mutation(|parent, dice| operators::mutate(&operators::mutate(parent, dice), dice));
    let looking_back = mine().fitness(|walk| walk.cut(3).score() as f64);
    let on_a_thread =
        |walk: &Walk| thread::scope(|scope| scope.spawn(|| walk.score()).join().unwrap());
    for (own, first, each) in [
        (best_of_five(Walk::score), 1, 5),
        (best_of_five(on_a_thread), 1, 5),
        (best_of_five(|walk| walk.position().pegs()), 1, 5),
        (best_of_five(|walk| walk.to_game().position().pegs()), 1, 5),
        (with_parent, 1, 1),
        (from_nothing, 1, 2),
        (unscored, 1, 1),
        (looking_back, 2, 2),
    ] {
        let run = evolve_with(&english(), settings(|s| s.generations = 2), &own, 1).unwrap();
        let costs = [0, 1, 2].map(|generation| 100 * first + 90 * each * generation);
        assert_eq!(Vec::from_iter(run.history().map(|one| one.evaluations)), costs);
        let mut history = Vec::new();
        write_history_csv(&Chronicle::of(&run), &mut history).unwrap();
        assert!(String::from_utf8(history).unwrap().contains(&format!("\n2,{},", run.evaluations)));
        assert_eq!(run.evaluations, costs[2]);
    }
}

#[test]
fn a_comparison_charges_an_operator_for_its_trials() {
    let (sandbox, own) = (Sandbox::new(), best_of_five(Walk::score));
    let summary = beside_classic(&own).run(sandbox.path("c")).unwrap();
    let run = |seed| evolve_with(&english(), settings(|_| ()), &own, seed).unwrap();
    let spent: u64 = (1..=6).map(run).map(|run| 100 + 450 * u64::from(run.last_generation)).sum();
    let group = &summary.groups[1];
    assert_eq!(group.ert_evaluations, Some(spent as f64 / group.solved as f64));
    assert!(sandbox.read("c/convergence.svg").contains("Evaluations (log scale)"));

    sandbox.ok("report c --ioh --out rebuilt");
    assert_eq!(sandbox.read("rebuilt/summary.json"), sandbox.read("c/summary.json"));
    let export = sandbox.read("rebuilt/ioh/2-five/data_f1_english/IOHprofiler_f1_DIM33.dat");
    let costs = export.lines().filter_map(|row| row.split(' ').next()?.parse::<u64>().ok());
    assert!(
        costs.clone().count() > 18 && costs.filter(|&cost| cost > 1).all(|cost| cost % 450 == 100)
    );
}

#[test]
fn a_run_that_does_not_repeat_is_not_drawn() {
    let calls = AtomicUsize::new(0);
    let impure = Operators::named("impure").mutation(move |parent, _| {
        operators::mutate(parent, &mut Dice::new(calls.fetch_add(1, Relaxed) as u64))
    });
    let run = evolve_with(&english(), settings(|_| ()), &impure, 3).unwrap();
    let (chronicle, look, mut file) = (Chronicle::of(&run), Look::default(), Vec::new());
    for said in [
        chronicle.check().unwrap_err().to_string(),
        Animation::of_run(&chronicle, &look).err().unwrap().to_string(),
        write_history_csv(&chronicle, &mut file).unwrap_err().to_string(),
        write_trace(&chronicle, &mut file).unwrap_err().to_string(),
        lineage_svg(&chronicle, &look),
        history_svg(&chronicle, &look),
    ] {
        assert!(
            said.contains("two different runs for seed 3") && !said.contains("<path"),
            "{said}"
        );
    }
    assert!(file.is_empty());
}

#[test]
fn a_comparison_needs_no_folder_and_takes_the_budget_of_the_command() {
    let (sandbox, mut small) = (Sandbox::new(), Settings::default());
    small.population = 20;
    let comparison = Comparison::new([built_in("english").unwrap()], 1..=12)
        .with(small)
        .with(Settings::default())
        .evaluations(5000);
    let typed = sandbox.json("compare english --runs 12 --population 20,100 --evaluations 5000", 0);
    for summary in [comparison.summary(), comparison.run(sandbox.path("study"))] {
        assert_eq!(serde_json::to_value(summary.unwrap()).unwrap(), typed);
    }
    let refusal = comparison.evaluations(50).summary().unwrap_err().to_string();
    assert!(refusal.contains("evaluations (50) must be at least the population (100)"));
}

#[test]
fn an_operator_that_scores_walks_keeps_to_a_budget_in_evaluations() {
    let best_of_five = Operators::named("five").mutation(|parent, dice| {
        (0..5).map(|_| operators::mutate(parent, dice)).min_by_key(Walk::score).unwrap()
    });
    let sandbox = Sandbox::new();
    let comparison = Comparison::new([built_in("diamond41").unwrap()], 1..=1)
        .with_operators(Settings::default(), &best_of_five);
    comparison.evaluations(2300).run(sandbox.path("study")).unwrap();
    // A fifth generation would end at 2,350.
    assert!(sandbox.read("study/runs.csv").contains("five,1,unknown,4,1900,"));
    sandbox.ok("report study");
}
