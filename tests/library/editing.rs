//! Drawing tools and undo.

use gridwalk::{
    Cell, Grid, Level, Marker, Movement, Pos, Size,
    maze::Recipe,
    scene::{Area, History, resized},
};
use proptest::{prelude::*, sample::select};

use crate::{reference::cases, seeded};

#[derive(Clone, Debug)]
enum Edit {
    Paint(Area, Cell),
    Place(Marker, Option<Pos>),
    Resize(usize, usize),
    Generate(u64),
}

fn places() -> impl Strategy<Value = Pos> {
    (-3..22, -3..22).prop_map(|(x, y)| Pos::new(x, y))
}

fn areas() -> impl Strategy<Value = Area> {
    prop_oneof![
        (places(), places(), 1..6_u8).prop_map(|(from, to, width)| Area::Stroke { from, to, width }),
        (places(), places()).prop_map(|(one, other)| Area::Rectangle(one, other)),
        places().prop_map(Area::Fill),
    ]
}

fn edits() -> impl Strategy<Value = Edit> {
    prop_oneof![
        4 => (areas(), select(&[Cell::WALL, Cell::OPEN, Cell::MUD])).prop_map(|(area, cell)| Edit::Paint(area, cell)),
        1 => (select(&Marker::BOTH), prop::option::of(places())).prop_map(|(marker, pos)| Edit::Place(marker, pos)),
        1 => (1..20_usize, 1..20_usize).prop_map(|(width, height)| Edit::Resize(width, height)),
        1 => any::<u64>().prop_map(Edit::Generate),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn undo_and_redo_retrace_any_edits(case in cases(), gestures in prop::collection::vec(prop::collection::vec(edits(), 1..4), 12)) {
        let mut history = History::new(Level::from(case.grid).into());
        let mut states = vec![(history.edition(), history.scene().clone())];
        for gesture in gestures {
            for edit in gesture {
                let level = history.scene().level.clone();
                match edit {
                    Edit::Paint(area, cell) => {
                        history.paint(area, cell, |_| {});
                        prop_assert_eq!(&history.scene().level, &area.painted(&level, cell));
                    }
                    Edit::Place(marker, pos) => history.place(marker, pos.map(|pos| level.grid.size().clamp(pos))),
                    Edit::Resize(width, height) => history.replace_level(resized(&level, Size::new(width, height).unwrap())),
                    Edit::Generate(seed) => history.replace_scene(Recipe { seed, ..Recipe::default() }.generate().unwrap().into()),
                }
            }
            history.commit();
            states.push((history.edition(), history.scene().clone()));
        }
        states.dedup_by_key(|state| state.0);
        for state in states.iter().rev().skip(1) {
            history.undo(|_| {});
            prop_assert_eq!((history.edition(), history.scene()), (state.0, &state.1));
        }
        prop_assert!(!history.can_undo());
        for state in &states[1..] {
            history.redo(|_| {});
            prop_assert_eq!((history.edition(), history.scene()), (state.0, &state.1));
        }
    }

    #[test]
    fn a_stroke_has_no_gaps(from in (0..40, 0..40), to in (0..40, 0..40)) {
        let (from, to) = (Pos::new(from.0, from.1), Pos::new(to.0, to.1));
        let rock = Level::from(Grid::filled(Size::new(40, 40).unwrap(), Cell::WALL));
        let dug = Area::Stroke { from, to, width: 1 }.painted(&rock, Cell::OPEN).grid;
        prop_assert!(dug.is_reachable(from, to, Movement::FOUR));
        prop_assert_eq!(dug.open_cells() as i32, (from.x - to.x).abs() + (from.y - to.y).abs() + 1);
    }
}

#[test]
fn a_fill_stops_at_other_ground_and_spares_the_markers() {
    let filled = Area::Fill(Pos::new(1, 0)).painted(&crate::level("S.5.\n..5G"), Cell::WALL);
    assert_eq!(filled, crate::level("S#5.\n##5G"));
}
