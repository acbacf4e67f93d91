use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Output {}

#[derive(Debug)]
pub enum Status {
    Failed,
    Warned,
}

pub struct Row {
    pub name: String,
    pub status: Status,
    pub summary: String,
    pub details: Vec<String>,
}

impl Output {
    pub fn write(
        &self,
        title: &str,
        rows: &[Row],
        closing_line: &str,
        _: &impl serde::Serialize,
    ) -> io::Result<()> {
        for Row { name, status, summary, details } in rows {
            writeln!(io::stdout(), "{status:?} {name}: {summary:?} {details:?}")?;
        }
        writeln!(io::stdout(), "{title} {closing_line}")
    }
}
