//! The contract as data: its clauses, and the ways in which a client can fall foul of them.

pub mod clause;
mod finding;
mod schemas;

pub use clause::{CLAUSES, Clause, Standing};
pub use finding::{Code, Note, Severity};
pub use schemas::{SCHEMAS, SHAPES};
