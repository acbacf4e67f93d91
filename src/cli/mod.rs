//! The command line: one file for each subcommand.

mod check;
mod flags;
mod healthcheck;
mod report;
mod run;
mod serve;
mod validate;
mod verdict;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// An unofficial local twin of Magisterium AI's A2A API. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: flags::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(flags::Flags),
    /// Exit 0 once the server is up
    Healthcheck(healthcheck::Args),
    /// Serve on a free port, run a command, and report on its traffic
    Run(run::Args),
    /// Report on the traffic of a mock that is already running
    Verdict(verdict::Args),
    /// Test a server against the contract
    Check(check::Args),
    /// Test recorded requests and replies against the contract
    Validate(validate::Args),
}

type Outcome = Result<ExitCode, Box<dyn Error>>;

/// Keeps 1 for a client or server that was judged and failed.
const COULD_NOT_TELL: u8 = 2;

pub fn main() -> ExitCode {
    prepare_tls();
    let matches = without_empty_variables(Cli::command()).try_get_matches();
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return fail(&on_one_line(&error), COULD_NOT_TELL),
        Err(help) => help.exit(),
    };
    let (outcome, code) = match cli.command.unwrap_or(Command::Serve(cli.flags)) {
        Command::Serve(flags) => (serve::run(flags), 1),
        Command::Healthcheck(args) => (healthcheck::run(args), 1),
        Command::Run(args) => (run::run(args), COULD_NOT_TELL),
        Command::Verdict(args) => (verdict::run(args), COULD_NOT_TELL),
        Command::Check(args) => return check::run(args),
        Command::Validate(args) => return validate::run(args),
    };
    outcome.unwrap_or_else(|error| fail(&error.to_string(), code))
}

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but aws-lc is 3 MB larger")]
fn prepare_tls() {
    _ = rustls::crypto::ring::default_provider().install_default();
}

fn fail(message: &str, code: u8) -> ExitCode {
    _ = writeln!(io::stderr(), "error: {message}");
    code.into()
}

/// Compose and CI systems set a variable to nothing when they have no value for it.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let unset = |arg: clap::Arg| match arg.get_env().and_then(std::env::var_os) {
        Some(value) if value.is_empty() => arg.env(None),
        _ => arg,
    };
    command.mut_args(unset).mut_subcommands(without_empty_variables)
}

/// A refused argument that could be a real token in the wrong place, or a URL with a password.
fn possible_token(error: &clap::Error) -> Option<String> {
    let argument = error.get(ContextKind::InvalidArg)?.to_string();
    match error.kind() {
        ErrorKind::UnknownArgument if !argument.starts_with('-') => Some(argument),
        _ if argument.ends_with("<ACCOUNT>") || argument.ends_with("<URL>") => {
            error.get(ContextKind::InvalidValue).map(ToString::to_string)
        }
        _ => None,
    }
}

/// clap's cause and its tip, without the usage.
fn on_one_line(error: &clap::Error) -> String {
    let mut text = error.to_string();
    if let Some(value) = possible_token(error) {
        text = text.replace(&format!(" '{value}'"), "");
    }
    let is_cause = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more");
    let lines = text.trim_start_matches("error: ").lines().take_while(is_cause).map(str::trim);
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").replace(" tip:", ";")
}

/// An HTTP client for a mock's control API. A proxy in the environment is for other hosts.
fn control_client(timeout: std::time::Duration) -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None).max_redirects(0);
    config.http_status_as_error(false).timeout_global(Some(timeout)).build().into()
}
