//! Disjoint sets of small numbers.

#[derive(Clone, Debug, Default)]
pub(crate) struct UnionFind {
    /// Never greater than its own index, so a set's root is its least member.
    parents: Vec<u32>,
}

impl UnionFind {
    pub(crate) fn new(members: u32) -> Self {
        Self { parents: (0..members).collect() }
    }

    pub(crate) fn add(&mut self) -> u32 {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() as u32 - 1
    }

    pub(crate) fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            self.parents[member as usize] = self.parents[self.parents[member as usize] as usize];
            member = self.parents[member as usize];
        }
        member
    }

    pub(crate) fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Numbers the sets from zero. Returns each member's number, and how many sets there are.
    pub(crate) fn into_numbers(self) -> (Vec<u32>, u32) {
        let (mut numbers, mut sets) = (self.parents, 0);
        for member in 0..numbers.len() {
            let parent = numbers[member] as usize;
            numbers[member] = if parent == member { sets } else { numbers[parent] };
            sets += u32::from(parent == member);
        }
        (numbers, sets)
    }
}
