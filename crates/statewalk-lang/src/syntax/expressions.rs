//! Parses expressions, from the loosest operator to the tightest.

use super::ast::{Binary, Clause, Comparison, Expr, ExprKind, Generator, Name};
use super::parser::{Parsed, Parser};
use super::tokens::Token;
use crate::diagnostic::{Diagnostic, Span};

/// What brackets hold.
enum Contents<'s> {
    Items(Vec<Expr<'s>>),
    Generator(Box<Generator<'s>>),
}

fn tightness(operator: Binary) -> u8 {
    match operator {
        Binary::Until | Binary::Through => 0,
        Binary::BitOr => 1,
        Binary::BitXor => 2,
        Binary::BitAnd => 3,
        Binary::ShiftLeft | Binary::ShiftRight => 4,
        Binary::Add | Binary::Subtract => 5,
        Binary::Multiply | Binary::Divide | Binary::Remainder => 6,
    }
}

impl<'s> Parser<'s> {
    fn since(&self, start: Span, kind: ExprKind<'s>) -> Expr<'s> {
        Expr { kind, span: start.to(self.last_span()) }
    }

    pub fn expression(&mut self) -> Parsed<Expr<'s>> {
        self.nested(|parser| {
            let value = parser.disjunction()?;
            if !parser.take_joining(Token::If) {
                return Ok(value);
            }
            parser.lengthen()?;
            let condition = parser.disjunction()?;
            if !parser.take_continuing(Token::Else) {
                return Err(parser.unexpected("`else` and the other value"));
            }
            let (start, otherwise) = (value.span, parser.expression()?);
            Ok(parser.since(start, ExprKind::Choose(Box::new([condition, value, otherwise]))))
        })
    }

    pub fn disjunction(&mut self) -> Parsed<Expr<'s>> {
        self.logical(Token::Or, ExprKind::Or, |parser| {
            parser.logical(Token::And, ExprKind::And, Self::negation)
        })
    }

    fn logical(
        &mut self,
        word: Token,
        join: fn(Box<[Expr<'s>; 2]>) -> ExprKind<'s>,
        operand: fn(&mut Self) -> Parsed<Expr<'s>>,
    ) -> Parsed<Expr<'s>> {
        self.nested(|parser| {
            let mut left = operand(parser)?;
            while parser.take_joining(word) {
                parser.lengthen()?;
                let (start, right) = (left.span, operand(parser)?);
                left = parser.since(start, join(Box::new([left, right])));
            }
            Ok(left)
        })
    }

    fn negation(&mut self) -> Parsed<Expr<'s>> {
        let start = self.span();
        if !self.take(Token::Not) {
            return self.comparison();
        }
        self.deepen()?;
        let operand = self.negation()?;
        Ok(self.since(start, ExprKind::Not(Box::new(operand))))
    }

    fn comparison(&mut self) -> Parsed<Expr<'s>> {
        let (first, mut rest) = (self.range()?, Vec::new());
        loop {
            let comparison = match self.peek() {
                Token::Equal => Comparison::Equal,
                Token::Unequal => Comparison::Unequal,
                Token::Less => Comparison::Less,
                Token::AtMost => Comparison::AtMost,
                Token::Greater => Comparison::Greater,
                Token::AtLeast => Comparison::AtLeast,
                Token::In => Comparison::In,
                Token::Not => Comparison::NotIn,
                _ if rest.is_empty() => return Ok(first),
                _ => return Ok(self.since(first.span, ExprKind::Compare(Box::new(first), rest))),
            };
            self.advance();
            if comparison == Comparison::NotIn {
                self.expect(Token::In, "`in` after `not`")?;
            }
            self.skip_lines();
            if !rest.is_empty() {
                self.deepen()?;
            }
            rest.push((comparison, self.range()?));
        }
    }

    /// A range or anything tighter.
    pub fn range(&mut self) -> Parsed<Expr<'s>> {
        self.binary(0)
    }

    fn binary(&mut self, least_tightness: u8) -> Parsed<Expr<'s>> {
        self.nested(|parser| {
            let mut left = parser.unary()?;
            while let Some(operator) = Binary::from_sign(parser.word())
                .filter(|&operator| tightness(operator) >= least_tightness)
            {
                parser.advance();
                parser.skip_lines();
                parser.lengthen()?;
                let (start, right) = (left.span, parser.binary(tightness(operator) + 1)?);
                left = parser.since(start, ExprKind::Binary(operator, Box::new([left, right])));
            }
            Ok(left)
        })
    }

    fn unary(&mut self) -> Parsed<Expr<'s>> {
        self.nested(|parser| {
            let start = parser.span();
            if parser.take(Token::Minus) {
                if parser.peek() == Token::Number {
                    return parser.number(start, "-");
                }
                parser.deepen()?;
                let operand = parser.unary()?;
                return Ok(parser.since(start, ExprKind::Negate(Box::new(operand))));
            }
            let mut value = parser.primary()?;
            while parser.peek() == Token::OpenSquare {
                parser.lengthen()?;
                let index = parser.bracketed(Token::CloseSquare, Self::expression)?;
                value = parser.since(start, ExprKind::Index(Box::new([value, index])));
            }
            Ok(value)
        })
    }

    fn number(&mut self, start: Span, sign: &str) -> Parsed<Expr<'s>> {
        let digits = self.word().replace('_', "");
        let span = start.to(self.advance());
        let number = format!("{sign}{digits}").parse().map_err(|_| {
            match digits.bytes().all(|byte| byte.is_ascii_digit()) {
                true => Diagnostic::new(span, "this number does not fit in 64 bits"),
                false => Diagnostic::new(span, "numbers are whole and decimal")
                    .help("scale fractions up, as from dollars to cents"),
            }
        })?;
        Ok(Expr { kind: ExprKind::Int(number), span })
    }

    fn primary(&mut self) -> Parsed<Expr<'s>> {
        let (start, word) = (self.span(), self.word());
        let kind = match self.peek() {
            Token::Number => return self.number(start, ""),
            Token::OpenRound => self.bracketed(Token::CloseRound, Self::expression)?.kind,
            Token::OpenSquare => match self.contents(Token::CloseSquare)? {
                Contents::Items(items) => ExprKind::List(items),
                Contents::Generator(generator) => ExprKind::ListOf(generator),
            },
            Token::OpenCurly => match self.contents(Token::CloseCurly)? {
                Contents::Items(items) => ExprKind::Set(items),
                Contents::Generator(generator) => ExprKind::SetOf(generator),
            },
            Token::Name if self.peek_second() == Token::OpenRound => {
                let name = Name { text: word, span: self.advance() };
                match self.contents(Token::CloseRound)? {
                    Contents::Items(arguments) => ExprKind::Call(name, arguments),
                    Contents::Generator(generator) => ExprKind::Reduce(name, generator),
                }
            }
            token => {
                let kind = match token {
                    Token::Name => ExprKind::Name(word),
                    Token::True | Token::False => ExprKind::Bool(token == Token::True),
                    Token::Text => ExprKind::Text(&word[1..word.len() - 1]),
                    Token::Character => {
                        ExprKind::Int(word.chars().nth(1).map_or(0, |character| character as i64))
                    }
                    _ => return Err(self.unexpected("a value")),
                };
                self.advance();
                kind
            }
        };
        Ok(self.since(start, kind))
    }

    fn contents(&mut self, close: Token) -> Parsed<Contents<'s>> {
        self.bracketed(close, |parser| {
            let mut items = parser.separated(close, Self::expression)?;
            if items.len() != 1 || parser.peek() != Token::For {
                return Ok(Contents::Items(items));
            }
            let (mut clauses, depth) = (Vec::new(), parser.depth);
            loop {
                if parser.take(Token::For) {
                    let (pattern, items) = parser.loop_head()?;
                    clauses.push(Clause::For(pattern, items));
                } else if parser.take(Token::If) {
                    clauses.push(Clause::If(parser.disjunction()?));
                } else if parser.peek() == Token::Else {
                    return Err(parser
                        .unexpected("`for`, `if` or the end")
                        .help("here, `a if C else b` needs parentheses")
                        .into());
                } else {
                    parser.take(Token::Comma);
                    parser.depth = depth;
                    return Ok(Contents::Generator(Box::new(Generator {
                        item: items.remove(0),
                        clauses,
                    })));
                }
                parser.deepen()?;
            }
        })
    }
}
