//! Parses declarations.

use super::ast::{Declaration, Domain, Function, Move, Prefer, Price, Statement, Var};
use super::parser::{Parsed, Parser};
use super::tokens::Token;

const KEYWORDS: [&str; 9] =
    ["param", "const", "enum", "var", "fn", "move", "require", "goal", "estimate"];

impl<'s> Parser<'s> {
    pub fn declarations(&mut self) -> Vec<Declaration<'s>> {
        let mut declarations = Vec::new();
        while self.peek() != Token::End {
            if !self.take(Token::Newline) && !self.take(Token::Semicolon) {
                declarations.extend(self.recovering(false, Self::declaration));
            }
        }
        declarations
    }

    fn declaration(&mut self) -> Parsed<Declaration<'s>> {
        let (keyword, word) = (self.peek(), self.word());
        if matches!(keyword, Token::And | Token::Or | Token::Plus | Token::Minus | Token::Bar) {
            let hint = format!("to go on with the line before, end that line with `{word}`");
            return Err(self.unexpected("a declaration").help(hint).into());
        }
        if !KEYWORDS.contains(&word) {
            let hint = format!("a declaration begins with one of: {}", KEYWORDS.join(", "));
            return Err(self.unexpected("a declaration").help(hint).suggest(word, KEYWORDS).into());
        }
        self.advance();
        Ok(match keyword {
            Token::Param | Token::Const => {
                let name = self.name()?;
                self.expect(Token::Assign, "`=` and a value")?;
                let declare =
                    if keyword == Token::Param { Declaration::Param } else { Declaration::Const };
                declare(name, self.expression()?)
            }
            Token::Enum => {
                let name = self.name()?;
                self.skip_lines();
                if self.peek() != Token::OpenCurly {
                    return Err(self.unexpected("`{` and the enum's values"));
                }
                Declaration::Enum(
                    name,
                    self.bracketed(Token::CloseCurly, |parser| {
                        parser.separated(Token::CloseCurly, Self::name)
                    })?,
                )
            }
            Token::Var => Declaration::Var(self.variable()?),
            Token::Fn => Declaration::Function(self.function()?),
            Token::Move => Declaration::Move(self.move_family()?),
            Token::Require => Declaration::Require(self.expression()?),
            Token::Goal => Declaration::Goal(self.expression()?),
            _ => Declaration::Estimate(self.expression()?),
        })
    }

    fn variable(&mut self) -> Parsed<Var<'s>> {
        let name = self.name()?;
        if !self.take(Token::Colon) {
            return Err(self
                .unexpected("`:` and a type")
                .help(format!("as in `var {}: 0..10 = 0`", name.text))
                .into());
        }
        let domain = self.domain()?;
        self.expect(Token::Assign, "`=` and a start value")?;
        let start = self.expression()?;
        let mut prefer = None;
        if self.word() == "prefer" {
            let keyword = self.advance();
            let direction = match self.word() {
                "low" => Prefer::Low,
                "high" => Prefer::High,
                _ => return Err(self.unexpected("`low` or `high`")),
            };
            prefer = Some((direction, keyword.to(self.advance())));
        }
        Ok(Var { name, domain, start, prefer })
    }

    fn domain(&mut self) -> Parsed<Domain<'s>> {
        if self.take(Token::Bool) {
            return Ok(Domain::Bool);
        }
        if self.word() == "set" && self.peek_second() == Token::Name {
            self.advance();
            if self.word() != "of" {
                return Err(self.unexpected("`of`"));
            }
            self.advance();
            return Ok(Domain::Set(self.range()?));
        }
        if self.peek() != Token::OpenSquare {
            return Ok(Domain::Values(self.range()?));
        }
        self.bracketed(Token::CloseSquare, |parser| {
            let item = parser.domain()?;
            parser.expect(Token::Semicolon, "`;` and the array's length")?;
            Ok(Domain::Array(Box::new(item), parser.expression()?))
        })
    }

    fn function(&mut self) -> Parsed<Function<'s>> {
        let name = self.name()?;
        if self.peek() != Token::OpenRound {
            return Err(self.unexpected("`(` and the function's arguments"));
        }
        let parameters = self.bracketed(Token::CloseRound, |parser| {
            parser.separated(Token::CloseRound, Self::name)
        })?;
        let body = if self.take_joining(Token::Assign) {
            vec![Statement::Return(self.expression()?)]
        } else {
            self.block()?
        };
        Ok(Function { name, parameters, body })
    }

    fn move_family(&mut self) -> Parsed<Move<'s>> {
        let name = self.name()?;
        let mut arguments = Vec::new();
        if self.peek() == Token::OpenRound {
            arguments = self.bracketed(Token::CloseRound, |parser| {
                parser.separated(Token::CloseRound, Self::loop_head)
            })?;
        }
        let when = self.take_continuing(Token::When).then(|| self.expression()).transpose()?;
        let is_cost = self.take_continuing(Token::Cost);
        let mut price = None;
        if is_cost || self.take_continuing(Token::Gain) {
            price = Some(Price {
                is_gain: !is_cost,
                keyword: self.last_span(),
                amount: self.expression()?,
            });
        }
        Ok(Move { name, arguments, when, price, body: self.block()? })
    }
}
