//! `mock:FAULT` at the start of a text part.

use super::rule::LONGEST_RETRY_AFTER;
use super::{Fault, Then};
use crate::protocol::{ErrorKind, InputPart, RpcError};

/// Takes the first `mock:FAULT` out of the parts, so that the skill reads only what follows it.
pub fn take_typed_fault(parts: &mut Vec<InputPart<'_>>) -> Result<Option<Then>, RpcError> {
    for (index, part) in parts.iter_mut().enumerate() {
        let InputPart::Text(text) = part else { continue };
        let Some(command) = text.trim_start().strip_prefix("mock:") else { continue };
        let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        let then = read_fault(word)?;
        match rest.trim() {
            "" => _ = parts.remove(index),
            rest => *text = rest.to_owned().into(),
        }
        return Ok(Some(then));
    }
    Ok(None)
}

fn read_fault(word: &str) -> Result<Then, RpcError> {
    let Some(seconds) = word.strip_prefix("rate-limited=") else {
        return Ok(Then { fault: Some(Fault::from_name(word)?), ..Then::default() });
    };
    let seconds =
        seconds.parse().ok().filter(|seconds| (1..=LONGEST_RETRY_AFTER).contains(seconds));
    let cause = "mock:rate-limited= takes whole seconds, from 1 to 86400";
    let seconds = seconds.ok_or_else(|| ErrorKind::InvalidParams.because(cause))?;
    Ok(Then { fault: Some(Fault::RateLimited), retry_after: Some(seconds), ..Then::default() })
}
