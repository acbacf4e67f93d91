//! Ids, which a seed repeats, and secrets, which it does not.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use fastrand::Rng;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize, Serializer};
use uuid::{Builder, Uuid};

pub struct Ids(Mutex<Rng>);

impl Ids {
    pub fn new(seed: Option<u64>) -> Self {
        Self(Mutex::new(rng(seed)))
    }

    pub fn task(&self) -> TaskId {
        TaskId(random_uuid(&mut self.0.lock()))
    }

    pub fn sandbox(&self) -> SandboxId {
        SandboxId(self.0.lock().u64(..))
    }
}

pub fn rng(seed: Option<u64>) -> Rng {
    Rng::with_seed(seed.unwrap_or_else(|| u64::from_le_bytes(random_bytes())))
}

/// An unguessable `mock-KIND-…` string. The prefix tells it from a token that may be a real one.
pub fn secret(kind: &str) -> String {
    format!("mock-{kind}-{}", BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<24>()))
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies random bytes");
    bytes
}

fn random_uuid(rng: &mut Rng) -> Uuid {
    Builder::from_random_bytes(rng.u128(..).to_le_bytes()).into_uuid()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TaskId(Uuid);

impl TaskId {
    /// Ids are opaque, so no other spelling of the same UUID names the task.
    pub fn parse(text: &str) -> Option<Self> {
        let id = Self(text.strip_prefix("task_")?.parse().ok()?);
        (id.text().as_str() == text).then_some(id)
    }

    pub fn text(self) -> IdText {
        IdText::new("task_", self.0)
    }

    pub fn context(self) -> IdText {
        self.related("ctx_", 0)
    }

    pub fn artifact(self) -> IdText {
        self.related("art_", 1)
    }

    pub fn agent_message(self, turn: usize) -> IdText {
        self.related("msg_", 2 + turn)
    }

    /// The other ids of a task follow from its own, so none is stored.
    fn related(self, prefix: &str, number: usize) -> IdText {
        let mut rng = Rng::with_seed(self.0.as_u64_pair().0 ^ self.0.as_u64_pair().1);
        (0..number).for_each(|_| _ = rng.u128(..));
        IdText::new(prefix, random_uuid(&mut rng))
    }
}

/// A prefixed id, spelled out on the stack.
pub struct IdText(arrayvec::ArrayString<41>);

impl IdText {
    fn new(prefix: &str, uuid: Uuid) -> Self {
        let mut text = arrayvec::ArrayString::new();
        text.push_str(prefix);
        text.push_str(uuid.hyphenated().encode_lower(&mut Uuid::encode_buffer()));
        Self(text)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Serialize for IdText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, utoipa::ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, pattern = "^sbx_[0-9a-f]{16}$")]
pub struct SandboxId(u64);

impl SandboxId {
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix("sbx_").filter(|digits| digits.len() == 16)?;
        u64::from_str_radix(digits, 16).ok().map(Self)
    }

    /// Splits `TOKEN.SANDBOX_ID` in two. Any other dot is part of the token.
    pub fn split_off(token: &str) -> (&str, Option<Self>) {
        let split = token.rsplit_once('.').and_then(|(bare, id)| Some((bare, Self::parse(id)?)));
        split.map_or((token, None), |(bare, id)| (bare, Some(id)))
    }
}

impl TryFrom<String> for SandboxId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("expected a sandbox id, which is sbx_ and 16 hex digits")
    }
}

impl fmt::Display for SandboxId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sbx_{:016x}", self.0)
    }
}

impl Serialize for SandboxId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
