//! What a press, a drag and a release on the map mean.

use bevy::prelude::*;

use super::{Action, Actions, Command, Document, Quiz, input::Pointer, units::UnitsAction};
use crate::{
    crowd::Point,
    grid::{Cell, Level, Marker, Pos},
    scene::{Area, Tab},
};

pub(super) const WIDEST_BRUSH: u8 = 15;

pub(super) fn plugin(app: &mut App) {
    let (on_maps, on_units) = (Tool::Brush, Tool::Select);
    app.insert_resource(Tools { on_maps, on_units, ink: Cell::WALL, width: 1 }).add_observer(on_action);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    /// Does with a tap what a right click does.
    Markers,
    Pan,
    RunUntil,
    Select,
    Units,
    /// Does with a tap what a right click does.
    Order,
    Spawner,
    Exit,
}

impl Tool {
    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Brush => "Click to toggle a cell, drag to go on. Drag S or G to move it.",
            Self::Line => "Drag from one end of the line to the other.",
            Self::Rectangle => "Drag from one corner to the other.",
            Self::Fill => "Click a patch to fill it.",
            Self::Eraser => "Drag to make plain ground.",
            Self::Markers => "Click to place or move S and G, as a right click does.",
            Self::Pan => "Drag to move the map, as the middle button does.",
            Self::RunUntil => "Click a cell to run until it is visited.",
            Self::Select => "Click or box units. Right-click to send them, with Shift to queue.",
            Self::Units => "Click to add a unit, or drag to paint many.",
            Self::Order => "Click a place to go to, or a unit to follow.",
            Self::Spawner => "Click to add or remove a source of waves.",
            Self::Exit => "Click to add or remove an exit for the waves.",
        }
    }
}

#[derive(Resource)]
pub(super) struct Tools {
    on_maps: Tool,
    on_units: Tool,
    pub ink: Cell,
    pub width: u8,
}

/// What a drag does, decided where it began.
#[derive(Clone, Copy)]
pub(super) enum Gesture {
    Stroke {
        ink: Cell,
        last: Pos,
    },
    /// A line or rectangle that is painted on release.
    Shape(Area),
    Carry(Marker),
    Pan,
    Box(Point),
    /// Adding units, last at this point.
    Sprinkle(Point),
}

/// A place on the map, in cells and to the fraction.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub cell: Pos,
    pub point: Point,
}

impl Tools {
    pub fn chosen(&self, tab: Tab) -> Tool {
        if tab == Tab::Units { self.on_units } else { self.on_maps }
    }

    fn stroke(&self, from: Pos, to: Pos) -> Area {
        Area::Stroke { from, to, width: self.width }
    }

    pub fn press(
        &self,
        spot: Spot,
        is_secondary: bool,
        shift: bool,
        document: &Document,
        quiz: &Quiz,
        actions: &Actions,
    ) -> Option<Gesture> {
        let (level, tab, pos) = (document.level(), document.setup().tab, spot.cell);
        let tool = match tab {
            Tab::Units if is_secondary => Tool::Order,
            _ if is_secondary => Tool::Markers,
            _ => self.chosen(tab),
        };
        let send = |action: Action| {
            actions.send(action);
            None
        };
        let gesture = match tool {
            Tool::Pan => Gesture::Pan,
            Tool::Select => Gesture::Box(spot.point),
            Tool::Order => return send(Action::Units(UnitsAction::Send { to: spot.point, is_queued: shift })),
            _ if !level.grid.size().contains(pos) => Gesture::Pan,
            _ if quiz.is_on && tab == Tab::Lessons && !is_secondary => return send(Action::Guess(pos)),
            Tool::RunUntil => return send(Action::RunUntil(pos)),
            Tool::Spawner => return send(Action::Units(UnitsAction::ToggleSpawner(pos))),
            Tool::Exit => return send(Action::Units(UnitsAction::ToggleExit(pos))),
            Tool::Units => Gesture::Sprinkle(spot.point),
            _ if tab != Tab::Units
                && let Some(marker) = level.marker_at(pos) =>
            {
                Gesture::Carry(marker)
            }
            Tool::Markers => Gesture::Carry(marker_to_move(level, pos)),
            Tool::Brush => Gesture::Stroke { ink: toggled(level, pos, self.ink), last: pos },
            Tool::Eraser => Gesture::Stroke { ink: Cell::OPEN, last: pos },
            Tool::Line => Gesture::Shape(self.stroke(pos, pos)),
            Tool::Rectangle => Gesture::Shape(Area::Rectangle(pos, pos)),
            Tool::Fill => Gesture::Shape(Area::Fill(pos)),
        };
        if matches!(gesture, Gesture::Carry(_)) && !level.grid.is_open(pos) {
            actions.send(Action::Paint(Area::Rectangle(pos, pos), Cell::OPEN));
        }
        Some(self.drag(gesture, spot, actions))
    }

    pub fn drag(&self, gesture: Gesture, spot: Spot, actions: &Actions) -> Gesture {
        match gesture {
            Gesture::Stroke { ink, last } => {
                actions.send(Action::Paint(self.stroke(last, spot.cell), ink));
                return Gesture::Stroke { ink, last: spot.cell };
            }
            Gesture::Shape(Area::Stroke { from, .. }) => return Gesture::Shape(self.stroke(from, spot.cell)),
            Gesture::Shape(Area::Rectangle(corner, _)) => return Gesture::Shape(Area::Rectangle(corner, spot.cell)),
            Gesture::Carry(marker) => actions.send(Action::Place(marker, spot.cell)),
            Gesture::Sprinkle(last) => {
                let spread = f64::from(self.width - 1) / 2.0;
                // A quick drag leaves no gaps.
                let dabs = (last.distance(spot.point) / spread.max(1.0)).ceil().clamp(1.0, 500.0);
                for dab in 1..=dabs as u32 {
                    actions.send(Action::Units(UnitsAction::Add {
                        at: last.lerp(spot.point, f64::from(dab) / dabs),
                        spread,
                    }));
                }
                return Gesture::Sprinkle(spot.point);
            }
            Gesture::Shape(Area::Fill(_)) | Gesture::Pan | Gesture::Box(_) => {}
        }
        gesture
    }

    pub fn release(&self, gesture: Gesture, spot: Spot, shift: bool, actions: &Actions) {
        match gesture {
            Gesture::Shape(area) => actions.send(Action::Paint(area, self.ink)),
            Gesture::Box(corner) => {
                actions.send(Action::Units(UnitsAction::Select { corners: [corner, spot.point], adds: shift }))
            }
            _ => {}
        }
        actions.send(Action::Commit);
    }
}

/// The ink, or plain ground where the cell has that ink already.
fn toggled(level: &Level, pos: Pos, ink: Cell) -> Cell {
    if level.grid.get(pos) == ink { Cell::OPEN } else { ink }
}

/// The start if it is missing, then the goal, and otherwise the nearer.
fn marker_to_move(level: &Level, pos: Pos) -> Marker {
    match (level.start, level.goal) {
        (None, _) => Marker::Start,
        (Some(start), Some(goal)) if start.distance(pos) <= goal.distance(pos) => Marker::Start,
        _ => Marker::Goal,
    }
}

fn on_action(
    action: On<Action>,
    mut commands: Commands,
    mut tools: ResMut<Tools>,
    document: Res<Document>,
    pointer: Res<Pointer>,
) {
    let tab = document.setup().tab;
    let mut at_pointer = |action: &dyn Fn(Pos) -> Action| {
        if let Some((_, spot)) = pointer.hover {
            commands.trigger(action(spot.cell));
        }
        commands.trigger(Action::Commit);
    };
    match *action {
        Action::Do(Command::Use(tool)) if Command::Use(tool).entry().scope.includes(tab) => {
            *(if tab == Tab::Units { &mut tools.on_units } else { &mut tools.on_maps }) = tool;
        }
        Action::Ink(ink) => tools.ink = ink,
        Action::BrushWidth(width) => tools.width = width.clamp(1, WIDEST_BRUSH),
        Action::Do(Command::WiderBrush) => tools.width = (tools.width + 1).min(WIDEST_BRUSH),
        Action::Do(Command::NarrowerBrush) => tools.width = (tools.width - 1).max(1),
        Action::Do(Command::ToggleMud) => {
            at_pointer(&|pos| Action::Paint(Area::Rectangle(pos, pos), toggled(document.level(), pos, Cell::MUD)))
        }
        Action::Do(Command::PlaceHere(marker)) => at_pointer(&|pos| Action::Place(marker, pos)),
        _ => {}
    }
}
