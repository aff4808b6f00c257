//! Typed boards, and files with a board on each line.

use super::Board;
use crate::{InputError, Source};

impl Board {
    /// Reads tiles row by row, such as `1 2 0 3`. Rows may be set apart by `/` or line breaks, which
    /// then give the width.
    pub fn parse(text: &str, width: Option<usize>) -> Result<Self, InputError> {
        let rows: Vec<_> = text.split(['/', '\n']).map(parse_numbers).collect::<Result<_, _>>()?;
        Self::from_rows(rows.iter().map(Vec::as_slice), width)
    }

    /// Reads a board from each line, or one board from all lines. Each comes with its line number.
    ///
    /// A board's line may begin with a serial number, as in Korf's instances. A `#` starts a comment.
    pub fn parse_file(
        source: &Source,
        width: Option<usize>,
    ) -> Result<Vec<(usize, Self)>, InputError> {
        let mut rows = Vec::new();
        for (line, text) in source.lines() {
            let text = text.split_once('#').map_or(text, |(before, _)| before);
            let numbers = parse_numbers(text).map_err(|cause| source.error_at(line, cause))?;
            rows.extend((!numbers.is_empty()).then_some((line, numbers)));
        }
        let (first_line, first) = rows.first().ok_or_else(|| source.error("no board"))?;
        // Every board has a gap, so a lone gap means a lone board.
        let gaps = rows.iter().flat_map(|(_, row)| row).filter(|&&tile| tile == 0).count();
        if rows.len() > 1 && gaps == 1 {
            let board = Self::from_rows(rows.iter().map(|(_, row)| &row[..]), width);
            return Ok(vec![(
                *first_line,
                board.map_err(|cause| source.error_at(*first_line, cause))?,
            )]);
        }
        let boards = rows.iter().map(|&(line, ref row)| {
            let (found, expected) = (row.len(), first.len());
            if found != expected {
                let cause = format!("{found} numbers, but line {first_line} has {expected}");
                return Err(source.error_at(line, cause));
            }
            let is_board = |cells: usize| match width {
                Some(width) => cells.is_multiple_of(width),
                None => cells.isqrt().pow(2) == cells,
            };
            let is_numbered = !is_board(found) && is_board(found - 1);
            let board = Self::new(&row[usize::from(is_numbered)..], width);
            Ok((line, board.map_err(|cause| source.error_at(line, cause))?))
        });
        boards.collect()
    }

    fn from_rows<'a>(
        rows: impl Iterator<Item = &'a [usize]>,
        width: Option<usize>,
    ) -> Result<Self, InputError> {
        let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
        let [first, _, ..] = rows[..] else {
            return Self::new(&rows.concat(), width);
        };
        let width = width.unwrap_or(first.len());
        match (1..).zip(&rows).find(|(_, row)| row.len() != width) {
            Some((number, row)) => Err(InputError::new(format_args!(
                "row {number} of the board has {} cells, but the width is {width}",
                row.len()
            ))),
            None => Self::new(&rows.concat(), Some(width)),
        }
    }
}

fn parse_numbers(text: &str) -> Result<Vec<usize>, InputError> {
    let fields = text.split(|letter: char| letter.is_whitespace() || ",;|[]\"".contains(letter));
    let numbers = fields.filter(|field| !field.is_empty()).map(|field| {
        field.parse().map_err(|_| {
            InputError::new(format_args!(
                "expected a tile, or 0 for the gap, found \"{field:.20}\""
            ))
        })
    });
    numbers.collect()
}
