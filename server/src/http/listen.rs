//! Accepting connections. `axum::serve` would set no `TCP_NODELAY`, no timeouts and no limits.

use super::{Guard, REQUEST_TIME, error::HttpError};
use crate::{
    resources::{Exceeded, Share, Use},
    runtime::Node,
};
use axum::{Router, response::IntoResponse};
use hyper::{
    Request, Uri,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use std::{convert::Infallible, net::IpAddr, pin::pin, sync::Arc, time::Duration};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
    sync::Semaphore,
    time::timeout,
};

/// The size of a connection's buffer, which is also the size limit for a request's headers.
const BUFFER_BYTES: usize = 32 << 10;
/// After this time a connection takes no new request. So nobody can keep an answer unread for ever.
const CONNECTION_TIME: Duration = Duration::from_secs(180);
/// How many connections past a limit are told why they are refused, and how long that may take. Any
/// more are just closed.
static REFUSALS: Semaphore = Semaphore::const_new(32);
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// The other end of a request's connection.
#[derive(Clone)]
pub(super) struct Peer {
    pub address: IpAddr,
    /// The connection counts as open for as long as this is kept.
    pub connection: Arc<Share>,
}

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for T {}

/// Serves until the server starts to stop; requests under way are then finished.
pub async fn listen(listener: TcpListener, node: Arc<Node>, guard: Arc<Guard>, router: Router) {
    while let Some(accepted) = node.stopping.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                // The whole system may be out of file descriptors, so trying again at once would be
                // a busy loop.
                tracing::warn!(%error, "a connection could not be accepted");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        serve_connection(&node, &guard, &router, stream, peer.ip());
    }
}

/// Starts the task that answers one connection's requests.
pub(super) fn serve_connection(
    node: &Node,
    guard: &Guard,
    router: &Router,
    stream: impl Stream,
    address: IpAddr,
) {
    let (owner, resources) = (guard.owner_of_connection(address), &node.resources);
    let shares = resources.connections.take_for(owner, 1, Use::Play).and_then(|connection| {
        Ok((connection, resources.memory.take_for(owner, BUFFER_BYTES, Use::Play)?))
    });
    let (peer, memory) = match shares {
        Ok((connection, memory)) => (Peer { address, connection: connection.into() }, memory),
        Err(exceeded) => return refuse(stream, exceeded),
    };
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(node.limits.header_time)
        .max_buf_size(BUFFER_BYTES);
    let routes = TowerToHyperService::new(router.clone());
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        remove_double_slash(request.uri_mut());
        routes.call(request)
    });
    // This ends when the connection becomes a WebSocket, which goes on in a task of its own.
    let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    let stopping = node.stopping.clone();
    node.tasks.spawn(async move {
        let (mut connection, _memory) = (pin!(connection), memory);
        let served = timeout(CONNECTION_TIME, stopping.run_until_cancelled(connection.as_mut()));
        if !matches!(served.await, Ok(Some(_))) {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(REQUEST_TIME, connection).await;
        }
    });
}

/// The OpenAPI document must name its server by a relative URL, which ends in a slash. Some tools
/// put a route's path right after it.
fn remove_double_slash(uri: &mut Uri) {
    let shorter = uri.path_and_query().and_then(|path| path.as_str().strip_prefix('/'));
    if let Some(Ok(shorter)) = shorter.filter(|path| path.starts_with('/')).map(str::parse) {
        *uri = shorter;
    }
}

fn refuse(stream: impl Stream, exceeded: Exceeded) {
    metrics::counter!("plansza_refused_connections_total").increment(1);
    let Ok(permit) = REFUSALS.try_acquire() else { return };
    let service = service_fn(move |_: Request<Incoming>| async move {
        Ok::<_, Infallible>(HttpError::from(exceeded).into_response())
    });
    let mut http = http1::Builder::new();
    http.keep_alive(false).max_buf_size(BUFFER_BYTES);
    let connection = http.serve_connection(TokioIo::new(stream), service);
    tokio::spawn(async move {
        let _ = timeout(REFUSAL_TIME, connection).await;
        drop(permit);
    });
}
