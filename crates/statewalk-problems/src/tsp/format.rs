//! TSPLIB `.tsp` and `.atsp` files.

use std::ops::Range;

use statewalk_input::whole;

use super::cities::{Cities, Metric};
use crate::tsplib::{Document, Section};
use crate::{InputError, Source};

/// It keeps every distance within 32 bits.
const MAX_COORDINATE: f64 = 1e9;

impl Cities {
    /// Reads a TSPLIB file of type `TSP` or `ATSP`.
    pub fn parse(source: &Source) -> Result<Self, InputError> {
        let document = Document::scan(source)?;
        let is_directed = match document.word("TYPE") {
            Some((line, kind)) if kind != "TSP" && kind != "ATSP" => {
                return Err(source.error_at(line, format!("the TYPE is {kind}, not TSP or ATSP")));
            }
            kind => kind.is_some_and(|(_, kind)| kind == "ATSP"),
        };
        let mut file = File { source, document, count: 0 };
        let (line, dimension) = file.word("DIMENSION")?;
        file.count = file.number_up_to(Self::MAX_COUNT, "a DIMENSION", (line, &dimension))?;
        let (line, rule) = file.word("EDGE_WEIGHT_TYPE")?;
        let placed = |metric| Ok(Self::at(metric, file.points(metric)?, is_directed));
        let mut cities = match rule.as_str() {
            "EUC_2D" => placed(Metric::Rounded),
            "CEIL_2D" => placed(Metric::RoundedUp),
            "ATT" => placed(Metric::Att),
            "GEO" => placed(Metric::Geographic),
            "EXPLICIT" => {
                Self::from_table(file.table()?, is_directed).map_err(|cause| source.error(cause))
            }
            _ => Err(source.error_at(
                line,
                format!("the EDGE_WEIGHT_TYPE {rule} is not EUC_2D, CEIL_2D, ATT, GEO or EXPLICIT"),
            )),
        }?;
        file.fix_edges(&mut cities)?;
        Ok(cities)
    }
}

struct File<'a> {
    source: &'a Source,
    document: Document<'a>,
    /// The number of cities.
    count: usize,
}

impl File<'_> {
    fn word(&self, key: &str) -> Result<(usize, String), InputError> {
        self.document.word(key).ok_or_else(|| self.source.error(format!("{key} is missing")))
    }

    /// A section that must hold `expected` numbers.
    fn section(&self, name: &str, expected: usize) -> Result<&Section<'_>, InputError> {
        let missing = || self.source.error(format!("{name}_SECTION is missing"));
        let section = self.document.section(name).ok_or_else(missing)?;
        let (found, count) = (section.numbers().count(), self.count);
        if found != expected {
            if let Some((line, text)) =
                section.numbers().find(|(_, text)| text.parse::<f64>().is_err())
            {
                let cause = format!("`{text}` is not a number; only blanks separate numbers here");
                return Err(self.source.error_at(line, cause));
            }
            let cause =
                format!("{name}_SECTION has {found} numbers, but {count} cities need {expected}");
            return Err(self.source.error_at(section.line, cause));
        }
        Ok(section)
    }

    fn number_up_to(
        &self,
        most: usize,
        what: &str,
        (line, text): (usize, &str),
    ) -> Result<usize, InputError> {
        whole(text, 1..=most, format_args!("{what} from 1 to {most}"))
            .map_err(|cause| self.source.error_at(line, cause))
    }

    fn city(&self, number: (usize, &str)) -> Result<u32, InputError> {
        Ok(self.number_up_to(self.count, "a city", number)? as u32 - 1)
    }

    fn points(&self, metric: Metric) -> Result<Vec<[f64; 2]>, InputError> {
        let coordinate = |(line, text): (usize, &str)| match text.parse::<f64>() {
            Ok(value) if value.abs() <= MAX_COORDINATE => {
                Ok(if matches!(metric, Metric::Geographic) { radians(value) } else { value })
            }
            _ => Err(self
                .source
                .error_at(line, format!("expected a coordinate from -1e9 to 1e9, not `{text}`"))),
        };
        let numbers: Vec<_> = self.section("NODE_COORD", 3 * self.count)?.numbers().collect();
        let mut points = vec![None; self.count];
        for &[id, x, y] in numbers.as_chunks().0 {
            if points[self.city(id)? as usize].replace([coordinate(x)?, coordinate(y)?]).is_some() {
                return Err(self.source.error_at(id.0, format!("city {} appears twice", id.1)));
            }
        }
        Ok(points.into_iter().flatten().collect())
    }

    fn table(&self) -> Result<Vec<u32>, InputError> {
        let count = self.count;
        let (line, layout) = self.word("EDGE_WEIGHT_FORMAT")?;
        let columns: fn(usize, usize) -> Range<usize> = match layout.as_str() {
            "FULL_MATRIX" => |_, count| 0..count,
            "UPPER_ROW" | "LOWER_COL" => |row, count| row + 1..count,
            "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => |row, count| row..count,
            "LOWER_ROW" | "UPPER_COL" => |row, _| 0..row,
            "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => |row, _| 0..row + 1,
            _ => {
                let cause = format!("{layout} is not a layout such as FULL_MATRIX or UPPER_ROW");
                return Err(self.source.error_at(line, cause));
            }
        };
        let expected = (0..count).map(|row| columns(row, count).len()).sum();
        let section = self.section("EDGE_WEIGHT", expected)?;
        let cells = (0..count).flat_map(|row| columns(row, count).map(move |column| (row, column)));
        let mut table = vec![0; count * count];
        for ((row, column), (line, text)) in cells.zip(section.numbers()) {
            if row == column {
                continue;
            }
            table[row * count + column] = whole(text, .., "a whole distance from 0 to 4294967295")
                .map_err(|cause| self.source.error_at(line, cause))?;
            if expected < table.len() {
                table[column * count + row] = table[row * count + column];
            }
        }
        Ok(table)
    }

    fn fix_edges(&self, cities: &mut Cities) -> Result<(), InputError> {
        let Some(section) = self.document.section("FIXED_EDGES") else { return Ok(()) };
        let mut numbers: Vec<_> = section.numbers().collect();
        numbers.pop_if(|(_, text)| *text == "-1");
        numbers.chunks(2).try_for_each(|ends| {
            let (a, b) = (self.city(ends[0])?, self.city(ends[ends.len() - 1])?);
            cities.fix_edge(a, b).map_err(|cause| self.source.error_at(ends[0].0, cause))
        })
    }
}

/// Converts an angle written as degrees.minutes.
#[expect(clippy::approx_constant, reason = "the published distances use this value of pi")]
fn radians(angle: f64) -> f64 {
    3.141592 * (angle.trunc() + 5.0 * angle.fract() / 3.0) / 180.0
}
