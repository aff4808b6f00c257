//! The results as Markdown.

use crate::measure::{Comparison, Cost};
use crate::row::Row;

pub const HEADER: &str = "\
| Row | Work | Answer | Peer | Peer's time | 1 thread | 2 threads | Peer's memory | Memory on 1 and 2 threads |
|---|---|---|---|---|---|---|---|---|";

pub fn line(row: &Row, &Comparison { answer, peer, statewalk }: &Comparison) -> String {
    let [one, two] = [0, 1].map(|side| {
        let (seconds, speedup) =
            (statewalk[side].seconds, peer[side].seconds / statewalk[side].seconds);
        let goal =
            row.goal.speedups[side].map(|goal| verdict(&format!("{goal}x"), speedup >= goal));
        format!("{seconds:.4} s, **{speedup:.2}x**{}", goal.unwrap_or_default())
    });
    let mebibytes = |cost: Cost| format!("{:.0} MiB", cost.bytes as f64 / f64::from(1 << 20));
    let mut memory = statewalk.map(mebibytes).join(", ");
    if let Some(goal) = row.goal.memory_percent {
        let percent = (statewalk[0].bytes.max(statewalk[1].bytes) * 100).div_ceil(peer[0].bytes);
        memory += &format!(", **{percent}%**{}", verdict(&format!("{goal}%"), percent <= goal));
    }
    format!(
        "| {} | {} | {answer} | {} | {} | {one} | {two} | {} | {memory} |",
        row.name,
        row.work,
        row.peer.name(),
        once_if_equal(peer.map(|cost| format!("{:.4} s", cost.seconds))),
        once_if_equal(peer.map(mebibytes)),
    )
}

pub fn skipped_line(row: &Row, tool: &str) -> String {
    let (name, work, peer) = (row.name, row.work, row.peer.name());
    format!("| {name} | {work} | | {peer} | skipped: {tool} is not installed | | | | |")
}

fn once_if_equal([one, two]: [String; 2]) -> String {
    if one == two { one } else { format!("{one}, {two}") }
}

fn verdict(goal: &str, is_met: bool) -> String {
    format!(" (goal {goal}{})", if is_met { "" } else { ", missed" })
}
