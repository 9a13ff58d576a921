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

    /// The common case, quickly: a few digits, perhaps with decimals after the `known` mark.
    ///
    /// Both the digits and the power of ten are exact, so their quotient is correctly rounded.
    #[inline(always)]
    pub(crate) fn plain(text: &[u8], known: impl FnOnce() -> Option<Self>) -> Option<f64> {
        const TENS: [f64; 15] =
            [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
        if text.len() > TENS.len() {
            return known()?.parse(text);
        }
        let (whole, rest) = digits(0, text);
        let [mark, decimals @ ..] = rest else { return Some(whole as f64) };
        let (number, rest) = digits(whole, decimals);
        let is_mark = *mark == if known()? == Self::Point { b'.' } else { b',' };
        (is_mark && rest.is_empty() && text.len() > 1).then(|| number as f64 / TENS[decimals.len()])
    }
}

/// Appends the leading digits of `text` to `number`, and returns what follows them too.
#[inline(always)]
fn digits(mut number: i64, mut text: &[u8]) -> (i64, &[u8]) {
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        (number, text) = (number * 10 + i64::from(digit - b'0'), rest);
    }
    (number, text)
}
