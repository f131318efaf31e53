//! The tables' serde form. What is read back is proved right, which is quicker than making it.

use std::{fmt::Debug, hash::Hash, sync::Mutex};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AllPairs, Exits, Hop, Matrix, check_table_size, cost_to};
use crate::{
    Error,
    graph::{edge::checked_cost, nodes::Nodes},
};

/// Two sums of the same costs, in different orders, agree to far better than this.
const ROUNDING: f64 = 1.0 + 1e-10;

/// Nodes are named by their place in `nodes`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "AllPairs")]
struct Stored<N, Row> {
    nodes: Vec<N>,
    edges: Exits,
    routes: Vec<Row>,
}

/// The distance and next hop, if there is a route.
type Answer = Option<(f64, Hop)>;

/// Writes a row without copying it.
struct Row<'a>((&'a [f64], &'a [Hop]));

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let cells = self.0.0.iter().zip(self.0.1);
        to.collect_seq(
            cells.map(|(&distance, &hop)| distance.is_finite().then_some((distance, hop))),
        )
    }
}

impl<N: Serialize> Serialize for AllPairs<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let routes = (0..self.nodes.len()).map(|from| Row(self.matrix.row(from))).collect();
        let nodes = self.nodes.list().iter().collect();
        Stored { nodes, edges: self.exits.clone(), routes }.serialize(to)
    }
}

impl<'de, N: Deserialize<'de> + Clone + Eq + Hash + Debug> Deserialize<'de> for AllPairs<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::load(Stored::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}

fn damaged(fault: &str) -> Error {
    Error::invalid(format!("the all-pairs tables are damaged: {fault}; make them again"))
}

impl<N: Clone + Eq + Hash + Debug> AllPairs<N> {
    fn load(stored: Stored<N, Vec<Answer>>) -> Result<Self, Error> {
        let Stored { edges: mut exits, routes, .. } = stored;
        let (size, mut nodes) = (stored.nodes.len(), Nodes::default());
        check_table_size(size, "nodes")?;
        stored.nodes.into_iter().try_for_each(|node| nodes.add(node).map(drop))?;
        let lengths = [nodes.len(), exits.len(), routes.len()];
        if lengths.into_iter().chain(routes.iter().map(Vec::len)).any(|length| length != size) {
            return Err(damaged("they need one row and one column for each distinct node"));
        }
        for (from, exits) in nodes.list().iter().zip(&mut exits) {
            let is_other = |to: Hop| nodes.list().get(usize::from(to)).is_some_and(|to| to != from);
            if !exits.is_sorted_by(|a, b| a.0 < b.0) || !exits.iter().all(|it| is_other(it.0)) {
                return Err(damaged(&format!("the edges of {from:?} must go to others, in order")));
            }
            for (to, cost) in exits {
                *cost = checked_cost(from, &nodes[(*to).into()], *cost)?;
            }
        }
        let mut matrix = Matrix::apart(size);
        let wrong = |(from, to): (usize, usize)| {
            let (from, to) = (&nodes.list()[from], &nodes.list()[to]);
            damaged(&format!("the route from {from:?} to {to:?} is wrong"))
        };
        for (from, row) in routes.into_iter().enumerate() {
            for (to, cell) in row.into_iter().enumerate() {
                let (distance, hop) = cell.unwrap_or((f64::INFINITY, 0));
                let is_sound = distance.is_sign_positive() && !distance.is_nan();
                if !is_sound || usize::from(hop) >= size || from == to && distance > 0.0 {
                    return Err(wrong((from, to)));
                }
                matrix.set(from, to, distance, hop);
            }
        }
        let fault = false_hop(&matrix, &exits)
            .or_else(|| endless_route(&matrix, size))
            .or_else(|| missed_short_cut(&matrix, &exits));
        match fault {
            Some(pair) => Err(wrong(pair)),
            None => Ok(Self { nodes, exits, matrix, compared: Mutex::default() }),
        }
    }
}

/// A pair whose hop is no edge, or does not account for its distance.
fn false_hop(matrix: &Matrix, exits: &Exits) -> Option<(usize, usize)> {
    let mut pairs = (0..exits.len()).flat_map(|from| (0..exits.len()).map(move |to| (from, to)));
    pairs.find(|&(from, to)| {
        let (distance, hop) = (matrix.distance(from, to), matrix.hop(from, to));
        let rest = matrix.distance(hop.into(), to);
        from != to
            && distance.is_finite()
            && (rest > distance || cost_to(&exits[from], hop) + rest > distance * ROUNDING)
    })
}

/// A pair whose hops go round in a loop.
fn endless_route(matrix: &Matrix, size: usize) -> Option<(usize, usize)> {
    (0..size).find_map(|to| {
        // By node, the start of the first walk that passed it.
        let mut passed_by = vec![None; size];
        passed_by[to] = Some(to);
        let mut starts = (0..size).filter(|&it| it != to && matrix.distance(it, to).is_finite());
        let looping = starts.find(|&from| {
            let mut at = from;
            while passed_by[at].is_none() {
                passed_by[at] = Some(from);
                at = matrix.hop(at, to).into();
            }
            passed_by[at] == Some(from)
        });
        Some((looping?, to))
    })
}

/// A pair that would be nearer by way of some edge.
fn missed_short_cut(matrix: &Matrix, exits: &Exits) -> Option<(usize, usize)> {
    exits.iter().enumerate().find_map(|(from, exits)| {
        let (known, _) = matrix.row(from);
        // An edge that is clearly dearer than a route to its far end cannot be on a cheapest one.
        let mut useful = exits.iter().filter(|it| it.1 <= known[usize::from(it.0)] * ROUNDING);
        useful.find_map(|&(hop, cost)| {
            let mut pairs = known.iter().zip(matrix.row(hop.into()).0);
            Some((from, pairs.position(|(&known, rest)| (cost + rest) * ROUNDING < known)?))
        })
    })
}
