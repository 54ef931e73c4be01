//! The sound of each cue, made from a few sliding tones and bursts of noise.

use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::view::Cue;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 44_100;
/// Seconds that a tone takes to begin, which keeps it from clicking.
const ONSET: f32 = 0.003;
/// The width of a breath's band, as a share of its pitch.
const DAMPING: f32 = 0.5;
/// The notes of the *in* scale on E, in hertz, from which every tune is made.
const SCALE: [f32; 7] = [659.3, 698.5, 880.0, 987.8, 1046.5, 1318.5, 1760.0];

#[derive(Clone, Copy)]
enum Timbre {
    Pure,
    /// Odd harmonics, like a reed.
    Reed,
    /// Partials that are not harmonics, like struck metal.
    Metal,
    /// Noise in a band round the pitch.
    Breath,
}

/// One sound that slides between two pitches as it dies away.
#[derive(Clone, Copy)]
struct Tone {
    timbre: Timbre,
    hertz: [f32; 2],
    delay: f32,
    seconds: f32,
    gain: f32,
}

/// A state-variable filter, which takes both the rumble and the hiss out of white noise.
#[derive(Default)]
struct Band {
    low: f32,
    middle: f32,
}

impl Band {
    /// Filters one sample round a pitch of `step` radians a sample, which must be below 1.
    fn pass(&mut self, sample: f32, step: f32) -> f32 {
        self.low += step * self.middle;
        self.middle += step * (sample - self.low - DAMPING * self.middle);
        // A lower band is narrower and lets less through, which this makes up for.
        self.middle * DAMPING / step.sqrt()
    }
}

fn tone(timbre: Timbre, hertz: [f32; 2], seconds: f32, gain: f32) -> Tone {
    Tone {
        timbre,
        hertz,
        delay: 0.0,
        seconds,
        gain,
    }
}

/// Notes of the scale, `gap` seconds apart.
fn tune(notes: &[usize], gap: f32, gain: f32) -> Vec<Tone> {
    let note = |(index, &note): (usize, &usize)| Tone {
        delay: index as f32 * gap,
        ..tone(Timbre::Pure, [SCALE[note]; 2], gap * 4.0, gain)
    };
    notes.iter().enumerate().map(note).collect()
}

/// What is heard all the time is short and quiet, and what must not be missed is loud. A laptop
/// plays little below 250 Hz, so no cue depends on anything lower.
fn score(cue: Cue) -> Vec<Tone> {
    use Timbre::*;
    match cue {
        Cue::Swing => vec![tone(Breath, [3200.0, 800.0], 0.12, 0.34)],
        Cue::Turn => vec![tone(Metal, [SCALE[5]; 2], 0.3, 0.28)],
        Cue::Block => vec![tone(Metal, [520.0, 490.0], 0.09, 0.28)],
        Cue::Fire => vec![tone(Reed, [900.0, 380.0], 0.07, 0.1)],
        Cue::Dash => vec![tone(Breath, [900.0, 4000.0], 0.18, 0.28)],
        Cue::Gale => vec![
            tone(Breath, [900.0, 3500.0], 0.9, 0.5),
            tone(Reed, [165.0, 82.0], 0.5, 0.18),
        ],
        Cue::Volley => vec![tone(Pure, [520.0, 350.0], 0.05, 0.07)],
        Cue::Beam => vec![tone(Reed, [1500.0, 180.0], 0.2, 0.13)],
        Cue::Blast => vec![
            tone(Breath, [1400.0, 200.0], 0.35, 0.45),
            tone(Pure, [140.0, 60.0], 0.25, 0.18),
        ],
        Cue::Hit => vec![tone(Reed, [440.0, 220.0], 0.07, 0.18)],
        Cue::Kill => vec![
            tone(Breath, [2400.0, 400.0], 0.18, 0.28),
            tone(Pure, [440.0, 140.0], 0.16, 0.18),
        ],
        Cue::Hurt => vec![
            tone(Reed, [440.0, 130.0], 0.35, 0.46),
            tone(Breath, [1800.0, 300.0], 0.15, 0.25),
        ],
        Cue::Death => vec![tone(Reed, [330.0, 55.0], 1.3, 0.38)],
        Cue::Coin => tune(&[5, 6], 0.04, 0.08),
        Cue::Prize => tune(&[0, 2, 3], 0.07, 0.14),
        Cue::Gong => vec![
            tone(Metal, [110.0, 104.0], 1.6, 0.25),
            tone(Metal, [330.0, 314.0], 1.3, 0.28),
        ],
        Cue::Fanfare => tune(&[0, 1, 2, 4, 5], 0.1, 0.16),
        Cue::Refusal => vec![tone(Reed, [247.0; 2], 0.14, 0.2)],
    }
}

/// The samples of a cue, from -1 to 1, in one channel.
pub fn render(cue: Cue) -> Vec<f32> {
    let count = |seconds: f32| (seconds * SAMPLE_RATE as f32) as usize;
    let mut noise = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut samples = Vec::new();
    for tone in score(cue) {
        let (start, length) = (count(tone.delay), count(tone.seconds));
        samples.resize(samples.len().max(start + length), 0.0);
        let (mut phase, mut band) = (0.0, Band::default());
        for (index, sample) in samples[start..][..length].iter_mut().enumerate() {
            let share = index as f32 / length as f32;
            let [from, to] = tone.hertz;
            let step = TAU * from * libm::powf(to / from, share) / SAMPLE_RATE as f32;
            phase += step;
            let partial = |ratio: f32| libm::sinf(phase * ratio);
            let wave = match tone.timbre {
                Timbre::Pure => partial(1.0),
                Timbre::Reed => partial(1.0) + partial(3.0) / 3.0 + partial(5.0) / 5.0,
                Timbre::Metal => {
                    0.6 * partial(1.0)
                        + (1.0 - share) * (0.25 * partial(2.76) + 0.15 * partial(5.4))
                }
                Timbre::Breath => band.pass(noise.random_range(-1.0..1.0), step),
            };
            let onset = (index as f32 / count(ONSET) as f32).min(1.0);
            *sample += wave * tone.gain * onset * (1.0 - share) * (1.0 - share);
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use enum_map::EnumMap;

    use super::*;

    fn peak(samples: &[f32]) -> f32 {
        samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn every_cue_is_heard_and_neither_clips_nor_clicks() {
        for (cue, samples) in EnumMap::from_fn(render) {
            assert!(samples.iter().all(|sample| sample.is_finite()), "{cue:?}");
            assert!((0.03..1.0).contains(&peak(&samples)), "{cue:?}");
            assert!(
                peak(&[samples[0], samples[samples.len() - 1]]) < 1e-3,
                "{cue:?}"
            );
        }
    }

    #[test]
    fn a_coin_begins_on_the_high_e() {
        let first_note = &render(Cue::Coin)[..SAMPLE_RATE as usize / 25];
        let rises = first_note
            .windows(2)
            .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
        assert_eq!(rises.count(), 52, "1318.5 Hz for 40 ms");
    }

    /// The power of a cue's first tenth of a second, through a speaker that is weak below 400 Hz.
    fn power_on_a_laptop(cue: Cue) -> f32 {
        let (step, mut low) = (TAU * 400.0 / SAMPLE_RATE as f32, 0.0);
        let heard = render(cue).into_iter().map(|sample| {
            low += step * (sample - low);
            (sample - low) * (sample - low)
        });
        heard.take(SAMPLE_RATE as usize / 10).sum()
    }

    #[test]
    fn on_a_laptop_a_wound_is_the_loudest_cue_and_a_volley_the_quietest() {
        let mut cues = Vec::from_iter(EnumMap::from_fn(power_on_a_laptop));
        cues.sort_by(|one, other| one.1.total_cmp(&other.1));
        assert_eq!(
            [cues[0].0, cues[cues.len() - 1].0],
            [Cue::Volley, Cue::Hurt]
        );
    }
}
