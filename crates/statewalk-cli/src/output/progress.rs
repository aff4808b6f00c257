//! The line on a terminal that says how a long search is going.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use statewalk::{Improvement, Observer, Progress};
use statewalk_report::Recorder;

use super::Output;

const QUIET_TIME: Duration = Duration::from_secs(1);

/// Shows progress, flushes the output before each checkpoint, and keeps improvements for a report.
pub struct Monitor {
    output: Arc<Output>,
    shows_progress: bool,
    recorder: Option<Arc<Recorder>>,
}

impl Monitor {
    pub fn new(
        output: Arc<Output>,
        may_show_progress: bool,
        recorder: Option<Arc<Recorder>>,
    ) -> Self {
        let can_redraw = io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        Self { output, shows_progress: may_show_progress && can_redraw, recorder }
    }
}

impl Observer for Monitor {
    fn improved(&self, improvement: &Improvement) {
        self.recorder.iter().for_each(|recorder| recorder.improved(improvement));
    }

    fn wants_progress(&self) -> bool {
        self.shows_progress
    }

    fn progress(&self, progress: &Progress) {
        if progress.elapsed >= QUIET_TIME {
            self.output.show_status(&line(progress));
        }
    }

    fn flush(&self) -> io::Result<()> {
        self.output.store()
    }
}

/// The most telling comes first, since a narrow terminal cuts off the end.
fn line(progress: &Progress) -> String {
    let Progress {
        elapsed,
        nodes,
        memory,
        solutions,
        share_done,
        time_left,
        frontier,
        objective,
        bound,
    } = progress;
    let parts = [
        Some(duration(elapsed.as_secs_f64())),
        objective.map(|objective| format!("best {objective}")),
        bound.map(|bound| format!("bound {bound}")),
        objective
            .zip(*bound)
            .map(|(objective, bound)| format!("gap {:.2}%", 100.0 * objective.gap_to(bound))),
        share_done.map(|share| format!("{:.1}% done", (100.0 * share).min(99.9))),
        time_left.map(|left| format!("about {} left", duration(left.as_secs_f64()))),
        frontier.map(|(distance, states)| {
            format!("distance {distance}, frontier {}", roughly(states as f64))
        }),
        (solutions.bits() > 0).then(|| {
            format!("{} solutions", roughly(solutions.to_string().parse().unwrap_or(f64::INFINITY)))
        }),
        Some(format!("{} nodes/s", roughly(*nodes as f64 / elapsed.as_secs_f64()))),
        Some(ByteSize(*memory as u64).to_string()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A number to about three digits.
pub(super) fn roughly(number: f64) -> String {
    match number {
        ..1e4 => format!("{number:.0}"),
        ..1e6 => format!("{:.0}k", number / 1e3),
        ..1e9 => format!("{:.1}M", number / 1e6),
        _ if number.is_finite() => format!("{number:.1e}"),
        _ => "over 1e308".into(),
    }
}

/// A time in the one unit that suits it.
pub(super) fn duration(seconds: f64) -> String {
    let units = [(365.25 * 86400.0, " years"), (86400.0, " days"), (3600.0, "h"), (60.0, "min")];
    match units.into_iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, unit)) if seconds < 10.0 * length => format!("{:.1}{unit}", seconds / length),
        Some((length, unit)) => format!("{}{unit}", roughly(seconds / length)),
        None if seconds < 1.0 => format!("{seconds:.2}s"),
        None => format!("{seconds:.0}s"),
    }
}
