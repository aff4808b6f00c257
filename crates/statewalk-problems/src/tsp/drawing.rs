//! The trip as a list of cities, numbered from 1 as in its file.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{RoundTrips, Step};
use crate::sequence::Sequence;

const CITIES_IN_A_LINE: usize = 12;

impl Describe for RoundTrips {
    fn write_move(&self, step: &Step, out: &mut String) -> fmt::Result {
        match *step {
            Step::Keep([from, to]) => write!(out, "keep({}, {})", from + 1, to + 1),
            Step::Drop([from, to]) => write!(out, "drop({}, {})", from + 1, to + 1),
            Step::Go(city) => write!(out, "go({})", city + 1),
        }
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        Sequence(|| solution.end().cities().iter().map(|city| city + 1))
    }

    fn picture(&self) -> Option<Picture> {
        let setting = json!({ "places": self.cities.on_a_map() });
        Some(Picture { script: include_str!("picture.js"), setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let trip = solution.end();
        for (place, city) in (1..).zip(trip.cities()) {
            let gap = if place % CITIES_IN_A_LINE == 0 { '\n' } else { ' ' };
            write!(out, "{} ->{gap}", city + 1)?;
        }
        writeln!(out, "1 (distance {})", trip.length)
    }
}
