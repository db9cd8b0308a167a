//! Saving, exporting, and copying to the clipboard.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Purpose;
use crate::{
    app::{
        Action, Arcade, Command, Dialog, Document, Gui, Jobs, Preferences,
        document::Origin,
        jobs::{JobKind, effect},
        platform,
    },
    picture::{Export, ExportError, ExportFormat, key_path},
    scene::{Format, Scene, Tab, link},
};

pub(super) fn on_action(
    action: On<Action>,
    mut commands: Commands,
    mut jobs: ResMut<Jobs>,
    document: Res<Document>,
    arcade: Res<Arcade>,
    preferences: Res<Preferences>,
    gui: Res<Gui>,
) {
    // What is shared from Play is the maze being played.
    let on_screen =
        || if document.setup().tab == Tab::Play { arcade.challenge(&preferences) } else { document.scene().clone() };
    let mut ask = |purpose: Purpose| {
        let origin = document.origin();
        let stem = Path::new(&origin.name).file_stem().unwrap_or_default().to_string_lossy();
        // Windows takes no star in a file's name, and a lesson's title may have one.
        let stem = stem.replace('*', "-star");
        let near = origin.path.as_ref().or(preferences.recent.first()).map(PathBuf::as_path);
        if !jobs.has(JobKind::Asking) {
            platform::ask_for_path(purpose, format!("{stem}.{}", purpose.extension()), near, &mut jobs);
        }
    };
    match &*action {
        Action::Do(Command::Save) if let Some(path) = &document.origin().path => {
            commands.trigger(Action::UsePath(Purpose::Save, path.clone()))
        }
        Action::Do(Command::Save | Command::SaveAs) => ask(Purpose::Save),
        Action::Do(Command::Export(format)) => ask(Purpose::Export(*format)),
        Action::Do(Command::Worksheet) => ask(Purpose::Worksheet),
        Action::UsePath(Purpose::Open, _) => {}
        Action::UsePath(purpose, path) if path.extension().is_none() && path.file_name().is_some() => {
            let path = path.with_extension(purpose.extension());
            // The dialog asked about another name, so nobody has agreed to replace this file.
            let taken = Action::Complain(format!("{} exists. To replace it, give its whole name.", path.display()));
            commands.trigger(if path.exists() { taken } else { Action::UsePath(*purpose, path) });
        }
        Action::UsePath(Purpose::Save, path) => {
            match Format::of(path).map(|format| format.scene_losses(document.scene())) {
                None => commands.trigger(Action::Complain(
                    "Not saved: the name must end in .gridwalk, .txt, .env, .csv or .map.".into(),
                )),
                Some(losses) if losses.is_empty() => save(&document, path.clone(), true, &mut jobs),
                Some(losses) => commands.trigger(Action::Show(Some(Dialog::Lossy(path.clone(), losses)))),
            }
        }
        Action::SaveLossy(path) => save(&document, path.clone(), false, &mut jobs),
        Action::UsePath(purpose, path) => {
            export(on_screen(), *purpose == Purpose::Worksheet, path.clone(), &preferences, &mut jobs)
        }
        Action::Do(Command::Copy) => {
            let scene = on_screen();
            // Text that would lose something is copied as a whole scene, which pastes back too.
            let format = if Format::Text.losses(&scene.level).is_empty() { Format::Text } else { Format::Gridwalk };
            copy("Copied the map as text.", &gui, &mut jobs, move || Ok(format.write(&scene)));
        }
        Action::Do(Command::CopyLink) => {
            match platform::own_address().or(Some(preferences.address.clone())).filter(|address| !address.is_empty()) {
                Some(address) => {
                    let scene = on_screen();
                    copy("Copied the link.", &gui, &mut jobs, move || {
                        link::write(&address, &scene).map_err(|error| format!("No link: {error}."))
                    });
                }
                None => commands.trigger(Action::Show(Some(Dialog::Address(String::new())))),
            }
        }
        _ => {}
    }
}

fn copy(
    done: &'static str,
    gui: &Gui,
    jobs: &mut Jobs,
    text: impl FnOnce() -> Result<String, String> + Send + 'static,
) {
    let context = gui.context.clone();
    jobs.start("Copying…", JobKind::Reading, move |_| match text() {
        Ok(text) => Box::new(move |world| {
            context.copy_text(text);
            world.trigger(Action::Say(done.into()));
        }),
        Err(problem) => effect(Action::Complain(problem)),
    });
}

fn save(document: &Document, path: PathBuf, is_whole: bool, jobs: &mut Jobs) {
    let (scene, receipt) = (document.scene().clone(), document.receipt(Origin::at(path.clone())));
    jobs.start("Saving…", JobKind::Saving, move |_| {
        let format = Format::of(&path).unwrap_or(Format::Gridwalk);
        if let Err(error) = platform::deliver(&path, format.write(&scene).as_bytes()) {
            return effect(Action::Complain(format!(
                "{} was not saved: {error}. Your work is still here.",
                path.display()
            )));
        }
        Box::new(move |world| {
            if is_whole {
                receipt(&mut world.resource_mut());
            }
            world.trigger(Action::Say(format!("Saved {}", path.display())));
            if !platform::IS_BROWSER {
                world.trigger(Action::Prefer(world.resource::<Preferences>().with_recent(path).into()));
            }
        })
    });
}

fn export(scene: Scene, is_worksheet: bool, path: PathBuf, preferences: &Preferences, jobs: &mut Jobs) {
    let theme = preferences.theme;
    jobs.start("Exporting…", JobKind::Reading, move |progress| {
        let write = || {
            let format = ExportFormat::of(&path)?;
            // A still picture shows the step on screen, once there is one. The rest show the whole search.
            let is_still = !is_worksheet && matches!(format, ExportFormat::Png | ExportFormat::Svg);
            let step =
                Some(scene.setup.step).filter(|&step| is_still && (1..crate::app::explore::Clock::END).contains(&step));
            let export = Export { scene: &scene, theme, step };
            if is_worksheet {
                let [blank, key] = export.worksheet(format)?;
                platform::deliver(&path, &blank).and_then(|()| platform::deliver(&key_path(&path), &key))?;
                return Ok(format!("Exported {} and its key", path.display()));
            }
            platform::deliver(&path, &export.render(format, progress)?)?;
            Ok::<_, ExportError>(format!("Exported {}", path.display()))
        };
        effect(write().map_or_else(|error| Action::Complain(format!("Not exported: {error}.")), Action::Say))
    });
}
