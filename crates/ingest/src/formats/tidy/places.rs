//! Finds the person of each row by the spelling of their id.

use foldhash::HashMap;

/// A spelling of up to 16 bytes: its length, and its two ends, which may overlap.
type Short = (usize, u64, u64);

/// Numbers the spellings as they come. Most are short, and compare as integers.
#[derive(Default)]
pub(super) struct Places {
    short: HashMap<Short, usize>,
    long: HashMap<Box<[u8]>, usize>,
    /// The last row's person, who is usually this row's too.
    last: Option<(Short, usize)>,
}

impl Places {
    #[inline(always)]
    pub(super) fn get(&mut self, spelling: &[u8]) -> Option<usize> {
        let Some(short) = short(spelling) else { return self.long.get(spelling).copied() };
        if self.last.is_none_or(|(last, _)| last != short) {
            self.last = self.short.get(&short).map(|&place| (short, place));
        }
        self.last.map(|(_, place)| place)
    }

    pub(super) fn insert(&mut self, spelling: &[u8], place: usize) {
        match short(spelling) {
            Some(short) => self.short.insert(short, place),
            None => self.long.insert(spelling.into(), place),
        };
    }
}

#[inline(always)]
fn short(text: &[u8]) -> Option<Short> {
    let (first, last) = match text.first_chunk().zip(text.last_chunk()) {
        Some((first, last)) => (u64::from_le_bytes(*first), u64::from_le_bytes(*last)),
        None => (text.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0),
    };
    (text.len() <= 16).then_some((text.len(), first, last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_any_length_differ_by_any_byte() {
        let mut places = Places::default();
        let one_at = |len, at| Vec::from_iter((0..len).map(|byte| u8::from(byte == at)));
        let all: Vec<_> =
            (0..20).flat_map(|len| (0..=len).map(move |at| one_at(len, at))).collect();
        for (place, spelling) in all.iter().enumerate() {
            assert_eq!(places.get(spelling), None);
            places.insert(spelling, place);
        }
        assert!(all.iter().map(|spelling| places.get(spelling)).eq((0..all.len()).map(Some)));
    }
}
