use std::fs;

use serde_json::json;

use super::{files, in_repository, passage};

#[test]
fn the_published_schema_is_current() {
    let path = in_repository("schemas/fixtures.schema.json");
    let schema =
        serde_json::to_string_pretty(&magisterium_mock::fixtures::schema()).unwrap() + "\n";
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, &schema).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == schema,
        "run UPDATE_GENERATED=1 cargo test generated"
    );
}

#[test]
fn the_schema_accepts_what_loads_and_refuses_what_does_not() {
    let schema =
        jsonschema::validator_for(magisterium_mock::fixtures::schema().as_value()).unwrap();
    let least = json!({
        "documents": [passage("doc-1", "Text.")],
        "answers": [{"id": 1, "question": "Why?", "text": "So."}],
    });
    for file in [files("fixtures"), files("examples/fixtures"), vec![least]].concat() {
        assert_eq!(schema.validate(&file).map_err(|error| error.masked().to_string()), Ok(()));
    }
    for file in [json!({"document": []}), json!({"documents": [{"id": 1}]}), json!({"version": 2})]
    {
        assert!(!schema.is_valid(&file), "{file}");
    }
}
