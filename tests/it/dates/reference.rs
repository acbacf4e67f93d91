//! Agreement with romcal's calendar and with the lectionary that the citations came from.

use std::fs;

use chrono::Datelike;
use magisterium_mock::fixtures::Library;
use magisterium_mock::liturgy::{Celebration, Colour, Day, Proper, Rank};
use serde_json::Value;

use super::{date, readings};

fn rows(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(format!("../shared/data/{name}.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The day of January, for a weekday after Epiphany. Those have their readings by date.
fn after_epiphany(row: &Value, field: &str) -> Option<u32> {
    let day = date(row["date"].as_str()?).day();
    row[field].as_str()?.ends_with("_after_epiphany").then_some(day)
}

/// Our celebration for the romcal key in a row's `field`.
fn celebration(row: &Value, field: &str, sanctoral: &[Value]) -> Celebration {
    if let Some(day) = after_epiphany(row, field) {
        return Celebration::January(day);
    }
    let key = row[field].as_str().unwrap();
    let renamed = match key {
        "mary_mother_of_god" => "mary-mother-of-god",
        "commemoration_of_all_the_faithful_departed" => "all-souls",
        "epiphany_of_the_lord" => "epiphany",
        "thursday_after_ash_wednesday" => "lent-0-thursday",
        "friday_after_ash_wednesday" => "lent-0-friday",
        "saturday_after_ash_wednesday" => "lent-0-saturday",
        "palm_sunday_of_the_passion_of_the_lord" => "palm-sunday",
        "friday_of_the_passion_of_the_lord" => "good-friday",
        "easter_sunday" => "easter",
        "divine_mercy_sunday" => "divine-mercy",
        "ascension_of_the_lord" => "ascension",
        "pentecost_sunday" => "pentecost",
        "mary_mother_of_the_church" => "mother-of-the-church",
        "most_holy_trinity" => "trinity",
        "most_holy_body_and_blood_of_christ" => "corpus-christi",
        "most_sacred_heart_of_jesus" => "sacred-heart",
        "our_lord_jesus_christ_king_of_the_universe" => "christ-the-king",
        "holy_family_of_jesus_mary_and_joseph" => "holy-family",
        "christmas_octave_day_5" => "december-29",
        "christmas_octave_day_6" => "december-30",
        "christmas_octave_day_7" => "december-31",
        _ => match sanctoral.iter().find(|row| row["key"] == key) {
            Some(row) => Proper::all().find(|proper| row["name"] == proper.name).expect(key).key,
            None => key.trim_start_matches("christmas_time_"),
        },
    };
    let ours =
        renamed.replace("advent_december", "december").replace("_time", "").replace('_', "-");
    ours.parse().expect(key)
}

fn romcal_rank(celebration: Celebration) -> String {
    match celebration.rank() {
        // The Roman Missal makes it a feast.
        _ if Ok(celebration) == "baptism-of-the-lord".parse() => Rank::Solemnity,
        // romcal has no ranks of these names.
        Rank::Triduum => Rank::Weekday,
        Rank::Commemoration => Rank::Solemnity,
        Rank::FeastOfTheLord => Rank::Feast,
        rank => rank,
    }
    .to_string()
    .to_lowercase()
}

/// romcal gives the colour of the day, not that of a Mass in the evening.
fn romcal_colours(colour: Colour) -> Vec<String> {
    match colour {
        Colour::NoneThenWhite => vec![],
        Colour::VioletThenWhite => vec!["violet".into()],
        _ => colour.to_string().split(" or ").map(str::to_lowercase).collect(),
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_calendar_agrees_with_romcal() {
    let (calendar, sanctoral) = (rows("calendar-2020-2034"), rows("sanctoral"));
    assert!(calendar.len() > 5000);
    for row in calendar {
        let day = Day::of(date(row["date"].as_str().unwrap()));
        assert_eq!(day.celebration, celebration(&row, "key", &sanctoral), "{row}");
        assert_eq!(row["rank"], romcal_rank(day.celebration), "{row}");
        assert_eq!(row["colours"], Value::from(romcal_colours(day.celebration.colour())), "{row}");
        assert_eq!(row["sunday_cycle"], day.sunday_cycle.to_string(), "{row}");
        assert_eq!(row["weekday_cycle"], day.weekday_cycle.to_string(), "{row}");
        if row["rank"] == "memorial" {
            let weekday = celebration(&row, "weekday_key", &sanctoral);
            assert_eq!(day.weekday, weekday, "{row}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_day_cites_the_readings_of_the_source() {
    const STEMS: [&str; 6] = ["mon", "tues", "wednes", "thurs", "fri", "satur"];
    let (library, lectionary) = (Library::embedded(), rows("lectionary"));
    for row in rows("calendar-2020-2034") {
        let masses_of = |key: &Value| -> Vec<&Value> {
            let fits = |mass: &Value, cycle| mass[cycle].is_null() || mass[cycle] == row[cycle];
            (lectionary.iter().filter(|mass| mass["key"] == *key))
                .filter(|mass| fits(mass, "sunday_cycle") && fits(mass, "weekday_cycle"))
                .flat_map(|mass| mass["readings"].as_array().unwrap())
                .collect()
        };
        let mut expected = masses_of(&match after_epiphany(&row, "key") {
            Some(day) => format!("{}day_after_epiphany", STEMS[day as usize - 7]).into(),
            None => row["key"].clone(),
        });
        if row["rank"] == "memorial" {
            let own = std::mem::replace(&mut expected, masses_of(&row["weekday_key"]));
            for (n, reading) in own.iter().enumerate() {
                // The psalm, which comes second, goes with the first reading.
                if own[if n == 1 { 0 } else { n }]["proper"] == true {
                    expected[n] = reading;
                }
            }
        }
        assert!(expected.len() >= 3, "{row}");
        let text = readings(&library, row["date"].as_str().unwrap());
        for reading in expected {
            let citation = reading["options"][0].as_str().unwrap();
            assert!(text.contains(&format!(": {citation}")), "{citation} in {text}");
        }
    }
}
