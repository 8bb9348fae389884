//! The tests of the reader and the writers.

mod asides;
mod boundaries;
mod common;
mod files;
mod invariants;
mod json;
mod notations;
mod reading;
mod round_trip;
mod rules;
mod setters;
mod tags;
mod unread;
