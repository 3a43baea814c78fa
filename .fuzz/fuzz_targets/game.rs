//! No bytes make the game readers panic, and what they read survives being written.
#![no_main]

use std::sync::LazyLock;

use peglab::notation::{GameOptions, built_in, read_game};
use peglab::record::read_record;
use peglab::rules::Problem;

static PROBLEMS: LazyLock<[Problem; 2]> =
    LazyLock::new(|| ["english", "triangle"].map(|name| built_in(name).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let readings =
        [read_game(&PROBLEMS[bytes.len() % 2], bytes, &GameOptions::default()), read_record(bytes)];
    for game in readings.into_iter().flatten().map(|replay| replay.game) {
        if !game.jumps().is_empty() {
            let again =
                read_game(game.problem(), game.to_string().as_bytes(), &GameOptions::default());
            assert_eq!(again.map(|again| again.game), Ok(game));
        }
    }
});
