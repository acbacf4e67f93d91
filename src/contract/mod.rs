//! The contract as data: its clauses, and the ways in which a client can fall foul of them.

mod finding;

pub use finding::{Code, Note};
