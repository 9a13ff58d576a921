/// The character before a number's decimals. The other one may group its thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Point,
    Comma,
}

/// Whether a cell is one of the usual ways to write "no value".
pub(crate) fn is_missing(text: &[u8]) -> bool {
    const WORDS: [&str; 10] = ["", "-", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n"];
    WORDS.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

impl Mark {
    /// A finite number written with this mark. Thousands must come in threes.
    #[inline]
    pub(crate) fn parse(self, text: &[u8]) -> Option<f64> {
        let plain = if self == Self::Point { fast_float2::parse(text).ok() } else { None };
        plain.or_else(|| self.parse_grouped(text)).filter(|number: &f64| number.is_finite())
    }

    fn parse_grouped(self, text: &[u8]) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let text = str::from_utf8(text).ok()?;
        let (whole, decimals) = text.split_once(mark).unwrap_or((text, ""));
        let mut groups = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
        let lead = groups.next()?;
        let digits = lead.trim_start_matches(['-', '+']);
        let may_lead = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        let mut plain = lead.to_owned();
        for group in groups {
            (may_lead && group.len() == 3).then(|| plain.push_str(group))?;
        }
        if !decimals.is_empty() {
            plain.extend([".", decimals]);
        }
        fast_float2::parse(plain).ok()
    }

    /// The mark under which alone `text` is a number.
    pub(crate) fn shown_by(text: &[u8]) -> Option<Self> {
        memchr::memchr2(b'.', b',', text)?;
        match (Self::Point.parse(text), Self::Comma.parse(text)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }
}
