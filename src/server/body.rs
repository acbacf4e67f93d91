//! Reads a request's body, within limits of size, time and memory.

use std::time::Duration;

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use tokio::time::timeout;

use crate::budget::{Budget, MIB, Share};

const LARGEST_BODY: usize = MIB;
/// For the large bodies of all requests that have yet to be answered.
pub const OPEN_BODIES: usize = 128 * MIB;
const LONGEST_READ: Duration = Duration::from_secs(30);
/// A body up to this size is read even while large ones have used their budget up.
const SMALL_BODY: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BodyError {
    #[error("the body is over the limit of 1 MiB (1048576 bytes)")]
    TooLarge,
    #[error("the body did not arrive within 30 s")]
    TooSlow,
    #[error("the body was cut short, or its chunks are malformed")]
    Broken,
    #[error("too many large bodies are open at once, and fill their 128 MiB; try again")]
    NoRoom,
}

pub async fn read(mut body: Incoming, memory: &Budget) -> Result<Bytes, BodyError> {
    let read = timeout(LONGEST_READ, collect(&mut body, memory)).await;
    let read = read.unwrap_or(Err(BodyError::TooSlow));
    if let Err(BodyError::TooLarge | BodyError::NoRoom) = read {
        // Many clients send the whole body before they read, and would see only a broken pipe.
        let discard = async move { while let Some(Ok(_)) = body.frame().await {} };
        tokio::spawn(timeout(LONGEST_READ, discard));
    }
    read
}

async fn collect(body: &mut Incoming, memory: &Budget) -> Result<Bytes, BodyError> {
    let mut whole = Collected::default();
    loop {
        if body.size_hint().lower() > (LARGEST_BODY - whole.bytes.len()) as u64 {
            return Err(BodyError::TooLarge);
        }
        let Some(frame) = body.frame().await else { return Ok(Bytes::from_owner(whole)) };
        let Ok(chunk) = frame.map_err(|_| BodyError::Broken)?.into_data() else { continue };
        match whole.bytes.len() + chunk.len() {
            size if size > LARGEST_BODY => return Err(BodyError::TooLarge),
            size if size > SMALL_BODY => {
                let share = whole.share.get_or_insert_with(|| memory.share());
                share.take(size - share.held()).map_err(|_| BodyError::NoRoom)?;
            }
            _ if whole.bytes.is_empty() && body.is_end_stream() => return Ok(chunk),
            _ => {}
        }
        whole.bytes.extend_from_slice(&chunk);
    }
}

/// A large body keeps its share until it is answered, which a delay or a hang can put off.
#[derive(Default)]
struct Collected {
    bytes: Vec<u8>,
    share: Option<Share>,
}

impl AsRef<[u8]> for Collected {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
