//! The one HTTP client, for model providers and trackers alike.

use std::time::Duration;

use planproof::opinion::providers::Response;
use ureq::http::{HeaderName, HeaderValue, Uri};
use ureq::tls::{RootCerts, TlsConfig};

/// A longer response is refused.
const MOST_BYTES: u64 = 32 * 1024 * 1024;

pub struct Request<'r> {
    pub method: &'r str,
    pub url: &'r str,
    pub headers: &'r [(&'r str, &'r str)],
    pub body: Option<&'r str>,
    /// What must not come back, since an error may repeat the token that it did not like.
    pub secrets: &'r [&'r str],
    pub timeout: Duration,
}

/// Any status is a response. No redirect is followed, so a token goes to the address that the user gave, and no other.
pub fn send(request: &Request<'_>) -> Result<Response, ureq::Error> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let mut config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_global(Some(request.timeout))
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent(concat!("planproof/", env!("CARGO_PKG_VERSION")));
    if is_on_this_machine(request.url) {
        config = config.proxy(None);
    }
    let mut head = ureq::http::Request::builder().method(request.method).uri(request.url);
    for (name, value) in request.headers {
        head = head.header(*name, *value);
    }
    let agent = config.build().new_agent();
    let mut response = match request.body {
        Some(body) => agent.run(head.body(body)?)?,
        None => agent.run(head.body(())?)?,
    };

    let header = |(name, value): (&HeaderName, &HeaderValue)| {
        Some((name.as_str().to_owned(), without(request.secrets, value.to_str().ok()?)))
    };
    let headers = response.headers().iter().filter_map(header).collect();
    let bytes = response.body_mut().with_config().limit(MOST_BYTES).read_to_vec()?;
    Ok(Response {
        status: response.status().as_u16(),
        headers,
        body: without(request.secrets, &String::from_utf8_lossy(&bytes)),
    })
}

/// A very short secret is a stand-in, and may be any word.
fn without(secrets: &[&str], text: &str) -> String {
    const SHORTEST_REAL_SECRET: usize = 8;
    let real = secrets.iter().filter(|secret| secret.len() >= SHORTEST_REAL_SECRET);
    real.fold(text.to_owned(), |text, secret| text.replace(secret, "MASKEDxx"))
}

pub fn host_of(url: &str) -> Option<String> {
    Some(url.parse::<Uri>().ok()?.host()?.to_ascii_lowercase())
}

pub fn is_on_this_machine(url: &str) -> bool {
    matches!(host_of(url).as_deref(), Some("localhost" | "127.0.0.1" | "[::1]" | "0.0.0.0"))
}

/// `a=1&b=2`, for a query or a form.
pub fn encoded(pairs: &[(&str, &str)]) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}
