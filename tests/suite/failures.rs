//! Kills and failing system calls, which `strace` injects. `.ci/run` installs it and runs these.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{Ran, Sandbox, in_project, wait_until};

/// The binary, with a fault in some system calls. With `-D`, the child is the binary itself.
fn with_fault(sandbox: &Sandbox, calls: &str, fault: &str, line: &str) -> Command {
    let (plain, mut strace) = (sandbox.command(line), Command::new("strace"));
    strace.args(["-D", "-f", "-qq", "-o", "/dev/null"]);
    strace.args([format!("--trace={calls}"), format!("--inject={calls}:{fault}")]);
    strace.arg(plain.get_program()).args(plain.get_args()).current_dir(sandbox.path(""));
    strace.stdout(Stdio::null()).stderr(Stdio::piped());
    strace
}

/// Kills a command into the folder `out` at each of its renames in turn. Each time, the folder must
/// still have a whole `record` with some words, and the same command must mend it.
fn kill_at_every_rename(sandbox: &Sandbox, line: &str, record: &str, words: &str) {
    let copy = |name: &str| sandbox.copy_in(&sandbox.path("out"), name);
    copy("whole");
    sandbox.ok(&format!("{line} --out whole"));
    for rename in 1.. {
        let (folder, kill) = (format!("killed-{rename}"), format!("signal=KILL:when={rename}"));
        let line = format!("{line} --out {folder}");
        copy(&folder);
        let ended = with_fault(sandbox, "/^rename", &kill, &line).output().expect("strace runs");
        if ended.status.signal().is_none() {
            assert!(ended.status.success() && rename > 5, "{line}: {ended:?}");
            break;
        }
        let text = sandbox.read(&format!("{folder}/{record}"));
        assert!(text.parse::<serde_json::Value>().is_ok() && text.contains(words), "{line}");
        sandbox.ok(&line);
        assert!(sandbox.files(&folder) == sandbox.files("whole"), "{line}");
    }
}

#[test]
#[ignore = "needs strace: run by .ci/run"]
fn a_kill_at_any_rename_leaves_a_game_and_a_folder_that_is_peglabs() {
    for (first, second, words) in [
        ("evolve 110/ --seed 1 --frames", "evolve cross --seed 1", "seed_text"),
        ("evolve 110/ --seed 1 --apng", "replay out --style wood", "seed_text"),
        ("solve cross", "solve triangle --fewest-moves", "proven"),
        (
            "solve wiegleb --from long --time-limit 0",
            "solve wiegleb --from wiegleb.txt --time-limit 0",
            "lower_bound",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&in_project("examples/shortest"), "");
        sandbox.ok("solve wiegleb --size 64 --out long");
        sandbox.ok(&format!("{first} --size 64 --out out"));
        kill_at_every_rename(&sandbox, &format!("{second} --size 64"), "game.json", words);
    }
}

#[test]
#[ignore = "needs strace: run by .ci/run"]
fn a_kill_at_any_rename_loses_no_outside_run_and_no_analysis() {
    let sandbox = Sandbox::new();
    for name in ["ann", "bo"] {
        let text = format!("board,strategy,seed,outcome,evaluations\nmine,{name},1,solved,5");
        sandbox.write(&format!("{name}.csv"), text);
    }
    sandbox.ok("compare 11010/ --name mine --runs 3 --out study");
    sandbox.ok("report study --with ann.csv --analyze --out out");
    kill_at_every_rename(&sandbox, "report study --with bo.csv", "outside-runs.json", "mine,ann");
}

#[test]
#[ignore = "needs strace: run by .ci/run"]
fn without_locks_a_busy_folder_is_refused_and_a_deserted_one_is_taken() {
    let sandbox = Sandbox::new();
    let unlocked = |line| with_fault(&sandbox, "flock", "error=EOPNOTSUPP", line);
    let endless = "compare wiegleb --strategy random --generations 1000000000 --threads 1 --out c";
    let mut first = unlocked(endless).stderr(Stdio::null()).spawn().expect("strace runs");
    wait_until(&mut first, || sandbox.path("c/runs.csv").exists());
    let short = "compare cross --runs 1 --out c --force";
    let second = Ran::from(unlocked(short).output().unwrap());
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(second.status == 2 && second.err.contains("in use"), "{}", second.err);

    assert!(unlocked(short).output().unwrap().status.success());
    sandbox.ok("compare cross --runs 1 --out fresh");
    assert!(sandbox.files("c") == sandbox.files("fresh"));
}
