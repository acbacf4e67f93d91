use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> ExitCode {
    super::fail("this command is not available yet", super::COULD_NOT_TELL)
}
