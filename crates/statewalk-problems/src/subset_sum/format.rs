//! Files that list numbers.

use super::SubsetSum;
use crate::{InputError, Source};

/// Reads positive whole numbers separated by line breaks, blanks, commas or semicolons. A `#`
/// starts a comment.
///
/// `1,234` and `12,50` might be one number or two, so they are refused. So are rows that may each
/// begin with their own number.
pub fn read_numbers(source: &Source) -> Result<Vec<u64>, InputError> {
    let (mut numbers, mut has_only_pairs) = (Vec::new(), true);
    for row in source.rows() {
        let row = row?;
        has_only_pairs &= row.exactly::<2>().is_some();
        row.check_is_no_single_number()?;
        for cell in row.cells() {
            numbers.push(row.whole(cell, 1.., "a whole number from 1 to 2^64 - 1")?);
            SubsetSum::check_count(numbers.len()).map_err(|cause| row.error(cause))?;
        }
    }
    if numbers.is_empty() {
        return Err(source.error("no numbers"));
    }
    let is_numbered = numbers.iter().step_by(2).zip(1..).all(|(&first, row)| first == row);
    if has_only_pairs && is_numbered && numbers.len() > 2 {
        return Err(source.error(
            "the first column may number the rows; remove it or, if it counts, put each number on its own line",
        ));
    }
    Ok(numbers)
}
