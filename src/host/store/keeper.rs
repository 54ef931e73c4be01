//! The store's own thread, so that no game ever waits for the disk.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::draft::{Draft, Verdict};
use super::{Access, Error, Fault, Player, Quota, Store};
use crate::app::Update;
use crate::host::worker;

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
        Self::spawn(path, None)
    }

    /// The same, for a store that must stay within limits.
    pub fn within(path: PathBuf, quota: Quota) -> io::Result<Self> {
        Self::spawn(path, Some(quota))
    }

    fn spawn(path: PathBuf, quota: Option<Quota>) -> io::Result<Self> {
        // Unhandled, a write past the limit on a file's size would kill the game, and not just fail.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;

        let (jobs, queue) = mpsc::channel();
        let desk = Desk {
            path,
            quota,
            writable: None,
            sheets: Vec::new(),
        };
        worker::spawn("store", move || desk.work(&queue))?;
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
    quota: Option<Quota>,
    writable: Option<Store>,
    sheets: Vec<Sheet>,
}

/// A draft, and those who wait to hear of its next write.
struct Sheet {
    draft: Draft,
    receipts: Vec<Receipt>,
    is_refused: bool,
}

impl Sheet {
    fn answer(&mut self, kept: &Result<(), Arc<Error>>) {
        for receipt in self.receipts.drain(..) {
            receipt(kept.clone());
        }
    }

    /// Whether its player has left it. Unless it is done with, a write of it has then failed.
    fn is_left(&self) -> bool {
        self.draft.sitting.is_over()
    }

    fn is_done_with(&self) -> bool {
        self.is_left() && (self.draft.is_written() || self.is_refused)
    }
}

impl Desk {
    fn work(mut self, queue: &Receiver<Job>) {
        loop {
            let first = if self.sheets.is_empty() {
                queue.recv().map_err(RecvTimeoutError::from)
            } else {
                queue.recv_timeout(RETRY)
            };
            let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
            let batch = first.into_iter().chain(queue.try_iter());
            batch.take(LARGEST_BATCH).for_each(|job| self.take(job));
            self.write();
            self.clear_away();
            if is_last {
                return;
            }
        }
    }

    fn take(&mut self, job: Job) {
        match job {
            Job::Keep(player, update, receipt) => {
                let path = self.path.clone();
                let sheet = self.sheet(player, &update);
                sheet.receipts.push(receipt);
                if let Err(cause) = sheet.draft.add(*update) {
                    let fault = cause.into();
                    sheet.answer(&Err(Arc::new(Error { path, fault })));
                }
            }
            Job::Other(job) => {
                if self.sheets.iter().any(|sheet| !sheet.receipts.is_empty()) {
                    self.write();
                }
                job(self);
            }
        }
    }

    fn sheet(&mut self, player: Player, update: &Update) -> &mut Sheet {
        let is_known = |sheet: &Sheet| sheet.draft.sitting == update.sitting;
        let index = self.sheets.iter().position(is_known).unwrap_or_else(|| {
            self.sheets.push(Sheet {
                draft: Draft::new(player, update.sitting.clone()),
                receipts: Vec::new(),
                is_refused: false,
            });
            self.sheets.len() - 1
        });
        &mut self.sheets[index]
    }

    /// Writes every draft in one transaction.
    fn write(&mut self) {
        if self.sheets.iter().all(|sheet| sheet.draft.is_written()) {
            return;
        }
        let (mut sheets, quota) = (std::mem::take(&mut self.sheets), self.quota);
        let verdicts = self.with_store(Access::Write, |store| {
            store.write(|db| {
                let verdicts = sheets.iter().map(|sheet| sheet.draft.write(db, quota));
                Ok(verdicts.collect::<Result<Vec<_>, _>>()?)
            })
        });
        match verdicts {
            Ok(verdicts) => {
                for (sheet, verdict) in sheets.iter_mut().zip(verdicts) {
                    self.conclude(sheet, verdict);
                }
            }
            Err(error) => {
                let failed = Err(Arc::new(error));
                sheets.iter_mut().for_each(|sheet| sheet.answer(&failed));
            }
        }
        self.sheets = sheets;
    }

    fn conclude(&self, sheet: &mut Sheet, verdict: Verdict) {
        sheet.is_refused = matches!(verdict, Verdict::Refused(_));
        match verdict {
            Verdict::Unchanged => {}
            Verdict::Written(slot) => {
                sheet.draft.settle(slot);
                sheet.answer(&Ok(()));
            }
            Verdict::Refused(fault) => {
                let path = self.path.clone();
                sheet.answer(&Err(Arc::new(Error { path, fault })));
            }
        }
    }

    /// Lets go of the drafts that are done with, and of the oldest of too many that are stranded.
    fn clear_away(&mut self) {
        self.sheets.retain(|sheet| !sheet.is_done_with());
        let stranded = self.sheets.iter().filter(|sheet| sheet.is_left()).count();
        let oldest_first = self.sheets.extract_if(.., |sheet| sheet.is_left());
        let excess = oldest_first.take(stranded.saturating_sub(MOST_STRANDED));
        excess.for_each(drop);
    }

    fn with_store<T>(
        &mut self,
        access: Access,
        job: impl FnOnce(&mut Store) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut store = match self.writable.take() {
            Some(store) => store,
            None if access == Access::Read => return job(&mut Store::open(&self.path, access)?),
            None => {
                let store = Store::open(&self.path, access)?;
                store.read(|db| Ok(self.quota.map_or(Ok(()), |quota| quota.impose(db))?))?;
                store
            }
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
