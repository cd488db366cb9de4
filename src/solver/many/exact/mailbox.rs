//! What one shard sends to the others.

use crate::solver::many::position::bits::Bits;
use crate::solver::table::SHARDS;

/// A push or pull, on its way to the shard of the arrangement that it makes.
#[derive(Clone, Copy)]
pub(super) struct PostedState<const W: usize> {
    pub boxes: Bits<W>,
    pub hash: u64,
    pub player: u32,
    pub moves: u32,
    /// How much its key exceeds the key that is being expanded.
    pub delay: u32,
}

pub(super) type Mailbox<const W: usize> = [Vec<PostedState<W>>; SHARDS];
