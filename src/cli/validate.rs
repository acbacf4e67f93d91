//! `magisterium-mock validate FILE…`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::report::{Output, Row, Status, say};
use crate::checker::Outcome;
use crate::checker::recording::{FileReport, Problem, Validator};

#[derive(clap::Args)]
pub struct Args {
    /// JSON, JSON Lines or HAR files; `-` is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit 1 on drift too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> ExitCode {
    let validator = Validator::default();
    let files: Vec<_> = args.files.iter().map(|path| validate(&validator, path)).collect();
    let outcome =
        files.iter().map(|file| file.outcome(args.strict)).max().unwrap_or(Outcome::Holds);

    let rows: Vec<_> = files.iter().map(|file| row(file, args.strict)).collect();
    let total = |count: fn(&FileReport) -> usize| files.iter().map(count).sum::<usize>();
    let closing_line = format!(
        "{outcome}: {} judged, {} failed, {} drifted, {} unreadable.",
        total(|file| file.judged),
        total(|file| file.failed),
        total(|file| file.drifted),
        total(|file| file.unreadable.iter().count()),
    );
    let json = json!({"ok": outcome == Outcome::Holds, "outcome": outcome, "files": files});
    if let Err(error) =
        args.output.write("Contract check of recordings", &rows, &closing_line, &json)
    {
        say(&format!("error: {error}"));
        return Outcome::Undecided.into();
    }
    outcome.into()
}

fn validate(validator: &Validator, path: &Path) -> FileReport {
    if path == Path::new("-") {
        validator.validate("stdin", Ok(std::io::stdin()))
    } else {
        validator.validate(&path.to_string_lossy(), File::open(path))
    }
}

fn row(file: &FileReport, strict: bool) -> Row {
    let FileReport { judged, failed, drifted, .. } = file;
    let status = match file.outcome(strict) {
        Outcome::Holds if *drifted == 0 => Status::Passed,
        Outcome::Holds => Status::Warned,
        Outcome::Broken | Outcome::Undecided => Status::Failed,
    };
    let summary = match &file.unreadable {
        Some(why) => format!("cannot be judged: {why}"),
        None => format!("{judged} judged, {failed} failed, {drifted} drifted"),
    };
    let mut details: Vec<_> = file.problems.iter().flat_map(lines).collect();
    let unlisted = failed + drifted - file.problems.len();
    details.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
    Row { name: file.file.clone(), status, summary, details }
}

fn lines(Problem { fails, clause, line, deviation }: &Problem) -> [String; 2] {
    let kind = if *fails { "fails" } else { "drift" };
    let line = line.map(|line| format!("line {line}, ")).unwrap_or_default();
    [
        format!("{kind}: {line}{deviation}"),
        format!("  {} ({}): {}", clause.id, clause.standing, clause.text),
    ]
}
