//! A scene in the fragment of a URL, so that a link carries it and no server stores anything.
//!
//! The fragment is `v1.`, then a `.gridwalk` file, zlib-compressed, in URL-safe Base64.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{ReadError, Scene, gridwalk};

const VERSION: &str = "v1";
/// The longest fragment. Browsers take more, but mail and chat programs do not.
pub const MAX_CHARACTERS: usize = 32_000;
const MAX_INFLATED_BYTES: usize = 4 << 20;

/// A scene does not fit in a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this scene is too large for a link (the limit is {MAX_CHARACTERS} characters): save it and send the file")]
pub struct TooLarge;

/// The link that opens `scene` in the copy of gridwalk at `address`.
pub fn write(address: &str, scene: &Scene) -> Result<String, TooLarge> {
    let text = (scene.level.grid.size().area() < MAX_INFLATED_BYTES).then(|| gridwalk::write(scene));
    let text = text.filter(|text| text.len() <= MAX_INFLATED_BYTES).ok_or(TooLarge)?;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("memory takes any write");
    let fragment = format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
    let page = address.split('#').next().unwrap_or_default().trim();
    if fragment.len() > MAX_CHARACTERS { Err(TooLarge) } else { Ok(format!("{page}#{fragment}")) }
}

/// Whether a text is a link to a scene, in any version.
pub fn is_link(text: &str) -> bool {
    let version = text.trim().split_once("#v").and_then(|(_, rest)| rest.split_once('.'));
    !text.trim().contains('\n') && version.is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

/// The scene in a link, or in its fragment alone.
pub fn read(link: &str) -> Result<Scene, ReadError> {
    let fragment = link.trim().rsplit('#').next().unwrap_or_default();
    let damaged = || ReadError::invalid("this link is cut off or damaged: ask for it again, and copy all of it");
    let oversized = || ReadError::invalid("this link holds more than a link may: ask for the scene as a file");
    let (version, data) = fragment.split_once('.').ok_or_else(damaged)?;
    if fragment.len() > MAX_CHARACTERS {
        return Err(oversized());
    } else if version != VERSION {
        let number: u32 = version.strip_prefix('v').and_then(|number| number.parse().ok()).ok_or_else(damaged)?;
        return Err(ReadError::Invalid(format!("this is a version {number} link, which needs a newer gridwalk")));
    }
    // A sentence's full stop or bracket is often copied along with its link.
    let packed = URL_SAFE_NO_PAD.decode(data.trim_end_matches(['.', ',', ')', '>'])).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&packed[..]).take(MAX_INFLATED_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > MAX_INFLATED_BYTES {
        return Err(oversized());
    }
    gridwalk::read(&super::decode(&bytes))
}
