//! Any bytes at all, through detection and through each reader by name.

#![no_main]

mod common;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = common::options(bytes.len() as u8);
    common::read(bytes, &options);
    // Random edits never survive compression, so a link's JSON is edited first and packed after.
    if let Ok(json) = str::from_utf8(bytes)
        && json.starts_with('{')
    {
        let link = format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(json));
        common::read(link.as_bytes(), &options);
    }
});
