//! The accept loop. It closes idle connections, and the stalest when there is no room for more.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use rustix::io::Errno;
use tokio::io::Interest;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{AbortHandle, Id, JoinSet};
use tokio::time::timeout;

use super::unread::{Unread, is_large};
use super::{App, routes};
use crate::verdict::Arrival;

const MOST_CONNECTIONS: usize = 10_000;
/// Longer than common clients keep a connection, so that none sends on one as it closes.
const LONGEST_IDLE: Duration = Duration::from_secs(120);
const LARGEST_HEAD: usize = 64 * 1024;
const LONGEST_DISCARD: Duration = Duration::from_secs(5);

pub struct Connection {
    pub local_address: SocketAddr,
    opened: Instant,
    activity: Mutex<Activity>,
    /// Close with a TCP reset.
    pub reset: AtomicBool,
    task: OnceLock<AbortHandle>,
}

#[derive(Clone, Copy)]
struct Activity {
    phase: Phase,
    since: Instant,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    New,
    Serving,
    Idle,
}

impl Connection {
    fn close(&self) {
        self.task.get().inspect(|task| task.abort());
    }

    fn enter(&self, phase: Phase) -> Arrival {
        let at = Instant::now();
        let before = std::mem::replace(&mut *self.activity.lock(), Activity { phase, since: at });
        Arrival { connected: self.opened, is_first_on_connection: before.phase == Phase::New, at }
    }
}

#[derive(Default)]
struct Open {
    tasks: JoinSet<()>,
    connections: HashMap<Id, Arc<Connection>>,
    unread: Arc<Unread>,
}

/// Serves until it is dropped, which closes every connection.
pub async fn accept(listener: TcpListener, app: Arc<App>) {
    let mut open = Open::default();
    let mut idle_check = tokio::time::interval(LONGEST_IDLE / 8);
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) if open.connections.len() < MOST_CONNECTIONS => open.add(stream, &app),
                Ok((stream, _)) => {
                    open.shed(&app).await;
                    open.add(stream, &app);
                }
                Err(error) if is_out_of_room(&error) => open.shed(&app).await,
                // The client is gone already.
                Err(_) => tokio::task::yield_now().await,
            },
            Some(ended) = open.tasks.join_next_with_id() => {
                open.connections.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
            }
            _ = idle_check.tick() => open.close_idle(Instant::now()),
        }
    }
}

fn is_out_of_room(error: &io::Error) -> bool {
    let kinds = [Errno::MFILE, Errno::NFILE, Errno::NOBUFS, Errno::NOMEM];
    Errno::from_io_error(error).is_some_and(|errno| kinds.contains(&errno))
}

impl Open {
    fn add(&mut self, stream: TcpStream, app: &Arc<App>) {
        let opened = Instant::now();
        let connection = Arc::new(Connection {
            local_address: stream.local_addr().unwrap_or(app.address),
            opened,
            activity: Mutex::new(Activity { phase: Phase::New, since: opened }),
            reset: false.into(),
            task: OnceLock::new(),
        });
        let serving = serve(stream, connection.clone(), self.unread.clone(), app.clone());
        let id = connection.task.get_or_init(|| self.tasks.spawn(serving)).id();
        self.connections.insert(id, connection);
    }

    /// Also ends a request head that dribbles in, and a reply that is never read.
    fn close_idle(&mut self, now: Instant) {
        for connection in self.connections.values() {
            let Activity { phase, since } = *connection.activity.lock();
            if phase != Phase::Serving && now - since > LONGEST_IDLE {
                connection.close();
            }
        }
    }

    /// Closes the tenth of the connections that have been quiet for longest.
    async fn shed(&mut self, app: &App) {
        let mut stalest: Vec<_> = (self.connections.iter())
            .map(|(id, connection)| (connection.activity.lock().since, *id))
            .collect();
        stalest.sort_unstable_by_key(|(since, _)| *since);
        stalest.truncate(stalest.len().div_ceil(10));
        let closed = stalest.iter().filter_map(|(_, id)| self.connections.remove(id));
        let closed = closed.map(|connection| connection.close()).count();
        if closed > 0 {
            app.log.line(&format!("no room for another connection: closed the {closed} stalest"));
        }
        // Their sockets close when their tasks next run.
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
}

async fn serve(
    mut stream: TcpStream,
    connection: Arc<Connection>,
    unread: Arc<Unread>,
    app: Arc<App>,
) {
    _ = stream.set_nodelay(true);
    let watch = |body| {
        if !is_large(&body) {
            return body;
        }
        let connection = connection.clone();
        unread.admit(body, Arc::new(move || connection.close()), &app.log)
    };
    let service = service_fn(|request| async {
        let arrival = connection.enter(Phase::Serving);
        let response = routes::respond(&app, &connection, arrival, request).await;
        connection.enter(Phase::Idle);
        response.map(|response| response.map(watch))
    });
    let ended = http1::Builder::new()
        .header_read_timeout(None)
        .max_header_size(LARGEST_HEAD)
        .max_buf_size(LARGEST_HEAD)
        .serve_connection(TokioIo::new(&mut stream), service)
        .await;
    // Any other error is a client that left or sent no HTTP, or a fault at work.
    if ended.is_err_and(|error| error.is_parse_too_large()) {
        // hyper has refused it already, with no body in which to say why.
        app.log.line("refused a request whose URL and headers are over 64 KiB or 100 headers");
        // Many clients send all before they read, and would see only a broken pipe.
        _ = timeout(LONGEST_DISCARD, discard(&stream)).await;
    }
    if connection.reset.load(Relaxed) {
        _ = stream.set_zero_linger();
    }
}

/// Reads until the client closes.
async fn discard(stream: &TcpStream) -> io::Result<()> {
    let mut buffer = vec![0; LARGEST_HEAD];
    while stream.async_io(Interest::READABLE, || stream.try_read(&mut buffer)).await? > 0 {}
    Ok(())
}
