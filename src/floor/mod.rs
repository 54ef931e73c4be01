//! From a seed to a [`Level`]: the floors of the mountain, and the stages of the arcade.

mod arcade;
mod canvas;
mod deck;
mod land;
mod layout;
mod mountain;
mod muster;
mod noise;
mod place;

pub use arcade::arcade;
pub use mountain::mountain;
