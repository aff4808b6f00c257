//! The lines of a file that hold no data.

use crate::Source;

/// The end of a message about a line that stands where a title would.
pub const TITLE_ADVICE: &str = "if this line is a title, start it with #";

/// What stands between the cells of a row, beside blanks.
pub(crate) const SEPARATORS: [char; 3] = [',', ';', '|'];

/// Whether `text` starts with a cell such as `#N/A`, which would pass for a comment.
pub fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!"];
    text.strip_prefix('#').is_some_and(|rest| errors.iter().any(|error| rest.starts_with(error)))
}

pub(crate) fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter == '"'
}

pub(crate) fn is_between_cells(letter: char) -> bool {
    is_padding(letter) || SEPARATORS.contains(&letter)
}

/// `line` up to its first `#` for which `starts_comment`, given the text before and after it.
pub(crate) fn before_comment(line: &str, starts_comment: impl Fn(&str, &str) -> bool) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| line.split_at(at));
    marks
        .find(|(before, rest)| !is_spreadsheet_error(rest) && starts_comment(before, &rest[1..]))
        .map_or(line, |(before, _)| before.trim_end())
}

impl Source {
    /// The [`lines`](Self::lines) without comments, empty rows, Markdown's fences and Excel's `sep=`.
    ///
    /// A comment is a line that starts with `#` or `%`, or the rest of one from a `#` between
    /// blanks. Any other `#` may be part of a name, as may all on a line with quotes.
    pub fn data_lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let lines = self.lines().map(|(number, line)| {
            let has_quotes = line.contains('"');
            let stands_alone = |before: &str, after: &str| {
                before.ends_with(char::is_whitespace)
                    && after.chars().next().is_none_or(char::is_whitespace)
            };
            let starts_comment = |before: &str, after: &str| {
                before.is_empty() || (!has_quotes && stands_alone(before, after))
            };
            (number, before_comment(line, starts_comment))
        });
        lines.filter(|(_, line)| {
            let is_markup = line.starts_with("```") || (line.starts_with("sep=") && line.len() < 6);
            !(line.starts_with('%') || is_markup || line.chars().all(is_between_cells))
        })
    }
}
