//! A link that opens a puzzle on a site, for a screen and for paper.

use std::str::FromStr;

use qrcodegen::{QrCode, QrCodeEcc};

use crate::notation::ProblemJson;
use crate::rules::Problem;
use crate::words::markup;

/// The address of a copy of the page.
#[derive(Clone)]
pub(crate) struct Site(String);

impl FromStr for Site {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // An address that was copied from the browser ends with the game that it showed.
        let address = text.trim().split('#').next().unwrap_or_default();
        let (scheme, rest) = address.split_once("://").unwrap_or_default();
        let is_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        if !is_web || rest.is_empty() || rest.contains(char::is_control) {
            return Err("give the whole address of the page, beginning with https:// or http://");
        }
        Ok(Self(address.replace(' ', "%20")))
    }
}

impl Site {
    /// As markup. It holds a QR code too, unless the address is too long for one that prints well.
    pub(super) fn link(&self, problem: &Problem, number: usize) -> String {
        let ProblemJson { lattice, goal, rows, .. } = ProblemJson::new(problem);
        let address =
            format!("{}#play?board={lattice}~{goal}~{}~Puzzle+{number}", self.0, rows.join("/"));
        let code =
            QrCode::encode_text(&address, QrCodeEcc::Low).ok().filter(|code| code.size() <= 77);
        format!(
            "<a href=\"{}\">{}Play it online</a>",
            markup(&address),
            code.map(drawn).unwrap_or_default()
        )
    }
}

fn drawn(code: QrCode) -> String {
    let side = code.size();
    let modules = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
    let dark = modules.filter(|&(x, y)| code.get_module(x, y));
    let path: String = dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    format!(
        "<svg width=\"26mm\" height=\"26mm\" viewBox=\"0 0 {side} {side}\" aria-hidden=\"true\"><path d=\"{path}\"/></svg>"
    )
}
