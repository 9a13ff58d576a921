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
        let mut split = || {
            let (name, rest) = text.split_at(text.iter().position(|&byte| byte == b'=')?);
            let (&quote, rest) = rest[1..].trim_ascii_start().split_first()?;
            let end = memchr(quote, rest).filter(|_| quote == b'"' || quote == b'\'')?;
            self.rest = &rest[end + 1..];
            Some((name.trim_ascii_end(), &rest[..end]))
        };
        split().map(Some).ok_or_else(|| Cause::malformed("a tag is damaged or cut short"))
    }

    /// The value of an attribute; empty if the tag lacks it.
    pub(super) fn value(mut self, wanted: &str) -> Result<&'a str, Cause> {
        while let Some((name, value)) = self.next_attribute()? {
            if name == wanted.as_bytes() {
                return Ok(str::from_utf8(value).unwrap_or_default());
            }
        }
        Ok("")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attributes_are_found_in_any_legal_spelling() {
        let text = b"<!-- <A x=\"0\"> --><A\n\ty = '\">' x=\"1\"/>text</A><B x=2>";
        let all: Vec<_> = tags(text).collect();
        assert_eq!(Vec::from_iter(all.iter().map(|tag| tag.name)), [&b"A"[..], b"/A", b"B"]);
        assert_eq!(["x", "y", "z"].map(|name| all[0].value(name).unwrap()), ["1", "\">", ""]);
        assert!(all[2].value("x").is_err());
    }
}
