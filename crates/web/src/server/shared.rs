//! What the routes share.

use std::sync::Arc;

use super::work::Workers;

#[derive(Debug)]
pub(super) struct Shared {
    pub(super) workers: Workers,
    pub(super) is_loopback: bool,
}

pub(super) type App = axum::extract::State<Arc<Shared>>;
