//! A good selection, found without search.

use super::Item;

/// Takes each item in turn if it fits, and makes the one exchange that gains the most.
pub(super) fn select(items: &[Item], capacity: u64) -> Vec<bool> {
    let (mut is_taken, mut room) = (vec![false; items.len()], capacity);
    let mut selections = Vec::new();
    for (place, item) in items.iter().enumerate() {
        if item.weight <= room {
            (is_taken[place], room) = (true, room - item.weight);
        } else if selections.is_empty() {
            // Before small items fill the gap, one exchange may fill it better.
            selections.push(exchange(items, is_taken.clone(), room));
        }
    }
    selections.push(exchange(items, is_taken, room));
    let profit = |is_taken: &Vec<bool>| -> u64 {
        items.iter().zip(is_taken).map(|(item, &is_taken)| item.profit * u64::from(is_taken)).sum()
    };
    selections.into_iter().max_by_key(profit).unwrap_or_default()
}

/// Swaps one taken item for one that is not, if that fits and gains.
fn exchange(items: &[Item], mut is_taken: Vec<bool>, room: u64) -> Vec<bool> {
    let (inside, mut outside): (Vec<_>, Vec<_>) =
        (0..items.len()).partition(|&place| is_taken[place]);
    // Only items worth more than all lighter ones are candidates, so the heaviest that fits is best.
    outside.sort_unstable_by_key(|&place| items[place].weight);
    outside.dedup_by(|heavier, lighter| items[*heavier].profit <= items[*lighter].profit);
    let exchanges = inside.into_iter().filter_map(|old| {
        let fitting = outside.partition_point(|&new| items[new].weight <= room + items[old].weight);
        let new = *outside[..fitting].last()?;
        Some((items[new].profit.checked_sub(items[old].profit)?, old, new))
    });
    if let Some((_, old, new)) = exchanges.max() {
        is_taken.swap(old, new);
    }
    is_taken
}
