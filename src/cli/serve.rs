use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};

use super::Outcome;
use super::flags::{DEFAULT_PORT, Flags};
use crate::oauth::METADATA_PATH;
use crate::profile::{A2A_PATH, CARD_PATH};
use crate::server::{Server, StartError};

/// Each serves tens of thousands of requests a second, and each costs idle memory.
const MOST_THREADS: usize = 4;

pub fn run(flags: Flags) -> Outcome {
    let config = flags.into_config(DEFAULT_PORT);
    let [public_url, browser_url] = [&config.public_url, &config.browser_url]
        .map(|url| url.as_ref().map(|url| url.as_str().to_owned()));
    let server = Server::bind(config).map_err(|error| match &error {
        StartError::Listen { source, .. } if source.kind() == io::ErrorKind::AddrInUse => {
            format!("{error}; pick another port with --port, or --port 0 for any free one")
        }
        _ => error.to_string(),
    })?;
    // Loading a user's fixtures leaves free memory on this thread, which does no more work.
    mimalloc::collect(true);
    allow_more_files();
    let log = server.log();
    let runtime = runtime()?;
    runtime.block_on(async {
        // As PID 1, a process gets only the signals that it has asked for.
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        _ = writeln!(io::stdout(), "listening on http://{}", server.address());
        let url = public_url.unwrap_or_else(|| server.controls().url());
        banner(&url, browser_url.as_ref().unwrap_or(&url)).lines().for_each(|line| log.line(line));
        tokio::select! {
            ended = tokio::spawn(server.run()) => ended?,
            _ = interrupt.recv() => Ok(()),
            _ = terminate.recv() => Ok(()),
        }
    })?;
    log.flush();
    // Freeing millions of tasks one by one would only delay the exit.
    std::mem::forget(runtime);
    Ok(ExitCode::SUCCESS)
}

pub fn runtime() -> io::Result<Runtime> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    let runtime = Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    runtime.spawn(return_free_memory());
    Ok(runtime)
}

/// Left alone, the allocator does so only while it is in use, and an idle server would never shrink.
async fn return_free_memory() {
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        mimalloc::collect(false);
    }
}

/// The usual soft limit of 1024 is far below the number of connections that is served.
fn allow_more_files() {
    const ENOUGH: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < ENOUGH) {
        let current = Some(maximum.map_or(ENOUGH, |maximum| maximum.min(ENOUGH)));
        _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }
}

fn banner(url: &str, browser_url: &str) -> String {
    let endpoint = format!("{url}{A2A_PATH}");
    let quoted = shlex::try_quote(&endpoint).unwrap_or_default();
    format!(
        r#"
  endpoint   {endpoint}
  card       {url}{CARD_PATH}
  OAuth      {url}{METADATA_PATH}
  inspector  {browser_url}/_mock/

  tokens     mock-pro, mock-organization, mock-enterprise: the plans' rate limits
             mock-unlimited: no limits; mock-pro-NAME: a user of its own
             mock-free, mock-expired, mock-api-key: refused

curl {quoted} -H 'Authorization: Bearer mock-pro' -H 'Content-Type: application/json' -d '{{"jsonrpc":"2.0","id":1,"method":"message/send","params":{{"message":{{"role":"user","kind":"message","messageId":"msg-1","parts":[{{"kind":"text","text":"What does the Church teach about the Real Presence?"}}]}}}}}}'

"#
    )
}
