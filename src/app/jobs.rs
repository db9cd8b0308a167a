//! Work that would not fit in a frame. It runs on another thread, shows progress and can be cancelled.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, IoTaskPool, Task, futures::check_ready},
};

use super::{Action, Pace, Wakefulness};
use crate::Progress;

/// What a finished job does to the app.
pub(super) type Effect = Box<dyn FnOnce(&mut World) + Send>;

pub(super) fn effect(action: Action) -> Effect {
    Box::new(|world| world.trigger(action))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JobKind {
    /// It will replace the map, so editing waits for it. A newer one cancels it.
    Replacing,
    /// It only reads.
    Reading,
    /// It builds a table that something on screen waits for.
    Preparing,
    /// It cannot be called back.
    Saving,
    /// Like `Saving`, but the user did not ask for it, so it is not shown.
    Drafting,
    /// It waits for the user, in a window of the system's.
    Asking,
}

impl JobKind {
    fn is_write(self) -> bool {
        matches!(self, Self::Saving | Self::Drafting)
    }
}

pub(super) struct Job {
    pub label: &'static str,
    pub kind: JobKind,
    pub progress: Arc<Progress>,
    pub began: web_time::Instant,
    task: Task<Effect>,
}

#[derive(Resource, Default)]
pub struct Jobs(Vec<Job>);

impl Jobs {
    pub(super) fn start(
        &mut self,
        label: &'static str,
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Effect + Send + 'static,
    ) {
        if kind == JobKind::Replacing {
            self.cancel(|other| other == kind);
        }
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let work = async move { work(&shared) };
        // Saving must not queue behind a long job that was abandoned.
        let task =
            if kind.is_write() { IoTaskPool::get().spawn(work) } else { AsyncComputeTaskPool::get().spawn(work) };
        self.0.push(Job { label, kind, progress, began: web_time::Instant::now(), task });
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn await_answer(&mut self, answer: impl Future<Output = Effect> + Send + 'static) {
        let (label, task) = ("Choose a file…", IoTaskPool::get().spawn(answer));
        self.0.push(Job { label, kind: JobKind::Asking, progress: default(), began: web_time::Instant::now(), task });
    }

    pub(super) fn cancel(&mut self, is_unwanted: impl Fn(JobKind) -> bool) {
        self.0.extract_if(.., |job| is_unwanted(job.kind)).for_each(|job| job.progress.cancel());
    }

    /// Waits for the files that are being written, as the program ends.
    pub(super) fn finish_saving(world: &mut World) {
        let jobs = std::mem::take(&mut world.resource_mut::<Self>().0);
        jobs.into_iter().filter(|job| job.kind.is_write()).for_each(|job| bevy::tasks::block_on(job.task)(world));
    }

    pub(super) fn has(&self, kind: JobKind) -> bool {
        self.0.iter().any(|job| job.kind == kind)
    }

    pub(super) fn running(&self) -> &[Job] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(super) fn finish(world: &mut World) {
    let mut effects = Vec::new();
    world
        .resource_mut::<Jobs>()
        .0
        .retain_mut(|job| check_ready(&mut job.task).map(|effect| effects.push(effect)).is_none());
    for effect in effects {
        effect(world);
        world.flush();
    }
    let wanted = world.resource::<Jobs>().0.iter().map(|job| {
        // A quick job should land at once, and a long one needs the processor more than its bar does.
        if job.began.elapsed().as_secs_f32() < 0.15 { Wakefulness::Awake } else { Wakefulness::Dozing }
    });
    let wanted = wanted.max().unwrap_or_default();
    world.resource_mut::<Pace>().at_least(wanted);
}
