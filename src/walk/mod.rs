//! Units with bodies: paths between real positions, and following a path.
