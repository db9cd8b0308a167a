//! The desktop: a folder of the user's, and the system's file dialogs.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use bevy::{ecs::system::NonSendMarker, prelude::*, winit::WINIT_WINDOWS};
use etcetera::BaseStrategy;

use crate::{
    app::{Action, Dialog, Jobs, Purpose, jobs::effect},
    picture::app_icon,
    scene::{Format, save_bytes},
};

pub const IS_BROWSER: bool = false;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (set_icon.run_if(on_message::<bevy::window::WindowCreated>), open_dropped_files));
}

/// Small named texts that outlast the program: preferences and drafts.
#[derive(Resource, Clone)]
pub struct Store(PathBuf);

/// A claim on a name. The system lets go of it when the program ends, however it ends.
pub struct Claim {
    _lock: File,
}

impl Store {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn of_user() -> io::Result<Self> {
        Ok(Self(
            etcetera::base_strategy::choose_native_strategy().map_err(io::Error::other)?.data_dir().join("gridwalk"),
        ))
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(name)).ok()
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        save_bytes(&self.0.join(name), text.as_bytes())
    }

    pub fn remove(&self, name: &str) {
        _ = fs::remove_file(self.0.join(name));
    }

    pub fn names(&self) -> Vec<String> {
        fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .collect()
    }

    /// Claims a name, unless another window has.
    pub fn claim(&self, name: &str) -> Option<Claim> {
        let file = fs::create_dir_all(&self.0).and_then(|()| File::create(self.0.join(name))).ok()?;
        // Where the file system has no locks, every claim succeeds.
        (!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(Claim { _lock: file })
    }
}

/// Asks where to read or write, and answers with [`Action::UsePath`].
pub(in crate::app) fn ask_for_path(purpose: Purpose, name: String, near: Option<&Path>, jobs: &mut Jobs) {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(purpose.title());
    if let Some(folder) = near.and_then(Path::parent) {
        dialog = dialog.set_directory(folder);
    }
    let readable =
        ["gridwalk", "txt", "env", "out", "csv", "tsv", "json", "map", "tmx", "png", "gif", "bmp", "jpg", "jpeg"];
    dialog = match purpose {
        Purpose::Open => dialog.add_filter("Maps, levels and pictures", &readable).add_filter("All files", &["*"]),
        Purpose::Save => {
            Format::EXTENSIONS.iter().fold(dialog, |dialog, (_, extension)| dialog.add_filter(*extension, &[extension]))
        }
        Purpose::Worksheet => dialog.add_filter("Pictures", &["svg", "png"]),
        Purpose::Export(format) => dialog.add_filter(format.to_string(), &[format]),
    };
    let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = if purpose == Purpose::Open {
        Box::pin(dialog.pick_file())
    } else {
        Box::pin(dialog.set_file_name(&name).save_file())
    };
    let began = std::time::Instant::now();
    jobs.await_answer(async move {
        match answer.await {
            Some(file) => effect(Action::UsePath(purpose, file.path().into())),
            // Nobody cancels this fast: the system has no file dialog, so ask in our own window.
            None if began.elapsed().as_millis() < 400 => effect(Action::Show(Some(Dialog::Path(purpose, name)))),
            None => Box::new(|_: &mut World| {}),
        }
    });
}

pub(in crate::app) fn deliver(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save_bytes(path, bytes)
}

/// The address that links should name, if the platform knows it.
pub(in crate::app) fn own_address() -> Option<String> {
    None
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, actions: Res<crate::app::Actions>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            actions.send(Action::UsePath(Purpose::Open, path_buf.clone()));
        }
    }
}

fn set_icon(_on_main_thread: NonSendMarker) {
    let icon = image::DynamicImage::from(app_icon()).into_rgba8();
    let icon = winit::window::Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok();
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
