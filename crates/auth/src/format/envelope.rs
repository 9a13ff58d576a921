//! A tag, a format number, a record in postcard's stable wire format, and a SHA-256 of those.

use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{Error, Flaw, Result};

/// The format that is written, and the newest that can be read.
const FORMAT: u32 = 1;

pub(crate) struct Envelope {
    tag: &'static [u8],
    what: &'static str,
}

impl Envelope {
    pub(crate) const TEMPLATE: Self = Self { tag: b"fitprint template\n", what: "template" };
    pub(crate) const STORE: Self = Self { tag: b"fitprint store\n", what: "template store" };

    pub(crate) fn seal(&self, contents: &impl Serialize) -> Vec<u8> {
        let header = [self.tag, &FORMAT.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(contents, header).expect("all lengths are known");
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }

    pub(crate) fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let Some(rest) = bytes.strip_prefix(self.tag) else {
            let is_cut_short = self.tag.starts_with(bytes);
            return Err(if is_cut_short { self.damaged() } else { self.flawed(Flaw::Foreign) });
        };
        let (&format, rest) = rest.split_first_chunk().ok_or_else(|| self.damaged())?;
        let format = u32::from_le_bytes(format);
        if format > FORMAT {
            return Err(self.flawed(Flaw::Newer { format }));
        }
        let (contents, checksum) = rest.split_last_chunk::<32>().ok_or_else(|| self.damaged())?;
        if Sha256::digest(&bytes[..bytes.len() - checksum.len()])[..] != checksum[..] {
            return Err(self.damaged());
        }
        postcard::from_bytes(contents).map_err(|_| self.damaged())
    }

    pub(crate) fn damaged(&self) -> Error {
        self.flawed(Flaw::Damaged)
    }

    fn flawed(&self, flaw: Flaw) -> Error {
        Error::Unreadable { what: self.what, flaw }
    }
}
