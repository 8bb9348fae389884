//! Runs the `console` examples in the manual. `TRYCMD=overwrite` brings their output up to date.

#[test]
fn the_examples_in_the_manual_are_true() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .case("docs/commands.md")
        .case("docs/formats.md")
        .case("docs/reasoning.md")
        .case("docs/setting.md")
        .case("docs/variants.md")
        .case("docs/proofs.md")
        .case("docs/cover.md")
        .case("docs/teaching.md")
        .case("docs/marking.md")
        .case("docs/tutorial.md")
        .case("README.md");
}
