//! A command as a list of words, which are quoted only when it is shown or stored.

use std::fmt;

use serde::{Serialize, Serializer};

/// It displays as people type it into sh, cmd or PowerShell, and serializes as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    pub fn peglab(command: &str) -> Self {
        Self::default().word("peglab").word(command)
    }

    pub fn word(mut self, word: impl ToString) -> Self {
        self.0.push(word.to_string());
        self
    }

    pub fn flag(self, name: &str, value: impl ToString) -> Self {
        self.word(format!("--{name}")).word(value)
    }

    pub fn flags<'a>(self, flags: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        flags.into_iter().fold(self, |command, (name, value)| command.flag(name, value))
    }

    /// A flag whose value may begin with a dash.
    pub fn joined_flag(self, name: &str, value: &str) -> Self {
        self.word(format!("--{name}={value}"))
    }

    pub fn flag_if(self, name: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |command, value| command.flag(name, value))
    }

    pub fn switch(self, name: &str, is_on: bool) -> Self {
        if is_on { self.word(format!("--{name}")) } else { self }
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Quoted for a POSIX shell, so that a file is the same on every platform.
    pub fn stored(&self) -> String {
        self.quoted(single_quoted)
    }

    fn typed(&self, is_windows: bool) -> String {
        // Double quotes are the only ones that all three know, and some shell acts on these inside them.
        let is_special = |c: char| "\"\\$`%!“”„".contains(c);
        self.quoted(|text| match text.contains(is_special) && !is_windows {
            true => single_quoted(text),
            // cmd and PowerShell share no escape. Only a name can need one, and it changes no run.
            false => format!("\"{}\"", text.replace(is_special, "_")),
        })
    }

    fn quoted(&self, quote: impl Fn(&str) -> String) -> String {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_/.,:".contains(c);
        let word = |word: &String| {
            let start = word.find('=').filter(|_| word.starts_with("--")).map_or(0, |at| at + 1);
            let (flag, text) = word.split_at(start);
            if !text.is_empty() && text.chars().all(is_plain) {
                word.clone()
            } else {
                flag.to_owned() + &quote(text)
            }
        };
        self.0.iter().map(word).collect::<Vec<_>>().join(" ")
    }
}

fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed(cfg!(windows)))
    }
}

impl Serialize for CommandLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.stored())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_suits_every_shell() {
        let named =
            |name| CommandLine::peglab("evolve").word("--11-/110").joined_flag("name", name);
        assert!(named("it's $(x)").stored().ends_with(r"--name='it'\''s $(x)'"));
        for is_windows in [false, true] {
            assert_eq!(named("plain").typed(is_windows), named("plain").stored());
            let quoted = named("Zoë's <a> & b").typed(is_windows);
            assert_eq!(quoted, r#"peglab evolve --11-/110 --name="Zoë's <a> & b""#);
        }
        let awkward = named("$(x) \"%a%");
        assert_eq!(awkward.typed(false), awkward.stored());
        assert!(awkward.typed(true).ends_with(r#"--name="_(x) __a_""#));
    }
}
