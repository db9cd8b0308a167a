//! How a scene is searched and shown.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::{
    maze::Recipe,
    search::{Algorithm, Settings},
};

/// The settings, overlays and notes that a scene was saved with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// The tab that was open.
    pub tab: Tab,
    /// Steps a second; infinite for instant.
    pub speed: f64,
    /// How far the search had come.
    pub step: usize,
    /// The search in Explore and Lessons.
    pub search: Settings,
    /// What is drawn over the map.
    pub overlays: Overlays,
    /// The searches in Race, as many as [`Setup::RACERS`] allows.
    pub racers: Vec<Settings>,
    /// The generator's settings.
    pub generator: Recipe,
    /// A teacher's notes.
    pub lesson: Option<Lesson>,
    /// A time to beat on this maze.
    pub challenge: Option<Challenge>,
}

impl Setup {
    /// How many searches can race.
    pub const RACERS: std::ops::RangeInclusive<usize> = 2..=4;
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            tab: Tab::default(),
            speed: 50.0,
            step: 0,
            search: Settings::default(),
            overlays: Overlays::default(),
            racers: vec![Algorithm::Bfs.into(), Algorithm::AStar.into()],
            generator: Recipe::default(),
            lesson: None,
            challenge: None,
        }
    }
}

/// One of the window's tabs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Tab {
    /// Draw a map and watch one search.
    #[default]
    Explore,
    /// Searches side by side.
    Race,
    /// Moving crowds.
    Units,
    /// Walk a maze yourself.
    Play,
    /// Notes, questions and the quiz.
    Lessons,
}

/// What is drawn over the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overlays {
    /// The numbers in reached cells.
    pub numbers: Numbers,
    /// An arrow from each reached cell toward its parent.
    pub parents: bool,
    /// Visited cells coloured by their cost so far.
    pub heat: bool,
    /// Each unit's route.
    pub paths: bool,
    /// The flow field that the selected units follow.
    pub flow: bool,
    /// The ground that is too narrow for the selected unit.
    pub clearance: bool,
    /// Each unit's velocity.
    pub velocities: bool,
    /// The ground that the selected unit can reach soon.
    pub range: bool,
}

/// Which numbers a reached cell shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Numbers {
    /// None.
    #[default]
    Off,
    /// `f`, with `g` and `h` where they differ from it.
    Costs,
    /// The step at which it was visited.
    Order,
}

/// A teacher's notes on a scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lesson {
    /// A few words.
    pub title: String,
    /// A few sentences to read first.
    pub notes: String,
    /// What to predict before running it.
    pub question: String,
    /// Shown on request.
    pub answer: String,
}

/// A finished game, for someone else to beat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    /// The time to beat.
    pub seconds: f32,
    /// Whether it was played in fog.
    pub fog: bool,
}
