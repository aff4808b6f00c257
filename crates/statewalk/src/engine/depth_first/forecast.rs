//! Predicts a count without making it.

use std::time::Duration;

use super::probes::{Findings, prober};
use crate::engine::Run;
use crate::engine::gate::Turnstile;
use crate::{Forecast, Problem};

const PROBING_TIME: Duration = Duration::from_millis(900);

/// From probes, and the `nodes` that a trial of the count made in `time`.
pub(in crate::engine) fn forecast<P: Problem>(
    run: &Run<'_, P>,
    nodes: u64,
    time: Duration,
) -> Option<Forecast> {
    let (mut prober, mut sum) = (prober(run, Turnstile(None), true), Findings::default());
    while run.watch.elapsed() < PROBING_TIME && !run.watch.is_out_of_time() {
        prober
            .step()
            .into_iter()
            .for_each(|findings| sum.add(Findings { places: Vec::new(), ..findings }));
    }
    (sum.weight > 0.0).then(|| {
        let all_nodes = (sum.nodes / sum.weight).max(nodes as f64);
        Forecast {
            nodes: all_nodes,
            solutions: sum.solutions / sum.weight,
            seconds: time.as_secs_f64() * all_nodes / nodes.max(1) as f64,
            is_exact: false,
        }
    })
}
