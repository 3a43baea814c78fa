//! The routes that the page's laboratory and its links use.

use serde_json::{Value, json};

use crate::arbitrary::{check, games};
use crate::client::Server;
use crate::support::{Sandbox, problems};

fn with(body: &Value, more: Value) -> Value {
    let mut body = body.clone();
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    body
}

fn run_request(record: &Value) -> Value {
    json!({"problem": record["problem"], "settings": record["settings"], "seed": record["seed_text"]})
}

#[test]
fn a_generation_is_the_same_however_it_is_reached() {
    let sandbox = Sandbox::new();
    let record =
        sandbox.json("evolve english --seed 5 --crossover 0.3 --trace --size 64 --out run", 0);
    let trace: Vec<Value> =
        sandbox.read("run/trace.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    let (server, last) = (Server::start(&sandbox), trace.len() - 1);
    assert!(last > 9);
    for number in [0, 1, 2, 7, 7, 3, 9, last] {
        let range = json!({"from": number, "to": number});
        let answer = server.ask("generation", &with(&run_request(&record), range));
        let ids = |of: &Value| -> Vec<_> {
            of["survivors"].as_array().unwrap().iter().map(|one| one["id"].clone()).collect()
        };
        assert_eq!(ids(&answer), ids(&trace[number]));
        assert_eq!(answer["history"][0]["number"], number);
        assert_eq!(&answer["record"], if number == last { &record } else { &Value::Null });
    }
}

#[test]
fn a_comparison_ends_in_the_commands_summary() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("compare arrow french-center --runs 20 --seed 7 --population 30", 0);
    let problems = ["arrow", "french-center"]
        .map(|name| sandbox.json(&format!("show {name}"), 0)["problem"].take());
    let plan =
        json!({"problems": problems, "runs": 20, "seed": "7", "settings": {"population": 30}});
    let (server, mut answer) = (Server::start(&sandbox), json!({"done": 0}));
    while answer["summary"].is_null() {
        answer = server.ask("compare", &with(&plan, json!({"done": answer["done"]})));
        assert!(answer["panels"][0].as_str().unwrap().contains("Runs solved"));
    }
    assert_eq!(answer["summary"], summary);
}

#[test]
fn a_refusal_begins_with_the_name_of_its_setting() {
    let sandbox = Sandbox::new();
    let (server, problem) = (Server::start(&sandbox), &sandbox.json("show cross", 0)["problem"]);
    let sound = json!({"problem": problem, "problems": [problem], "seed": "1", "runs": 2, "from": 0, "to": 0});
    for (route, change, name) in [
        ("generation", json!({"seed": "-1"}), "seed "),
        ("generation", json!({"settings": {"population": 10_001}}), "population "),
        ("lineage", json!({"settings": {"survivors": 100}}), "survivors "),
        ("film", json!({"settings": {"generations": 100_001}}), "generations "),
        ("compare", json!({"runs": 1001}), "runs "),
        ("compare", json!({"problems": []}), "boards "),
        ("compare", json!({"seed": u64::MAX.to_string()}), "seed "),
    ] {
        let reply = server.call(&format!("POST /api/{route}"), &with(&sound, change).to_string());
        assert!(reply.status == 400 && reply.body.starts_with(name.as_bytes()), "{route} {name}");
    }
}

#[test]
fn a_copied_position_reads_back_as_text_and_as_a_command() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let shape = |of: &Value| ["rows", "lattice", "goal"].map(|key| of["problem"][key].clone());
    check(60, games(problems(), &[3]), |game| {
        let position = game.problem().with(game.position(), game.problem().goal()).unwrap();
        let [game, position] = [game, peglab::rules::Game::new(position)]
            .map(|game| json!(peglab::record::GameRecord::of_game(&game)));
        let copied = server.ask("write", &game);
        let command = copied["solve"].as_str().unwrap().replace("peglab solve", "show");
        assert_eq!(shape(&sandbox.json(&command, 0)), shape(&position), "{command}");
        assert_eq!(shape(&server.ask("read", &json!({"text": copied["text"]}))), shape(&position));
        assert_eq!(server.ask("read", &json!({"text": game.to_string()}))["jumps"], game["jumps"]);
    });
    let readings = &server.ask("readings", &json!({"text": "xxo/xoo"}))["readings"];
    assert_eq!([&readings[0]["symbols"], &readings[1]["symbols"]], ["ox", "xo"]);
    assert_eq!(server.ask("readings", &json!({"text": "110/100"}))["readings"], json!([]));
}

#[test]
fn a_start_without_a_jump_has_no_rating() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    for row in ["100", "111"] {
        let problem = json!({"name": "x", "lattice": "square", "goal": "a1", "rows": [row]});
        assert_eq!(server.ask("game", &json!({"problem": problem}))["rating"], Value::Null);
    }
}

#[test]
fn each_of_several_mutations_is_told_and_its_jump_is_marked() {
    let sandbox = Sandbox::new();
    let (server, problem) = (Server::start(&sandbox), &sandbox.json("show english", 0)["problem"]);
    let settings = json!({"strategy": "textbook", "mutations": 5});
    let run = json!({"problem": problem, "settings": settings, "seed": "42", "from": 3, "to": 3});
    let mut most = 0;
    for survivor in server.ask("generation", &run)["survivors"].as_array().unwrap() {
        let (mutations, sources) =
            (survivor["mutations"].as_array().unwrap(), &survivor["sources"]);
        assert_eq!(mutations.len(), 5 * survivor["parents"].as_array().unwrap().len());
        let kept = mutations
            .iter()
            .filter_map(|one| Some((one["place"].as_u64()? as usize, &one["jumps"][0])));
        for (place, played) in kept.clone() {
            assert_eq!(&survivor["walk"]["jumps"][place], played);
            assert!(sources[place] == "mutated" || Some(place as u64) < survivor["cut"].as_u64());
        }
        let marked =
            sources.as_array().unwrap().iter().filter(|&source| source == "mutated").count();
        assert!(marked <= kept.count());
        most = most.max(marked);
    }
    assert!(most >= 3, "{most}");
}

#[test]
fn a_rivals_run_comes_in_steps_and_ends_in_the_commands_record() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    for (flags, status) in
        [("--seed 1", 0), ("--seed 1 --evaluations 20100", 1), ("--seed 2 --evaluations 150", 1)]
    {
        let record = sandbox
            .json(&format!("evolve english --strategy nrpa {flags} --size 64 --out run"), status);
        for stride in [0, 70, 100_000] {
            let (mut from, mut evaluations, mut answer) = (0, Vec::new(), json!({}));
            while answer["record"].is_null() {
                let range = json!({"from": from, "to": from + stride});
                answer = server.ask("generation", &with(&run_request(&record), range));
                let history = answer["history"].as_array().unwrap();
                evaluations.extend(history.iter().map(|entry| entry["evaluations"].to_string()));
                from = history[history.len() - 1]["number"].as_u64().unwrap() + 1;
            }
            let table = sandbox.read("run/history.csv");
            assert!(
                table.lines().skip(1).map(|row| row.split(',').next().unwrap()).eq(&evaluations)
            );
            assert_eq!(answer["record"], record);
        }
    }
}
