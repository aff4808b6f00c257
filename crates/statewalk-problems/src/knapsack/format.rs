//! Pisinger's two formats. An optimum or a selection that a file states is never used.

use std::iter::Peekable;

use statewalk_input::{Decimal, Row};

use super::{Goods, Item};
use crate::{InputError, Source};

/// Reads the instances of a file in either format. A `#` starts a comment.
///
/// - One instance: `N CAPACITY`, then N lines of `PROFIT WEIGHT`, then perhaps a line of N bits.
/// - Any number, each a name, `n N`, `c CAPACITY`, perhaps `z` and `time` lines, N lines of
///   `INDEX,PROFIT,WEIGHT,BIT` and a line of dashes.
pub fn read_goods(source: &Source) -> Result<Vec<Goods>, InputError> {
    if !source.rows().take(4).flatten().any(|row| value_of("n", &row).is_some()) {
        return Ok(vec![read_plain(source)?]);
    }
    let (mut rows, mut title) = (source.rows().peekable(), source.titles().last());
    let mut instances = Vec::new();
    while let Some(first) = rows.peek().cloned().transpose()? {
        if is_rule(&first) {
            rows.next();
            continue;
        }
        let name = take_if(&mut rows, |row| !is_setting(row)).or(title.take());
        title = None;
        let goods = read_named(&name.unwrap_or(first), &mut rows)?;
        let name = name.map(|row| row.cells().collect::<Vec<_>>().join(" "));
        instances.push(Goods { name, ..goods });
    }
    Ok(instances)
}

fn take_if<'a>(
    rows: &mut Peekable<impl Iterator<Item = Result<Row<'a>, InputError>>>,
    is_wanted: impl Fn(&Row<'a>) -> bool,
) -> Option<Row<'a>> {
    rows.next_if(|row| row.as_ref().is_ok_and(is_wanted))?.ok()
}

fn value_of<'a>(key: &str, row: &Row<'a>) -> Option<&'a str> {
    row.exactly().and_then(|[name, value]| name.eq_ignore_ascii_case(key).then_some(value))
}

fn is_setting(row: &Row<'_>) -> bool {
    ["n", "c", "z", "time"].iter().any(|key| value_of(key, row).is_some())
}

fn is_rule(row: &Row<'_>) -> bool {
    row.exactly().is_some_and(|[cell]| cell.starts_with("--"))
}

fn is_bit(cell: &str) -> bool {
    statewalk_input::whole(cell, 0..=1, "a bit").is_ok()
}

fn read_plain(source: &Source) -> Result<Goods, InputError> {
    let is_swapped = |title: &Row<'_>| {
        let first = title.exactly().map(|[first, _]| first.to_lowercase());
        first.is_some_and(|first| first.starts_with("weight") || first.starts_with("capacity"))
    };
    if let Some(title) = source.titles().find(is_swapped) {
        return Err(title.error("the columns must be `N CAPACITY`, and below it `PROFIT WEIGHT`"));
    }
    let mut rows = source.rows().peekable();
    let header = rows.next().ok_or_else(|| source.error("no items"))??;
    let [count, capacity] = cells(&header, "the number of items and the capacity")?;
    let mut list = List::new((header, count), (header, capacity))?;
    while let Some(row) = rows.next().transpose()? {
        let is_selection = list.is_full()
            && rows.peek().is_none()
            && row.cells().count() == list.count
            && row.cells().all(is_bit);
        if !is_selection {
            list.push(&row, cells(&row, "a profit and a weight, such as `12.5 7`")?)?;
        }
    }
    list.finish()
}

fn cells<'a, const N: usize>(row: &Row<'a>, what: &str) -> Result<[&'a str; N], InputError> {
    row.exactly().ok_or_else(|| {
        row.error(format_args!("expected {what}, but found {} cell(s)", row.cells().count()))
    })
}

fn read_named<'a>(
    first: &Row<'a>,
    rows: &mut Peekable<impl Iterator<Item = Result<Row<'a>, InputError>>>,
) -> Result<Goods, InputError> {
    let settings: Vec<_> = std::iter::from_fn(|| take_if(rows, is_setting)).collect();
    let setting = |key: &str, meaning: &str| {
        let mut values = settings.iter().filter_map(|row| Some((*row, value_of(key, row)?)));
        let value = values.next().filter(|_| values.next().is_none());
        value.ok_or_else(|| first.error(format!("this instance needs one line `{key} {meaning}`")))
    };
    let mut list = List::new(setting("n", "ITEMS")?, setting("c", "CAPACITY")?)?;
    // Where blanks or tabs separate the cells, only its length shows that a row lacks one.
    let mut shortest: Option<Row<'_>> = None;
    let mut has_bits = false;
    while let Some(row) = rows.next().transpose()?.filter(|row| !is_rule(row)) {
        let number = list.goods.items.len() + 1;
        let [index, profit, weight] = if let Some(cells) = row.exactly() {
            shortest.get_or_insert(row);
            cells
        } else {
            let what = format!("`{number},PROFIT,WEIGHT,0` or `-----`");
            let [index, profit, weight, bit] = cells(&row, &what)?;
            row.whole(bit, 0..=1, "0 or 1")?;
            has_bits = true;
            [index, profit, weight]
        };
        if let Some(short) = shortest.filter(|_| has_bits) {
            return Err(short.error("this row has 3 cells, but another has 4"));
        }
        row.whole(index, number..=number, format_args!("the next index, {number}"))?;
        list.push(&row, [profit, weight])?;
    }
    list.finish()
}

/// Goods as they are read, with the numbers of each kind at the most decimal places seen so far.
struct List<'a> {
    goods: Goods,
    count: usize,
    count_row: Row<'a>,
}

impl<'a> List<'a> {
    fn new(
        (count_row, count): (Row<'a>, &str),
        (capacity_row, capacity): (Row<'a>, &str),
    ) -> Result<Self, InputError> {
        let most = Goods::MAX_ITEMS;
        let count =
            count_row.whole(count, ..=most, format_args!("a number of items up to {most}"))?;
        let mut goods = Goods::default();
        goods.capacity = units(&capacity_row, capacity, &mut goods.weight_decimals, [])?;
        Ok(Self { goods, count, count_row })
    }

    fn is_full(&self) -> bool {
        self.goods.items.len() == self.count
    }

    fn push(&mut self, row: &Row<'_>, [profit, weight]: [&str; 2]) -> Result<(), InputError> {
        if self.is_full() {
            let (count, line) = (self.count, self.count_row.line);
            return Err(row.error(format!("line {line} announces {count} items, but more follow")));
        }
        let Goods { items, capacity, profit_decimals, weight_decimals, .. } = &mut self.goods;
        let profits = items.iter_mut().map(|item| &mut item.profit);
        let profit = units(row, profit, profit_decimals, profits)?;
        let weights = items.iter_mut().map(|item| &mut item.weight).chain([capacity]);
        let weight = units(row, weight, weight_decimals, weights)?;
        items.push(Item { profit, weight });
        Ok(())
    }

    fn finish(self) -> Result<Goods, InputError> {
        let (count, found) = (self.count, self.goods.items.len());
        if found != count {
            let cause = format!("{count} items are announced, but {found} follow");
            return Err(self.count_row.error(cause));
        }
        self.goods.check_limits().map_err(|cause| self.count_row.error(cause))?;
        Ok(self.goods)
    }
}

/// Reads `text` in units of `decimals` places. If it has more, they and the `earlier` values grow.
fn units<'v>(
    row: &Row<'_>,
    text: &str,
    decimals: &mut u32,
    earlier: impl IntoIterator<Item = &'v mut u64>,
) -> Result<u64, InputError> {
    let what = "a number from 0 up, such as 7 or 12.5";
    let Decimal { units, places } = Decimal::parse(text, what).map_err(|cause| row.error(cause))?;
    if units < 0 {
        return Err(row.error(format_args!("`{text}` is not {what}")));
    }
    let scaled = |units: i128, more_places: u32| {
        let factor = 10u64.checked_pow(more_places).filter(|_| places <= Goods::MAX_DECIMALS);
        factor.and_then(|factor| factor.checked_mul(units.try_into().ok()?)).ok_or_else(|| {
            row.error(format_args!(
                "`{text}` has more than 18 digits with the decimals that this file uses; round the values"
            ))
        })
    };
    if places > *decimals {
        for value in earlier {
            *value = scaled((*value).into(), places - *decimals)?;
        }
        *decimals = places;
    }
    scaled(units, *decimals - places)
}
