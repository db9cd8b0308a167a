//! `gridwalk convert`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::{Answer, MapOptions, note, save};
use crate::scene::{Format, Scene};

/// Write a map in another format
#[derive(Args)]
#[command(after_help = "Examples:
  gridwalk convert level.tmx level.gridwalk
  gridwalk convert maze.txt maze.csv --lossy")]
pub(super) struct Convert {
    /// The map, in any format, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .gridwalk, .txt, .env, .csv or .map
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Drop the costs or markers that the format cannot hold
    #[arg(long)]
    lossy: bool,
    #[command(flatten)]
    map: MapOptions,
}

impl Convert {
    pub fn run(self) -> Result<Answer> {
        write_scene(&self.map.load(Some(&self.input))?.scene, &self.output, self.lossy)
    }
}

pub(super) fn write_scene(scene: &Scene, path: &Path, is_lossy: bool) -> Result<Answer> {
    let extensions = Format::EXTENSIONS.map(|(_, extension)| format!(".{extension}")).join(", ");
    let format =
        Format::of(path).with_context(|| format!("{}: the name must end in one of {extensions}", path.display()))?;
    let losses = format.scene_losses(scene).join(", ");
    if !losses.is_empty() && !is_lossy {
        bail!("{} cannot hold {losses}: write a .gridwalk file, or pass --lossy to drop them", path.display());
    }
    save(path, format.write(scene).as_bytes())?;
    if !losses.is_empty() {
        note(format_args!("dropped {losses}"));
    }
    Ok(Answer::Yes)
}
