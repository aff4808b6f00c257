//! What the input calls each vertex.

use std::fmt;

use serde::Serialize;

pub(super) type Words = indexmap::IndexSet<String, foldhash::fast::RandomState>;

/// The name of a vertex. It is a number only if all the graph's names are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Name<'a> {
    /// A number, written without sign or leading zeros.
    Number(u32),
    /// Any other text.
    Word(&'a str),
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Names {
    /// In ascending order.
    Numbers(Vec<u32>),
    Words(Words),
}

impl Names {
    /// The names in their final order, and the vertex that each of `words` has become.
    pub fn arrange(words: Words) -> (Self, Vec<u32>) {
        let number = |word: &String| {
            word.parse().ok().filter(|_| word == "0" || !word.starts_with(['0', '+']))
        };
        let Some(numbers) = words.iter().map(number).collect::<Option<Vec<u32>>>() else {
            let unchanged = (0..words.len() as u32).collect();
            return (Self::Words(words), unchanged);
        };
        let mut sorted = numbers.clone();
        sorted.sort_unstable();
        let vertex = |number| sorted.partition_point(|other| other < number) as u32;
        let vertices = numbers.iter().map(vertex).collect();
        (Self::Numbers(sorted), vertices)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Words(words) => words.len(),
        }
    }

    pub fn get(&self, vertex: u32) -> Name<'_> {
        match self {
            Self::Numbers(numbers) => Name::Number(numbers[vertex as usize]),
            Self::Words(words) => Name::Word(&words[vertex as usize]),
        }
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        let vertex = match self {
            Self::Numbers(numbers) => numbers.binary_search(&name.parse().ok()?).ok(),
            Self::Words(words) => words.get_index_of(name),
        };
        vertex.map(|vertex| vertex as u32)
    }
}
