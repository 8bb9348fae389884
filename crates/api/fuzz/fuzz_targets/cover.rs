//! Any bytes at all, as an exact-cover problem in Knuth's format or as a table.

#![no_main]

use quadrille_dlx::{Limits, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = text::read(bytes) else { return };
    let (matrix, mut written) = (document.problem.matrix(), Vec::new());
    let _ = document.problem.search().advance(&Limits::new().with_max_steps(100), &mut ());
    // A lone item line is refused.
    if matrix.option_count() > 0
        && text::write(&mut written, matrix, |item| format!("i{}", item.index())).is_ok()
    {
        let copy = text::read(&written[..]).unwrap().problem;
        assert_eq!(copy.matrix().node_count(), matrix.node_count());
    }
});
