//! MovingAI `.map` files and plain grids.

use super::map::{Map, Terrain};
use crate::{InputError, Source};

impl Map {
    /// Reads rows of terrain letters, with or without the header of a MovingAI `.map` file.
    ///
    /// `.`, `G` and `S` (swamp) are ground, `W` is water, and `#`, `@`, `O` and `T` are blocked.
    /// Letter case, blank lines, and blanks, commas or semicolons between the letters do not matter.
    pub fn parse(source: &Source) -> Result<Self, InputError> {
        let mut lines = source.lines().peekable();
        let mut header = Header::default();
        while let Some(&(number, line)) = lines.peek() {
            if !header.take(line).map_err(|cause| source.error_at(number, cause))? {
                break;
            }
            lines.next();
        }
        let (mut cells, mut width, mut height) = (Vec::new(), header.width, 0);
        for (number, line) in lines {
            let length =
                read_row(line, &mut cells).map_err(|cause| source.error_at(number, cause))?;
            if length == 0 {
                continue;
            }
            let width = *width.get_or_insert(length);
            height += 1;
            if length != width {
                let cause = format!(
                    "the row has {length} cells, but the map is {width} wide; a blank is no cell"
                );
                return Err(source.error_at(number, cause));
            }
            check_side(width.max(height)).map_err(|cause| source.error_at(number, cause))?;
        }
        match (width, header.height) {
            (_, Some(stated)) if stated != height => Err(source
                .error(format_args!("the header says height {stated}, but {height} rows follow"))),
            (Some(width), _) if height > 0 => Ok(Self::new([width as u32, height as u32], &cells)),
            _ => Err(source.error("no map; expected rows of . (free) and # (blocked)")),
        }
    }
}

#[derive(Default)]
struct Header {
    width: Option<usize>,
    height: Option<usize>,
}

impl Header {
    /// Takes in `line` and returns true, if it belongs to a header.
    fn take(&mut self, line: &str) -> Result<bool, String> {
        let (keyword, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let value = value.trim();
        let side = match keyword.to_ascii_lowercase().as_str() {
            "map" if value.is_empty() => return Ok(true),
            "type" if value.eq_ignore_ascii_case("octile") => return Ok(true),
            "type" => return Err(format!("the type of the map must be octile, not {value:?}")),
            "width" => &mut self.width,
            "height" => &mut self.height,
            _ => return Ok(false),
        };
        let length = value
            .parse()
            .map_err(|_| format!("the {keyword} must be a whole number, not {value:?}"))?;
        check_side(length)?;
        match side.replace(length) {
            None => Ok(true),
            Some(_) => Err(format!("the {keyword} is given twice")),
        }
    }
}

fn check_side(length: usize) -> Result<(), String> {
    if length > Map::MAX_SIDE as usize {
        return Err(format!("the limit is {} columns and as many rows", Map::MAX_SIDE));
    }
    Ok(())
}

/// Appends the cells of a row, and returns their number.
fn read_row(line: &str, cells: &mut Vec<Terrain>) -> Result<usize, String> {
    let start = cells.len();
    for letter in line.chars().filter(|&letter| !letter.is_whitespace() && !",;\"".contains(letter))
    {
        cells.push(match letter.to_ascii_uppercase() {
            '.' | 'G' | 'S' => Terrain::Ground,
            'W' => Terrain::Water,
            '#' | '@' | 'O' | 'T' => Terrain::Blocked,
            _ => {
                return Err(format!(
                    "{letter:?} is no terrain; a map has no title, and its rows only . G S (free), \
                     # @ O T (blocked) and W (water)"
                ));
            }
        });
    }
    Ok(cells.len() - start)
}
