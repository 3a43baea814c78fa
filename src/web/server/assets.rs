//! The page's files, which are part of the binary.

use include_dir::{Dir, include_dir};

use crate::web::reply::{Answer, Refusal, Reply};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

pub(super) fn file(path: &str) -> Answer {
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let file = PAGE.get_file(name).ok_or_else(|| Refusal::new(404, "there is no such page"))?;
    Ok(Reply { kind, body: file.contents().to_vec() })
}
