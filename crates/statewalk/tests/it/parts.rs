//! Checkpoints, shards, progress and forecasts.

use std::fs;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use proptest::prelude::*;
use statewalk::{
    Amount, BigUint, Error, Objective, Observer, Options, Part, Portion, Progress, Question,
    Search, Status, Strategy, Which, merge,
};

use crate::graphs::{Dense, Form, Graph, Hashed, PathOnly, graph};
use crate::large::{Lattice, Queens};
use crate::questions::{OfGraph, unscaled};
use crate::{oracle, seeded};

const COUNT: Question = Question::Solutions(Which::Any, Amount::Count);
const HOURLY: Duration = Duration::from_secs(3600);

/// Runs shards a few nodes at a time, through JSON, dividing them again as it goes. Returns the
/// finished parts and the solutions delivered.
fn run_in_pieces<P: OfGraph>(
    search: &Search<'_, P>,
    question: Question,
    shards: u32,
    nodes: u64,
) -> (Vec<Part>, Vec<Vec<usize>>) {
    let mut waiting: Vec<_> =
        (1..=shards).map(|index| Portion::Shard { index, count: shards }).collect();
    let (mut finished, mut listed) = (Vec::new(), Vec::new());
    for round in 0.. {
        let Some(portion) = waiting.pop() else { break };
        let report = search.clone().portion(portion).node_limit(nodes).run(question, |solution| {
            listed.push(solution.moves().to_vec());
            ControlFlow::Continue(())
        });
        let part: Part =
            serde_json::from_str(&serde_json::to_string(&report.unwrap().part).unwrap()).unwrap();
        match part {
            _ if part.is_finished() => finished.push(part),
            _ if round % 7 == 3 && round < 40 => {
                waiting.extend(part.divide(2).into_iter().map(|part| Portion::Rest(Box::new(part))))
            }
            _ => waiting.push(Portion::Rest(Box::new(part))),
        }
    }
    (finished, listed)
}

fn check_pieces(problem: &impl OfGraph, graph: &Graph, options: &Options, shards: u32, nodes: u64) {
    let search = Search::with_options(problem, options.clone()).weighted();
    let all = oracle::solutions(graph, options.past_goals, options.max_depth.unwrap_or(usize::MAX));
    let (parts, mut listed) =
        run_in_pieces(&search, Question::Solutions(Which::Any, Amount::All), shards, nodes);
    listed.sort();
    assert_eq!(listed, all);
    assert_eq!(merge(&parts).unwrap().answer.count, all.len().into());

    let report = merge(&run_in_pieces(&search, COUNT, shards, nodes).0).unwrap();
    assert_eq!(report.answer.count, all.len().into());
    assert!(
        report.status != Status::Unsolvable
            || oracle::solutions(graph, false, usize::MAX).is_empty()
    );
    for strategy in [Strategy::BranchAndBound, Strategy::IdaStar] {
        let (parts, _) = run_in_pieces(
            &search.clone().strategy(strategy),
            Question::Solutions(Which::Best, Amount::ONE),
            shards,
            nodes,
        );
        assert_eq!(
            merge(&parts).unwrap().objective.map(unscaled),
            oracle::best_total(graph, &all),
            "{strategy}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn shards_partition_the_solutions_and_stop_anywhere(
        graph in graph(8, 22),
        past_goals in any::<bool>(),
        max_depth in prop::option::weighted(0.3, 0..6usize),
        shards in 1..6u32,
        nodes in 1..12u64,
    ) {
        let options = Options { past_goals, max_depth, ..Options::default() };
        check_pieces(&Form::<_, false>(graph.clone(), Hashed), &graph, &options, shards, nodes);
        check_pieces(&Form::<_, true>(graph.clone(), Dense), &graph, &options, shards, 4 * nodes);
    }

    #[test]
    fn a_checkpoint_can_be_left_at_every_node(graph in graph(8, 22), past_goals in any::<bool>(), nodes in 1..8u64) {
        let all = oracle::solutions(&graph, past_goals, usize::MAX);
        let (hashed, path_only) = (Form::<_, false>(graph.clone(), Hashed), Form::<_, true>(graph.clone(), PathOnly));
        let options = Options { past_goals, ..Options::default() };
        let (_, listed) = in_sittings(Search::with_options(&hashed, options.clone()), Question::Solutions(Which::First, Amount::All), nodes);
        prop_assert_eq!(listed, all.clone());
        prop_assert_eq!(in_sittings(Search::with_options(&hashed, options.clone()), COUNT, nodes).0.0, all.len().into());
        for strategy in [Strategy::BranchAndBound, Strategy::IdaStar] {
            let search = Search::with_options(&path_only, options.clone()).weighted().strategy(strategy);
            let ((_, objective), _) = in_sittings(search, Question::Solutions(Which::Best, Amount::ONE), 20 * nodes);
            prop_assert_eq!(objective.map(unscaled), oracle::best_total(&graph, &all));
        }
    }
}

/// Resumes from a file until the search is over. Returns its count and objective, and all it listed.
fn in_sittings<P: OfGraph>(
    search: Search<'_, P>,
    question: Question,
    nodes: u64,
) -> ((BigUint, Option<Objective>), Vec<Vec<usize>>) {
    let (folder, mut listed) = (tempfile::tempdir().unwrap(), Vec::new());
    let search = search.checkpoint(folder.path().join("saved"), HOURLY).node_limit(nodes);
    loop {
        let report = search.run(question, |solution| {
            listed.push(solution.moves().to_vec());
            ControlFlow::Continue(())
        });
        let report = report.unwrap();
        if !matches!(report.status, Status::Stopped(_)) {
            return ((report.answer.count, report.objective), listed);
        }
    }
}

#[test]
fn large_counts_resume_on_any_number_of_threads() {
    fn count<
        P: statewalk::Problem<State: Send + Sync, Move: Send + Sync + std::fmt::Debug> + Sync,
    >(
        problem: &P,
        nodes: u64,
    ) -> BigUint {
        let folder = tempfile::tempdir().unwrap();
        let search = Search::new(problem).checkpoint(folder.path().join("saved"), Duration::ZERO);
        (0..)
            .find_map(|sitting| {
                search
                    .clone()
                    .threads(1 + sitting % 3)
                    .node_limit(nodes << (sitting / 8))
                    .count()
                    .unwrap()
                    .proved()
                    .ok()
            })
            .unwrap()
    }
    assert_eq!(count(&Queens(12), 50_000), 14200u32.into());
    assert_eq!(count(&Lattice { side: 30, range: 31 }, 500), 118_264_581_564_861_424u64.into());
}

#[test]
fn a_checkpoint_of_format_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    fs::write(&path, include_bytes!("queens-format-1.checkpoint")).unwrap();
    let report = Search::new(&Queens(10)).checkpoint(&path, HOURLY).count().unwrap();
    assert!(report.stats.nodes < Search::new(&Queens(10)).count().unwrap().stats.nodes);
    assert_eq!(report.proved().unwrap(), 724u32.into());
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let search = Search::new(&Queens(10)).checkpoint(&path, HOURLY);
    let _ = search.clone().node_limit(1000).count().unwrap();
    let good = fs::read_to_string(&path).unwrap();
    let refusal = |search: &Search<'_, Queens>, text: &str| {
        fs::write(&path, text).unwrap();
        let message = search.count().unwrap_err().to_string();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        message
    };
    assert!(refusal(&search, &good[..good.len() - 9]).contains("cut short"));
    assert!(refusal(&search, &good.replace("\"count\":\"", "\"count\":\"1")).contains("damaged"));
    assert!(
        refusal(&search, &good.replace("checkpoint 1", "checkpoint 2")).contains("later version")
    );
    assert!(refusal(&search, "").contains("not a checkpoint"));
    let other_size = Search::new(&Queens(11)).checkpoint(&path, HOURLY);
    for foreign in [
        other_size,
        search.clone().max_depth(4),
        search.clone().identified_by("other data"),
        search.clone().shard(1, 2),
    ] {
        assert!(refusal(&foreign, &good).contains("another problem"));
    }
}

#[test]
fn a_failed_save_keeps_the_last_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let search = Search::new(&Queens(10)).checkpoint(&path, HOURLY).node_limit(1000);
    let _ = search.count().unwrap();
    let good = fs::read(&path).unwrap();
    fs::create_dir(folder.path().join(".saved.saving")).unwrap();
    assert!(matches!(search.count(), Err(Error::Saved(_))));
    assert_eq!(fs::read(&path).unwrap(), good);
}

#[test]
fn what_cannot_be_saved_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let lattice = Lattice { side: 3, range: 4 };
    let search = Search::new(&lattice).checkpoint(folder.path().join("saved"), HOURLY);
    let refusals = [
        search.explore().err(),
        search.sample(1).err(),
        search.clone().distinct().count().err(),
        search.clone().only_shortest().count().err(),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Some(Error::Refused(_)))));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn merging_takes_each_finished_shard_once() {
    let shard = |size, index, count, nodes| {
        Search::new(&Queens(size))
            .shard(index, count)
            .node_limit(nodes)
            .count()
            .unwrap()
            .part
            .unwrap()
    };
    let [one, two] = [1, 2].map(|index| shard(9, index, 2, u64::MAX));
    let refusal = |parts: &[Part]| merge(parts).unwrap_err().to_string();
    assert_eq!(merge(&[two.clone(), one.clone()]).unwrap().answer.count, 352u32.into());
    assert_eq!(refusal(std::slice::from_ref(&one)), "shard 2/2 is missing");
    assert_eq!(refusal(&[one.clone(), two, one.clone()]), "shard 1/2 is given more than once");
    assert_eq!(refusal(&[one.clone(), shard(9, 2, 2, 5)]), "shard 2/2 is not finished");
    assert!(refusal(&[one.clone(), shard(8, 2, 2, u64::MAX)]).contains("another problem"));
    assert!(refusal(&[one, shard(9, 2, 3, u64::MAX)]).contains("number of shards"));
}

#[test]
fn sixteen_shards_have_about_equal_work() {
    let search = Search::new(&Queens(12));
    let nodes: Vec<_> = search
        .split(COUNT, 16)
        .unwrap()
        .into_iter()
        .map(|part| search.run_part(part).unwrap().stats.nodes)
        .collect();
    assert!(2 * 16 * nodes.iter().max().unwrap() < 3 * nodes.iter().sum::<u64>(), "{nodes:?}");
}

#[test]
fn progress_shows_the_share_done() {
    #[derive(Default)]
    struct Latest(Mutex<Progress>, statewalk::Cancel);
    impl Observer for Latest {
        fn wants_progress(&self) -> bool {
            true
        }

        fn progress(&self, progress: &Progress) {
            *self.0.lock().unwrap() = progress.clone();
            if progress.share_done > Some(0.0) && progress.time_left.is_some() {
                self.1.cancel();
            }
        }
    }
    let latest = Arc::new(Latest::default());
    let report =
        Search::new(&Queens(19)).observed_by(latest.clone()).cancel_on(&latest.1).count().unwrap();
    let progress = latest.0.lock().unwrap();
    assert!(
        progress.share_done < Some(0.5)
            && progress.nodes <= report.stats.nodes
            && progress.solutions <= report.answer
    );
}

#[test]
fn a_forecast_is_near_the_truth() {
    assert_eq!(
        Search::new(&Queens(6))
            .forecast()
            .unwrap()
            .answer
            .map(|forecast| (forecast.solutions, forecast.is_exact)),
        Some((4.0, true))
    );
    let forecast = Search::new(&Queens(14)).node_limit(1000).forecast().unwrap().answer.unwrap();
    assert!(
        !forecast.is_exact && (0.3..3.0).contains(&(forecast.solutions / 365_596.0)),
        "{forecast:?}"
    );
}
