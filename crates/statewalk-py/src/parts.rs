//! Dividing and merging the parts of a search, which Python holds as JSON.

use pyo3::prelude::*;

use crate::errors::from_search;
use crate::messages::{parse_part, write_part, write_report};

/// The pieces, each with whether it is finished already.
#[pyfunction]
pub fn divide(part: &str, count: u32) -> PyResult<Vec<(String, bool)>> {
    Ok(parse_part(part)?
        .divide(count)
        .iter()
        .map(|piece| (write_part(piece), piece.is_finished()))
        .collect())
}

/// `part` with the best solution of `other`, if that is better.
#[pyfunction]
pub fn learn(part: &str, other: &str) -> PyResult<String> {
    let mut part = parse_part(part)?;
    part.learn_from(&parse_part(other)?);
    Ok(write_part(&part))
}

/// The report of the whole search.
#[pyfunction]
pub fn merge(parts: Vec<String>) -> PyResult<String> {
    let parts: Vec<_> = parts.iter().map(|part| parse_part(part)).collect::<PyResult<_>>()?;
    Ok(write_report(&statewalk::merge(&parts).map_err(from_search)?))
}
