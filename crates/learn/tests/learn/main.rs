//! Every engine and every job, against judges that share no code with them.

mod common;
mod jobs;
mod matrices;
#[allow(dead_code)]
#[path = "../../../dlx/tests/dlx/model.rs"]
mod model;
mod solver;
