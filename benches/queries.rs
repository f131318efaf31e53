//! Benchmarks of queries.

fn main() {}
