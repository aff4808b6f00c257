//! What tells one Python state from another, as `==` would.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyTuple};

use crate::object::{Object, python};

const WORDS: usize = 3;

#[derive(Clone)]
pub enum Key {
    /// The usual state, a short tuple of small numbers, as a byte each after its length. It is
    /// compared without Python, and keeps no object alive.
    Packed([u64; WORDS]),
    /// Any other value, with its hash.
    Hashed(Object, isize),
}

impl Key {
    /// `advice` is for a value that cannot be hashed.
    #[inline]
    pub fn of(value: &Bound<'_, PyAny>, advice: &str) -> PyResult<Self> {
        if let Some(words) = packed(value) {
            return Ok(Self::Packed(words));
        }
        let hash = value.hash().map_err(|cause| with_advice(value.py(), cause, advice))?;
        Ok(Self::Hashed(Object(value.clone().unbind()), hash))
    }
}

#[inline]
fn packed(value: &Bound<'_, PyAny>) -> Option<[u64; WORDS]> {
    let tuple = value.cast::<PyTuple>().ok()?;
    let items = tuple.iter_borrowed();
    if items.len() >= 8 * WORDS
        || !(value.is_exact_instance_of::<PyTuple>() || compares_as_tuple(value)?)
    {
        return None;
    }
    let mut words = [0; WORDS];
    words[0] = items.len() as u64;
    let small = SmallInts::get(value.py());
    for (place, item) in (1..).zip(items) {
        let byte = small.find(&item).or_else(|| byte(&item))?;
        words[place / 8] |= u64::from(byte) << (place % 8 * 8);
    }
    Some(words)
}

/// As a named tuple does.
fn compares_as_tuple(value: &Bound<'_, PyAny>) -> Option<bool> {
    let (py, equals) = (value.py(), intern!(value.py(), "__eq__"));
    Some(value.get_type().getattr(equals).ok()?.is(py.get_type::<PyTuple>().getattr(equals).ok()?))
}

/// The number that `item` equals. Whatever equals a small number, as `1.0` or `True` do, has it as its hash.
fn byte(item: &Bound<'_, PyAny>) -> Option<u8> {
    u8::try_from(item.hash().ok()?).ok().filter(|&number| item.eq(number).unwrap_or(false))
}

/// CPython has one object for each small int, in an array. So its address says which it may be,
/// without a call.
struct SmallInts([Py<PyInt>; 256]);

impl SmallInts {
    #[inline]
    fn get(py: Python<'_>) -> &'static Self {
        static INTS: PyOnceLock<SmallInts> = PyOnceLock::new();
        INTS.get_or_init(py, || Self(std::array::from_fn(|n| PyInt::new(py, n).unbind())))
    }

    #[inline]
    fn find(&self, item: &Bound<'_, PyAny>) -> Option<u8> {
        const STRIDE: usize = 4 * size_of::<usize>();
        let guess = (item.as_ptr().addr().wrapping_sub(self.0[0].as_ptr().addr()) / STRIDE) as u8;
        item.is(&self.0[usize::from(guess)]).then_some(guess)
    }
}

fn with_advice(py: Python<'_>, cause: PyErr, advice: &str) -> PyErr {
    if !cause.is_instance_of::<PyTypeError>(py) || !cause.to_string().contains("unhashable") {
        return cause;
    }
    let exception = PyTypeError::new_err(format!("{}; {advice}", cause.value(py)));
    exception.set_cause(py, Some(cause));
    exception
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Packed(words) => words.iter().for_each(|&word| hasher.write_u64(word)),
            Self::Hashed(_, hash) => hasher.write_isize(*hash),
        }
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Packed(own), Self::Packed(other)) => own == other,
            (Self::Hashed(own, hash), Self::Hashed(other, other_hash)) => {
                hash == other_hash
                    && (own.0.is(&other.0) || python(|py| own.0.bind(py).eq(&other.0)))
            }
            _ => false,
        }
    }
}

impl Eq for Key {}
