//! The server of `peglab play`.

mod api;
mod assets;
mod guard;
mod searches;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::time::{sleep, timeout};

use crate::rules::Problem;

/// Several times the longest game on the largest board.
const MAX_BODY: usize = 64 << 10;
/// How long a request's head may take to come, and then its body.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Server {
    listener: TcpListener,
    port: u16,
    given: Option<Problem>,
}

impl Server {
    /// Listens on loopback. `given` is a problem to open with, beside the built-in ones.
    pub fn bind(port: u16, given: Option<Problem>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener, given })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    pub fn serve(self) -> io::Result<()> {
        let routes = api::routes(self.given).merge(assets::routes());
        let service =
            TowerToHyperService::new(routes.layer(from_fn(whole)).layer(from_fn(guard::guard)));
        // `axum::serve` would wait forever for the rest of a request's head.
        let mut http = hyper::server::conn::http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => {
                        tokio::spawn(http.serve_connection(TokioIo::new(stream), service.clone()));
                    }
                    // A client left early, or too many files are open. Both pass.
                    Err(_) => sleep(Duration::from_millis(100)).await,
                }
            }
        })
    }
}

/// Passes a request on once all of its body has come.
async fn whole(request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    match timeout(PATIENCE, to_bytes(body, MAX_BODY)).await {
        Ok(Ok(body)) => next.run(Request::from_parts(head, body.into())).await,
        Ok(Err(_)) => (StatusCode::PAYLOAD_TOO_LARGE, "a request may have 64 KiB").into_response(),
        Err(_) => (StatusCode::REQUEST_TIMEOUT, "the request was not finished").into_response(),
    }
}
