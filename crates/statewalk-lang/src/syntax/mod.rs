//! The first stage: from text to a syntax tree.

pub(crate) mod ast;
mod declarations;
mod expressions;
mod parser;
mod statements;
mod tokens;

use crate::diagnostic::Diagnostic;
use parser::Parser;

/// The declarations of a model, or all the mistakes found in it.
pub(crate) fn parse(text: &str) -> Result<Vec<ast::Declaration<'_>>, Vec<Diagnostic>> {
    let mut parser = Parser::new(text)?;
    let declarations = parser.declarations();
    parser.finish(declarations)
}

/// One expression, as given for a parameter.
pub(crate) fn parse_expression(text: &str) -> Result<ast::Expr<'_>, Vec<Diagnostic>> {
    let mut parser = Parser::new(text)?;
    let expression = parser.expression().map_err(|mistake| vec![*mistake])?;
    parser.expect(tokens::Token::End, "nothing more").map_err(|mistake| vec![*mistake])?;
    parser.finish(expression)
}
