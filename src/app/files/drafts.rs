//! Unsaved work is always stored as a draft, so that it survives a crash or a closed window.
//!
//! Each window claims its own draft. At the next start the newest unclaimed one comes back. Work
//! that is replaced by opening something else is *set aside*: it waits in the File menu.

use std::{io, path::PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use web_time::{Instant, UNIX_EPOCH};

use super::open::replace_scene;
use crate::{
    app::{
        Action, Document, Jobs, Pace, Store, Wakefulness,
        document::{Origin, SMALL_MAP},
        input::Pointer,
        jobs::{JobKind, effect},
        platform::Claim,
    },
    scene::{self, Format, Scene, Setup},
};

pub(super) fn plugin(app: &mut App) {
    let store = app.world().resource::<Store>();
    let id = new_id();
    let mut drafts = Drafts {
        claim: store.claim(&claim_name(&id)),
        id,
        stored: None,
        writes: 0,
        adopted: Vec::new(),
        others: Vec::new(),
        changed: None,
    };
    drafts.list(store);
    app.insert_resource(drafts)
        .add_observer(on_action)
        .add_systems(Last, keep_at_exit.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems));
}

/// What is stored beside a draft's scene.
#[derive(Clone, Serialize, Deserialize)]
pub struct About {
    pub id: String,
    pub name: String,
    path: Option<PathBuf>,
    is_set_aside: bool,
    /// Since 1970.
    milliseconds: u64,
}

impl About {
    fn of(document: &Document, id: String, is_set_aside: bool) -> Self {
        let Origin { name, path, .. } = document.origin().clone();
        Self { id, name, path: path.filter(|path| path.to_str().is_some()), is_set_aside, milliseconds: now() }
    }

    pub fn age(&self) -> String {
        match now().saturating_sub(self.milliseconds) / 60_000 {
            0 => "just now".into(),
            minutes @ ..120 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        }
    }

    fn write(&self, scene: &Scene, store: &Store) -> io::Result<()> {
        store.write(&format!("{}.gridwalk", self.id), &Format::Gridwalk.write(scene))?;
        store.write(&format!("{}.json", self.id), &serde_json::to_string(self)?)
    }
}

fn now() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

fn new_id() -> String {
    use std::hash::BuildHasher;
    format!("draft-{:016x}", std::hash::RandomState::new().hash_one(UNIX_EPOCH.elapsed().ok()))
}

fn claim_name(id: &str) -> String {
    format!("{id}.lock")
}

fn discard(id: &str, store: &Store) {
    for extension in ["json", "gridwalk"] {
        store.remove(&format!("{id}.{extension}"));
    }
}

#[derive(Resource)]
pub struct Drafts {
    id: String,
    claim: Option<Claim>,
    /// The edition and setup that this window's draft holds, if it has one.
    stored: Option<(u64, Setup)>,
    /// Writes under way. Nothing is removed or overwritten meanwhile.
    writes: u32,
    /// Drafts that were taken over, to remove once their work is safe again.
    adopted: Vec<(String, Claim)>,
    /// The drafts that no window has open, newest first.
    pub(in crate::app) others: Vec<About>,
    changed: Option<(u64, Instant)>,
}

impl Drafts {
    fn list(&mut self, store: &Store) {
        let abouts = store.names().into_iter().filter(|name| name.starts_with("draft-") && name.ends_with(".json"));
        let abouts = abouts.filter_map(|name| {
            serde_json::from_str::<About>(&store.read(&name)?).ok().filter(|about| name == format!("{}.json", about.id))
        });
        let is_ours = |id: &String| *id == self.id || self.adopted.iter().any(|(adopted, _)| adopted == id);
        self.others =
            abouts.filter(|about| !is_ours(&about.id) && store.claim(&claim_name(&about.id)).is_some()).collect();
        self.others.sort_by_key(|about| std::cmp::Reverse(about.milliseconds));
    }

    /// The names of the drafts that can be recovered, newest first.
    pub fn recoverable(&self) -> impl Iterator<Item = &str> {
        self.others.iter().map(|about| about.id.as_str())
    }

    /// The action that brings back what was open when a window last closed.
    pub fn resumption(&self) -> Option<Action> {
        self.others.iter().find(|about| !about.is_set_aside).map(|about| Action::Recover(about.id.clone()))
    }

    fn store_in_background(&mut self, about: About, scene: Scene, store: Store, jobs: &mut Jobs) {
        self.writes += 1;
        jobs.start("Keeping a draft…", JobKind::Drafting, move |_| {
            let result = about.write(&scene, &store);
            Box::new(move |world| {
                let mut drafts = world.resource_mut::<Drafts>();
                drafts.writes -= 1;
                match result {
                    Ok(()) if about.is_set_aside => drafts.list(&store),
                    Ok(()) => drafts.release_adopted(&store),
                    Err(error) => world.trigger(Action::Complain(format!(
                        "Your unsaved work has no backup: {error}. Save it to a file."
                    ))),
                }
            })
        });
    }

    fn release_adopted(&mut self, store: &Store) {
        for (id, _claim) in self.adopted.drain(..) {
            discard(&id, store);
            store.remove(&claim_name(&id));
        }
    }

    pub(super) fn set_aside(world: &mut World) {
        let document = world.resource::<Document>();
        if document.has_unsaved_work() {
            let (about, scene, store) =
                (About::of(document, new_id(), true), document.scene().clone(), world.resource::<Store>().clone());
            world.resource_scope(|world, mut drafts: Mut<Drafts>| {
                drafts.store_in_background(about, scene, store, &mut world.resource_mut())
            });
            world.trigger(Action::Say("Your unsaved work is kept in File › Unsaved work.".into()));
        }
    }
}

pub fn keep_draft(
    mut drafts: ResMut<Drafts>,
    mut jobs: ResMut<Jobs>,
    mut pace: ResMut<Pace>,
    document: Res<Document>,
    store: Res<Store>,
    pointer: Res<Pointer>,
) {
    let edition = document.history().edition();
    // A search that is only playing is no reason to write.
    let state = document.has_unsaved_work().then(|| (edition, Setup { step: 0, ..document.setup().clone() }));
    if state == drafts.stored {
        return;
    }
    pace.at_least(Wakefulness::Dozing);
    let since = drafts.changed.filter(|&(seen, _)| seen == edition).map_or_else(Instant::now, |(_, since)| since);
    drafts.changed = Some((edition, since));
    let is_in_flux =
        pointer.drag.is_some() || (document.level().grid.size().area() > SMALL_MAP && since.elapsed().as_secs() < 1);
    if is_in_flux || drafts.writes > 0 {
        return;
    } else if state.is_some() {
        let about = About::of(&document, drafts.id.clone(), false);
        drafts.store_in_background(about, document.scene().clone(), store.clone(), &mut jobs);
    } else {
        discard(&drafts.id, &store);
    }
    drafts.stored = state;
}

fn keep_at_exit(world: &mut World) {
    Jobs::finish_saving(world);
    let store = world.resource::<Store>().clone();
    let (document, id) = (world.resource::<Document>(), world.resource::<Drafts>().id.clone());
    let kept =
        document.has_unsaved_work().then(|| About::of(document, id.clone(), false).write(document.scene(), &store));
    let mut drafts = world.resource_mut::<Drafts>();
    match kept {
        Some(Err(error)) => return eprintln!("gridwalk: your unsaved work could not be kept: {error}"),
        Some(Ok(())) => {}
        None => discard(&id, &store),
    }
    drafts.release_adopted(&store);
    drafts.claim = None;
    store.remove(&claim_name(&id));
}

fn on_action(
    action: On<Action>,
    mut commands: Commands,
    mut drafts: ResMut<Drafts>,
    mut jobs: ResMut<Jobs>,
    store: Res<Store>,
) {
    let (Action::Recover(id) | Action::Discard(id)) = &*action else { return };
    let about = drafts.others.iter().find(|about| about.id == *id).cloned();
    match about.zip(store.claim(&claim_name(id))) {
        None => commands.trigger(Action::Say("That work is open in another window.".into())),
        Some((about, claim)) if matches!(*action, Action::Recover(_)) => {
            let store = store.clone();
            jobs.start("Recovering…", JobKind::Replacing, move |_| {
                let text = store.read(&format!("{}.gridwalk", about.id)).unwrap_or_default();
                match scene::read(text.as_bytes(), &default()) {
                    Err(error) => effect(Action::Complain(format!(
                        "Your unsaved work on {} could not be read: {error}",
                        about.name
                    ))),
                    Ok(loaded) => Box::new(move |world| {
                        let mut origin = Origin::named(&about.name).unsaved();
                        origin.path = about.path;
                        replace_scene(world, loaded.scene, origin);
                        let mut drafts = world.resource_mut::<Drafts>();
                        drafts.adopted.push((about.id, claim));
                        drafts.list(&store);
                        world.trigger(Action::Say("Your unsaved work is back.".into()));
                    }),
                }
            });
        }
        Some(_) => {
            discard(id, &store);
            store.remove(&claim_name(id));
            drafts.list(&store);
        }
    }
}
