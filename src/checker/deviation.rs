use serde::Serialize;
use serde_json::Value;

use super::secrets::Secrets;
use crate::contract::Clause;

/// One place where something differs from a clause.
#[derive(Clone, Debug, Serialize)]
pub struct Deviation {
    #[serde(skip)]
    pub clause: &'static Clause,
    /// A JSON path such as `$.result.id`, or words such as `HTTP status`.
    pub path: String,
    pub expected: String,
    pub actual: String,
}

impl Deviation {
    pub(super) fn new(
        clause: &'static Clause,
        path: impl Into<String>,
        expected: impl ToString,
        actual: impl ToString,
    ) -> Self {
        Self {
            clause,
            path: path.into(),
            expected: expected.to_string(),
            actual: actual.to_string(),
        }
    }

    /// Makes it fit to print: no token in it, and no field of great length.
    pub(super) fn presentable(self, secrets: &Secrets) -> Self {
        let [path, expected, actual] =
            [self.path, self.expected, self.actual].map(|text| secrets.excerpt(&text));
        Self { clause: self.clause, path, expected, actual }
    }
}

impl std::fmt::Display for Deviation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: expected {}, got {}", self.path, self.expected, self.actual)
    }
}

/// A value in few words. What a container holds is left out: it could be anything.
pub(super) fn describe(value: Option<&Value>) -> String {
    match value {
        None => "nothing".into(),
        Some(Value::Object(_)) => "an object".into(),
        Some(Value::Array(items)) => format!("an array of {}", items.len()),
        Some(scalar) => scalar.to_string(),
    }
}

/// The JSON path for a JSON pointer: `/parts/0/kind` is `$.parts[0].kind`.
pub(super) fn json_path(pointer: &str) -> String {
    let steps = pointer.split('/').skip(1).map(|step| match step.parse::<usize>() {
        Ok(index) => format!("[{index}]"),
        Err(_) => format!(".{}", step.replace("~1", "/").replace("~0", "~")),
    });
    std::iter::once("$".into()).chain(steps).collect()
}

/// The items of an array. Any other value has none.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
