//! Mouse, touch and keys become actions.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase};

use super::{
    Action, Actions, Arcade, Command, Document, Frame, Interface, MapView, Quiz, Source,
    tools::{Gesture, Spot, Tools},
};
use crate::{grid::Direction, scene::Tab};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gui>().init_resource::<Pointer>().add_systems(Update, read_events.in_set(Frame::Input));
}

/// egui's context and this frame's events. The window fills it, or a test does.
#[derive(Resource, Default)]
pub struct Gui {
    pub context: egui::Context,
    /// The keys that commands take are removed before the panels see them.
    pub events: Vec<Event>,
}

#[derive(Resource, Default)]
pub(super) struct Pointer {
    position: Vec2,
    /// The pane and the place that it is over, unless a panel is in the way.
    pub hover: Option<(usize, Spot)>,
    pub drag: Option<Drag>,
    is_present: bool,
    fingers: BTreeMap<u64, Vec2>,
    /// The walking keys that are down, the latest last.
    pub held: Vec<Direction>,
}

/// A drag belongs to the pane and the button that began it.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub gesture: Gesture,
    pub spot: Spot,
    pub pane: usize,
    button: PointerButton,
    edition_before: u64,
}

#[derive(SystemParam)]
pub(super) struct Reader<'w> {
    pointer: ResMut<'w, Pointer>,
    actions: Res<'w, Actions>,
    document: Res<'w, Document>,
    view: Res<'w, MapView>,
    tools: Res<'w, Tools>,
    quiz: Res<'w, Quiz>,
    arcade: Res<'w, Arcade>,
    interface: Res<'w, Interface>,
}

pub(super) fn read_events(mut gui: ResMut<Gui>, mut reader: Reader) {
    let Gui { context, events } = &mut *gui;
    events.retain(|event| !reader.takes(event, context));
    reader.pointer.hover = reader.under_pointer(context).filter(|_| reader.pointer.is_present);
}

fn vector(position: Pos2) -> Vec2 {
    Vec2::new(position.x, position.y)
}

fn walking_direction(key: Key) -> Option<Direction> {
    match key {
        Key::ArrowUp | Key::W => Some(Direction::Up),
        Key::ArrowDown | Key::S => Some(Direction::Down),
        Key::ArrowLeft | Key::A => Some(Direction::Left),
        Key::ArrowRight | Key::D => Some(Direction::Right),
        _ => None,
    }
}

impl Reader<'_> {
    fn is_playing(&self) -> bool {
        self.document.setup().tab == Tab::Play
    }

    fn under_pointer(&self, context: &egui::Context) -> Option<(usize, Spot)> {
        let at = self.pointer.position;
        let is_covered =
            context.layer_id_at(egui::pos2(at.x, at.y)).is_some_and(|layer| layer.order != egui::Order::Background);
        let is_busy = context.any_popup_open() || context.dragged_id().is_some() || self.interface.dialog.is_some();
        let pane = self.view.pane_at(at).filter(|_| !is_covered && !is_busy)?;
        Some((pane, self.view.spot(pane, at)))
    }

    /// Reads one event. Returns whether the panels should not get it too.
    fn takes(&mut self, event: &Event, context: &egui::Context) -> bool {
        match *event {
            Event::Key { key, physical_key, pressed, modifiers, .. } => {
                return self.key(key, physical_key, pressed, modifiers, context);
            }
            Event::PointerMoved(position) => self.moved(vector(position)),
            Event::PointerGone => self.pointer.is_present = false,
            Event::PointerButton { pos, button, pressed, modifiers } => {
                self.moved(vector(pos));
                if pressed { self.press(button, modifiers, context) } else { self.release(button, modifiers) }
            }
            Event::MouseWheel { unit, delta, modifiers, .. } if self.under_pointer(context).is_some() => {
                // A trackpad sends small steps in points, and pans. A wheel sends lines or big steps, and zooms.
                let notches = if unit == MouseWheelUnit::Point { delta.y / 100.0 } else { delta.y };
                let is_wheel = unit != MouseWheelUnit::Point || (delta.x == 0.0 && delta.y.abs() >= 50.0);
                self.actions.send(match (is_wheel, modifiers.ctrl || modifiers.command) {
                    (true, _) => Action::Zoom(1.25_f32.powf(notches), self.pointer.position),
                    (false, true) => Action::Zoom(notches.exp(), self.pointer.position),
                    (false, false) => Action::Pan(Vec2::new(delta.x, delta.y)),
                });
            }
            Event::Zoom(factor) if self.under_pointer(context).is_some() => {
                self.actions.send(Action::Zoom(factor, self.pointer.position))
            }
            Event::Touch { id, phase, pos, .. } => self.touch(id.0, phase, vector(pos)),
            Event::Paste(ref text) if !context.egui_wants_keyboard_input() => {
                self.actions.send(Action::Open(Source::pasted(text), default()))
            }
            Event::WindowFocused(false) => self.pointer.held.clear(),
            _ => {}
        }
        false
    }

    fn key(
        &mut self,
        key: Key,
        physical: Option<Key>,
        pressed: bool,
        modifiers: Modifiers,
        context: &egui::Context,
    ) -> bool {
        // WASD is a place on the keyboard, whatever its letters.
        let direction = walking_direction(physical.unwrap_or(key));
        let was_held = direction.is_some_and(|direction| self.pointer.held.contains(&direction));
        if !pressed {
            self.pointer.held.retain(|&held| Some(held) != direction);
            return false;
        }
        let command = Command::for_key(key, modifiers, self.document.setup().tab);
        let is_typing = context.egui_wants_keyboard_input() || context.any_popup_open();
        match (direction, command) {
            (_, Some(command @ (Command::Save | Command::SaveAs))) => self.actions.send(command),
            (_, Some(command @ (Command::Cancel | Command::Help)))
                if self.interface.dialog.is_some() && !context.text_edit_focused() =>
            {
                self.actions.send(command);
            }
            _ if is_typing || self.interface.dialog.is_some() => return false,
            (Some(direction), _) if self.is_playing() && !modifiers.command => {
                if !was_held {
                    self.pointer.held.push(direction);
                    self.actions.send(Action::Steer(direction));
                }
            }
            // A browser sends the pasted text as an event of its own.
            (_, Some(Command::Paste)) if cfg!(target_arch = "wasm32") => {}
            (_, Some(Command::Cancel)) if self.pointer.drag.is_some() => self.abandon_drag(),
            (_, Some(command)) => self.actions.send(command),
            _ => return false,
        }
        true
    }

    fn moved(&mut self, to: Vec2) {
        let travel = to - std::mem::replace(&mut self.pointer.position, to);
        self.pointer.is_present = true;
        let Some(drag) = self.pointer.drag.filter(|_| travel != Vec2::ZERO) else { return };
        let spot = self.view.spot(drag.pane, to);
        if self.is_playing() {
            let swipe = spot.point - drag.spot.point;
            return if swipe.length() > 1.5 {
                self.steer(swipe)
            };
        } else if matches!(drag.gesture, Gesture::Pan) {
            self.actions.send(Action::Pan(travel));
        }
        self.pointer.drag = Some(Drag { gesture: self.tools.drag(drag.gesture, spot, &self.actions), spot, ..drag });
    }

    /// A swipe, or a tap beside the player, walks that way.
    fn steer(&mut self, toward: crate::crowd::Point) {
        let (across, down) =
            if toward.x.abs() > toward.y.abs() { (toward.x.signum(), 0.0) } else { (0.0, toward.y.signum()) };
        if let Some(direction) = Direction::from_signs(across as i32, down as i32) {
            self.actions.send(Action::Steer(direction));
        }
        self.pointer.drag = None;
    }

    fn press(&mut self, button: PointerButton, modifiers: Modifiers, context: &egui::Context) {
        let Some((pane, spot)) = self.under_pointer(context).filter(|_| self.pointer.drag.is_none()) else { return };
        // On a Mac, Ctrl is not the command key, and Ctrl-click is a right click.
        let is_secondary = button == PointerButton::Secondary || (modifiers.ctrl && !modifiers.command);
        let gesture = match button {
            _ if self.is_playing() => Some(Gesture::Pan),
            PointerButton::Middle => Some(Gesture::Pan),
            PointerButton::Primary | PointerButton::Secondary => {
                self.tools.press(spot, is_secondary, modifiers.shift, &self.document, &self.quiz, &self.actions)
            }
            _ => None,
        };
        let edition_before = self.document.history().edition();
        self.pointer.drag = gesture.map(|gesture| Drag { gesture, spot, pane, button, edition_before });
    }

    fn release(&mut self, button: PointerButton, modifiers: Modifiers) {
        match self.pointer.drag.take_if(|drag| drag.button == button) {
            Some(drag) if self.is_playing() => {
                self.steer(drag.spot.point - self.arcade.game.player.position().as_dvec2())
            }
            Some(drag) => self.tools.release(drag.gesture, drag.spot, modifiers.shift, &self.actions),
            None => {}
        }
    }

    fn abandon_drag(&mut self) {
        if let Some(drag) = self.pointer.drag.take() {
            self.actions.send(Action::Retract(drag.edition_before));
        }
    }

    /// One finger also arrives as a pointer. A second turns whatever it began into a pinch.
    fn touch(&mut self, finger: u64, phase: TouchPhase, to: Vec2) {
        let from = match phase {
            TouchPhase::Start | TouchPhase::Move => self.pointer.fingers.insert(finger, to),
            TouchPhase::End | TouchPhase::Cancel => {
                self.pointer.fingers.remove(&finger);
                // The system took the touch away, so no release will follow.
                if phase == TouchPhase::Cancel {
                    self.abandon_drag();
                }
                return;
            }
        };
        let Some((_, &other)) = self.pointer.fingers.iter().find(|&(&id, _)| id != finger) else { return };
        self.abandon_drag();
        if let Some(from) = from.filter(|_| self.view.pane_at(other).is_some()) {
            self.actions.send(Action::Pan((to - from) / 2.0));
            self.actions
                .send(Action::Zoom(to.distance(other).max(1.0) / from.distance(other).max(1.0), to.midpoint(other)));
        }
    }
}
