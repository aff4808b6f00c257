//! Mistakes in files of JSON.

use statewalk_problems::{InputError, Source};

/// The error for `cause`, which is on this `line` of `source`.
pub fn mistake(source: &Source, line: usize, cause: &serde_json::Error) -> InputError {
    let own_line = format!(" at line {} column ", cause.line());
    source.error_at(line, cause.to_string().replace(&own_line, " at column "))
}
