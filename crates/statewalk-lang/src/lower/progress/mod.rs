//! Finds variables that only ever grow or only ever shrink. If every move changes one of them,
//! the space has no cycles, and their sum ranks its states.

mod facts;

use super::Lowerer;
use super::shape::Bounds;
use crate::layout::Layout;
use crate::program::{Binary, Expr, ExprKind, Leaf, Move, Place, Program, Root, Statement};
use crate::rank::Rank;
use facts::{Facts, Side, is_variable};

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

impl Rank {
    /// From the changes of each move that can be made.
    pub(super) fn prove(program: &Program, layout: &Layout, moves: &[Changes]) -> Option<Self> {
        let forward = |change: Bounds, grows: bool| {
            if grows { change.lo } else { change.hi.saturating_neg() }
        };
        let is_steady = |&(variable, grows): &(usize, bool)| {
            let declared = &program.variables[variable];
            let never_turns = moves
                .iter()
                .flat_map(|changes| changes.to(variable))
                .all(|change| forward(change, grows) >= 0);
            declared.lengths.is_empty() && Self::suits(&layout.fields[variable]) && never_turns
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
        moves.iter().all(|changes| terms.iter().any(|term| advances(changes, term))).then(|| {
            Self::sum(terms.iter().map(|&(variable, grows)| Self::size(layout, variable, grows)))
        })
    }
}

impl Lowerer<'_> {
    pub(super) fn note_change(&mut self, place: &Place, value: &Expr) {
        let (Some(changes), Root::Variable(variable)) = (&self.changes, place.root) else { return };
        let family = &self.program.moves[changes.family];
        let facts = Facts { family, variable, earlier: changes, position: place.span.start };
        let is_certain = changes.is_certain && !is_overwritten(place, family);
        let change = match self.program.variables[variable].leaf {
            Leaf::Set(..) => change_of_size(&facts, value),
            Leaf::Scalar(..) if facts.is_below(value) => Bounds::new(1, i64::MAX),
            Leaf::Scalar(..) => self.offset(value, variable).unwrap_or(Bounds::ANY),
        };
        let change = if is_certain { change } else { change.join(Bounds::exactly(0)) };
        self.changes.iter_mut().for_each(|changes| changes.made.push((variable, change)));
    }

    /// The bounds on `sum - variable`, if the variable is one of the terms that `sum` adds.
    fn offset(&mut self, sum: &Expr, variable: usize) -> Option<Bounds> {
        let (offset, (lo, hi)) = match &sum.kind {
            ExprKind::Binary(Binary::Add, terms) => {
                let (offset, other) = [(0, 1), (1, 0)].into_iter().find_map(|(one, other)| {
                    Some((self.offset(&terms[one], variable)?, &terms[other]))
                })?;
                let Bounds { lo, hi } = self.value(other).num().bounds;
                (offset, (lo, hi))
            }
            ExprKind::Binary(Binary::Subtract, terms) => {
                let offset = self.offset(&terms[0], variable)?;
                let Bounds { lo, hi } = self.value(&terms[1]).num().bounds;
                (offset, (hi.checked_neg()?, lo.checked_neg()?))
            }
            _ => return is_variable(sum, variable).then_some(Bounds::exactly(0)),
        };
        Some(Bounds::new(offset.lo.checked_add(lo)?, offset.hi.checked_add(hi)?))
    }
}

fn change_of_size(facts: &Facts<'_>, set: &Expr) -> Bounds {
    if facts.is_covered_by(set) {
        Bounds::new(facts.has_member(set, Side::Outside).into(), i64::MAX)
    } else if facts.lies(set, Side::Inside) {
        Bounds::new(i64::MIN, -i64::from(facts.exceeds(set)))
    } else {
        Bounds::ANY
    }
}

/// Whether the statement that assigns `place` assigns it again, as `x, x = x + 1, x` does.
fn is_overwritten(place: &Place, family: &Move) -> bool {
    family.body.iter().any(|statement| {
        let Statement::Assign(assignments) = statement else { return false };
        let places = assignments.iter().map(|(place, _)| place);
        let mut later = places.skip_while(|&other| !std::ptr::eq(other, place)).skip(1);
        later.any(|other| other.root == place.root)
    })
}
