//! The audio device, on a thread of its own so that the game never waits for it.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use enum_map::EnumMap;
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{self, Mixer};
use rodio::source::{LimitSettings, Zero};
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceSinkError, SampleRate, Source};

use super::synth::{SAMPLE_RATE, render};
use crate::app::{Program, Request, Wrapper};
use crate::host::worker;
use crate::view::Cue;

/// The most cues that wait for the device. Later ones are dropped, since they would be late.
const BACKLOG: usize = 8;
/// A cue is not played again sooner than this, or a stream of shots would pile up into a roar.
const LEAST_GAP: Duration = Duration::from_millis(70);
const MONO: ChannelCount = NonZero::<u16>::MIN;
const RATE: SampleRate = NonZero::new(SAMPLE_RATE).unwrap();

/// A program whose [`Request::Sound`]s are played. The device is opened for the first of them, and
/// if there is none they are all silent.
pub struct Sounded<P> {
    program: P,
    speaker: Option<SyncSender<Cue>>,
}

impl<P> Sounded<P> {
    /// Wraps a program.
    pub fn new(program: P) -> Self {
        Self {
            program,
            speaker: None,
        }
    }

    fn play(&mut self, cue: Cue) {
        let speaker = self.speaker.get_or_insert_with(|| {
            let (sender, receiver) = sync_channel(BACKLOG);
            // If this fails, or the thread does, the receiver is dropped and nothing is heard.
            let _ = worker::spawn("speaker", || serve(receiver));
            sender
        });
        let _ = speaker.try_send(cue);
    }
}

impl<P: Program> Wrapper for Sounded<P> {
    fn inner(&self) -> &dyn Program {
        &self.program
    }

    fn inner_mut(&mut self) -> &mut dyn Program {
        &mut self.program
    }

    fn serve(&mut self, request: Request) -> Option<Request> {
        let Request::Sound(cue) = request else {
            return Some(request);
        };
        self.play(cue);
        None
    }
}

fn serve(cues: Receiver<Cue>) -> Result<(), DeviceSinkError> {
    // ALSA would print its complaints over the picture.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let quiet = DeviceSinkBuilder::from_default_device()?.with_error_callback(|_| {});
    let mut sink = quiet.open_sink_or_fallback()?;
    sink.log_on_drop(false);

    let (mixer, mixed) = limited_mixer();
    sink.mixer().add(mixed);
    let sounds = EnumMap::from_fn(sound);
    let mut played = EnumMap::<Cue, Option<Instant>>::default();
    for cue in cues {
        if played[cue].is_none_or(|last| last.elapsed() >= LEAST_GAP) {
            played[cue] = Some(Instant::now());
            mixer.add(sounds[cue].clone());
        }
    }
    Ok(())
}

fn sound(cue: Cue) -> SamplesBuffer {
    SamplesBuffer::new(MONO, RATE, render(cue))
}

/// A mixer and its output, which is turned down at once whenever the sum would clip.
fn limited_mixer() -> (Mixer, impl Source + Send) {
    let (mixer, mixed) = mixer::mixer(MONO, RATE);
    // A mixer that has nothing to play ends.
    mixer.add(Zero::new(MONO, RATE));
    let at_once = LimitSettings::default().with_attack(Duration::ZERO);
    (mixer, mixed.limit(at_once))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_at_once_does_not_clip_and_one_alone_is_as_it_was() {
        let (mixer, mut mixed) = limited_mixer();
        mixer.add(sound(Cue::Coin));
        for (sample, heard) in render(Cue::Coin).into_iter().zip(&mut mixed) {
            assert!((sample - heard).abs() < 1e-4);
        }

        for (_, sound) in EnumMap::from_fn(sound) {
            mixer.add(sound);
        }
        let second = mixed.take(SAMPLE_RATE as usize);
        let peak = second.fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.8..1.0).contains(&peak), "{peak}");
    }
}
