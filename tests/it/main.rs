//! Every test that opens a socket, in one binary.

mod checker;
mod content;
mod dates;
