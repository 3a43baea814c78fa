//! A run as a film: random games, selection, a mutation, the generations, and the best game.
//! A strategy that has no generations shows its `records`.

mod cards;
mod curve;
mod explainers;
mod narration;
mod records;
mod stage;

use self::cards::Cards;
use self::curve::Curve;
use self::stage::Stage;
use super::design::Design;
use super::scene::{Film, Scene};
use super::styles::Style;
use crate::chronicle::{Chronicle, Snapshot};

/// How long each kind of scene stays, in hundredths of a second at the usual pace.
const FIRST_WALKS: f32 = 300.0;
const SELECTION: f32 = 250.0;
const BIRTH: f32 = 500.0;
const GAIN: f32 = 170.0;
const PLATEAU: f32 = 22.0;
/// The generations are hurried if need be, which keeps the whole film under 40 seconds.
const ALL_GENERATIONS: f32 = 2300.0;

pub(super) fn film(chronicle: &Chronicle, style: Style, design: &Design) -> Film {
    let stage = Stage::new(chronicle, style, design);
    let scenes = if chronicle.has_generations() {
        generations(&stage, design)
    } else {
        records::scenes(&stage, design)
    };
    // A color may be in any one scene alone, such as that of a rare kind of jump.
    let samples = (0..scenes.len()).collect();
    Film { background: design.blank(), paper: design.theme.paper(), scenes, colors: 256, samples }
}

/// The share of their usual stays for which some scenes have time.
fn haste(stays: impl Iterator<Item = f32>) -> f32 {
    (ALL_GENERATIONS / stays.sum::<f32>()).min(1.0)
}

fn generations(stage: &Stage, design: &Design) -> Vec<Scene> {
    let (chronicle, mut cards, curve) = (stage.chronicle, Cards::new(stage), Curve::new(stage));
    let scene = |sprites, usual| stage.scene(sprites, design.delay(usual));

    let [walks, selection] = explainers::first_walks(stage);
    let mut scenes = vec![scene(walks, FIRST_WALKS), scene(selection, SELECTION)];
    let stay = |snapshot: &Snapshot| match snapshot.generation.number {
        1 => GAIN,
        _ if snapshot.is_gain() => GAIN,
        _ => PLATEAU,
    };
    let haste = haste(chronicle.snapshots.iter().map(stay));
    for snapshot in &chronicle.snapshots {
        let generation = snapshot.generation;
        if let Some(birth) =
            (generation.number == 1).then(|| explainers::birth(stage, snapshot)).flatten()
        {
            scenes.push(scene(birth, BIRTH));
        }
        let words = stage.heading(generation, &narration::generation(chronicle, snapshot));
        let sprites = [curve.up_to(generation.number.into()), cards.deal(snapshot), words].concat();
        scenes.push(scene(sprites, haste * stay(snapshot)));
    }

    let curve = curve.up_to(chronicle.run.last_generation.into());
    let sprites = [curve, explainers::ending(stage), cards.legend].concat();
    scenes.push(stage.scene(sprites, design.last_delay()));
    scenes
}
