//! The members that are read from a request, before any of them is checked.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Field;

/// Declares one kind of object. A member is a [`Field`] unless it is given another kind.
macro_rules! members {
    ($name:ident { $($(#[$attribute:meta])? $member:ident $(: $kind:ident)?),* }) => {
        #[derive(Clone, Copy, Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
        pub struct $name<'a> { $($(#[$attribute])? pub(super) $member: members!(@ $($kind)?)),* }
    };
    (@) => { Field<'a> };
    (@ $kind:ident) => { Object<$kind<'a>> };
}

members!(Body { jsonrpc, id, method, params: Params });
members!(OnlyId { id });
// Of all methods, since `params` may come before `method`.
members!(Params {
    id,
    message: Message,
    configuration: Configuration,
    metadata: Metadata,
    history_length,
    skill_id,
    context_id,
    status,
    status_timestamp_after,
    page_token,
    page_size,
    include_artifacts
});
members!(Configuration {
    history_length,
    accepted_output_modes,
    skill_id,
    push_notification_config,
    task_push_notification_config
});
members!(Message { role, kind, message_id, context_id, task_id, parts, metadata, skill_id });
members!(Metadata {
    skill_id,
    skill,
    #[serde(rename = "skill_id")]
    snake_skill_id
});
members!(Part { kind, text, data, file, metadata, raw, url, filename, media_type });
members!(File { uri, bytes, name, mime_type });

/// A member that should be an object. It is read in its parent's pass, and judged later, so that
/// errors come in the contract's order.
#[derive(Clone, Copy, Default)]
pub enum Object<T> {
    #[default]
    Absent,
    Other,
    Read(T),
}

impl<T: Default> Object<T> {
    pub fn required(self) -> Result<T, String> {
        match self {
            Self::Absent => Err("is missing; it must be an object".into()),
            present => present.or_empty(),
        }
    }

    pub fn or_empty(self) -> Result<T, String> {
        match self {
            Self::Read(members) => Ok(members),
            Self::Other => Err("must be an object".into()),
            Self::Absent => Ok(T::default()),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue(PhantomData))
    }
}

struct AnyValue<T>(PhantomData<T>);

/// Implements the visits of scalars, each with the same result.
macro_rules! scalars {
    ($result:expr) => {
        scalars!($result; visit_bool(bool), visit_str(&str), visit_i64(i64), visit_u64(u64), visit_f64(f64));
    };
    ($result:expr; $($visit:ident($value:ty)),*) => {
        $(fn $visit<E: Error>(self, _: $value) -> Result<Self::Value, E> { Ok($result) })*
    };
}
pub(super) use scalars;

impl<'de, T: Deserialize<'de>> Visitor<'de> for AnyValue<T> {
    type Value = Object<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    scalars!(Object::Other);

    fn visit_unit<E: Error>(self) -> Result<Object<T>, E> {
        Ok(Object::Absent)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Object<T>, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| Object::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Object<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(members)).map(Object::Read)
    }
}
