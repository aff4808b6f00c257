//! Values, and the operators on them.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::Set;
use crate::limits::SET_MEMBERS;
use crate::program::{Binary, Test, Type, Unary};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// An integer, a boolean as 0 or 1, or an enum value by its position.
    Scalar(i64),
    Set(Set),
    /// The first and the last. It is empty if the last is less.
    Range(i64, i64),
    List(Arc<Vec<Value>>),
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Scalar(truth.into())
    }
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Arc::new(items.into_iter().collect()))
    }

    /// The checker has made sure that it is one.
    pub fn scalar(&self) -> i64 {
        if let Self::Scalar(scalar) = self { *scalar } else { 0 }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The value as it would be written in a model.
    pub fn show<'a>(&'a self, ty: &'a Type) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            let mut separated = |open, close, items: &mut dyn Iterator<Item = (Self, Type)>| {
                f.write_str(open)?;
                items.enumerate().try_for_each(|(index, (item, ty))| {
                    write!(f, "{}{}", if index > 0 { ", " } else { "" }, item.show(&ty))
                })?;
                f.write_str(close)
            };
            match (self, ty) {
                (Self::Set(set), _) => separated(
                    "{",
                    "}",
                    &mut set.members().map(|member| (Self::Scalar(member), Type::Int)),
                ),
                (Self::List(items), _) => separated(
                    "[",
                    "]",
                    &mut items
                        .iter()
                        .map(|item| (item.clone(), ty.item().unwrap_or(Type::Unknown))),
                ),
                (Self::Scalar(truth), Type::Bool) => (*truth != 0).fmt(f),
                (Self::Scalar(position), Type::Enum(of)) => {
                    f.write_str(&of.values[*position as usize])
                }
                (Self::Scalar(number), _) => number.fmt(f),
                (Self::Range(first, last), _) => write!(f, "{first}..={last}"),
            }
        })
    }
}

/// Why an operation has no result.
pub(crate) type Failure = String;

pub(crate) fn set_member(member: i64) -> Result<i64, Failure> {
    if (0..SET_MEMBERS).contains(&member) {
        Ok(member)
    } else {
        Err(format!("the set member {member} is outside 0..{SET_MEMBERS}"))
    }
}

pub(crate) fn unary(operator: Unary, operand: &Value) -> Result<Value, Failure> {
    let result = match (operator, operand) {
        (Unary::Negate, _) => operand.scalar().checked_neg(),
        (Unary::Abs, _) => operand.scalar().checked_abs(),
        (Unary::Not, _) => Some(operand.scalar() ^ 1),
        (Unary::Len, Value::Set(set)) => Some(set.len() as i64),
        (Unary::Len, &Value::Range(first, last)) => {
            (i128::from(last) - i128::from(first) + 1).max(0).try_into().ok()
        }
        (Unary::Len, _) => Some(operand.items().len() as i64),
    };
    result.map(Value::Scalar).ok_or_else(|| {
        format!("overflow: the result for {} does not fit in 64 bits", operand.show(&Type::Int))
    })
}

pub(crate) fn binary(operator: Binary, left: &Value, right: &Value) -> Result<Value, Failure> {
    use Binary::*;
    Ok(match (left, right) {
        (Value::Set(left), Value::Set(right)) => {
            Value::Set(left.combine(right, |left, right| match operator {
                BitOr => left | right,
                BitXor => left ^ right,
                BitAnd => left & right,
                _ => left & !right,
            }))
        }
        (Value::Set(_), &Value::Scalar(shift @ ..0)) => return Err(negative(shift)),
        (Value::Set(set), &Value::Scalar(shift)) if operator == ShiftLeft => Value::Set(
            set.members()
                .map(|member| set_member(member.saturating_add(shift)))
                .collect::<Result<_, _>>()?,
        ),
        (Value::Set(set), _) => Value::Set(
            set.members()
                .map(|member| member - right.scalar())
                .filter(|&member| member >= 0)
                .collect(),
        ),
        _ if operator == Through => Value::Range(left.scalar(), right.scalar()),
        _ if operator == Until => right
            .scalar()
            .checked_sub(1)
            .map_or(Value::Range(0, -1), |last| Value::Range(left.scalar(), last)),
        _ => Value::Scalar(arithmetic(operator, left.scalar(), right.scalar())?),
    })
}

fn negative(shift: i64) -> Failure {
    format!("the shift {shift} is negative")
}

#[inline]
pub(crate) fn arithmetic(operator: Binary, left: i64, right: i64) -> Result<i64, Failure> {
    let (wide_left, wide_right) = (i128::from(left), i128::from(right));
    let exact = match operator {
        Binary::Divide | Binary::Remainder if right == 0 => {
            return Err(format!("division by zero: {left} {} 0", operator.sign()));
        }
        Binary::ShiftLeft | Binary::ShiftRight if right < 0 => return Err(negative(right)),
        // Dividing 128 bits is many times slower.
        Binary::Divide if right > 0 => left.div_euclid(right).into(),
        Binary::Remainder if right > 0 => left.rem_euclid(right).into(),
        Binary::Add => wide_left + wide_right,
        Binary::Subtract => wide_left - wide_right,
        Binary::Multiply => wide_left * wide_right,
        Binary::Divide => divide_down(wide_left, wide_right),
        Binary::Remainder => wide_left - wide_right * divide_down(wide_left, wide_right),
        Binary::ShiftLeft => wide_left << right.min(64),
        Binary::ShiftRight => wide_left >> right.min(64),
        Binary::BitOr => wide_left | wide_right,
        Binary::BitXor => wide_left ^ wide_right,
        Binary::BitAnd | Binary::Until | Binary::Through => wide_left & wide_right,
    };
    exact.try_into().map_err(|_| {
        format!("overflow: {left} {} {right} does not fit in 64 bits", operator.sign())
    })
}

pub(crate) fn divide_down(left: i128, right: i128) -> i128 {
    if right < 0 { (-left).div_euclid(-right) } else { left.div_euclid(right) }
}

pub(crate) fn test(test: Test, left: &Value, right: &Value) -> bool {
    match (test, left, right) {
        (Test::Equal, ..) => left == right,
        (Test::In, _, Value::Set(set)) => set.contains(left.scalar()),
        (Test::In, _, &Value::Range(first, last)) => (first..=last).contains(&left.scalar()),
        (_, Value::Set(left), Value::Set(right)) => {
            left.combine(right, |left, right| left & right) == *left
                && (test == Test::AtMost || left != right)
        }
        (Test::Less, ..) => left.scalar() < right.scalar(),
        _ => left.scalar() <= right.scalar(),
    }
}
