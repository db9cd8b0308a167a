//! The options that several subcommands share.

use std::{io::IsTerminal, path::Path};

use anyhow::{Context, Result, bail};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use strum::VariantArray;

use crate::{
    grid::{Corners, Level, Marker, Moves, Pos},
    scene::{self, Loaded, Matrix, ReadOptions},
    search::{Algorithm, Heuristic, Order, Settings, Ties},
};

/// Takes the name of any of a type's values, in any letter case, and lists them in the help.
pub(super) fn named<T: VariantArray + ToString + Copy + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names = T::VARIANTS.iter().map(|value| &*value.to_string().leak());
    let find = |name: String| T::VARIANTS.iter().copied().find(|value| name.eq_ignore_ascii_case(&value.to_string()));
    PossibleValuesParser::new(names).try_map(move |name| find(name).ok_or("not one of the values"))
}

/// How to read a map.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Map")]
pub struct MapOptions {
    /// Where the path begins: column and row, from 0 at the top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Pos>,
    /// Where it ends
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    goal: Option<Pos>,
    /// What the numbers in a matrix mean
    #[arg(long, value_parser = named::<Matrix>(), ignore_case = true)]
    matrix: Option<Matrix>,
    /// A layer of a Tiled level that is walls; repeat it for several
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
}

impl MapOptions {
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { matrix: self.matrix, walls: self.walls.clone() }
    }

    /// Moves the markers to where the options put them.
    pub fn place_markers(&self, level: &mut Level) -> Result<()> {
        for (marker, pos) in Marker::BOTH.into_iter().zip([self.start, self.goal]) {
            if let Some(pos) = pos {
                *level.marker_mut(marker) = Some(level.grid.check(pos).with_context(|| format!("--{marker}"))?);
            }
        }
        Ok(())
    }

    /// Reads a file, or standard input if there is none or it is `-`.
    pub(super) fn load(&self, file: Option<&Path>) -> Result<Loaded> {
        let mut loaded = match file.filter(|&path| path != Path::new("-")) {
            Some(path) => scene::open(path, &self.read_options()).with_context(|| path.display().to_string())?,
            None => {
                if std::io::stdin().is_terminal() {
                    super::note("type or paste a map, then press Ctrl+D (on Windows, Ctrl+Z and Enter)");
                }
                scene::read(&scene::read_stream(std::io::stdin().lock())?, &self.read_options())?
            }
        };
        loaded.warnings.iter().for_each(super::note);
        self.place_markers(&mut loaded.scene.level)?;
        Ok(loaded)
    }
}

/// The start and the goal, or how to give the one that is missing.
pub(super) fn ends(level: &Level) -> Result<(Pos, Pos)> {
    match (level.start, level.goal) {
        (Some(start), Some(goal)) => Ok((start, goal)),
        (None, None) => {
            bail!("the map has no start and no goal: mark an S and a G, or pass --start X,Y and --goal X,Y")
        }
        (None, _) => bail!("the map has no start: mark an S or pass --start X,Y"),
        (_, None) => bail!("the map has no goal: mark a G or pass --goal X,Y"),
    }
}

/// Which steps are allowed.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Search")]
pub(super) struct MovementOptions {
    /// 8 allows diagonal steps [default: 4; 8 for theta and bench]
    #[arg(long, value_parser = named::<Moves>())]
    moves: Option<Moves>,
    /// How many of the two cells beside a diagonal may be walls: never any, one, or always both [default: never]
    #[arg(long, value_parser = named::<Corners>(), ignore_case = true)]
    corners: Option<Corners>,
}

impl MovementOptions {
    pub fn over(&self, base: crate::grid::Movement) -> crate::grid::Movement {
        crate::grid::Movement { moves: self.moves.unwrap_or(base.moves), corners: self.corners.unwrap_or(base.corners) }
    }
}

/// How to search. What is not given comes from the scene, if it is one, or is the default.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// Which search [default: astar]
    #[arg(short, long, value_parser = named::<Algorithm>(), ignore_case = true)]
    pub(super) algorithm: Option<Algorithm>,
    #[command(flatten)]
    movement: MovementOptions,
    /// The estimate of the cost to the goal [default: auto, the tightest that never overestimates]
    #[arg(long, value_parser = named::<Heuristic>(), ignore_case = true)]
    heuristic: Option<Heuristic>,
    /// Multiplies the estimate, from 0 to 100. Above 1 it is quicker, but may miss the cheapest path [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    weight: Option<f64>,
    /// Which of equal cells goes first; position is row, then column [default: newest]
    #[arg(long, value_parser = named::<Ties>(), ignore_case = true)]
    ties: Option<Ties>,
    /// The order in which neighbours are tried [default: up,down,left,right, then the diagonals]
    #[arg(long, value_name = "DIRECTIONS")]
    order: Option<Order>,
    /// Make DFS mark cells when it takes them, in recursive order
    #[arg(long)]
    recursive: bool,
}

impl SearchOptions {
    /// These options laid over `base`, not yet checked.
    pub(super) fn unchecked_over(&self, base: Settings) -> Settings {
        let base = self.algorithm.map_or(base, |algorithm| base.adapted_to(algorithm));
        Settings {
            algorithm: base.algorithm,
            movement: self.movement.over(base.movement),
            heuristic: self.heuristic.unwrap_or(base.heuristic),
            weight: self.weight.unwrap_or(base.weight),
            ties: self.ties.unwrap_or(base.ties),
            order: self.order.unwrap_or(base.order),
            recursive: self.recursive || base.recursive,
        }
    }

    /// These options laid over `base`, if the combination is offered.
    pub fn over(&self, base: Settings) -> Result<Settings> {
        let settings = self.unchecked_over(base);
        settings.check()?;
        Ok(settings)
    }
}
