//! The user's nodes, numbered for the kernel.

use std::{borrow::Borrow, fmt::Debug, hash::Hash, ops::Index};

use rustc_hash::FxHashMap;

use super::MAX_NODES;
use crate::{Error, kernel::State, types::error::MAX_CHOICES};

/// Numbers nodes in the order that they were first met.
#[derive(Clone, Debug)]
pub(super) struct Nodes<N> {
    list: Vec<N>,
    numbers: FxHashMap<N, State>,
}

impl<N> Default for Nodes<N> {
    fn default() -> Self {
        Self { list: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<N> Nodes<N> {
    pub(super) fn list(&self) -> &[N] {
        &self.list
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }
}

impl<N: Clone + Eq + Hash + Debug> Nodes<N> {
    #[inline]
    pub(super) fn get<Q: Eq + Hash + ?Sized>(&self, node: &Q) -> Option<State>
    where
        N: Borrow<Q>,
    {
        self.numbers.get(node).copied()
    }

    /// As `get`, with an error for the user.
    #[inline]
    pub(super) fn find<Q: Eq + Hash + Debug + ?Sized>(&self, node: &Q) -> Result<State, Error>
    where
        N: Borrow<Q>,
    {
        self.get(node).ok_or_else(|| Error::UnknownName {
            kind: "node",
            name: unquoted(node),
            choices: self.list.iter().take(MAX_CHOICES).map(unquoted).collect(),
        })
    }

    /// The node's number, which is new if the node is.
    #[inline]
    pub(super) fn add(&mut self, node: N) -> Result<State, Error> {
        if let Some(number) = self.get(&node) {
            return Ok(number);
        }
        self.check_room(1)?;
        let number = self.len() as State;
        self.numbers.insert(node.clone(), number);
        self.list.push(node);
        Ok(number)
    }

    /// The last node takes its number.
    pub(super) fn swap_remove(&mut self, number: State) {
        self.numbers.remove(&self.list.swap_remove(number as usize));
        if let Some(moved) = self.list.get(number as usize).and_then(|it| self.numbers.get_mut(it))
        {
            *moved = number;
        }
    }

    pub(super) fn check_room(&self, more: usize) -> Result<(), Error> {
        if self.len() + more <= MAX_NODES {
            return Ok(());
        }
        Err(Error::TooLarge(format!("the graph has too many nodes; the limit is {MAX_NODES}")))
    }
}

impl<N> Index<State> for Nodes<N> {
    type Output = N;

    #[inline]
    fn index(&self, number: State) -> &N {
        &self.list[number as usize]
    }
}

/// A node's name for an error that adds quotes of its own.
fn unquoted(node: &(impl Debug + ?Sized)) -> String {
    let name = format!("{node:?}");
    name.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(&name).to_owned()
}
