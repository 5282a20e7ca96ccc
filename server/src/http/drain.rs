//! Reading the rest of a body that a route has refused. If the connection were closed with the body
//! unread, the sender would get a reset in place of the answer, and a proxy would answer 502.

use super::body::MAX_FILES_BYTES;
use crate::resources::MIB;
use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    http::header,
};
use futures_util::StreamExt;
use hyper::body::{Frame, SizeHint};
use std::{
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};
use tokio::time::{sleep, timeout};

/// The draining ends after this much silence, and at the latest when the connection reaches its
/// time limit.
const SILENCE: Duration = Duration::from_secs(2);
/// After each MiB, so that a fast sender can't keep a core busy with bytes that nobody wants.
const PAUSE: Duration = Duration::from_millis(20);

struct Drained {
    body: Body,
    /// A sender who waits for `100 Continue` sends nothing until the body is first read.
    is_coming: bool,
}

pub(super) fn drain_if_unread(request: Request) -> Request {
    let is_coming = !request.headers().contains_key(header::EXPECT);
    request.map(
        |body| if body.is_end_stream() { body } else { Body::new(Drained { body, is_coming }) },
    )
}

impl HttpBody for Drained {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = Pin::new(&mut self.body).poll_frame(context);
        self.is_coming = !matches!(frame, Poll::Ready(None | Some(Err(_))));
        frame
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Drained {
    fn drop(&mut self) {
        if self.is_coming {
            tokio::spawn(drain(std::mem::take(&mut self.body)));
        }
    }
}

async fn drain(body: Body) {
    let (mut chunks, mut bytes) = (body.into_data_stream(), 0);
    while bytes <= MAX_FILES_BYTES
        && let Ok(Some(Ok(chunk))) = timeout(SILENCE, chunks.next()).await
    {
        if (bytes + chunk.len()) / MIB > bytes / MIB {
            sleep(PAUSE).await;
        }
        bytes += chunk.len();
    }
}
