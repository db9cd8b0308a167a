//! Costs inside a search are fixed-point integers, so that ties are exact and every platform
//! expands the same cells in the same order.

/// A cost with 24 fraction bits. The dearest path on the largest map stays below 2⁶².
pub(crate) type Fixed = u64;

pub(super) const ONE: Fixed = 1 << 24;
pub(super) const SQRT_2: Fixed = (std::f64::consts::SQRT_2 * ONE as f64) as Fixed;
/// Above the cost of any path.
pub(super) const BEYOND: Fixed = 1 << 62;

#[inline]
pub(super) const fn step_length(diagonal: bool) -> Fixed {
    if diagonal { SQRT_2 } else { ONE }
}

#[inline]
pub(super) fn to_fixed(cost: f64) -> Fixed {
    (cost * ONE as f64) as Fixed
}

#[inline]
pub(super) fn to_float(cost: Fixed) -> f64 {
    cost as f64 / ONE as f64
}

/// A cost as people read it: at most three decimals, and none that are not needed.
///
/// ```
/// assert_eq!(gridwalk::search::cost_text(40.0), "40");
/// assert_eq!(gridwalk::search::cost_text(2f64.sqrt()), "1.414");
/// ```
pub fn cost_text(cost: f64) -> String {
    format!("{cost:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
