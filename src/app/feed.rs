//! Hands bevy_egui's events to the app's own input first, and mends two things about them.

use bevy::{input::keyboard::Key, prelude::*, window::WindowEvent};
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::ModifierKeysState,
};

use super::{Frame, Gui};

pub(super) fn plugin(app: &mut App) {
    let taking = (restore_modifiers, take_events)
        .chain()
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, taking).add_systems(Update, return_events.after(Frame::Input));
}

/// bevy_egui gives every event the modifiers that hold at the frame's end. If Ctrl+S is over within
/// one slow frame, that makes it a bare S. So go through the frame's keys in order.
fn restore_modifiers(
    mut input: Single<&mut EguiInput>,
    mut happened: MessageReader<WindowEvent>,
    at_end: Res<ModifierKeysState>,
    mut at_start: Local<Option<ModifierKeysState>>,
) {
    let mut held = at_start.replace(*at_end).unwrap_or(*at_end);
    let (mut for_keys, mut for_buttons) = (Vec::new(), Vec::new());
    for event in happened.read() {
        match event {
            WindowEvent::KeyboardInput(key) => {
                match key.logical_key {
                    Key::Shift => held.shift = key.state.is_pressed(),
                    Key::Control => held.ctrl = key.state.is_pressed(),
                    Key::Alt => held.alt = key.state.is_pressed(),
                    Key::Super | Key::Meta => held.win = key.state.is_pressed(),
                    _ => {}
                }
                let known = bevy_to_egui_key(&key.logical_key).or(bevy_to_egui_physical_key(&key.key_code));
                for_keys.extend(known.map(|_| held.to_egui_modifiers()));
            }
            WindowEvent::MouseButtonInput(_) => for_buttons.push(held.to_egui_modifiers()),
            _ => {}
        }
    }
    let (mut for_keys, mut for_buttons) = (for_keys.into_iter(), for_buttons.into_iter());
    for event in &mut input.events {
        match event {
            Event::Key { modifiers, .. } => *modifiers = for_keys.next().unwrap_or(*modifiers),
            Event::PointerButton { modifiers, .. } => *modifiers = for_buttons.next().unwrap_or(*modifiers),
            _ => {}
        }
    }
}

fn take_events(
    mut gui: ResMut<Gui>,
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    mut modifiers: Local<Modifiers>,
) {
    let (mut context, mut input) = egui.into_inner();
    // bevy_egui reports the modifiers in every frame, and any event keeps egui awake.
    input.events.retain(
        |event| !matches!(event, Event::ModifiersChanged(new) if std::mem::replace(&mut *modifiers, *new) == *new),
    );
    *gui = Gui { context: context.get_mut().clone(), events: std::mem::take(&mut input.events) };
}

fn return_events(mut gui: ResMut<Gui>, mut input: Single<&mut EguiInput>) {
    input.events.append(&mut gui.events);
}
