//! Reading a scene from any format. The content decides which, so standard input works too.

use std::{fs::File, io::Read, path::Path};

use super::{
    Format, Matrix, ReadError, Scene, Spelling, characters, decode, gridwalk, matrix, movingai, text::unfenced,
};

/// The largest file that is read. The largest map fits in every format.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// Answers to what a file may leave open.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// What the numbers in a matrix mean.
    pub matrix: Option<Matrix>,
    /// The layers of a Tiled level that are walls.
    pub walls: Vec<String>,
}

/// What a file held.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The scene. A format that holds only a map gives the default setup.
    pub scene: Scene,
    /// Whether the file held the setup too.
    pub has_setup: bool,
    /// The file's own characters, if it is a map in plain text.
    pub spelling: Option<Spelling>,
    /// What the user should know, such as a tileset that could not be read.
    pub warnings: Vec<String>,
}

impl Loaded {
    fn of(scene: impl Into<Scene>) -> Self {
        Self { scene: scene.into(), has_setup: false, spelling: None, warnings: Vec::new() }
    }
}

fn too_large() -> ReadError {
    ReadError::Invalid(format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20))
}

/// Reads a stream to its end, but not past [`MAX_FILE_BYTES`].
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    if stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// Reads a file's bytes, unless there are more than [`MAX_FILE_BYTES`].
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES { Err(too_large()) } else { read_stream(file) }
}

/// Reads a scene from a file in any format, of up to 256 MB.
pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_at(&read_file(path.as_ref())?, Some(path.as_ref()), options)
}

/// Reads a scene from the bytes of a file in any format.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_at(bytes, None, options)
}

/// Like [`read`], for bytes that came from `path`, beside which a Tiled level's tilesets are found.
pub fn read_at(bytes: &[u8], path: Option<&Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    #[cfg(feature = "files")]
    if super::image::is_picture(bytes) {
        return super::image::read(bytes).map(Loaded::of);
    }
    let decoded = decode(bytes);
    let text = unfenced(&decoded);
    #[cfg(feature = "files")]
    if super::tiled::is_level(text) {
        let (level, warnings) = super::tiled::read(text, path.and_then(Path::parent), &options.walls)?;
        return Ok(Loaded { warnings, ..Loaded::of(level) });
    }
    if gridwalk::version(text).is_some() || path.and_then(Format::of) == Some(Format::Gridwalk) {
        return Ok(Loaded { has_setup: true, ..Loaded::of(gridwalk::read(text)?) });
    } else if text.contains('\0') {
        return Err(ReadError::invalid(
            "this is not a kind of file that gridwalk reads; if it is text, save it as UTF-8",
        ));
    }
    let (level, spelling) = if movingai::is_map(text) {
        movingai::read(text)?
    } else if (options.matrix.is_some() || characters::first_stray(text).is_some()) && matrix::is_likely(text) {
        matrix::read(text, options.matrix)?
    } else {
        characters::read(text)?
    };
    Ok(Loaded { spelling: Some(spelling), ..Loaded::of(level) })
}
