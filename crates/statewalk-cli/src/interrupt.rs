//! Ctrl-C, and the request to terminate.

use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use statewalk::Cancel;

use crate::exit::Exit;
use crate::output::remark;

/// How long a search has to print what it found before another Ctrl-C ends the process.
/// Supervisors such as `timeout` deliver one interrupt twice.
const GRACE: Duration = Duration::from_secs(1);

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The switch that Ctrl-C flips from the first call on.
///
/// Until then Ctrl-C ends the process at once, as it should while input is being read.
pub fn switch() -> &'static Cancel {
    static SWITCH: OnceLock<Cancel> = OnceLock::new();
    SWITCH.get_or_init(|| {
        let mut first = None;
        let handler = move || {
            switch().cancel();
            if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
                process::exit(Exit::Interrupted as i32);
            }
        };
        if let Err(cause) = ctrlc::set_handler(handler) {
            remark("note", format_args!("Ctrl-C will not print a partial result: {cause}"));
        }
        Cancel::from(FLAG.clone())
    })
}

/// Lets SIGTERM flip the switch too, so that a search is saved when its time on a cluster is up.
pub fn include_termination() {
    if let Err(cause) = signal_hook::flag::register(signal_hook::consts::SIGTERM, FLAG.clone()) {
        remark("note", format_args!("SIGTERM will not save a checkpoint: {cause}"));
    }
}
