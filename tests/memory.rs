//! Linux counts a parent's memory in its child's peak, so this runs in a small process of its own.

use std::process::{Command, Stdio};

use wait4::Wait4;

#[test]
#[ignore = "slow: run by .ci/run"]
fn a_proof_that_outgrows_its_memory_stays_within_it() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_peglab"));
    command.args("solve square81 --fewest-moves --memory-limit 100 --time-limit 15".split(' '));
    let ended = command.stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success() && ended.rusage.maxrss < 100 << 20, "{ended:?}");
}
