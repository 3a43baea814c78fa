//! Whole strategies that are written outside the crate, as functions of a task.

use peglab::evolution::{Finished, Settings, Strategy, Task, Walk, evolve, search};
use peglab::notation::built_in;
use peglab::rules::Outcome;
use proptest::prelude::any;

use crate::arbitrary::{check, problems};
use crate::support::{is_finished, score};

fn blind(task: &mut Task) -> Result<(), Finished> {
    loop {
        let walk = task.start().played_out(task.dice());
        task.evaluate(&walk)?;
    }
}

#[test]
fn a_task_counts_each_walk_keeps_the_first_best_and_stops_at_its_budget_or_a_win() {
    let mut endings = [0; 3];
    check(400, (problems(20), 1..40_u64, any::<u64>()), |(problem, budget, seed)| {
        let mut seen = Vec::new();
        let strategy = |task: &mut Task| {
            loop {
                let walk = task.start().played_out(task.dice());
                seen.push(walk.to_game());
                assert_eq!(task.evaluate(&walk)?, score(&seen[seen.len() - 1]));
            }
        };
        let task = search(&problem, strategy, seed, budget);
        assert_eq!(task.evaluations(), seen.len() as u64);
        assert_eq!(Some(&task.best()), seen.iter().min_by_key(|game| score(game)));
        let ending = match task.outcome() {
            Outcome::Solved => task.best().is_won() && task.best() == seen[seen.len() - 1],
            Outcome::Impossible(_) => !task.best().is_won(),
            Outcome::Unknown => !task.best().is_won() && task.evaluations() == budget,
        };
        assert!(ending && task.evaluations() <= budget, "{problem:?}");
        endings[["solved", "impossible", "unknown"]
            .iter()
            .position(|&name| name == task.outcome().name())
            .unwrap()] += 1;
    });
    assert!(endings.iter().all(|&count| count > 20), "{endings:?}");
}

#[test]
fn a_strategy_meets_the_same_dice_as_textbook() {
    let english = built_in("english").unwrap();
    let mut settings = Settings::default();
    (settings.strategy, settings.generations) = (Strategy::Textbook, 0);
    assert_eq!(search(&english, blind, 9, 100).best(), evolve(&english, settings, 9).unwrap().game);
}

#[test]
fn walks_that_a_strategy_scores_by_itself_are_paid_for() {
    let english = built_in("english").unwrap();
    let mut evaluated = 0;
    let best_of_five = |task: &mut Task| {
        loop {
            let starts =
                [task.start(), task.start(), task.start(), task.start(), Walk::new(&english)];
            let walks = starts.map(|start| start.played_out(task.dice()));
            evaluated += 1;
            task.evaluate(walks.iter().min_by_key(|walk| walk.score()).unwrap())?;
        }
    };
    assert_eq!((search(&english, best_of_five, 1, 50).evaluations(), evaluated), (50, 10));

    // A win that was found past the budget does not count.
    let peeking = |task: &mut Task| {
        loop {
            let walk = task.start().played_out(task.dice());
            if walk.score() == 0 {
                task.evaluate(&walk)?;
            }
        }
    };
    let task = search(&built_in("triangle").unwrap(), peeking, 1, 3);
    assert_eq!((task.evaluations(), task.outcome()), (3, Outcome::Unknown));
}

#[test]
fn a_strategy_may_return_early_or_ignore_the_end() {
    let cross = built_in("cross").unwrap();
    let idle = search(&cross, |_| Ok(()), 1, 10);
    assert_eq!((idle.evaluations(), idle.best().jumps().len()), (0, 0));
    let deaf = |task: &mut Task| {
        let start = task.start();
        assert!((0..1000).filter(|_| task.evaluate(&start).is_ok()).count() < 7);
        Ok(())
    };
    let task = search(&built_in("english").unwrap(), deaf, 1, 7);
    assert!(task.evaluations() == 7 && is_finished(&task.best()));
    assert_eq!(search(&cross, blind, 1, 0).evaluations(), 0);
}

#[test]
fn numbers_pick_among_the_legal_jumps_in_equal_shares() {
    let strategy = |task: &mut Task| {
        let legal: Vec<_> = task.start().legal_jumps().collect();
        let shares = [
            (0.0, 0),
            (0.24, 0),
            (0.25, 1),
            (0.74, 2),
            (1.0, 3),
            (7.0, 3),
            (-1.0, 0),
            (f64::NAN, 0),
        ];
        for (number, rank) in shares {
            assert_eq!(task.decode(&[number]).jumps(), [legal[rank]], "{number}");
        }
        assert!(task.length() == 31 && task.decode(&[0.5; 31]).is_finished());
        assert_eq!(task.decode(&[0.5; 31]).jumps(), task.decode(&[0.5; 99]).jumps());
        Ok(())
    };
    assert_eq!(search(&built_in("english").unwrap(), strategy, 1, 10).evaluations(), 0);
}
