//! The one table of commands. It gives the keys, the menus, the tooltips and the help sheet.

use crate::app::icons as icon;
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use super::Tool;
use crate::{
    grid::{Direction, Marker},
    picture::ExportFormat,
    scene::Tab,
};

/// Something that a button and a key both do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Export(ExportFormat),
    Worksheet,
    CopyLink,
    Undo,
    Redo,
    Copy,
    Paste,
    Resize,
    ClearAll,
    Generate,
    WatchGenerate,
    Use(Tool),
    ToggleMud,
    PlaceHere(Marker),
    WiderBrush,
    NarrowerBrush,
    PlayPause,
    Step,
    StepBack,
    Finish,
    Reset,
    Faster,
    Slower,
    NextAlgorithm,
    PreviousAlgorithm,
    NextNumbers,
    ToggleParents,
    ToggleHeat,
    ToggleQuiz,
    ToggleAnswer,
    NextLesson,
    GoTo(Tab),
    ZoomIn,
    ZoomOut,
    Fit,
    Pan(Direction),
    LargerInterface,
    SmallerInterface,
    NextTheme,
    ToggleControls,
    ToggleInspector,
    Present,
    Help,
    Cancel,
    SelectAll,
    Stop,
    Hold,
    RemoveUnits,
    CopyAsRust,
    Hint,
    Retry,
    NextLevel,
    PlayMyMap,
}

/// Where a command applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Everywhere,
    /// Every tab but Play.
    Editing,
    /// Explore, Race and Lessons.
    Searching,
    Only(Tab),
}

impl Scope {
    pub fn includes(self, tab: Tab) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Editing => tab != Tab::Play,
            Self::Searching => !matches!(tab, Tab::Play | Tab::Units),
            Self::Only(only) => tab == only,
        }
    }
}

pub(super) struct Entry {
    pub command: Command,
    pub icon: &'static str,
    pub label: &'static str,
    pub scope: Scope,
    /// The first is the one that menus show.
    pub keys: &'static [KeyboardShortcut],
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// Cmd on a Mac.
const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn row(
    command: Command,
    icon: &'static str,
    label: &'static str,
    scope: Scope,
    keys: &'static [KeyboardShortcut],
) -> Entry {
    Entry { command, icon, label, scope, keys }
}

/// The commands, under the headings of the help sheet.
#[rustfmt::skip]
pub(super) const TABLE: &[(&str, &[Entry])] = {
    use Command::*;
    use Scope::*;
    &[
        ("Run", &[
            row(PlayPause, icon::PLAY, "Play or pause", Editing, &[key(Key::Space)]),
            row(Step, icon::CARET_RIGHT, "Step", Editing, &[key(Key::ArrowRight), key(Key::PageDown)]),
            row(StepBack, icon::CARET_LEFT, "Step back", Searching, &[key(Key::ArrowLeft), key(Key::PageUp)]),
            row(Finish, icon::SKIP_FORWARD, "Finish", Searching, &[key(Key::End)]),
            row(Reset, icon::SKIP_BACK, "Reset", Editing, &[key(Key::Home), key(Key::Backspace)]),
            row(Faster, icon::FAST_FORWARD, "Faster", Editing, &[key(Key::ArrowUp)]),
            row(Slower, icon::REWIND, "Slower", Editing, &[key(Key::ArrowDown)]),
            row(NextAlgorithm, icon::CARET_DOWN, "Next algorithm", Searching, &[key(Key::A)]),
            row(PreviousAlgorithm, icon::CARET_UP, "Previous algorithm", Searching, &[shift(Key::A)]),
            row(Use(Tool::RunUntil), icon::CROSSHAIR, "Run to", Searching, &[key(Key::U)]),
        ]),
        ("Draw", &[
            row(Use(Tool::Brush), icon::PAINT_BRUSH, "Brush", Editing, &[key(Key::B)]),
            row(Use(Tool::Line), icon::LINE_SEGMENT, "Line", Editing, &[key(Key::L)]),
            row(Use(Tool::Rectangle), icon::RECTANGLE, "Rectangle", Editing, &[key(Key::R)]),
            row(Use(Tool::Fill), icon::PAINT_BUCKET, "Fill", Editing, &[key(Key::F)]),
            row(Use(Tool::Eraser), icon::ERASER, "Eraser", Editing, &[key(Key::E)]),
            row(Use(Tool::Markers), icon::MAP_PIN, "Markers", Searching, &[key(Key::M)]),
            row(Use(Tool::Pan), icon::HAND, "Pan", Editing, &[key(Key::H)]),
            row(ToggleMud, icon::DROP, "Toggle mud at the pointer", Editing, &[key(Key::W)]),
            row(PlaceHere(Marker::Start), icon::MAP_PIN, "Start at the pointer", Searching, &[key(Key::S)]),
            row(PlaceHere(Marker::Goal), icon::FLAG, "Goal at the pointer", Searching, &[key(Key::G)]),
            row(WiderBrush, icon::PLUS, "Wider brush", Editing, &[key(Key::CloseBracket)]),
            row(NarrowerBrush, icon::MINUS, "Narrower brush", Editing, &[key(Key::OpenBracket)]),
        ]),
        ("Edit", &[
            row(Undo, icon::ARROW_COUNTER_CLOCKWISE, "Undo", Editing, &[ctrl(Key::Z)]),
            row(Redo, icon::ARROW_CLOCKWISE, "Redo", Editing, &[ctrl_shift(Key::Z), ctrl(Key::Y)]),
            row(Copy, icon::COPY, "Copy map as text", Everywhere, &[ctrl(Key::C)]),
            row(Paste, icon::CLIPBOARD, "Paste map or link", Everywhere, &[ctrl(Key::V)]),
            row(Generate, icon::SHUFFLE, "Generate", Editing, &[key(Key::N)]),
            row(WatchGenerate, icon::EYE, "Watch it carve", Searching, &[shift(Key::N)]),
            row(Resize, icon::RESIZE, "Resize…", Editing, &[shift(Key::R)]),
            row(ClearAll, icon::TRASH, "Clear All", Editing, &[shift(Key::Delete), shift(Key::Backspace)]),
        ]),
        ("File", &[
            row(New, icon::FILE, "New", Everywhere, &[ctrl(Key::N)]),
            row(Open, icon::FOLDER_OPEN, "Open…", Everywhere, &[ctrl(Key::O)]),
            row(Save, icon::FLOPPY_DISK, "Save", Everywhere, &[ctrl(Key::S)]),
            row(SaveAs, icon::FLOPPY_DISK_BACK, "Save As…", Everywhere, &[ctrl_shift(Key::S)]),
            row(CopyLink, icon::LINK, "Copy link", Everywhere, &[ctrl(Key::K)]),
            row(Export(ExportFormat::Png), icon::IMAGE, "Export PNG…", Everywhere, &[ctrl(Key::E)]),
            row(Export(ExportFormat::Svg), icon::FILE_SVG, "Export SVG…", Everywhere, &[ctrl_shift(Key::E)]),
            row(Export(ExportFormat::Gif), icon::GIF, "Export GIF…", Everywhere, &[ctrl(Key::G)]),
            row(Export(ExportFormat::Csv), icon::FILE_CSV, "Export steps as CSV…", Everywhere, &[ctrl_shift(Key::G)]),
            row(Worksheet, icon::PRINTER, "Export worksheet…", Everywhere, &[ctrl(Key::P)]),
        ]),
        ("View", &[
            row(ZoomIn, icon::MAGNIFYING_GLASS_PLUS, "Zoom in", Editing, &[key(Key::Plus), key(Key::Equals), shift(Key::Plus)]),
            row(ZoomOut, icon::MAGNIFYING_GLASS_MINUS, "Zoom out", Editing, &[key(Key::Minus)]),
            row(Fit, icon::CORNERS_OUT, "Fit the map", Editing, &[key(Key::Num0)]),
            row(Pan(Direction::Left), icon::ARROW_LEFT, "Pan left", Editing, &[shift(Key::ArrowLeft)]),
            row(Pan(Direction::Right), icon::ARROW_RIGHT, "Pan right", Editing, &[shift(Key::ArrowRight)]),
            row(Pan(Direction::Up), icon::ARROW_UP, "Pan up", Editing, &[shift(Key::ArrowUp)]),
            row(Pan(Direction::Down), icon::ARROW_DOWN, "Pan down", Editing, &[shift(Key::ArrowDown)]),
            row(ToggleControls, icon::SIDEBAR_SIMPLE, "Controls panel", Everywhere, &[key(Key::F2)]),
            row(ToggleInspector, icon::LIST_NUMBERS, "Details panel", Everywhere, &[key(Key::F3)]),
            row(LargerInterface, icon::TEXT_AA, "Larger interface", Everywhere, &[ctrl(Key::Plus), ctrl(Key::Equals), ctrl_shift(Key::Plus)]),
            row(SmallerInterface, icon::TEXT_T, "Smaller interface", Everywhere, &[ctrl(Key::Minus)]),
            row(NextTheme, icon::PALETTE, "Next theme", Everywhere, &[key(Key::F4)]),
            row(Present, icon::PRESENTATION, "Presentation mode", Everywhere, &[key(Key::F5), shift(Key::F5)]),
            row(Help, icon::KEYBOARD, "Mouse and keys", Everywhere, &[key(Key::F1), shift(Key::Questionmark)]),
            row(Cancel, icon::X, "Cancel or close", Everywhere, &[key(Key::Escape)]),
        ]),
        ("Tabs", &[
            row(GoTo(Tab::Explore), icon::COMPASS, "Explore", Everywhere, &[key(Key::Num1)]),
            row(GoTo(Tab::Race), icon::FLAG_CHECKERED, "Race", Everywhere, &[key(Key::Num2)]),
            row(GoTo(Tab::Units), icon::USERS_THREE, "Units", Everywhere, &[key(Key::Num3)]),
            row(GoTo(Tab::Play), icon::GAME_CONTROLLER, "Play", Everywhere, &[key(Key::Num4)]),
            row(GoTo(Tab::Lessons), icon::GRADUATION_CAP, "Lessons", Everywhere, &[key(Key::Num5)]),
        ]),
        ("Teach", &[
            row(NextNumbers, icon::HASH, "Numbers in the cells", Searching, &[key(Key::O)]),
            row(ToggleParents, icon::ARROW_BEND_UP_LEFT, "Parent arrows", Searching, &[key(Key::P)]),
            row(ToggleHeat, icon::THERMOMETER, "Heat map of cost", Searching, &[key(Key::T)]),
            row(ToggleQuiz, icon::QUESTION, "Quiz", Only(Tab::Lessons), &[key(Key::Q)]),
            row(ToggleAnswer, icon::LIGHTBULB, "Answer", Only(Tab::Lessons), &[shift(Key::Q)]),
            row(NextLesson, icon::ARROW_RIGHT, "Next lesson", Only(Tab::Lessons), &[key(Key::Enter)]),
        ]),
        ("Units", &[
            row(Use(Tool::Select), icon::SELECTION, "Select", Only(Tab::Units), &[key(Key::V)]),
            row(Use(Tool::Units), icon::USERS_THREE, "Add units", Only(Tab::Units), &[key(Key::U)]),
            row(Use(Tool::Order), icon::FLAG, "Order", Only(Tab::Units), &[key(Key::O)]),
            row(Use(Tool::Spawner), icon::SIGN_IN, "Spawner", Only(Tab::Units), &[key(Key::P)]),
            row(Use(Tool::Exit), icon::DOOR_OPEN, "Exit", Only(Tab::Units), &[key(Key::X)]),
            row(SelectAll, icon::SELECTION_ALL, "Select all", Only(Tab::Units), &[ctrl(Key::A)]),
            row(Stop, icon::HAND_PALM, "Stop", Only(Tab::Units), &[key(Key::S)]),
            row(Hold, icon::SHIELD, "Hold", Only(Tab::Units), &[key(Key::G)]),
            row(RemoveUnits, icon::TRASH, "Remove", Only(Tab::Units), &[key(Key::Delete)]),
            row(CopyAsRust, icon::CODE, "Copy as Rust", Only(Tab::Units), &[key(Key::C)]),
        ]),
        ("Play", &[
            row(Hint, icon::LIGHTBULB, "Hint", Only(Tab::Play), &[key(Key::H)]),
            row(Retry, icon::ARROW_COUNTER_CLOCKWISE, "Try again", Only(Tab::Play), &[key(Key::R)]),
            row(NextLevel, icon::ARROW_RIGHT, "Next level", Only(Tab::Play), &[key(Key::Enter)]),
            row(PlayMyMap, icon::PENCIL_SIMPLE, "Play my map", Only(Tab::Play), &[key(Key::M)]),
        ]),
    ]
};

fn entries() -> impl Iterator<Item = &'static Entry> {
    TABLE.iter().flat_map(|(_, entries)| *entries)
}

impl Command {
    /// Every command.
    pub fn all() -> impl Iterator<Item = Self> {
        entries().map(|entry| entry.command)
    }

    pub(super) fn entry(self) -> &'static Entry {
        entries().find(|entry| entry.command == self).expect("every command is in the table")
    }

    pub(super) fn for_key(key: Key, held: Modifiers, tab: Tab) -> Option<Self> {
        let is_pressed =
            |shortcut: &KeyboardShortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers);
        entries()
            .find(|entry| entry.scope.includes(tab) && entry.keys.iter().any(is_pressed))
            .map(|entry| entry.command)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_key_reaches_its_own_command_in_every_tab() {
        for &tab in Tab::VARIANTS {
            for entry in entries().filter(|entry| entry.scope.includes(tab)) {
                assert!(!entry.keys.is_empty());
                for shortcut in entry.keys {
                    assert_eq!(Command::for_key(shortcut.logical_key, shortcut.modifiers, tab), Some(entry.command));
                }
            }
        }
    }
}
