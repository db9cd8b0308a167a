//! Frames as an animated GIF. They share one palette, and each stores only what changed.

use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::RgbImage;

/// The palette entry that leaves a pixel as it was.
const UNCHANGED: u8 = 255;

pub(super) struct Animation {
    encoder: Encoder<Vec<u8>>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    previous: Option<RgbImage>,
}

impl Animation {
    /// The palette is the commonest colours of `samples`, which have the size of the frames.
    pub fn new(samples: &[RgbImage]) -> Result<Self, EncodingError> {
        let mut counts: HashMap<[u8; 3], usize> = HashMap::new();
        for run in samples.iter().flat_map(|sample| sample.as_chunks::<3>().0.chunk_by(|one, other| one == other)) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut common: Vec<_> = counts.into_iter().collect();
        common.sort_by_key(|&(color, count)| (std::cmp::Reverse(count), color));
        let palette: Vec<[u8; 3]> = common.into_iter().take(UNCHANGED.into()).map(|(color, _)| color).collect();
        let mut table = palette.concat();
        table.resize(3 * 256, 0);
        let mut encoder = Encoder::new(Vec::new(), samples[0].width() as u16, samples[0].height() as u16, &table)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, nearest: HashMap::new(), previous: None })
    }

    pub fn add(&mut self, image: RgbImage, hundredths: u16) -> Result<(), EncodingError> {
        let before = self.previous.as_ref().map_or(&[][..], |previous| previous.as_chunks::<3>().0);
        let entries = image.as_chunks::<3>().0.iter().enumerate().map(|(place, color)| {
            if before.get(place) == Some(color) {
                return UNCHANGED;
            }
            let distance = |entry: &u8| {
                (0..3).map(|i| u32::from(self.palette[usize::from(*entry)][i].abs_diff(color[i])).pow(2)).sum::<u32>()
            };
            *self
                .nearest
                .entry(*color)
                .or_insert_with(|| (0..self.palette.len() as u8).min_by_key(distance).unwrap_or(0))
        });
        let frame = Frame::from_indexed_pixels(
            image.width() as u16,
            image.height() as u16,
            entries.collect::<Vec<_>>(),
            Some(UNCHANGED),
        );
        self.previous = Some(image);
        self.encoder.write_frame(&Frame { delay: hundredths, dispose: DisposalMethod::Keep, ..frame })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}
