use std::net::SocketAddr;
use std::ops::Deref;
use std::thread::{self, JoinHandle};

use tokio::sync::oneshot;

use crate::control::Controls;
use crate::server::{Config, Server, StartError};

/// A server for one test. It runs on a thread of its own, so the test may be synchronous or use any
/// runtime, and it stops when dropped. Its [`Controls`] are reached by dereferencing.
pub struct MockServer {
    controls: Controls,
    address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl MockServer {
    /// Starts on a free port.
    ///
    /// # Panics
    ///
    /// If the system has no port or thread to give.
    pub fn start() -> Self {
        Self::start_with(Config::default()).expect("the mock server starts")
    }

    pub fn start_with(config: Config) -> Result<Self, StartError> {
        let server = Server::bind(config)?;
        let (controls, address, log) = (server.controls(), server.address(), server.log());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (stop, stopped) = oneshot::channel::<()>();
        let thread = thread::Builder::new().name("magisterium-mock".into()).spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    Err(error) = server.run() => log.line(&format!("the server stopped: {error}")),
                    _ = stopped => {}
                }
            });
            drop(runtime);
            log.flush();
        })?;
        Ok(Self { controls, address, running: Some((stop, thread)) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Deref for MockServer {
    type Target = Controls;

    fn deref(&self) -> &Controls {
        &self.controls
    }
}

impl Drop for MockServer {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}
