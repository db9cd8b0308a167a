//! Sets that can be joined, and that say quickly which one holds a member.

/// Each member points toward the one that names its set.
pub(crate) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub fn new(members: usize) -> Self {
        Self((0..members as u32).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// False if they were in one set already. The set keeps the lower name.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other) as u32;
        one != other
    }
}
