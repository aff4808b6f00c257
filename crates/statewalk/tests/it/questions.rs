//! Every question, strategy and form of a problem, against the oracle.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::strategy::Strategy as _;
use statewalk::{
    Amount, Error, Objective, Options, Question, Reason, Search, Sense, Shape, Status, Strategy,
    Weighted, Which,
};

use crate::graphs::{Dense, Form, Graph, Hashed, Heap, Keyless, PathOnly, Sparse, graph};
use crate::{oracle, seeded};

pub trait OfGraph: Weighted<State = usize, Move = usize> + Sync {}
impl<P: Weighted<State = usize, Move = usize> + Sync> OfGraph for P {}

fn options() -> impl proptest::strategy::Strategy<Value = Options> {
    (prop::option::weighted(0.4, 0..6usize), prop::bool::weighted(0.3), any::<bool>(), any::<u64>())
        .prop_map(|(max_depth, distinct, past_goals, seed)| Options {
            max_depth,
            distinct,
            past_goals,
            seed,
            ..Options::default()
        })
}

pub fn unscaled(objective: Objective) -> i64 {
    match objective {
        Objective::Whole(total) => total,
        Objective::Real(tenths) => (10.0 * tenths).round() as i64,
    }
}

/// The solutions that a question is about.
fn wanted(graph: &Graph, options: &Options, which: Which) -> Vec<Vec<usize>> {
    let mut all =
        oracle::solutions(graph, options.past_goals, options.max_depth.unwrap_or(usize::MAX));
    if which == Which::Best {
        let best = oracle::best_total(graph, &all);
        all.retain(|path| Some(oracle::total(graph, path)) == best);
    } else if which == Which::Shortest {
        let least = all.iter().map(Vec::len).min();
        all.retain(|path| Some(path.len()) == least);
    }
    all
}

fn check_question(
    problem: &impl OfGraph,
    graph: &Graph,
    merges: bool,
    options: &Options,
    threads: usize,
    question: Question,
) {
    let context = format!("{question:?} with {options:?} on {threads} threads");
    let is_best = matches!(question, Question::Solutions(Which::Best, _));
    let mut listed = Vec::new();
    let report = Search::with_options(problem, options.clone()).weighted().threads(threads).run(
        question,
        |solution| {
            assert_eq!(solution.states().last(), Some(*solution.end()));
            listed.push(solution.moves().to_vec());
            ControlFlow::Continue(())
        },
    );
    let report = match report {
        Err(Error::Refused(_))
            if options.strategy != Strategy::Auto || (options.distinct && (!merges || is_best)) =>
        {
            return;
        }
        report => report.expect(&context),
    };
    let Question::Solutions(which, amount) = question else {
        assert_eq!(
            report.proved().unwrap().depths,
            oracle::depths(graph, merges, options.max_depth.unwrap_or(99)),
            "{context}"
        );
        return;
    };

    let wanted = wanted(graph, options, which);
    let ends = |paths: &[Vec<usize>]| {
        paths.iter().map(|path| oracle::end(graph, path)).collect::<BTreeSet<_>>().len()
    };
    let distinct = options.distinct && merges;
    let total = if distinct { ends(&wanted) } else { wanted.len() };
    let expected = match amount {
        Amount::UpTo(most) => total.min(most as usize),
        Amount::Sample(size) => total.min(1) * size as usize,
        Amount::All | Amount::Count => total,
    };
    assert_eq!(report.answer.count, expected.into(), "{context}");
    assert_eq!(listed.len(), if amount == Amount::Count { 0 } else { expected }, "{context}");
    assert!(listed.iter().all(|path| wanted.contains(path)), "{context}");
    let different = if distinct { ends(&listed) } else { BTreeSet::from_iter(&listed).len() };
    if matches!(amount, Amount::Sample(_)) {
        assert!(total > 3 || different == total, "{context}");
        return;
    }
    assert_eq!(different, listed.len(), "{context}");
    if is_best {
        assert_eq!(report.objective.map(unscaled), oracle::best_total(graph, &wanted), "{context}");
    }
    if which == Which::First && (!distinct || amount == Amount::ONE) {
        assert_eq!(listed, wanted[..listed.len()], "{context}");
    }
    if which == Which::Shortest {
        assert_eq!(report.answer.length, wanted.first().map(Vec::len), "{context}");
    }
    match report.status {
        Status::Complete => assert!(total > 0, "{context}"),
        Status::Unsolvable => {
            assert!(oracle::solutions(graph, false, usize::MAX).is_empty(), "{context}")
        }
        Status::Stopped(reason) => {
            assert!(
                reason == Reason::Depth && total == 0 && options.max_depth.is_some(),
                "{context}"
            );
        }
    }
}

fn check_all(
    problem: &impl OfGraph,
    graph: &Graph,
    merges: bool,
    options: &Options,
    threads: usize,
) {
    for &strategy in Strategy::ALL {
        let options = Options { strategy, ..options.clone() };
        check_question(problem, graph, merges, &options, threads, Question::Explore);
        for which in [Which::Any, Which::First, Which::Shortest, Which::Best] {
            for amount in
                [Amount::ONE, Amount::UpTo(3), Amount::All, Amount::Count, Amount::Sample(60)]
            {
                check_question(
                    problem,
                    graph,
                    merges,
                    &options,
                    threads,
                    Question::Solutions(which, amount),
                );
            }
        }
    }
}

/// Lists the solutions, resuming whenever the node limit strikes.
fn list_lazily<P: OfGraph>(search: &Search<'_, P>) -> Vec<Vec<usize>> {
    let (mut solutions, mut listed) = (search.solutions().unwrap(), Vec::new());
    while let Some(item) = solutions.next() {
        match item {
            Ok(solution) => listed.push(solution.moves().to_vec()),
            Err(Error::Stopped(Reason::Nodes | Reason::Depth)) => solutions.resume(),
            Err(error) => panic!("{error}"),
        }
    }
    listed
}

fn check_lazy(problem: &impl OfGraph, graph: &Graph, options: &Options) {
    let search = || Search::with_options(problem, options.clone());
    assert_eq!(list_lazily(&search().node_limit(1)), wanted(graph, options, Which::Any));
    assert_eq!(list_lazily(&search().only_shortest()), wanted(graph, options, Which::Shortest));
    assert_eq!(list_lazily(&search().only_best()), wanted(graph, options, Which::Best));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_form_matches_the_oracle(graph in graph(8, 22), options in options()) {
        check_all(&Form::<_, false>(graph.clone(), Hashed), &graph, true, &options, 1);
        check_all(&Form::<_, true>(graph.clone(), Heap), &graph, true, &options, 1);
        check_all(&Form::<_, true>(graph.clone(), Dense), &graph, true, &options, 1);
        check_all(&Form::<_, false>(graph.clone(), Sparse), &graph, true, &options, 1);
        check_all(&Form::<_, true>(graph.clone(), PathOnly), &graph, false, &options, 1);
        if graph.shape == Shape::Acyclic {
            check_all(&Form::<_, false>(graph.clone(), Keyless), &graph, false, &options, 1);
        }
    }

    #[test]
    fn a_listing_can_stop_and_go_on_at_every_node(graph in graph(8, 22), options in options()) {
        let options = Options { distinct: false, ..options };
        check_lazy(&Form::<_, false>(graph.clone(), Hashed), &graph, &options);
        check_lazy(&Form::<_, true>(graph.clone(), Dense), &graph, &options);
        check_lazy(&Form::<_, true>(graph.clone(), PathOnly), &graph, &options);
    }

    #[test]
    fn a_stopped_search_proves_nothing(graph in graph(8, 22), nodes in 1..30u64) {
        let problem = Form::<_, false>(graph.clone(), Hashed);
        let search = Search::new(&problem).node_limit(nodes);
        let all = oracle::solutions(&graph, false, usize::MAX);
        let count = search.count().unwrap();
        prop_assert!(count.answer <= all.len().into());
        prop_assert!(count.proved().map_or(true, |count| count == all.len().into()));
        for &strategy in Strategy::ALL {
            let Ok(report) = Search::new(&problem).node_limit(nodes).strategy(strategy).best() else { continue };
            let sign = if graph.sense == Sense::MostGain { -1 } else { 1 };
            let [found, bound] = [report.objective, report.bound].map(|total| total.map(|total| sign * unscaled(total)));
            let best = oracle::best_total(&graph, &all).map(|total| sign * total);
            prop_assert!(best.is_none() || bound <= best, "{strategy}");
            prop_assert!(report.answer.as_ref().is_none_or(|found| all.iter().any(|path| path == found.moves())));
            prop_assert!(report.proved().is_err() || found == best, "{strategy}");
        }
        if let Ok(shortest) = search.shortest().unwrap().proved() {
            prop_assert_eq!(shortest.map(|solution| solution.moves().len()), all.iter().map(Vec::len).min());
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn threads_change_no_answer(graph in graph(10, 30), options in options(), threads in 2..6usize) {
        let graph = Graph { is_slow: true, ..graph };
        check_all(&Form::<_, false>(graph.clone(), Hashed), &graph, true, &options, threads);
        check_all(&Form::<_, true>(graph.clone(), Dense), &graph, true, &options, threads);
        check_all(&Form::<_, true>(graph.clone(), PathOnly), &graph, false, &options, threads);
    }
}
