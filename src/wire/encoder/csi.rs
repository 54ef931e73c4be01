//! The spelling of control sequences, in a machine word and with no branch to guess wrong.

use std::hint::select_unpredictable;

/// A sequence of up to eight bytes, or a part of a longer one. A caller that wants only its length
/// does not pay for its bytes, once this is inlined.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    /// The first is the lowest, and those past the end are zero.
    bytes: u64,
    pub len: usize,
}

impl Code {
    pub const NONE: Self = Self::of(b"");
    pub const CSI: Self = Self::of(b"\x1b[");

    pub const fn of(text: &[u8]) -> Self {
        let mut bytes = [0; 8];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Self {
            bytes: u64::from_le_bytes(bytes),
            len: text.len(),
        }
    }

    /// A number below 10,000 in decimal.
    #[inline]
    pub fn number(value: usize) -> Self {
        let len =
            1 + usize::from(value >= 10) + usize::from(value >= 100) + usize::from(value >= 1000);
        let digits = [1000, 100, 10, 1].map(|unit| b'0' + (value as u16 / unit % 10) as u8);
        let bytes = u64::from(u32::from_le_bytes(digits)) >> (8 * (digits.len() - len));
        Self { bytes, len }
    }

    /// `CSI count action`, leaving out a count of one.
    #[inline]
    pub fn counted(count: usize, action: u8) -> Self {
        let count = select_unpredictable(count == 1, Self::NONE, Self::number(count));
        Self::CSI.then(count).then(Self::of(&[action]))
    }

    /// This `count` times over, or `otherwise` if that is shorter. This has one byte or two.
    #[inline]
    pub fn repeated_or(self, count: usize, otherwise: Self) -> Self {
        let copies = select_unpredictable(self.len == 1, u64::MAX / 0xff, u64::MAX / 0xffff);
        let len = count * self.len;
        let bytes = (self.bytes * copies) & !u64::MAX.wrapping_shl(8 * len as u32);
        select_unpredictable(len <= otherwise.len, Self { bytes, len }, otherwise)
    }

    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self {
            bytes: self.bytes | next.bytes << (8 * self.len),
            len: self.len + next.len,
        }
    }

    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        out.extend_from_slice(&self.bytes.to_le_bytes());
        out.truncate(end);
    }
}

/// `CSI first ; second action`.
#[inline]
pub fn pair(first: usize, second: usize, action: u8) -> [Code; 2] {
    [
        Code::CSI.then(Code::number(first)).then(Code::of(b";")),
        Code::number(second).then(Code::of(&[action])),
    ]
}
