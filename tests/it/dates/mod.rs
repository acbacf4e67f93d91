//! The calendar and the two date skills.

mod calendar;
mod phrases;
mod reference;
mod skills;

use chrono::NaiveDate;
use magisterium_mock::contract::Note;
use magisterium_mock::fixtures::Library;
use magisterium_mock::liturgy::YEARS;
use magisterium_mock::protocol::InputPart;
use magisterium_mock::skills::{Call, Content, Failure, Skill};

/// A Wednesday in the third week of Lent.
const TODAY: &str = "2026-03-11";

fn date(iso: &str) -> NaiveDate {
    iso.parse().unwrap()
}

fn every_day() -> impl Iterator<Item = NaiveDate> {
    let last = date(&format!("{}-12-31", YEARS.end()));
    date(&format!("{}-01-01", YEARS.start())).iter_days().take_while(move |&day| day <= last)
}

fn run(skill: Skill, library: &Library, part: InputPart) -> (Result<Content, Failure>, Vec<Note>) {
    let mut notes = Vec::new();
    let call = Call { parts: &[part], library, today: date(TODAY), notes: &mut notes };
    (skill.run(call), notes)
}

fn text_of(content: &Content) -> String {
    let parts = content.to_json();
    assert_eq!(parts.as_array().unwrap().len(), 1);
    parts[0]["text"].as_str().unwrap().into()
}

fn ask(skill: Skill, library: &Library, text: &str) -> String {
    text_of(&run(skill, library, InputPart::Text(text.into())).0.unwrap())
}

fn readings(library: &Library, text: &str) -> String {
    ask(Skill::LiturgicalReadings, library, text)
}
