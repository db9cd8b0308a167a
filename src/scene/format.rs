//! The formats that a scene can be written in, and what each cannot hold.

use std::path::Path;

use super::{
    Matrix, Scene,
    characters::{self, character_of},
    gridwalk, matrix, movingai,
};
use crate::grid::{Cell, Level, Marker};

/// A format that a scene can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.gridwalk`: everything.
    Gridwalk,
    /// `.txt`: a character map with `#` for walls.
    Text,
    /// `.env`: a character map with `=` for walls.
    Env,
    /// `.csv`: a matrix of walls, or of costs.
    Csv,
    /// `.map`: Moving AI's format, walls only.
    MovingAi,
}

impl Format {
    /// Every format with its file extension.
    pub const EXTENSIONS: [(Self, &str); 5] = [
        (Self::Gridwalk, "gridwalk"),
        (Self::Text, "txt"),
        (Self::Env, "env"),
        (Self::Csv, "csv"),
        (Self::MovingAi, "map"),
    ];

    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::EXTENSIONS.into_iter().find(|(_, name)| extension.eq_ignore_ascii_case(name)).map(|(format, _)| format)
    }

    /// The scene as text, without whatever [`Format::losses`] names.
    pub fn write(self, scene: &Scene) -> String {
        let Level { grid, .. } = &scene.level;
        let with_walls_as = |wall: char| {
            characters::write(grid.size(), |pos| {
                let marker = scene.level.marker_at(pos).filter(|_| grid.is_open(pos));
                let nearest_digit = || if grid.get(pos).cost() == Some(0) { '.' } else { '9' };
                marker.map(Marker::letter).or(character_of(grid.get(pos), wall)).unwrap_or_else(nearest_digit)
            })
        };
        match self {
            Self::Gridwalk => gridwalk::write(scene),
            Self::Text => with_walls_as('#'),
            Self::Env => with_walls_as('='),
            Self::Csv => matrix::write(grid),
            Self::MovingAi => movingai::write(grid),
        }
    }

    /// The walls, costs and markers of a level that this format cannot hold, in words.
    pub fn losses(self, level: &Level) -> Vec<String> {
        let grid = &level.grid;
        let mut losses = Vec::new();
        let mut lose = |is_lost: bool, what: String| losses.extend(is_lost.then_some(what));
        let costs = format!("the costs (from {} to {})", grid.cheapest(), grid.dearest());
        match self {
            Self::Gridwalk => {}
            Self::Text | Self::Env => {
                lose(grid.cheapest() == 0, "costs of 0".into());
                lose(grid.dearest() > 9, format!("costs above 9 (up to {})", grid.dearest()));
                for (marker, pos) in level.markers() {
                    match grid.get(pos).cost() {
                        None => lose(true, format!("the {marker}, which is on a wall")),
                        Some(cost) => {
                            lose(grid.get(pos) != Cell::OPEN, format!("the cost under the {marker} ({cost})"))
                        }
                    }
                }
                lose(level.goal.is_some() && level.goal == level.start, "the goal, which is on the start".into());
            }
            Self::Csv | Self::MovingAi => {
                let holds_costs = self == Self::Csv && matrix::meaning_for(grid) == Matrix::Costs;
                lose(grid.is_weighted() && !holds_costs, costs);
                lose(self == Self::Csv && grid.open_cells() == 0, "the walls (a matrix of only 1s means costs)".into());
                level.markers().for_each(|(marker, _)| lose(true, format!("the {marker}")));
            }
        }
        losses
    }

    /// Like [`Format::losses`], with the scene's units and notes too.
    pub fn scene_losses(self, scene: &Scene) -> Vec<String> {
        let extras = [(!scene.crowd.is_empty(), "the units"), (scene.setup.lesson.is_some(), "the lesson's notes")];
        let extras = extras.into_iter().filter(|&(is_present, _)| is_present && self != Self::Gridwalk);
        self.losses(&scene.level).into_iter().chain(extras.map(|(_, what)| what.to_owned())).collect()
    }
}
