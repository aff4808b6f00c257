//! The eight rotations and reflections of a full board.
//!
//! The lexicographically least of a placement's images stands for them all.

/// The images of a placement, given as each row's column and as each column's row.
fn images<'a, T: Copy + Into<u32>>(
    columns: &'a [T],
    rows: &'a [T],
) -> impl Iterator<Item = impl Iterator<Item = u32>> {
    let last = columns.len() - 1;
    (0..8).map(move |symmetry| {
        let [transposes, flips, mirrors] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let source = if transposes { rows } else { columns };
        (0..last + 1).map(move |row| {
            let column = source[if flips { last - row } else { row }].into();
            if mirrors { last as u32 - column } else { column }
        })
    })
}

pub(super) fn is_least_image<T: Copy + Into<u32>>(columns: &[T], rows: &[T]) -> bool {
    // The first image is the placement itself.
    images(columns, rows).skip(1).all(|image| image.ge(columns.iter().map(|&column| column.into())))
}

pub(super) fn least_image(columns: &[u32]) -> Vec<u32> {
    let mut rows = vec![0; columns.len()];
    (0..).zip(columns).for_each(|(row, &column)| rows[column as usize] = row);
    images(columns, &rows).map(Iterator::collect).min().unwrap_or_default()
}
