//! Graph files as people write them.

use statewalk_problems::graph::{Format, Graph, Weights};
use statewalk_problems::{InputError, Source};

fn parse(text: &str) -> Result<Graph, InputError> {
    Graph::parse(&Source::new("file", text), None, false)
}

#[test]
fn every_spelling_gives_the_same_graph() {
    let expected = Graph::from_edges([(1, 2), (2, 3)], false);
    for text in [
        "c a path\r\np edge 3 3\r\ne 1 2\r\ne 2 1\r\ne  2 3",
        "NAME : path\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n 1 2\n 3 2\n-1\nEOF\n",
        "DIMENSION: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n2 1 3 -1\n-1\n",
        "# a path\n3 2\n\n1\t2\n",
        "Source,Target\n\"1\", 2,\n,,\n2,3\n",
        "from;to\n1;2\n2;3\n",
        "1\t2\n2\t3\n",
        "2: 1, 3\n3:\n",
    ] {
        assert_eq!(parse(text), expected, "{text}");
    }
}

#[test]
fn names_may_hold_blanks_and_commas() {
    for text in ["\"Paris, TX\",New York\n", "\"Paris, TX\"  \"New York\"\n"] {
        assert_eq!(parse(text), Graph::from_edges([("Paris, TX", "New York")], false));
    }
}

#[test]
fn weights_keep_the_least_and_share_one_type() {
    let weights = |text| parse(text).unwrap().weights().clone();
    assert_eq!(weights("a b km\na b 5\nb a 3\n"), Weights::Whole(vec![3, 3]));
    assert_eq!(weights("a b 5\nb c 0.5\n"), Weights::Decimal(vec![5.0, 5.0, 0.5, 0.5]));
    let matrix = Graph::parse(&Source::new("file", "0 7\n0 0\n"), Some(Format::Matrix), true);
    assert_eq!(matrix.unwrap().weights(), &Weights::Whole(vec![7]));
}

#[test]
fn a_loop_is_dropped_with_a_note() {
    let graph = parse("a a\na b\n").unwrap();
    assert_eq!(graph.neighbors(0), [1]);
    assert_eq!(graph.notes(), ["dropped the loop at vertex a"]);
}

#[test]
fn errors_name_the_line_and_cause() {
    for (text, expected) in [
        ("", "file: the graph has no vertices"),
        ("p edge 3 1\n\ne 1 4", "file:3: `4` is not a vertex"),
        ("p edge 99999999999 1", "file:1: too many vertices"),
        ("a b 1\nb c", "file:2: some edges have a weight"),
        ("a;b;1,5", "file:1: the weight `1,5` is not a number"),
        ("a b 9223372036854775808", "file:1: the weight `9223372036854775808` is too large"),
        ("a b 1\nb c NaN", "file:2: a weight must be a finite"),
        ("New York: a b", "file:1: `a b` may be one name or several"),
        ("Roads\na,b", "file:1: expected an edge"),
        ("DIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n3\n-1", "file:4: an edge has only one end"),
        ("TYPE: TSP\nNODE_COORD_SECTION\n1 0 0", "file:1: a graph needs the TYPE HCP"),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
