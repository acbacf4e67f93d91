//! The log on stderr. A reader that is slow, stuck or gone costs lines, never requests.

use std::fmt::Write as _;
use std::io::Write as _;
use std::sync::Arc;
use std::time::Duration;
use std::{io, mem, thread};

use parking_lot::{Condvar, Mutex};

use crate::budget::MIB;
use crate::ids::SandboxId;
use crate::journal::{Exchange, Outcome};
use crate::protocol::excerpt;

const LARGEST_BACKLOG: usize = 4 * MIB;
/// Lets lines gather under load, so that they share a system call.
const PAUSE_BETWEEN_WRITES: Duration = Duration::from_millis(5);
const LONGEST_FLUSH: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct Log(Arc<Shared>);

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    drained: Condvar,
}

#[derive(Default)]
struct Backlog {
    text: String,
    dropped: u64,
    has_writer: bool,
}

impl Log {
    /// Writes one line. Control characters are escaped, since some of it is a client's text.
    pub fn line(&self, line: &str) {
        let mut backlog = self.0.backlog.lock();
        if backlog.text.len() >= LARGEST_BACKLOG {
            backlog.dropped += 1;
            return;
        }
        let is_unsafe = |c: char| {
            c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let mut rest = line;
        while let Some((at, found)) = rest.char_indices().find(|&(_, c)| is_unsafe(c)) {
            backlog.text.push_str(&rest[..at]);
            backlog.text.extend(found.escape_default());
            rest = &rest[at + found.len_utf8()..];
        }
        backlog.text.extend([rest, "\n"]);
        if !backlog.has_writer {
            let shared = self.0.clone();
            backlog.has_writer = thread::Builder::new().spawn(move || shared.drain()).is_ok();
        }
    }

    /// Waits a moment for the backlog to be written.
    pub fn flush(&self) {
        let mut backlog = self.0.backlog.lock();
        self.0.drained.wait_while_for(&mut backlog, |backlog| backlog.has_writer, LONGEST_FLUSH);
    }

    pub(super) fn exchange(
        &self,
        sandbox: Option<SandboxId>,
        exchange: &Exchange,
        outcome: &Outcome,
    ) {
        let mut line = String::with_capacity(256);
        if describe(&mut line, sandbox, exchange, outcome).is_ok() {
            self.line(&line);
        }
    }
}

impl Shared {
    /// Runs for as long as there is something to write.
    fn drain(&self) {
        loop {
            let mut backlog = self.backlog.lock();
            let (mut text, dropped) =
                (mem::take(&mut backlog.text), mem::take(&mut backlog.dropped));
            if text.is_empty() {
                backlog.has_writer = false;
                self.drained.notify_all();
                return;
            }
            drop(backlog);
            if dropped > 0 {
                text += &format!("{dropped} log lines were dropped: stderr was not read in time\n");
            }
            _ = io::stderr().write_all(text.as_bytes());
            thread::sleep(PAUSE_BETWEEN_WRITES);
        }
    }
}

fn describe(
    line: &mut String,
    sandbox: Option<SandboxId>,
    Exchange { id, time, request, subject, .. }: &Exchange,
    outcome: &Outcome,
) -> std::fmt::Result {
    line.push_str(&time.to_string()[11..23]);
    if let Some(sandbox) = sandbox {
        write!(line, " {sandbox}")?;
    }
    match &outcome.reply {
        Some((status, _)) => write!(line, " #{id} {}", status.as_u16())?,
        None => write!(line, " #{id} ---")?,
    }
    match &subject.method {
        Some(method) => line.extend([" ", method]),
        None => line.extend([" ", &excerpt(request.verb.as_str()), " ", &excerpt(request.path())]),
    }
    if let Some(skill) = &subject.skill {
        line.extend([" ", skill]);
    }
    if let Some(input) = &subject.input {
        line.extend([" \"", input, "\""]);
    }
    if let Some(account) = &subject.account {
        line.extend([" as ", account.as_str()]);
    }
    line.extend([" -> ", outcome.refusal.as_deref().unwrap_or(outcome.summary)]);
    if let Some(fault) = subject.fault {
        write!(line, " [fault {fault}]")?;
    }
    let micros = outcome.duration.as_micros();
    write!(line, " ({}.{:02} ms)", micros / 1000, micros % 1000 / 10)?;
    for note in &outcome.notes {
        match note.code {
            Some(code) => write!(line, " | {} {code}", code.severity())?,
            None => line.push_str(" | hint"),
        }
        if Some(&note.text) != outcome.refusal.as_ref() {
            line.extend([": ", &note.text]);
        }
    }
    Ok(())
}
