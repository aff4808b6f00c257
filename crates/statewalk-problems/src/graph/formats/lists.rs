//! Edge lists and adjacency lists.

use std::collections::HashSet;

use super::rows::{data_lines, for_each_row};
use crate::graph::GraphBuilder;
use crate::{InputError, Source};

pub(super) fn read_edges(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    let mut is_first_row = true;
    for_each_row(source, |fields| {
        let may_be_header = std::mem::take(&mut is_first_row);
        let (from, to, weight) = match *fields {
            [from, to] => (from, to, None),
            [from, to, weight] => (from, to, Some(weight)),
            _ => {
                return Err(InputError::new(format!(
                    "expected an edge, `A B` or `A B WEIGHT`, but found {} field(s); a title must \
                     start with #, and a matrix needs its format named",
                    fields.len()
                )));
            }
        };
        let reads = |a: &str, b: &str| from.eq_ignore_ascii_case(a) && to.eq_ignore_ascii_case(b);
        let names_columns = reads("from", "to") || reads("source", "target");
        // `1,5` and `3km` are mistyped weights, not the names of a column.
        let is_word = |text: &str| !text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let has_word_for_weight =
            weight.is_some_and(|text| is_word(text) && text.parse::<f64>().is_err());
        match (may_be_header, names_columns) {
            (true, true) => Ok(()),
            (true, false) if has_word_for_weight => {
                graph.notes.push(format!("took the row `{}` for a header", fields.join(" ")));
                Ok(())
            }
            (false, true) if weight.is_none() || has_word_for_weight => {
                Err(InputError::new("a header must be the first row; start a title with #"))
            }
            _ => graph.add_edge(from, to, weight.map(str::parse).transpose()?),
        }
    })
}

pub(super) fn read_neighbors(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    // If a vertex with its own line has a blank in its name, only commas separate neighbors.
    let owners = data_lines(source).filter_map(|(_, line)| Some(line.split_once(':')?.0.trim()));
    let long_names: HashSet<_> = owners.filter(|name| name.contains(char::is_whitespace)).collect();
    let has_long_names = !long_names.is_empty();
    let separates = |c: char| c == ',' || c == ';' || (c.is_whitespace() && !has_long_names);
    data_lines(source).try_for_each(|(number, line)| {
        let mut read_line = || {
            let parts = line.split_once(':');
            let (from, rest) = parts.ok_or_else(|| InputError::new("expected `A: B C ...`"))?;
            graph.add_vertex(from.trim())?;
            let rest = rest.trim();
            let is_one_field = has_long_names && !rest.contains([',', ';']);
            if is_one_field && rest.contains(char::is_whitespace) && !long_names.contains(rest) {
                return Err(InputError::new(format!(
                    "`{rest}` may be one name or several, as some names here hold blanks; \
                     put a comma after each neighbor"
                )));
            }
            let mut neighbors = rest.split(separates).map(str::trim).filter(|to| !to.is_empty());
            neighbors.try_for_each(|to| graph.add_edge(from.trim(), to, None))
        };
        read_line().map_err(|cause| source.error_at(number, cause))
    })
}
