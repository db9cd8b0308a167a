//! `gridwalk render`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use super::{
    Answer, MapOptions, SearchOptions, note,
    options::{ends, named},
    save,
};
use crate::{
    Progress,
    picture::{Export, ExportFormat, Theme, key_path},
    scene::Numbers,
};

/// Export a search as a picture, an animation, a table of steps or a worksheet
#[derive(Args)]
#[command(after_help = "Examples:
  gridwalk render maze.txt search.gif --algorithm bfs
  gridwalk render maze.txt step20.svg --step 20 --overlay costs,parents
  gridwalk render maze.txt sheet.svg --worksheet")]
pub(super) struct Render {
    /// The map, in any format, or - for standard input
    file: PathBuf,
    /// The file to write: .png, .svg, .gif or .csv
    out: PathBuf,
    /// Stop after this many steps [default: at the end]
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Write a blank worksheet to OUT, and its answer key beside it as NAME-key
    #[arg(long)]
    worksheet: bool,
    /// What to draw over the map
    #[arg(long, value_enum, value_delimiter = ',')]
    overlay: Vec<Overlay>,
    /// The colours
    #[arg(long, value_parser = named::<Theme>(), default_value_t, ignore_case = true)]
    theme: Theme,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Overlay {
    /// g, h and f
    Costs,
    /// The visit order
    Order,
    /// An arrow toward each cell's parent
    Parents,
    /// A heat map of the cost so far
    Heat,
}

impl Render {
    pub fn run(self) -> Result<Answer> {
        let format = ExportFormat::of(&self.out).with_context(|| self.out.display().to_string())?;
        let mut scene = self.map.load(Some(&self.file))?.scene;
        scene.setup.search = self.search.over(scene.setup.search)?;
        for overlay in self.overlay {
            match overlay {
                Overlay::Costs => scene.setup.overlays.numbers = Numbers::Costs,
                Overlay::Order => scene.setup.overlays.numbers = Numbers::Order,
                Overlay::Parents => scene.setup.overlays.parents = true,
                Overlay::Heat => scene.setup.overlays.heat = true,
            }
        }
        match ends(&scene.level) {
            Err(missing) if self.worksheet || matches!(format, ExportFormat::Gif | ExportFormat::Csv) => {
                return Err(missing);
            }
            Err(missing) => note(format_args!("drawing the map alone, because {missing}")),
            Ok(_) => {}
        }
        let export = Export { scene: &scene, theme: self.theme, step: self.step };
        if self.worksheet {
            let [blank, key] = export.worksheet(format)?;
            save(&self.out, &blank)?;
            save(&key_path(&self.out), &key)?;
            note(format_args!("the answer key is {}", key_path(&self.out).display()));
        } else {
            save(&self.out, &export.render(format, &Progress::default())?)?;
        }
        Ok(Answer::Yes)
    }
}
