//! Runs the app under `MinimalPlugins`, with egui but no renderer.

use std::{path::Path, sync::Arc, time::Duration};

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton};
use gridwalk::{
    Level, Pos,
    app::{self, Action, Actions, ActiveSearch, Document, Drafts, Gui, Interface, Jobs, MapView, Source, Store},
    scene::Setup,
    teach::status_line,
};
use tempfile::TempDir;

pub struct Harness {
    pub app: App,
    /// Holds the store, and any files that a test writes.
    pub folder: Arc<TempDir>,
    pub window: egui::Vec2,
    pub clipboard: String,
    /// Every piece of text that the last frame drew, and where.
    texts: Vec<(String, egui::Pos2)>,
}

impl Harness {
    pub fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap().into())
    }

    /// Another window of the same user.
    pub fn in_folder(folder: Arc<TempDir>) -> Self {
        let mut app = App::new();
        app.insert_resource(Store::at(folder.path().join("store"))).add_plugins((MinimalPlugins, app::plugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
        app.edit_schedule(Update, |update| {
            _ = update.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() })
        });
        let mut harness =
            Self { app, folder, window: egui::vec2(1280.0, 720.0), clipboard: String::new(), texts: Vec::new() };
        harness.get::<Drafts>().resumption().into_iter().for_each(|resume| harness.get::<Actions>().send(resume));
        harness.frames(3);
        harness.settle();
        harness
    }

    pub fn showing(map: &str) -> Self {
        let mut harness = Self::new();
        harness.send(Action::Open(Source::pasted(map), default()));
        harness
    }

    pub fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    pub fn level(&self) -> &Level {
        self.get::<Document>().level()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    pub fn frame_with(&mut self, events: impl IntoIterator<Item = Event>) {
        self.app.world_mut().resource_mut::<Gui>().events = events.into_iter().collect();
        self.app.update();
        let mut gui = self.app.world_mut().resource_mut::<Gui>();
        let (context, screen_rect) =
            (gui.context.clone(), Some(egui::Rect::from_min_size(egui::Pos2::ZERO, self.window)));
        context.begin_pass(egui::RawInput { screen_rect, events: std::mem::take(&mut gui.events), ..default() });
        self.app.world_mut().run_system_cached(app::draw).unwrap();
        let mut output = context.end_pass();
        output.textures_delta.clear();
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect().center())),
            _ => None,
        });
        self.texts = texts.collect();
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame_with([]));
    }

    /// Runs frames until the jobs are done and the search has caught up.
    pub fn settle(&mut self) {
        let mut calm_frames = 0;
        for _ in 0..20_000 {
            self.frames(1);
            let search = self.get::<ActiveSearch>();
            let is_calm = self.get::<Jobs>().is_empty()
                && self.get::<Actions>().is_empty()
                && search.is_current
                && search.last_step().is_some();
            calm_frames = if is_calm { calm_frames + 1 } else { 0 };
            match calm_frames {
                2 => return,
                0 => std::thread::sleep(Duration::from_millis(1)),
                _ => {}
            }
        }
        panic!("the app never settles");
    }

    pub fn send(&mut self, action: impl Into<Action>) {
        self.get::<Actions>().send(action);
        self.settle();
    }

    pub fn configure(&mut self, edit: impl FnOnce(&mut Setup)) {
        let mut setup = self.get::<Document>().setup().clone();
        edit(&mut setup);
        self.send(Action::Configure(setup.into()));
    }

    pub fn press(&mut self, key: Key) {
        self.frame_with([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }));
        self.settle();
    }

    pub fn point_of(&self, cell: impl Into<Pos>) -> egui::Pos2 {
        self.get::<MapView>().viewports().next().unwrap().middle_of(cell.into()).to_array().into()
    }

    /// Presses at the first point, jumps through the others and lets go.
    pub fn drag_through(&mut self, button: PointerButton, points: &[egui::Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.frame_with([Event::PointerMoved(points[0])]);
        self.frame_with([event(points[0], true)]);
        points[1..].iter().for_each(|&point| self.frame_with([Event::PointerMoved(point)]));
        self.frame_with([event(points[points.len() - 1], false)]);
        self.settle();
    }

    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.drag_through(PointerButton::Primary, &[self.point_of(from), self.point_of(to)]);
    }

    pub fn click(&mut self, cell: [i32; 2]) {
        self.drag(cell, cell);
    }

    pub fn right_click(&mut self, cell: [i32; 2]) {
        self.drag_through(PointerButton::Secondary, &[self.point_of(cell)]);
    }

    #[track_caller]
    pub fn click_on(&mut self, label: &str) {
        let point = self
            .texts
            .iter()
            .rfind(|(text, _)| text == label)
            .unwrap_or_else(|| panic!("no {label:?} in {:?}", self.texts))
            .1;
        self.drag_through(PointerButton::Primary, &[point]);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
            || self.get::<Interface>().notices().any(|text| text.contains(words))
    }

    pub fn status(&self) -> String {
        status_line(&self.get::<ActiveSearch>().lanes[0].replay, &self.level().grid)
    }

    /// The map as text.
    pub fn map(&self) -> String {
        gridwalk::scene::Format::Text.write(self.get::<Document>().scene())
    }
}
