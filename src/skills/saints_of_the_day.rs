//! `saints_of_the_day`: a date in, a martyrology entry out.

use std::fmt::{self, Display};
use std::sync::Arc;

use chrono::NaiveDate;
use serde_json::Value;

use super::call::text_of;
use super::liturgical_readings::read_date;
use super::{About, Call, Content, Failure, JSON, TEXT};
use crate::contract::Note;
use crate::fixtures::martyrology::{Person, SaintsEntry};
use crate::liturgy::{Day, LongDate};
use crate::protocol::InputPart;

pub const ABOUT: About = About {
    id: "saints_of_the_day",
    name: "Saints of the day",
    description: "Lists the saints remembered on a date, given as data {\"date\": \"2026-03-19\"} \
                  or in everyday English.",
    tags: &["saints", "martyrology", "calendar"],
    examples: &["today", "2026-03-19", "October 4"],
    input_modes: &[JSON, TEXT],
    output_modes: &[TEXT],
    artifact_name: "martyrology",
};

const MISS: Content = Content::Text("No martyrology data found.");

pub fn run(mut call: Call) -> Result<Content, Failure> {
    let missing = "saints_of_the_day needs a data part whose \"date\" is a string, or a text part \
                   that is not blank.";
    let text = call.read(missing, date_text)?;
    let Some(date) = read_date(text, &mut call) else { return Ok(MISS) };
    let Some(entry) = call.library.martyrology.on(date) else {
        call.notes.push(Note::hint(format!("the fixtures give {date} no saints")));
        return Ok(MISS);
    };
    Ok(Content::Saints(Reply { date, entry: entry.clone() }))
}

fn date_text<'a>(part: &'a InputPart) -> Option<&'a str> {
    match part {
        InputPart::Data(data) => {
            data.get("date").and_then(Value::as_str).filter(|date| !date.trim().is_empty())
        }
        _ => text_of(part),
    }
}

/// Displays as the artifact's one text part.
#[derive(Clone)]
pub struct Reply {
    date: NaiveDate,
    entry: Arc<SaintsEntry>,
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Martyrology for {}", LongDate(self.date))?;
        // A martyrology announces a movable celebration before the saints of the date.
        if let Some(celebration) = Day::of(self.date).visiting_celebration() {
            write!(f, "\n\nThis year: {}.", celebration.name)?;
        }
        self.entry.people.iter().try_for_each(|person| write_person(f, person))
    }
}

/// `At Fossanova, in the year 1274, Saint Thomas Aquinas, priest and doctor of the Church.`
fn write_person(f: &mut fmt::Formatter, person: &Person) -> fmt::Result {
    f.write_str("\n\n")?;
    match (&person.place, person.year.as_deref()) {
        (Some(place), Some(year)) => write!(f, "At {place}, in the year {year}, ")?,
        (Some(place), None) => write!(f, "At {place}, ")?,
        (None, Some(year)) => write!(f, "In the year {year}, ")?,
        (None, None) => {}
    }
    f.write_str(&person.name)?;
    let titles = person.titles.as_deref().unwrap_or_default();
    for (n, title) in titles.iter().enumerate() {
        f.write_str(if n > 0 && n + 1 == titles.len() { " and " } else { ", " })?;
        f.write_str(title)?;
    }
    f.write_str(".")
}
