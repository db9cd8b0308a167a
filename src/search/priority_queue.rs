//! An exact priority queue that is quick for the priorities a grid search produces.
//!
//! New priorities nearly always lie a little above the last one taken. Those go into a ring of
//! narrow buckets (Dial, 1969), each a short sorted list, and a bitmap finds the next bucket in
//! use. Whatever does not fit goes into a binary heap, so the order is exact for any input.

use std::{cmp::Reverse, collections::BinaryHeap, hint::select_unpredictable};

use super::{Ties, cost::Fixed};
use crate::grid::Index;

const BUCKETS: usize = 64 * 64;
/// How far into a bucket an entry is carried before the heap is the better place.
const LONGEST_WALK: usize = 12;
/// The link that ends every list. It ranks after any entry.
const END: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: Fixed,
    /// The tie-breaking rank in the high half, and the cell in the low half.
    tie: u64,
}

impl Entry {
    #[inline]
    fn cell(self) -> Index {
        self.tie as Index
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        let rank = |entry: Self| u128::from(entry.priority) << 64 | u128::from(entry.tie);
        rank(self) < rank(other)
    }
}

#[derive(Clone, Copy)]
struct Link {
    entry: Entry,
    next: u32,
}

#[derive(Clone)]
pub(super) struct PriorityQueue {
    /// Each bucket's first link.
    heads: Box<[u32; BUCKETS]>,
    links: Vec<Link>,
    /// The first of a list of links to use again.
    spare: u32,
    /// A bit for each bucket in use, and a bit for each word of those that is not zero.
    used: [u64; 64],
    used_words: u64,
    /// A priority's bucket is `priority >> shift`. The ring holds those from `first_bucket` on.
    shift: u32,
    first_bucket: u64,
    /// The lowest bucket in use. Working it out a step early takes it off the processor's critical path.
    next_bucket: u64,
    overflow: BinaryHeap<Reverse<Entry>>,
    /// The rank counts down for `newest`, up for `oldest`, and stands still for `position`.
    rank: u64,
    rank_step: i64,
}

impl Default for PriorityQueue {
    fn default() -> Self {
        Self {
            heads: Box::new([END; BUCKETS]),
            links: vec![Link { entry: Entry { priority: Fixed::MAX, tie: u64::MAX }, next: END }],
            spare: END,
            used: [0; 64],
            used_words: 0,
            shift: 0,
            first_bucket: 0,
            next_bucket: u64::MAX,
            overflow: BinaryHeap::new(),
            rank: 0,
            rank_step: 0,
        }
    }
}

impl PriorityQueue {
    /// Empties the queue. `span` is how far above the last priority taken most new ones will lie.
    pub fn reset(&mut self, ties: Ties, span: Fixed) {
        for slot in set_bits(self.used_words).flat_map(|word| set_bits(self.used[word]).map(move |bit| word * 64 + bit))
        {
            self.heads[slot] = END;
        }
        (self.used, self.used_words) = ([0; 64], 0);
        self.links.truncate(1);
        self.spare = END;
        self.overflow.clear();
        self.shift = (span / BUCKETS as Fixed).next_power_of_two().ilog2();
        (self.first_bucket, self.next_bucket) = (0, u64::MAX);
        self.rank = 1 << 63;
        self.rank_step = match ties {
            Ties::Newest => -1 << 32,
            Ties::Oldest => 1 << 32,
            Ties::Position => 0,
        };
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Index, priority: Fixed) {
        self.rank = self.rank.wrapping_add_signed(self.rank_step);
        let entry = Entry { priority, tie: self.rank | u64::from(cell) };
        let bucket = priority >> self.shift;
        if bucket.wrapping_sub(self.first_bucket) >= BUCKETS as u64 {
            return self.push_overflow(entry);
        }
        let slot = bucket as usize % BUCKETS;
        let head = self.heads[slot];
        if entry.precedes(self.links[head as usize].entry) {
            self.heads[slot] = self.link(entry, head);
            self.used[slot / 64] |= 1 << (slot % 64);
            self.used_words |= 1 << (slot / 64);
            self.next_bucket = self.next_bucket.min(bucket);
        } else {
            self.push_behind(head, entry);
        }
    }

    fn push_behind(&mut self, mut before: u32, entry: Entry) {
        for _ in 0..LONGEST_WALK {
            let after = self.links[before as usize].next;
            if entry.precedes(self.links[after as usize].entry) {
                self.links[before as usize].next = self.link(entry, after);
                return;
            }
            before = after;
        }
        self.push_overflow(entry);
    }

    #[inline(never)]
    fn push_overflow(&mut self, entry: Entry) {
        self.overflow.push(Reverse(entry));
    }

    #[inline(always)]
    fn link(&mut self, entry: Entry, next: u32) -> u32 {
        if self.spare == END {
            self.spare = self.links.len() as u32;
            self.links.push(self.links[END as usize]);
        }
        let link = self.spare;
        self.spare = std::mem::replace(&mut self.links[link as usize], Link { entry, next }).next;
        link
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Index> {
        let slot = self.next_bucket as usize % BUCKETS;
        let head = self.heads[slot];
        let Link { entry, next } = self.links[head as usize];
        if head == END || self.overflow.peek().is_some_and(|top| top.0.precedes(entry)) {
            return self.pop_overflow();
        }
        self.heads[slot] = next;
        self.used[slot / 64] ^= u64::from(next == END) << (slot % 64);
        self.used_words ^= u64::from(self.used[slot / 64] == 0) << (slot / 64);
        self.links[head as usize].next = std::mem::replace(&mut self.spare, head);
        self.first_bucket = self.next_bucket;
        self.next_bucket = self.lowest_used_bucket();
        Some(entry.cell())
    }

    pub fn peek(&self) -> Option<Index> {
        let head = self.heads[self.next_bucket as usize % BUCKETS];
        let in_ring = (head != END).then(|| self.links[head as usize].entry);
        in_ring.into_iter().chain(self.overflow.peek().map(|top| top.0)).min().map(Entry::cell)
    }

    #[inline(never)]
    fn pop_overflow(&mut self) -> Option<Index> {
        let Reverse(entry) = self.overflow.pop()?;
        self.first_bucket = self.first_bucket.max(entry.priority >> self.shift);
        Some(entry.cell())
    }

    /// Going round from the first bucket, the first one in use, or `u64::MAX` if none is.
    #[inline(always)]
    fn lowest_used_bucket(&self) -> u64 {
        let from = self.first_bucket as usize % BUCKETS;
        let here = self.used[from / 64] >> (from % 64);
        let next_word = from / 64 + 1;
        let word = (next_word + self.used_words.rotate_right(next_word as u32).trailing_zeros() as usize) % 64;
        let later = word * 64 + self.used[word].trailing_zeros() as usize;
        let ahead = select_unpredictable(here != 0, here.trailing_zeros() as usize, later.wrapping_sub(from) % BUCKETS);
        if self.used_words == 0 { u64::MAX } else { self.first_bucket + ahead as u64 }
    }

    /// The cells in the order in which they would be taken, sorted only as far as they are read.
    pub fn in_order(&self) -> impl Iterator<Item = Index> + use<> {
        let mut all = self.overflow.clone();
        for &head in self.heads.iter() {
            let list = std::iter::successors(Some(head), |&link| Some(self.links[link as usize].next));
            all.extend(list.take_while(|&link| link != END).map(|link| Reverse(self.links[link as usize].entry)));
        }
        std::iter::from_fn(move || all.pop().map(|top| top.0.cell()))
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    use strum::VariantArray;

    use super::*;

    #[test]
    fn pops_in_the_order_of_a_sorted_list() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let mut queue = PriorityQueue::default();
        for &ties in Ties::VARIANTS {
            for (span, spread) in [(1, 3), (1, 9_000), (50_000, 40), (50_000, 60_000), (1 << 40, 999)] {
                queue.reset(ties, span);
                let mut expected: Vec<(Fixed, i64, Index)> = Vec::new();
                let mut last: Fixed = 0;
                for time in 0..3_000 {
                    if random.random_bool(0.55) {
                        let priority = (last + random.random_range(0..spread)).saturating_sub(spread / 20);
                        let cell = random.random_range(0..500);
                        let rank = [-time, time, 0][ties as usize];
                        queue.push(cell, priority);
                        expected.push((priority, rank, cell));
                        expected.sort_by_key(|&entry| Reverse(entry));
                    } else {
                        let first = expected.pop();
                        assert_eq!(queue.pop(), first.map(|entry| entry.2));
                        last = first.map_or(last, |entry| entry.0);
                    }
                }
                assert!(queue.in_order().eq(expected.iter().rev().map(|entry| entry.2)));
            }
        }
    }
}
