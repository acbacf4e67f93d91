//! Applies the contract's shapes, and traces each violation to its clause.

use std::collections::HashMap;

use jsonschema::error::ValidationErrorKind;
use jsonschema::{ValidationError, Validator};
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::deviation::{Deviation, describe, items, json_path};
use crate::contract::{Clause, SHAPES, clause};

/// Something that can be judged on its own. Each is named after its definition.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Shape {
    Request,
    UserMessage,
    UserParts,
    Reply,
    Task,
    Artifact,
    AgentCard,
    OauthMetadata,
}

/// The validator builds all its errors at once, at some 600 bytes each, so its input is bounded.
/// A real reply has about 200 values.
pub const MOST_VALUES: usize = 50_000;

pub fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(fields) => fields.values().map(count_values).sum(),
        _ => 0,
    }
}

pub struct Shapes {
    document: Value,
    validators: HashMap<Shape, Validator>,
}

impl Shapes {
    pub fn new() -> Self {
        let parse = |text: &&str| {
            serde_json::from_str::<Map<String, Value>>(text).expect("the shapes are JSON")
        };
        let definitions: Map<_, _> = SHAPES.iter().flat_map(parse).collect();
        let compile = |&shape: &Shape| {
            let schema =
                json!({"$ref": format!("#/definitions/{shape}"), "definitions": definitions});
            (shape, jsonschema::draft7::new(&schema).expect("the shapes are schemas"))
        };
        let validators = Shape::VARIANTS.iter().map(compile).collect();
        Self { document: json!({"definitions": definitions}), validators }
    }

    pub fn deviations(&self, shape: Shape, value: &Value) -> Vec<Deviation> {
        let errors = self.validators[&shape].iter_errors(value);
        errors.map(|error| self.explain(shape, &error)).collect()
    }

    fn explain(&self, shape: Shape, error: &ValidationError) -> Deviation {
        let (clause, rule, keyword) = self.trace(shape, error.evaluation_path().as_str());
        let path = json_path(error.instance_path().as_str());
        let value = error.instance().as_ref();
        let actual = describe(Some(value));
        let (expected, actual) = match (error.kind(), keyword) {
            (ValidationErrorKind::Required { property }, _) => {
                let field = property.as_str().unwrap_or_default();
                return Deviation::new(clause, format!("{path}.{field}"), "a value", "nothing");
            }
            (_, "type") if value.is_string() => (types(&rule["type"]), "a string".into()),
            (_, "type") => (types(&rule["type"]), actual),
            (_, "const") => (rule["const"].to_string(), actual),
            (_, "enum") => (format!("one of {}", rule["enum"]), actual),
            (_, "minItems" | "minimum") => (format!("at least {}", rule[keyword]), actual),
            (_, "maxItems") => (format!("at most {}", rule[keyword]), actual),
            _ => match rule["description"].as_str() {
                Some(description) => (description.into(), actual),
                None => (format!("{keyword} {}", rule[keyword]), actual),
            },
        };
        Deviation::new(clause, path, expected, actual)
    }

    /// Follows the validator's steps to the innermost clause, and the rule and keyword that failed.
    fn trace<'a>(&self, shape: Shape, steps: &'a str) -> (&'static Clause, &Value, &'a str) {
        let (steps, keyword) = steps.rsplit_once('/').unwrap_or_default();
        let root = &self.document["definitions"][shape.to_string()];
        // The first two steps are the empty one before the slash, and the root's own `$ref`.
        let inner = steps.split('/').skip(2).scan(root, |rule, step| {
            *rule = match (step, step.parse::<usize>()) {
                ("$ref", _) => self.document.pointer(rule[step].as_str()?.strip_prefix('#')?)?,
                (_, Ok(index)) => rule.get(index)?,
                _ => rule.get(step)?,
            };
            Some(*rule)
        });
        let rules: Vec<_> = std::iter::once(root).chain(inner).collect();
        let clause = rules.iter().rev().find_map(|rule| Clause::find(rule["clause"].as_str()?));
        (clause.unwrap_or(clause::TRANSPORT_JSON_RPC), rules[rules.len() - 1], keyword)
    }
}

fn types(names: &Value) -> String {
    let names = if names.is_array() { items(names) } else { std::slice::from_ref(names) };
    let names: Vec<_> = names.iter().filter_map(Value::as_str).collect();
    format!("type {}", names.join(" or "))
}
