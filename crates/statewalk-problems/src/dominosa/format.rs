//! Files of game ids, and plain grids of numbers.

use statewalk_input::whole;

use super::Dominosa;
use crate::{InputError, Source};

const MAX_CELLS: usize = (Dominosa::MAX_NUMBER as usize + 1) * (Dominosa::MAX_NUMBER as usize + 2);

impl Dominosa {
    /// Reads game ids such as `1:001011`, one a line, or one grid of numbers.
    ///
    /// Each puzzle comes with the number of its first line. An id has the highest number, a colon
    /// and the cells row by row, with numbers above 9 in square brackets.
    pub fn parse(source: &Source) -> Result<Vec<(usize, Self)>, InputError> {
        if !source.rows().next().transpose()?.is_some_and(|row| row.text.contains(':')) {
            return Ok(vec![parse_grid(source)?]);
        }
        let puzzles = source.rows().map(|row| {
            let row = row?;
            let id = row.text.trim_matches(['"', ',', ';']);
            Ok((row.line, parse_id(id).map_err(|cause| row.error(cause))?))
        });
        puzzles.collect()
    }
}

fn parse_number(text: &str) -> Result<u32, InputError> {
    let limit = Dominosa::MAX_NUMBER;
    whole(text.trim(), ..=limit, format_args!("a number from 0 to {limit}"))
}

fn push(numbers: &mut Vec<u32>, number: u32) -> Result<(), InputError> {
    if numbers.len() == MAX_CELLS {
        return Err(InputError::new(format!("the limit is {MAX_CELLS} cells")));
    }
    numbers.push(number);
    Ok(())
}

fn parse_id(id: &str) -> Result<Dominosa, InputError> {
    let (highest, cells) =
        id.split_once(':').ok_or_else(|| InputError::new("expected a game id, N:CELLS"))?;
    let highest = parse_number(highest)?;
    let mut numbers = Vec::new();
    let mut rest = cells.trim_start();
    while let Some(first) = rest.chars().next() {
        let text;
        (text, rest) = match rest.strip_prefix('[') {
            Some(inside) => inside.split_once(']').ok_or_else(|| InputError::new("[ has no ]"))?,
            None => rest.split_at(first.len_utf8()),
        };
        let number = parse_number(text)?;
        if number > highest {
            return Err(InputError::new(format!("{number} is above the id's highest, {highest}")));
        }
        push(&mut numbers, number)?;
    }
    let width = highest as usize + 2;
    let (needed, found) = (width * (width - 1), numbers.len());
    if found != needed {
        return Err(InputError::new(format!("expected {needed} cells, found {found}")));
    }
    Dominosa::new(width, numbers)
}

fn parse_grid(source: &Source) -> Result<(usize, Dominosa), InputError> {
    let mut numbers = Vec::new();
    let mut first_row = None;
    for row in source.rows() {
        let row = row?;
        let before = numbers.len();
        let mut add = |cell| push(&mut numbers, parse_number(cell)?);
        match row.exactly() {
            Some([digits]) => digits.split_inclusive(|_| true).try_for_each(&mut add),
            None => row.cells().try_for_each(&mut add),
        }
        .map_err(|cause| row.error(cause))?;
        let found = numbers.len() - before;
        let (_, width) = *first_row.get_or_insert((row.line, found));
        if found != width {
            let cause = format!("this row has {found} numbers, but the first has {width}");
            return Err(row.error(cause));
        }
    }
    let (line, width) = first_row.ok_or_else(|| source.error("no game id and no grid"))?;
    Ok((line, Dominosa::new(width, numbers).map_err(|cause| source.error_at(line, cause))?))
}
