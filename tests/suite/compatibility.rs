//! What a release promised. These fixtures are added to, and never changed.

use serde_json::Value;

use crate::support::{Sandbox, in_project, table};

fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/fixtures/format-1"), "");
    sandbox
}

/// Later releases may add fields, but not change any.
fn assert_holds(found: &Value, stored: &Value) {
    match stored {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| assert_holds(&found[key], field))
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().unwrap().len(), items.len());
            items.iter().enumerate().for_each(|(index, item)| assert_holds(&found[index], item));
        }
        _ => assert_eq!(found, stored),
    }
}

#[test]
fn files_of_format_1_open_whole() {
    let sandbox = with_fixtures();
    let stored = |name| serde_json::from_str::<Value>(&sandbox.read(name)).unwrap();
    let game = stored("game.json");
    assert_holds(&sandbox.json("show board.txt", 0), &stored("board.json"));
    for file in ["game.json", "steps.md"] {
        let replay = sandbox.json(&format!("replay {file}"), 0);
        assert_eq!((&replay["problem"], &replay["jumps"]), (&game["problem"], &game["jumps"]));
    }
    assert_holds(
        &sandbox.json(game["command"].as_str().unwrap().strip_prefix("peglab").unwrap(), 0),
        &game,
    );
    assert_holds(
        &sandbox.json("report comparison --out rebuilt", 0),
        &stored("comparison/summary.json"),
    );
    assert_eq!(sandbox.read("rebuilt/runs.csv"), sandbox.read("comparison/runs.csv"));
}

#[test]
fn files_of_a_newer_format_are_refused() {
    let sandbox = with_fixtures();
    let lines = [
        ("board.txt", "show board.txt"),
        ("game.json", "replay game.json"),
        ("steps.md", "replay steps.md"),
        ("comparison/experiment.json", "report comparison"),
    ];
    for (file, line) in lines {
        sandbox.write(
            file,
            sandbox
                .read(file)
                .replace("format: 1", "format: 2")
                .replace("\"format\": 1", "\"format\": 2"),
        );
        sandbox.refuses(line, "upgrade peglab");
    }
}

/// FNV-1a.
fn digest(bytes: &[u8]) -> String {
    format!(
        "{:016x}",
        bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte))
            .wrapping_mul(0x100_0000_01b3))
    )
}

#[test]
fn seeds_keep_their_runs_on_the_tuned_and_the_portable_path() {
    let sandbox = Sandbox::new();
    for row in table("pinned-runs.tsv") {
        for variable in ["PEGLAB_UNUSED", "PEGLAB_PORTABLE"] {
            let output = sandbox
                .command(&format!("evolve {} --size 64 --out run --json", row[0]))
                .env(variable, "1")
                .output()
                .unwrap();
            let run: Value = serde_json::from_slice(&output.stdout).unwrap();
            let landings: Vec<_> = run["jumps"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|jump| [&jump["from"], &jump["to"]])
                .flat_map(Value::as_str)
                .collect();
            let found = [
                run["generation"].to_string(),
                digest(landings.concat().as_bytes()),
                digest(sandbox.read("run/history.csv").as_bytes()),
            ];
            assert_eq!(found, row[1..], "{} with {variable}", row[0]);
        }
    }
}

#[test]
fn the_solver_agrees_with_itself_on_the_portable_path() {
    let sandbox = Sandbox::new();
    for line in
        ["count triangle21 --reachable", "solve arrow --fewest-moves --json", "solve diamond41"]
    {
        let portable = sandbox.command(line).env("PEGLAB_PORTABLE", "1").output().unwrap();
        assert_eq!(String::from_utf8(portable.stdout).unwrap(), sandbox.ok(line));
    }
}
