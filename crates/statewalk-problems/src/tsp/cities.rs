//! Cities and the distances between them.

use crate::InputError;

/// Up to this many cities, distances between coordinates are worked out once and kept.
const MAX_TABULATED: usize = 512;

/// The distances between cities, which are numbered from 0, and the edges that a trip must use.
#[derive(Debug, Clone)]
pub struct Cities {
    count: usize,
    /// All distances, row by row, or nothing if they are worked out from `places`.
    table: Vec<u32>,
    places: Option<(Metric, Vec<[f64; 2]>)>,
    is_directed: bool,
    /// For each city, the other ends of its fixed edges.
    partners: Vec<Vec<u32>>,
}

/// TSPLIB's rules for the distance between two pairs of coordinates.
#[derive(Debug, Clone, Copy)]
pub(super) enum Metric {
    Rounded,
    RoundedUp,
    Att,
    Geographic,
}

impl Metric {
    fn between(self, a: [f64; 2], b: [f64; 2]) -> u32 {
        let square = (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2);
        let length = match self {
            Self::Rounded => square.sqrt() + 0.5,
            Self::RoundedUp => square.sqrt().ceil(),
            Self::Att => (square / 10.0).sqrt().ceil(),
            Self::Geographic => {
                let [q1, q2, q3] = [a[1] - b[1], a[0] - b[0], a[0] + b[0]].map(f64::cos);
                let cosine = 0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3);
                6378.388 * cosine.clamp(-1.0, 1.0).acos() + 1.0
            }
        };
        length as u32
    }
}

impl Cities {
    /// The most cities.
    pub const MAX_COUNT: usize = 100_000;

    /// Cities with the distance from `a` to `b` at `table[a * count + b]`. The diagonal is ignored.
    ///
    /// Unless `is_directed`, the table must be symmetric, and a trip is the same as its reverse.
    pub fn from_table(mut table: Vec<u32>, is_directed: bool) -> Result<Self, InputError> {
        let count = table.len().isqrt();
        if count * count != table.len() || !(1..=Self::MAX_COUNT).contains(&count) {
            let most = Self::MAX_COUNT;
            return Err(InputError::new(format!("expected a square table of 1 to {most} rows")));
        }
        for a in 0..count {
            table[a * count + a] = 0;
            let is_uneven =
                |&b: &usize| !is_directed && table[a * count + b] != table[b * count + a];
            if let Some(b) = (0..a).find(is_uneven) {
                let (a, b) = (a + 1, b + 1);
                return Err(InputError::new(format!(
                    "the distance from {a} to {b} differs from the way back, which needs TYPE: ATSP"
                )));
            }
        }
        Ok(Self { count, table, places: None, is_directed, partners: vec![Vec::new(); count] })
    }

    /// Cities at `points`, which are in radians if they are geographic.
    pub(super) fn at(metric: Metric, points: Vec<[f64; 2]>, is_directed: bool) -> Self {
        let count = points.len();
        let (places, partners) = (Some((metric, points)), vec![Vec::new(); count]);
        let mut cities = Self { count, table: Vec::new(), places, is_directed, partners };
        if count <= MAX_TABULATED {
            let pairs = cities.all().flat_map(|a| (0..count as u32).map(move |b| (a, b)));
            cities.table = pairs.map(|(a, b)| cities.distance(a, b)).collect();
        }
        cities
    }

    /// Allows only the trips that use the edge between `a` and `b`.
    ///
    /// Fails if the cities are directed, or no trip could use it with the edges fixed before.
    pub fn fix_edge(&mut self, a: u32, b: u32) -> Result<(), InputError> {
        if self.is_directed {
            return Err(InputError::new("edges can be fixed only where distances are symmetric"));
        }
        if a == b || a.max(b) as usize >= self.count {
            return Err(InputError::new("a fixed edge must join two different cities"));
        }
        if self.partners(a).contains(&b) {
            return Ok(());
        }
        // Walking from both ends at once takes only as long as the shorter chain.
        let closes_early = || {
            let ends = self.chain(a).zip(self.chain(b)).enumerate().last();
            ends.is_some_and(|(edges, (end, _))| end == b && edges + 1 < self.count)
        };
        if self.partners(a).len() == 2 || self.partners(b).len() == 2 || closes_early() {
            return Err(InputError::new("no round trip can use all the fixed edges"));
        }
        self.partners[a as usize].push(b);
        self.partners[b as usize].push(a);
        Ok(())
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether a trip differs from its reverse.
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// The distance from one city to another.
    #[inline]
    pub fn distance(&self, from: u32, to: u32) -> u32 {
        let (from, to) = (from as usize, to as usize);
        match &self.places {
            Some(_) if from == to => 0,
            Some((metric, points)) if self.table.is_empty() => {
                metric.between(points[from], points[to])
            }
            _ => self.table[from * self.count + to],
        }
    }

    /// Their coordinates, to the east and to the north, if they have any.
    pub(super) fn on_a_map(&self) -> Option<Vec<[f64; 2]>> {
        let (metric, points) = self.places.as_ref()?;
        let turn =
            |&[a, b]: &[f64; 2]| if let Metric::Geographic = metric { [b, a] } else { [a, b] };
        Some(points.iter().map(turn).collect())
    }

    pub(super) fn all(&self) -> std::ops::Range<u32> {
        0..self.count as u32
    }

    pub(super) fn partners(&self, city: u32) -> &[u32] {
        &self.partners[city as usize]
    }

    /// `first` and the cities that fixed edges lead to from it, one way.
    pub(super) fn chain(&self, first: u32) -> impl Iterator<Item = u32> {
        let steps = std::iter::successors(Some((first, first)), move |&(before, city)| {
            let next = self.partners(city).iter().find(|&&next| next != before && next != first)?;
            Some((city, *next))
        });
        steps.map(|(_, city)| city)
    }

    /// The length of the round trip through `order`.
    pub(super) fn length(&self, order: &[u32]) -> i64 {
        let legs = order.iter().zip(order.iter().cycle().skip(1));
        legs.map(|(&from, &to)| i64::from(self.distance(from, to))).sum()
    }

    /// The cities up one strip of the map and down the next: a fair trip for almost no work.
    pub(super) fn in_strips(&self) -> Vec<u32> {
        let mut order: Vec<u32> = self.all().collect();
        self.sort_along(0, &mut order);
        for (number, strip) in order.chunks_mut((3 * self.count).isqrt()).enumerate() {
            self.sort_along(1, strip);
            if number % 2 == 1 {
                strip.reverse();
            }
        }
        order
    }

    fn sort_along(&self, axis: usize, cities: &mut [u32]) {
        if let Some((_, points)) = &self.places {
            cities.sort_by(|&a, &b| points[a as usize][axis].total_cmp(&points[b as usize][axis]));
        }
    }

    /// For each city, the `wanted` cities with the shortest way to it, nearest first.
    /// The lists that there is no time for are empty.
    pub(super) fn nearest(&self, wanted: usize, is_over: &dyn Fn() -> bool) -> Vec<Vec<u32>> {
        let mut sweep: Vec<u32> = self.all().collect();
        self.sort_along(0, &mut sweep);
        // No city farther along the sweep is nearer than this.
        let separation = |a: u32, b: u32| match &self.places {
            Some((metric, points)) => {
                metric.between([points[a as usize][0], 0.0], [points[b as usize][0], 0.0])
            }
            None => 0,
        };
        let mut lists = vec![Vec::new(); self.count];
        for (place, &city) in sweep.iter().enumerate().take_while(|_| !is_over()) {
            let mut found: Vec<(u32, u32)> = Vec::new();
            let sides: [&mut dyn Iterator<Item = &u32>; 2] =
                [&mut sweep[place + 1..].iter(), &mut sweep[..place].iter().rev()];
            for side in sides {
                for &other in side {
                    if found.get(wanted - 1).is_some_and(|last| separation(other, city) >= last.0) {
                        break;
                    }
                    let distance = self.distance(other, city);
                    found.insert(
                        found.partition_point(|near| near.0 <= distance),
                        (distance, other),
                    );
                    found.truncate(wanted);
                }
            }
            lists[city as usize] = found.into_iter().map(|(_, other)| other).collect();
        }
        lists
    }
}
