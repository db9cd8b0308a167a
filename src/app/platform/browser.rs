//! A browser: local storage, downloads and the page's address, through `web/host.js`.

use std::{io, path::Path};

use bevy::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::{
    Action, Actions, Document, Jobs, Purpose, Source, explore::transport::status, jobs::JobKind, map::Stage,
};

pub const IS_BROWSER: bool = true;

#[wasm_bindgen(js_namespace = gridwalkHost)]
extern "C" {
    fn read(name: &str) -> Option<String>;
    fn write(name: &str, text: &str) -> bool;
    fn remove(name: &str);
    fn names() -> Vec<String>;
    fn claim(name: &str) -> bool;
    fn release(name: &str);
    fn address() -> String;
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    #[wasm_bindgen(js_name = nextName)]
    fn next_name() -> Option<String>;
    #[wasm_bindgen(js_name = takeBytes)]
    fn take_bytes() -> Vec<u8>;
    fn announce(title: &str, status: &str);
    pub fn fail(message: &str);
}

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open_arrivals)
        .add_systems(Last, |stage: Stage, document: Res<Document>| announce(&document.title(), &status(&stage)));
}

/// Small named texts that outlast the page: preferences and drafts.
#[derive(Resource, Clone)]
pub struct Store;

/// A claim on a name. The browser lets go of it when the tab closes.
pub struct Claim(String);

impl Drop for Claim {
    fn drop(&mut self) {
        release(&self.0);
    }
}

impl Store {
    pub fn of_user() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        read(name)
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        write(name, text).then_some(()).ok_or_else(|| io::Error::other("the browser's storage is full or switched off"))
    }

    pub fn remove(&self, name: &str) {
        remove(name);
    }

    pub fn names(&self) -> Vec<String> {
        names()
    }

    /// Claims a name, unless another tab has.
    pub fn claim(&self, name: &str) -> Option<Claim> {
        claim(name).then(|| Claim(name.into()))
    }
}

/// A browser chooses where downloads go, so a name is all that a file needs.
pub(in crate::app) fn ask_for_path(purpose: Purpose, name: String, _near: Option<&Path>, jobs: &mut Jobs) {
    match purpose {
        Purpose::Open => pick_file(),
        _ => jobs.start("Saving…", JobKind::Saving, move |_| {
            crate::app::jobs::effect(Action::UsePath(purpose, name.into()))
        }),
    }
}

pub(in crate::app) fn deliver(path: &Path, bytes: &[u8]) -> io::Result<()> {
    download(&path.to_string_lossy(), bytes);
    Ok(())
}

/// The address that links should name.
pub(in crate::app) fn own_address() -> Option<String> {
    Some(address())
}

/// Opens the files that were picked or dropped, and links in the address bar.
fn open_arrivals(actions: Res<Actions>, jobs: Res<Jobs>) {
    // A draft that is being restored must get in first, to be set aside and not lost.
    if let Some(name) = next_name().filter(|_| jobs.is_empty()) {
        actions.send(Action::Open(Source::Bytes { name, bytes: take_bytes().into() }, default()));
    }
}
