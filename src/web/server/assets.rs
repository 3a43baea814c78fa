//! The page's files, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),*) => { [$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*] };
}

const FILES: [(&str, &str); 20] = files![
    "index.html",
    "icon.svg",
    "page.css",
    "board.css",
    "play/advice.js",
    "api.js",
    "board.js",
    "lab/curve.js",
    "dom.js",
    "lab/evolve.js",
    "goal.js",
    "play/input.js",
    "main.js",
    "play/play.js",
    "play/session.js",
    "play/setup.js",
    "storage.js",
    "play/table.js",
    "wooden-board.js",
    "words.js"
];

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().fold(Router::new(), |router, (path, text)| {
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
