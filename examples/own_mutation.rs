//! Write a mutation, and see whether it helps: `cargo run --release --example own_mutation`.

use std::error::Error;
use std::fs;

use peglab::evolution::{Dice, Operators, Settings, Walk, evolve_with, operators};
use peglab::experiment::Comparison;
use peglab::notation::built_in;
use peglab::record::GameRecord;
use peglab::render::{Look, gif};

/// The stock mutation often draws the parent's own jump, and so makes a copy. This one does not.
fn another_jump(parent: &Walk, dice: &mut Dice) -> Walk {
    let cut = dice.below(parent.jumps().len());
    let mut child = parent.cut(cut);
    let others = child.legal_jumps().filter(|&jump| jump != parent.jumps()[cut]);
    if let Some(jump) = dice.pick(others) {
        child.play(jump);
    }
    operators::repair(child, parent.jumps_after(cut), dice)
}

/// Evolves one game with the mutation, and then sets it against `classic` on 200 seeds.
pub fn main() -> Result<(), Box<dyn Error>> {
    let (english, settings) = (built_in("english")?, Settings::default());
    let mine = Operators::named("another-jump").mutation(another_jump);

    let run = evolve_with(&english, settings, &mine, 42)?;
    println!("Generation {}: {}\n", run.generation, run.game);
    fs::create_dir_all("output/own-mutation")?;
    fs::write("output/own-mutation/game.gif", gif(&run.game, &Look::default())?)?;
    fs::write("output/own-mutation/game.json", GameRecord::of_run(&run).to_json())?;

    let summary = Comparison::new([english], 1..=200)
        .with(settings)
        .with_operators(settings, &mine)
        .run("output/own-mutation")?;
    println!("{summary}\n\nReport: output/own-mutation/report.html");
    Ok(())
}
