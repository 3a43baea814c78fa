//! Keeps other sites out: a page elsewhere can reach loopback, directly or by a rebound name.

use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};

const POLICY: &str = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The headers of every response.
pub(super) const HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The port need not be the server's, since a tunnel such as `ssh -L` has its own. But a page on any
/// other port than the one that is asked is another program's.
pub(super) fn is_from_our_page(headers: &HeaderMap) -> bool {
    let ports =
        |name, scheme| headers.get_all(name).iter().map(move |value| loopback_port(value, scheme));
    let Some(asked) = ports(header::HOST, "").next().flatten() else { return false };
    ports(header::HOST, "").chain(ports(header::ORIGIN, "http://")).all(|port| port == Some(asked))
}

/// The port of an address, if that is on loopback.
fn loopback_port(address: &HeaderValue, scheme: &str) -> Option<u16> {
    let authority = address.to_str().ok()?.strip_prefix(scheme)?.to_lowercase();
    match ["127.0.0.1", "localhost", "[::1]"]
        .iter()
        .find_map(|host| authority.strip_prefix(host))?
    {
        "" => Some(80),
        rest => rest.strip_prefix(':')?.parse().ok(),
    }
}
