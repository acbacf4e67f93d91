//! HTTP for the probes: no redirects, and replies bounded in size and time.

use std::io::{ErrorKind, Read};
use std::time::Duration;

use serde_json::Value;
use ureq::http::{self, HeaderMap};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, AsSendBody, SendBody};
use url::{Host, Url};

use super::pace::Pool;
use super::request::{Credential, Request};
use super::{Options, Stop};
use crate::checker::exchange::{ErrorKind as RpcError, RATE_LIMITED};
use crate::checker::shape::{MOST_VALUES, count_values};

const LARGEST_REPLY_MIB: u64 = 8;
const TIMEOUT: Duration = Duration::from_secs(20);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Reply {
    pub request: Request,
    /// 0 if the server hung up instead, and then `text` says so.
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Reply {
    /// The header's values, joined as HTTP allows.
    pub fn header(&self, name: &str) -> Option<String> {
        let values = self.headers.get_all(name).iter();
        let values: Vec<_> =
            values.map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
        (!values.is_empty()).then(|| values.join(", "))
    }

    pub fn is(&self, error: &RpcError) -> bool {
        self.json["error"]["code"] == error.code
    }

    pub fn is_rate_limited(&self) -> bool {
        self.status == 429 || self.is(&RATE_LIMITED)
    }

    pub fn task(&self) -> &Value {
        &self.json["result"]
    }

    pub fn state(&self) -> &Value {
        &self.task()["status"]["state"]
    }

    /// The parts of the first artifact.
    pub fn parts(&self) -> &Value {
        &self.task()["artifacts"][0]["parts"]
    }

    /// What came back, in a line.
    pub fn gist(&self) -> String {
        let (status, error) = (self.status, &self.json["error"]);
        match self.state().as_str() {
            _ if status == 0 => self.text.clone(),
            _ if error.is_object() => {
                format!("HTTP {status} and error {} {}", error["code"], error["message"])
            }
            Some(state) => format!("HTTP {status} and a {state} task"),
            None if self.text.is_empty() => format!("HTTP {status} and no body"),
            None => format!("HTTP {status} and {}", self.text),
        }
    }
}

pub struct Client<'a> {
    agent: Agent,
    options: &'a Options,
}

impl<'a> Client<'a> {
    pub fn new(options: &'a Options) -> Result<Self, Stop> {
        let roots = options.ca_certs.as_deref().map_or(Ok(RootCerts::WebPki), roots)?;
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            // A connection of its own for each request, so that no probe can spoil the next.
            .max_idle_connections(0)
            .user_agent(concat!("magisterium-mock-check/", env!("CARGO_PKG_VERSION")))
            .tls_config(TlsConfig::builder().root_certs(roots).build());
        Ok(Self { agent: config.build().into(), options })
    }

    pub fn send(&self, request: &Request) -> Result<Reply, Stop> {
        let usual = if request.pool() == Some(Pool::Answers) { ANSWER_TIMEOUT } else { TIMEOUT };
        let timeout = self.options.timeout.unwrap_or(usual);
        let bytes = request.bytes();
        let sent = match request.verb {
            "POST" if request.headers.contains(&("Transfer-Encoding", "chunked")) => {
                self.exchange(request, SendBody::from_reader(&mut bytes.as_slice()), timeout)
            }
            "POST" => self.exchange(request, bytes, timeout),
            _ => self.exchange(request, (), timeout),
        };
        let url = &request.url;
        let (status, headers, text) = match sent {
            Ok((_, body)) if body.len() as u64 > LARGEST_REPLY_MIB << 20 => {
                return Err(Stop(format!(
                    "a reply from {url} is larger than {LARGEST_REPLY_MIB} MiB"
                )));
            }
            Ok((head, body)) => {
                (head.status.as_u16(), head.headers, String::from_utf8_lossy(&body).into_owned())
            }
            Err(ureq::Error::Io(error)) if is_hang_up(error.kind()) => {
                (0, HeaderMap::new(), format!("no whole reply ({error})"))
            }
            Err(ureq::Error::Timeout(_)) => {
                let timeout = humantime::format_duration(timeout);
                return Err(Stop(format!(
                    "no reply from {url} in {timeout}; --timeout allows longer"
                )));
            }
            Err(error) if error.to_string().contains("UnknownIssuer") => {
                return Err(Stop(format!(
                    "the certificate of {url} is from an unknown authority; --ca-cert names one"
                )));
            }
            Err(error) => return Err(Stop(format!("cannot reach {url}: {error}"))),
        };
        let json = serde_json::from_str(&text).unwrap_or_default();
        if count_values(&json) > MOST_VALUES {
            return Err(Stop(format!("a reply from {url} has over {MOST_VALUES} JSON values")));
        }
        Ok(Reply { request: request.clone(), status, headers, text, json })
    }

    fn exchange(
        &self,
        request: &Request,
        body: impl AsSendBody,
        timeout: Duration,
    ) -> Result<(http::response::Parts, Vec<u8>), ureq::Error> {
        let mut builder = http::Request::builder().method(request.verb).uri(&request.url);
        let token = match request.credential {
            Credential::None => None,
            Credential::Main => Some(&self.options.token),
            Credential::Free => self.options.free_token.as_ref(),
            Credential::Other => self.options.other_token.as_ref(),
        };
        if let Some(token) = token {
            builder = builder.header("Authorization", format!("{} {token}", request.scheme));
        }
        for (name, value) in &request.headers {
            builder = builder.header(*name, *value);
        }
        let proxy = self.agent.config().proxy().filter(|_| may_use_proxy(&request.url)).cloned();
        let configured = self.agent.configure_request(builder.body(body)?);
        let configured = configured.timeout_global(Some(timeout)).proxy(proxy).build();
        let (head, body) = self.agent.run(configured)?.into_parts();
        // Counted after decompression, which ureq's own limit is not.
        let mut bytes = Vec::new();
        body.into_reader().take((LARGEST_REPLY_MIB << 20) + 1).read_to_end(&mut bytes)?;
        Ok((head, bytes))
    }
}

fn roots(pem: &[u8]) -> Result<RootCerts, Stop> {
    let certificates: Vec<_> = parse_pem(pem)
        .filter_map(|item| match item {
            Ok(PemItem::Certificate(certificate)) => Some(certificate),
            _ => None,
        })
        .collect();
    if certificates.is_empty() {
        return Err(Stop::new("the --ca-cert file holds no PEM certificate"));
    }
    Ok(RootCerts::new_with_certs(&certificates))
}

fn is_hang_up(kind: ErrorKind) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(kind, BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// A proxy from the environment could read the token in plain HTTP, and cannot reach loopback.
fn may_use_proxy(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| {
        let loopback = match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        };
        url.scheme() == "https" && !loopback
    })
}
