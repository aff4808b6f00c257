//! Parses blocks and statements.

use super::ast::{Binary, Expr, Pattern, Statement};
use super::parser::{Parsed, Parser};
use super::tokens::Token;
use crate::diagnostic::Diagnostic;

impl<'s> Parser<'s> {
    pub fn block(&mut self) -> Parsed<Vec<Statement<'s>>> {
        if !self.take_continuing(Token::OpenCurly) {
            let (word, mistake) = (self.word(), self.unexpected("`{`"));
            return Err(mistake
                .suggest(word, ["when", "cost", "gain"].into_iter().filter(|known| *known != word))
                .into());
        }
        let opening = self.last_span();
        self.deepen()?;
        let mut statements = Vec::new();
        while !self.take(Token::CloseCurly) {
            if self.at_declaration() {
                // An earlier mistake may well be the cause, and one message is enough.
                if self.has_mistakes_since(opening) {
                    break;
                }
                return Err(self.unclosed(opening));
            }
            if !self.take(Token::Newline) && !self.take(Token::Semicolon) {
                statements.extend(self.recovering(true, Self::statement));
            }
        }
        self.depth -= 1;
        Ok(statements)
    }

    fn statement(&mut self) -> Parsed<Statement<'s>> {
        let keyword = self.peek();
        if !matches!(
            keyword,
            Token::Let
                | Token::If
                | Token::For
                | Token::Break
                | Token::Continue
                | Token::Return
                | Token::Require
        ) {
            return self.assignment();
        }
        let span = self.advance();
        Ok(match keyword {
            Token::Let => {
                let pattern = self.pattern()?;
                self.expect(Token::Assign, "`=` and a value")?;
                Statement::Let(pattern, self.expression()?)
            }
            Token::If => {
                let mut branches = Vec::new();
                loop {
                    branches.push((self.expression()?, self.block()?));
                    if !self.take_continuing(Token::Else) {
                        break Statement::If(branches, Vec::new());
                    }
                    if !self.take(Token::If) {
                        break Statement::If(branches, self.block()?);
                    }
                }
            }
            Token::For => {
                let (pattern, items) = self.loop_head()?;
                Statement::For(pattern, items, self.block()?)
            }
            Token::Break => Statement::Break(span),
            Token::Continue => Statement::Continue(span),
            Token::Return => Statement::Return(self.expression()?),
            _ => Statement::Require(self.expression()?),
        })
    }

    fn assignment(&mut self) -> Parsed<Statement<'s>> {
        let word = self.word();
        let mut places = self.expressions()?;
        if self.peek() == Token::Update && places.len() == 1 {
            let operator = Binary::from_sign(self.word().trim_end_matches('='))
                .expect("the lexer matched an operator");
            self.take_joining(Token::Update);
            return Ok(Statement::Update(places.remove(0), operator, self.expression()?));
        }
        if !self.take_joining(Token::Assign) {
            let mistake =
                Diagnostic::new(places[0].span, "expected a statement, but this is only a value");
            let mistake = match word {
                "while" | "loop" => mistake.help("the only loop is `for`, so that every move ends"),
                "elif" => mistake.help("write `else if`"),
                _ => mistake
                    .help("`=` assigns, and `require` refuses a move")
                    .suggest(word, ["require", "return", "break", "continue"]),
            };
            return Err(mistake.into());
        }
        Ok(Statement::Assign(places, self.expressions()?))
    }

    fn expressions(&mut self) -> Parsed<Vec<Expr<'s>>> {
        let mut expressions = vec![self.expression()?];
        while self.take_joining(Token::Comma)
            && !matches!(self.peek(), Token::Assign | Token::CloseCurly | Token::Semicolon)
        {
            expressions.push(self.expression()?);
        }
        Ok(expressions)
    }

    /// `PATTERN in ITER`
    pub fn loop_head(&mut self) -> Parsed<(Pattern<'s>, Expr<'s>)> {
        let pattern = self.pattern()?;
        self.expect(Token::In, "`in`")?;
        Ok((pattern, self.disjunction()?))
    }

    fn pattern(&mut self) -> Parsed<Pattern<'s>> {
        if self.peek() != Token::OpenSquare {
            return Ok(Pattern::Name(self.name()?));
        }
        let opening = self.span();
        let parts = self.bracketed(Token::CloseSquare, |parser| {
            parser.separated(Token::CloseSquare, Self::pattern)
        })?;
        Ok(Pattern::List(parts, opening.to(self.last_span())))
    }
}
