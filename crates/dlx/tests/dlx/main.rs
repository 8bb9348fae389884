//! Tests of the public API, in one binary so that they build quickly.

mod api;
mod examples;
mod large;
mod model;
mod properties;
mod text;
