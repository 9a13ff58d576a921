//! Sleep written as a string such as `10L28D14L`, as in Khan et al. (2020).

use fitprint_core::Channel;

use crate::{Error, Result, Sleep};

/// Reads a stage string: runs of minutes, each followed by `L` (light), `D` (deep), `A` (awake)
/// or `R` (REM).
///
/// ```
/// use fitprint_core::Channel::{SleepDeep, SleepLight};
/// use fitprint_ingest::parse_stages;
///
/// assert_eq!(parse_stages("10L28D")?, [(SleepLight, 10), (SleepDeep, 28)]);
/// let error = parse_stages("10L28X").unwrap_err();
/// assert_eq!(error.to_string(), "at character 6 of the stages, expected L, D, A or R");
/// # Ok::<(), fitprint_ingest::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stages`] with the place of the fault, also once the runs pass [`Sleep::LONGEST`].
pub fn parse_stages(text: &str) -> Result<Vec<(Channel, u32)>> {
    let (mut runs, mut minutes, mut total) = (Vec::new(), None, 0);
    let mut last = 0;
    for (position, character) in (1..).zip(text.chars()).filter(|(_, c)| !c.is_whitespace()) {
        let fault = |expected| Error::Stages { position, expected };
        last = position;
        if let Some(digit) = character.to_digit(10) {
            let run = minutes.unwrap_or(0) * 10 + digit;
            if f64::from(total + run) > Sleep::LONGEST.minutes() {
                return Err(fault("a sleep of 48 hours at most"));
            }
            minutes = Some(run);
            continue;
        }
        let run = minutes.take().ok_or_else(|| fault("a number of minutes"))?;
        let stage = match character.to_ascii_uppercase() {
            'L' => Channel::SleepLight,
            'D' => Channel::SleepDeep,
            'A' => Channel::SleepAwake,
            'R' => Channel::SleepRem,
            _ => return Err(fault("L, D, A or R")),
        };
        runs.push((stage, run));
        total += run;
    }
    minutes
        .map_or(Ok(runs), |_| Err(Error::Stages { position: last + 1, expected: "L, D, A or R" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_found_where_it_is() {
        for (text, at) in [("L10", 1), ("10LD", 4), ("10L28", 6), ("10L-2D", 4), ("2000L881D", 8)] {
            let error = parse_stages(text).unwrap_err();
            assert!(
                matches!(error, Error::Stages { position, .. } if position == at),
                "{text}: {error}"
            );
        }
    }
}
