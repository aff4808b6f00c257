//! MovingAI `.scen` files.

use std::sync::Arc;

use super::{Map, Route};
use crate::{InputError, Source};

const COLUMNS: &str = "bucket map width height start_x start_y goal_x goal_y length";

/// Enough for any path with blanks in it.
const MAX_FIELDS: usize = 1000;

/// The trips of a MovingAI `.scen` file, which all share one map.
#[derive(Debug, Clone)]
pub struct Scenario {
    /// The trips, in the order of the file.
    pub trips: Vec<Trip>,
    /// The name that the file has for its map, without folders.
    pub map_name: String,
}

/// One line of a [`Scenario`].
#[derive(Debug, Clone)]
pub struct Trip {
    /// The number of the line, from 1.
    pub line: usize,
    /// The problem that it poses.
    pub route: Route,
}

impl Scenario {
    /// Reads every trip and checks it against `map`.
    ///
    /// The buckets and the stated lengths, which assume 8 neighbors, play no part in a search.
    pub fn parse(source: &Source, map: impl Into<Arc<Map>>) -> Result<Self, InputError> {
        let map = map.into();
        let mut lines = source.data_lines().peekable();
        if let Some((number, line)) =
            lines.next_if(|(_, line)| line.to_ascii_lowercase().starts_with("version"))
            && line["version".len()..].trim().parse() != Ok(1.0)
        {
            return Err(source.error_at(number, format_args!("expected version 1, not {line:?}")));
        }
        let (mut trips, mut map_name) = (Vec::new(), None);
        for (line, text) in lines {
            let (name, route) =
                read_trip(text, &map).map_err(|cause| source.error_at(line, cause))?;
            let first = map_name.get_or_insert_with(|| name.clone());
            if !name.eq_ignore_ascii_case(first) {
                let cause = format!("this trip is on {name}, but those above are on {first}");
                return Err(source.error_at(line, cause));
            }
            trips.push(Trip { line, route });
        }
        let map_name = map_name
            .ok_or_else(|| source.error(format_args!("no trips; expected lines of {COLUMNS}")))?;
        Ok(Self { trips, map_name })
    }
}

/// The name of a line's map, and its route.
fn read_trip(line: &str, map: &Arc<Map>) -> Result<(String, Route), InputError> {
    let fields: Vec<_> = line.split_whitespace().take(MAX_FIELDS).collect();
    // The path may hold blanks, so the numbers are found from the end.
    let [bucket, _, .., width, height, from_x, from_y, to_x, to_y, length] = fields[..] else {
        return Err(InputError::new(format_args!(
            "expected 9 fields between tabs or blanks ({COLUMNS}), but found {}",
            fields.len()
        )));
    };
    whole("bucket", bucket)?;
    if length.parse::<f64>().is_err() {
        return Err(InputError::new(format_args!("the length must be a number, not {length:?}")));
    }
    let size @ [width, height] = [whole("width", width)?, whole("height", height)?];
    if size != map.size() {
        let [map_width, map_height] = map.size();
        return Err(InputError::new(format_args!(
            "the trip is on a map {width} wide and {height} high, \
             but the given one is {map_width} wide and {map_height} high"
        )));
    }
    let from = [whole("start_x", from_x)?, whole("start_y", from_y)?];
    let to = [whole("goal_x", to_x)?, whole("goal_y", to_y)?];
    let path = fields[1..fields.len() - 7].join(" ");
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    Ok((name.to_owned(), Route::new(Arc::clone(map), from, to)?))
}

fn whole(column: &str, field: &str) -> Result<u32, InputError> {
    field.parse().map_err(|_| {
        InputError::new(format_args!("the {column} must be a whole number from 0, not {field:?}"))
    })
}
