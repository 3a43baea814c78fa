//! How long the page waits for a hint, over the positions of seeded random games.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use peglab::notation::built_in;
use peglab::record::GameRecord;
use peglab::rules::Game;
use peglab::solver::{Limits, solve};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::measure::PEGLAB;

fn positions(name: &str, games: usize) -> Vec<Game> {
    let (problem, mut dice, mut all) =
        (built_in(name).unwrap(), ChaCha8Rng::seed_from_u64(1), Vec::new());
    for _ in 0..games {
        let (board, mut game) = (problem.board(), Game::new(problem.clone()));
        while game.rating().is_none() {
            all.push(game.clone());
            let jumps: Vec<_> = board.legal_jumps(game.position()).collect();
            let jump = jumps[dice.next_u32() as usize % jumps.len()];
            game.play(board.cell(jump.from), board.cell(jump.to)).unwrap();
        }
    }
    all
}

/// Times a task that says whether it had an answer.
fn report(label: &str, games: &[Game], task: impl Fn(&Game) -> bool) {
    let timed = |game| {
        let began = Instant::now();
        (task(game), began.elapsed())
    };
    let (answered, mut times): (Vec<_>, Vec<_>) = games.iter().map(timed).unzip();
    let (count, unknown) = (games.len(), answered.iter().filter(|&&answered| !answered).count());
    times.sort_unstable();
    println!(
        "{label}: {count} positions, {unknown} unknown; 95% within {:.1?}, all within {:.1?}",
        times[count * 95 / 100],
        times[count - 1]
    );
}

pub fn hints() {
    let mut server = Command::new(PEGLAB)
        .args(["play", "--no-open", "--port", "0"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut address = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
    let host = address.trim().trim_start_matches("http://").trim_end_matches('/');
    let hint = |game: &Game| {
        let (body, mut stream, mut answer) =
            (GameRecord::of_game(game).to_json(), TcpStream::connect(host).unwrap(), String::new());
        let headers = format!(
            "Host: {host}\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        stream
            .write_all(format!("POST /api/hint HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer.contains("prospect") && !answer.contains("unknown")
    };
    std::thread::sleep(Duration::from_secs(1));
    report("hint on english, a second after the start", &positions("english", 100), hint);
    report("hint on european", &positions("european", 20), hint);
    server.kill().and_then(|()| server.wait()).unwrap();

    let decide = |game: &Game| {
        solve(
            &game.problem().with(game.position(), game.problem().goal()).unwrap(),
            &Limits::default(),
        )
        .proven
    };
    report("solve on english", &positions("english", 100), decide);
}
