//! Round trips, against trying every order of the cities.

use std::time::Duration;

use statewalk::{Objective, Search};
use statewalk_problems::Source;
use statewalk_problems::tsp::{Cities, RoundTrips, Wanted};

/// A trip as its sorted legs, which is the same for its reverse unless the cities are directed.
type Legs = Vec<[u32; 2]>;

fn legs(cities: &Cities, order: &[u32]) -> Legs {
    let leg = |(&a, &b): (&u32, &u32)| if cities.is_directed() || a < b { [a, b] } else { [b, a] };
    let mut legs: Legs = order.iter().zip(order.iter().cycle().skip(1)).map(leg).collect();
    legs.sort();
    legs
}

fn length(cities: &Cities, legs: &Legs) -> i64 {
    legs.iter().map(|&[a, b]| i64::from(cities.distance(a, b))).sum()
}

fn every_trip(cities: &Cities) -> Vec<Legs> {
    let mut orders = vec![vec![0]];
    for city in 1..cities.count() {
        let insertions = |order: Vec<u32>| {
            (1..=city).map(move |place| [&order[..place], &[city as u32], &order[place..]].concat())
        };
        orders = orders.into_iter().flat_map(insertions).collect();
    }
    let mut trips: Vec<_> = orders.iter().map(|order| legs(cities, order)).collect();
    trips.sort();
    trips.dedup();
    trips
}

fn random_cities(random: &mut fastrand::Rng, count: usize) -> Cities {
    let (is_directed, most) = (random.bool(), random.choice([1, 3, 100, u32::MAX]).unwrap());
    let mut table: Vec<u32> = (0..count * count).map(|_| random.u32(..=most)).collect();
    for cell in (0..count * count).filter(|_| !is_directed) {
        table[cell] = table[cell % count * count + cell / count];
    }
    Cities::from_table(table, is_directed).unwrap()
}

/// Cities on a small grid of streets, where exchanges often shorten a trip and often tie.
fn on_streets(random: &mut fastrand::Rng, count: usize) -> Cities {
    let places: Vec<_> = (0..count).map(|_| [random.u32(..9), random.u32(..9)]).collect();
    let row = |a: [u32; 2]| places.iter().map(move |b| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]));
    Cities::from_table(places.iter().copied().flat_map(row).collect(), false).unwrap()
}

fn listed(cities: &Cities, search: Search<'_, RoundTrips>) -> Vec<Legs> {
    let solutions = search.solutions().unwrap();
    let mut trips: Vec<_> =
        solutions.map(|trip| legs(cities, trip.unwrap().end().cities())).collect();
    trips.sort();
    trips
}

#[test]
fn finds_exactly_the_trips_and_the_shortest() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..400 {
        let mut cities = random_cities(&mut random, round % 8 + 1);
        let mut trips = every_trip(&cities);
        for _ in 0..random.choice([0, 0, 2, 20]).unwrap() {
            let [a, b] = [(); 2].map(|()| random.u32(..cities.count() as u32));
            let has_edge = |trip: &Legs| trip.contains(&[a.min(b), a.max(b)]);
            let is_possible = a != b && !cities.is_directed() && trips.iter().any(has_edge);
            assert_eq!(cities.fix_edge(a, b).is_ok(), is_possible);
            trips.retain(|trip| !is_possible || has_edge(trip));
        }
        let [every, all, one] = [Wanted::Every, Wanted::AllShortest, Wanted::OneShortest]
            .map(|wanted| RoundTrips::new(cities.clone(), wanted));
        assert_eq!(listed(&cities, Search::new(&every)), trips);
        let least = trips.iter().map(|trip| length(&cities, trip)).min().unwrap();
        trips.retain(|trip| length(&cities, trip) == least);
        assert_eq!(listed(&cities, Search::new(&all).only_best()), trips);
        for problem in [every, one] {
            let best = Search::new(&problem).best().unwrap().proved().unwrap().unwrap();
            assert!(trips.contains(&legs(&cities, best.end().cities())));
        }
    }
}

/// The least length and how many directed trips have it, by dynamic programming over sets of cities.
fn shortest_by_subsets(cities: &Cities) -> (i64, u64) {
    let count = cities.count();
    let mut best = vec![vec![(i64::MAX / 2, 0); count]; 1 << count];
    best[0][0] = (0, 1);
    for set in 0..1 << count {
        for (from, to) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            if set >> to & 1 == 0 {
                let (length, ways) = best[set][from];
                let length = length + i64::from(cities.distance(from as u32, to as u32));
                let known = &mut best[set | 1 << to][to];
                if length <= known.0 {
                    *known = (length, ways + if length == known.0 { known.1 } else { 0 });
                }
            }
        }
    }
    best[(1 << count) - 1][0]
}

#[test]
fn counts_the_shortest_of_more_cities_on_threads() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..90 {
        let cities =
            if round < 60 { random_cities(&mut random, 11) } else { on_streets(&mut random, 12) };
        let (least, ways) = shortest_by_subsets(&cities);
        let ways = if cities.is_directed() { ways } else { ways / 2 };
        let one = RoundTrips::new(cities.clone(), Wanted::OneShortest);
        assert_eq!(Search::new(&one).best().unwrap().objective, Some(Objective::Whole(least)));
        let all = RoundTrips::new(cities, Wanted::AllShortest);
        let count = Search::new(&all).threads(2).only_best().count().unwrap();
        assert_eq!(count.proved().unwrap(), ways.into());
    }
}

fn parse(text: &str) -> Result<Cities, String> {
    Cities::parse(&Source::new("trip", text)).map_err(|cause| cause.to_string())
}

#[test]
fn a_stopped_search_has_a_trip_and_a_valid_bound() {
    let points: String = (0..900)
        .map(|at| format!("{} {} {}\n", at + 1, at * 47 % 900 / 30 * 10, at * 47 % 30 * 10))
        .collect();
    let grid =
        parse(&format!("DIMENSION: 900\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{points}"));
    for time in [0, 5, 100].map(Duration::from_millis) {
        let problem = RoundTrips::new(grid.clone().unwrap(), Wanted::OneShortest);
        let report = Search::new(&problem).time_limit(time).best().unwrap();
        assert!(report.bound.unwrap().to_f64() <= 9000.0);
        assert!(report.objective.unwrap().to_f64() < 3.0 * 9000.0);
        assert_eq!(report.answer.unwrap().end().cities().len(), 900);
    }
}

#[test]
fn reads_each_rule_and_layout() {
    for (rule, distance) in [("EUC_2D", 1), ("ceil_2d", 2), ("ATT", 1), ("GEO", 149)] {
        let text = format!(
            "TYPE : TSP (mine)\r\nDIMENSION:2\nEDGE_WEIGHT_TYPE: {rule}\nNODE_COORD_SECTION\n2 -1.2e0 0\n1 0 0\n EOF\n\n"
        );
        assert_eq!(parse(&text).unwrap().distance(0, 1), distance, "{rule}");
    }
    for (layout, numbers) in [
        ("FULL_MATRIX", "9999 1 2 1\n-1 3 2 3 0"),
        ("UPPER_ROW", "1 2 3"),
        ("LOWER_ROW", "1 2 3"),
        ("UPPER_DIAG_ROW", "0 1 2 0 3 0"),
        ("LOWER_DIAG_ROW", "0 1 0 2 3 0"),
    ] {
        let text = format!(
            "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\nEDGE_WEIGHT_SECTION\n{numbers}"
        );
        let cities = parse(&text).unwrap();
        let table: Vec<_> = (0..9).map(|cell| cities.distance(cell / 3, cell % 3)).collect();
        assert_eq!(table, [0, 1, 2, 1, 0, 3, 2, 3, 0], "{layout}");
    }
}

#[test]
fn names_the_line_and_cause_of_a_fault() {
    let good = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: ATT\nFIXED_EDGES_SECTION\n1 2\n-1\nNODE_COORD_SECTION\n1 0 0\n2 5 5";
    assert!(parse(good).is_ok());
    for (old, new, message) in [
        (": 2", ": 0", "trip:1: `0` is not a DIMENSION from 1"),
        ("2 5 5", "2,5,5", "trip:8: `2,5,5` is not a number"),
        (": 2", ": 3", "trip:6: NODE_COORD_SECTION has 6 numbers, but 3 cities need 9"),
        ("ATT", "XRAY1", "trip:2: the EDGE_WEIGHT_TYPE XRAY1"),
        ("1 2", "1", "trip:4: a fixed edge must join two"),
        ("2 5 5", "1 5 5", "trip:8: city 1 appears twice"),
        ("5 5", "5 nan", "trip:8: expected a coordinate"),
    ] {
        let error = parse(&good.replace(old, new)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(Cities::from_table(vec![0, 1, 2, 0], false).is_err());
}
