//! Where each part of a page goes: packed tight on a small screen, and spread out on a large one.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

use super::{Details, Page, Row, hints};
use crate::view::Look;

/// From this size a screen has room to spare.
const SPACIOUS: Size = Size::new(100, 32);
/// From the outer edge of the frame to the text, on a small screen and on a spacious one.
const TIGHT: Margin = Margin::new(2, 1);
const LOOSE: Margin = Margin::new(4, 2);
/// The least height of details beside a list: a boss's portrait and the words about it.
const LEAST_BESIDE: u16 = 19;
/// The most that a list and the details beside it are widened to: longer lines are hard to read.
const WIDEST_BESIDE: u16 = 96;
/// Details under a list are cut off after this many lines.
const MOST_BELOW: u16 = 5;

/// The places of a page's parts.
pub(super) struct Plan {
    pub frame: Rect,
    pub intro: Rect,
    pub list: Rect,
    /// Lines from one row of the list to the next.
    pub pitch: u16,
    pub details: Rect,
    pub foot: Rect,
}

impl Plan {
    /// Lays a page out in the middle of an area of the screen.
    pub fn new<A>(page: &Page<A>, look: &Look, area: Rect, screen: Size) -> Self {
        let is_spacious = screen.width >= SPACIOUS.width && screen.height >= SPACIOUS.height;
        let (padding, area) = match is_spacious {
            true => (LOOSE, area.inner(Margin::new(0, 2))),
            false => (TIGHT, area),
        };
        // A list with details beside it is browsed, so it takes three fifths of a spacious screen.
        let least = match page.details {
            Details::Beside(_) if is_spacious => Size::new(
                (area.width / 5 * 3).min(WIDEST_BESIDE),
                (area.height / 5 * 3).max(LEAST_BESIDE),
            ),
            Details::Beside(_) => Size::new(0, LEAST_BESIDE),
            _ => Size::ZERO,
        };
        let width = page.width.saturating_sub(2 * TIGHT.horizontal);
        let width = (width.max(least.width)).min(area.width.saturating_sub(2 * padding.horizontal));

        let lines = |count: usize| count.min(area.height.into()) as u16;
        let gap = !page.intro.is_empty() && !page.rows.is_empty();
        let intro = lines(page.intro.len() + usize::from(gap));
        let below = match page.details {
            Details::Below => lines_below(&page.rows, width) + padding.vertical,
            _ => 0,
        };
        let foot = hints::height(page, look, width);
        let fixed = [intro, below, 1, foot, 2 * padding.vertical];
        let fixed = fixed.into_iter().fold(0, u16::saturating_add);

        let spread = lines((2 * page.rows.len()).saturating_sub(1));
        let (pitch, list) = match is_spacious && fixed.saturating_add(spread) <= area.height / 5 * 4
        {
            true => (2, spread),
            false => (1, lines(page.rows.len())),
        };
        let frame = area.centered(
            Constraint::Length(width + 2 * padding.horizontal),
            Constraint::Length(fixed.saturating_add(list.max(least.height))),
        );

        let [intro, body, below, _, foot] = Layout::vertical([
            Constraint::Max(intro),
            Constraint::Fill(1),
            Constraint::Length(below),
            Constraint::Length(1),
            Constraint::Length(foot),
        ])
        .areas(frame.inner(padding));
        let [list, details] = match page.details {
            Details::Beside(width) => {
                let columns = [Constraint::Length(width), Constraint::Fill(1)];
                Layout::horizontal(columns)
                    .spacing(padding.horizontal + 1)
                    .areas(body)
            }
            _ => {
                let gap_and_words = [Constraint::Length(padding.vertical), Constraint::Fill(1)];
                [body, Layout::vertical(gap_and_words).split(below)[1]]
            }
        };
        Self {
            frame,
            intro,
            list,
            pitch,
            details,
            foot,
        }
    }
}

/// The lines that the longest details take under a list.
fn lines_below<A>(rows: &[Row<A>], width: u16) -> u16 {
    let tallest = rows.iter().map(|row| row.details_height(width)).max();
    tallest.unwrap_or(0).min(MOST_BELOW)
}
