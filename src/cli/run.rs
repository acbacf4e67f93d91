use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitCode, ExitStatus};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use tokio::process::Command;
use tokio::signal::unix::{SignalKind, signal};

use super::flags::Flags;
use super::verdict::Judging;
use super::{COULD_NOT_TELL, Outcome, fail, serve};
use crate::server::Server;

#[derive(clap::Args)]
pub struct Args {
    /// The token that the command gets as MAGISTERIUM_TOKEN
    #[arg(long, env = "MAGISTERIUM_MOCK_ACCOUNT", default_value = "mock-unlimited")]
    account: String,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    flags: Flags,
    /// The command. It also gets MAGISTERIUM_BASE_URL and MAGISTERIUM_A2A_URL
    #[arg(required = true, trailing_var_arg = true, value_name = "CMD")]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> Outcome {
    let server = Server::bind(args.flags.into_config(0))?;
    let (mock, log) = (server.controls(), server.log());
    let program = &args.command[0];
    let mut command = Command::new(program);
    command.args(&args.command[1..]);
    command.env("MAGISTERIUM_BASE_URL", mock.url()).env("MAGISTERIUM_A2A_URL", mock.a2a_url());
    command.env("MAGISTERIUM_TOKEN", &args.account);

    let runtime = serve::runtime()?;
    runtime.spawn(server.run());
    let status = runtime.block_on(supervise(command));
    // Finishes the exchanges that the command walked away from.
    drop(runtime);
    log.flush();
    let status = match status {
        Ok(status) => status,
        Err(error) => {
            // As a shell would.
            let code = if error.kind() == io::ErrorKind::NotFound { 127 } else { 126 };
            return Ok(fail(&format!("cannot run {program:?}: {error}"), code));
        }
    };

    let verdict = mock.whole_verdict(&args.judging.allow);
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    if let Err(error) = args.judging.print(&verdict) {
        let code = code.filter(|code| *code != 0).map_or(COULD_NOT_TELL, |code| code as u8);
        return Ok(fail(&error.to_string(), code));
    }
    Ok(match code {
        Some(0) if verdict.ok => ExitCode::SUCCESS,
        Some(0) | None => ExitCode::FAILURE,
        Some(code) => ExitCode::from(code as u8),
    })
}

/// Runs the command to its end, passing signals on, then ends what it left running.
async fn supervise(mut command: Command) -> io::Result<ExitStatus> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    let mut quit = signal(SignalKind::quit())?;
    // A process group of its own would cut the command off from the terminal.
    let has_group = !io::stdin().is_terminal();
    if has_group {
        command.process_group(0);
    }
    let mut child = command.spawn()?;
    let pid =
        child.id().and_then(|id| Pid::from_raw(id as i32)).expect("it has not been waited for");
    let status = loop {
        let signal = tokio::select! {
            status = child.wait() => break status?,
            _ = interrupt.recv() => Signal::INT,
            _ = terminate.recv() => Signal::TERM,
            _ = hangup.recv() => Signal::HUP,
            _ = quit.recv() => Signal::QUIT,
        };
        match signal {
            _ if has_group => _ = kill_process_group(pid, signal),
            // The terminal has sent these to the command too.
            Signal::INT | Signal::QUIT => {}
            _ => _ = kill_process(pid, signal),
        }
    };
    if has_group {
        _ = kill_process_group(pid, Signal::KILL);
    }
    Ok(status)
}
