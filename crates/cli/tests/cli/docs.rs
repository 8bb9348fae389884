//! Runs the `console` examples in the manual. `TRYCMD=overwrite` brings their output up to date.

#[test]
fn the_examples_in_the_manual_are_true() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().case("docs/*.md").case("README.md");
}
