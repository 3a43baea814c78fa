//! The words that are directions, and those that are holes' letters run together.

use super::numbering::Numbering;
use super::tokens::{Kind, Token};
use crate::notation::error::Place;
use crate::rules::{Board, Direction};

/// In the letter notation, `ox` is a jump and `mGI` a chain, but `to` and `peg` are words.
pub(super) fn single_letters(line: &[Token], board: &Board) -> Vec<Token> {
    let letters = |token: &Token| -> Vec<Token> {
        let letter = |(column, letter): (usize, char)| Token {
            kind: Kind::Word,
            text: letter.into(),
            place: Place { column, ..token.place },
        };
        (token.place.column..).zip(token.text.chars()).map(letter).collect()
    };
    let is_chain = |token: &Token| {
        let hole = |letter: &Token| board.hole_at(Numbering::Letters.cell(&[letter], board)?);
        let is_jump = |pair: &[Token]| {
            hole(&pair[0])
                .zip(hole(&pair[1]))
                .is_some_and(|(from, to)| board.jump(from, to).is_some())
        };
        letters(token).windows(2).all(is_jump)
    };
    let is_prose = line
        .iter()
        .any(|token| token.kind == Kind::Word && token.text.len() > 4 && !is_chain(token));
    let split = |token: &Token| -> Vec<Token> {
        let is_pair = token.text.len() == 2 && !["to", "at"].contains(&token.text.as_str());
        if token.kind != Kind::Word || is_prose || !(is_pair || is_chain(token)) {
            return vec![token.clone()];
        }
        let link = Token { kind: Kind::Link, text: "-".to_owned(), place: token.place };
        letters(token).into_iter().flat_map(|letter| [link.clone(), letter]).skip(1).collect()
    };
    line.iter().flat_map(split).collect()
}

pub(super) fn direction(word: &str) -> Option<Direction> {
    use Direction::*;
    let is_words = word.starts_with(char::is_alphabetic);
    Some(match word.replace(|c| is_words && "-_".contains(c), "").as_str() {
        "north" | "n" | "up" | "u" | "↑" | "^" => North,
        "south" | "s" | "down" | "d" | "↓" | "v" => South,
        "east" | "e" | "right" | "r" | "→" | ">" => East,
        "west" | "w" | "left" | "l" | "←" | "<" => West,
        "northeast" | "ne" | "upright" | "ur" | "↗" => Northeast,
        "northwest" | "nw" | "upleft" | "ul" | "↖" => Northwest,
        "southeast" | "se" | "downright" | "dr" | "↘" => Southeast,
        "southwest" | "sw" | "downleft" | "dl" | "↙" => Southwest,
        _ => return None,
    })
}

/// Makes `up-left` one word. On a square lattice it is two jumps.
pub(super) fn with_diagonals(line: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for token in line {
        if let [.., first, dash] = &joined[..]
            && first.text.len() > 1
            && token.kind == Kind::Word
            && ["-", "_"].contains(&dash.text.as_str())
            && let text = format!("{}{}{}", first.text, dash.text, token.text)
            && direction(&text.to_lowercase()).is_some()
        {
            let whole = Token { text, ..first.clone() };
            joined.splice(joined.len() - 2.., [whole]);
        } else {
            joined.push(token);
        }
    }
    joined
}
