//! The document skills, extra skills and users' fixtures.

mod answers;
mod documents;
mod extra_skills;
mod generated;
mod mistakes;
mod own_fixtures;
mod quality;
mod reload;

use std::fs;
use std::path::{Path, PathBuf};

use magisterium_mock::MockServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Caller, caller, mock, mock_with};

/// A server, and a user of it who has no rate limits.
struct Reader {
    mock: MockServer,
    caller: Caller,
}

/// What `catholic_qa` said.
#[derive(Debug)]
struct Answer {
    text: String,
    citations: Vec<Value>,
    related_questions: Vec<Value>,
}

impl Reader {
    fn of(mock: MockServer) -> Self {
        Self { caller: caller(&mock, "mock-unlimited"), mock }
    }

    fn embedded() -> Self {
        Self::of(mock())
    }

    fn with(dir: impl AsRef<Path>) -> Self {
        Self::of(mock_with(|config| config.fixtures = Some(dir.as_ref().into())))
    }

    fn search(&self, query: &str) -> Vec<Value> {
        list(&self.caller.send("document_search", query).parts()[0]["data"]["results"]).to_vec()
    }

    fn search_ids(&self, query: &str) -> Vec<String> {
        self.search(query).iter().map(|hit| text(&hit["id"]).into()).collect()
    }

    /// The text of a passage, and its details.
    fn fetch(&self, id: &str) -> (String, Value) {
        let reply = self.caller.send("document_fetch", id);
        let details = reply.parts().get(1).map(|part| part["data"].clone());
        (text(&reply.parts()[0]["text"]).into(), details.unwrap_or_default())
    }

    fn ask(&self, question: &str) -> Answer {
        let reply = self.caller.send("catholic_qa", question);
        let data = |key| {
            let found = reply.parts().iter().find_map(|part| part["data"].get(key));
            found.map(|items| list(items).to_vec()).unwrap_or_default()
        };
        Answer {
            text: text(&reply.parts()[0]["text"]).into(),
            citations: data("citations"),
            related_questions: data("related_questions"),
        }
    }
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The JSON files of one of the repository's folders.
fn files(dir: &str) -> Vec<Value> {
    let paths = fs::read_dir(in_repository(dir)).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap()).collect()
}

/// The entries of one list of the embedded fixtures.
fn embedded(key: &str) -> Vec<Value> {
    let entries: Vec<_> =
        files("fixtures").iter().filter_map(|file| file.get(key)).flat_map(list).cloned().collect();
    assert!(!entries.is_empty(), "no {key}");
    entries
}

/// A new folder that holds `own.json`.
fn folder(content: impl AsRef<[u8]>) -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("own.json"), content).unwrap();
    dir
}

fn passage(id: &str, text: &str) -> Value {
    json!({"id": id, "title": "Parish Handbook", "author": "The parish", "ref": "1", "text": text})
}

/// A fixture file with one passage, `doc-1`.
fn one_passage(text: &str) -> String {
    json!({"documents": [passage("doc-1", text)]}).to_string()
}
