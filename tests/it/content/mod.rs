//! Search, fetch, answers and users’ own fixtures.
