//! The HTTP server: an API for programs, and a page for people. It keeps no state between requests.
//!
//! | Module | Its job |
//! |---|---|
//! | `guard` | What every request passes through: the log, the Host check, the limit on bodies |
//! | `malformed` | A reason for the refusal of a request that is not HTTP |
//! | `work` | Searches: off the async thread, few at a time, and stopped when nobody is waiting |
//! | `api` | The routes under `/api` |
//! | `page` | The page's files, and the routes that it alone uses |

mod api;
mod guard;
mod malformed;
mod page;
mod refusal;
mod shared;
mod work;

use std::io;
use std::net::TcpListener;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use self::guard::PATIENCE;
use self::malformed::Explained;
use self::refusal::Refusal;
use self::shared::Shared;
pub use self::work::ServerSettings;
use self::work::Workers;

/// How many connections are served at once. Others wait to be accepted.
const CONNECTIONS: usize = 256;

/// How long a request to stop, or a free descriptor, may go unnoticed.
const POLL: Duration = Duration::from_millis(100);

/// How long replies have to go out when the server stops.
const GRACE: Duration = Duration::from_secs(3);

/// Serves until `stop` is set.
pub fn run(listener: TcpListener, settings: ServerSettings, stop: &AtomicBool) -> io::Result<()> {
    // Some systems allow a program only 256 descriptors unless it asks for more. If they cannot be
    // had, connections wait to be accepted.
    let _ = rlimit::increase_nofile_limit(2 * CONNECTIONS as u64);
    let address = listener.local_addr()?;
    let (workers, pools) = Workers::new(&settings)?;
    let shared =
        Arc::new(Shared { workers, is_loopback: address.ip().to_canonical().is_loopback() });
    listener.set_nonblocking(true)?;
    // One thread is enough for the sockets, since all work of any weight is done by others.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let stop = async {
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(POLL).await;
            }
        };
        let places = Arc::new(Semaphore::new(CONNECTIONS));
        tokio::select! {
            () = accept(listener, &shared, &places) => {}
            () = stop => tracing::info!("shutting down"),
        }
        shared.workers.close();
        // Once every place is free, every connection has ended.
        let _ = tokio::time::timeout(GRACE, places.acquire_many(CONNECTIONS as u32)).await;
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
async fn accept(listener: tokio::net::TcpListener, shared: &Arc<Shared>, places: &Arc<Semaphore>) {
    let router = router(shared);
    while let Ok(place) = Arc::clone(places).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, _)) => {
                let served = serve(stream, router.clone(), Arc::clone(shared));
                tokio::spawn(async move {
                    served.await;
                    drop(place);
                });
            }
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(POLL).await;
            }
        }
    }
}

async fn serve(mut stream: TcpStream, router: Router, shared: Arc<Shared>) {
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(64 << 10);
    let (reader, writer) = stream.split();
    let io = TokioIo::new(tokio::io::join(reader, Explained::new(writer)));
    {
        let mut connection = pin!(http.serve_connection(io, TowerToHyperService::new(router)));
        // A broken connection is the client's affair.
        tokio::select! {
            _ = &mut connection => {}
            () = shared.workers.closed() => {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
                return;
            }
        }
    }
    let _ = tokio::time::timeout(PATIENCE, drain(stream)).await;
}

/// Reads what a client is still sending. To close with that unread would reset the connection,
/// and the client would never see the reply that refused it.
async fn drain(mut stream: TcpStream) {
    let (mut bytes, pause) = (vec![0; 16 << 10], Duration::from_secs(1));
    let _ = stream.shutdown().await;
    while let Ok(Ok(1..)) = tokio::time::timeout(pause, stream.read(&mut bytes)).await {}
}
