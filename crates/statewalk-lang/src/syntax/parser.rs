//! The parser's position in the tokens, its rules for line ends, and its recovery from mistakes.

use super::ast::Name;
use super::tokens::{Token, tokenize};
use crate::diagnostic::{Diagnostic, Span};
use crate::limits;

pub(super) type Parsed<T> = Result<T, Box<Diagnostic>>;

pub(super) struct Parser<'s> {
    text: &'s str,
    tokens: Vec<(Token, Span)>,
    position: usize,
    /// Inside brackets a line end means nothing.
    in_brackets: bool,
    pub depth: usize,
    /// The greatest depth of any part of the expression being parsed.
    deepest: usize,
    mistakes: Vec<Diagnostic>,
}

impl<'s> Parser<'s> {
    pub fn new(text: &'s str) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self {
            text,
            tokens: tokenize(text)?,
            position: 0,
            in_brackets: false,
            depth: 0,
            deepest: 0,
            mistakes: Vec::new(),
        })
    }

    pub fn finish<T>(self, result: T) -> Result<T, Vec<Diagnostic>> {
        if self.mistakes.is_empty() { Ok(result) } else { Err(self.mistakes) }
    }

    pub fn peek(&mut self) -> Token {
        if self.in_brackets {
            self.skip_lines();
        }
        self.tokens[self.position].0
    }

    /// The token after the next.
    pub fn peek_second(&mut self) -> Token {
        self.peek();
        self.tokens.get(self.position + 1).map_or(Token::End, |&(token, _)| token)
    }

    pub fn span(&mut self) -> Span {
        self.peek();
        self.tokens[self.position].1
    }

    pub fn last_span(&self) -> Span {
        self.tokens[..self.position]
            .iter()
            .rfind(|(token, _)| *token != Token::Newline)
            .map_or_else(Span::default, |&(_, span)| span)
    }

    /// The text of the next token.
    pub fn word(&mut self) -> &'s str {
        &self.text[self.span().range()]
    }

    pub fn advance(&mut self) -> Span {
        let span = self.span();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        span
    }

    pub fn skip_lines(&mut self) {
        while self.tokens[self.position].0 == Token::Newline {
            self.position += 1;
        }
    }

    pub fn take(&mut self, token: Token) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Takes a token after which the line goes on.
    pub fn take_joining(&mut self, token: Token) -> bool {
        let is_taken = self.take(token);
        if is_taken {
            self.skip_lines();
        }
        is_taken
    }

    /// Takes a token before which the line goes on.
    pub fn take_continuing(&mut self, token: Token) -> bool {
        let before = self.position;
        self.skip_lines();
        let is_taken = self.take_joining(token);
        if !is_taken {
            self.position = before;
        }
        is_taken
    }

    pub fn expect(&mut self, token: Token, wanted: &str) -> Parsed<()> {
        if self.take_joining(token) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    pub fn unexpected(&mut self, wanted: &str) -> Box<Diagnostic> {
        let (found, span) = match self.peek() {
            token @ (Token::End | Token::Newline) => {
                let after = self.last_span().end;
                (
                    format!("the end of the {}", if token == Token::End { "file" } else { "line" }),
                    Span { start: after, end: after },
                )
            }
            _ => (format!("`{}`", self.word()), self.span()),
        };
        let mistake = Diagnostic::new(span, format!("expected {wanted}, but found {found}"));
        Box::new(if self.peek() == Token::Assign {
            mistake.help("`==` compares, and `=` only assigns")
        } else {
            mistake
        })
    }

    pub fn name(&mut self) -> Parsed<Name<'s>> {
        let text = self.word();
        match self.peek() {
            Token::Name => Ok(Name { text, span: self.advance() }),
            _ if text.starts_with(char::is_alphabetic) => Err(Diagnostic::new(
                self.span(),
                format!("`{text}` is a reserved word, so it cannot be a name"),
            )
            .into()),
            _ => Err(self.unexpected("a name")),
        }
    }

    /// Goes one level deeper. The caller restores `depth`.
    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.deepest > limits::NESTING {
            return Err(Diagnostic::too_deep(self.span()).into());
        }
        Ok(())
    }

    /// Adds an operator to a chain, which puts all that came before it one level deeper.
    pub fn lengthen(&mut self) -> Parsed<()> {
        self.deepest += 1;
        self.deepen()
    }

    /// Parses an expression that may deepen and lengthen, and returns to the present depth.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (depth, deepest) = (self.depth, std::mem::replace(&mut self.deepest, self.depth));
        let result = inner(self);
        (self.depth, self.deepest) = (depth, deepest.max(self.deepest));
        result
    }

    /// Parses `inside` between the bracket that is next and `close`.
    pub fn bracketed<T>(
        &mut self,
        close: Token,
        inside: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let opening = self.advance();
        self.deepen()?;
        let was_in_brackets = std::mem::replace(&mut self.in_brackets, true);
        let result = inside(self);
        if self.at_declaration() && self.peek() != close {
            return Err(self.unclosed(opening));
        }
        let result = result?;
        if !self.take(close) {
            let sign = match close {
                Token::CloseRound => ')',
                Token::CloseSquare => ']',
                _ => '}',
            };
            return Err(if self.at_line_start() {
                self.unclosed(opening)
            } else {
                self.unexpected(&format!("`,` or `{sign}`"))
            });
        }
        (self.in_brackets, self.depth) = (was_in_brackets, self.depth - 1);
        Ok(result)
    }

    pub fn unclosed(&self, opening: Span) -> Box<Diagnostic> {
        Diagnostic::new(opening, format!("this `{}` is never closed", &self.text[opening.range()]))
            .into()
    }

    /// Items up to `close`, with commas between them and perhaps after the last.
    pub fn separated<T>(
        &mut self,
        close: Token,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while self.peek() != close {
            items.push(item(self)?);
            if !self.take(Token::Comma) {
                break;
            }
        }
        Ok(items)
    }

    fn at_line_start(&self) -> bool {
        self.position == 0 || self.tokens[self.position - 1].0 == Token::Newline
    }

    /// Whether the file ends here, or a line begins that can only be a declaration.
    pub fn at_declaration(&mut self) -> bool {
        use Token::*;
        match self.peek() {
            Param | Const | Enum | Var | Fn | Move | Goal | Estimate => self.at_line_start(),
            token => token == End,
        }
    }

    /// Parses one statement or declaration with its end. After a mistake, skips to the next.
    pub fn recovering<T>(
        &mut self,
        in_block: bool,
        item: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Option<T> {
        let (start, depth) = (self.position, self.depth);
        let result = item(self).and_then(|item| match self.peek() {
            Token::Newline | Token::Semicolon | Token::End | Token::CloseCurly => Ok(item),
            _ if self.tokens[self.position - 1].0 == Token::CloseCurly => Ok(item),
            _ => Err(self.unexpected("the end of the line")),
        });
        (self.in_brackets, self.depth, self.deepest) = (false, depth, depth);
        let mistake = match result {
            Ok(item) => return Some(item),
            Err(mistake) => mistake,
        };
        self.mistakes.push(*mistake);
        let failed_at = std::mem::replace(&mut self.position, start);
        let mut open = 0usize;
        while self.position == start || !self.at_declaration() {
            match self.tokens[self.position].0 {
                Token::End => break,
                Token::OpenCurly => open += 1,
                Token::CloseCurly if open == 0 && in_block => break,
                Token::CloseCurly => open = open.saturating_sub(1),
                Token::Newline if open == 0 && in_block && self.position >= failed_at => break,
                _ => (),
            }
            self.position += 1;
        }
        None
    }

    pub fn has_mistakes_since(&self, opening: Span) -> bool {
        self.mistakes
            .last()
            .and_then(|mistake| mistake.span)
            .is_some_and(|span| span.start >= opening.start)
    }
}
