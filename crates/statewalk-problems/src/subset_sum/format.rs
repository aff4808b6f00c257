//! Files that list numbers.

use super::SubsetSum;
use crate::{InputError, Source};

/// Reads positive whole numbers separated by line breaks, blanks, commas or semicolons. A `#`
/// starts a comment.
///
/// `1,234` and `12,50` might be one number or two, so they are refused.
pub fn read_numbers(source: &Source) -> Result<Vec<u64>, InputError> {
    let mut numbers = Vec::new();
    for row in source.rows() {
        let row = row?;
        row.check_is_no_single_number()?;
        for cell in row.cells() {
            numbers.push(row.whole(cell, 1.., "a whole number from 1 to 2^64 - 1")?);
            SubsetSum::check_count(numbers.len()).map_err(|cause| row.error(cause))?;
        }
    }
    if numbers.is_empty() {
        return Err(source.error("no numbers"));
    }
    Ok(numbers)
}
