//! `magisterium-mock check URL`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use url::Url;

use super::report::{Output, Row, Status, say};
use crate::checker::Outcome;
use crate::checker::live::{self, ClauseReport, Options, RealClock, Report};
use crate::contract::CLAUSES;

#[derive(clap::Args)]
pub struct Args {
    /// The server's base URL, such as http://127.0.0.1:8080
    // Not parsed by clap, whose error would repeat a token given here by mistake.
    url: String,
    /// A paid account's token; the variable keeps it out of process lists
    #[arg(long, env = "MAGISTERIUM_TOKEN", hide_env_values = true, allow_hyphen_values = true)]
    token: String,
    /// A Free account's token, to test that it is refused
    #[arg(
        long,
        value_name = "TOKEN",
        env = "MAGISTERIUM_FREE_TOKEN",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    free_token: Option<String>,
    /// A second paid account's token, to test that it cannot read the first one's tasks
    #[arg(
        long,
        value_name = "TOKEN",
        env = "MAGISTERIUM_OTHER_TOKEN",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    other_token: Option<String>,
    /// Send requests, and the token, to this endpoint instead of one on URL's origin
    #[arg(long, value_name = "URL")]
    endpoint: Option<Url>,
    /// Also test the rate limits by running into them, which takes about three minutes
    #[arg(long)]
    exhaust_quota: bool,
    /// The account's requests a minute, for the skills other than catholic_qa
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_POOL, value_parser = clap::value_parser!(u16).range(1..=500))]
    default_pool: u16,
    /// Report a clause, or a whole topic such as `oauth`, as skipped
    #[arg(long, value_name = "CLAUSE", value_delimiter = ',', value_parser = clause_or_topic)]
    skip: Vec<String>,
    /// Exit 1 on drift too
    #[arg(long)]
    strict: bool,
    /// Trust the PEM certificates in this file instead of the public authorities
    #[arg(long, value_name = "FILE")]
    ca_cert: Option<PathBuf>,
    /// The time allowed for each reply [default: 20s, and 2m for catholic_qa]
    #[arg(long, value_name = "DURATION", value_parser = up_to_a_day)]
    timeout: Option<Duration>,
    /// The longest retryAfter to wait out [default: 2m]
    #[arg(long, value_name = "DURATION", value_parser = up_to_a_day)]
    max_wait: Option<Duration>,
    #[command(flatten)]
    output: Output,
}

fn clause_or_topic(name: &str) -> Result<String, &'static str> {
    let known = CLAUSES.iter().any(|clause| clause.is_under(name));
    known.then(|| name.into()).ok_or("no clause has this id or topic; docs/contract.md lists them")
}

fn up_to_a_day(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(duration) if duration > Duration::from_hours(24) => Err("it is over a day".into()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}

pub fn run(args: Args) -> ExitCode {
    check(args)
        .unwrap_or_else(|error| {
            say(&format!("error: {error}"));
            Outcome::Undecided
        })
        .into()
}

fn check(args: Args) -> Result<Outcome, String> {
    let read = |path: PathBuf| {
        std::fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))
    };
    // CI systems set a missing secret to the empty string.
    let optional = |token: Option<String>| {
        token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty())
    };
    let options = Options {
        url: args
            .url
            .parse()
            .map_err(|error| format!("URL must be like http://127.0.0.1:8080 ({error})"))?,
        endpoint: args.endpoint,
        token: args.token.trim().into(),
        free_token: optional(args.free_token),
        other_token: optional(args.other_token),
        exhaust_quota: args.exhaust_quota,
        default_pool: args.default_pool,
        skip: args.skip,
        strict: args.strict,
        ca_certs: args.ca_cert.map(read).transpose()?,
        timeout: args.timeout,
        max_wait: args.max_wait.unwrap_or(Options::MAX_WAIT),
    };
    let report = live::check(&options, &RealClock::default(), &say);
    let title = format!("Contract check of {}", report.url);
    let written = args.output.write(&title, &rows(&report), &closing_line(&report), &report);
    written.map(|()| report.outcome).map_err(|error| error.to_string())
}

/// The worst comes last, where a terminal leaves it in sight.
fn rows(report: &Report) -> Vec<Row> {
    let order = [Status::Skipped, Status::Passed, Status::Warned, Status::Failed];
    let mut rows: Vec<_> = report.clauses.iter().map(|clause| row(clause, report.strict)).collect();
    rows.sort_by_key(|row| order.iter().position(|status| *status == row.status));
    if let Some(reason) = &report.stopped {
        rows.retain(|row| row.status != Status::Skipped);
        let (name, summary) = ("stopped early".into(), reason.clone());
        rows.push(Row { name, status: Status::Failed, summary, details: Vec::new() });
    }
    rows
}

fn row(report: &ClauseReport, strict: bool) -> Row {
    let (standing, text) = (report.clause.standing, report.clause.text);
    let drift = if strict { Status::Failed } else { Status::Warned };
    let (status, summary) = match report.status {
        live::Status::Passed => (Status::Passed, standing.to_string()),
        live::Status::Failed => (Status::Failed, format!("{standing}: {text}")),
        live::Status::Drift => (drift, format!("drift from what is {standing}: {text}")),
        live::Status::Skipped => (Status::Skipped, report.reason.unwrap_or_default().into()),
    };
    let details = report
        .evidence
        .iter()
        .flat_map(|evidence| [evidence.deviation.to_string(), format!("  {}", evidence.curl)]);
    Row { name: report.clause.id.into(), status, summary, details: details.collect() }
}

fn closing_line(report: &Report) -> String {
    use live::Status::{Drift, Failed, Passed, Skipped};
    let [passed, failed, drifted, skipped] = [Passed, Failed, Drift, Skipped]
        .map(|status| report.clauses.iter().filter(|clause| clause.status == status).count());
    format!(
        "{}: {passed} passed, {failed} failed, {drifted} drifted, {skipped} skipped.",
        report.outcome
    )
}
