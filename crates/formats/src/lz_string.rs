//! Unpacks lz-string's base 64, in which links hold their JSON.
//!
//! It is LZW, so n characters can stand for about n²/10, and the crate that packs for us has no
//! way to stop unpacking at a limit.

use std::ops::Range;

/// The most UTF-16 units that are unpacked.
pub(crate) const MAX_UNPACKED: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotUnpacked {
    Damaged,
    TooLarge,
}

/// The text that `data` stands for. A space is a `+` that a browser has changed, and `-` is
/// the `/` of the form that is made for links.
pub(crate) fn unpack(data: &str) -> Result<String, NotUnpacked> {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digit = |byte| match byte {
        b' ' => Some(62),
        b'-' => Some(63),
        _ => DIGITS.iter().position(|&each| each == byte),
    };
    let digits = data.bytes().map_while(digit);
    let mut bits = digits.flat_map(|digit| (0..6).rev().map(move |place| digit >> place & 1));
    // Numbers come with their low bit first.
    let mut read = |width: u32| {
        let number = (0..width).try_fold(0, |number, place| Some(number | bits.next()? << place));
        number.ok_or(NotUnpacked::Damaged)
    };

    // Codes 0 and 1 bring a new unit of 8 or 16 bits, and 2 is the end. Each later code is a piece
    // of the text so far.
    let mut text: Vec<u16> = Vec::new();
    let mut pieces: Vec<Range<usize>> = vec![0..0; 3];
    let mut previous: Option<Range<usize>> = None;
    while text.len() <= MAX_UNPACKED {
        let start = text.len();
        match read(pieces.len().ilog2() + 1)? {
            code @ (0 | 1) => {
                text.push(read(8 << code)? as u16);
                pieces.push(start..start + 1);
            }
            2 => return String::from_utf16(&text).map_err(|_| NotUnpacked::Damaged),
            code if code < pieces.len() => text.extend_from_within(pieces[code].clone()),
            // The piece that this very step defines: the previous one, and its first unit again.
            code => {
                let piece = previous.clone().filter(|_| code == pieces.len());
                text.extend_from_within(piece.ok_or(NotUnpacked::Damaged)?);
                text.push(text[start]);
            }
        }
        if let Some(previous) = previous.replace(start..text.len()) {
            pieces.push(previous.start..previous.end + 1);
        }
    }
    Err(NotUnpacked::TooLarge)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_undoes_the_library_that_packs(text in "(a{1,40}|[ab×😀]|[ -~]){0,200}") {
            prop_assert_eq!(unpack(&lz_str::compress_to_base64(&text)), Ok(text));
        }
    }

    #[test]
    fn it_stops_at_the_limit_and_at_damage() {
        let packed = lz_str::compress_to_base64(&"a".repeat(MAX_UNPACKED + 1));
        assert_eq!(unpack(&packed), Err(NotUnpacked::TooLarge));
        assert_eq!(unpack(&packed[..50]), Err(NotUnpacked::Damaged));
    }
}
