//! The one renderer for the reports of `check`, `validate`, `run` and `verdict`.

use std::io::{self, Write};
use std::path::PathBuf;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Junit,
}

#[derive(Debug, Default, clap::Args)]
pub struct Output {
    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Write the report to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    Warned,
    Skipped,
}

/// A line of the text report with the lines under it, or a JUnit test case.
pub struct Row {
    pub name: String,
    pub status: Status,
    pub summary: String,
    pub details: Vec<String>,
}

impl Output {
    /// Writes the rows, or `json` in that format. When the report goes to a file, the closing line
    /// goes to stderr too.
    pub fn write(
        &self,
        title: &str,
        rows: &[Row],
        closing_line: &str,
        json: &impl Serialize,
    ) -> io::Result<()> {
        let report = match self.format {
            Format::Text => text(title, rows, closing_line),
            Format::Json => escape_json(&serde_json::to_string_pretty(json)?) + "\n",
            Format::Junit => junit(title, rows).map_err(io::Error::other)?,
        };
        let Some(path) = &self.output else {
            return match io::stdout().write_all(report.as_bytes()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                written => written,
            };
        };
        say(closing_line);
        std::fs::write(path, report).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    }
}

/// A line for the person at the terminal, apart from the report.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", escape(line));
}

fn text(title: &str, rows: &[Row], closing_line: &str) -> String {
    const WIDEST_NAME: usize = 32;
    let widths = rows.iter().map(|row| row.name.chars().count());
    let width = widths.filter(|width| *width <= WIDEST_NAME).max().unwrap_or_default();
    let mut lines = vec![title.to_owned(), String::new()];
    for Row { name, status, summary, details } in rows {
        let label = match status {
            Status::Passed => "ok  ",
            Status::Failed => "FAIL",
            Status::Warned => "warn",
            Status::Skipped => "skip",
        };
        lines.push(format!("{label}  {name:width$}  {summary}"));
        lines.extend(details.iter().map(|detail| format!("      {detail}")));
    }
    if !rows.is_empty() {
        lines.push(String::new());
    }
    lines.push(closing_line.into());
    lines.iter().map(|line| escape(line.trim_end()) + "\n").collect()
}

fn junit(title: &str, rows: &[Row]) -> Result<String, quick_junit::SerializeError> {
    let title = escape(title);
    let case = |row: &Row| {
        let summary = escape(&row.summary);
        let details: String = row.details.iter().map(|detail| escape(detail) + "\n").collect();
        let mut status = match row.status {
            Status::Passed | Status::Warned => TestCaseStatus::success(),
            Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Status::Skipped => TestCaseStatus::skipped(),
        };
        status.set_message(&summary).set_description(&details);
        let mut case = TestCase::new(escape(&row.name), status);
        case.set_classname(&title);
        if row.status == Status::Warned {
            // JUnit has no warnings.
            case.set_system_out(format!("warning: {summary}\n{details}"));
        }
        case
    };
    let mut suite = TestSuite::new(&title);
    suite.add_test_cases(rows.iter().map(case));
    Report::new(&title).add_test_suite(suite).to_string()
}

/// Control characters, those that reorder a line, and the two that XML forbids.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells them as JSON does, so that an escaped JSON body still means the same.
fn escape(line: &str) -> String {
    line.chars().fold(String::new(), |mut safe, c| {
        if is_unprintable(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
        safe
    })
}

/// serde_json escapes only the first 32 control characters.
fn escape_json(json: &str) -> String {
    json.lines().map(escape).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\u{1b}[2J\n\u{9b}\u{202e}\u{ffff}<b>]]>";

    fn rows() -> Vec<Row> {
        let row = |status| Row {
            name: HOSTILE.into(),
            status,
            summary: HOSTILE.into(),
            details: vec![HOSTILE.into()],
        };
        [Status::Passed, Status::Failed, Status::Warned, Status::Skipped].map(row).into()
    }

    #[test]
    fn outside_text_stays_text_in_every_format() {
        let json = escape_json(&serde_json::to_string_pretty(&[HOSTILE]).unwrap());
        assert_eq!(serde_json::from_str::<[String; 1]>(&json).unwrap(), [HOSTILE]);
        let (text, xml) = (text(HOSTILE, &rows(), HOSTILE), junit(HOSTILE, &rows()).unwrap());
        assert_eq!(text.lines().count(), 12);
        assert!(!xml.contains("<b>"));
        for report in [json, text, xml] {
            assert!(!report.contains(|c| c != '\n' && is_unprintable(c)), "{report:?}");
        }
    }

    #[test]
    fn junit_counts_a_warning_as_a_pass_and_keeps_its_text() {
        let xml = junit("title", &rows()).unwrap();
        assert!(xml.contains(r#"tests="4""#) && xml.contains(r#"failures="1""#), "{xml}");
        assert_eq!(xml.matches("<skipped").count(), 1);
        assert!(xml.contains("<system-out>warning: a"));
    }
}
