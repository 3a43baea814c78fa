//! Keeps other sites out: a page elsewhere can reach loopback, directly or by a rebound name.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let authority =
            value.to_str().ok().and_then(|text| text.strip_prefix(scheme)).unwrap_or("");
        let (host, given) = authority.split_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let all_ours = |name, scheme| headers.get_all(name).iter().all(|value| is_ours(value, scheme));
    if !(headers.contains_key(header::HOST)
        && all_ours(header::HOST, "")
        && all_ours(header::ORIGIN, "http://"))
    {
        let message = format!("peglab answers only its own page, at http://127.0.0.1:{port}/");
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}
