//! Decides where remembering counts pays. All amounts are in nodes.
//!
//! Each depth has an account: a lookup that misses is charged to it, and one that hits earns what it
//! saved. A depth whose account is empty is not remembered. A small share of all work refills the
//! accounts, so a depth at which hits come late is found in the end, and a tree loses little.

/// What it costs to look for a state and then store it.
const MISS: f32 = 48.0;
const REFILL: f32 = 128.0 * MISS;
/// Refills get one node in this many.
const SHARE: f32 = 48.0;
/// Depths that are this far apart share an account.
const ACCOUNTS: usize = 256;

pub(super) struct Thrift {
    accounts: [f32; ACCOUNTS],
    /// The sum over all depths, which also pays for not counting in lock step.
    overall: f32,
    deepest: usize,
    /// The least depth at which a subtree has been finished.
    shallowest: usize,
    savings: f32,
}

impl Thrift {
    pub fn new() -> Self {
        Self {
            accounts: [REFILL; ACCOUNTS],
            overall: 16.0 * REFILL,
            deepest: 0,
            shallowest: usize::MAX,
            savings: 0.0,
        }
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
        self.book(depth, if depth < self.shallowest { 0.0 } else { -MISS });
        self.shallowest = self.shallowest.min(depth);
    }

    pub fn note_hit(&mut self, depth: usize, saved: f32) {
        // Where paths merge, those below do too, but their account may have run dry before it showed.
        self.book(depth, (saved - MISS) / 2.0);
        self.book(depth + 1, saved / 2.0);
    }

    fn book(&mut self, depth: usize, amount: f32) {
        let depth = depth % ACCOUNTS;
        self.accounts[depth] += amount;
        self.overall += amount;
        self.deepest = self.deepest.max(depth);
    }

    /// Notes a slice of `nodes`, of which `walked` were taken one at a time.
    pub fn note_work(&mut self, nodes: u64, walked: u64) {
        self.overall = (self.overall - 2.0 * walked as f32).max(0.0);
        self.savings += nodes as f32 / SHARE;
        if self.savings >= REFILL * (self.deepest + 1) as f32 {
            self.accounts.iter_mut().for_each(|account| *account = account.max(REFILL));
            self.overall += std::mem::take(&mut self.savings);
        }
    }
}
