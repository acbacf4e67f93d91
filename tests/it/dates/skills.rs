//! What the two skills say, with the embedded fixtures and with a user's.

use std::fs;

use magisterium_mock::contract::Code;
use magisterium_mock::fixtures::{FixtureError, Library};
use magisterium_mock::protocol::InputPart;
use magisterium_mock::skills::Skill;
use serde_json::{Value, json};

use super::{ask, every_day, readings, run, text_of};

fn with_fixtures(file: Value) -> Result<Library, FixtureError> {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("mine.json"), file.to_string()).unwrap();
    Library::load(dir.path())
}

fn data(value: Value) -> InputPart<'static> {
    InputPart::Data(value.as_object().unwrap().clone())
}

fn assert_in_order(text: &str, pieces: &[&str]) {
    pieces.iter().fold(text, |rest, piece| {
        rest.split_once(piece).unwrap_or_else(|| panic!("{piece:?} in {text}")).1
    });
}

#[test]
fn every_day_has_a_first_reading_a_psalm_and_a_gospel() {
    let library = Library::embedded();
    for day in every_day().map(|day| day.to_string()) {
        let text = readings(&library, &day);
        assert!(text.lines().next().unwrap().contains(&day), "{text}");
        // The first block of readings, so that no other Mass can stand in for the day's.
        let mass = text.split("\n\n").nth(2).unwrap();
        assert_in_order(mass, &["First reading: ", "Responsorial psalm: ", "Gospel: "]);
    }
}

#[test]
fn a_day_gives_its_celebration_rank_colour_cycle_and_citations() {
    assert_eq!(
        readings(&Library::embedded(), "1 January 2026"),
        "Mass readings for Thursday, 1 January 2026 (2026-01-01)\n\n\
         Celebration: Mary, the Holy Mother of God\n\
         Rank: Solemnity\n\
         Colour: White\n\
         Cycle: Year A on Sundays, Year II on weekdays\n\n\
         First reading: Numbers 6:22-27\n\
         Responsorial psalm: Psalm 67:2-3, 5, 6, 8\n\
         Second reading: Galatians 4:4-7\n\
         Gospel: Luke 2:16-21"
    );
}

#[test]
fn a_day_with_several_masses_lists_them() {
    let library = Library::embedded();
    for (phrase, pieces) in [
        ("Christmas", &["Vigil", "Matthew 1", "Night", "Luke 2:1-14", "Dawn", "Day", "John 1"][..]),
        ("Christmas Eve", &["Luke 1:67-79", "Vigil Mass, this evening", "Matthew 1:1-25"]),
        ("Holy Thursday", &["Chrism Mass", "Luke 4:16-21", "Evening Mass", "John 13:1-15"]),
        ("Easter Vigil 2026", &["Seventh reading", "Epistle: Romans 6", "Gospel: Matthew 28"]),
        ("1 May 2026", &["John 14:1-6", "memorial: Saint Joseph the Worker", "Matthew 13:54-58"]),
    ] {
        assert_in_order(&readings(&library, phrase), pieces);
    }
}

#[test]
fn a_memorial_keeps_the_weekdays_readings_unless_it_has_its_own() {
    let text = readings(&Library::embedded(), "Guardian Angels 2026");
    assert_in_order(&text, &["Rank: Memorial", "First reading: Job 38", "Gospel: Matthew 18:1-5"]);
}

#[test]
fn every_day_of_a_leap_year_has_saints() {
    let library = Library::embedded();
    for day in every_day().map(|day| day.to_string()).filter(|day| day.starts_with("2028")) {
        let (content, notes) = run(Skill::SaintsOfTheDay, &library, data(json!({"date": day})));
        let text = text_of(&content.unwrap());
        assert!(text.lines().next().unwrap().contains(&day), "{text}");
        assert!(text.lines().count() > 2 && notes.is_empty(), "{text}");
    }
}

#[test]
fn saints_are_written_as_a_martyrology_after_any_movable_celebration() {
    let people = json!([
        {"name": "Saint A", "titles": ["bishop", "martyr", "doctor"], "place": "Lyon", "year": 202},
        {"name": "Saint B", "titles": ["abbot"], "year": "547"},
        {"name": "A Feast"},
    ]);
    let library = with_fixtures(json!({"saints": [{"date": "04-05", "people": people}]})).unwrap();
    assert_eq!(
        ask(Skill::SaintsOfTheDay, &library, "Easter"),
        "Martyrology for Sunday, 5 April 2026 (2026-04-05)\n\n\
         This year: Easter Sunday of the Resurrection of the Lord.\n\n\
         At Lyon, in the year 202, Saint A, bishop, martyr and doctor.\n\n\
         In the year 547, Saint B, abbot.\n\n\
         A Feast."
    );
}

#[test]
fn an_unreadable_date_is_a_miss_and_the_note_says_why() {
    for (skill, miss) in [
        (Skill::LiturgicalReadings, "No mass readings found."),
        (Skill::SaintsOfTheDay, "No martyrology data found."),
    ] {
        let (content, notes) =
            run(skill, &Library::embedded(), InputPart::Text("03/04/2026".into()));
        assert_eq!(text_of(&content.unwrap()), miss);
        assert_eq!(notes[0].code, Some(Code::UnreadableDate));
        assert_in_order(&notes[0].text, &["03/04/2026", "ambiguous"]);
    }
}

#[test]
fn nothing_to_read_is_a_failure() {
    let library = Library::embedded();
    for (skill, part) in [
        (Skill::LiturgicalReadings, data(json!({"date": "2026-03-19"}))),
        (Skill::LiturgicalReadings, InputPart::Text(" ".into())),
        (Skill::SaintsOfTheDay, data(json!({"day": "2026-03-19"}))),
        (Skill::SaintsOfTheDay, data(json!({"date": 20260319}))),
        (Skill::SaintsOfTheDay, data(json!({"date": ""}))),
    ] {
        assert!(run(skill, &library, part.clone()).0.is_err(), "{part:?}");
    }
}

#[test]
fn a_users_readings_are_laid_over_the_embedded_ones() {
    let library = with_fixtures(json!({"readings": [
        {"day": "2026-12-25", "gospel": "Mine 1"},
        {"day": "easter", "cycle": "B", "gospel": "Mine 2"},
        {"day": "advent-1-sunday", "gospel": "Mine 3"},
        {"day": "thomas-aquinas", "first": "Mine 4"},
    ]}))
    .unwrap();
    assert!(readings(&library, "Christmas 2026").ends_with("weekdays\n\nGospel: Mine 1"));
    assert!(!readings(&library, "Christmas 2027").contains("Mine"));
    assert_in_order(&readings(&library, "Easter 2027"), &["Acts 10", "Gospel: Mine 2"]);
    assert!(!readings(&library, "Easter 2026").contains("Mine"));
    assert!(readings(&library, "Advent 1").ends_with("Gospel: Mine 3"));
    assert_in_order(&readings(&library, "2026-01-28"), &["First reading: Mine 4", "Gospel: Mark"]);
}

#[test]
fn a_partial_entry_keeps_the_other_readings_with_or_without_a_cycle() {
    let library = with_fixtures(json!({"readings": [
        {"day": "easter", "cycle": "B", "gospel": "Year B"},
        {"day": "easter", "gospel": "Any year"},
        {"day": "advent-1-sunday", "cycle": "A", "gospel": "Year A"},
        {"day": "2026-06-14", "cycle": "A", "gospel": "That day"},
    ]}))
    .unwrap();
    assert_in_order(&readings(&library, "Easter 2026"), &["Acts 10", "Gospel: Any year"]);
    assert_in_order(&readings(&library, "Easter 2027"), &["Acts 10", "Gospel: Year B"]);
    assert_in_order(&readings(&library, "2025-11-30"), &["Isaiah 2", "Gospel: Year A"]);
    assert!(readings(&library, "2026-06-14").ends_with("Gospel: That day"));
}

#[test]
fn an_empty_entry_makes_a_date_a_miss() {
    let file =
        json!({"readings": [{"day": "2026-03-11"}], "saints": [{"date": "03-11", "people": []}]});
    let library = with_fixtures(file).unwrap();
    assert_eq!(readings(&library, "today"), "No mass readings found.");
    assert_eq!(ask(Skill::SaintsOfTheDay, &library, "today"), "No martyrology data found.");
}

#[test]
fn a_bad_entry_is_an_error_that_names_the_cause() {
    let easter = json!({"day": "easter", "gospel": "x"});
    for (file, cause) in [
        (json!({"readings": [{"day": "eastr", "gospel": "x"}]}), "unknown celebration \"eastr\""),
        (json!({"readings": [{"day": "2026-02-30"}]}), "\"2026-02-30\" is not a date"),
        (json!({"readings": [{"day": "1900-01-01"}]}), "from 1970 to 2199"),
        (json!({"readings": [{"day": "easter", "gosple": "x"}]}), "gosple"),
        (json!({"readings": [{"day": "easter", "gospel": " "}]}), "gospel: must not be blank"),
        (json!({"readings": [{"day": "easter"}]}), "at least one"),
        (json!({"readings": [easter, easter]}), "duplicate"),
        (json!({"readings": [{"day": "2026-06-14", "cycle": "B"}]}), "in A and II, not in B"),
        (json!({"saints": [{"date": "02-30", "people": []}]}), "\"02-30\" is not a month and day"),
        (json!({"saints": [{"date": "01-01", "people": [{"nam": "x"}]}]}), "nam"),
    ] {
        let error = with_fixtures(file).err().expect(cause).to_string();
        assert_in_order(&error, &["mine.json:1", cause]);
    }
}

#[test]
fn a_result_outlives_the_fixtures_that_it_came_from() {
    let file = json!({
        "readings": [{"day": "2026-03-11", "gospel": "Mine"}],
        "saints": [{"date": "03-11", "people": [{"name": "Mine"}]}],
    });
    let library = with_fixtures(file).unwrap();
    let results = [Skill::LiturgicalReadings, Skill::SaintsOfTheDay]
        .map(|skill| run(skill, &library, InputPart::Text("today".into())).0.unwrap());
    drop(library);
    assert!(results.iter().all(|content| text_of(content).contains("Mine")));
}
