use std::process::Child;

use serde_json::{Value, json};

use crate::support::{Sandbox, wait_until};

const SMALL: &str = "compare triangle arrow --strategy classic,random --generations 20";
const LONG: &str = "compare english --runs 400";

fn rows(sandbox: &Sandbox, folder: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_path(sandbox.path(folder).join("runs.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn each_row_is_the_run_of_evolve_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for threads in [1, 3] {
        sandbox.ok(&format!("{SMALL} --runs 4 --seed 7 --ioh --threads {threads} --out {threads}"));
    }
    assert!(sandbox.files("1") == sandbox.files("3"));
    assert_eq!(rows(&sandbox, "1").len(), 16);
    for row in rows(&sandbox, "1") {
        let line = format!(
            "evolve {} --strategy {} --seed {} --generations 20",
            row["board"], row["strategy"], row["seed"]
        );
        let run = sandbox.json(&line, i32::from(row["outcome"] != "solved"));
        for (column, field) in [
            ("generations", "last_generation"),
            ("evaluations", "evaluations"),
            ("pegs_left", "pegs_left"),
            ("moves", "moves"),
        ] {
            assert_eq!(row[column], run[field].to_string());
        }
    }
}

#[test]
fn failures_are_charged_but_never_taken_for_wins() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("compare english --generations 30 --runs 60 --out c", 0);
    let (group, rows) = (&summary["groups"][0], rows(&sandbox, "c"));
    let wins = rows.iter().filter(|row| row["outcome"] == "solved").count();
    let spent: f64 = rows.iter().map(|row| row["evaluations"].parse::<f64>().unwrap()).sum();
    assert!(
        (1..30).contains(&wins) && group["solved"] == wins && group["median_generations"].is_null()
    );
    assert!((group["ert_evaluations"].as_f64().unwrap() - spent / wins as f64).abs() < 1e-6);
    assert!(sandbox.read("c/summary.md").contains("&gt; budget"));
}

#[test]
fn mirror_images_show_no_difference_and_only_equal_budgets_are_compared() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("compare french european").contains("no difference shown"));
    let summary = sandbox.json("compare plus --population 20,50 --generations 5,9 --runs 5", 0);
    let pairs: Vec<_> = summary["comparisons"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pair| json!([pair["a"], pair["b"]]))
        .collect();
    assert_eq!(pairs, [json!([0, 2]), json!([1, 3])]);
    assert_eq!(summary["comparisons"][0]["horizon"], 20 + 5 * 10);
    let unfair = sandbox.json("compare plus --population 20,500 --generations 5 --runs 5", 0);
    assert_eq!(unfair["comparisons"], json!([]));
}

#[test]
fn an_impossible_problem_is_reported_as_that() {
    let sandbox = Sandbox::new();
    // Position classes allow the second, so only the solver can rule it out.
    sandbox.write("middle", "lattice: triangular\ngoal: b3\n1\n11\n101\n1111\n11111");
    let summary = sandbox.json("compare french-center middle cross --runs 3 --generations 50", 0);
    for (group, pegs) in [(0, 2), (1, 1)] {
        let group = &summary["groups"][group];
        assert_eq!(
            [&group["outcome"], &group["fewest_pegs"], &group["success_interval"]],
            [&json!("impossible"), &json!(pegs), &Value::Null]
        );
    }
    assert_eq!(summary["comparisons"], json!([]));
}

#[test]
fn a_boards_name_stays_text_and_the_reported_command_repeats_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "name: =<script>|\"../x\"\n110");
    sandbox.write("b", "name: =<script>|\"../x\"\n011");
    let summary = sandbox.json("compare a b --runs 2 --ioh --out c", 0);
    assert_eq!(rows(&sandbox, "c")[3]["board"], "'=<script>|\"../x\" (2)");
    for file in ["report.html", "summary.md", "solved.svg", "generations.svg", "convergence.svg"] {
        let text = sandbox.read(&format!("c/{file}"));
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script"), "{file}");
    }
    assert_eq!(sandbox.files("").len(), sandbox.files("c").len() + 2);
    let command = summary["commands"][0].as_str().unwrap().strip_prefix("peglab").unwrap();
    assert!(
        sandbox
            .command(&format!("{command} --ioh --out ../again"))
            .current_dir(sandbox.path("c"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(sandbox.files("c") == sandbox.files("again"));
}

#[test]
fn a_journal_cut_anywhere_resumes_to_the_same_files() {
    let (sandbox, line) = (Sandbox::new(), "compare 110/ --name 'a,\"b' --runs 3");
    sandbox.ok(&format!("{line} --out c"));
    let (whole, journal) = (sandbox.files("c"), sandbox.read("c/runs.csv"));
    for cut in (journal.len() - 90..journal.len()).step_by(2).chain([journal.len() - 1]) {
        sandbox.write("c/runs.csv", &journal[..cut]);
        sandbox.write("c/.peglab-unfinished-x", "half");
        sandbox.ok(&format!("{line} --out c"));
        assert!(sandbox.files("c") == whole, "cut at {cut}");
    }
}

#[test]
fn a_damaged_row_is_named_by_its_own_line_whatever_the_line_ends() {
    let sandbox = Sandbox::new();
    sandbox.ok("compare cross --runs 5 --out c");
    let journal = sandbox.read("c/runs.csv");
    for (end, lines_a_row) in [("\n", 1), ("\r\n", 1), ("\r", 1), ("\n\n", 2), ("\r\n\r\n", 2)] {
        for (bad, slip) in [(1, "x"), (3, "x"), (2, "\"")] {
            let mut rows: Vec<_> = journal.lines().map(str::to_owned).collect();
            rows[bad].insert_str(0, slip);
            sandbox.write("c/runs.csv", rows.join(end) + end + "\n");
            sandbox.refuses("report c", &format!("line {} is not", bad * lines_a_row + 1));
        }
    }
}

fn begun(sandbox: &Sandbox) -> Child {
    let rows = || {
        std::fs::read_to_string(sandbox.path("broken/runs.csv"))
            .map_or(0, |text| text.lines().count())
    };
    let (before, mut child) =
        (rows(), sandbox.command(&format!("{LONG} --threads 1 --out broken")).spawn().unwrap());
    wait_until(&mut child, || rows() >= before + 5);
    child
}

#[test]
fn a_killed_comparison_carries_on() {
    let sandbox = Sandbox::new();
    let mut child = begun(&sandbox);
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox.refuses("report broken", "of its 400 runs");
    #[cfg(unix)]
    crate::support::interrupt(begun(&sandbox));
    for folder in ["broken", "unbroken"] {
        sandbox.ok(&format!("{LONG} --out {folder}"));
    }
    assert!(sandbox.files("broken") == sandbox.files("unbroken"));
}

#[test]
fn a_folder_is_never_mixed_or_shared() {
    let sandbox = Sandbox::new();
    sandbox.ok("compare cross --runs 2 --out c");
    let before = sandbox.files("c");
    sandbox.refuses("compare cross --runs 3 --out c", "its seeds are 1 to 2, not 1 to 3");
    sandbox.refuses("compare cross --runs 2 --population 50 --out c", "population 100, not 50");
    sandbox.refuses("compare cross --runs 2 --goal d1 --out c", "different experiment");
    let lock = std::fs::File::open(sandbox.path("c/.lock")).unwrap();
    lock.lock().unwrap();
    sandbox.refuses("compare cross --runs 2 --out c", "in use");
    drop(lock);
    assert!(sandbox.files("c") == before);
    sandbox.write("c/runs.csv", sandbox.read("c/runs.csv").replacen("solved", "sovled", 1));
    sandbox.refuses("report c", "line 2");
    sandbox.write("runs.csv", "mine");
    sandbox.refuses("compare cross --out .", "has a runs.csv");
}

#[test]
fn a_merge_of_overlapping_parts_equals_the_single_run() {
    let sandbox = Sandbox::new();
    for (folder, seed, runs) in [("all", 1, 12), ("a", 1, 5), ("b", 4, 5), ("c", 9, 4)] {
        sandbox.ok(&format!("{SMALL} --seed {seed} --runs {runs} --out {folder}"));
    }
    sandbox.ok("report c a b a --out merged");
    assert!(sandbox.files("merged") == sandbox.files("all"));
    assert_eq!(sandbox.json("report a c --out gapped", 0)["seeds"], json!([[1, 5], [9, 12]]));
    sandbox.refuses("report a b --out a", "different experiment");
    sandbox.ok("report a");
    sandbox.ok(&format!("{SMALL} --survivors 5 --seed 20 --runs 1 --out other"));
    sandbox.refuses("report a other --out mixed", "survivors 5, not 10");
}

#[test]
fn a_pattern_needs_no_shell() {
    let sandbox = Sandbox::new();
    for (name, rows) in [("boards/a.txt", "110"), ("boards/b.txt", "11010"), ("boards/.c.txt", "?")]
    {
        sandbox.write(name, rows);
    }
    for seed in [1, 2] {
        sandbox.ok(&format!("compare boards/*.txt --seed {seed} --runs 1 --out parts/{seed}"));
    }
    let summary = sandbox.json("report parts/* --out merged", 0);
    assert_eq!(
        (&summary["seeds"], &summary["groups"][1]["board"]),
        (&json!([[1, 2]]), &json!("b"))
    );
    sandbox.write("boards/far/below/c.txt", "0110");
    let deep = sandbox.json("compare boards/**/*.txt --runs 1", 0);
    assert_eq!(deep["groups"].as_array().unwrap().len(), 3);
    sandbox.refuses("report none/*", "none/*");
}

#[cfg(target_os = "linux")]
#[test]
fn a_pattern_finds_a_name_that_is_not_utf_8() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    sandbox.write("boards/a.txt", "110");
    for name in [&b"caf\xe9.txt"[..], b"\xff.png"] {
        let path = sandbox.path("boards").join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, "11010").unwrap();
    }
    let groups = &sandbox.json("compare b*/*.txt --runs 1", 0)["groups"];
    assert_eq!([&groups[0]["board"], &groups[1]["board"]], ["a", "caf\u{fffd}"]);
}

#[test]
fn a_folder_keeps_its_analysis_and_its_export_in_a_new_look() {
    let (sandbox, line) = (Sandbox::new(), "compare triangle arrow --runs 20");
    sandbox.ok(&format!("{line} --analyze --ioh --background black --out black"));
    sandbox.ok(&format!("{line} --analyze --ioh --out c"));
    for again in ["report c", &format!("{line} --out c")] {
        sandbox.ok(&format!("{again} --background black"));
        assert!(
            sandbox.path("c/losses.svg").exists() && sandbox.files("c") == sandbox.files("black")
        );
    }
}
