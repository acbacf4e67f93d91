use std::net::ToSocketAddrs;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use super::flags::DEFAULT_PORT;
use super::{Outcome, control_client};
use crate::server::reachable;

#[derive(clap::Args)]
pub struct Args {
    /// The address that the server listens on
    #[arg(long, env = "MAGISTERIUM_MOCK_HOST", default_value = "127.0.0.1")]
    host: String,
    #[arg(long, env = "MAGISTERIUM_MOCK_HTTP_PORT", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// How long to keep trying
    #[arg(long, default_value = "2s", value_name = "DURATION", value_parser = humantime::parse_duration)]
    timeout: Duration,
}

pub fn run(args: Args) -> Outcome {
    let mut addresses = (args.host.trim_matches(['[', ']']), args.port).to_socket_addrs()?;
    let address = reachable(addresses.next().ok_or("--host has no address")?);
    let (client, started) = (control_client(Duration::from_secs(1)), Instant::now());
    loop {
        let cause = match client.get(format!("http://{address}/_mock/health")).call() {
            Ok(reply) if reply.status() == 200 => return Ok(ExitCode::SUCCESS),
            Ok(reply) => format!("HTTP {}", reply.status()),
            Err(error) => error.to_string(),
        };
        if started.elapsed() >= args.timeout {
            return Err(format!("no mock is up on {address}: {cause}").into());
        }
        thread::sleep(Duration::from_millis(10));
    }
}
