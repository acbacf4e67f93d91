//! Bounds the memory of large replies that their clients have yet to read.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use axum::body::{Body, HttpBody, to_bytes};
use bytes::Bytes;
use futures_util::FutureExt;
use parking_lot::Mutex;

use super::Log;
use crate::budget::MIB;

/// A connection may buffer this much in any case.
const SMALL_REPLY: u64 = 64 * 1024;
const MOST_UNREAD: usize = 128 * MIB;

/// The replies that are on their way, oldest first, with their sizes.
#[derive(Default)]
pub struct Unread(Mutex<VecDeque<(Weak<Close>, usize)>>);

/// Closes a reply's connection.
type Close = dyn Fn() + Send + Sync;

/// Dropped once the socket has taken all of it, or has closed.
struct Watched {
    bytes: Bytes,
    close: Arc<Close>,
}

impl AsRef<[u8]> for Watched {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub fn is_large(body: &Body) -> bool {
    body.size_hint().exact().is_some_and(|size| size > SMALL_REPLY)
}

impl Unread {
    /// Makes room for a reply by closing the connections that have left theirs unread for longest.
    pub fn admit(&self, body: Body, close: Arc<Close>, log: &Log) -> Body {
        let bytes = to_bytes(body, usize::MAX).now_or_never().and_then(Result::ok);
        let reply = Watched { bytes: bytes.expect("a body of known size is in memory"), close };

        let mut waiting = self.0.lock();
        waiting.retain(|(close, _)| close.strong_count() > 0);
        let mut total = reply.bytes.len() + waiting.iter().map(|(_, size)| size).sum::<usize>();
        while total > MOST_UNREAD
            && let Some((close, size)) = waiting.pop_front()
        {
            total -= size;
            close.upgrade().inspect(|close| close());
            log.line("over 128 MiB of large replies are unread: closed the oldest's connection");
        }
        waiting.push_back((Arc::downgrade(&reply.close), reply.bytes.len()));
        Bytes::from_owner(reply).into()
    }
}
