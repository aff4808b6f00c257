//! Rows of numbers, between blanks, commas, semicolons or bars.

use std::fmt::Display;
use std::ops::RangeBounds;

use crate::comments::{SEPARATORS, before_comment, is_between_cells, is_padding};
use crate::number::{doubtful_point, groups_thousands};
use crate::{InputError, Source, TITLE_ADVICE, is_spreadsheet_error, may_be_one_number, whole};

/// Cells that stand for a number, so that a line that starts with one is no title.
const PLACEHOLDERS: [&str; 10] =
    ["nan", "na", "n/a", "inf", "-inf", "infinity", "null", "none", "-", "?"];

/// A line of a file of numbers.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    /// The number of the line, from 1.
    pub line: usize,
    /// The line without its comment.
    pub text: &'a str,
    source: &'a Source,
    is_first: bool,
}

impl Source {
    /// The rows below the [`titles`](Self::titles). Any `#` starts a comment.
    ///
    /// A row with an empty cell, or with a mark that may be part of a number, is an error. Empty
    /// cells may end a row, and start it if they start all rows.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'_>, InputError>> {
        let mut first = None;
        let rows = self.all_rows().skip_while(Row::is_title).map(move |row| {
            let top = *first.get_or_insert(row);
            let row = Row { is_first: row.line == top.line, ..row };
            row.check_cells(&top).map(|()| row)
        });
        self.check_points().err().map(Err).into_iter().chain(rows)
    }

    /// The first lines, as long as they have no digit: a title, or the names of columns.
    pub fn titles(&self) -> impl Iterator<Item = Row<'_>> {
        self.all_rows().take_while(Row::is_title)
    }

    /// Refuses `1.200` in a file with semicolons, which spreadsheets use where a point marks
    /// thousands, unless another number shows that it marks decimals.
    pub fn check_points(&self) -> Result<(), InputError> {
        if !self.text().contains(';') || !self.data_lines().any(|(_, text)| text.contains(';')) {
            return Ok(());
        }
        let cells = self.all_rows().flat_map(|row| row.cells().map(move |cell| (row.line, cell)));
        let mut pointed =
            cells.filter(|(_, cell)| cell.contains('.') && cell.parse::<f64>().is_ok()).peekable();
        let Some(&(line, first)) = pointed.peek() else { return Ok(()) };
        if pointed.all(|(_, cell)| groups_thousands(cell, |mark| mark == '.')) {
            return Err(self.error_at(line, doubtful_point(first)));
        }
        Ok(())
    }

    fn all_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.data_lines().map(|(line, text)| Row {
            line,
            text: before_comment(text, |_, _| true),
            source: self,
            is_first: false,
        });
        rows.filter(|row| row.cells().next().is_some())
    }
}

impl<'a> Row<'a> {
    /// The cells, of which there is at least one.
    pub fn cells(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.text.split(is_between_cells).filter(|cell| !cell.is_empty())
    }

    /// The cells, if there are exactly `N`.
    pub fn exactly<const N: usize>(&self) -> Option<[&'a str; N]> {
        let mut cells = self.cells();
        let found = std::array::from_fn(|_| cells.next().unwrap_or_default());
        (cells.next().is_none() && !found.contains(&"")).then_some(found)
    }

    /// Reads `cell` with [`whole`], and gives an error this row's place.
    pub fn whole<T: TryFrom<i128> + PartialOrd>(
        &self,
        cell: &str,
        range: impl RangeBounds<T>,
        what: impl Display,
    ) -> Result<T, InputError> {
        whole(cell, range, what).map_err(|cause| self.error(cause))
    }

    /// An error about this row, with advice if it may be a title.
    pub fn error(&self, cause: impl Display) -> InputError {
        let text = self.text.trim_start_matches(is_between_cells);
        if self.is_first && text.starts_with(char::is_alphabetic) {
            return self.source.error_at(self.line, format_args!("{cause}; {TITLE_ADVICE}"));
        }
        self.source.error_at(self.line, cause)
    }

    /// Refuses a row such as `1,200`, for files in which a line may hold one number or several.
    pub fn check_is_no_single_number(&self) -> Result<(), InputError> {
        let word = self.text.trim_matches(is_between_cells);
        if may_be_one_number(word) { Err(self.doubt(word)) } else { Ok(()) }
    }

    fn doubt(&self, word: &str) -> InputError {
        self.error(format_args!(
            "`{word}` may be one number or several; write one like 1200 or 1.5, and several like 1, 200"
        ))
    }

    fn is_title(&self) -> bool {
        let first = self.cells().next().unwrap_or_default();
        !self.text.contains(char::is_numeric)
            && !is_spreadsheet_error(first)
            && !PLACEHOLDERS.iter().any(|word| first.eq_ignore_ascii_case(word))
    }

    /// The number of empty cells at the start.
    fn indent(&self) -> usize {
        let margin = self.text.chars().take_while(|&letter| is_between_cells(letter));
        margin.filter(|letter| SEPARATORS.contains(letter)).count()
    }

    fn check_cells(&self, top: &Self) -> Result<(), InputError> {
        let text = self.text.trim_matches(is_between_cells);
        if self.indent() < top.indent() {
            return Err(top.error("a cell is empty"));
        }
        if self.indent() > top.indent()
            || text.split(SEPARATORS).any(|cell| cell.chars().all(is_padding))
        {
            return Err(self.error("a cell is empty"));
        }
        if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'.' | b'-')) {
            return Ok(());
        }
        // Where something else separates cells too, a comma or a blank may lie inside a number.
        let is_other = |letter: char| letter.is_whitespace() || ";|".contains(letter);
        let is_mixed = text.contains(is_other);
        let parts = self.text.split('"').zip([false, true].into_iter().cycle());
        let with_comma = (parts.filter(|&(_, is_quoted)| is_quoted || is_mixed))
            .flat_map(|(part, _)| part.split(is_other))
            .map(|word| word.trim_matches(','))
            .find(|word| may_be_one_number(word));
        let mut cells = text.split([',', ';', '|', '\t', '"']).map(str::trim);
        let with_blank = || cells.find(|cell| groups_thousands(cell, char::is_whitespace));
        with_comma.or_else(with_blank).map_or(Ok(()), |word| Err(self.doubt(word)))
    }
}
