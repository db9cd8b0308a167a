//! Opening, saving, recovering and sharing.

use std::fs;

use bevy::prelude::*;
use bevy_egui::egui::Event;
use gridwalk::{
    app::{Action, Command, Document, Drafts, Preferences, Purpose, Source},
    picture::{ExportFormat, Theme},
    scene::Tab,
};

use crate::harness::Harness;

impl Harness {
    fn use_path(&mut self, purpose: Purpose, name: &str) {
        self.send(Action::UsePath(purpose, self.path(name)));
    }

    fn title(&self) -> String {
        self.get::<Document>().title()
    }

    /// Ends the program without any chance to tidy up, and starts it again.
    fn crash(self) -> Self {
        let folder = self.folder.clone();
        drop(self);
        Self::in_folder(folder)
    }
}

#[test]
fn a_scene_reopens_in_its_tab_at_its_step() {
    let mut harness = Harness::showing("S...G");
    harness.click([2, 0]);
    assert_eq!(harness.title(), "Pasted map • – gridwalk");
    [Command::ToggleHeat.into(), Command::GoTo(Tab::Race).into(), Action::Seek(1)]
        .into_iter()
        .for_each(|action| harness.send(action));
    harness.use_path(Purpose::Save, "work");
    assert_eq!(harness.title(), "work.gridwalk – gridwalk");
    let saved = harness.get::<Document>().scene().clone();

    let mut harness = harness.crash();
    assert_eq!(
        (harness.title().as_str(), &harness.get::<Preferences>().recent[..]),
        ("Untitled – gridwalk", &[harness.path("work.gridwalk")][..])
    );
    harness.use_path(Purpose::Open, "work.gridwalk");
    assert_eq!((harness.get::<Document>().scene(), saved.setup.step), (&saved, 1));
}

#[test]
fn undoing_across_an_open_also_goes_back_to_the_right_file() {
    let mut harness = Harness::showing("S.G");
    harness.use_path(Purpose::Save, "one.gridwalk");
    harness.send(Action::Open(Source::pasted("S....G"), default()));
    harness.use_path(Purpose::Save, "two.gridwalk");
    let two = fs::read(harness.path("two.gridwalk")).unwrap();
    harness.send(Command::Undo);
    harness.click([1, 0]);
    harness.send(Command::Save);
    assert!(fs::read_to_string(harness.path("one.gridwalk")).unwrap().contains(".#."));
    assert_eq!(fs::read(harness.path("two.gridwalk")).unwrap(), two);
}

#[test]
fn unsaved_work_in_two_windows_survives_a_crash_of_both() {
    let mut one = Harness::showing("S.G");
    one.click([1, 0]);
    let mut other = Harness::in_folder(one.folder.clone());
    assert_eq!(other.title(), "Untitled – gridwalk");
    other.send(Action::Open(Source::pasted("S..G"), default()));
    other.click([1, 0]);
    drop(one);
    let first = other.crash();
    let second = Harness::in_folder(first.folder.clone());
    let mut maps = [first.map(), second.map()];
    maps.sort();
    assert_eq!(maps, ["S#.G\n", "S#G\n"]);
    assert!(first.title().contains('•') && second.get::<Drafts>().recoverable().count() == 0);
}

#[test]
fn closing_in_mid_stroke_keeps_the_stroke() {
    let mut harness = Harness::showing("S.G");
    let press = Event::PointerButton {
        pos: harness.point_of([1, 0]),
        button: bevy_egui::egui::PointerButton::Primary,
        pressed: true,
        modifiers: default(),
    };
    harness.app.world_mut().write_message(AppExit::Success);
    harness.frame_with([press]);
    assert_eq!(harness.crash().map(), "S#G\n");
}

#[test]
fn opening_a_link_sets_unsaved_work_aside() {
    let mut harness = Harness::new();
    harness.send(Command::CopyLink);
    harness.frame_with([Event::Text("example.org/walk".into())]);
    harness.frames(1);
    harness.click_on("Copy link");
    let (link, welcome) = (harness.clipboard.clone(), harness.map());
    assert!(link.starts_with("https://example.org/walk#v1."), "{link}");
    harness.click([3, 3]);
    let edited = harness.map();
    harness.frame_with([Event::Paste(link)]);
    harness.settle();
    assert_eq!(harness.map(), welcome);

    let mut harness = harness.crash();
    let aside = harness.get::<Drafts>().recoverable().map(str::to_owned).collect::<Vec<_>>();
    assert_eq!((harness.map(), aside.len()), (welcome, 1));
    harness.send(Action::Recover(aside[0].clone()));
    assert_eq!(harness.map(), edited);
}

#[test]
fn a_failed_open_or_save_loses_nothing() {
    let mut harness = Harness::showing("S.G");
    harness.click([1, 0]);
    harness.send(Action::Open(Source::pasted("S?G"), default()));
    assert!(harness.shows("line 1, column 2"));
    harness.use_path(Purpose::Save, "missing/work.gridwalk");
    assert!(harness.shows("was not saved"));
    assert_eq!((harness.map().as_str(), harness.title().contains('•')), ("S#G\n", true));
}

#[test]
fn the_window_asks_what_a_file_leaves_open_and_before_a_loss() {
    let mut harness = Harness::showing("0,7\n0,0");
    harness.click_on("Walls");
    assert_eq!(harness.map(), ".#\n..\n");
    let layer = r#"<layer name="Trees" width="2" height="1"><data encoding="csv">4,0</data></layer>"#;
    harness.send(Action::Open(Source::pasted(&format!(r#"<map width="2" height="1">{layer}</map>"#)), default()));
    ["Trees", "Open"].into_iter().for_each(|label| harness.click_on(label));
    assert_eq!(harness.map(), "#.\n");

    harness.right_click([1, 0]);
    harness.use_path(Purpose::Save, "walls.csv");
    assert!(harness.shows("would lose the start") && !harness.path("walls.csv").exists());
    harness.click_on("Save without");
    assert_eq!(
        (fs::read_to_string(harness.path("walls.csv")).unwrap().as_str(), harness.title().contains('•')),
        ("1,0\n", true)
    );
}

#[test]
fn an_answer_is_graded_against_the_open_maze() {
    let mut harness = Harness::showing("S9G\n...");
    harness.send(Action::Open(Source::pasted("S>G\n..."), default()));
    assert!(harness.shows("This answer: valid but costs 6 too much"));
}

#[test]
fn copying_exporting_and_preferences() {
    let mut harness = Harness::showing("S5G");
    harness.send(Command::Copy);
    assert_eq!(harness.clipboard, "S5G\n");
    harness.use_path(Purpose::Export(ExportFormat::Gif), "search");
    harness.use_path(Purpose::Worksheet, "sheet.png");
    assert!(["search.gif", "sheet.png", "sheet-key.png"].iter().all(|name| image::open(harness.path(name)).is_ok()));
    harness.send(Command::NextTheme);
    assert_eq!(harness.crash().get::<Preferences>().theme, Theme::Dark);
}
