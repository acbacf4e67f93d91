//! Tells the church of Saint Patrick from his feast.

use super::cursor::Cursor;
use super::words::Word;
use super::{Unreadable, names};

const SAINT: &[&str] = &["saint", "saints", "st", "sts", "ss"];
/// How the names of other churches start.
const DEDICATIONS: &[&str] = &[
    "all",
    "annunciation",
    "assumption",
    "christ",
    "corpus",
    "divine",
    "fatima",
    "guadalupe",
    "guardian",
    "holy",
    "immaculate",
    "lady",
    "mary",
    "sacred",
    "transfiguration",
    "trinity",
];
const BUILDINGS: &[&str] = &[
    "abbey",
    "basilica",
    "cathedral",
    "chapel",
    "church",
    "college",
    "parish",
    "school",
    "shrine",
];

/// Moves past `at St Patrick's` or `in Holy Family parish`, which say nothing of the date.
pub fn skip(at: &mut Cursor) -> Result<bool, Unreadable> {
    if !matches!(at.text, "at" | "in") {
        return Ok(false);
    }
    let start = at.next().skip_while(Word::joins_names);
    let Some(end) = names::end(start).filter(|end| could_be_one(&start, end)) else {
        return Ok(false);
    };
    match building(end) {
        Some(building) => *at = building.next(),
        None if SAINT.contains(&at.next().text) => *at = end,
        None if end.text == "mass" || start.title.is_some() => return Ok(false),
        // "At Corpus Christi" is a time or a place.
        None => return Err(Unreadable::leftover(start.text)),
    }
    at.qualifier = None;
    Ok(true)
}

/// Refuses the name from `start` to `end` if it is a building's: `St Patrick's parish`.
pub fn refuse(start: &Cursor, end: &Cursor) -> Result<(), Unreadable> {
    let building = building(*end).filter(|_| could_be_one(start, end));
    building.map_or(Ok(()), |building| Err(Unreadable::leftover(building.text)))
}

fn could_be_one(start: &Cursor, end: &Cursor) -> bool {
    let is_saint = start.title.is_some_and(|title| SAINT.contains(&title));
    let is_day = end.previous.ends_with("day") || matches!(end.text, "day" | "feast" | "eve");
    (is_saint || DEDICATIONS.contains(&start.text)) && !is_day
}

fn building(mut at: Cursor) -> Option<Cursor> {
    at.eat(&["roman"]);
    at.eat(&["catholic"]);
    BUILDINGS.contains(&at.text).then_some(at)
}
