//! The panels round the map. They read state and send actions.

mod dialogs;
mod help;
mod menus;
mod notices;
mod style;
mod toolbox;
pub(super) mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Panel, ScrollArea, Ui};
pub use dialogs::Dialog;
use notices::Notice;
pub(super) use style::{bold, icon, paint, position, rectangle, tint};
pub(super) use toolbox::{drawing_tools, generator};

use super::{
    Action, Actions, Command, Drafts, GridCell, Gui, Jobs, MapView, Pace, Quiz, Sandbox, Wakefulness,
    explore::{controls, inspector, transport},
    files::Answer,
    input::Pointer,
    lessons,
    map::{Stage, overlay},
    play, race,
    tools::Tools,
    units,
};
use crate::{
    picture::Palette,
    plugin::{Agent, AgentState, NavMap},
    scene::{Setup, Tab},
};

/// Narrower than this many points, the details and then the controls fold away.
const ROOM_FOR_DETAILS: f32 = 860.0;
const ROOM_FOR_CONTROLS: f32 = 600.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Interface>().add_observer(on_action).add_systems(PreUpdate, notices::expire);
}

#[derive(Resource, Default)]
pub struct Interface {
    pub dialog: Option<Dialog>,
    pub is_presenting: bool,
    /// Whether the user has turned each panel to the opposite of what the window's width suggests.
    flips_controls: bool,
    flips_details: bool,
    notices: Vec<Notice>,
}

impl Interface {
    /// What the user is being told.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.iter().map(|notice| notice.text.as_str())
    }
}

fn on_action(action: On<Action>, mut interface: ResMut<Interface>) {
    match &*action {
        Action::Show(dialog) => interface.dialog = dialog.clone(),
        Action::Say(text) | Action::Complain(text) => {
            Notice::post(&mut interface.notices, text, matches!(*action, Action::Complain(_)))
        }
        Action::Do(Command::Help) => interface.dialog = interface.dialog.is_none().then_some(Dialog::Help),
        Action::Do(Command::Resize) => interface.dialog = Some(Dialog::Resize(None)),
        Action::Do(Command::Cancel) if interface.dialog.is_some() => interface.dialog = None,
        Action::Do(Command::Cancel) if interface.notices.iter().any(|notice| notice.is_problem) => {
            interface.notices.clear()
        }
        Action::Do(command @ (Command::Present | Command::Cancel))
            if interface.is_presenting || *command == Command::Present =>
        {
            interface.is_presenting ^= true;
            (interface.flips_controls, interface.flips_details) = (false, false);
        }
        Action::Do(Command::ToggleControls) => interface.flips_controls ^= true,
        Action::Do(Command::ToggleInspector) => interface.flips_details ^= true,
        _ => {}
    }
}

/// All that a panel may read.
#[derive(SystemParam)]
pub struct Screen<'w, 's> {
    pub(super) stage: Stage<'w>,
    pub(super) view: Res<'w, MapView>,
    pub(super) tools: Res<'w, Tools>,
    pub(super) pointer: Res<'w, Pointer>,
    pub(super) quiz: Res<'w, Quiz>,
    pub(super) answer: Res<'w, Answer>,
    pub(super) sandbox: Res<'w, Sandbox>,
    pub(super) navigation: Option<Res<'w, NavMap>>,
    pub(super) cells: Query<'w, 's, &'static GridCell>,
    pub(super) agents: Query<'w, 's, (&'static Agent, &'static AgentState, &'static Transform)>,
    interface: Res<'w, Interface>,
    drafts: Res<'w, Drafts>,
    jobs: Res<'w, Jobs>,
    actions: Res<'w, Actions>,
}

impl Screen<'_, '_> {
    pub(super) fn send(&self, action: impl Into<Action>) {
        self.actions.send(action);
    }

    pub(super) fn palette(&self) -> &'static Palette {
        self.stage.palette()
    }

    /// Lets widgets change a copy of the setup, and sends it if they did.
    pub(super) fn configure(&self, edit: impl FnOnce(&mut Setup)) {
        let mut setup = self.stage.document.setup().clone();
        edit(&mut setup);
        if setup != *self.stage.document.setup() {
            self.send(Action::Configure(setup.into()));
        }
    }
}

/// Draws every panel. It runs within an egui pass.
pub fn draw(gui: Res<Gui>, mut state: ParamSet<(Screen, ResMut<MapView>)>) {
    let context = &gui.context;
    let screen = state.p0();
    if !style::apply(context, &screen) {
        return;
    }
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let ui = &mut Ui::new(context.clone(), "window".into(), whole);
    let lit = panels(ui, &screen);
    let area = ui.available_rect_before_wrap();
    overlay::show(ui, &screen, lit);
    if screen.stage.tab() == Tab::Play {
        play::panel::card(ui, &screen, area);
    }
    notices::show(ui, &screen, area);
    dialogs::show(context, &screen);

    let mut view = state.p1();
    let (min, window) = (Vec2::new(area.min.x, area.min.y), context.viewport_rect().size());
    let layout = (
        Rect { min, max: min.max(Vec2::new(area.max.x, area.max.y)) },
        Vec2::new(window.x, window.y),
        context.pixels_per_point(),
    );
    if (view.area, view.window, view.pixels_per_point) != layout {
        (view.area, view.window, view.pixels_per_point) = layout;
        context.request_repaint();
    }
}

/// Returns the cell whose entry in a panel is under the pointer.
fn panels(ui: &mut Ui, screen: &Screen) -> Option<crate::grid::Pos> {
    let (tab, interface, width) = (screen.stage.tab(), &screen.interface, ui.available_width());
    let is_shown = |room: f32, is_flipped: bool| (width >= room && !interface.is_presenting) != is_flipped;
    let frame = |across, down| {
        egui::Frame::new().fill(tint(screen.palette().panel)).inner_margin(egui::Margin::symmetric(across, down))
    };
    if !interface.is_presenting {
        Panel::top("menus").frame(frame(8, 5)).show(ui, |ui| menus::bar(ui, screen));
    }
    Panel::bottom("transport").frame(frame(12, 7)).show(ui, |ui| match tab {
        Tab::Play => play::panel::bar(ui, screen),
        Tab::Units => units::panel::bar(ui, screen),
        _ => transport::bar(ui, screen, interface.is_presenting),
    });
    let side = |ui: &mut Ui, panel: Panel, points: f32, fill: &mut dyn FnMut(&mut Ui)| {
        panel.resizable(false).exact_size(points).frame(frame(0, 0)).show(ui, |ui| {
            ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| frame(12, 8).show(ui, fill));
        });
    };
    if is_shown(ROOM_FOR_CONTROLS, interface.flips_controls) {
        side(ui, Panel::left("controls"), 250.0, &mut |ui| match tab {
            Tab::Explore => controls::panel(ui, screen),
            Tab::Race => race::panel(ui, screen),
            Tab::Units => units::panel::controls(ui, screen),
            Tab::Play => play::panel::controls(ui, screen),
            Tab::Lessons => lessons::panel(ui, screen),
        });
    }
    let mut lit = None;
    match tab {
        Tab::Explore | Tab::Lessons if is_shown(ROOM_FOR_DETAILS, interface.flips_details) => {
            side(ui, Panel::right("details"), 268.0, &mut |ui| lit = inspector::panel(ui, screen));
        }
        Tab::Units if is_shown(ROOM_FOR_DETAILS, interface.flips_details) => {
            side(ui, Panel::right("details"), 250.0, &mut |ui| units::panel::details(ui, screen));
        }
        Tab::Race if is_shown(ROOM_FOR_CONTROLS, interface.flips_details) => {
            Panel::bottom("results")
                .resizable(false)
                .exact_size(142.0)
                .frame(frame(12, 8))
                .show(ui, |ui| race::results(ui, screen));
        }
        _ => {}
    }
    lit
}
