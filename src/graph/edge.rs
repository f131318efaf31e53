//! Edges, as they are given and as they are walked.

use std::{fmt::Debug, sync::Arc};

use ordered_float::OrderedFloat;
use serde::{Deserialize, Deserializer, Serialize};

use super::MAX_COST;
use crate::Error;

/// A way between two nodes. It costs 1 unless it is given a cost.
///
/// ```
/// use tilepath::graph::Edge;
///
/// let chute = Edge::one_way("attic", "cellar").with_cost(0.5).with_label("chute");
/// assert_eq!((chute.to(), chute.cost(), chute.is_one_way()), (&"cellar", 0.5, true));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an edge, with a `from` and a `to`")]
#[must_use = "an edge does nothing until it is added to a graph"]
pub struct Edge<N> {
    pub(super) from: N,
    pub(super) to: N,
    #[serde(default = "unit_cost", with = "stored_cost")]
    pub(super) cost: OrderedFloat<f64>,
    #[serde(default)]
    one_way: bool,
    #[serde(default)]
    label: Option<String>,
    #[serde(default)]
    back_label: Option<String>,
}

fn unit_cost() -> OrderedFloat<f64> {
    OrderedFloat(1.0)
}

impl<N> Edge<N> {
    /// An edge that can be walked both ways, at the same cost.
    pub fn two_way(from: N, to: N) -> Self {
        Self { from, to, cost: unit_cost(), one_way: false, label: None, back_label: None }
    }

    /// An edge with no way back.
    pub fn one_way(from: N, to: N) -> Self {
        Self { one_way: true, ..Self::two_way(from, to) }
    }

    /// Sets the cost, which a graph accepts from 0 to [`MAX_COST`].
    pub fn with_cost(self, cost: f64) -> Self {
        Self { cost: OrderedFloat(cost), ..self }
    }

    /// Names the edge, as walked from `from` to `to`.
    ///
    /// Walked back, a point of the compass in English, or up, down, in, out, left or right, reads
    /// as its opposite. Any other label reads the same, unless the edge has a
    /// [back label](Self::with_back_label).
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let graph = Graph::from_edges([Edge::two_way("hall", "study").with_label("north")])?;
    /// assert!(graph.find_path("study", "hall")?.labels().eq(["south"]));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Names a two-way edge as walked from `to` to `from`.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let rope = Edge::two_way("well", "yard").with_label("climb").with_back_label("slide");
    /// assert!(Graph::from_edges([rope])?.find_path("yard", "well")?.labels().eq(["slide"]));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn with_back_label(self, label: impl Into<String>) -> Self {
        Self { back_label: Some(label.into()), ..self }
    }

    /// The node that it leaves.
    pub fn from(&self) -> &N {
        &self.from
    }

    /// The node that it leads to.
    pub fn to(&self) -> &N {
        &self.to
    }

    /// What walking it costs.
    pub fn cost(&self) -> f64 {
        self.cost.0
    }

    /// Whether there is no way back.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// The label that it was given.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The back label that it was given.
    pub fn back_label(&self) -> Option<&str> {
        self.back_label.as_deref()
    }

    /// The same edge between other ends.
    pub(super) fn between<M>(&self, from: M, to: M) -> Edge<M> {
        let (label, back_label) = (self.label.clone(), self.back_label.clone());
        Edge { from, to, cost: self.cost, one_way: self.one_way, label, back_label }
    }

    /// How the edge reads when walked forwards, and back.
    pub(super) fn readings(&self) -> [Option<Arc<str>>; 2] {
        let label = self.label().map(Arc::from);
        let back = self.back_label.clone().or_else(|| opposite(self.label()?));
        [label.clone(), back.map(Arc::from).or(label)]
    }
}

/// The opposite of a direction, with the same letter case and punctuation.
fn opposite(label: &str) -> Option<String> {
    const PAIRS: [[&str; 2]; 13] = [
        ["north", "south"],
        ["east", "west"],
        ["northeast", "southwest"],
        ["northwest", "southeast"],
        ["n", "s"],
        ["e", "w"],
        ["ne", "sw"],
        ["nw", "se"],
        ["up", "down"],
        ["upstairs", "downstairs"],
        ["in", "out"],
        ["inside", "outside"],
        ["left", "right"],
    ];
    let words: Vec<&str> = label.split(['-', ' ']).collect();
    let turned = words.iter().map(|word| {
        let side = PAIRS.as_flattened().iter().position(|it| it.eq_ignore_ascii_case(word))?;
        let mut other = PAIRS.as_flattened()[side ^ 1].to_owned();
        if !word.contains(char::is_lowercase) {
            other.make_ascii_uppercase();
        } else if word.starts_with(char::is_uppercase) {
            other[..1].make_ascii_uppercase();
        }
        Some(other)
    });
    Some(turned.collect::<Option<Vec<_>>>()?.join(if label.contains('-') { "-" } else { " " }))
}

/// An edge in the direction that it is walked: part of a [`Route`](super::Route), or what a
/// [filter](super::Query::filter) is asked about.
///
/// ```
/// use tilepath::graph::{Edge, Graph};
///
/// let route = Graph::from_edges([Edge::two_way('a', 'b').with_label("up")])?.find_path(&'b', &'a')?;
/// let leg = route.legs().next().unwrap();
/// assert_eq!((leg.from, leg.to, leg.label), (&'b', &'a', Some("down")));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg<'a, N> {
    /// The node left.
    pub from: &'a N,
    /// The node entered.
    pub to: &'a N,
    /// The edge's cost.
    pub cost: f64,
    /// The edge's label, as it reads in this direction. See [`Edge::with_label`].
    pub label: Option<&'a str>,
}

/// Refuses a bad cost or stored estimate, which `name` describes.
#[inline]
pub(super) fn checked(value: f64, name: impl FnOnce() -> String) -> Result<f64, Error> {
    if (0.0..=MAX_COST).contains(&value) {
        // The kernel compares bits, and those of -0.0 are above infinity's.
        return Ok(value.abs());
    }
    Err(Error::invalid(format!("{} is {value:?}; it must be from 0 to {MAX_COST:e}", name())))
}

#[inline]
pub(super) fn checked_cost(from: &impl Debug, to: &impl Debug, cost: f64) -> Result<f64, Error> {
    checked(cost, || format!("the cost of the edge from {from:?} to {to:?}"))
}

/// A cost is checked as it is read, so that the error can say where in the file it is.
pub(super) mod stored_cost {
    use super::{Deserialize, Deserializer, OrderedFloat, Serialize, checked};

    #[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(in crate::graph) fn serialize<S: serde::Serializer>(
        cost: &OrderedFloat<f64>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        cost.0.serialize(to)
    }

    pub(in crate::graph) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<OrderedFloat<f64>, D::Error> {
        let cost = checked(f64::deserialize(from)?, || "an edge's cost".to_owned());
        cost.map(OrderedFloat).map_err(serde::de::Error::custom)
    }
}
