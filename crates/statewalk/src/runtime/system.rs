//! What the operating system says about memory.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

fn this_process(system: &mut System) -> Option<&Process> {
    let pid = sysinfo::get_current_pid().ok()?;
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory_only);
    system.process(pid)
}

/// The bytes of this process that are in memory.
pub(super) fn resident_bytes() -> usize {
    let Ok(mut system) = System::new() else { return 0 };
    this_process(&mut system).map_or(0, |process| process.memory() as usize)
}

/// The memory limit of a search that is given none: four fifths of the bytes that this process
/// could still take, within its control group's limit if it has one.
pub fn default_memory_limit() -> usize {
    let Ok(mut system) = System::new() else { return usize::MAX };
    system.refresh_memory();
    let machine = system.available_memory();
    let group = this_process(&mut system).and_then(Process::cgroup_limits);
    // A group's own "free" figure counts its file cache as used, though that is given back.
    let free =
        group.map_or(machine, |group| machine.min(group.total_memory.saturating_sub(group.rss)));
    usize::try_from(free / 5 * 4).unwrap_or(usize::MAX)
}
