//! The example writes into the current folder, so it is run in a process of its own.

#[path = "../examples/own_mutation.rs"]
mod example;

use std::fs;

use serde_json::{Value, json};

#[test]
fn the_example_gives_a_gif_a_record_and_a_report_beside_classic() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    example::main().unwrap();

    let read = |name| fs::read(format!("output/own-mutation/{name}")).unwrap();
    let json = |name| serde_json::from_slice::<Value>(&read(name)).unwrap();
    assert!(read("game.gif").starts_with(b"GIF89a"));
    assert!(peglab::record::read_record(&read("game.json")).unwrap().game.is_won());
    let record = json("game.json");
    assert_eq!(record["operators"], json!({"name": "another-jump", "replaced": ["mutation"]}));
    assert_eq!(record["command"], Value::Null);

    let summary = json("summary.json");
    let column = |field| json!([summary["groups"][0][field], summary["groups"][1][field]]);
    assert_eq!(column("label"), json!(["classic", "another-jump"]));
    assert_eq!(column("solved"), json!([200, 200]));
    assert!(String::from_utf8(read("report.html")).unwrap().contains("another-jump"));
    // Windows cannot remove the current folder.
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
}
