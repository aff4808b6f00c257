//! Limits, cancellation and faults.

use std::ops::ControlFlow;
use std::time::Duration;

use statewalk::{
    Amount, Cancel, Error, Problem, Question, Reason, Search, Status, Strategy, Which, fail,
    from_fn,
};

use crate::large::Queens;

fn endless() -> impl Problem<State = (u64, u64), Move = (u64, u64)> + Sync {
    from_fn((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |_| false)
}

#[test]
fn each_limit_ends_an_endless_search() {
    let (problem, cancel) = (endless(), Cancel::default());
    cancel.cancel();
    for threads in [1, 3] {
        for strategy in [Strategy::DepthFirst, Strategy::BreadthFirst, Strategy::Restarts] {
            let search = || Search::new(&problem).threads(threads).strategy(strategy);
            for (search, reason) in [
                (search().time_limit(Duration::from_millis(5)), Reason::Time),
                (search().node_limit(50_000), Reason::Nodes),
                (search().memory_limit(4 << 20), Reason::Memory),
                (search().max_depth(9), Reason::Depth),
                (search().cancel_on(&cancel), Reason::Interrupt),
            ] {
                let report = search.any().unwrap();
                assert_eq!(report.status, Status::Stopped(reason), "{strategy}");
                assert!(
                    reason != Reason::Memory || report.stats.memory < 8 << 20,
                    "{:?}",
                    report.stats
                );
            }
        }
    }
}

#[test]
fn the_memory_limit_covers_what_states_own() {
    let heavy = from_fn(vec![0u32; 10_000], |state| [vec![state[0] + 1; 10_000]], |_| false);
    let report = Search::new(&heavy).memory_limit(32 << 20).node_limit(20_000).shortest().unwrap();
    assert_eq!(report.status, Status::Stopped(Reason::Memory));
}

#[test]
fn limits_hold_among_the_endless_moves_of_one_state() {
    let problem = from_fn(0u64, |_| std::iter::repeat(0), |_| false);
    for strategy in [Strategy::DepthFirst, Strategy::BreadthFirst] {
        let report = Search::new(&problem).strategy(strategy).node_limit(1000).any().unwrap();
        assert_eq!(report.status, Status::Stopped(Reason::Nodes));
    }
}

#[test]
fn a_count_stops_near_its_node_limit() {
    let report = Search::new(&Queens(24)).node_limit(100_000).count().unwrap();
    assert_eq!(report.status, Status::Stopped(Reason::Nodes));
    assert!((100_000..101_000).contains(&report.stats.nodes), "{:?}", report.stats);
}

#[test]
fn a_fault_on_any_thread_reaches_the_caller() {
    let next = |&n: &u32| if n == 300_000 { fail("too far") } else { [2 * n, 2 * n + 1] };
    let problem = from_fn(1, |n| next(n).into_iter().filter(|&n| n < 1 << 19), |_| false);
    for threads in [1, 4] {
        let search = Search::new(&problem).threads(threads);
        assert!(
            matches!(search.explore(), Err(Error::Problem(cause)) if cause.to_string() == "too far")
        );
        assert!(matches!(search.count(), Err(Error::Problem(_))));
        assert!(matches!(search.solutions().unwrap().next(), Some(Err(Error::Problem(_)))));
    }
    let panics = from_fn(0, |_| [1], |&n| if n == 1 { panic!("oh") } else { false });
    assert!(Search::new(&panics).any().unwrap_err().to_string().contains("oh"));
}

#[test]
fn a_receiver_that_breaks_interrupts_the_search() {
    let all = Question::Solutions(Which::Any, Amount::All);
    let report = Search::new(&Queens(8)).run(all, |_| ControlFlow::Break(())).unwrap();
    assert_eq!(
        (report.status, report.answer.count),
        (Status::Stopped(Reason::Interrupt), 1u32.into())
    );
}

#[test]
fn an_unsound_strategy_is_refused() {
    let problem = endless();
    let search = |strategy| Search::new(&problem).strategy(strategy);
    assert!(matches!(search(Strategy::BreadthFirst).count(), Err(Error::Refused(_))));
    assert!(matches!(search(Strategy::Restarts).first(), Err(Error::Refused(_))));
    assert!(matches!(search(Strategy::DepthFirst).explore(), Err(Error::Refused(_))));
}
