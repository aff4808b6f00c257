//! Decides where remembering counts pays. All amounts are in nodes.
//!
//! Each depth has an account: a lookup that misses is charged to it, and one that hits earns what it
//! saved. A depth whose account is empty is not remembered. A small share of all work refills the
//! accounts, so a depth at which hits come late is found in the end, and a tree loses little.

use std::time::Duration;

/// What it costs to look for a state and then store it, where nodes are quick.
const MISS: f32 = 48.0;
/// The same in seconds, and the least that it is taken to cost in slow nodes.
const MISS_TIME: f32 = 120e-9;
const LEAST_MISS: f32 = 3.0;
/// The pace is measured over this many nodes.
const LAP: u64 = 1024;
const REFILL: f32 = 128.0 * MISS;
/// How many times its saving an early hit earns besides, and how much all of them do.
const HOPE: f32 = 32.0;
const ALL_HOPE: f32 = 256.0 * REFILL;
/// Refills get one node in this many.
const SHARE: f32 = 48.0;
/// Depths that are this far apart share an account.
const ACCOUNTS: usize = 256;

/// What a lookup costs, where `nodes` take `time`.
pub(super) fn lookup_cost(nodes: u64, time: Duration) -> f32 {
    (MISS_TIME * nodes as f32 / time.as_secs_f32()).clamp(LEAST_MISS, MISS)
}

pub(super) struct Thrift {
    accounts: [f32; ACCOUNTS],
    /// The sum over all depths, which also pays for not counting in lock step.
    overall: f32,
    deepest: usize,
    /// The least depth at which a subtree has been finished.
    shallowest: usize,
    savings: f32,
    hope: f32,
    /// The cost of a miss at the best pace so far, which misses and other threads have slowed least.
    miss: Option<f32>,
    lap_began: Duration,
    lap_nodes: u64,
    counts_in_bulk: bool,
}

impl Thrift {
    pub fn new(now: Duration, counts_in_bulk: bool) -> Self {
        Self {
            accounts: [REFILL; ACCOUNTS],
            overall: 16.0 * REFILL,
            deepest: 0,
            shallowest: usize::MAX,
            savings: 0.0,
            hope: ALL_HOPE,
            miss: None,
            lap_began: now,
            lap_nodes: 0,
            counts_in_bulk,
        }
    }

    fn miss(&self) -> f32 {
        self.miss.unwrap_or(MISS)
    }

    #[inline(always)]
    pub fn pays_at(&self, depth: usize) -> bool {
        self.accounts[depth % ACCOUNTS] > 0.0
    }

    /// Whether remembering beats counting whole subtrees in lock step.
    #[inline(always)]
    pub fn pays_overall(&self) -> bool {
        self.overall > 0.0
    }

    /// Notes a subtree that was not remembered, once it is done. The first at its depth could not be.
    pub fn note_miss(&mut self, depth: usize) {
        self.book(depth, if depth < self.shallowest { 0.0 } else { -self.miss() });
        self.shallowest = self.shallowest.min(depth);
    }

    pub fn note_hit(&mut self, depth: usize, saved: f32) {
        // Hits grow with the square of what is stored, so the first are worth more than they save.
        let hope = (HOPE * saved).min(REFILL).min(self.hope);
        self.hope -= hope;
        // Where paths merge, those below do too, but their account may have run dry before it showed.
        self.book(depth, (saved + hope - self.miss()) / 2.0);
        self.book(depth + 1, (saved + hope) / 2.0);
    }

    fn book(&mut self, depth: usize, amount: f32) {
        let depth = depth % ACCOUNTS;
        self.accounts[depth] += amount;
        self.overall += amount;
        self.deepest = self.deepest.max(depth);
    }

    /// Notes a slice of `nodes` that ended `now`, of which `walked` were taken one at a time.
    pub fn note_work(&mut self, nodes: u64, walked: u64, now: Duration) {
        self.lap_nodes += nodes;
        if self.lap_nodes >= LAP {
            let time = now.saturating_sub(std::mem::replace(&mut self.lap_began, now));
            let miss = lookup_cost(std::mem::take(&mut self.lap_nodes), time);
            self.miss = Some(miss.max(self.miss.unwrap_or(LEAST_MISS)));
        }
        // Lock step saves a fixed time on each node, which matters less the slower they are. Counting
        // in bulk saves most of it.
        let forgone = if self.counts_in_bulk { 2.0 } else { 2.0 * self.miss() / MISS };
        self.overall = (self.overall - forgone * walked as f32).max(0.0);
        self.savings += nodes as f32 / SHARE;
        if self.savings >= REFILL * (self.deepest + 1) as f32 {
            self.accounts.iter_mut().for_each(|account| *account = account.max(REFILL));
            self.overall += std::mem::take(&mut self.savings);
        }
    }
}
