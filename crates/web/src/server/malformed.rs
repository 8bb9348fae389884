//! Hyper refuses a request that it cannot parse by itself, with an empty reply, and has no way to
//! change that. So the reason is added to the reply on its way out.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::AsyncWrite;

/// Only hyper's own refusals have this header: all of ours have a body.
const NO_BODY: &str = "content-length: 0\r\n";
const BODY: &str =
    "{\"reason\":\"the request is not valid HTTP/1, or its address or headers are too long\"}\n";

/// A connection's writer, which gives a body to a refusal that has none.
pub(super) struct Explained<W> {
    inner: W,
    /// What is left to write of a reply that was changed.
    pending: Vec<u8>,
}

impl<W> Explained<W> {
    pub(super) fn new(inner: W) -> Self {
        Self { inner, pending: Vec::new() }
    }
}

/// The reply with its reason, if these bytes are a whole refusal that has none.
fn explain(bytes: &[u8]) -> Option<String> {
    // After a request in HTTP/1.0, the connection goes on in that version.
    let is_refusal = (bytes.starts_with(b"HTTP/1.1 4") || bytes.starts_with(b"HTTP/1.0 4"))
        && bytes.ends_with(b"\r\n\r\n");
    let (before, after) = is_refusal.then(|| str::from_utf8(bytes).ok())??.split_once(NO_BODY)?;
    let length = BODY.len();
    Some(format!(
        "{before}content-type: application/json\r\ncontent-length: {length}\r\n{after}{BODY}"
    ))
}

impl<W: AsyncWrite + Unpin> AsyncWrite for Explained<W> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let Some(reply) = explain(bytes) else {
            return Pin::new(&mut self.inner).poll_write(context, bytes);
        };
        // The connection ends after such a reply, so only a flush can follow.
        self.pending = reply.into_bytes();
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { inner, pending } = &mut *self;
        while !pending.is_empty() {
            match ready!(Pin::new(&mut *inner).poll_write(context, pending))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => drop(pending.drain(..written)),
            }
        }
        Pin::new(inner).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.as_mut().poll_flush(context))?;
        Pin::new(&mut self.inner).poll_shutdown(context)
    }
}
