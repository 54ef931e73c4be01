//! Choosing by a distance, a time or a cost.

/// The value with the smallest key. Of equals, the first.
pub fn least<T>(keyed: impl Iterator<Item = (f32, T)>) -> Option<T> {
    keyed
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, value)| value)
}
