//! Adjacency lists.

use std::collections::HashSet;

use statewalk_input::TITLE_ADVICE;

use crate::graph::GraphBuilder;
use crate::{InputError, Source};

/// Whether the last line and most of the first ones, which may be titles, look like `A: B C`.
pub(super) fn is_recognized(source: &Source) -> bool {
    let is_list = |(_, line): (usize, &str)| {
        let parts = line.split_once(':');
        parts.is_some_and(|(name, rest)| {
            !bare(name).contains([',', ';', '"']) && !rest.contains(':')
        })
    };
    let head = source.data_lines().take(10);
    let lists = head.clone().filter(|&line| is_list(line)).count();
    2 * lists > head.count() && source.data_lines().last().is_some_and(is_list)
}

/// Without the blanks and quotes around it.
fn bare(name: &str) -> &str {
    name.trim_matches(|letter: char| letter.is_whitespace() || letter == '"')
}

pub(super) fn read(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    let mut lines = source.data_lines().peekable();
    if let Some((number, title)) = lines.next_if(|(_, line)| !line.contains(':')) {
        graph.note_header(number, title);
    }
    // If a vertex with its own line has a blank in its name, only commas separate neighbors.
    let owners = lines.clone().filter_map(|(_, line)| Some(bare(line.split_once(':')?.0)));
    let long_names: HashSet<_> = owners.filter(|name| name.contains(char::is_whitespace)).collect();
    let has_long_names = !long_names.is_empty();
    let separates = |c: char| c == ',' || c == ';' || (c.is_whitespace() && !has_long_names);
    if let Some((number, first)) = lines.clone().next()
        && let Some(name) = first.strip_suffix(':').map(bare)
        && name.contains(char::is_alphabetic)
        && !lines.clone().skip(1).any(|(_, line)| line.contains(name))
    {
        graph.notes.push(format!("took line {number} for a vertex without edges; {TITLE_ADVICE}"));
    }
    lines.try_for_each(|(number, line)| {
        let mut read_line = || {
            let parts = line.split_once(':');
            let (from, rest) = parts.ok_or_else(|| InputError::new("expected `A: B C ...`"))?;
            graph.add_vertex(bare(from))?;
            let inside = rest.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let rest = bare(inside.filter(|inside| !inside.contains('[')).unwrap_or(rest));
            let is_one_field = has_long_names && !rest.contains([',', ';']);
            if is_one_field && rest.contains(char::is_whitespace) && !long_names.contains(rest) {
                return Err(InputError::new(format!(
                    "`{rest}` may be one name or several, as some names here hold blanks; \
                     put a comma after each neighbor"
                )));
            }
            let mut fields = rest.split([',', ';']).map(bare);
            if !has_long_names
                && rest.contains([',', ';'])
                && let Some(field) = fields.find(|field| field.contains(char::is_whitespace))
            {
                return Err(InputError::new(format!(
                    "`{field}` may be one name, several, or have a weight; give a name with a blank \
                     its own line, and weights in an edge list"
                )));
            }
            let mut neighbors = rest.split(separates).map(bare).filter(|to| !to.is_empty());
            neighbors.try_for_each(|to| graph.add_edge(bare(from), to, None))
        };
        read_line().map_err(|cause| source.error_at(number, cause))
    })
}
