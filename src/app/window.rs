//! The real window: starting it, and sleeping while nothing moves.

use std::time::Duration;

use anyhow::Context;
use bevy::{
    camera::ScalingMode,
    prelude::*,
    window::{RequestRedraw, WindowMode, WindowResizeConstraints},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiClipboard, EguiPlugin, EguiPrimaryContextPass};

use super::{
    Action, Actions, Command, Document, Drafts, Frame, Interface, Pace, Preferences, Source, Store, Wakefulness,
    document, files, jobs::Effect, map::sprite_color, platform,
};
use crate::cli::Opening;

/// Opens the window, and returns when it closes.
pub fn run(opening: Opening) -> anyhow::Result<()> {
    // A file that cannot be read is reported as every subcommand would, before any window opens.
    let mut welcome = document::welcome();
    let launch: Option<Effect> = match &opening.file {
        Some(path) => {
            let source = Source::Launch(path.clone(), opening.clone().into());
            Some(
                files::load(source, &opening.read_options(), welcome.clone())
                    .with_context(|| path.display().to_string())?,
            )
        }
        None => opening.apply(&mut welcome).map(|()| None)?,
    };
    explain_failures();
    let mut app = windowed(Store::of_user().context("there is no home folder to keep preferences in")?);
    let world = app.world_mut();
    match (launch, world.resource::<Drafts>().resumption()) {
        (Some(open), _) => open(world),
        (None, Some(resume)) => world.resource::<Actions>().send(resume),
        (None, None) => world.resource_mut::<Document>().open(welcome, document::Origin::named("Untitled")),
    }
    world.resource_mut::<Document>().forget_history();
    anyhow::ensure!(app.run().is_success(), "the window closed on an error");
    Ok(())
}

/// The app in a real window, ready to run.
pub fn windowed(store: Store) -> App {
    let window = Window {
        title: "gridwalk".into(),
        name: Some("gridwalk".into()),
        resize_constraints: WindowResizeConstraints { min_width: 1.0, min_height: 1.0, ..default() },
        canvas: Some("#gridwalk".into()),
        fit_canvas_to_parent: true,
        // Otherwise a browser never delivers a paste. The page blocks the defaults that get in the way.
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    #[cfg(not(target_arch = "wasm32"))]
    let plugins = plugins.set(bevy::log::LogPlugin {
        level: bevy::log::Level::ERROR,
        filter: "rfd=off,sctk_adwaita=off,wgpu=off".into(),
        ..default()
    });
    let mut app = App::new();
    app.insert_resource(store)
        .add_plugins(plugins)
        .add_plugins((EguiPlugin::default(), super::plugin, super::feed::plugin, platform::plugin))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, dress_window.after(Frame::Recolor))
        .add_systems(EguiPrimaryContextPass, super::draw)
        .add_systems(Last, set_pace)
        .add_observer(paste);
    app
}

/// Bevy panics when it has no display or GPU. Say what is missing instead of where it was noticed.
#[cfg(not(target_arch = "wasm32"))]
fn explain_failures() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let has = |words: &[&str]| words.iter().any(|word| message.contains(word));
        let advice = if has(&["xkbcommon", "libX", "LibraryOpenError", "NoWaylandLib"]) {
            "a window library is missing. On Debian or Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6"
        } else if has(&["Failed to build event loop"]) {
            "there is no display to open a window on. Run it in a desktop session (DISPLAY or WAYLAND_DISPLAY must be set), or install xvfb and use xvfb-run"
        } else if has(&["Unable to find a GPU", "Failed to create wgpu surface"]) {
            "no GPU driver was found. Install your card's Vulkan driver, or a software one. On Debian or Ubuntu: apt install mesa-vulkan-drivers libvulkan1"
        } else {
            return usual(panic);
        };
        eprintln!("gridwalk: {advice}.\nThe subcommands, such as gridwalk solve, need no window.");
        std::process::exit(2);
    }));
}

#[cfg(target_arch = "wasm32")]
fn explain_failures() {
    std::panic::set_hook(Box::new(|panic| platform::fail(&panic.to_string())));
}

fn spawn_camera(mut commands: Commands) {
    let whole_window = OrthographicProjection {
        scaling_mode: ScalingMode::Fixed { width: 1.0, height: 1.0 },
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((Camera2d, Projection::from(whole_window), Msaa::Off));
}

fn paste(action: On<Action>, mut commands: Commands, mut clipboard: ResMut<EguiClipboard>) {
    if let Action::Do(Command::Paste) = *action {
        commands.trigger(match clipboard.get_text() {
            _ if platform::IS_BROWSER => Action::Say("In a browser, paste with the keyboard.".into()),
            Some(text) => Action::Open(Source::pasted(&text), default()),
            None => Action::Say("There is no text on the clipboard.".into()),
        });
    }
}

fn dress_window(
    mut window: Single<&mut Window>,
    mut clear: ResMut<ClearColor>,
    document: Res<Document>,
    interface: Res<Interface>,
    preferences: Res<Preferences>,
) {
    let mode = if interface.is_presenting {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.reborrow().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(document.title());
    clear.0 = sprite_color(preferences.theme.palette().backdrop);
}

fn set_pace(
    mut pace: ResMut<Pace>,
    mut settings: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    actions: Res<Actions>,
    time: Res<Time<Real>>,
    mut quiet_frames: Local<u32>,
) {
    // Shaders compile in the first seconds, and the picture lags a frame or two behind a change.
    let is_busy = pace.wanted == Wakefulness::Awake || !actions.is_empty() || time.elapsed_secs() < 1.5;
    *quiet_frames = if is_busy { 0 } else { quiet_frames.saturating_add(1) };
    pace.slept = *quiet_frames > 2;
    if !pace.slept {
        redraw.write(RequestRedraw);
    }
    let is_dozing = pace.wanted == Wakefulness::Dozing || time.elapsed_secs() < 5.0;
    let mode = UpdateMode::reactive_low_power(Duration::from_millis(if is_dozing { 100 } else { 5_000 }));
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
