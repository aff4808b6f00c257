//! Files of game ids, and plain grids of numbers.

use super::Dominosa;
use crate::{InputError, Source};

impl Dominosa {
    /// Reads game ids such as `1:001011`, one a line, or one grid of numbers.
    ///
    /// Each puzzle comes with the number of its first line. An id has the highest number, a colon
    /// and the cells row by row, with numbers above 9 in square brackets.
    pub fn parse(source: &Source) -> Result<Vec<(usize, Self)>, InputError> {
        if !source.text().contains(':') {
            return Ok(vec![parse_grid(source)?]);
        }
        let puzzles = source.lines().map(|(line, id)| {
            Ok((line, parse_id(id).map_err(|cause| source.error_at(line, cause))?))
        });
        puzzles.collect()
    }
}

fn parse_number(text: &str) -> Result<u32, InputError> {
    let limit = Dominosa::MAX_NUMBER;
    let number = text.trim().parse().ok().filter(|&number| number <= limit);
    number.ok_or_else(|| {
        InputError::new(format!("expected a number from 0 to {limit}, found \"{text:.20}\""))
    })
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
        numbers.push(number);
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
    for (line, text) in source.lines() {
        let fields = text.split([' ', '\t', '\u{a0}', ',', ';']).filter(|field| !field.is_empty());
        let mut fields: Vec<_> = fields.map(|field| field.trim_matches('"')).collect();
        if let [digits] = fields[..] {
            fields = digits.split_inclusive(|_| true).collect();
        }
        if fields.is_empty() {
            continue;
        }
        for field in &fields {
            numbers.push(parse_number(field).map_err(|cause| source.error_at(line, cause))?);
        }
        let (found, (_, width)) = (fields.len(), *first_row.get_or_insert((line, fields.len())));
        if found != width {
            let cause = format!("this row has {found} numbers, but the first has {width}");
            return Err(source.error_at(line, cause));
        }
    }
    let (line, width) = first_row.ok_or_else(|| source.error("no game id and no grid"))?;
    Ok((line, Dominosa::new(width, numbers).map_err(|cause| source.error_at(line, cause))?))
}
