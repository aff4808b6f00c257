//! Lines of names, separated by blanks or as CSV.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use statewalk_input::may_be_one_number;

use crate::Source;

/// A line's number and fields. Empty fields at the end are left out, but one always remains.
pub(super) type Row<'a> = (usize, Vec<Cow<'a, str>>);

/// More fields than this are of no use, so a long line costs no memory.
const MAX_FIELDS: usize = 1000;

/// The fields of each data line.
pub(super) fn rows(source: &Source) -> impl Iterator<Item = Row<'_>> {
    let separator = separator(source);
    let mut csv = csv::ReaderBuilder::new()
        .delimiter(separator.map_or(b' ', |separator| separator as u8))
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(&b""[..]));
    let mut record = csv::StringRecord::new();
    let rows = source.data_lines().map(move |(number, line)| {
        let mut fields: Vec<Cow<'_, str>> = match separator {
            _ if line.contains('"') => {
                // One line at a time, so that a stray quote cannot swallow the rows below it.
                *csv.get_mut() = Cursor::new(line.as_bytes());
                csv.seek_raw(SeekFrom::Start(0), csv::Position::new())
                    .and_then(|()| csv.read_record(&mut record))
                    .expect("a string has no read errors and is UTF-8");
                let fields = record.iter().map(|field| field.trim().trim_matches('"'));
                let fields = fields.filter(|field| separator.is_some() || !field.is_empty());
                fields.take(MAX_FIELDS).map(|field| field.to_owned().into()).collect()
            }
            Some(separator) if separator != '\t' || line.contains('\t') => {
                line.split(separator).take(MAX_FIELDS).map(|field| field.trim().into()).collect()
            }
            _ => line.split_whitespace().take(MAX_FIELDS).map(Cow::from).collect(),
        };
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        (number, fields)
    });
    rows.filter(|(_, fields)| !fields.is_empty())
}

/// What separates the fields, unless blanks do. The last line is asked, as the first may be a title.
fn separator(source: &Source) -> Option<char> {
    let lines = source.data_lines().map(|(_, line)| line);
    let last = lines.clone().last()?;
    let unquoted: String = last.split('"').step_by(2).collect();
    let comma_is_in_weight = || {
        let words: Vec<_> = unquoted.split_whitespace().take(4).collect();
        matches!(words[..], [from, to, weight]
            if !from.contains(',') && !to.contains(',') && may_be_one_number(weight))
    };
    ['\t', ';', '|', ','].into_iter().find(|&separator| {
        unquoted.contains(separator)
            && match separator {
                '\t' => (lines.clone().skip_while(|line| !line.contains('\t')))
                    .all(|line| line.contains('\t') && !line.contains("\t\t")),
                ',' => !comma_is_in_weight(),
                _ => true,
            }
    })
}
