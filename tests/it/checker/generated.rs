//! Holds the files that are generated from the contract to their source.

use std::collections::HashSet;
use std::path::Path;
use std::{env, fs};

use magisterium_mock::contract::{CLAUSES, Clause, Code, SCHEMAS, SHAPES, Standing};
use serde_json::{Map, Value, json};
use strum::VariantArray;

fn read(file: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn hold(file: &str, fresh: &str) {
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(file), fresh).unwrap();
    }
    assert!(read(file) == fresh, "{file} is stale: run UPDATE_GENERATED=1 cargo test generated");
}

fn fill(page: &str, name: &str, header: &str, rows: impl Iterator<Item = String>) -> String {
    let marker = format!("<!-- generated: {name} -->\n");
    let (before, rest) = page.split_once(&marker).unwrap();
    let (_, after) = rest.split_once("<!-- end -->").unwrap();
    let rule = "|---".repeat(header.split('|').count());
    let rows: String = rows.map(|row| format!("| {row} |\n")).collect();
    format!("{before}{marker}| {header} |\n{rule}|\n{rows}<!-- end -->{after}")
}

#[test]
fn the_contract_page_lists_every_clause_and_finding() {
    let mut page = read("docs/contract.md");
    for standing in [Standing::Documented, Standing::Observed, Standing::Assumed] {
        let clauses = CLAUSES.iter().filter(|clause| clause.standing == standing);
        let rows = clauses.map(|clause| format!("`{}` | {}", clause.id, clause.text));
        page = fill(&page, &standing.to_string(), "clause | behaviour", rows);
    }
    let rows = Code::VARIANTS.iter().map(|code| {
        format!("`{code}` | {} | `{}` | {}", code.severity(), code.clause().id, code.fix())
    });
    hold("docs/contract.md", &fill(&page, "findings", "code | severity | clause | fix", rows));
}

#[test]
fn clause_ids_are_unique() {
    let ids: HashSet<_> = CLAUSES.iter().map(|clause| clause.id).collect();
    assert_eq!(ids.len(), CLAUSES.len());
}

/// Turns a shape into plain JSON Schema, and gathers the definitions that it needs.
struct Publisher {
    shapes: Map<String, Value>,
    needed: Map<String, Value>,
    /// A request must suit the mock too; a reply is held only to what is documented.
    keeps_assumptions: bool,
}

impl Publisher {
    fn publish(&mut self, shape: &Value) -> Value {
        match shape {
            Value::Array(rules) => {
                let kept: Vec<_> = rules.iter().filter(|rule| self.keeps(rule)).collect();
                kept.into_iter().map(|rule| self.publish(rule)).collect()
            }
            Value::Object(fields) => {
                fields.iter().filter_map(|(key, value)| self.field(key, value)).collect()
            }
            other => other.clone(),
        }
    }

    fn keeps(&self, rule: &Value) -> bool {
        self.keeps_assumptions || rule.get("clause").is_none_or(|id| clause(id).is_documented())
    }

    fn field(&mut self, key: &str, value: &Value) -> Option<(String, Value)> {
        if key == "clause" {
            // Strict validators refuse a keyword that they do not know.
            return Some(("$comment".into(), format!("clause {}", clause(value).id).into()));
        }
        if key == "$ref" {
            let name = value.as_str().unwrap().strip_prefix("#/definitions/").unwrap();
            let definition = self.publish(&self.shapes[name].clone());
            self.needed.insert(name.into(), definition);
        }
        let value = self.publish(value);
        (value != json!([])).then(|| (key.into(), value))
    }
}

fn clause(id: &Value) -> &'static Clause {
    id.as_str().and_then(Clause::find).unwrap_or_else(|| panic!("no clause {id}"))
}

#[test]
fn each_published_schema_is_its_shape_made_to_stand_alone() {
    let parse = |text: &&str| serde_json::from_str::<Map<String, Value>>(text).unwrap();
    let shapes: Map<_, _> = SHAPES.iter().flat_map(parse).collect();
    // Reaches the rules that no published schema keeps, so that a wrong clause id fails here.
    Publisher { shapes: shapes.clone(), needed: Map::new(), keeps_assumptions: true }
        .publish(&shapes.clone().into());

    for (file, _) in SCHEMAS {
        let name = file.strip_suffix(".schema.json").unwrap();
        let keeps_assumptions = name.ends_with("request");
        let mut publisher =
            Publisher { shapes: shapes.clone(), needed: Map::new(), keeps_assumptions };
        let mut schema = json!({"$schema": "http://json-schema.org/draft-07/schema#"});
        for (key, value) in publisher.publish(&shapes[name]).as_object().unwrap() {
            schema[key] = value.clone();
        }
        if !publisher.needed.is_empty() {
            schema["definitions"] = publisher.needed.into();
        }
        jsonschema::validator_for(&schema).unwrap();
        hold(&format!("schemas/{file}"), &format!("{schema:#}\n"));
    }
}
