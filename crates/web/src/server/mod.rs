//! The HTTP server: an API for programs, and a page for people. It keeps no state between requests.
//!
//! | Module | Its job |
//! |---|---|
//! | `guard` | What every request passes through: the log, the Host check, the limit on bodies |
//! | `work` | Searches: off the async thread, few at a time, and stopped when nobody is waiting |
//! | `api` | The routes under `/api` |
//! | `page` | The page's files, and the routes that it alone uses |

mod api;
mod guard;
mod page;
mod refusal;
mod shared;
mod work;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use self::guard::PATIENCE;
use self::refusal::Refusal;
use self::shared::Shared;
pub use self::work::Settings;
use self::work::Workers;

/// How many connections are served at once. Others wait to be accepted.
const CONNECTIONS: usize = 256;

/// How long replies have to go out when the server stops.
const GRACE: Duration = Duration::from_secs(3);

/// Serves until Ctrl-C or SIGTERM. `ready` is told the address once those signals are handled.
pub fn run(
    listener: TcpListener,
    settings: Settings,
    ready: impl FnOnce(SocketAddr),
) -> io::Result<()> {
    let address = listener.local_addr()?;
    let (workers, pools) = Workers::new(&settings)?;
    let shared =
        Arc::new(Shared { workers, is_loopback: address.ip().to_canonical().is_loopback() });
    listener.set_nonblocking(true)?;
    // One thread is enough for the sockets, since all work of any weight is done by others.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let (listener, stop) = (tokio::net::TcpListener::from_std(listener)?, stop_signal()?);
        ready(address);
        let connections = GracefulShutdown::new();
        tokio::select! {
            () = accept(listener, router(&shared), &connections) => {}
            () = stop => tracing::info!("shutting down"),
        }
        shared.workers.close();
        let _ = tokio::time::timeout(GRACE, connections.shutdown()).await;
        Ok(())
    });
    pools.into_iter().for_each(tokio::runtime::Runtime::shutdown_background);
    result
}

fn router(shared: &Arc<Shared>) -> Router {
    let wrong_method = "this route takes another method; see the Allow header";
    (api::routes().merge(page::routes()))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
        .method_not_allowed_fallback(async move || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, wrong_method)
        })
        .layer(middleware::from_fn_with_state(Arc::clone(shared), guard::guard))
        .with_state(Arc::clone(shared))
}

/// `axum::serve`, but with a bound on connections and on how long an idle one is kept.
async fn accept(listener: tokio::net::TcpListener, router: Router, all: &GracefulShutdown) {
    let places = Arc::new(Semaphore::new(CONNECTIONS));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(64 << 10);
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        match listener.accept().await.and_then(|(stream, _)| twice(stream)) {
            Ok((stream, spare)) => {
                let _ = stream.set_nodelay(true);
                let service = TowerToHyperService::new(router.clone());
                let connection = all.watch(http.serve_connection(TokioIo::new(stream), service));
                tokio::spawn(async move {
                    // A broken connection is the client's affair.
                    let _ = connection.await;
                    let _ = tokio::time::timeout(PATIENCE, drain(spare)).await;
                    drop(place);
                });
            }
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Two handles on a connection: one to serve it, and one to [`drain`] it afterwards.
fn twice(stream: TcpStream) -> io::Result<(TcpStream, TcpStream)> {
    let stream = stream.into_std()?;
    Ok((TcpStream::from_std(stream.try_clone()?)?, TcpStream::from_std(stream)?))
}

/// Reads what a client is still sending. To close with that unread would reset the connection,
/// and the client would never see the reply that refused it.
async fn drain(mut stream: TcpStream) {
    let (mut bytes, pause) = (vec![0; 16 << 10], Duration::from_secs(1));
    let _ = stream.shutdown().await;
    while let Ok(Ok(1..)) = tokio::time::timeout(pause, stream.read(&mut bytes)).await {}
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
