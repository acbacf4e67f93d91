//! The HTTP edge.
//!
//! The public endpoints are plain functions, matched in `routes`: each must own every error that it
//! sends, and a router would cost a good part of a request's time. `/_mock` is an axum router.

mod body;
mod config;
mod connections;
mod consent;
mod control;
mod damage;
mod delivery;
mod discovery;
mod log;
mod oauth;
mod refusal;
mod routes;
mod rpc;
mod send;
mod unread;
mod visit;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

pub use config::{BaseUrl, Config};
pub use log::Log;

use crate::budget::Budget;
use crate::control::Controls;
use crate::fixtures::{FixtureError, Shelf};
use crate::invalid::Invalid;
use crate::sandbox::World;

const SWEEP_EVERY: Duration = Duration::from_secs(1);
/// Lets thousands of clients connect at once. The system may lower it.
const BACKLOG: i32 = 4096;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {address}: {source}")]
    Listen { address: String, source: io::Error },
    #[error(transparent)]
    Fixtures(#[from] FixtureError),
    #[error(transparent)]
    Settings(#[from] Invalid),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

struct App {
    config: Config,
    address: SocketAddr,
    world: Arc<World>,
    log: Log,
    uploads: Budget,
    /// Built on first use, to keep it out of the time to start.
    control: OnceLock<axum::Router>,
}

/// A server that is listening. Connections wait until it is run.
pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
}

impl Server {
    pub fn bind(config: Config) -> Result<Self, StartError> {
        let log = Log::default();
        let report = log.clone();
        let shelf = Shelf::open(config.fixtures.as_deref(), move |line| report.line(&line))?;
        let world = Arc::new(World::new(shelf, config.settings.clone(), config.task_memory)?);
        let listener = listen(&config).map_err(|source| StartError::Listen {
            address: format!("{}:{}", config.host, config.port),
            source,
        })?;
        let (address, uploads) = (listener.local_addr()?, Budget::new(body::OPEN_BODIES));
        let app = App { config, address, world, log, uploads, control: OnceLock::new() };
        Ok(Self { listener, app: Arc::new(app) })
    }

    pub fn address(&self) -> SocketAddr {
        self.app.address
    }

    pub fn log(&self) -> Log {
        self.app.log.clone()
    }

    /// The controls of the service at the server's own URL, as seen from this machine.
    pub fn controls(&self) -> Controls {
        let world = &self.app.world;
        Controls::new(
            world.clone(),
            world.root.clone(),
            format!("http://{}", reachable(self.address())),
        )
    }

    /// Serves until dropped.
    pub async fn run(self) -> io::Result<()> {
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let world = self.app.world.clone();
        tokio::join!(connections::accept(listener, self.app), sweep(world));
        Ok(())
    }
}

fn listen(config: &Config) -> io::Result<TcpListener> {
    let host = config.host.trim_matches(['[', ']']);
    let listener = TcpListener::bind((host, config.port).to_socket_addrs()?.as_slice())?;
    rustix::net::listen(&listener, BACKLOG)?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// An address to connect to, for one that may stand for all interfaces.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    address
}

async fn sweep(world: Arc<World>) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        let world = world.clone();
        _ = tokio::task::spawn_blocking(move || world.sweep(Instant::now())).await;
    }
}
