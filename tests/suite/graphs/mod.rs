//! Routes on graphs.

mod command;
mod files;
mod random;
mod routes;
