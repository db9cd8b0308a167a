//! Costs inside a search are fixed-point integers, so that ties are exact and every platform
//! expands the same cells in the same order.

/// A cost, in units of which a straight step on plain ground is `ONE`. The dearest path on the
/// largest map stays below 2⁶².
pub(crate) type Fixed = u64;

/// Every path's cost is a multiple of this.
pub(super) const GRAIN: Fixed = 32;
/// 665,857 / 470,832 is √2 to twelve digits, which no power of two near this size could give.
pub(super) const ONE: Fixed = 470_832 * GRAIN;
pub(super) const SQRT_2: Fixed = 665_857 * GRAIN;
/// Above the cost of any path.
pub(super) const BEYOND: Fixed = 1 << 62;

#[inline]
pub(super) const fn step_length(diagonal: bool) -> Fixed {
    if diagonal { SQRT_2 } else { ONE }
}

#[inline]
pub(super) fn to_fixed(cost: f64) -> Fixed {
    (cost * ONE as f64) as Fixed / GRAIN * GRAIN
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
    if cost == (cost as u64) as f64 {
        // Much quicker than formatting a fraction, which shows in a table of millions of steps.
        return (cost as u64).to_string();
    }
    format!("{cost:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
