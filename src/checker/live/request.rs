//! The requests that the probes send, and the curl line for each.

use serde_json::{Value, json};

use super::pace::Pool;
use crate::checker::secrets::Secrets;

/// A little over the size at which a body is assumed to be refused.
pub const OVERSIZE: usize = (1 << 20) + 1;

#[derive(Clone)]
pub struct Request {
    pub verb: &'static str,
    pub url: String,
    pub credential: Credential,
    /// How `Bearer` is spelt.
    pub scheme: &'static str,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: Body,
}

/// Stands for a token, so that no request holds one.
#[derive(Clone, Copy, PartialEq)]
pub enum Credential {
    None,
    Main,
    Free,
    Other,
}

#[derive(Clone)]
pub enum Body {
    None,
    Json(Value),
    Text(String),
    Oversize,
}

impl Request {
    pub fn new(verb: &'static str, url: impl Into<String>) -> Self {
        let (credential, scheme) = (Credential::None, "Bearer");
        Self { verb, url: url.into(), credential, scheme, headers: Vec::new(), body: Body::None }
    }

    pub fn by(self, credential: Credential) -> Self {
        Self { credential, ..self }
    }

    pub fn body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    pub fn header(self, name: &'static str, value: &'static str) -> Self {
        let mut request = self.without_header(name);
        request.headers.push((name, value));
        request
    }

    pub fn without_header(mut self, name: &str) -> Self {
        self.headers.retain(|(other, _)| *other != name);
        self
    }

    /// As a page on another site would send it.
    pub fn cross_origin(self) -> Self {
        self.header("Origin", "https://client.example")
    }

    /// Sets the field of the JSON body at a pointer, whose parent must be an object.
    pub fn set(self, pointer: &str, value: impl Into<Value>) -> Self {
        self.edit(pointer, Some(value.into()))
    }

    pub fn remove(self, pointer: &str) -> Self {
        self.edit(pointer, None)
    }

    fn edit(mut self, pointer: &str, value: Option<Value>) -> Self {
        let (parent, field) = pointer.rsplit_once('/').expect("a pointer starts with a slash");
        let Body::Json(body) = &mut self.body else { panic!("only a JSON body has fields") };
        let parent = body.pointer_mut(parent).and_then(Value::as_object_mut).expect("an object");
        match value {
            Some(value) => parent.insert(field.into(), value),
            None => parent.shift_remove(field),
        };
        self
    }

    pub fn json(&self) -> &Value {
        match &self.body {
            Body::Json(value) => value,
            _ => &Value::Null,
        }
    }

    /// The pool that this could count against. That a refused request uses nothing is only an
    /// assumption, so invalid ones count too.
    pub fn pool(&self) -> Option<Pool> {
        let sends = self.credential == Credential::Main && self.json()["method"] == "message/send";
        sends.then(|| match self.json()["params"]["message"]["metadata"]["skillId"].as_str() {
            None | Some("catholic_qa") => Pool::Answers,
            Some(_) => Pool::Default,
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        match &self.body {
            Body::None => Vec::new(),
            Body::Json(value) => value.to_string().into(),
            Body::Text(text) => text.clone().into(),
            Body::Oversize => vec![0; OVERSIZE],
        }
    }

    /// A shell command that repeats the request, with a variable in place of the token.
    pub fn curl(&self, secrets: &Secrets) -> String {
        // Only a NUL cannot be quoted, and neither a URL nor JSON has one.
        let quote = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let mut line = format!("curl -gi -X {} {}", self.verb, quote(&secrets.hide(&self.url)));
        let variable = match self.credential {
            Credential::None => None,
            Credential::Main => Some("MAGISTERIUM_TOKEN"),
            Credential::Free => Some("MAGISTERIUM_FREE_TOKEN"),
            Credential::Other => Some("MAGISTERIUM_OTHER_TOKEN"),
        };
        if let Some(variable) = variable {
            line += &format!(" -H \"Authorization: {} ${variable}\"", self.scheme);
        }
        for (name, value) in &self.headers {
            line += &format!(" -H {}", quote(&format!("{name}: {value}")));
        }
        match self.body {
            Body::None => line,
            Body::Oversize => format!("head -c {OVERSIZE} /dev/zero | {line} --data-binary @-"),
            _ => {
                if self.headers.iter().all(|(name, _)| *name != "Content-Type") {
                    line += " -H Content-Type:"; // or curl would supply one
                }
                let body = secrets.hide(&String::from_utf8_lossy(&self.bytes()));
                format!("{line} --data-raw {}", quote(&body))
            }
        }
    }
}

pub fn text(text: &str) -> Value {
    json!({"kind": "text", "text": text})
}

pub fn data(data: Value) -> Value {
    json!({"kind": "data", "data": data})
}

/// An id that no server has seen.
pub fn fresh_id() -> String {
    uuid::Builder::from_random_bytes(fastrand::u128(..).to_le_bytes()).into_uuid().to_string()
}
