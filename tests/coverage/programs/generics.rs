// A program for coverage builds, with generics, closures, macros and functions that are never used.
use std::fmt::Debug;

macro_rules! positive {
    ($x:expr) => {
        if $x > 0 { $x } else { 0 }
    };
}

#[derive(Debug, Clone, PartialEq)]
enum Token {
    Number(i64),
    Word(String),
}

fn describe<T: Debug + PartialEq>(value: T, usual: T) -> usize {
    if value == usual {
        return 0;
    }
    format!("{value:?}").len()
}

#[allow(dead_code)]
fn never_instantiated<T: Default>(wanted: bool) -> Option<T> {
    wanted.then(|| T::default())
}

fn number(word: &str) -> Option<i64> {
    let value: i64 = word.parse().ok()?;
    Some(positive!(value))
}

fn main() {
    let mut total = describe(1, 1) + describe("a", "b");
    for word in "one 2 -3 four 5".split(' ') {
        let token = number(word).map_or_else(|| Token::Word(word.into()), Token::Number);

        total += match token {
            Token::Number(99) => unreachable!(),
            Token::Number(n) if n > 2 && total > 0 => 1,
            other => describe(other, Token::Number(0)),
        };
    }
    assert!(total > 0, "{total}");
}
