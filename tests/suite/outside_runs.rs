//! `report --with`

use serde_json::{Value, json};

use crate::support::Sandbox;

const HEADER: &str = "board,strategy,seed,outcome,evaluations";
const CLEAN: &str = "board,strategy,seed,outcome,evaluations\nplus,Zoë,1,solved,120\nplus,Zoë,2,unknown,100000\nplus,Zoë,3,solved,640\n";

fn with_a_comparison() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("compare plus --runs 12 --out c");
    sandbox
}

#[test]
fn five_columns_give_a_group_with_the_same_statistics_and_no_pairing() {
    let sandbox = with_a_comparison();
    sandbox.write("mine.csv", CLEAN);
    let summary = sandbox.json("report c --with mine.csv --out both", 0);
    let (ours, theirs) = (&summary["groups"][0], &summary["groups"][1]);
    assert_eq!([&ours["label"], &theirs["label"]], ["classic", "Zoë (mine.csv)"]);
    assert_eq!([&theirs["runs"], &theirs["solved"], &theirs["best_seed"]], [3, 2, 1]);
    assert_eq!((&theirs["ert_evaluations"], &theirs["settings"]), (&json!(50_380.0), &Value::Null));
    let pair = &summary["comparisons"][0];
    assert_eq!(
        (&pair["test"]["method"], &pair["horizon"]),
        (&json!("Mann-Whitney, exact"), &json!(100_000))
    );
    for (plot, has_theirs) in [("solved", true), ("generations", true), ("convergence", false)] {
        let svg = sandbox.read(&format!("both/{plot}.svg"));
        assert!(
            svg.contains("Evaluations (log scale)") && svg.contains("Zoë") == has_theirs,
            "{plot}"
        );
    }
}

#[test]
fn another_comparisons_runs_keep_their_groups_and_every_figure() {
    let sandbox = with_a_comparison();
    let line = "compare plus arrow --strategy classic,textbook --crossover 0,0.5 --generations 9";
    let other = sandbox.json(&format!("{line} --runs 12 --out other"), 0);
    let summary = sandbox.json("report c --with other/runs.csv --out both", 0);
    assert_eq!(summary["groups"].as_array().unwrap().len(), 7);
    for (index, group) in other["groups"].as_array().unwrap().iter().enumerate() {
        let fields = group.as_object().unwrap().iter();
        for (field, value) in
            fields.filter(|(field, _)| !["label", "settings"].contains(&field.as_str()))
        {
            assert_eq!(summary["groups"][index + 1][field], *value, "{field}");
        }
    }
    assert_eq!(summary["groups"][3]["label"], "plus: textbook, crossover 0.5 (other/runs.csv)");
    assert!(!summary["comparisons"].to_string().contains("Wilcoxon"));
    let svg = sandbox.read("both/convergence.svg");
    assert!(svg.contains("Generation (log scale)") && svg.contains("other/runs.csv"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let sandbox = with_a_comparison();
    let summary = |bytes: &[u8]| {
        sandbox.write("mine.csv", bytes);
        sandbox.json("report c --with mine.csv --out both", 0)
    };
    let (clean, semicolons) = (summary(CLEAN.as_bytes()), CLEAN.replace(',', ";"));
    let quoted = CLEAN.lines().map(|row| format!("\"\",\"{}\"\n", row.replace(',', "\",\"")));
    for text in [
        format!("\u{feff}{}", semicolons.replace('\n', "\r\n")),
        format!("sep=;\n;;;;\n{semicolons};;;;\n").replace("640", "640,00"),
        CLEAN.replace(',', "\t").replace('\n', "\r"),
        CLEAN.replace(',', " , ").replace("solved", "Solved").replace("board", "Board").replace("plus", "Plus"),
        CLEAN.replace("120", "120.0").replace("100000", "1e+05").replace('\n', ",,\n\n"),
        quoted.collect(),
        format!("# {CLEAN}# done\n").replace("640", "640.000000").replace("100000", "\"100,000\""),
        CLEAN.replace(',', ", ").replace("Zoë", "\"Zoë\"").replace("solved", "\"solved\""),
        CLEAN.replace("\nplus", "\n\"7\",plus").replace(',', "\t"),
        CLEAN.replace("120\n", &format!("120\n{HEADER}\n")),
        format!("My runs, \"final\"\n\n{}", CLEAN.replacen("plus", "PLUS", 1)),
        "seed,note,evaluations,outcome,strategy,board\n3,\"a,\nb\",640,solved,Zoë,plus\n1,,120,solved,Zoë,plus\n2,,100000,unknown,Zoë,plus".to_owned(),
    ] {
        assert_eq!(summary(text.as_bytes()), clean, "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(summary(&utf16), clean);
    sandbox.write("latin.csv", Vec::from_iter(CLEAN.chars().map(|c| c as u8)));
    sandbox.refuses("report c --with latin.csv", "save it as UTF-8");
}

#[test]
fn a_bad_row_is_named_by_its_line_and_nothing_is_written() {
    let sandbox = with_a_comparison();
    for (row, cause) in [
        ("plus,a,2,won,5", "outcome is \"won\", but must be solved, unknown or impossible"),
        ("plus,a,2,solved,12.000", "evaluations is \"12.000\""),
        ("plus,a,2,solved,0", "evaluations is \"0\""),
        ("plus,a,2,solved,18446744073709551615", "evaluations is"),
        ("plus,a,2,solved,1,200", "it has more cells"),
        ("plus,a,1.84467E+19,solved,5", "seed is"),
        ("plus,a,2,solved", "it has no evaluations"),
        ("plus,,2,solved,5", "it has no strategy"),
        ("plus,\"a\nb\",2,solved,5", "strategy is"),
        ("plus,a,1,solved,5", "line 2 has the same"),
        ("%plus,a,2,solved,5", "this run is marked as a comment"),
        ("plus,a,2,solved,5,\"slow\nplus,a,3,failed,9,x", "a quotation mark is not closed"),
        ("# plus,a,2,solved,5", "this run is marked as a comment"),
        ("plus,a,2,solved,5,\"slow\nplus,a,3,unknown,9,x", "a quotation mark is not closed"),
        ("plus,a,2,solved,5,\"a\nplus,a,3,unknown,9,b\"\nplus,a,4,unknown,9", "a quotation mark"),
    ] {
        sandbox.write("bad.csv", format!("{HEADER}\r\nplus,a,1,solved,5\r\n\r\n{row}\r\n"));
        sandbox.refuses("report c --with bad.csv --out both", &format!("bad.csv: line 4: {cause}"));
    }
    let many: String = (0..201).map(|group| format!("plus,s{group},1,solved,5\n")).collect();
    for (text, cause) in [
        (String::new(), "it is empty"),
        ("board;seed;outcome;evaluations\n".to_owned(), "lacks strategy"),
        (format!("{HEADER}\n"), "no runs"),
        (format!("{HEADER}\n{many}"), "more than 200 groups"),
        (
            format!("{HEADER},generations,improvements\nplus,a,1,solved,5,1,g0:3 g9:0"),
            "line 2: improvements",
        ),
        (format!("{HEADER},population\nplus,a,1,solved,5,1.000"), "two readings"),
        ("PK\u{3}\u{4}\0\0".to_owned(), "not a text file"),
    ] {
        sandbox.write("bad.csv", text);
        sandbox.refuses("report c --with bad.csv --out both", cause);
    }
    sandbox.refuses("report c --with missing.csv --out both", "missing.csv");
    assert!(!sandbox.path("both").exists());
}

#[test]
fn names_stay_text() {
    let sandbox = with_a_comparison();
    sandbox.write("x.csv", format!("{HEADER}\n<i>,'=<script>\\input{{x}}|,1,solved,5\nplus,'=<script>\\input{{x}}|,1,solved,5"));
    assert!(
        sandbox
            .run("report c --with x.csv --out both")
            .err
            .contains("\"<i>\" is no problem of this comparison")
    );
    let summary = sandbox.json("report c --with x.csv --out both", 0);
    assert_eq!(summary["groups"][1]["strategy"], r"=<script>\input{x}|");
    for file in ["report.html", "summary.md", "solved.svg", "generations.svg"] {
        let text = sandbox.read(&format!("both/{file}"));
        assert!(
            text.contains("&lt;script&gt;") && !text.contains("<script") && !text.contains("<i>"),
            "{file}"
        );
    }
    assert!(
        sandbox.read("both/summary.tex").contains(r"=$<$script$>$\textbackslash{}input\{x\}$|$")
    );
}

/// The file and the number of runs of each outside group.
fn sources(sandbox: &Sandbox, line: &str) -> Vec<String> {
    let groups = sandbox.json(line, 0)["groups"].as_array().unwrap().clone();
    let source = |group: &Value| Some(format!("{} {}", group["source"].as_str()?, group["runs"]));
    groups.iter().filter_map(source).collect()
}

#[test]
fn no_later_command_drops_a_reports_outside_runs() {
    let sandbox = with_a_comparison();
    sandbox.write("a/results/runs.csv", CLEAN);
    sandbox.write("b/results/runs.csv", CLEAN.replace("640", "641"));
    sandbox.ok("report c --with a/results/runs.csv --out both");
    for line in [
        "report c --with b/results/runs.csv --out both",
        "report c --with c/runs.csv --with ./both/runs.csv --out both",
        "report c --out both",
        "report both",
        "report both --out far/away",
        "compare plus --runs 12 --out both",
        "compare plus --runs 13 --out both --force",
    ] {
        assert_eq!(
            sources(&sandbox, line),
            ["results/runs.csv 3", "b/results/runs.csv 3"],
            "{line}"
        );
    }
    // A second student's file has been downloaded over the first.
    sandbox.write("a/results/runs.csv", CLEAN.replace("Zoë", "Bo"));
    assert_eq!(sources(&sandbox, "report both --with a/results/runs.csv").len(), 3);
}

#[test]
fn one_file_counts_once_by_whichever_path_and_no_path_is_stored() {
    let sandbox = with_a_comparison();
    sandbox.write("private/ann.csv", CLEAN);
    sandbox.ok("report c --with private/ann.csv");
    let absolute = format!("'{}'", sandbox.path("private/ann.csv").display());
    for (cost, path) in [(641, &absolute[..]), (642, "c/../private/./ann.csv")] {
        sandbox.write("private/ann.csv", CLEAN.replace("640", &cost.to_string()));
        for out in ["far/away", "both", "c"] {
            let line = format!("report c --with {path} --with private/ann.csv --out {out}");
            assert_eq!(sources(&sandbox, &line), ["ann.csv 3"], "{line}");
            let kept = sandbox.read(&format!("{out}/outside-runs.json"));
            assert!(kept.contains(&format!(",{cost}\\n")) && !kept.contains("private"), "{kept}");
        }
    }
    sandbox.write("copy.csv", sandbox.read("private/ann.csv").replace(',', ";"));
    assert_eq!(sources(&sandbox, "report c --with copy.csv"), ["ann.csv 3"]);

    sandbox.write("private/ann.csv", CLEAN);
    sandbox.ok("report c --with private/ann.csv");
    sandbox.refuses("report c --out both", "different versions of ann.csv");
}

#[test]
fn different_problems_are_never_one_board() {
    let sandbox = with_a_comparison();
    sandbox.ok("compare plus --pegs d2,d3 --runs 12 --out easy");
    sandbox.ok("compare plus --name mine --runs 12 --seed 50 --out same");
    let runs = sandbox.read("easy/runs.csv");
    sandbox.write("copy.csv", &runs);
    // Without their last column, runs are known by whether their seeds repeat.
    sandbox.ok(
        "compare plus --selection roulette --crossover 0.5 --distinct no --runs 12 --out alike",
    );
    for file in ["easy/runs.csv", "alike/runs.csv"] {
        let text = sandbox.read(file);
        let rows = text.lines().map(|row| row.rsplit_once(',').unwrap().0.to_owned() + "\n");
        sandbox.write(file, String::from_iter(rows));
    }
    for (out, line, board) in [
        ("1", "c --with copy.csv", "plus (another problem)"),
        ("2", "c --with easy/runs.csv", "plus (another problem)"),
        ("3", "2", "plus (another problem)"),
        ("4", "easy --with c/runs.csv", "plus (another problem)"),
        ("5", "c --with same/runs.csv", "plus"),
        ("6", "c --with alike/runs.csv", "plus"),
    ] {
        let summary = sandbox.json(&format!("report {line} --out {out}"), 0);
        assert_eq!(summary["groups"][1]["board"], board, "{line}");
        assert_eq!(summary["comparisons"] != json!([]), board == "plus", "{line}");
    }
    assert!(runs.contains(&format!(
        ",p{:08x}\n",
        crc32fast::hash(b"square --000--/--010--/0001000/0000000/0000000/--000--/--000-- d4")
    )));
}

#[test]
fn a_stored_file_that_would_be_refused_if_given_opens_with_all_its_runs() {
    let sandbox = with_a_comparison();
    for (rows, groups) in [
        ("plus,a,1,solved,5,\"9\nplus,a,2,unknown,9,9\n", &["x.csv 2"][..]),
        ("plus,a,1,solved,5,100\nplus,a,1,solved,9,100.0\n", &["x.csv 1"; 2]),
        ("plus,a,1,solved,5,1.000\n# plus,a,1,solved,9,9\n", &["x.csv 1"; 2]),
    ] {
        let file = json!({"name": "x.csv", "place": "x.csv", "text": format!("{HEADER},population\n{rows}")});
        sandbox.write("c/outside-runs.json", json!({"format": 1, "files": [file]}).to_string());
        assert_eq!(sources(&sandbox, "report c --force"), groups);
    }
}

#[test]
fn a_report_keeps_its_outside_runs_and_counts_none_twice() {
    let sandbox = with_a_comparison();
    let labels = |line: &str| sources(&sandbox, line);
    sandbox.write("ann/r.csv", CLEAN);
    sandbox.write("bo/r.csv", CLEAN.replace("640", "641"));
    assert_eq!(
        labels("report c --with ann/r.csv --with bo/r.csv --with ann/r.csv"),
        ["ann/r.csv 3", "bo/r.csv 3"]
    );
    let before = sandbox.files("c");
    std::fs::remove_dir_all(sandbox.path("ann")).unwrap();
    for line in ["report c", "compare plus --runs 12 --out c"] {
        sandbox.ok(line);
        assert!(sandbox.files("c") == before, "{line}");
    }
    sandbox.write("late.csv", format!("{HEADER}\nplus,a,1,solved,5\n"));
    assert_eq!(labels("report c --with late.csv").len(), 3);
    sandbox.write("late.csv", format!("{HEADER}\nplus,a,1,solved,5\nplus,a,2,solved,5\n"));
    assert_eq!(labels("report c --with late.csv")[2..], ["late.csv 2"]);
    sandbox.write("cy/late.csv", format!("{HEADER}\nplus,b,1,solved,5\n"));
    assert_eq!(labels("report c --with cy/late.csv")[2..], ["late.csv 2", "cy/late.csv 1"]);
    std::fs::remove_file(sandbox.path("c/outside-runs.json")).unwrap();
    assert!(labels("report c").is_empty());
}

#[test]
fn a_win_on_a_board_that_is_proved_impossible_is_questioned() {
    let sandbox = Sandbox::new();
    sandbox.ok("compare french-center --runs 1 --generations 1 --out c");
    sandbox.write(
        "x.csv",
        format!("{HEADER}\nfrench-center,bold,1,solved,5\nfrench-center,meek,1,unknown,5"),
    );
    let summary = sandbox.json("report c --with x.csv", 0);
    assert!(
        summary["findings"].to_string().contains("“bold (x.csv)” reports wins on french-center")
    );
    assert_eq!(summary["groups"][2]["outcome"], "impossible");
}

#[test]
fn a_board_that_a_file_calls_impossible_is_neither_ranked_nor_called_proved() {
    let sandbox = with_a_comparison();
    sandbox.write("x.csv", format!("{HEADER}\nfar,a,1,impossible,5\nplus,a,1,impossible,500"));
    let summary = sandbox.json("report c --with x.csv", 0);
    let findings = summary["findings"].to_string();
    assert!(
        findings.contains("report far as impossible") && !findings.contains("hard"),
        "{findings}"
    );
    assert_eq!(
        (&summary["groups"][1]["outcome"], &summary["comparisons"][0]["b"]),
        (&json!("unknown"), &json!(2))
    );
}

#[test]
fn a_column_of_final_fitness_splits_no_group() {
    let sandbox = with_a_comparison();
    sandbox
        .write("x.csv", format!("{HEADER},fitness\nplus,a,1,solved,5,1\nplus,a,2,unknown,50,2.5"));
    assert_eq!(sandbox.json("report c --with x.csv", 0)["groups"][1]["ert_evaluations"], 55.0);
}

#[test]
fn a_long_latex_table_comes_in_parts_that_fit_a_page() {
    let sandbox = with_a_comparison();
    let rows: String = (0..70).map(|number| format!("plus,μ{number},1,solved,5\n")).collect();
    sandbox.write("x.csv", format!("{HEADER}\n{rows}"));
    sandbox.ok("report c --with x.csv");
    let tex = sandbox.read("c/summary.tex");
    assert!(tex.is_ascii() && (0..70).all(|number| tex.contains(&format!(r"$\mu${number} "))));
    // Each row has two lines.
    assert!(tex.split(r"\fitted{").all(|part| part.matches("\nplus & ").count() <= 15));
}

#[test]
fn one_setting_in_several_spellings_is_one_group() {
    let sandbox = with_a_comparison();
    let rows = ["1000,0.5,Top", "1000.0,.50,top", "\"1,000\",\"0,5\",TOP", "1e3,5e-1,top"];
    let rows = (1..).zip(rows).map(|(seed, row)| format!("plus,a,{seed},solved,5,{row}\n"));
    sandbox.write(
        "x.csv",
        format!("{HEADER},population,crossover,selection\n{}", String::from_iter(rows)),
    );
    assert_eq!(sandbox.json("report c --with x.csv", 0)["groups"][1]["runs"], 4);
}

#[test]
fn a_file_that_has_lost_runs_replaces_its_earlier_version_only_by_force() {
    let sandbox = with_a_comparison();
    let file = json!({"name": "x.csv", "place": "x.csv", "text": CLEAN});
    sandbox.write("c/outside-runs.json", json!({"format": 1, "files": [file]}).to_string());
    sandbox.write("x.csv", CLEAN.replace("640", "641"));
    assert_eq!(sources(&sandbox, "report c --with x.csv --out both"), ["x.csv 3"]);

    sandbox.write("x.csv", format!("{HEADER}\nplus,Zoë,1,solved,120"));
    sandbox.refuses("report both --with x.csv", "no longer has 2 runs");
    assert_eq!(sources(&sandbox, "report both --with x.csv --force"), ["x.csv 1"]);
    sandbox.write("x.csv", format!("{HEADER}\nplus,Zoë,11,solved,120"));
    assert_eq!(sources(&sandbox, "report both --with x.csv"), ["x.csv 1", "x.csv 2 1"]);
}

#[test]
fn another_programs_columns_are_not_taken_for_a_rivals_settings() {
    let sandbox = with_a_comparison();
    let rows: String =
        (1..=300).map(|seed| format!("plus,mine,{seed},solved,90,{seed},5000\n")).collect();
    sandbox.write(
        "f",
        format!("board,strategy,seed,outcome,evaluations,iterations,max_evaluations\n{rows}"),
    );
    let summary = sandbox.json("report c --with f", 0);
    assert_eq!(summary["groups"][1]["runs"], 300);
    assert_eq!(sandbox.json("report c", 0), summary);
}
