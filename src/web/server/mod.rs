//! The server of `peglab play`.

mod api;
mod assets;
mod guard;
mod searches;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::service::service_fn;
use hyper::{Method, Request, Response, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{sleep, timeout};

use self::api::Api;
use super::reply::{Answer, Refusal, Reply};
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
        let api = Api::new(self.given);
        let service = service_fn(move |request| respond(api.clone(), request));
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

async fn respond(
    api: Api,
    request: Request<Incoming>,
) -> hyper::http::Result<Response<Full<Bytes>>> {
    let (status, Reply { kind, body }) = Reply::with_status(answer(api, request).await);
    let mut response = Response::builder().status(status).header(header::CONTENT_TYPE, kind);
    for (name, value) in guard::HEADERS {
        response = response.header(name, value);
    }
    response.body(body.into())
}

async fn answer(api: Api, request: Request<Incoming>) -> Answer {
    let (head, body) = request.into_parts();
    if !guard::is_from_our_page(&head.headers) {
        return Err(Refusal::new(
            403,
            "peglab answers only its own page, at 127.0.0.1 or localhost",
        ));
    }
    let body = timeout(PATIENCE, Limited::new(body, MAX_BODY).collect()).await;
    let body = body.map_err(|_| Refusal::new(408, "the request was not finished"))?;
    let body = body.map_err(|_| Refusal::new(413, "a request may have 64 KiB"))?.to_bytes();
    match (head.uri.path().strip_prefix("/api/"), &head.method) {
        (Some(route), _) => api.answer(route, &head, &body).await,
        (None, &Method::GET | &Method::HEAD) => assets::file(head.uri.path()),
        (None, _) => Err(Refusal::new(405, "the page's files take GET")),
    }
}
