use std::fs;
use std::io::{BufRead, BufReader};

use crate::support::{Sandbox, files_under, in_project};

/// The arguments of each peglab command in a page's shell blocks.
fn commands(page: &str) -> Vec<&str> {
    let lines =
        page.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
    lines
        .filter_map(|line| {
            line.strip_prefix("peglab ").or(line.strip_prefix("cargo run --release -- "))
        })
        .collect()
}

#[test]
fn the_readmes_commands_work() {
    let (sandbox, readme) = (Sandbox::new(), fs::read_to_string(in_project("README.md")).unwrap());
    sandbox.copy_in(&in_project("examples"), "examples");
    assert!(commands(&readme).len() >= 8);
    // The showcase's own test runs its comparisons, which are slow.
    let showcase = fs::read_to_string(in_project("output/showcase/README.md")).unwrap();
    for line in commands(&readme)
        .into_iter()
        .filter(|line| !(line.starts_with("compare") && commands(&showcase).contains(line)))
    {
        if let Some(rest) = line.strip_prefix("play") {
            let (mut child, mut address) = (
                sandbox.command(&format!("play --no-open --port 0 {rest}")).spawn().unwrap(),
                String::new(),
            );
            BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
            child.kill().and_then(|()| child.wait()).unwrap();
            assert!(address.starts_with("http://127.0.0.1:"));
        } else {
            sandbox.ok(line);
        }
    }
}

#[test]
fn the_tutorial_quotes_what_its_commands_print() {
    let read = |path| fs::read_to_string(in_project(path)).unwrap();
    let (sandbox, page) = (Sandbox::new(), read("docs/tutorial.md"));
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let (mut printed, mut quotes) = (String::new(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if let Some(line) = text.trim().strip_prefix("peglab ") {
            printed = words(&sandbox.ok(line));
        } else if language == "text" {
            text.lines().for_each(|line| assert!(printed.contains(&words(line)), "{line}"));
            quotes += 1;
        } else if language == "rust" {
            let function = text.split_once("\n\n").unwrap().1;
            assert!(read("examples/own_mutation.rs").contains(function));
        }
    }
    assert!(quotes >= 5);
}

#[test]
fn every_link_between_the_pages_leads_somewhere() {
    let docs =
        files_under(&in_project("docs")).into_keys().map(|path| in_project("docs").join(path));
    let anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in docs.chain([in_project("README.md"), in_project("CHANGELOG.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{link} in {page:?}");
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{link} in {page:?}");
        }
    }
}

#[test]
fn the_showcase_is_what_its_commands_make() {
    let (sandbox, page) =
        (Sandbox::new(), fs::read_to_string(in_project("output/showcase/README.md")).unwrap());
    sandbox.copy_in(&in_project("examples"), "examples");
    commands(&page).into_iter().for_each(|line| drop(sandbox.ok(line)));
    let copies: Vec<_> =
        page.lines().filter_map(|line| line.strip_prefix("cp ")?.split_once(' ')).collect();
    assert!(!copies.is_empty());
    for (made, kept) in copies {
        assert!(
            fs::read(sandbox.path(made)).unwrap() == fs::read(in_project(kept)).unwrap(),
            "{kept} is out of date"
        );
    }
}
