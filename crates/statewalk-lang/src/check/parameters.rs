//! Turns what a caller gives for a parameter into a value of the default's type.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::Checker;
use super::expressions::text;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{Value, value};
use crate::program::{Binary, Type};
use crate::syntax::ast::{self, Declaration, ExprKind, Name};
use crate::syntax::parse_expression;

/// A value for a model's `param`. It must be of the same kind as the default.
#[derive(Debug, Clone, PartialEq)]
pub enum Parameter {
    /// A literal of the language, such as `8`, `[1, 2]`, `{0, 3}`, `0..3` or `far`. A string needs no quotes.
    Literal(String),
    /// A JSON value. An array also serves for a set, and a string for an enum value or a range.
    Json(Json),
    /// The same, from a file.
    Data {
        /// What messages call the file.
        name: String,
        /// The value that it has for this parameter.
        value: Json,
    },
    /// The text of a file: a table of integers or, where the default is strings, its lines.
    File {
        /// What messages call the file.
        name: String,
        /// Its contents.
        text: String,
    },
}

impl Parameter {
    /// For the end of a message that does not name the value's file otherwise.
    fn origin(&self) -> String {
        if let Self::Data { name, .. } = self {
            format!(" (given in {name})")
        } else {
            String::new()
        }
    }
}

impl<'s> Checker<'_, 's> {
    pub(super) fn check_parameter_names(
        &mut self,
        declarations: &[Declaration<'s>],
        parameters: &[(String, Parameter)],
    ) {
        let param = |declaration: &Declaration<'s>| {
            if let Declaration::Param(name, _) = declaration { Some(name.text) } else { None }
        };
        let known: Vec<_> = declarations.iter().filter_map(param).collect();
        for (name, given) in parameters.iter().filter(|(name, _)| !known.contains(&name.as_str())) {
            let all = if known.is_empty() {
                "the model has no parameters".into()
            } else {
                format!("its parameters are: {}", known.join(", "))
            };
            self.report(
                Diagnostic::new(None, format!("there is no parameter `{name}`{}", given.origin()))
                    .help(all)
                    .suggest(name, known.iter().copied()),
            );
        }
    }

    pub(super) fn given(
        &mut self,
        name: Name<'s>,
        default: &ast::Expr<'s>,
        given: &Parameter,
    ) -> Option<(Value, Type)> {
        let mut ty = self.expr(default).ty;
        let json = match given {
            Parameter::Json(json) | Parameter::Data { value: json, .. } => Ok(Cow::Borrowed(json)),
            Parameter::Literal(literal)
                if matches!(default.kind, ExprKind::Text(_))
                    && !literal.starts_with(['"', '[']) =>
            {
                Ok(Cow::Owned(literal.as_str().into()))
            }
            Parameter::Literal(literal) => match parse_expression(literal) {
                Ok(literal) => from_literal(&literal, &ty).map(Cow::Owned),
                Err(mistakes) => {
                    Err(mistakes.into_iter().map(|mistake| mistake.message).take(1).collect())
                }
            },
            Parameter::File { name, text } => {
                crate::table::read(name, text, &ty, has_text(default)).map(Cow::Owned)
            }
        };
        let value =
            json.and_then(|json| match first_string(&json).filter(|_| has_number(default)) {
                Some(text) => Err(format!("expected {ty}, but got the string \"{text:.60}\"")),
                None => from_json(&json, &mut ty),
            });
        match value {
            Ok(value) => Some((value, ty)),
            Err(cause) => Some(self.report(Diagnostic::new(
                name.span,
                format!("bad value for `{}`{}: {cause}", name.text, given.origin()),
            )))
            .and(None),
        }
    }
}

fn has_text(default: &ast::Expr<'_>) -> bool {
    match &default.kind {
        ExprKind::List(items) => items.iter().any(has_text),
        kind => matches!(kind, ExprKind::Text(_)),
    }
}

/// Whether it is a list that is written with numbers alone, so that a string for it is a slip.
fn has_number(default: &ast::Expr<'_>) -> bool {
    let is_number =
        |item: &ast::Expr<'_>| matches!(item.kind, ExprKind::Int(_)) || has_number(item);
    matches!(&default.kind, ExprKind::List(items) if items.iter().any(is_number))
        && !has_text(default)
}

fn first_string(json: &Json) -> Option<&str> {
    json.as_str().or_else(|| json.as_array()?.iter().find_map(first_string))
}

fn from_literal(literal: &ast::Expr<'_>, wanted: &Type) -> Result<Json, String> {
    let all = |items: &[ast::Expr<'_>]| {
        items
            .iter()
            .map(|item| from_literal(item, &wanted.item().unwrap_or(Type::Unknown)))
            .collect()
    };
    match (&literal.kind, wanted) {
        (ExprKind::Int(number), _) => Ok((*number).into()),
        (ExprKind::Bool(truth), _) => Ok((*truth).into()),
        (ExprKind::Text(text), _) | (ExprKind::Name(text), Type::Enum(_)) => Ok((*text).into()),
        (ExprKind::List(items), _) | (ExprKind::Set(items), Type::Set) => all(items),
        (ExprKind::Set(_), _) => Err(format!("expected {wanted}, but got a set")),
        (ExprKind::Binary(operator @ (Binary::Until | Binary::Through), ends), _) => {
            match (&ends[0].kind, &ends[1].kind, wanted) {
                (ExprKind::Int(first), ExprKind::Int(end), Type::Range) => {
                    Ok(format!("{first}{}{end}", operator.sign()).into())
                }
                (.., Type::Range) => Err("the ends of a range must be written as integers".into()),
                _ => Err(format!("expected {wanted}, but got a range")),
            }
        }
        (ExprKind::Name(name), _) => Err(format!("expected {wanted}, but got `{name}`")),
        _ => Err(format!("expected {wanted}, written as a literal")),
    }
}

/// Where `ty` is unknown, it is learned from the value.
fn from_json(json: &Json, ty: &mut Type) -> Result<Value, String> {
    if *ty == Type::Unknown {
        *ty = match json {
            Json::Bool(_) => Type::Bool,
            Json::Array(_) | Json::String(_) => Type::list_of(Type::Unknown),
            _ => Type::Int,
        };
    }
    let mismatch = |ty: &Type| {
        let example = if *ty == Type::Range { " such as \"0..3\"" } else { "" };
        let got: String = json.to_string().chars().take(60).collect();
        format!("expected {ty}{example}, but got {got}")
    };
    Ok(match (json, ty.clone()) {
        (Json::Number(number), Type::Int) => {
            let whole = number
                .as_f64()
                .filter(|real| real.fract() == 0.0 && real.abs() < 9e15)
                .map(|real| real as i64);
            Value::Scalar(number.as_i64().or(whole).ok_or_else(|| mismatch(ty))?)
        }
        (Json::Bool(truth), Type::Bool) => (*truth).into(),
        (Json::String(name), Type::Enum(of)) => {
            let position = of.values.iter().position(|value| value == name);
            Value::Scalar(
                position
                    .ok_or_else(|| format!("`{name}` is not one of: {}", of.values.join(", ")))?
                    as i64,
            )
        }
        (Json::String(written), Type::Range) => range(written).ok_or_else(|| mismatch(ty))?,
        (Json::String(characters), Type::List(item)) if item.unify(&Type::Int).is_some() => {
            *ty = Type::list_of(Type::Int);
            text(characters)
        }
        (Json::Array(members), Type::Set) => Value::Set(
            members
                .iter()
                .map(|member| value::set_member(from_json(member, &mut Type::Int)?.scalar()))
                .collect::<Result<_, _>>()?,
        ),
        (Json::Array(items), Type::List(item)) => {
            let mut item = Type::clone(&item);
            let items: Vec<_> =
                items.iter().map(|each| from_json(each, &mut item)).collect::<Result<_, _>>()?;
            *ty = Type::list_of(item);
            Value::list(items)
        }
        _ => return Err(mismatch(ty)),
    })
}

/// Reads `A..B` or `A..=B`.
fn range(written: &str) -> Option<Value> {
    let (operator, (first, end)) = [Binary::Through, Binary::Until]
        .into_iter()
        .find_map(|operator| Some((operator, written.split_once(operator.sign())?)))?;
    let [first, end] = [first, end].map(|end| end.trim().parse().ok().map(Value::Scalar));
    value::binary(operator, &first?, &end?).ok()
}
