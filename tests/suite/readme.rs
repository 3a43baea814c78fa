use std::fs;
use std::io::{BufRead, BufReader};

use crate::support::{Sandbox, in_project};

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
    for line in commands(&readme) {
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
