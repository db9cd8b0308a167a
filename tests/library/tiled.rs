//! Tiled levels, and links.

use std::io::Write;

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use gridwalk::{
    Level,
    maze::{Maze, Recipe},
    scene::{self, ReadError, ReadOptions, Scene, link},
};
use proptest::prelude::*;

use crate::{
    formats::{assert_survives, damaged},
    level, seeded,
};

const TILESET: &str = r#"<tileset firstgid="1">
  <tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
  <tile id="2"><properties><property name="cost" type="int" value="7"/></properties></tile>
</tileset>"#;

fn map(body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">{body}</map>"#
    )
}

fn layer(name: &str, attributes: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data {attributes}>{data}</data></layer>"#)
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn read(text: &str, walls: &[&str]) -> Result<Level, ReadError> {
    let options = ReadOptions { walls: walls.iter().map(|&name| name.into()).collect(), ..ReadOptions::default() };
    scene::read(text.as_bytes(), &options).map(|loaded| loaded.scene.level)
}

#[test]
fn every_encoding_with_walls_and_costs_from_tile_properties() {
    let tiles = [1_u32, 2 | 1 << 31, 3, 0, 1, 2];
    let raw: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&raw).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    for (attributes, data) in [
        ("", tiles.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat()),
        (r#"encoding="csv""#, tiles.map(|tile| tile.to_string()).join(",\n")),
        (r#"encoding="base64""#, STANDARD.encode(&raw)),
        (r#"encoding="base64" compression="zlib""#, STANDARD.encode(zlib(&raw))),
        (r#"encoding="base64" compression="gzip""#, STANDARD.encode(gzip.finish().unwrap())),
        (r#"encoding="base64" compression="zstd""#, STANDARD.encode(zstd)),
    ] {
        assert_eq!(
            read(&map(&(TILESET.to_owned() + &layer("Ground", attributes, &data))), &[]).unwrap(),
            level(".#7\n..#")
        );
    }
}

#[test]
fn walls_come_from_a_layers_name_or_from_the_user() {
    let csv = r#"encoding="csv""#;
    let unmarked = layer("Wallpaper", csv, "1,0,0,0,0,0") + &layer("Trees", csv, "0,1,0,0,0,0");
    assert!(
        matches!(read(&map(&unmarked), &[]), Err(ReadError::UnmarkedWalls { layers }) if layers == ["Wallpaper", "Trees"])
    );
    assert_eq!(read(&map(&unmarked), &["trees"]).unwrap(), level(".#.\n..."));
    assert!(read(&map(&unmarked), &["Bushes"]).unwrap_err().to_string().contains("Wallpaper, Trees"));
    let grouped = format!(r#"{unmarked}<group name="Level">{}</group>"#, layer("WALLS", csv, "0,0,0,0,0,9"));
    assert_eq!(read(&map(&grouped), &[]).unwrap(), level("...\n..#"));
    let objects = r#"<objectgroup name="Collisions"><object x="16" y="0" width="32" height="16"/></objectgroup>"#;
    assert_eq!(read(&map(objects), &[]).unwrap(), level(".##\n..."));
}

#[test]
fn an_infinite_level_is_as_large_as_its_chunks() {
    let chunks =
        r#"<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>"#;
    let text = map(&layer("walls", r#"encoding="csv""#, chunks)).replace("<map ", r#"<map infinite="1" "#);
    assert_eq!(read(&text, &[]).unwrap(), level("#...\n...#"));
    assert!(read(&text.replace(r#"x="-2""#, r#"x="-9000""#), &[]).unwrap_err().to_string().contains("limit"));
}

#[test]
fn data_that_inflates_past_its_size_is_refused() {
    let bomb = zlib(&vec![0; 5 << 20]);
    let text = map(&layer("walls", r#"encoding="base64" compression="zlib""#, &STANDARD.encode(&bomb)));
    assert!(read(&text, &[]).unwrap_err().to_string().contains("3×2 tiles"));
    assert!(
        link::read(&format!("#v1.{}", URL_SAFE_NO_PAD.encode(&bomb)))
            .unwrap_err()
            .to_string()
            .contains("more than a link may")
    );
}

#[test]
fn links_carry_a_scene_and_say_when_they_cannot() {
    let mut scene = Scene::from(Recipe::default().generate().unwrap());
    scene.setup.step = 17;
    let address = link::write("https://example.org/walk/#old", &scene).unwrap();
    assert!(address.starts_with("https://example.org/walk/#v1.") && link::is_link(&address));
    assert_eq!(link::read(&format!(" {address}.\n")).unwrap(), scene);
    for cut in 1..40 {
        assert!(link::read(&address[..address.len() - cut]).unwrap_err().to_string().contains("cut off"), "{cut}");
    }
    assert!(link::read(&address.replace("#v1", "#v2")).unwrap_err().to_string().contains("version 2"));
    let large =
        Recipe { maze: Maze::Scatter, size: "900x900".parse().unwrap(), ..Recipe::default() }.generate().unwrap();
    assert_eq!(link::write("", &large.into()), Err(link::TooLarge));
}

#[test]
fn the_version_1_link_opens() {
    let sample = scene::read(include_bytes!("../samples/version-1.gridwalk"), &ReadOptions::default()).unwrap();
    assert_eq!(link::read(include_str!("../samples/version-1.link")).unwrap(), sample.scene);
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn no_damaged_level_panics(bytes in damaged(map(&format!(
        r#"{TILESET}{}<objectgroup name="walls"><object x="9" y="4" rotation="30"><polygon points="0,0 20,5 5,20"/></object></objectgroup>"#,
        layer("walls", r#"encoding="csv""#, r#"<chunk x="-2" y="1" width="2" height="1">1,3</chunk>"#)
    )).replace("<map ", r#"<map infinite="1" "#).into_bytes())) {
        assert_survives(&bytes);
    }

    #[test]
    fn a_damaged_link_is_refused_or_whole(bytes in damaged(include_bytes!("../samples/version-1.link").to_vec())) {
        let whole = link::read(include_str!("../samples/version-1.link")).unwrap();
        prop_assert!(link::read(&String::from_utf8_lossy(&bytes)).map_or(true, |scene| scene == whole));
    }
}
