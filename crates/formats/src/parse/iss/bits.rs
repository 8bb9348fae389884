//! The arguments that are packed in base 64: sets, tables, patterns and automata.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::iss::DIGITS;

/// The places of the bits that are set, where each digit holds six, with the low one first.
pub(super) fn set_bits(text: &str) -> Option<Vec<usize>> {
    let digit = |byte| DIGITS.iter().position(|&digit| digit == byte);
    let digits: Vec<usize> = text.bytes().map(digit).collect::<Option<_>>()?;
    Some((0..6 * digits.len()).filter(|bit| digits[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

/// The pairs in a table of `size` by `size` bits.
pub(super) fn pairs(text: &str, size: usize) -> Option<Vec<[u8; 2]>> {
    let pair = |bit| (bit < size * size).then(|| [bit / size, bit % size].map(|it| it as u8 + 1));
    set_bits(text)?.into_iter().map(pair).collect()
}

fn bytes(text: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok()
}

/// A pattern, which older puzzles hold percent-encoded.
pub(super) fn pattern(text: &str) -> Option<String> {
    match text.contains('%') {
        true => Some(percent_encoding::percent_decode_str(text).decode_utf8().ok()?.into()),
        false => String::from_utf8(bytes(text)?).ok(),
    }
}

pub(super) struct Automaton {
    pub start: Vec<u32>,
    pub transitions: Vec<(u32, u8, u32)>,
    pub accept: Vec<u32>,
}

/// Numbers of any width, with the high bit first.
struct Stream {
    bytes: Vec<u8>,
    position: usize,
}

impl Stream {
    fn read(&mut self, width: u32) -> Option<u32> {
        (0..width).try_fold(0_u32, |number, _| {
            let bit = self.bytes.get(self.position / 8)? >> (7 - self.position % 8) & 1;
            self.position += 1;
            number.checked_mul(2).map(|number| number | u32::from(bit))
        })
    }
}

/// An automaton: a header, and then the transitions from each state in turn. The states that it
/// starts in come first, and then the others that accept.
pub(super) fn automaton(text: &str) -> Option<Automaton> {
    let mut stream = Stream { bytes: bytes(text)?, position: 0 };
    let is_packed = stream.read(2).filter(|&format| format < 2)? == 1;
    let (state_width, values) = (stream.read(4)? + 1, stream.read(4)? + 1);
    let (starts, other_accepting) = (stream.read(state_width)?, stream.read(state_width)?);
    let accepting_starts = stream.read(starts).filter(|_| starts <= 32)?;
    let accept = (0..starts).filter(|state| accepting_starts >> state & 1 == 1);
    let accept = accept.chain(starts..starts + other_accepting).collect();

    // A state begins with the set of values that it can read, or else with a count of transitions.
    let head_width = if is_packed { values } else { stream.read(4)? };
    let value_width = u32::BITS - (values - 1).leading_zeros();
    let (mut transitions, mut state) = (Vec::new(), 0);
    while let Some(head) = stream.read(head_width)
        && head_width > 0
    {
        if is_packed {
            for value in (0..values).filter(|value| head >> value & 1 == 1) {
                transitions.push((state, value as u8 + 1, stream.read(state_width)?));
            }
        } else {
            for _ in 0..head {
                let value = stream.read(value_width)?;
                transitions.push((state, value as u8 + 1, stream.read(state_width)?));
            }
        }
        state += 1;
    }
    Some(Automaton { start: (0..starts).collect(), transitions, accept })
}
