//! Foresees that the faces of a cone will not fit, long before the memory is full.
//!
//! From one size of face to the next they grow by a factor, and that factor falls steadily until it passes 1 at the peak.

/// The factor has fallen by less than this from size to size only on cones that are far too large.
const SLOWEST_FALL: f64 = 0.85;
/// The forecast is rough, so it is trusted only once this share of the memory is in use, and only that far.
const SHARE_BEFORE_FORECAST: u64 = 16;
const DOUBT: f64 = 8.0;

/// The bytes that were in use when each size of face was begun.
#[derive(Default)]
pub(super) struct Growth(Vec<f64>);

impl Growth {
    /// Notes the bytes for one more size, and gives how many the peak will take at least.
    pub fn peak(&mut self, bytes: u64, memory: u64) -> u64 {
        self.0.push(bytes as f64);
        let [.., first, second, third] = self.0[..] else { return bytes };
        if bytes < memory / SHARE_BEFORE_FORECAST {
            return bytes;
        }
        let fall = (third / second / (second / first)).min(SLOWEST_FALL);
        let (mut peak, mut factor) = (third, third / second * fall);
        while factor > 1.0 {
            peak *= factor;
            factor *= fall;
        }
        bytes.max((peak / DOUBT) as u64)
    }
}
