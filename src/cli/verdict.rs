use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use super::report::{Output, Row, Status};
use super::{Outcome, control_client};
use crate::accounts::Account;
use crate::contract::Code;
use crate::server::BaseUrl;
use crate::verdict::{Finding, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// The base URL of the mock, or of one of its sandboxes
    url: BaseUrl,
    /// Report only this account's findings
    #[arg(long)]
    account: Option<Account>,
    /// The mock's --control-token
    #[arg(
        long,
        env = "MAGISTERIUM_MOCK_CONTROL_TOKEN",
        value_name = "TOKEN",
        hide_env_values = true
    )]
    control_token: Option<String>,
    #[command(flatten)]
    judging: Judging,
}

/// The flags that `run` shares.
#[derive(clap::Args)]
pub struct Judging {
    /// A finding that does not fail the verdict; may be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = codes())]
    pub allow: Vec<Code>,
    #[command(flatten)]
    output: Output,
}

fn codes() -> impl TypedValueParser<Value = Code> {
    PossibleValuesParser::new(Code::VARIANTS.iter().map(Code::to_string))
        .try_map(|name| name.parse())
}

pub fn run(args: Args) -> Outcome {
    let url = format!("{}/_mock/verdict", args.url.as_str());
    let allow: Vec<_> = args.judging.allow.iter().map(Code::to_string).collect();
    let mut request =
        control_client(Duration::from_secs(30)).get(&url).query("allow", allow.join(","));
    if let Some(account) = &args.account {
        request = request.query("account", account.as_str());
    }
    if let Some(token) = &args.control_token {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let mut reply = request.call().map_err(|error| format!("cannot reach {url}: {error}"))?;
    let json: serde_json::Value = reply.body_mut().read_json().unwrap_or_default();
    let verdict: Verdict = serde::Deserialize::deserialize(&json).map_err(|_| {
        let cause = json["error"].as_str().unwrap_or("is this the mock's base URL?");
        format!(
            "{url} gave HTTP {} and no verdict: {}",
            reply.status().as_u16(),
            cause.replace(char::is_control, " ")
        )
    })?;
    args.judging.print(&verdict)?;
    Ok(if verdict.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Judging {
    pub fn print(&self, verdict: &Verdict) -> std::io::Result<()> {
        let errors = verdict.findings.iter().filter(|finding| finding.fails()).count();
        let closing_line = format!(
            "{}: {}, {}, {}",
            if verdict.ok { "passed" } else { "failed" },
            counted(verdict.requests, "request"),
            counted(errors as u64, "error"),
            counted((verdict.findings.len() - errors) as u64, "warning"),
        );
        let rows: Vec<_> = verdict.findings.iter().map(row).collect();
        self.output.write("verdict", &rows, &closing_line, verdict)
    }
}

fn row(finding: &Finding) -> Row {
    let requests: Vec<_> = finding.requests.iter().map(|id| format!("#{id}")).collect();
    let allowed = if finding.allowed { ", allowed" } else { "" };
    Row {
        name: finding.code.to_string(),
        status: if finding.fails() { Status::Failed } else { Status::Warned },
        summary: finding.message.clone(),
        details: vec![
            format!("{}{allowed}: {}", counted(finding.count, "time"), requests.join(" ")),
            format!("clause: {}", finding.clause),
            format!("fix: {}", finding.fix),
        ],
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
