//! The layers of the picture, from the world at the back to messages in front.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::widgets::Widget;

use super::App;
use crate::app::screens::{Screen, coaching};
use crate::app::{Program, logo};

impl App {
    pub(super) fn paint(&mut self, buffer: &mut Buffer) {
        match &mut self.viewer {
            Some(viewer) => viewer.draw(buffer),
            None => self.paint_own(buffer),
        }
        self.captions.draw(&self.look(), buffer);
    }

    fn paint_own(&mut self, buffer: &mut Buffer) {
        let place = self.paint_behind(buffer);
        let (look, page) = (
            self.look(),
            self.screen().map(|screen| screen.page(self.context())),
        );
        match (self.menus.last_mut(), page) {
            (Some((Screen::Map, menu)), Some(page)) => menu.draw_keys(&page, &look, place, buffer),
            (Some((_, menu)), Some(page)) => menu.draw(&page, &look, place, buffer),
            _ => {}
        }
    }

    /// Paints all that is not a menu, and returns the place for one.
    fn paint_behind(&mut self, buffer: &mut Buffer) -> Rect {
        let (look, area, screen) = (self.look(), buffer.area, self.screen());
        match (&mut self.session, screen) {
            (Some(session), None) => {
                session.draw(buffer);
                let under_the_hud = area.inner(Margin::new(0, 1)).rows();
                for (phrase, row) in coaching(self.context()).iter().zip(under_the_hud) {
                    phrase.line(&look).right_aligned().render(row, buffer);
                }
            }
            (Some(session), Some(Screen::Map)) => {
                let [map, foot] =
                    Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
                session.draw_map(map, buffer);
                return foot.inner(Margin::new(1, 0));
            }
            (Some(session), Some(_)) => {
                session.draw(buffer);
                look.veil(area, buffer);
            }
            (None, Some(Screen::Title)) => {
                let stage = logo::stage(&look, area);
                self.backdrop.draw(look, stage, buffer);
                logo::draw(&look, buffer);
                return logo::menu_column(stage);
            }
            (None, _) => {
                self.backdrop.draw(look, area, buffer);
                look.veil(area, buffer);
            }
        }
        area
    }
}
