//! Numbers as programs and spreadsheets write them, read without rounding.

use std::fmt::Display;
use std::ops::RangeBounds;

use crate::InputError;

/// From here on a spreadsheet shows an exponent and drops digits.
const LEAST_ABBREVIATED: i128 = 100_000_000_000;

/// An exact number: `units` of 10 to the power of minus `places`, with as few places as can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    /// The digits, with their sign.
    pub units: i128,
    /// How many of them follow the point.
    pub places: u32,
}

impl Decimal {
    /// Reads `12`, `-1.50` or `1.2E+03`. An error says that `text` is not `what`.
    pub fn parse(text: &str, what: impl Display) -> Result<Self, InputError> {
        if let Ok(units) = text.parse::<i64>() {
            return Ok(Self { units: units.into(), places: 0 });
        }
        let refuse = |cause: &dyn Display| InputError::new(format_args!("`{text}` {cause}"));
        let (is_negative, digits, exponent) =
            split(text).ok_or_else(|| refuse(&format_args!("is not {what}")))?;
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Ok(Self { units: 0, places: 0 });
        }
        let scale = exponent + (digits.len() - significant.len()) as i64;
        let factor = u32::try_from(scale.max(0)).ok().and_then(|scale| 10i128.checked_pow(scale));
        let units = significant.parse::<i128>().ok().zip(factor);
        let (units, places) = (units.and_then(|(units, factor)| units.checked_mul(factor)))
            .zip(u32::try_from(-scale.min(0)).ok())
            .ok_or_else(|| refuse(&"has too many digits"))?;
        if exponent > 0 && significant.len() > 1 && units >= LEAST_ABBREVIATED {
            return Err(refuse(&"may have been rounded by a spreadsheet; write all its digits"));
        }
        Ok(Self { units: if is_negative { -units } else { units }, places })
    }
}

/// Whether a number is negative, its digits, and the power of ten that the last one stands for.
fn split(text: &str) -> Option<(bool, String, i64)> {
    let negated = text.strip_prefix(['-', '−']);
    let unsigned = negated.or(text.strip_prefix('+')).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
    let digits = [whole, fraction].concat();
    is_digits(&digits).then_some((negated.is_some(), digits, exponent))
}

/// Reads a whole number in `range`, also as `3.0` or `3e0`. An error says that `text` is not `what`.
pub fn whole<T: TryFrom<i128> + PartialOrd>(
    text: &str,
    range: impl RangeBounds<T>,
    what: impl Display,
) -> Result<T, InputError> {
    let Decimal { units, places } = Decimal::parse(text, &what)?;
    if groups_thousands(text, |mark| mark == '.') {
        return Err(doubtful_point(text));
    }
    let number = T::try_from(units).ok().filter(|number| places == 0 && range.contains(number));
    number.ok_or_else(|| InputError::new(format_args!("`{text}` is not {what}")))
}

/// Whether the commas of `word` could be a decimal comma or group thousands.
pub fn may_be_one_number(word: &str) -> bool {
    let word = word.trim_start_matches('-');
    word.split_once(',').is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
        || groups_thousands(word, |mark| mark == ',')
}

pub(crate) fn groups_thousands(word: &str, is_mark: impl Fn(char) -> bool + Copy) -> bool {
    word.trim_start_matches('-').split_once(is_mark).is_some_and(|(first, rest)| {
        let leads = first.len() <= 3 && is_digits(first) && !first.starts_with('0');
        leads && rest.split(is_mark).all(|group| group.len() == 3 && is_digits(group))
    })
}

pub(crate) fn doubtful_point(text: &str) -> InputError {
    InputError::new(format_args!(
        "the point in `{text}` may mark thousands or decimals; remove it, or add a 0 at the end"
    ))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
