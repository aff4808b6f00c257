//! What a move's arguments and conditions prove about a variable that it assigns.

use super::Changes;
use crate::evaluate::Value;
use crate::program::{
    Binary, Clause, Expr, ExprKind, Items, Local, Move, Pattern, Reduction, Root, Statement, Test,
    Unary,
};

/// Where members are, relative to a set variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Inside,
    Outside,
}

/// What is known just before an assignment to `variable`.
pub(super) struct Facts<'a> {
    pub family: &'a Move,
    pub variable: usize,
    /// The assignments before this one.
    pub earlier: &'a Changes,
    /// Where in the source this one begins.
    pub position: u32,
}

/// Whether a test, given whether it holds, proves what is wanted.
type Proof<'a> = &'a dyn Fn(&ExprKind, bool) -> bool;

/// Whether `condition` having this `truth` settles a test that is a `proof`.
fn implies(condition: &Expr, truth: bool, proof: Proof<'_>) -> bool {
    let is_opposite = |branch: &Expr| branch.constant() == Some(&(!truth).into());
    match &condition.kind {
        ExprKind::Unary(Unary::Not, operand) => implies(operand, !truth, proof),
        ExprKind::Choose(parts) if is_opposite(&parts[2]) => {
            implies(&parts[0], true, proof) || implies(&parts[1], truth, proof)
        }
        ExprKind::Choose(parts) if is_opposite(&parts[1]) => {
            implies(&parts[0], false, proof) || implies(&parts[2], truth, proof)
        }
        kind => proof(kind, truth),
    }
}

/// What the local that `expr` reads is drawn from, if one of `clauses` binds it.
fn source<'c>(expr: &Expr, clauses: &'c [Clause]) -> Option<&'c Items> {
    clauses.iter().find_map(|clause| match clause {
        Clause::For(Pattern::Bind(local), items) if is_local(expr, *local) => Some(items),
        _ => None,
    })
}

fn is_local(expr: &Expr, local: Local) -> bool {
    matches!(expr.kind, ExprKind::Read(Root::Local(read)) if read == local)
}

pub(super) fn is_variable(expr: &Expr, variable: usize) -> bool {
    matches!(expr.kind, ExprKind::Read(Root::Variable(read)) if read == variable)
}

impl Facts<'_> {
    fn is_variable(&self, expr: &Expr) -> bool {
        is_variable(expr, self.variable)
    }

    /// Whether `root` still has the value that it had when the move began.
    fn is_unchanged(&self, root: Root) -> bool {
        match root {
            Root::Variable(variable) => self.earlier.to(variable).next().is_none(),
            Root::Local(local) => local < self.family.shown.len(),
        }
    }

    /// Whether the two are written alike, and of values that have not changed.
    fn is_same(&self, one: &Expr, other: &Expr) -> bool {
        let are_same = |one: &[Expr; 2], other: &[Expr; 2]| {
            one.iter().zip(other).all(|(one, other)| self.is_same(one, other))
        };
        match (&one.kind, &other.kind) {
            (ExprKind::Constant(one), ExprKind::Constant(other)) => one == other,
            (ExprKind::Read(one), ExprKind::Read(other)) => one == other && self.is_unchanged(*one),
            (ExprKind::Index(one), ExprKind::Index(other)) => are_same(one, other),
            (ExprKind::Binary(operator, one), ExprKind::Binary(other_operator, other)) => {
                operator == other_operator && are_same(one, other)
            }
            _ => false,
        }
    }

    /// What `expr` is drawn from, if it is an argument and the variable has not changed since.
    fn drawn_from(&self, expr: &Expr) -> Option<&Items> {
        source(expr, &self.family.arguments)
            .filter(|_| self.is_unchanged(Root::Variable(self.variable)))
    }

    /// Whether `when` or an earlier `require` is a `proof`, and the variable has not changed since.
    fn requires(&self, proof: Proof<'_>) -> bool {
        let required = self.family.body.iter().filter_map(|statement| match statement {
            Statement::Require(condition) if condition.span.end <= self.position => Some(condition),
            _ => None,
        });
        self.is_unchanged(Root::Variable(self.variable))
            && self.family.when.iter().chain(required).any(|each| implies(each, true, proof))
    }

    /// Whether all the members of a set or list are on that side of the variable.
    pub fn lies(&self, set: &Expr, side: Side) -> bool {
        match &set.kind {
            ExprKind::Binary(Binary::Subtract, operands) => {
                self.lies(&operands[0], side)
                    || (side == Side::Outside && self.is_covered_by(&operands[1]))
            }
            ExprKind::Binary(Binary::BitAnd, operands) => {
                operands.iter().any(|operand| self.lies(operand, side))
            }
            ExprKind::Binary(Binary::BitOr, operands) => {
                operands.iter().all(|operand| self.lies(operand, side))
            }
            ExprKind::Choose(parts) => parts[1..].iter().all(|branch| self.lies(branch, side)),
            ExprKind::Reduce(Reduction::Set | Reduction::List, clauses, item) => {
                self.yields(clauses, item, side)
            }
            _ => side == Side::Inside && self.is_variable(set),
        }
    }

    /// Whether `set` has all the members of the variable.
    pub fn is_covered_by(&self, set: &Expr) -> bool {
        match &set.kind {
            ExprKind::Binary(Binary::BitOr, operands) => {
                operands.iter().any(|operand| self.is_covered_by(operand))
            }
            _ => self.is_variable(set),
        }
    }

    /// Whether a `test` with this `truth` puts an integer that `is_member` accepts on that side.
    fn places(
        &self,
        test: &ExprKind,
        truth: bool,
        is_member: impl Fn(&Expr) -> bool,
        side: Side,
    ) -> bool {
        let ExprKind::Test(Test::In, operands) = test else { return false };
        let [member, whole] = &**operands;
        is_member(member)
            && match truth {
                true => self.lies(whole, side),
                false => side == Side::Outside && self.is_covered_by(whole),
            }
    }

    /// Whether every `item` of a comprehension is on that side.
    fn yields(&self, clauses: &[Clause], item: &Expr, side: Side) -> bool {
        let ExprKind::Read(Root::Local(local)) = item.kind else { return false };
        let proof = |test: &ExprKind, truth| {
            self.places(test, truth, |member| is_local(member, local), side)
        };
        let filters =
            |clause: &Clause| matches!(clause, Clause::If(filter) if implies(filter, true, &proof));
        matches!(source(item, clauses), Some(Items::Of(whole)) if self.lies(whole, side))
            || clauses.iter().any(filters)
    }

    /// Whether the integer `member` is on that side.
    fn is_on(&self, member: &Expr, side: Side) -> bool {
        if let ExprKind::Reduce(Reduction::Min | Reduction::Max, clauses, item) = &member.kind {
            return self.yields(clauses, item, side);
        }
        matches!(self.drawn_from(member), Some(Items::Of(whole)) if self.lies(whole, side))
            || self.requires(&|test, truth| {
                self.places(test, truth, |tested| self.is_same(tested, member), side)
            })
    }

    /// Whether `set` has a member on that side.
    pub fn has_member(&self, set: &Expr, side: Side) -> bool {
        match &set.kind {
            ExprKind::Set(members) => members.iter().any(|member| self.is_on(member, side)),
            ExprKind::Binary(Binary::BitOr, operands) => {
                operands.iter().any(|operand| self.has_member(operand, side))
            }
            _ => matches!(self.drawn_from(set), Some(Items::Subsets(whole, sizes))
                if self.lies(whole, side) && matches!(sizes.constant(), Some(Value::Range(1.., _)))),
        }
    }

    /// Whether the variable has a member that `set` lacks.
    pub fn exceeds(&self, set: &Expr) -> bool {
        match &set.kind {
            ExprKind::Binary(Binary::Subtract, operands) => {
                self.exceeds(&operands[0]) || self.has_member(&operands[1], Side::Inside)
            }
            ExprKind::Binary(Binary::BitAnd, operands) => {
                operands.iter().any(|operand| self.exceeds(operand))
            }
            _ => false,
        }
    }

    /// Whether `value` is an argument that is greater than the variable.
    pub fn is_below(&self, value: &Expr) -> bool {
        let is_step = |term: &Expr| term.constant().is_some_and(|step| step.scalar() > 0);
        let starts_above = |range: &Expr| match &range.kind {
            ExprKind::Binary(Binary::Until | Binary::Through, ends) => {
                matches!(&ends[0].kind, ExprKind::Binary(Binary::Add, terms)
                    if terms.iter().any(|term| self.is_variable(term)) && terms.iter().any(is_step))
            }
            _ => false,
        };
        let is_less = |test: &ExprKind, truth: bool| {
            matches!(test, ExprKind::Test(Test::Less, operands)
                if truth && self.is_variable(&operands[0]) && self.is_same(&operands[1], value))
        };
        matches!(value.kind, ExprKind::Read(Root::Local(_)))
            && (matches!(self.drawn_from(value), Some(Items::Of(range)) if starts_above(range))
                || self.requires(&is_less))
    }
}
