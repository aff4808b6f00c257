//! The words and signs of the language.

use logos::Logos;

use crate::diagnostic::{Diagnostic, Span};

#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"[\p{White_Space}\u{feff}&&[^\r\n]]+")]
#[logos(skip(r"#[^\r\n]*", allow_greedy = true))]
#[rustfmt::skip]
pub(super) enum Token {
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")] Name,
    #[regex(r"[0-9][0-9a-zA-Z_]*(\.[0-9]+)?")] Number,
    #[regex(r"'[^\n]'")] Character,
    #[regex(r#""[^"\r\n]*""#)] Text,
    #[regex(r"\r\n?|\n")] Newline,

    #[token("param")] Param, #[token("const")] Const, #[token("enum")] Enum, #[token("var")] Var,
    #[token("fn")] Fn, #[token("move")] Move, #[token("require")] Require, #[token("goal")] Goal,
    #[token("estimate")] Estimate, #[token("when")] When, #[token("cost")] Cost, #[token("gain")] Gain,
    #[token("let")] Let, #[token("if")] If, #[token("else")] Else, #[token("for")] For, #[token("in")] In,
    #[token("break")] Break, #[token("continue")] Continue, #[token("return")] Return,
    #[token("and")] And, #[token("or")] Or, #[token("not")] Not,
    #[token("true")] True, #[token("false")] False, #[token("bool")] Bool,

    #[token("(")] OpenRound, #[token(")")] CloseRound, #[token("[")] OpenSquare, #[token("]")] CloseSquare,
    #[token("{")] OpenCurly, #[token("}")] CloseCurly,
    #[token(",")] Comma, #[token(";")] Semicolon, #[token(":")] Colon,
    #[token("..")] Until, #[token("..=")] Through,
    #[token("==")] Equal, #[token("!=")] Unequal, #[token("<")] Less, #[token("<=")] AtMost,
    #[token(">")] Greater, #[token(">=")] AtLeast,
    #[token("+")] Plus, #[token("-")] Minus, #[token("*")] Star, #[token("/")] Slash, #[token("%")] Percent,
    #[token("|")] Bar, #[token("^")] Caret, #[token("&")] Ampersand, #[token("<<")] ShiftLeft, #[token(">>")] ShiftRight,
    #[token("=")] Assign,
    /// An operator and `=`, such as `+=`.
    #[regex(r"([-+*/%|^&]|<<|>>)=")] Update,
    /// A sign from another language, which gets a hint.
    #[regex(r"&&|\|\||!|//|\*\*")] Foreign,
    End,
}

/// The tokens of `text` and a last `End`, or all the places that have none.
pub(super) fn tokenize(text: &str) -> Result<Vec<(Token, Span)>, Vec<Diagnostic>> {
    let (mut tokens, mut mistakes) = (Vec::new(), Vec::new());
    let mut in_bad_line = false;
    for (token, range) in Token::lexer(text).spanned() {
        let span =
            Span { start: range.start as u32, end: text.ceil_char_boundary(range.end) as u32 };
        match token {
            Ok(Token::Foreign) | Err(()) if !in_bad_line => {
                mistakes.push(unknown_sign(&text[span.range()], span));
                in_bad_line = true;
            }
            Ok(token) => {
                in_bad_line &= token != Token::Newline;
                tokens.push((token, span));
            }
            Err(()) => (),
        }
    }
    let end = text.trim_end().len() as u32;
    tokens.push((Token::End, Span { start: end, end }));
    if mistakes.is_empty() { Ok(tokens) } else { Err(mistakes) }
}

fn unknown_sign(sign: &str, span: Span) -> Diagnostic {
    let unknown =
        Diagnostic::new(span, format!("`{}` is not part of the language", sign.escape_debug()));
    match sign {
        "&&" => unknown.help("write `and`"),
        "||" => unknown.help("write `or`"),
        "!" => unknown.help("write `not`"),
        "//" => unknown.help("`#` starts a comment, and `/` already rounds down"),
        "**" => unknown.help("there is no power operator; `1 << n` is 2 to the n"),
        "." => unknown
            .help("enum values and functions are named on their own, as in `near` or `len(list)`"),
        _ if sign.starts_with('"') => {
            Diagnostic::new(span, "this string is not closed on its line")
        }
        _ if sign.starts_with('\'') => {
            Diagnostic::new(span, "single quotes hold exactly one character")
                .help("a string takes double quotes")
        }
        _ => unknown,
    }
}
