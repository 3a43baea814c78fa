//! The page's files, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),*) => { [$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "address.js",
    "api.js",
    "board.css",
    "board.js",
    "dom.js",
    "export.js",
    "goal.js",
    "icon.svg",
    "index.html",
    "lab/compare.js",
    "lab/curve.js",
    "lab/descent.js",
    "lab/evolve.js",
    "lab/form.js",
    "lab/inspector.js",
    "lab/lab.css",
    "lab/run.js",
    "lab/survivors.js",
    "lab/walk.js",
    "main.js",
    "page.css",
    "play/actions.js",
    "play/advice.js",
    "play/input.js",
    "play/messages.js",
    "play/picker.js",
    "play/play.css",
    "play/play.js",
    "play/session.js",
    "play/setup.js",
    "play/table.js",
    "play/transfer.js",
    "board-list.js",
    "shell.js",
    "storage.js",
    "wooden-board.js",
    "words.js"
];

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(path, text)| {
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        router.route(
            path.trim_end_matches("index.html"),
            get(move || async move { ([(CONTENT_TYPE, kind)], text) }),
        )
    })
}
