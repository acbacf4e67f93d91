//! Mistakes that one request shows by itself.

use std::time::Duration;

use crate::contract::{Code, Note};
use crate::overrides::longest_observed;
use crate::profile::Unserved;
use crate::protocol::{Dialect, ErrorKind, RpcError};
use crate::skills::Skill;

/// The finding that a refusal earns. A correct client can meet any of the other refusals.
pub fn blame(error: &RpcError, method: Option<&str>, dialect: Dialect) -> Option<Note> {
    use ErrorKind::*;
    let code = match error.kind {
        Parse | InvalidRequest | TooLarge | InvalidParams | MediaType => Code::InvalidRequest,
        SkillNotFound => Code::UnknownSkill,
        Version => Code::UnsupportedA2aVersion,
        Unsupported | NoPush | NoExtendedCard => Code::UnsupportedCapability,
        MethodNotFound => match Unserved::classify(method?, dialect) {
            Unserved::OtherVersion => Code::UnsupportedA2aVersion,
            Unserved::Streaming | Unserved::Push => Code::UnsupportedCapability,
            Unserved::ExtendedCard | Unserved::Unknown => Code::InvalidRequest,
        },
        _ => return None,
    };
    Some(Note::finding(code, &error.message))
}

/// `path` is that of a field that was accepted and has no effect.
pub fn ignored_field(path: &str) -> Note {
    if path.ends_with("pushNotificationConfig") {
        Note::finding(
            Code::UnsupportedCapability,
            format!("{path} is ignored: nothing is ever pushed"),
        )
    } else if path.contains("skill") {
        Note::finding(
            Code::IgnoredInput,
            format!("{path} is ignored; use message.metadata.skillId"),
        )
    } else {
        Note::finding(Code::IgnoredInput, format!("{path} has no effect"))
    }
}

/// For a client that closed the connection while its reply was being held back.
pub fn gave_up_early(skill: &Skill, waited: Duration) -> Option<Note> {
    let longest = longest_observed(skill);
    (waited < longest).then(|| {
        let text = format!(
            "the client left after {:.1} s, but {} can take {} s",
            waited.as_secs_f64(),
            skill.id(),
            longest.as_secs_f64()
        );
        Note::finding(Code::GaveUpEarly, text)
    })
}
