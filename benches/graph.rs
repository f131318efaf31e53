//! Benchmarks of graph.

fn main() {}
