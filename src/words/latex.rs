//! Users' text for a LaTeX document that loads no package.

/// The macro that [`latex`] uses for a character that pdfLaTeX cannot print by itself. XeLaTeX and
/// LuaLaTeX print the character, and pdfLaTeX its number.
pub(crate) const LATEX_UNICODE: &str =
    r"\def\unicode#1#2{\ifdefined\Umathchar#1\else{[}U+#2{]}\fi}%";

/// The Latin characters that LaTeX's first font encoding lacks.
const NOT_IN_OT1: &str = "«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
/// The letters from α to ω, and from Α to Ω, in math mode.
const GREEK: [(char, &str); 2] = [
    (
        'α',
        r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega",
    ),
    (
        'Α',
        r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi X \Psi \Omega",
    ),
];

/// Text for a table's cell.
pub(crate) fn latex(text: &str) -> String {
    text.chars().map(escaped).collect()
}

fn escaped(c: char) -> String {
    let greek = |&(first, names): &(char, &'static str)| {
        names.split(' ').nth((c as usize).checked_sub(first as usize)?)
    };
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        // After the end of a row these would be its options, and in pairs they make ligatures.
        '[' | '*' | '-' | '`' | '\'' => format!("{{{c}}}"),
        '<' | '>' | '|' => format!("${c}$"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '"' => r#"\texttt{\char34}"#.to_owned(),
        '–' => "--".to_owned(),
        '∞' => r"$\infty$".to_owned(),
        ' '..='ſ' | '“' | '”' | '‘' | '’' | '—' | '…' if !NOT_IN_OT1.contains(c) => {
            c.to_string()
        }
        _ => match GREEK.iter().find_map(greek) {
            Some(name) => format!("${name}$"),
            None => format!(r"\unicode{{{c}}}{{{:04X}}}", u32::from(c)),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text_and_needs_no_package() {
        assert_eq!(latex(r"[\x{a}_1 & 5% <"), r"{[}\textbackslash{}x\{a\}\_1 \& 5\% $<$");
        assert_eq!(latex("(μ+λ) ωΩ Zoë"), r"($\mu$+$\lambda$) $\omega$$\Omega$ Zoë");
        assert_eq!(latex("Жę"), r"\unicode{Ж}{0416}\unicode{ę}{0119}");
    }
}
