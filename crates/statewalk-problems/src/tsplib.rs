//! The layout that all TSPLIB files share: `KEY : value` lines, then sections of numbers.

use crate::{InputError, Source};

pub(crate) struct Document<'a> {
    /// The line, key and value of each entry.
    entries: Vec<(usize, String, &'a str)>,
    sections: Vec<Section<'a>>,
}

pub(crate) struct Section<'a> {
    /// In capitals and without `_SECTION`, which some files leave out.
    name: String,
    /// Where its keyword stands.
    pub line: usize,
    lines: Vec<(usize, &'a str)>,
}

/// Whether the text opens a section in TSPLIB's way before its first line of numbers.
pub(crate) fn is_recognized(source: &Source) -> bool {
    let mut header = source.lines().take_while(|(_, line)| !is_numeric(line)).take(1000);
    header.any(|(_, line)| matches!(split_entry(line), (key, "") if key.ends_with("_SECTION")))
}

fn is_numeric(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.'))
}

fn split_entry(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(':').unwrap_or((line, ""));
    (key.trim().to_ascii_uppercase(), value.trim())
}

impl<'a> Document<'a> {
    pub fn scan(source: &'a Source) -> Result<Self, InputError> {
        let mut document = Self { entries: Vec::new(), sections: Vec::new() };
        let mut lines = source.lines().filter(|(_, text)| !text.starts_with('#'));
        for (line, text) in lines.by_ref() {
            if let Some(section) = document.sections.last_mut().filter(|_| is_numeric(text)) {
                section.lines.push((line, text));
                continue;
            }
            let (key, value) = split_entry(text);
            let name = key.strip_suffix("_SECTION").or((key == "FIXED_EDGES").then_some(&key));
            match name {
                _ if key == "EOF" => break,
                Some(name) if document.section(name).is_some() => {
                    return Err(source.error_at(line, format!("{key} appears twice")));
                }
                Some(name) => {
                    let lines = vec![(line, value)];
                    document.sections.push(Section { name: name.into(), line, lines });
                }
                None if text.contains(':') => document.entries.push((line, key, value)),
                None => return Err(source.error_at(line, "expected `KEY : value` or a section")),
            }
        }
        lines.next().map_or(Ok(document), |(line, _)| Err(source.error_at(line, "text after EOF")))
    }

    /// The line of an entry, and the first word of its value in capitals.
    pub fn word(&self, key: &str) -> Option<(usize, String)> {
        let (line, _, value) = self.entries.iter().find(|(_, other, _)| other == key)?;
        Some((*line, value.split_whitespace().next()?.to_ascii_uppercase()))
    }

    pub fn section(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == name)
    }
}

impl<'a> Section<'a> {
    /// The text of each number, with its line. Line breaks have no meaning.
    pub fn numbers(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = self.lines.iter();
        lines.flat_map(|&(line, text)| text.split_whitespace().map(move |number| (line, number)))
    }
}
