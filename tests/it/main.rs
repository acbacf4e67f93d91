//! Every test that opens a socket, in one binary.

mod checker;
mod content;
mod control;
mod dates;
mod discovery;
mod methods;
mod oauth;
mod rate_limits;
mod run;
mod serve;
mod spec;
mod support;
mod transport;
mod verdict;
