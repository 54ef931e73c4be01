//! Frames and bytes a second, for the player to read.

use std::time::Duration;

const WINDOW: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Meter {
    since: Duration,
    frames: u32,
    bytes: usize,
    /// Over the last whole window.
    pub frames_per_second: f32,
    pub bytes_per_second: f32,
}

impl Meter {
    /// Counts a frame, and says whether that brought fresh figures.
    pub fn count(&mut self, bytes: usize, now: Duration) -> bool {
        self.frames += 1;
        self.bytes += bytes;

        let elapsed = now.saturating_sub(self.since);
        if elapsed < WINDOW {
            return false;
        }
        *self = Self {
            since: now,
            frames_per_second: self.frames as f32 / elapsed.as_secs_f32(),
            bytes_per_second: self.bytes as f32 / elapsed.as_secs_f32(),
            ..Self::default()
        };
        true
    }
}
