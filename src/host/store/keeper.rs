//! The store's own thread, so that no game ever waits for the disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use super::draft::Draft;
use super::{Access, Error, Fault, Player, Store};
use crate::app::Update;

/// How long after a failed write it is tried again, if nothing else has brought that about.
const RETRY: Duration = Duration::from_secs(3);
/// The most updates that go into one transaction.
const LARGEST_BATCH: usize = 256;
/// The most games that wait in memory to be written after their players have left them.
const MOST_STRANDED: usize = 64;

/// A handle on the thread that owns a store. Jobs are done in the order in which they were given,
/// by whichever clone, and the thread ends with the last clone.
///
/// Saves that arrive while one is being written share the next transaction, so a slow disk makes
/// the batches larger and not the queue longer.
#[derive(Clone, Debug)]
pub struct Keeper {
    jobs: Sender<Job>,
}

type Receipt = Box<dyn FnOnce(Result<(), Arc<Error>>) + Send>;

enum Job {
    Keep(Player, Box<Update>, Receipt),
    Other(Box<dyn FnOnce(&mut Desk) + Send>),
}

impl Keeper {
    /// Starts the thread. The file is not touched until there is a job.
    pub fn start(path: PathBuf) -> io::Result<Self> {
        // Unhandled, a write past the limit on a file's size would kill the game, and not just fail.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;

        let (jobs, queue) = mpsc::channel();
        let desk = Desk {
            path,
            writable: None,
            drafts: Vec::new(),
            receipts: Vec::new(),
        };
        thread::Builder::new()
            .name("store".into())
            .spawn(move || desk.work(&queue))?;
        Ok(Self { jobs })
    }

    /// Has the thread do something with the store, and then pass the result to `reply`.
    pub fn ask<T>(
        &self,
        access: Access,
        job: impl FnOnce(&mut Store) -> Result<T, Error> + Send + 'static,
        reply: impl FnOnce(Result<T, Error>) + Send + 'static,
    ) {
        self.send(Job::Other(Box::new(move |desk| {
            reply(desk.with_store(access, job))
        })));
    }

    /// Has the thread save a game, and then say whether it could.
    pub fn keep(
        &self,
        player: Player,
        update: Box<Update>,
        reply: impl FnOnce(Result<(), Arc<Error>>) + Send + 'static,
    ) {
        self.send(Job::Keep(player, update, Box::new(reply)));
    }

    /// If the thread has died the job is dropped, and its owner sees that no reply will come.
    fn send(&self, job: Job) {
        self.jobs.send(job).ok();
    }
}

/// What the thread has in hand.
struct Desk {
    path: PathBuf,
    writable: Option<Store>,
    drafts: Vec<Draft>,
    /// For the updates that have been packed since the last write.
    receipts: Vec<Receipt>,
}

impl Desk {
    fn work(mut self, queue: &Receiver<Job>) {
        loop {
            let first = if self.drafts.is_empty() {
                queue.recv().map_err(RecvTimeoutError::from)
            } else {
                queue.recv_timeout(RETRY)
            };
            let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
            for job in first
                .into_iter()
                .chain(queue.try_iter())
                .take(LARGEST_BATCH)
            {
                self.take(job);
            }
            self.write();
            if is_last {
                return;
            }
        }
    }

    fn take(&mut self, job: Job) {
        match job {
            Job::Keep(player, update, receipt) => match self.draft(player, &update).add(*update) {
                Ok(()) => self.receipts.push(receipt),
                Err(cause) => {
                    let (path, fault) = (self.path.clone(), cause.into());
                    receipt(Err(Arc::new(Error { path, fault })));
                }
            },
            Job::Other(job) => {
                if !self.receipts.is_empty() {
                    self.write();
                }
                job(self);
            }
        }
    }

    fn draft(&mut self, player: Player, update: &Update) -> &mut Draft {
        let known = self
            .drafts
            .iter()
            .position(|draft| draft.sitting == update.sitting);
        let index = known.unwrap_or_else(|| {
            self.drafts.push(Draft::new(player, update.sitting.clone()));
            self.drafts.len() - 1
        });
        &mut self.drafts[index]
    }

    /// Writes every draft in one transaction, and lets go of those that are done with.
    fn write(&mut self) {
        let mut drafts = std::mem::take(&mut self.drafts);
        if !drafts.iter().all(Draft::is_written) {
            let written = self.with_store(Access::Write, |store| {
                let slots: Vec<_> =
                    store.write(|db| drafts.iter().map(|draft| draft.write(db)).collect())?;
                drafts
                    .iter_mut()
                    .zip(slots)
                    .for_each(|(draft, slot)| draft.settle(slot));
                Ok(())
            });
            let written = written.map_err(Arc::new);
            self.receipts
                .drain(..)
                .for_each(|receipt| receipt(written.clone()));
        }

        drafts.retain(|draft| !(draft.sitting.is_over() && draft.is_written()));
        let is_stranded = |draft: &Draft| draft.sitting.is_over();
        let excess = drafts
            .iter()
            .filter(|draft| is_stranded(draft))
            .count()
            .saturating_sub(MOST_STRANDED);
        drafts
            .extract_if(.., |draft| is_stranded(draft))
            .take(excess)
            .for_each(drop);
        self.drafts = drafts;
    }

    fn with_store<T>(
        &mut self,
        access: Access,
        job: impl FnOnce(&mut Store) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut store = match self.writable.take() {
            Some(store) => store,
            None if access == Access::Read => return job(&mut Store::open(&self.path, access)?),
            None => Store::open(&self.path, access)?,
        };
        let result = job(&mut store);
        // After these it is opened and checked afresh, since the player may have put things right.
        let fault = result.as_ref().err().map(|error| &error.fault);
        if !matches!(
            fault,
            Some(Fault::Damaged | Fault::Forbidden | Fault::Newer(_))
        ) {
            self.writable = Some(store);
        }
        result
    }
}
