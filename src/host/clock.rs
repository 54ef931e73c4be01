//! The calendar.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// The date in UTC, which is the same for everybody.
pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}
