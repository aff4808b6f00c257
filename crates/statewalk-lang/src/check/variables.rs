//! Checks the types and start values of variables.

use super::Checker;
use super::scope::Global;
use crate::diagnostic::{Diagnostic, Span};
use crate::evaluate::{Value, misfit};
use crate::layout::leaf_bits;
use crate::limits::{SET_MEMBERS, STATE_BITS};
use crate::program::{Leaf, Type, Variable};
use crate::syntax::ast::{self, Domain};

impl<'s> Checker<'_, 's> {
    pub(super) fn variable(&mut self, written: &ast::Var<'s>) -> Option<Variable> {
        let (name, mut lengths) = (written.name.text, Vec::new());
        let (leaf, leaf_type) = self.domain(&written.domain, &mut lengths)?;
        let bits = lengths
            .iter()
            .fold(leaf_bits(leaf).max(1), |bits, &length| bits.saturating_mul(length.max(1)));
        self.state_bits = self.state_bits.saturating_add(bits);
        if self.state_bits > STATE_BITS || lengths.len() > 32 {
            self.state_bits = 0;
            return self.reject(written.name.span, format!("with `{name}`, the state is larger than the limit of {STATE_BITS} bits or 32 dimensions"));
        }
        let ty = lengths.iter().fold(leaf_type.clone(), |ty, _| Type::list_of(ty));
        if let Some((_, span)) = written.prefer.filter(|_| ty != Type::Int) {
            return self
                .reject(span, format!("only an integer can be preferred, but `{name}` is {ty}"));
        }
        let (start, start_type) = self.constant(|checker| {
            let start = checker.expr(&written.start);
            let wanted = if start.ty.depth() == 0 { &leaf_type } else { &ty };
            checker.coerce(start, wanted)
        })?;
        let filled_lengths = lengths.iter().rev().filter(|_| start_type.depth() == 0);
        let start = filled_lengths.fold(start, |item, &length| Value::list(vec![item; length]));
        if let Some(misfit) = misfit(&start, &lengths, leaf) {
            return self.reject(written.start.span, format!("`{name}` {misfit}"));
        }
        Some(Variable {
            name: name.into(),
            ty,
            lengths,
            index_types: self.index_types(&written.domain),
            leaf,
            start,
            prefer: written.prefer.map(|(prefer, _)| prefer),
        })
    }

    fn reject<T>(&mut self, span: Span, message: String) -> Option<T> {
        self.report(Diagnostic::new(span, message));
        None
    }

    /// The innermost items of a type. The lengths of its arrays are added to `lengths`.
    fn domain(&mut self, domain: &Domain<'s>, lengths: &mut Vec<usize>) -> Option<(Leaf, Type)> {
        match domain {
            Domain::Bool => Some((Leaf::Scalar(0, 1), Type::Bool)),
            Domain::Values(values) => {
                if let Some((count, ty)) = self.enum_named(values) {
                    return Some((Leaf::Scalar(0, count as i64 - 1), ty));
                }
                if let ast::ExprKind::Name(
                    name @ ("int" | "integer" | "i32" | "i64" | "u8" | "u32" | "usize"),
                ) = values.kind
                    && self.global(name).is_none()
                {
                    return self.reject(
                        values.span,
                        "an integer variable's type is its range, such as `0..100`".into(),
                    );
                }
                let (least, most) = self.ends(values)?;
                if least > most {
                    return self.reject(
                        values.span,
                        "this range is empty, so the variable could have no value".into(),
                    );
                }
                Some((Leaf::Scalar(least, most), Type::Int))
            }
            Domain::Set(members) => match self.ends(members)? {
                (least, most) if least > most => Some((Leaf::Set(0, -1), Type::Set)),
                (least, most) if least >= 0 && most < SET_MEMBERS => {
                    Some((Leaf::Set(least, most), Type::Set))
                }
                _ => self.reject(
                    members.span,
                    format!("the members of a set must be within 0..{SET_MEMBERS}"),
                ),
            },
            Domain::Array(item, length) => {
                let count = match self.enum_named(length) {
                    Some((count, _)) => Ok(count),
                    None => usize::try_from(
                        self.constant(|checker| checker.typed(length, &Type::Int))?.0.scalar(),
                    ),
                };
                lengths.push(count.ok().or_else(|| {
                    self.reject(length.span, "an array's length cannot be negative".into())
                })?);
                self.domain(item, lengths)
            }
        }
    }

    fn index_types(&self, mut domain: &Domain<'s>) -> Vec<Type> {
        let mut types = Vec::new();
        while let Domain::Array(item, length) = domain {
            types.push(self.enum_named(length).map_or(Type::Int, |(_, ty)| ty));
            domain = item;
        }
        types
    }

    /// The number and type of the values of the enum that `written` names.
    fn enum_named(&self, written: &ast::Expr<'s>) -> Option<(usize, Type)> {
        let ast::ExprKind::Name(name) = written.kind else { return None };
        let Global::Enum(values, list) = self.global(name)? else { return None };
        Some((values.items().len(), list.item()?))
    }

    fn ends(&mut self, range: &ast::Expr<'s>) -> Option<(i64, i64)> {
        let (Value::Range(first, last), _) =
            self.constant(|checker| checker.typed(range, &Type::Range))?
        else {
            return None;
        };
        Some((first, last))
    }
}
