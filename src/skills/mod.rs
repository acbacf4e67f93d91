//! The skills: input in, parts and notes out.
