//! `liturgical_readings`: a date phrase in, the day's celebration and citations out.

use std::fmt::{self, Display};

use chrono::NaiveDate;

use super::{About, Call, Content, Failure, TEXT};
use crate::contract::{Code, Note};
use crate::fixtures::lectionary::{Lectionary, Mass, Readings};
use crate::liturgy::{self, Celebration, Day, LongDate, Rank};
use crate::protocol::excerpt;

pub const ABOUT: About = About {
    id: "liturgical_readings",
    name: "Liturgical readings",
    description: "Gives the celebration and the citations of the Mass readings for a date, which \
                  may be written in everyday English.",
    tags: &["liturgy", "readings", "calendar"],
    examples: &["today", "next Sunday", "Easter Sunday 2026"],
    input_modes: &[TEXT],
    output_modes: &[TEXT],
    artifact_name: "mass_readings",
};

const MISS: Content = Content::Text("No mass readings found.");

pub fn run(mut call: Call) -> Result<Content, Failure> {
    let text = call.text("liturgical_readings needs a text part that is not blank.")?;
    let Some(date) = read_date(text, &mut call) else { return Ok(MISS) };
    let lectionary = &call.library.lectionary;
    if lectionary.has_date(date) && lectionary.masses(Day::of(date)).next().is_none() {
        call.notes.push(Note::hint(format!("the fixtures give {date} no readings")));
        return Ok(MISS);
    }
    Ok(Content::Readings(Reply { date, lectionary: lectionary.clone() }))
}

/// The date that `text` names. If there is none, the call's notes say why.
pub(super) fn read_date(text: &str, call: &mut Call) -> Option<NaiveDate> {
    let note = |why: &_| {
        let text = format!("no date was read from {:?}: {why}", excerpt(text));
        call.notes.push(Note::finding(Code::UnreadableDate, text));
    };
    liturgy::read_date(text, call.today).inspect_err(note).ok()
}

/// Displays as the artifact's one text part.
#[derive(Clone)]
pub struct Reply {
    date: NaiveDate,
    lectionary: Lectionary,
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let day = Day::of(self.date);
        let Day { celebration, sunday_cycle, weekday_cycle, .. } = day;
        writeln!(f, "Mass readings for {}\n", LongDate(self.date))?;
        writeln!(f, "Celebration: {celebration}")?;
        writeln!(f, "Rank: {}", celebration.rank())?;
        writeln!(f, "Colour: {}", celebration.colour())?;
        write!(f, "Cycle: Year {sunday_cycle} on Sundays, Year {weekday_cycle} on weekdays")?;
        for memorial in day.optional_memorials() {
            write!(f, "\nOptional memorial: {}", memorial.name)?;
        }

        for (n, (mass, readings)) in self.lectionary.masses(day).enumerate() {
            // The one Mass of most days needs no heading.
            if n == 0 && mass == Mass::Day {
                f.write_str("\n")?;
            } else {
                write!(f, "\n\n{}", heading(mass))?;
            }
            write_lines(f, readings)?;
        }
        if self.lectionary.has_date(self.date) { Ok(()) } else { self.write_other_masses(f, day) }
    }
}

impl Reply {
    /// The Masses said on this day for another celebration than its own.
    fn write_other_masses(&self, f: &mut fmt::Formatter, day: Day) -> fmt::Result {
        for memorial in day.optional_memorials().map(Celebration::Proper) {
            if let Some(readings) = self.lectionary.memorial_mass(memorial, day) {
                write!(f, "\n\nMass of the optional memorial: {memorial}")?;
                write_lines(f, readings)?;
            }
        }
        // A solemnity keeps its own evening.
        if day.celebration.rank() != Rank::Solemnity
            && let Some(morrow) = self.date.succ_opt().map(Day::of)
            && let Some((Mass::Vigil, readings)) = self.lectionary.masses(morrow).next()
        {
            write!(f, "\n\nVigil Mass, this evening: {}", morrow.celebration)?;
            write_lines(f, readings)?;
        }
        Ok(())
    }
}

fn heading(mass: Mass) -> &'static str {
    match mass {
        Mass::Vigil => "Vigil Mass, the evening before",
        Mass::Night => "Mass during the Night",
        Mass::Dawn => "Mass at Dawn",
        Mass::Chrism => "Chrism Mass",
        Mass::Day => "Mass during the Day",
        Mass::Evening => "Evening Mass",
        Mass::EasterVigil => "Easter Vigil",
    }
}

fn write_lines(f: &mut fmt::Formatter, readings: Readings) -> fmt::Result {
    readings.lines().try_for_each(|(label, citation)| write!(f, "\n{label}: {citation}"))
}
