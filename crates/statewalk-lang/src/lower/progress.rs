//! Finds variables that only ever grow or only ever shrink. If every move changes one of them,
//! the space has no cycles, and their sum ranks its states.

use super::Lowerer;
use super::shape::Bounds;
use crate::layout::Layout;
use crate::program::{
    Binary, Clause, Expr, ExprKind, Items, Leaf, Local, Move, Pattern, Place, Program, Root, Test,
    Unary,
};

/// The assignments to whole variables that one move can make.
#[derive(Default)]
pub(super) struct Changes {
    family: usize,
    /// Whether the statement being lowered runs whenever the move is made.
    pub is_certain: bool,
    /// Each variable, and the bounds on the change of its value or, for a set, its size.
    made: Vec<(usize, Bounds)>,
}

impl Changes {
    pub fn of(family: usize) -> Self {
        Self { family, ..Self::default() }
    }

    fn to(&self, variable: usize) -> impl Iterator<Item = Bounds> {
        self.made.iter().filter(move |(changed, _)| *changed == variable).map(|&(_, change)| change)
    }
}

/// Variables that together increase with every move, each with whether it grows.
#[derive(Debug, Clone)]
pub(crate) struct Rank(pub Vec<(usize, bool)>);

impl Rank {
    /// From the changes of each move that can be made.
    pub(super) fn find(program: &Program, moves: &[Changes]) -> Option<Self> {
        let forward = |change: Bounds, grows: bool| {
            if grows { change.lo } else { change.hi.saturating_neg() }
        };
        let is_steady = |&(variable, grows): &(usize, bool)| {
            let declared = &program.variables[variable];
            let (Leaf::Scalar(least, most) | Leaf::Set(least, most)) = declared.leaf;
            let never_turns = moves
                .iter()
                .flat_map(|changes| changes.to(variable))
                .all(|change| forward(change, grows) >= 0);
            declared.lengths.is_empty() && most.abs_diff(least) < 1 << 40 && never_turns
        };
        let advances = |changes: &Changes, &(variable, grows): &(usize, bool)| {
            changes.to(variable).any(|change| forward(change, grows) > 0)
        };
        let mut steady: Vec<_> = (0..program.variables.len())
            .flat_map(|variable| [(variable, true), (variable, false)])
            .filter(is_steady)
            .collect();
        steady.retain(|term| moves.iter().any(|changes| advances(changes, term)));
        // One variable alone gives wider layers, in which more states meet.
        let alone = steady.iter().find(|term| moves.iter().all(|changes| advances(changes, term)));
        let terms = alone.map_or(steady.clone(), |&term| vec![term]);
        moves
            .iter()
            .all(|changes| terms.iter().any(|term| advances(changes, term)))
            .then_some(Self(terms))
    }

    #[inline]
    pub fn of(&self, layout: &Layout, state: &[u64]) -> u64 {
        let term = |&(variable, grows): &(usize, bool)| {
            let field = &layout.fields[variable];
            let amount = match field.leaf {
                Leaf::Scalar(..) => field.raw(state, 0),
                Leaf::Set(..) if field.stride <= 64 => field.raw(state, 0).count_ones().into(),
                Leaf::Set(..) => state[field.word..][..field.stride / 64]
                    .iter()
                    .map(|word| u64::from(word.count_ones()))
                    .sum(),
            };
            if grows { amount } else { (1 << 40) - amount }
        };
        self.0.iter().map(term).sum()
    }
}

impl Lowerer<'_> {
    pub(super) fn note_change(&mut self, place: &Place, value: &Expr) {
        let (Some(changes), Root::Variable(variable)) = (&self.changes, place.root) else { return };
        // What a move's head says of a variable holds only until it is assigned.
        let head = Head {
            family: &self.program.moves[changes.family],
            variable,
            is_fresh: changes.to(variable).next().is_none(),
        };
        let is_certain = changes.is_certain;
        let is_set = matches!(self.program.variables[variable].leaf, Leaf::Set(..));
        let change = match &value.kind {
            ExprKind::Binary(operator, operands) if head.is_variable(&operands[0]) => {
                match (operator, is_set) {
                    (Binary::Add, false) => self.value(&operands[1]).num().bounds,
                    (Binary::Subtract, false) => {
                        let Bounds { lo, hi } = self.value(&operands[1]).num().bounds;
                        Bounds::new(hi.saturating_neg(), lo.saturating_neg())
                    }
                    (Binary::BitOr, true) => {
                        Bounds::new(head.has_member(&operands[1], false).into(), i64::MAX)
                    }
                    (Binary::Subtract, true) => {
                        Bounds::new(i64::MIN, -i64::from(head.has_member(&operands[1], true)))
                    }
                    (Binary::BitAnd, true) => Bounds::new(i64::MIN, 0),
                    _ => Bounds::ANY,
                }
            }
            ExprKind::Read(Root::Local(local)) if !is_set && head.is_above(*local) => {
                Bounds::new(1, i64::MAX)
            }
            _ => Bounds::ANY,
        };
        let change = if is_certain { change } else { change.join(Bounds::exactly(0)) };
        self.changes.iter_mut().for_each(|changes| changes.made.push((variable, change)));
    }
}

/// What a move's arguments and `when` say about one variable.
struct Head<'a> {
    family: &'a Move,
    variable: usize,
    is_fresh: bool,
}

fn is_local(expr: &Expr, local: Local) -> bool {
    matches!(expr.kind, ExprKind::Read(Root::Local(read)) if read == local)
}

impl Head<'_> {
    fn is_variable(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Read(Root::Variable(read)) if read == self.variable)
    }

    /// What the argument `local` is drawn from.
    fn source(&self, local: Local) -> Option<&Items> {
        self.family.arguments.iter().filter(|_| self.is_fresh).find_map(|argument| match argument {
            Clause::For(Pattern::Bind(bound), items) if *bound == local => Some(items),
            _ => None,
        })
    }

    /// Whether any of the conditions that `when` joins with `and` is `wanted`.
    fn requires(&self, wanted: &dyn Fn(&ExprKind) -> bool) -> bool {
        fn any(condition: &Expr, wanted: &dyn Fn(&ExprKind) -> bool) -> bool {
            match &condition.kind {
                ExprKind::Choose(parts) if parts[2].constant() == Some(&false.into()) => {
                    any(&parts[0], wanted) || any(&parts[1], wanted)
                }
                kind => wanted(kind),
            }
        }
        self.is_fresh && self.family.when.as_ref().is_some_and(|when| any(when, wanted))
    }

    /// Whether every member of `set` is in the variable or, if not `inside`, none is.
    fn lies(&self, set: &Expr, inside: bool) -> bool {
        match &set.kind {
            ExprKind::Binary(Binary::Subtract, operands) => {
                self.lies(&operands[0], inside) || (!inside && self.is_covered_by(&operands[1]))
            }
            ExprKind::Binary(Binary::BitAnd, operands) => {
                operands.iter().any(|operand| self.lies(operand, inside))
            }
            _ => inside && self.is_variable(set),
        }
    }

    fn is_covered_by(&self, set: &Expr) -> bool {
        match &set.kind {
            ExprKind::Binary(Binary::BitOr, operands) => {
                operands.iter().any(|operand| self.is_covered_by(operand))
            }
            _ => self.is_variable(set),
        }
    }

    /// Whether `set` has a member that is in the variable or, if not `inside`, one that is not.
    fn has_member(&self, set: &Expr, inside: bool) -> bool {
        let is_placed = |member: &Expr| {
            let ExprKind::Read(Root::Local(local)) = member.kind else { return false };
            let tests = |kind: &ExprKind, whole: &dyn Fn(&Expr) -> bool| matches!(kind, ExprKind::Test(Test::In, operands) if is_local(&operands[0], local) && whole(&operands[1]));
            let is_required = |kind: &ExprKind| match kind {
                ExprKind::Unary(Unary::Not, test) => {
                    !inside && tests(&test.kind, &|whole| self.is_covered_by(whole))
                }
                _ => tests(kind, &|whole| self.lies(whole, inside)),
            };
            matches!(self.source(local), Some(Items::Of(whole)) if self.lies(whole, inside))
                || self.requires(&is_required)
        };
        match set.kind {
            ExprKind::Set(ref members) => members.iter().any(is_placed),
            ExprKind::Read(Root::Local(local)) => {
                matches!(self.source(local), Some(Items::Subsets(whole, sizes))
                if self.lies(whole, inside) && matches!(sizes.constant(), Some(crate::evaluate::Value::Range(1.., _))))
            }
            _ => false,
        }
    }

    /// Whether the argument `local` is greater than the variable.
    fn is_above(&self, local: Local) -> bool {
        let starts_above = |range: &Expr| match &range.kind {
            ExprKind::Binary(Binary::Until | Binary::Through, ends) => {
                matches!(&ends[0].kind, ExprKind::Binary(Binary::Add, terms)
                if self.is_variable(&terms[0]) && terms[1].constant().is_some_and(|step| step.scalar() > 0))
            }
            _ => false,
        };
        let is_less = |kind: &ExprKind| matches!(kind, ExprKind::Test(Test::Less, operands) if self.is_variable(&operands[0]) && is_local(&operands[1], local));
        matches!(self.source(local), Some(Items::Of(range)) if starts_above(range))
            || self.requires(&is_less)
    }
}
