//! The tags of an XML text, and their attributes.
//!
//! The export is a flat list of empty elements, and nothing that is read from it needs
//! unescaping. Jumping from quote to quote is over twice as fast on it as quick-xml.

use memchr::{memchr, memmem};

use crate::Cause;

/// A name and its value.
type Attribute<'a> = (&'a [u8], &'a [u8]);

/// A start tag, or an end tag whose name begins with `/`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tag<'a> {
    pub(super) name: &'a [u8],
    /// From the name's end to the next tag.
    pub(super) rest: &'a [u8],
    /// Where it starts in the text.
    pub(super) offset: usize,
}

/// Every tag outside comments. A `<` is never part of a value.
pub(super) fn tags(text: &[u8]) -> impl Iterator<Item = Tag<'_>> {
    let next_from = |from: usize| memchr(b'<', &text[from..]).map(|at| from + at);
    let mut next = next_from(0);
    std::iter::from_fn(move || {
        while text[next?..].starts_with(b"<!--") {
            next = memmem::find(&text[next?..], b"-->").and_then(|end| next_from(next? + end));
        }
        let offset = next?;
        next = next_from(offset + 1);
        let tag = &text[offset + 1..next.unwrap_or(text.len())];
        let end = tag.iter().position(|&byte| byte <= b' ' || byte == b'>');
        let (name, rest) = tag.split_at(end.unwrap_or(tag.len()));
        Some(Tag { name, rest, offset })
    })
}

impl<'a> Tag<'a> {
    /// Takes the next attribute, unless the tag ends here.
    #[inline(always)]
    pub(super) fn next_attribute(&mut self) -> Result<Option<Attribute<'a>>, Cause> {
        let text = self.rest.trim_ascii_start();
        if let [b'/' | b'>', ..] = text {
            return Ok(None);
        }
        let Some((attribute, rest)) = split_attribute(text) else {
            return Err(Cause::malformed("a tag is damaged or cut short"));
        };
        self.rest = rest;
        Ok(Some(attribute))
    }

    /// The value of an attribute; empty if the tag lacks it.
    #[inline]
    pub(super) fn bytes(mut self, wanted: &str) -> Result<&'a [u8], Cause> {
        while let Some((name, value)) = self.next_attribute()? {
            if name == wanted.as_bytes() {
                return Ok(value);
            }
        }
        Ok(b"")
    }

    /// As [`bytes`](Self::bytes), as text.
    pub(super) fn value(self, wanted: &str) -> Result<&'a str, Cause> {
        Ok(str::from_utf8(self.bytes(wanted)?).unwrap_or_default())
    }
}

/// The attribute that starts a text, and what follows it.
#[inline(always)]
fn split_attribute(text: &[u8]) -> Option<(Attribute<'_>, &[u8])> {
    let (name, rest) = text.split_at(find(b'=', text)?);
    let [quote @ (b'"' | b'\''), rest @ ..] = rest[1..].trim_ascii_start() else { return None };
    let (value, rest) = rest.split_at(find(*quote, rest)?);
    Some(((name.trim_ascii_end(), value), &rest[1..]))
}

/// As `memchr`, whose call costs more than looking through a name or a date, a word at a time.
#[inline(always)]
fn find(byte: u8, text: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    for (at, word) in text.as_chunks().0.iter().take(5).enumerate() {
        let word = u64::from_le_bytes(*word) ^ (ONES * u64::from(byte));
        // The lowest byte that is zero is the lowest to borrow.
        let zeros = word.wrapping_sub(ONES) & !word & (ONES << 7);
        if zeros != 0 {
            return Some(8 * at + zeros.trailing_zeros() as usize / 8);
        }
    }
    memchr(byte, text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_byte_is_found_at_any_distance() {
        for at in 0..60 {
            let text = [&"<é".repeat(20).as_bytes()[..at], b"=<=       "].concat();
            assert_eq!((find(b'=', &text), find(b'"', &text)), (Some(at), None));
        }
    }

    #[test]
    fn attributes_are_found_in_any_legal_spelling() {
        let text = b"<!-- <A x=\"0\"> --><A\n\ty = '\">' x=\"1\"/>text</A><B x=2>";
        let all: Vec<_> = tags(text).collect();
        assert_eq!(Vec::from_iter(all.iter().map(|tag| tag.name)), [&b"A"[..], b"/A", b"B"]);
        assert_eq!(["x", "y", "z"].map(|name| all[0].value(name).unwrap()), ["1", "\">", ""]);
        assert!(all[2].value("x").is_err());
    }
}
