//! The error of a setting or a control call.

use std::fmt::Display;

use serde::Serialize;

/// A request to the mock that was refused, and changed nothing.
#[derive(Clone, Debug, Serialize, thiserror::Error, utoipa::ToSchema)]
#[error("{message}")]
pub struct Invalid {
    /// The cause, starting with the field's path.
    #[serde(rename = "error")]
    pub message: String,
    /// The path of the field at fault, such as `when.skill`.
    pub field: String,
}

impl Invalid {
    pub fn new(field: &str, problem: impl Display) -> Self {
        Self { message: format!("{field} {problem}"), field: field.into() }
    }

    pub fn unless(holds: bool, field: &str, problem: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(field, problem)) }
    }
}

/// Why a text could not be read as JSON, worded to follow its name.
pub fn json_problem(error: &serde_json::Error) -> String {
    let problem = match error.to_string() {
        cause if cause.starts_with("recursion limit") => "is nested more than 127 levels deep",
        cause if cause.contains("hex escape") => {
            "has half of a surrogate pair, such as a cut emoji"
        }
        _ => "is not JSON",
    };
    format!("{problem}: {error}")
}
