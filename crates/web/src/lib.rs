#![doc = include_str!("../README.md")]

pub mod routes;
#[cfg(feature = "server")]
pub mod server;
