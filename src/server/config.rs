use std::path::PathBuf;
use std::str::FromStr;

use crate::budget::MIB;
use crate::sandbox::Settings;

/// How a server starts. The default is a free port on loopback, with nothing logged.
#[derive(Clone, Debug)]
pub struct Config {
    pub host: String,
    /// 0 picks a free one.
    pub port: u16,
    /// The base of every URL in a reply. The default is built from each request's `Host`.
    pub public_url: Option<BaseUrl>,
    /// The base of the consent page's URL, when a browser knows the server by another name.
    pub browser_url: Option<BaseUrl>,
    /// Further host names at which the control API may be reached.
    pub allowed_hosts: Vec<String>,
    /// A bearer token that the control API then requires.
    pub control_token: Option<String>,
    /// A folder of fixtures to lay over the embedded data.
    pub fixtures: Option<PathBuf>,
    /// The bytes that stored tasks may use, across all sandboxes.
    pub task_memory: usize,
    /// Write a line to stderr for each request.
    pub log_requests: bool,
    pub settings: Settings,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            host: "127.0.0.1".into(),
            port: 0,
            public_url: None,
            browser_url: None,
            allowed_hosts: Vec::new(),
            control_token: None,
            fixtures: None,
            task_memory: container_memory().map_or(1024 * MIB, |limit| (limit / 2).min(1024 * MIB)),
            log_requests: false,
            settings: Settings::default(),
        }
    }
}

/// The limit of this process's container, from either version of cgroups.
fn container_memory() -> Option<usize> {
    let files = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    files.iter().find_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok())
}

/// An `http` or `https` URL that paths can be appended to.
#[derive(Clone, Debug)]
pub struct BaseUrl(url::Url);

impl BaseUrl {
    /// With no trailing slash, as an OAuth issuer must be.
    pub fn as_str(&self) -> &str {
        self.0.as_str().trim_end_matches('/')
    }

    pub(super) fn url(&self) -> &url::Url {
        &self.0
    }
}

impl FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_base = |url: &url::Url| {
            matches!(url.scheme(), "http" | "https")
                && url.username().is_empty()
                && (url.password(), url.query(), url.fragment()) == (None, None, None)
        };
        let url = text.parse().ok().filter(is_base);
        url.map(Self)
            .ok_or("expected a URL such as http://mock.test:8080, with no query or password")
    }
}
