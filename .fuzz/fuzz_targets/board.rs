//! No bytes make the board reader panic, and what it reads survives being written.
#![no_main]

use peglab::notation::{BoardOptions, read_problem, write_problem};
use peglab::rules::Lattice;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = BoardOptions::default();
    options.lattice = bytes.len().is_multiple_of(5).then_some(Lattice::Triangular);
    options.symbols = bytes.len().is_multiple_of(7).then(|| "o.".to_owned());
    if let Ok(reading) = read_problem(bytes, &options) {
        let text = write_problem(&reading.problem);
        let again = read_problem(text.as_bytes(), &BoardOptions::default());
        assert_eq!(again.map(|again| again.problem), Ok(reading.problem));
    }
});
