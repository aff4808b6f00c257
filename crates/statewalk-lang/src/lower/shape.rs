//! What is known of a value when compiling, which also says how it lies in memory.

use crate::evaluate::{Set, Value};
use crate::limits::SET_MEMBERS;
use crate::program::Leaf;

/// The least and the greatest that an integer can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lo: i64,
    pub hi: i64,
}

impl Bounds {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    pub const TRUTH: Self = Self::new(0, 1);

    /// An empty range belongs to code that never runs, so any bounds will do for it.
    pub const fn new(lo: i64, hi: i64) -> Self {
        Self { lo, hi: if hi < lo { lo } else { hi } }
    }

    pub const fn exactly(value: i64) -> Self {
        Self::new(value, value)
    }

    /// The bounds of these exact results, and whether they all fit in 64 bits.
    pub fn around(results: impl IntoIterator<Item = i128> + Clone) -> (Self, bool) {
        let ends = [results.clone().into_iter().min(), results.into_iter().max()]
            .map(Option::unwrap_or_default);
        let [lo, hi] = ends.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        (Self::new(lo, hi), ends == [lo.into(), hi.into()])
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    /// Whether sums of a few such numbers cannot overflow.
    pub fn is_modest(self) -> bool {
        self.lo > -(1 << 40) && self.hi < 1 << 40
    }

    pub fn contains(self, value: i64) -> bool {
        (self.lo..=self.hi).contains(&value)
    }

    fn widen(self, other: Self) -> Self {
        let lo = [self.lo, 0, -1, i32::MIN.into(), i64::MIN]
            .into_iter()
            .find(|&lo| lo <= other.lo.min(self.lo));
        let hi = [self.hi, 1, 63, SET_MEMBERS - 1, i32::MAX.into(), i64::MAX]
            .into_iter()
            .find(|&hi| hi >= other.hi.max(self.hi));
        Self::new(lo.unwrap_or(i64::MIN), hi.unwrap_or(i64::MAX))
    }
}

/// In memory a scalar takes a word, a range two, and a set as many as its members need. A list
/// takes room for its most items, after a word for its length unless that is fixed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Shape {
    Scalar(Bounds),
    /// Its members are below this.
    Set(i64),
    Range(Bounds, Bounds),
    List(Bounds, Box<Self>),
    /// That of the items of an empty list.
    Nothing,
}

pub(crate) fn set_words(end: i64) -> usize {
    (end as usize).div_ceil(64).max(1)
}

impl Shape {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Scalar(scalar) => Self::Scalar(Bounds::exactly(*scalar)),
            Value::Set(set) => Self::Set(set.end()),
            Value::Range(first, last) => {
                Self::Range(Bounds::exactly(*first), Bounds::exactly(*last))
            }
            Value::List(items) => Self::list(items.iter().map(Self::of)),
        }
    }

    pub fn list(items: impl ExactSizeIterator<Item = Self>) -> Self {
        Self::List(Bounds::exactly(items.len() as i64), Box::new(Self::join_all(items)))
    }

    pub fn of_variable(lengths: &[usize], leaf: Leaf) -> Self {
        let leaf = match leaf {
            Leaf::Scalar(least, most) => Self::Scalar(Bounds::new(least, most)),
            Leaf::Set(_, most) => Self::Set(most + 1),
        };
        lengths
            .iter()
            .rfold(leaf, |item, &length| Self::List(Bounds::exactly(length as i64), Box::new(item)))
    }

    pub fn join_all(shapes: impl Iterator<Item = Self>) -> Self {
        shapes.fold(Self::Nothing, |all, shape| all.join(&shape))
    }

    pub fn join(&self, other: &Self) -> Self {
        self.merge(other, false)
    }

    /// Covers both with room to spare, so that repeating it soon changes nothing.
    pub fn widen(&self, other: &Self) -> Self {
        self.merge(other, true)
    }

    fn merge(&self, other: &Self, widens: bool) -> Self {
        let bounds = |one: &Bounds, other: &Bounds| {
            if widens { one.widen(*other) } else { one.join(*other) }
        };
        match (self, other) {
            (Self::Scalar(one), Self::Scalar(other)) => Self::Scalar(bounds(one, other)),
            (Self::Set(one), Self::Set(other)) if widens && other > one => {
                Self::Set((*other as u64).next_power_of_two().max(64) as i64)
            }
            (Self::Set(one), Self::Set(other)) => Self::Set(*one.max(other)),
            (Self::Range(first, last), Self::Range(other_first, other_last)) => {
                Self::Range(bounds(first, other_first), bounds(last, other_last))
            }
            (Self::List(len, item), Self::List(other_len, other)) => {
                Self::List(len.join(*other_len), Box::new(item.merge(other, widens)))
            }
            (Self::Nothing, known) | (known, _) => known.clone(),
        }
    }

    /// The words of memory that it takes.
    pub fn words(&self) -> usize {
        match self {
            Self::Scalar(_) => 1,
            Self::Set(end) => set_words(*end),
            Self::Range(..) => 2,
            Self::List(len, item) => item
                .words()
                .saturating_mul(len.hi as usize)
                .saturating_add((len.lo != len.hi).into()),
            Self::Nothing => 0,
        }
    }

    /// Appends the memory that holds `value`.
    pub fn encode(&self, value: &Value, words: &mut Vec<u64>) {
        let end = words.len() + self.words();
        match (self, value) {
            (Self::List(len, item), Value::List(items)) => {
                words.extend((len.lo != len.hi).then_some(items.len() as u64));
                items.iter().for_each(|each| item.encode(each, words));
            }
            (_, Value::Set(set)) => words.extend(set.words()),
            (_, Value::Range(first, last)) => words.extend([*first as u64, *last as u64]),
            _ => words.push(value.scalar() as u64),
        }
        words.resize(end, 0);
    }

    /// The value that the memory at the start of `words` holds.
    pub fn decode(&self, words: &[u64]) -> Value {
        match self {
            Self::Scalar(_) => Value::Scalar(words[0] as i64),
            Self::Set(end) => Value::Set(Set::from_words(words[..set_words(*end)].iter().copied())),
            Self::Range(..) => Value::Range(words[0] as i64, words[1] as i64),
            Self::List(len, item) => {
                let (len, items) = if len.lo == len.hi {
                    (len.lo as usize, words)
                } else {
                    (words[0] as usize, &words[1..])
                };
                Value::list((0..len).map(|index| item.decode(&items[index * item.words()..])))
            }
            Self::Nothing => Value::Scalar(0),
        }
    }
}
