//! Counting paths and tours by sweeping a frontier across the graph, as Knuth's Simpath does.
//!
//! The vertices are passed in a fixed order, and each chooses its edges to those that come later.
//! A vertex is *open* from the turn of its first neighbor until its own. All that the future needs
//! of the past is how the chosen edges pair the open vertices, so where few are open at once, most
//! states merge and the engine's remembered counts do the work.

mod choice;
mod frontier;
mod order;
mod solver;
mod stages;

pub use choice::Choice;
use choice::Choices;
pub use frontier::Frontier;
use frontier::{END, Joint};
use order::Order;
pub(crate) use stages::Role;
use stages::Stage;
use statewalk::keys::{self, Keys};
use statewalk::{Bits, Problem, Shape, Solution};

use crate::graph::Adjacency;

/// The most vertices that may be open at once.
const SLOTS: usize = 16;

/// A problem with as many solutions as another has paths or tours, made to be counted.
///
/// It comes from [`Paths::sweep`](crate::paths::Paths::sweep) or
/// [`Itinerary::sweep`](crate::hamilton::Itinerary::sweep). Its moves are not those of the other
/// problem, so lengths and depth limits do not carry over.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::knight::Board;
///
/// let rook_tours = Board::new(8, 8)?.with_leaps([[0, 1]])?.closed_tours();
/// let sweep = rook_tours.sweep().expect("the board is narrow");
/// assert_eq!(Search::new(&sweep).count()?.proved()?, 4_638_576u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Sweep {
    figure: Figure,
    order: Order,
    stages: Vec<Stage>,
    slots: Vec<Option<u8>>,
}

/// What the chosen edges must form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    /// A path between the two ends, through any vertices.
    Path,
    /// A cycle through all vertices.
    ClosedTour,
    /// A path through all vertices. If both its ends are spare, it counts once in each direction.
    OpenTour { spare_ends: [u8; 2] },
}

impl Sweep {
    /// A sweep of the part of an undirected graph that is connected to `anchor`, if that has a
    /// narrow order and all the vertices that the figure needs.
    pub(crate) fn new(
        arcs: &Adjacency,
        figure: Figure,
        anchor: u32,
        role: impl Fn(u32) -> Role,
    ) -> Option<Self> {
        // A vertex has fewer later neighbors than there are slots.
        if arcs.arc_count() >= 2 * SLOTS * arcs.vertex_count() {
            return None;
        }
        let distances = arcs.distances([anchor]);
        let (part, rest): (Vec<_>, Vec<_>) =
            arcs.vertices().partition(|&vertex| distances[vertex as usize] != u32::MAX);
        let is_needed = |vertex| figure != Figure::Path || role(vertex) == Role::End;
        if part.len() < 2 || rest.into_iter().any(is_needed) {
            return None;
        }
        let order = Order::narrow(arcs, &part)?;
        let (stages, slots) = stages::plan(arcs, &order.vertices, role);
        Some(Self { figure, order, stages, slots })
    }

    /// The edges that a solution chooses, between the numbers of vertices.
    pub fn edges(&self, solution: &Solution<'_, Self>) -> Vec<[u32; 2]> {
        let mut edges = Vec::new();
        for (frontier, choice) in solution.states().zip(solution.moves()) {
            let rest = &self.order.vertices[frontier.passed as usize..];
            // Of the vertices that are yet to hold a slot, the one that holds it now is passed first.
            let holder = |slot| rest.iter().find(|&&next| self.slots[next as usize] == Some(slot));
            let partners = Bits(choice.0.into()).map(|slot| slot as u8).filter(|&slot| slot < END);
            edges.extend(partners.filter_map(holder).map(|&partner| [rest[0], partner]));
        }
        edges
    }

    /// Whether a path or cycle that has just become whole is a solution.
    fn accepts(&self, frontier: &Frontier, stage: &Stage, joint: Joint) -> bool {
        let is_spanning = stage.is_all_open && frontier.unfilled() == 0;
        match (self.figure, joint) {
            (Figure::Path, Joint::Path) => frontier.unfilled() == frontier.bare(),
            (Figure::ClosedTour, Joint::Cycle) | (Figure::OpenTour { .. }, Joint::Path) => {
                is_spanning
            }
            _ => false,
        }
    }

    /// Begins `stage`, unless an open vertex has too few neighbors left for the edges that it needs.
    #[inline]
    fn enter(&self, frontier: &mut Frontier, stage: &Stage) -> bool {
        frontier.open(stage);
        let [has_one, has_two] = frontier.prospects(stage);
        let (stranded, cornered) = (frontier.unfilled() & !has_one, frontier.bare() & !has_two);
        if self.figure == Figure::Path {
            let is_viable = stranded & !cornered == 0;
            frontier.fill(cornered);
            return is_viable;
        }
        let (ends, [first, second]) = (stranded | cornered, stage.may_end);
        stranded & cornered == 0
            && ends & !(first | second) == 0
            && (ends & first).count_ones() <= frontier.spare_ends[0].into()
            && (ends & second).count_ones() <= frontier.spare_ends[1].into()
    }
}

impl Problem for Sweep {
    type State = Frontier;
    type Move = Choice;

    fn start(&self) -> Frontier {
        let spare =
            if let Figure::OpenTour { spare_ends } = self.figure { spare_ends } else { [0; 2] };
        let mut frontier = Frontier::new(spare, spare[0] + spare[1] == 2);
        frontier.open(&self.stages[0]);
        frontier
    }

    #[inline]
    fn moves<'p>(&'p self, frontier: &Frontier) -> impl Iterator<Item = Choice> + use<'p> {
        let Some(stage) = self.stages.get(frontier.passed as usize) else {
            return Choices::singles(0);
        };
        if frontier.needs_direction {
            return Choices::singles(Choice::FORWARD.0 | Choice::BACKWARD.0);
        }
        let (unfilled, own) = (frontier.unfilled(), 1 << stage.slot);
        let may_end = stage.stock().is_some_and(|stock| frontier.spare_ends[stock] > 0);
        let neighbors = stage.neighbors[usize::from(stage.slot)] & unfilled;
        let partners = u32::from(neighbors) | u32::from(may_end) << END;
        if unfilled & own == 0 {
            Choices::pairs(0, true)
        } else if frontier.bare() & own == 0 {
            Choices::singles(partners)
        } else {
            Choices::pairs(partners, self.figure == Figure::Path)
        }
    }

    #[inline]
    fn apply(&self, frontier: &mut Frontier, choice: &Choice) -> bool {
        if std::mem::take(&mut frontier.needs_direction) {
            return true;
        }
        let stage = &self.stages[frontier.passed as usize];
        for partner in Bits(choice.0.into()).map(|partner| partner as u8) {
            if partner == END
                && let Some(stock) = stage.stock()
            {
                frontier.spare_ends[stock] -= 1;
            }
            match frontier.join(stage.slot, partner) {
                Joint::Fragment => (),
                whole => {
                    frontier.passed = self.stages.len() as u32;
                    return self.accepts(frontier, stage, whole);
                }
            }
        }
        frontier.fill(1 << stage.slot);
        frontier.passed += 1;
        self.stages.get(frontier.passed as usize).is_some_and(|next| self.enter(frontier, next))
    }

    #[inline]
    fn is_goal(&self, frontier: &Frontier) -> bool {
        frontier.passed as usize == self.stages.len()
    }

    fn keys(&self) -> impl Keys<Frontier> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    #[inline]
    fn rank(&self, frontier: &Frontier) -> Option<u64> {
        Some(2 * u64::from(frontier.passed) + u64::from(!frontier.needs_direction))
    }

    #[inline]
    fn multiplicity(&self, _: &Frontier, &choice: &Choice) -> u32 {
        match choice {
            Choice::FORWARD => 2,
            Choice::BACKWARD => 0,
            _ => 1,
        }
    }
}
