//! What waits for a visit's next turn. It has a fixed size, and leaving something never blocks.

use std::sync::Mutex;
use std::time::Duration;

use ratatui::layout::Size;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::ending::Ending;
use super::lock;

/// The most input that waits, which is also the most that may come at once.
const MOST_BYTES: u32 = 4096;
/// Input past 2,000 bytes a second is dropped. A dragged mouse sends less than half of that.
const BYTE_TIME: Duration = Duration::from_micros(500);
/// A larger window is played in its top left corner, since memory and time go by the cell.
const LARGEST_WINDOW: Size = Size::new(400, 120);

/// Whether something could be left without losing anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Whole,
    Excess,
}

#[derive(Debug, Default)]
pub struct Inbox {
    contents: Mutex<Contents>,
    bell: Notify,
}

#[derive(Debug, Default)]
struct Contents {
    bytes: Vec<u8>,
    /// When all the input so far would have come, at the rate that is allowed.
    paid_at: Option<Instant>,
    size: Option<Size>,
    ending: Option<Ending>,
}

impl Inbox {
    /// Leaves as much input as there is room for.
    pub fn feed(&self, bytes: &[u8], now: Instant) -> Fit {
        let mut contents = lock(&self.contents);
        let paid_at = contents.paid_at.map_or(now, |at| at.max(now));
        let owed = (paid_at - now).div_duration_f32(BYTE_TIME).round() as usize;
        let room = (MOST_BYTES as usize).saturating_sub(owed.max(contents.bytes.len()));
        let taken = &bytes[..bytes.len().min(room)];
        if !taken.is_empty() {
            contents.bytes.extend_from_slice(taken);
            contents.paid_at = Some(paid_at + BYTE_TIME * taken.len() as u32);
            self.ring();
        }
        if bytes.len() <= room {
            Fit::Whole
        } else {
            Fit::Excess
        }
    }

    /// Leaves a window size, in place of any that waits.
    pub fn resize(&self, columns: u32, rows: u32) -> Fit {
        let clamp = |cells: u32, most: u16| cells.min(most.into()) as u16;
        let replaced = lock(&self.contents).size.replace(Size::new(
            clamp(columns, LARGEST_WINDOW.width),
            clamp(rows, LARGEST_WINDOW.height),
        ));
        self.ring();
        replaced.map_or(Fit::Whole, |_| Fit::Excess)
    }

    /// Ends the visit. The first reason stands.
    pub fn end(&self, ending: Ending) {
        lock(&self.contents).ending.get_or_insert(ending);
        self.ring();
    }

    /// Asks for a turn.
    pub fn ring(&self) {
        self.bell.notify_one();
    }

    /// Waits for a ring, unless there has been one since the last wait.
    pub async fn rung(&self) {
        self.bell.notified().await;
    }

    /// Waits for [`end`](Self::end).
    pub async fn ended(&self) -> Ending {
        loop {
            match self.ending() {
                Some(ending) => return ending,
                None => self.rung().await,
            }
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        lock(&self.contents).ending
    }

    pub fn take_size(&self) -> Option<Size> {
        lock(&self.contents).size.take()
    }

    /// Takes the oldest input, up to so many bytes. If more is left, it rings.
    ///
    /// It then stops before an escape sequence rather than in one. The rest may have to wait, and
    /// half a sequence would meanwhile be taken for the Esc key.
    pub fn take_bytes(&self, most: usize) -> Vec<u8> {
        let mut contents = lock(&self.contents);
        let mut count = contents.bytes.len();
        if count > most {
            let escape = contents.bytes[..=most]
                .iter()
                .rposition(|&it| it == b'\x1b');
            count = escape.filter(|&start| start > 0).unwrap_or(most);
            self.ring();
        }
        contents.bytes.drain(..count).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_to_one_burst_and_then_two_thousand_bytes_a_second() {
        let (inbox, start) = (Inbox::default(), Instant::now());
        let taken = (0..=1000).map(|millis| {
            inbox.feed(&[b'x'; 10_000], start + Duration::from_millis(millis));
            inbox.take_bytes(usize::MAX).len()
        });
        assert_eq!(taken.sum::<usize>(), 4096 + 2000);
    }

    #[test]
    fn input_that_nobody_takes_does_not_pile_up() {
        let (inbox, start) = (Inbox::default(), Instant::now());
        for seconds in 0..100 {
            inbox.feed(&[b'x'; 1000], start + Duration::from_secs(seconds));
        }
        assert_eq!(inbox.take_bytes(usize::MAX).len(), 4096);
    }

    #[test]
    fn input_is_taken_in_whole_keys() {
        let inbox = Inbox::default();
        inbox.feed(b"\x1b[A\x1b[27u\x1b[Babcdefg", Instant::now());
        for taken in ["\x1b[A", "\x1b[27u", "\x1b[Babc", "defg"] {
            assert_eq!(inbox.take_bytes(6), taken.as_bytes());
        }
    }

    #[test]
    fn only_the_last_size_waits_and_it_is_clamped() {
        let inbox = Inbox::default();
        inbox.resize(80, 24);
        inbox.resize(u32::MAX, 65_536);
        assert_eq!(inbox.take_size(), Some(Size::new(400, 120)));
        assert_eq!(inbox.take_size(), None);
    }
}
