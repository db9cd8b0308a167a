//! Regions, distance fields and overlays.

use gridwalk::{
    Algorithm, Cell, DistanceField, Grid, Pos, Search, Settings,
    search::{Overlay, would_cut},
};
use proptest::{prelude::*, sample::select};

use crate::{
    reference::{Case, MOVEMENTS, assert_close, cases, costs_from, walk_cost},
    seeded,
};

fn places() -> impl Strategy<Value = Pos> {
    (-2..20, -2..20).prop_map(|(x, y)| Pos::new(x, y))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn regions_stay_current_through_edits(case in cases(), edits in prop::collection::vec((places(), any::<bool>()), 25)) {
        let Case { mut grid, start, .. } = case;
        for (pos, is_wall) in edits {
            for movement in MOVEMENTS {
                let reached = costs_from(&grid, movement, start);
                for cell in grid.size().positions() {
                    prop_assert_eq!(grid.is_reachable(start, cell, movement), reached.contains_key(&cell));
                }
                let nearest = reached.keys().map(|cell| cell.distance(pos)).min_by(f64::total_cmp);
                prop_assert_eq!(grid.nearest_reachable(start, pos, movement).map(|cell| cell.distance(pos)), nearest);
            }
            grid.set(grid.size().clamp(pos), if is_wall { Cell::WALL } else { Cell::OPEN });
        }
    }

    #[test]
    fn would_cut_foretells_the_wall(case in cases(), movement in select(&MOVEMENTS)) {
        let Case { grid, start, goal } = case;
        let is_joined = |grid: &Grid| costs_from(grid, movement, start).contains_key(&goal);
        for cell in grid.size().positions().step_by(3) {
            let mut walled = grid.clone();
            walled.set(cell, Cell::WALL);
            prop_assert_eq!(would_cut(&grid, cell, start, goal, movement).unwrap(), is_joined(&grid) && !is_joined(&walled));
        }
    }

    #[test]
    fn a_field_leads_to_the_cheapest_goal(case in cases(), movement in select(&MOVEMENTS)) {
        let goals = [case.start, case.goal];
        let field = DistanceField::toward(&case.grid, &goals, movement).unwrap();
        for pos in case.grid.size().positions().step_by(7) {
            let costs = costs_from(&case.grid, movement, pos);
            let best = goals.iter().filter_map(|goal| costs.get(goal).copied()).min_by(f64::total_cmp);
            assert_close(field.cost(pos), best);
            let walk: Vec<Pos> = std::iter::successors(Some(pos), |&pos| field.next(pos)).collect();
            assert_close(goals.contains(&walk[walk.len() - 1]).then(|| walk_cost(&case.grid, movement, &walk)), best);
        }
    }

    #[test]
    fn a_range_holds_the_cells_within_its_limit(case in cases(), movement in select(&MOVEMENTS), limit in 0..25_u8) {
        let range = DistanceField::outward(&case.grid, case.start, limit.into(), movement).unwrap();
        let mut costs = costs_from(&case.grid, movement, case.start);
        costs.retain(|_, cost| *cost <= limit.into());
        prop_assert_eq!(range.cells().len(), costs.len());
        case.grid.size().positions().for_each(|pos| assert_close(range.cost(pos), costs.get(&pos).copied()));
    }

    #[test]
    fn an_overlay_is_like_a_changed_copy(case in cases(), movement in select(&MOVEMENTS), floor in 0..3_u16) {
        let rule = |pos: Pos, cell| match (pos.x * 3 + pos.y * 5) % 11 {
            0 => Cell::WALL,
            1 => Cell::ground_capped(0),
            2 => Cell::MUD,
            _ => cell,
        };
        let floored = |cell: Cell| cell.cost().map_or(cell, |cost| Cell::ground_capped(cost.max(floor)));
        let copy = Grid::from_fn(case.grid.size(), |pos| floored(rule(pos, case.grid.get(pos))));
        for algorithm in [Algorithm::AStar, Algorithm::BidirectionalAStar] {
            let mut search = Search::new(Settings { movement, ..algorithm.into() }).unwrap();
            let outcome = search.solve_with(&Overlay::new(&case.grid, rule).with_floor(floor), case.start, case.goal).unwrap();
            assert_close(outcome.cost(), costs_from(&copy, movement, case.start).get(&case.goal).copied());
        }
    }
}
