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
        "\"2\": [1, 3]\n",
        "2: 1 3 # the middle\n",
        "sep=;\ntarget;source\n2;1\n3;2\n",
        "```csv\n1,2 # first\n\u{feff}2,3\n```\n",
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
fn titles_and_spare_columns_are_left_out_with_a_note() {
    for (text, note) in [
        ("Roads,,\n,,\nfrom,to\n1,2\n2,3", "took line 1, `Roads`, for a header"),
        ("Roads\n1\t2\n2\t3", "took line 1, `Roads`, for a header"),
        ("node1 node2\n1 2\n2 3", "took line 1, `node1 node2`, for a header"),
        ("My roads\n1: 2\n2: 3", "took line 1, `My roads`, for a header"),
        ("id,from,to\n7,1,2\n8,2,3", "ignored the column(s) `id`"),
    ] {
        let graph = parse(text).unwrap();
        assert_eq!((graph.vertex_count(), graph.neighbors(1)), (3, &[0, 2][..]), "{text}");
        assert_eq!((graph.weights(), graph.notes()), (&Weights::None, &[note.to_owned()][..]));
    }
}

#[test]
fn a_header_says_which_column_is_which() {
    for text in ["km,to,from,remark\n5,b,a,new", "Source,Target,Id,Lanes,Weight\na,b,0,2,5"] {
        let graph = Graph::parse(&Source::new("file", text), None, true).unwrap();
        assert_eq!(graph.neighbors(graph.vertex("a").unwrap()), [graph.vertex("b").unwrap()]);
        assert_eq!(graph.weights(), &Weights::Whole(vec![5]));
    }
}

#[test]
fn a_likely_slip_gets_a_note() {
    for (text, note) in [
        ("York Leeds\nleeds Hull", "`leeds` and `Leeds` are two vertices"),
        ("A,B #note\nB,C", "`B #note` is a vertex"),
        ("Graph:\nA: B C", "took line 1 for a vertex without edges"),
        ("1 2\n2.0 3", "`2` and `2.0` are two vertices"),
        ("3 2\n1 2\n2 3", "took line 1 for an edge; if it counts the vertices and edges"),
    ] {
        let notes = parse(text).unwrap().notes().concat();
        assert!(notes.starts_with(note), "{notes}");
    }
}

#[test]
fn a_matrix_is_square_and_may_have_a_title() {
    let read = |text| Graph::parse(&Source::new("m", text), Some(Format::Matrix), false);
    assert_eq!(read("Distances\n0;7\n7;0").unwrap(), read("0 7\n7 0").unwrap());
    assert!(read("0 7\n5 0").unwrap().notes()[0].contains("not symmetric"));
    for (text, expected) in [
        ("0 7\n7", "m:2: this row has 1 cells, but the first has 2"),
        ("0 7", "m: the matrix has 2 columns, but 1 row(s)"),
        ("0\n0", "m:2: a matrix of 1 columns has no more than 1 rows"),
    ] {
        assert_eq!(read(text).unwrap_err().to_string(), expected);
    }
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
        ("Roads 2024\na,b", "file:1: expected an edge"),
        ("a b 1 2", "file:1: expected an edge"),
        ("a b 1,5\nb c 2,5", "file:1: the weight `1,5` is not a number"),
        ("a;b;7\nb;c;1.200", "file:2: the point in `1.200` may mark thousands"),
        ("1,2\n#N/A,3", "file:2: `#N/A` is a spreadsheet's error"),
        ("source a\nsource target", "file:2: a header must stand above all edges"),
        ("from,to,km,toll\na,b,1,2", "file:1: any of the columns `km`, `toll` may hold"),
        ("(1, 2)\n(2, 3)", "file:1: `(1` opens a bracket"),
        ("A -> B\nB -> C", "file:1: write an edge as `A B`, without `->`"),
        ("1 -- 2\n2 -- 3", "file:1: write an edge as `A B`, without `--`"),
        ("A B #road\nB C", "file:1: the weight `#road` is not a number; in a comment"),
        ("A,B,$5\nB,C,3", "file:1: the weight `$5` is not a number"),
        ("id,node1,node2\n1,1,2", "file:1: the header does not say which columns are the ends"),
        ("weight,u,v\n5,a,b", "file:1: the header does not say which columns are the ends"),
        ("A: B 3, C 9\nB: C 1", "file:1: `B 3` may be one name, several, or have a weight"),
        ("e 1 2\ne 2 3", "file:1: expected `p edge"),
        ("DIMENSION: 3\nDIMENSION: 4\nEDGE_DATA_SECTION", "file:2: DIMENSION appears twice"),
        ("DIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n3\n-1", "file:4: an edge has only one end"),
        ("TYPE: TSP\nNODE_COORD_SECTION\n1 0 0", "file:1: a graph needs the TYPE HCP"),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
