//! The audio device, on a thread of its own so that the game never waits for it.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use enum_map::EnumMap;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, DeviceSinkError};

use super::synth::{SAMPLE_RATE, render};
use crate::app::{Program, Request, Wrapper};
use crate::view::Cue;

/// The most cues that wait for the device. Later ones are dropped, since they would be late.
const BACKLOG: usize = 8;
/// A cue is not played again sooner than this, or a stream of shots would pile up into a roar.
const LEAST_GAP: Duration = Duration::from_millis(70);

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
            let _ = thread::Builder::new().spawn(|| serve(receiver));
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

    let rate = const { NonZero::new(SAMPLE_RATE).unwrap() };
    let sounds = EnumMap::from_fn(|cue| SamplesBuffer::new(NonZero::<u16>::MIN, rate, render(cue)));
    let mut played = EnumMap::<Cue, Option<Instant>>::default();
    for cue in cues {
        if played[cue].is_none_or(|last| last.elapsed() >= LEAST_GAP) {
            played[cue] = Some(Instant::now());
            sink.mixer().add(sounds[cue].clone());
        }
    }
    Ok(())
}
