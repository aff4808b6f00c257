//! Containers for states and keys, built for searches that miss the cache at every step.

mod bit_set;
mod pages;
mod push;
mod shared_table;
mod table;

pub(crate) use bit_set::{BitSet, outside_range};
pub(crate) use pages::reserve_huge;
pub(crate) use push::Pusher;
pub(crate) use shared_table::{Forgettable, SharedTable};
pub(crate) use table::{Table, hash_of, shard_of};
