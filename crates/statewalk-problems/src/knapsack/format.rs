//! Pisinger's two formats. An optimum or a selection that a file states is never used.

use super::{Goods, Item};
use crate::{InputError, Source};

/// A line's number and fields.
type Row<'a> = (usize, Vec<&'a str>);

/// Reads the instances of a file in either format. A `#` starts a comment.
///
/// - One instance: `N CAPACITY`, then N lines of `PROFIT WEIGHT`, then perhaps a line of N bits.
/// - Any number, each a name, `n N`, `c CAPACITY`, perhaps `z` and `time` lines, N lines of
///   `INDEX,PROFIT,WEIGHT,BIT` and a line of dashes.
pub fn read_goods(source: &Source) -> Result<Vec<Goods>, InputError> {
    let rows: Vec<Row<'_>> = source
        .lines()
        .map(|(line, text)| (line, fields(text)))
        .filter(|(_, fields)| !fields.is_empty())
        .collect();
    if !rows.iter().take(3).any(|row| value_of("n", row).is_some()) {
        return Ok(vec![read_plain(source, &rows)?]);
    }
    let is_rule = |(_, fields): &Row<'_>| fields.len() == 1 && fields[0].starts_with("--");
    let blocks = rows.split(is_rule).filter(|block| !block.is_empty());
    blocks.map(|block| read_named(source, block)).collect()
}

/// An empty cell between two others is kept, or the columns after it would shift.
fn fields(text: &str) -> Vec<&str> {
    let text = text.split_once('#').map_or(text, |(before, _)| before);
    let is_padding = |letter: char| letter.is_whitespace() || letter == '"';
    let text = text.trim_matches(|letter| is_padding(letter) || ",;".contains(letter));
    let cells = text.split_terminator([',', ';']).flat_map(|cell| {
        let words = cell.split(is_padding).filter(|word| !word.is_empty());
        words.chain(cell.chars().all(is_padding).then_some(""))
    });
    cells.collect()
}

fn value_of<'a>(key: &str, (line, fields): &Row<'a>) -> Option<(usize, &'a str)> {
    (fields.len() == 2 && fields[0].eq_ignore_ascii_case(key)).then(|| (*line, fields[1]))
}

fn is_bit(field: &&str) -> bool {
    matches!(*field, "0" | "1")
}

fn read_plain(source: &Source, rows: &[Row<'_>]) -> Result<Goods, InputError> {
    let ((line, header), mut rows) = rows.split_first().ok_or_else(|| source.error("no items"))?;
    let [count, capacity] = header[..] else {
        return Err(source.error_at(*line, "expected the number of items and the capacity"));
    };
    if let [items @ .., (_, last)] = rows
        && count.parse() == Ok(items.len())
        && last.len() == items.len()
        && last.iter().all(is_bit)
    {
        rows = items;
    }
    let items = rows.iter().map(|(line, fields)| match fields[..] {
        [profit, weight] => Ok((*line, [profit, weight])),
        _ => Err(source.error_at(*line, "expected a profit and a weight, such as `12.5 7`")),
    });
    assemble(source, (*line, count), (*line, capacity), items)
}

fn read_named(source: &Source, block: &[Row<'_>]) -> Result<Goods, InputError> {
    let is_setting = |row| ["n", "c", "z", "time"].iter().any(|key| value_of(key, row).is_some());
    let name = (!is_setting(&block[0])).then(|| block[0].1.join(" "));
    let body = &block[usize::from(name.is_some())..];
    let (settings, rows) = body.split_at(body.iter().take_while(|&row| is_setting(row)).count());
    let setting = |key: &str, meaning: &str| {
        let mut values = settings.iter().filter_map(|row| value_of(key, row));
        values.next().filter(|_| values.next().is_none()).ok_or_else(|| {
            source.error_at(block[0].0, format!("this instance needs one line `{key} {meaning}`"))
        })
    };
    // Where blanks or tabs separate the cells, only its length shows that a row lacks one.
    let has_bits = rows.iter().any(|(_, fields)| fields.len() == 4);
    let items = (1..).zip(rows).map(|(number, (line, fields))| match fields[..] {
        [index, profit, weight, ref rest @ ..]
            if index.parse() == Ok(number)
                && rest.len() == usize::from(has_bits)
                && rest.iter().all(is_bit) =>
        {
            Ok((*line, [profit, weight]))
        }
        _ => Err(source.error_at(*line, format!("expected `{number},PROFIT,WEIGHT,0` or `-----`"))),
    });
    Ok(Goods {
        name,
        ..assemble(source, setting("n", "ITEMS")?, setting("c", "CAPACITY")?, items)?
    })
}

/// Takes texts with their lines, and brings the numbers of each kind to the same decimal places.
fn assemble<'a>(
    source: &Source,
    (count_line, count): (usize, &str),
    (capacity_line, capacity): (usize, &str),
    items: impl Iterator<Item = Result<(usize, [&'a str; 2]), InputError>>,
) -> Result<Goods, InputError> {
    let count: usize = count
        .parse()
        .map_err(|_| source.error_at(count_line, format!("`{count}` is not a number of items")))?;
    let rows = items.collect::<Result<Vec<_>, _>>()?;
    if rows.len() != count {
        let cause = format!("{count} items are announced, but {} follow", rows.len());
        return Err(source.error_at(count_line, cause));
    }
    let most_decimals =
        |column: usize| rows.iter().map(|row| split(row.1[column]).1.len()).max().unwrap_or(0);
    let profit_decimals = most_decimals(0);
    let weight_decimals = most_decimals(1).max(split(capacity).1.len());
    let read = |line, text, decimals| {
        units(text, decimals).map_err(|cause| source.error_at(line, format!("`{text}` {cause}")))
    };
    let items = rows.iter().map(|&(line, [profit, weight])| {
        let profit = read(line, profit, profit_decimals)?;
        Ok(Item { profit, weight: read(line, weight, weight_decimals)? })
    });
    let goods = Goods {
        name: None,
        capacity: read(capacity_line, capacity, weight_decimals)?,
        items: items.collect::<Result<_, InputError>>()?,
        profit_decimals: profit_decimals as u32,
        weight_decimals: weight_decimals as u32,
    };
    goods.check_limits().map_err(|cause| source.error_at(count_line, cause))?;
    Ok(goods)
}

/// The digits before the point, and those after it that matter.
fn split(text: &str) -> (&str, &str) {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    (whole, fraction.trim_end_matches('0'))
}

fn units(text: &str, decimals: usize) -> Result<u64, &'static str> {
    let (whole, fraction) = split(text);
    let digits = whole.bytes().chain(fraction.bytes());
    if matches!(text, "" | ".") || !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return Err("is not a number from 0 up, such as 7 or 12.5");
    }
    let padding = decimals.min(Goods::MAX_DECIMALS as usize + 1).saturating_sub(fraction.len());
    digits
        .chain(std::iter::repeat_n(b'0', padding))
        .try_fold(0u64, |units, digit| units.checked_mul(10)?.checked_add((digit - b'0').into()))
        .ok_or("has more than 18 digits with the decimals that this file uses; round the values")
}
