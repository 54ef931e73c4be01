//! The store's side of the app, inert until the store is in place.
#![allow(missing_docs)]

use std::collections::BTreeMap;
use std::time::Duration;

use super::Request;
use crate::content::Id;
use crate::run::Run;
use crate::sim::Command;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub saves: Vec<Entry>,
    pub bestiary: BTreeMap<Id, Encounters>,
    pub tutorial_seen: bool,
}
#[derive(Clone, Debug, Default)]
pub struct Encounters {
    pub kills: u64,
}
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: u64,
}
impl Entry {
    pub fn line(&self) -> String {
        self.id.to_string()
    }
}
#[derive(Debug)]
pub struct Saved {
    pub run: Run,
}
#[derive(Debug)]
pub enum Errand {
    Profile,
    Load(u64),
    TutorialSeen,
}
#[derive(Debug)]
pub enum Answer {
    Profile(Profile),
    Game(Box<Saved>),
}
pub enum Mark {
    Bot,
    Stillness,
}
pub struct Journal;
impl Journal {
    pub fn begin(_: &Run) -> Self {
        Self
    }
    pub fn resume(_: &Saved) -> Self {
        Self
    }
    pub fn mark(&mut self, _: Mark) {}
    pub fn step(&mut self, _: &Run, _: Command) {}
    pub fn advance(&mut self, _: &Run, _: Duration) {}
    pub fn wake_at(&self) -> Option<Duration> {
        None
    }
    pub fn save(&mut self, _: &Run) {}
    pub fn request(&mut self) -> Option<Request> {
        None
    }
}
pub fn daily_seed(date: jiff::civil::Date) -> u64 {
    date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
}
