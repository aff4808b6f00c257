//! Lines of fields, separated by blanks or as CSV.

use crate::{InputError, Source};

/// The lines that are neither empty rows nor comments, which start with `#` or `%`.
pub(super) fn data_lines(source: &Source) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_empty_row = |line: &str| line.chars().all(|c| matches!(c, ',' | ';' | '"'));
    source.lines().filter(move |(_, line)| !line.starts_with(['#', '%']) && !is_empty_row(line))
}

/// Shows `visit` the fields of each data line, and gives its errors their place in the file.
pub(super) fn for_each_row(
    source: &Source,
    mut visit: impl FnMut(&[&str]) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let lines = data_lines(source);
    // The last line is asked, because the first may be a title.
    let last = lines.clone().last().map_or("", |(_, line)| line);
    let unquoted: String = last.split('"').step_by(2).collect();
    let separates = |&separator: &u8| match separator {
        b'\t' => lines.clone().all(|(_, line)| line.contains('\t') && !line.contains("\t\t")),
        _ => unquoted.contains(char::from(separator)),
    };
    let separator = b"\t;|,".iter().copied().find(separates);
    let mut csv = csv::ReaderBuilder::new()
        .delimiter(separator.unwrap_or(b' '))
        .has_headers(false)
        .flexible(true)
        .from_reader(std::io::Cursor::new(&b""[..]));
    let mut record = csv::StringRecord::new();
    for (number, line) in lines {
        let mut fields: Vec<&str>;
        if separator.is_none() && !line.contains('"') {
            fields = line.split_whitespace().collect();
        } else {
            // One line at a time, so that a stray quote cannot swallow the rows below it.
            *csv.get_mut() = std::io::Cursor::new(line.as_bytes());
            csv.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new())
                .and_then(|()| csv.read_record(&mut record))
                .map_err(|cause| source.error_at(number, cause))?;
            fields = record.iter().map(|field| field.trim().trim_matches('"')).collect();
            fields.retain(|field| separator.is_some() || !field.is_empty());
            while fields.pop_if(|field| field.is_empty()).is_some() {}
        }
        if !fields.is_empty() {
            visit(&fields).map_err(|cause| source.error_at(number, cause))?;
        }
    }
    Ok(())
}
