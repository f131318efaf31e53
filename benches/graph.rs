//! Graph searches and all-pairs tables, beside petgraph's and `pathfinding`'s.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use petgraph::graph::{DiGraph, NodeIndex};
use tilepath::{
    Finder,
    graph::{Edge, Graph},
};

/// One-way edges with whole costs, which suit every library.
type Edges = Vec<(u32, u32, u32)>;

/// Gives the cost from a start to a goal.
type Finds<'a> = &'a dyn Fn(u32, u32) -> f64;

/// A ring, so that every node reaches every other, and more edges between random nodes.
fn tangle(nodes: u32, exits: u32) -> Edges {
    let mut random = Rng::with_seed(1);
    let ends = (0..nodes).flat_map(|from| (0..exits).map(move |exit| (from, exit)));
    ends.map(|(from, exit)| {
        let to = if exit == 0 { (from + 1) % nodes } else { random.u32(..nodes) };
        (from, to, random.u32(1..100))
    })
    .collect()
}

/// Streets in a lattice.
fn town(width: u32, height: u32) -> Edges {
    let (mut random, mut edges) = (Rng::with_seed(2), Vec::new());
    for at in 0..width * height {
        let east = (at % width + 1 < width).then_some(at + 1);
        for to in east.into_iter().chain((at / width + 1 < height).then_some(at + width)) {
            let cost = random.u32(1..100);
            edges.extend([(at, to, cost), (to, at, cost)]);
        }
    }
    edges
}

fn ours(edges: &Edges) -> Graph<u32> {
    let edges =
        edges.iter().map(|&(from, to, cost)| Edge::one_way(from, to).with_cost(cost.into()));
    Graph::from_edges(edges).unwrap()
}

fn searches(criterion: &mut Criterion) {
    const NODES: u32 = 100_000;
    for (name, edges) in [("tangle", tangle(NODES, 4)), ("town", town(400, 250))] {
        let mut random = Rng::with_seed(3);
        let pairs: Vec<(u32, u32)> =
            (0..8).map(|_| (random.u32(..NODES), random.u32(..NODES))).collect();
        let total =
            |cost: Finds| -> f64 { pairs.iter().map(|&(start, goal)| cost(start, goal)).sum() };

        let graph = ours(&edges);
        let find = |finder: Finder, start: u32, goal: u32| {
            graph.query().finder(finder).find_path(&start, &goal).unwrap().cost()
        };
        let theirs = DiGraph::<(), u32>::from_edges(&edges);
        let mut lists = vec![Vec::new(); NODES as usize];
        for &(from, to, cost) in &edges {
            lists[from as usize].push((to, cost));
        }
        let dijkstras: [(&str, Finds); 3] = [
            ("tilepath", &|start, goal| find(Finder::Dijkstra, start, goal)),
            ("petgraph", &|start, goal| {
                let (start, goal) = (NodeIndex::from(start), NodeIndex::from(goal));
                petgraph::algo::dijkstra(&theirs, start, Some(goal), |it| *it.weight())[&goal]
                    .into()
            }),
            ("pathfinding", &|start, goal| {
                let successors = |&at: &u32| lists[at as usize].iter().copied();
                let found = pathfinding::prelude::dijkstra(&start, successors, |&at| at == goal);
                found.unwrap().1.into()
            }),
        ];

        let mut group = criterion.benchmark_group(format!("search/{name}"));
        group.sample_size(10);
        for (library, cost) in dijkstras {
            assert_eq!(total(cost).to_bits(), total(dijkstras[0].1).to_bits());
            group.bench_function(format!("dijkstra/{library}"), |b| b.iter(|| total(cost)));
        }
        for finder in [Finder::Bfs, Finder::BiBfs] {
            group.bench_function(finder.name(), |b| b.iter(|| total(&|a, b| find(finder, a, b))));
        }
        group.bench_function("next-door", |b| b.iter(|| find(Finder::Dijkstra, black_box(0), 1)));
        group.finish();
    }
}

fn all_pairs(criterion: &mut Criterion) {
    let graphs = [("sparse", tangle(500, 4)), ("dense", tangle(500, 250)), ("town", town(25, 20))];
    for (name, edges) in graphs {
        let mut graph = ours(&edges);
        let whole = DiGraph::<(), u32>::from_edges(&edges);
        let real = whole.map(|_, ()| (), |_, &cost| f64::from(cost));
        let floyd_whole = || petgraph::algo::floyd_warshall(&whole, |it| *it.weight()).unwrap();
        let floyd_real = || petgraph::algo::floyd_warshall(&real, |it| *it.weight()).unwrap();
        let tables = graph.all_pairs().unwrap();
        for ((from, to), distance) in floyd_real() {
            let found = graph.distance_in(&tables, &(from.index() as u32), &(to.index() as u32));
            assert_eq!(found, Ok(distance));
        }

        let mut group = criterion.benchmark_group(format!("floyd/{name}"));
        group.sample_size(10);
        group.bench_function("make/tilepath", |b| b.iter(|| graph.all_pairs()));
        group.bench_function("make/petgraph-u32", |b| b.iter(floyd_whole));
        group.bench_function("make/petgraph-f64", |b| b.iter(floyd_real));
        group.bench_function("distance", |b| {
            b.iter(|| graph.distance_in(&tables, black_box(&3), black_box(&400)));
        });
        graph.add_edge(Edge::two_way(3, 400).with_cost(0.5)).unwrap();
        group.bench_function("update", |b| {
            let update = |tables: &mut _| graph.update_all_pairs(tables);
            b.iter_batched_ref(|| tables.clone(), update, BatchSize::PerIteration);
        });
        group.finish();
    }
}

criterion_group!(benches, searches, all_pairs);
criterion_main!(benches);
