//! `check` and `validate`.
