use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::client::Server;
use crate::support::Sandbox;

#[test]
fn only_the_servers_own_page_is_answered() {
    let sandbox = Sandbox::new();
    sandbox.write("secret", "110");
    let server = Server::start(&sandbox);
    let (host, port) = (&server.host, server.host.strip_prefix("127.0.0.1:").unwrap());
    let cases = [
        (format!("Host: {host}\r\nOrigin: http://{host}\r\n"), 200),
        (format!("Host: localhost:{port}\r\n"), 200),
        // As through `ssh -L`.
        ("Host: localhost:9000\r\nOrigin: http://localhost:9000\r\n".to_owned(), 200),
        ("Host: [::1]:9000\r\n".to_owned(), 200),
        (format!("Host: localhost:9000\r\nOrigin: http://{host}\r\n"), 403),
        ("Host: localhost:9000\r\nOrigin: http://example.test:9000\r\n".to_owned(), 403),
        ("Host: localhost:9000@example.test\r\n".to_owned(), 403),
        (format!("Host: example.test:{port}\r\n"), 403),
        (format!("Host: 127.0.0.1.example.test:{port}\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: null\r\n"), 403),
        (String::new(), 403),
    ];
    for (headers, status) in cases {
        assert_eq!(server.send("GET /", &headers, "").status, status, "{headers}");
    }
    assert_eq!([server.status("GET /secret", ""), server.status("GET /../secret", "")], [404; 2]);
    assert_eq!(server.status("POST /api/game", r#"{"problem": "secret"}"#), 422);
    assert_eq!(server.status("POST /api/hint", &" ".repeat(66_000)), 413);
    sandbox.refuses(&format!("play --no-open --port {port}"), "is in use");
}

#[test]
fn the_routes_give_what_the_commands_give() {
    let sandbox = Sandbox::new();
    let (server, run) = (Server::start(&sandbox), sandbox.json("evolve english --seed 42", 0));
    assert_eq!(server.ask("game", &run)["rating"], "Genius");

    let mut lost = sandbox.json("replay english 'd2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5'", 0);
    assert_eq!(server.ask("hint", &lost)["prospect"], "lost");
    lost["score"] = json!(1);
    assert_eq!(
        server.ask("rewind", &lost),
        json!({"format": 1, "played": 5, "certain": true, "score": 0})
    );
    let illegal = json!({"problem": run["problem"], "jumps": [{"from": "d4", "to": "d2"}]});
    assert_eq!(server.status("POST /api/game", &illegal.to_string()), 400);
}

#[test]
fn the_gif_route_draws_in_the_look_that_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.ok("solve cross --style marbles --background navy --peg-color gold --bare --loops 2 --out here");
    let (server, mut body) = (Server::start(&sandbox), sandbox.json("replay here", 0));
    let look = json!({"style": "marbles", "background": "navy", "peg_color": "gold", "bare": true, "loops": 2});
    body.as_object_mut().unwrap().extend(look.as_object().unwrap().clone());
    let drawn = server.call("POST /api/gif", &body.to_string());
    assert_eq!(drawn.kind, "image/gif");
    assert!(drawn.body == std::fs::read(sandbox.path("here/game.gif")).unwrap());
    body["background"] = json!("blurple");
    let refusal = server.call("POST /api/gif", &body.to_string());
    assert!(
        refusal.status == 400 && String::from_utf8_lossy(&refusal.body).contains("not a CSS color")
    );
}

#[test]
fn every_route_refuses_a_newer_format() {
    let sandbox = Sandbox::new();
    let (server, problem) = (Server::start(&sandbox), &sandbox.json("show cross", 0)["problem"]);
    for route in ["game", "hint", "best", "coach", "rewind", "gif", "write", "grade", "lineage"] {
        let replies = [2, 3].map(|format| {
            let body = json!({"format": format, "problem": problem, "seed": "1", "score": 0});
            server.call(&format!("POST /api/{route}"), &body.to_string())
        });
        assert_eq!([replies[0].status, replies[1].status], [200, 400], "{route}");
        assert!(String::from_utf8_lossy(&replies[1].body).contains("upgrade peglab"));
    }
}

#[test]
#[ignore = "slow: run by .ci/run"]
fn a_request_that_is_never_finished_is_dropped() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let head = format!("POST /api/game HTTP/1.1\r\nHost: {}\r\nContent-Length: 9\r\n", server.host);
    let streams = ["", &head, &format!("{head}\r\n{{")].map(|sent| {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    });
    assert_eq!(server.status("GET /", ""), 200);
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).expect("the server closes the connection");
    }
}
