//! Benchmarks of finders.

fn main() {}
