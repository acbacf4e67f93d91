//! A fixture file is refused in one line, or every skill can serve from it.
//!
//! The two modules are compiled here so that they embed `fuzz/fixtures`. Loading the product's own
//! data for each input would make this a hundred times slower.
#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../src/fixtures/mod.rs"]
mod fixtures;
#[allow(dead_code, unused_imports)]
#[path = "../../src/skills/mod.rs"]
mod skills;

use std::sync::LazyLock;

use chrono::NaiveDate;
use magisterium_mock::protocol::InputPart;
use magisterium_mock::{contract, liturgy, protocol};
use tempfile::TempDir;

use crate::fixtures::Library;
use crate::skills::{Call, Skill};

const TEXTS: [&str; 5] = ["How do I join the choir?", "hall", "a", "today", "Easter"];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    std::fs::write(FOLDER.path().join("input.json"), file).unwrap();
    match Library::load(FOLDER.path()) {
        Ok(library) => Skill::all(&library).iter().for_each(|skill| serve(skill, &library)),
        Err(error) => assert!(!error.to_string().contains('\n'), "{error}"),
    }
});

fn serve(skill: &Skill, library: &Library) {
    serde_json::to_vec(&skill.listing()).unwrap();
    let today = NaiveDate::from_ymd_opt(2026, 1, 2).unwrap();
    for text in TEXTS {
        let parts = &[InputPart::Text(text.into())];
        if let Ok(content) = skill.run(Call { parts, library, today, notes: &mut Vec::new() }) {
            assert!(content.to_json()[0].is_object());
        }
    }
}
