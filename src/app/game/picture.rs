//! The layers of the picture, from the world at the back to messages in front.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::widgets::Widget;

use super::App;
use crate::app::screens::{Screen, coaching};
use crate::app::{Program, logo};
use crate::view::Surface;

impl App {
    pub(super) fn paint(&mut self, surface: &mut dyn Surface) {
        match &mut self.viewer {
            Some(viewer) => viewer.draw(surface),
            None => self.paint_own(surface),
        }
        // They lie under the HUD, but over the top of a menu's frame and not its first row.
        let margin = Margin::new(1, self.menus.is_empty().into());
        self.captions
            .draw(&self.look(), surface.area().inner(margin), surface);
    }

    fn paint_own(&mut self, surface: &mut dyn Surface) {
        let place = self.paint_behind(surface);
        let (look, page) = (
            self.look(),
            self.screen().map(|screen| screen.page(self.context())),
        );
        match (self.menus.last_mut(), page) {
            (Some((Screen::Map, menu)), Some(page)) => {
                menu.draw_keys(&page, &look, place, surface.buffer())
            }
            (Some((_, menu)), Some(page)) => menu.draw(&page, &look, place, surface.buffer()),
            _ => {}
        }
    }

    /// Paints all that is not a menu, and returns the place for one.
    fn paint_behind(&mut self, surface: &mut dyn Surface) -> Rect {
        let (look, area, screen) = (self.look(), surface.area(), self.screen());
        match (&mut self.session, screen) {
            (Some(session), None) => {
                session.draw(surface);
                let under_the_hud = area.inner(Margin::new(0, 1)).rows();
                for (phrase, row) in coaching(self.context()).iter().zip(under_the_hud) {
                    phrase
                        .line(&look)
                        .right_aligned()
                        .render(row, surface.cells(row));
                }
            }
            (Some(session), Some(Screen::Map)) => {
                let [map, foot] =
                    Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
                session.draw_map(map, surface.buffer());
                return foot.inner(Margin::new(1, 0));
            }
            (Some(session), Some(_)) => {
                session.draw(surface);
                look.veil(area, surface.buffer());
            }
            (None, Some(Screen::Title)) => {
                let stage = logo::stage(&look, area);
                self.backdrop.draw(look, stage, surface.buffer());
                logo::draw(&look, surface.buffer());
                return logo::menu_column(stage);
            }
            (None, _) => {
                self.backdrop.draw(look, area, surface.buffer());
                look.veil(area, surface.buffer());
            }
        }
        area
    }
}
