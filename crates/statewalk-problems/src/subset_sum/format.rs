//! Files that list numbers.

use crate::{InputError, Source};

/// Reads positive whole numbers separated by line breaks, blanks, commas or semicolons. A `#`
/// starts a comment.
///
/// `1,234` might be one number or two, so it is refused.
pub fn read_numbers(source: &Source) -> Result<Vec<u64>, InputError> {
    let mut numbers = Vec::new();
    for (line, text) in source.lines() {
        let text = text.split_once('#').map_or(text, |(before, _)| before);
        for word in text.split(|letter: char| letter.is_whitespace() || letter == ';') {
            let word = word.trim_matches([',', '"']);
            if may_group_thousands(word) {
                let cause = format!(
                    "`{word}` may be one number or several; remove its commas or put blanks after them"
                );
                return Err(source.error_at(line, cause));
            }
            for field in word.split(',').filter(|field| !field.is_empty()) {
                let number = field.trim_matches('"').parse().ok().filter(|&number| number > 0);
                numbers.push(number.ok_or_else(|| {
                    let cause = format!("`{field}` is not a whole number from 1 to {}", u64::MAX);
                    source.error_at(line, cause)
                })?);
            }
        }
    }
    if numbers.is_empty() {
        return Err(source.error("no numbers"));
    }
    Ok(numbers)
}

fn may_group_thousands(word: &str) -> bool {
    word.split_once(',').is_some_and(|(first, rest)| {
        first.len() <= 3 && rest.split(',').all(|group| group.len() == 3)
    })
}
