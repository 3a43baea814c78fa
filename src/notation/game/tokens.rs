//! Splits a written game into tokens, with and without its step numbers.

use crate::notation::error::Place;
use crate::notation::{ReadError, text};

/// A game has at most 254 jumps; this leaves room for any amount of talk around them.
const MAX_TOKENS: usize = 20_000;

pub(super) fn too_long() -> ReadError {
    ReadError::new("this is far too long for one game, which has at most 254 jumps")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// One letter and a number, or two on a very wide board.
    Name,
    Number,
    Word,
    /// A dash or an arrow.
    Link,
    /// Anything else, one character at a time.
    Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
    pub place: Place,
}

/// The lines that have tokens.
#[derive(Clone, PartialEq)]
pub(super) struct Script(pub Vec<Vec<Token>>);

impl Script {
    pub fn new(lines: &[String]) -> Result<Self, ReadError> {
        let (mut kept, mut count) = (Vec::new(), 0);
        for (line, number) in lines.iter().zip(1..) {
            let tokens = split(without_comment(&text::plain(line)), number);
            count += tokens.len();
            if count > MAX_TOKENS {
                return Err(too_long());
            }
            if tokens.iter().any(Token::is_content) {
                kept.push(tokens);
            }
        }
        Ok(Self(kept))
    }

    /// A number may count the steps or name a hole, so here is the script each way, likeliest first.
    pub fn variants(&self) -> Vec<Self> {
        let mut unnumbered = self.clone();
        drop_step_numbers(&mut unnumbered.0);
        let uncounted = unnumbered.without_counter();
        let whole = (unnumbered != *self).then(|| self.clone());
        [Some(unnumbered), uncounted, whole].into_iter().flatten().collect()
    }

    /// The script without its first column, if that counts the lines from 0 or 1.
    fn without_counter(&self) -> Option<Self> {
        let first_number =
            |line: &[Token]| line.iter().position(|token| token.kind == Kind::Number);
        let has_numbers =
            |line: &&Vec<Token>| line.iter().filter(|token| token.kind == Kind::Number).count() > 1;
        let counter: Vec<u32> = self
            .0
            .iter()
            .filter(has_numbers)
            .filter_map(|line| line[first_number(line)?].text.parse().ok())
            .collect();
        if counter.first().is_none_or(|&first| first > 1)
            || !counter.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
        {
            return None;
        }
        let rest = |line: &Vec<Token>| {
            line[first_number(line).filter(|_| has_numbers(&line)).map_or(0, |at| at + 1)..]
                .to_vec()
        };
        Some(Self(self.0.iter().map(rest).collect()))
    }
}

impl Token {
    /// The column after the token.
    pub fn end(&self) -> usize {
        self.place.column + self.text.chars().count()
    }

    pub fn is_content(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Number | Kind::Word)
    }
}

fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, mark): &(usize, &str)| {
        mark == "/" && line[at..].starts_with("//")
            || mark == "#" && !line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    line.match_indices(['#', '/']).find(starts_comment).map_or(line, |(at, _)| &line[..at])
}

fn split(line: &str, number: usize) -> Vec<Token> {
    let chars: Vec<char> = line.chars().collect();
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    let run = |from: usize, test: &dyn Fn(char) -> bool| {
        chars[from..].iter().take_while(|&&c| test(c)).count()
    };
    let is_link = |c: char| "->=→⇒⟶➔➜➡↦~".contains(c);
    while at < chars.len() && tokens.len() <= MAX_TOKENS {
        let (letters, c) = (run(at, &char::is_alphabetic), chars[at]);
        let digits = run(at + letters, &|c| c.is_ascii_digit());
        // The `x` of `d2xd4` or `4x1` is a link, as in draughts.
        let after_hole = at > 0 && chars[at - 1].is_ascii_digit();
        // The `s` of `Bergholt's` is not south.
        let is_elided = matches!(chars[at + letters..], ['\'' | '’', 'a'..='z' | 'A'..='Z', ..]);
        let (kind, length) = match (letters, digits) {
            (1 | 2, 1..) if after_hole && c == 'x' => (Kind::Link, 1),
            (1, 1..) | (2, 1..) if letters == 1 || ('a'..='d').contains(&c) => {
                (Kind::Name, letters + digits)
            }
            (1.., 0) if is_elided => {
                (Kind::Word, letters + 1 + run(at + letters + 1, &char::is_alphabetic))
            }
            (1.., _) => (Kind::Word, letters),
            (0, 1..) => (Kind::Number, digits),
            _ if is_link(c) => (Kind::Link, run(at, &is_link)),
            _ => (Kind::Mark, 1),
        };
        if c != ' ' {
            let place = Place { line: number, column: at + 1 };
            tokens.push(Token { kind, text: chars[at..at + length].iter().collect(), place });
        }
        at += length;
    }
    tokens
}

/// Removes `1.`, `2)`, `#3` and `Move 4` wherever they count up.
fn drop_step_numbers(lines: &mut [Vec<Token>]) {
    let mut last: Option<u32> = None;
    for line in lines {
        let (mut kept, mut depth) = (Vec::<Token>::new(), 0);
        let last_content = line.iter().rfind(|token| token.is_content()).map(|token| token.place);
        let mut tokens = std::mem::take(line).into_iter().peekable();
        while let Some(token) = tokens.next() {
            let before = kept.last().map(|token| token.text.to_lowercase());
            let after = tokens.peek().map(|token| token.text.as_str());
            let is_next = token
                .text
                .parse::<u32>()
                .ok()
                .filter(|&n| last.map_or(n <= 1, |last| n == last + 1));
            let opens_line = kept.iter().all(|token| !token.is_content());
            let named = matches!(before.as_deref(), Some("step" | "move" | "jump" | "#"))
                && !matches!(after, Some("to" | "over" | "-" | "->" | ","))
                || matches!(before.as_deref(), Some("step" | "#"));
            let after_link =
                kept.last().is_some_and(|token| token.kind == Kind::Link) && !opens_line;
            // The number that ends a line's sentence has no step left to count.
            let is_followed = Some(token.place) != last_content;
            let punctuated = depth == 0
                && (opens_line || is_followed)
                && !after_link
                && (matches!(after, Some("." | ")")) || opens_line && after == Some(":"));
            let bracketed = kept.len() == 1 && depth == 1 && matches!(after, Some(")" | "]"));
            if is_next.is_some() && (named || punctuated || bracketed) {
                last = is_next;
                tokens.next_if(|token| [".", ")", "]", ":"].contains(&token.text.as_str()));
                depth = 0;
                kept.push(Token { kind: Kind::Mark, text: ";".to_owned(), ..token });
                continue;
            }
            depth += i32::from("([".contains(&token.text)) - i32::from(")]".contains(&token.text));
            kept.push(token);
        }
        *line = kept;
    }
}
