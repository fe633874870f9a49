//! Quantiles, which give a typical, low or high value that a few outliers do not affect.

/// The value that this `fraction` of the values lie below, or 0 if there are none. The values are
/// reordered.
pub(crate) fn quantile(values: &mut [f32], fraction: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * fraction).round() as usize, f32::total_cmp).1
}
