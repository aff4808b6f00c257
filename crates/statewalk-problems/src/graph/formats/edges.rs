//! Edge lists, with the titles and headers above them.

use std::borrow::Cow;

use statewalk_input::{TITLE_ADVICE, is_spreadsheet_error};

use super::rows::{Row, rows};
use crate::graph::GraphBuilder;
use crate::{InputError, Source};

/// The most rows that are taken for titles and a header.
const MAX_HEAD: usize = 10;

const END_NAMES: [[&str; 2]; 3] = [["from", "to"], ["source", "target"], ["src", "dst"]];
const WEIGHT_NAMES: [&str; 4] = ["weight", "cost", "distance", "length"];
const ARROWS: [&str; 8] = ["-", "--", "->", "-->", "=>", "<->", "→", "—"];
const INDEX_NAMES: [&str; 3] = ["", "id", "index"];

type Fields<'a> = [Cow<'a, str>];

/// Where the parts of an edge stand in a row of at most `width` fields.
struct Columns {
    ends: [usize; 2],
    weight: Option<usize>,
    width: usize,
}

pub(super) fn read(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    source.check_points()?;
    let mut body = rows(source);
    let head: Vec<_> = body.by_ref().take(MAX_HEAD).collect();
    let (above, below) = head.split_at(count_titles(source, &head));
    let mut columns = Columns { ends: [0, 1], weight: Some(2), width: 3 };
    for (line, fields) in above {
        if let Some(ends) = named_ends(fields) {
            let sample = below.first().map_or(&[][..], |(_, fields)| fields);
            columns = Columns::named(fields, ends, sample, &mut graph.notes)
                .map_err(|cause| source.error_at(*line, cause))?;
        } else if fields.len() == 3 && starts_with_no_end(fields) {
            let cause =
                "the header does not say which columns are the ends; call them `from` and `to`";
            return Err(source.error_at(*line, cause));
        } else {
            graph.note_header(*line, &fields.join(" "));
        }
    }
    let mut count = 0;
    for (line, fields) in below.iter().cloned().chain(body) {
        columns.add_edge(&fields, graph).map_err(|cause| source.error_at(line, cause))?;
        count += 1;
    }
    if above.is_empty()
        && let Some((line, fields)) = below.first()
        && let [vertices, edges] = &fields[..]
        && edges.parse() == Ok(count - 1)
        && vertices.parse().is_ok_and(|vertices: usize| graph.name_count().abs_diff(vertices) <= 1)
    {
        graph.notes.push(format!(
            "took line {line} for an edge; if it counts the vertices and edges, start it with #"
        ));
    }
    Ok(())
}

/// How many of the first rows are titles or a header.
fn count_titles(source: &Source, head: &[Row<'_>]) -> usize {
    let has_number = |fields: &Fields<'_>| {
        fields.iter().flat_map(|field| field.split_whitespace()).any(|word| !is_word(word))
    };
    let wordy = head.iter().take_while(|(_, fields)| !has_number(fields)).count();
    if let Some(header) = head.iter().position(|(_, fields)| named_ends(fields).is_some()) {
        let is_title = |(_, fields): &Row<'_>| {
            let has_gap = fields.iter().any(|field| field.is_empty());
            let is_no_edge = has_gap || fields.len() != head[header].1.len();
            fields.len() == 1 || (is_no_edge && !has_number(fields))
        };
        if head[..header].iter().all(is_title) {
            return header + 1;
        }
    }
    let joins_numbers =
        |(_, fields): Row<'_>| fields.iter().take(2).all(|end| end.parse::<u64>().is_ok());
    if (1..head.len()).contains(&wordy) && rows(source).skip(wordy).all(joins_numbers) {
        return wordy;
    }
    let titles = head[..wordy].iter().take_while(|(_, fields)| fields.len() == 1).count();
    let is_header = |(_, row): &Row<'_>| {
        row.len() == 3
            && is_word(&row[2])
            && !row[2].starts_with('#')
            && !ARROWS.contains(&&*row[1])
    };
    let has_header = head.get(titles).is_some_and(is_header);
    titles + usize::from(has_header)
}

/// Whether a header's first column is called as a weight or a row's number is, and its last is not.
fn starts_with_no_end(header: &Fields<'_>) -> bool {
    let mut first_names = WEIGHT_NAMES.iter().chain(&INDEX_NAMES);
    first_names.any(|name| header[0].eq_ignore_ascii_case(name))
        && !WEIGHT_NAMES.iter().any(|name| header[2].eq_ignore_ascii_case(name))
}

/// Refuses an end that is a piece of some other notation.
fn check_end(end: &str) -> Result<(), InputError> {
    let is_unclosed = |&[open, close]: &[char; 2]| end.starts_with(open) && !end.contains(close);
    let cause = match end {
        _ if is_spreadsheet_error(end) => "is a spreadsheet's error, not a vertex",
        _ if [['(', ')'], ['[', ']'], ['{', '}']].iter().any(is_unclosed) => {
            "opens a bracket that it does not close; write an edge as `A B` or `A,B`"
        }
        _ => return Ok(()),
    };
    Err(InputError::new(format!("`{end:.60}` {cause}")))
}

/// `1,5`, `$5` and `3km` are mistyped weights, not the names of a column.
fn is_word(text: &str) -> bool {
    !text
        .trim_start_matches(['$', '€', '£', '¥', '~'])
        .starts_with(|first: char| first.is_numeric() || "-−".contains(first))
        && !is_spreadsheet_error(text)
        && text.parse::<f64>().is_err()
}

fn position(fields: &Fields<'_>, name: &str) -> Option<usize> {
    fields.iter().position(|field| field.eq_ignore_ascii_case(name))
}

/// The columns of an edge's ends, if `fields` is a header that names them.
fn named_ends(fields: &Fields<'_>) -> Option<[usize; 2]> {
    let ends = END_NAMES
        .iter()
        .find_map(|[from, to]| Some([position(fields, from)?, position(fields, to)?]))?;
    // `source target 5` is an edge.
    fields.iter().all(|field| is_word(field)).then_some(ends)
}

impl Columns {
    /// Follows a `header`. Where its names leave the weight open, the `sample` row decides.
    fn named(
        header: &Fields<'_>,
        ends: [usize; 2],
        sample: &Fields<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        if header.len() == 2 {
            return Ok(Self { ends, weight: Some(2), width: 3 });
        }
        let others = || (0..header.len()).filter(|column| !ends.contains(column));
        let is_named = |column: usize, names: &[&str]| {
            names.iter().any(|name| header[column].eq_ignore_ascii_case(name))
        };
        let mut weights: Vec<_> = others().filter(|&at| is_named(at, &WEIGHT_NAMES)).collect();
        if weights.is_empty() {
            weights.extend(others().filter(|&at| !is_named(at, &INDEX_NAMES)));
        }
        let names = |columns: &[usize]| {
            columns.iter().map(|&at| format!("`{:.30}`", header[at])).collect::<Vec<_>>().join(", ")
        };
        if weights.len() > 1 {
            let named = position(header, "weight");
            let holds_word = |at: usize| sample.get(at).is_some_and(|field| is_word(field));
            weights.retain(|&at| named.map_or(!holds_word(at), |named| at == named));
        }
        if weights.len() > 1 {
            return Err(InputError::new(format!(
                "any of the columns {} may hold the weights; call one `weight`, or remove them",
                names(&weights)
            )));
        }
        let ignored: Vec<_> = others().filter(|column| !weights.contains(column)).collect();
        if !ignored.is_empty() {
            notes.push(format!("ignored the column(s) {}", names(&ignored)));
        }
        Ok(Self { ends, weight: weights.pop(), width: header.len() })
    }

    fn add_edge(&self, fields: &Fields<'_>, graph: &mut GraphBuilder) -> Result<(), InputError> {
        if let [_, arrow, _, ..] = fields
            && self.ends[1] == 1
            && ARROWS.contains(&&**arrow)
        {
            return Err(InputError::new(format!("write an edge as `A B`, without `{arrow}`")));
        }
        let ([Some(from), Some(to)], true) =
            (self.ends.map(|column| fields.get(column)), fields.len() <= self.width)
        else {
            let cause = if fields.len() > self.width {
                "more columns need a header with `from` and `to`, and a matrix needs its format named"
            } else {
                "an end is missing"
            };
            return Err(InputError::new(format!(
                "expected an edge, `A B` or `A B WEIGHT`: {cause}; {TITLE_ADVICE}"
            )));
        };
        check_end(from).and(check_end(to))?;
        if named_ends(fields).is_some() {
            return Err(InputError::new(
                "a header must stand above all edges; start a title with #",
            ));
        }
        let weight = self.weight.and_then(|column| fields.get(column));
        let weight = weight.filter(|text| !text.is_empty()).map(|text| text.parse());
        graph.add_edge(from, to, weight.transpose()?)
    }
}
