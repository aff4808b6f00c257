//! Typed boards, and files with a board on each line.

use statewalk_input::whole;

use super::Board;
use crate::{InputError, Source};

impl Board {
    /// Reads tiles row by row, such as `1 2 0 3`. Rows may be set apart by `/` or line breaks, which
    /// then give the width.
    pub fn parse(text: &str, width: Option<usize>) -> Result<Self, InputError> {
        let separates = |letter: char| letter.is_whitespace() || ",;|\"".contains(letter);
        let rows = text.split(['/', '\n']).map(|row| parse_tiles(row.split(separates)));
        let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
        Self::from_rows(rows.iter().map(Vec::as_slice), width)
    }

    /// Reads a board from each line, or one board from all lines. Each comes with its line number.
    ///
    /// A board's line may begin with a serial number, as in Korf's instances. A `#` starts a comment.
    pub fn parse_file(
        source: &Source,
        width: Option<usize>,
    ) -> Result<Vec<(usize, Self)>, InputError> {
        let rows = source.rows().map(|row| {
            let row = row?;
            Ok((row.line, parse_tiles(row.cells()).map_err(|cause| row.error(cause))?))
        });
        let mut rows = rows.filter(|row| !matches!(row, Ok((_, tiles)) if tiles.is_empty()));
        let head: Vec<_> = rows.by_ref().take(Self::MAX_CELLS + 1).collect::<Result<_, _>>()?;
        let (first_line, first) = head.first().ok_or_else(|| source.error("no board"))?;
        // Every board has a gap, so a lone gap means a lone board.
        let gaps = head.iter().flat_map(|(_, row)| row).filter(|&&tile| tile == 0).count();
        if head.len() > 1 && gaps == 1 {
            let board = Self::from_rows(head.iter().map(|(_, row)| &row[..]), width);
            return Ok(vec![(
                *first_line,
                board.map_err(|cause| source.error_at(*first_line, cause))?,
            )]);
        }
        let boards = head.iter().cloned().map(Ok).chain(rows).map(|row| {
            let (line, row) = row?;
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

fn parse_tiles<'a>(cells: impl Iterator<Item = &'a str>) -> Result<Vec<usize>, InputError> {
    let cells = cells.flat_map(|cell| cell.split(['[', ']'])).filter(|cell| !cell.is_empty());
    // One more may be a serial number.
    let most = Board::MAX_CELLS;
    let tiles = cells.enumerate().map(|(position, cell)| match position > most {
        true => Err(InputError::new(format_args!("a board has at most {most} cells"))),
        false => whole(cell, .., "a tile, or 0 for the gap"),
    });
    tiles.collect()
}
