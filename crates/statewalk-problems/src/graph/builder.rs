//! Collects edges and settles what repeats, loops and mixed weights mean.

use std::collections::HashMap;
use std::num::IntErrorKind;
use std::str::FromStr;

use statewalk_input::{is_spreadsheet_error, whole};

use super::names::{Names, Words};
use super::{Adjacency, Graph, Weights};
use crate::InputError;

/// The weight of one edge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Weight {
    /// A whole number.
    Whole(i64),
    /// A finite decimal. One of these makes all the graph's weights decimal.
    Decimal(f64),
}

impl Weight {
    pub(super) fn as_decimal(self) -> f64 {
        match self {
            Self::Whole(weight) => weight as f64,
            Self::Decimal(weight) => weight,
        }
    }

    fn as_whole(self) -> Option<i64> {
        if let Self::Whole(weight) = self { Some(weight) } else { None }
    }
}

impl FromStr for Weight {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let fault = |cause| InputError::new(format!("the weight `{text}` is {cause}"));
        match text.parse::<i64>().map_err(|error| *error.kind()) {
            Ok(weight) => Ok(Self::Whole(weight)),
            Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) if !text.contains('.') => {
                Err(fault("too large for 64 bits"))
            }
            Err(_) if text.starts_with('#') && !is_spreadsheet_error(text) => {
                Err(fault("not a number; in a comment, put a blank after #"))
            }
            Err(_) => {
                text.parse().map(Self::Decimal).map_err(|_| fault("not a number like 12 or 1.5"))
            }
        }
    }
}

/// Makes a [`Graph`] one edge at a time.
///
/// A repeated edge is one edge, of the least weight. A loop is dropped with a note.
///
/// ```
/// use statewalk_problems::graph::{GraphBuilder, Weight, Weights};
///
/// let mut builder = GraphBuilder::new(true);
/// builder.add_edge("home", "work", Some(Weight::Whole(7)))?;
/// builder.add_edge("home", "work", Some(Weight::Whole(4)))?;
/// builder.add_vertex("island")?;
/// assert_eq!(builder.build()?.weights(), &Weights::Whole(vec![4]));
/// # Ok::<(), statewalk_problems::InputError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct GraphBuilder {
    is_directed: bool,
    words: Words,
    /// For formats whose vertices are 1 to this number, and have no words.
    declared: Option<u32>,
    edges: Vec<[u32; 2]>,
    weights: Vec<Weight>,
    pub(super) fixed_edges: Vec<[u32; 2]>,
    pub(super) notes: Vec<String>,
}

impl GraphBuilder {
    /// A graph with no vertices yet.
    pub fn new(is_directed: bool) -> Self {
        Self { is_directed, ..Self::default() }
    }

    /// Adds a vertex, unless it is known. Only one without edges needs this.
    pub fn add_vertex(&mut self, name: &str) -> Result<(), InputError> {
        self.vertex(name).map(drop)
    }

    /// Adds an edge and its ends. Either all edges have a weight or none has.
    pub fn add_edge(
        &mut self,
        from: &str,
        to: &str,
        weight: Option<Weight>,
    ) -> Result<(), InputError> {
        let edge = [self.vertex(from)?, self.vertex(to)?];
        self.join(edge, weight)
    }

    /// The graph. Fails if it has no vertex.
    pub fn build(mut self) -> Result<Graph, InputError> {
        let names = if let Some(count) = self.declared {
            Names::Numbers((1..=count).collect())
        } else {
            let (names, vertices) = Names::arrange(std::mem::take(&mut self.words));
            self.edges.as_flattened_mut().iter_mut().for_each(|end| *end = vertices[*end as usize]);
            names
        };
        if names.len() == 0 {
            return Err(InputError::new("the graph has no vertices"));
        }
        if let Names::Words(words) = &names
            && let Some([one, other]) = look_alikes(words)
        {
            self.notes.push(format!("`{one:.60}` and `{other:.60}` are two vertices"));
        }
        if let Names::Words(words) = &names
            && let Some(word) = words.iter().find(|word| may_end_in_comment(word))
        {
            self.notes.push(format!("`{word:.60}` is a vertex; in a comment, put a blank after #"));
        }
        let mut loops = self.edges.iter().filter(|[from, to]| from == to);
        if let Some(&[vertex, _]) = loops.next() {
            let name = names.get(vertex);
            self.notes.push(match loops.count() {
                0 => format!("dropped the loop at vertex {name}"),
                more => format!("dropped {} loops, the first at vertex {name}", more + 1),
            });
        }
        let edges = self.edges.iter().chain(&self.fixed_edges);
        let adjacency =
            Adjacency::new(names.len(), edges.flat_map(|&edge| self.arcs(edge)).collect());
        let weights = match self.weights.iter().map(|weight| weight.as_whole()).collect() {
            _ if self.weights.is_empty() => Weights::None,
            Some(whole) => Weights::Whole(self.least_weights(&adjacency, whole, i64::MAX)),
            None => {
                let decimal = self.weights.iter().map(|weight| weight.as_decimal()).collect();
                Weights::Decimal(self.least_weights(&adjacency, decimal, f64::MAX))
            }
        };
        let Self { is_directed, fixed_edges, notes, .. } = self;
        Ok(Graph { names, is_directed, adjacency, weights, fixed_edges, notes })
    }

    /// Makes the vertices 1 to `count`. From here on every name must be one of those.
    pub(super) fn declare_vertices(&mut self, count: &str) -> Result<(), InputError> {
        if count.is_empty() || !count.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(InputError::new(format!("`{count}` is not a number of vertices")));
        }
        let count = count.parse().ok().filter(|&count: &u32| count as usize <= Graph::MAX_VERTICES);
        self.declared = Some(count.ok_or_else(|| too_many("vertices", Graph::MAX_VERTICES))?);
        Ok(())
    }

    pub(super) fn vertex(&mut self, name: &str) -> Result<u32, InputError> {
        if let Some(count) = self.declared {
            let number = name.parse::<u32>().ok().filter(|number| (1..=count).contains(number));
            let fault = || InputError::new(format!("`{name}` is not a vertex from 1 to {count}"));
            return number.map(|number| number - 1).ok_or_else(fault);
        }
        match self.words.get_index_of(name) {
            Some(vertex) => Ok(vertex as u32),
            None if name.is_empty() => Err(InputError::new("a vertex has no name")),
            None if self.words.len() == Graph::MAX_VERTICES => {
                Err(too_many("vertices", Graph::MAX_VERTICES))
            }
            None => Ok(self.words.insert_full(name.into()).0 as u32),
        }
    }

    pub(super) fn join(
        &mut self,
        edge: [u32; 2],
        weight: Option<Weight>,
    ) -> Result<(), InputError> {
        if self.edges.len() == Graph::MAX_EDGES {
            return Err(too_many("edges", Graph::MAX_EDGES));
        }
        if !self.edges.is_empty() && weight.is_some() == self.weights.is_empty() {
            return Err(InputError::new("some edges have a weight and some have none"));
        }
        if weight.is_some_and(|weight| !weight.as_decimal().is_finite()) {
            return Err(InputError::new("a weight must be a finite number"));
        }
        self.edges.push(edge);
        self.weights.extend(weight);
        Ok(())
    }

    pub(super) fn is_directed(&self) -> bool {
        self.is_directed
    }

    pub(super) fn name_count(&self) -> usize {
        self.words.len()
    }

    /// Whether each edge has a twin the other way. The edges must be weighted and in order.
    pub(super) fn is_symmetric(&self) -> bool {
        self.edges.iter().zip(&self.weights).all(|(&[from, to], weight)| {
            let twin = self.edges.binary_search(&[to, from]);
            twin.is_ok_and(|twin| self.weights[twin].as_decimal() == weight.as_decimal())
        })
    }

    pub(super) fn note_header(&mut self, line: usize, text: &str) {
        self.notes.push(format!("took line {line}, `{text:.60}`, for a header"));
    }

    fn arcs(&self, [from, to]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let count = if from == to { 0 } else { 2 - usize::from(self.is_directed) };
        [[from, to], [to, from]].into_iter().take(count)
    }

    fn least_weights<W: Copy + PartialOrd>(
        &self,
        adjacency: &Adjacency,
        given: Vec<W>,
        greatest: W,
    ) -> Vec<W> {
        let mut least = vec![greatest; adjacency.arc_count()];
        for (&edge, weight) in self.edges.iter().zip(given) {
            for arc in self.arcs(edge).filter_map(|[tail, head]| adjacency.arc_between(tail, head))
            {
                if weight < least[arc as usize] {
                    least[arc as usize] = weight;
                }
            }
        }
        least
    }
}

/// Two names that differ only in letter case, or in how they write a whole number.
fn look_alikes(words: &Words) -> Option<[&str; 2]> {
    let mut unusual = HashMap::new();
    words.iter().find_map(|word| {
        let is_numeric = word.starts_with(|first: char| first.is_ascii_digit());
        let number = is_numeric.then(|| whole::<u64>(word, .., "").ok()).flatten();
        let usual = number.map_or_else(|| word.to_lowercase(), |number| number.to_string());
        if usual == *word {
            return None;
        }
        let other = words.get(&usual).or_else(|| unusual.insert(usual, word))?;
        Some([other.as_str(), word])
    })
}

fn may_end_in_comment(name: &str) -> bool {
    name.split_once(" #").is_some_and(|(_, rest)| rest.starts_with(char::is_alphabetic))
}

fn too_many(what: &str, limit: usize) -> InputError {
    InputError::new(format!("too many {what}: the limit is {limit}"))
}
