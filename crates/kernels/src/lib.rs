#![doc = include_str!("../README.md")]

pub mod domains;
#[cfg(feature = "nine")]
pub mod nine;
