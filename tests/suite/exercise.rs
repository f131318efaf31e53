//! Feeds any bytes to each reader, and uses whatever loads. Nothing here may panic or hang.
//!
//! The mutation tests and the targets in `fuzz/` share these. Each function names the readers that
//! accepted the bytes.

#![allow(dead_code, reason = "each fuzz target uses its own part")]

use serde::{Serialize, de::DeserializeOwned};
use tilepath::{
    Crowd, Diagonal, Finder, Floors, Follower, Grid, Heuristic, Hex, Link, NoPath, Path,
    Pathfinder, Point, Walk, Wrap,
    formats::{Layer, Loader, Scenario, TileMap},
    graph::{AllPairs, Edge, Graph, Route},
    render::Picture,
};

/// A larger map is loaded and not searched, to keep each round short.
const MOST_TILES: usize = 4096;

const TILESET: &str = include_str!("../../maps/keep.tsx");
const PROJECT: &str = include_str!("../data/levels/kit.tiled-project");
const TEMPLATE: &str = include_str!("../data/levels/post.tx");

fn search(pathfinder: &Pathfinder) {
    let bounds = pathfinder.bounds();
    if bounds.width() * bounds.height() > MOST_TILES {
        return;
    }
    let open: Vec<Point> = bounds.points().filter(|&at| pathfinder.can_stand(at)).collect();
    let (Some(&start), Some(&goal)) = (open.first(), open.last()) else { return };
    let path = pathfinder.find_path(start, goal);
    assert_eq!(path.is_ok(), pathfinder.can_reach(start, goal));
    if let Ok(path) = path {
        let cost = pathfinder.query().check(&path).unwrap();
        assert!((cost - path.cost()).abs() <= 1e-6 * (1.0 + cost));
        Picture::new(pathfinder).path(&path).to_svg().unwrap();
    }
}

fn search_grid<T: PartialEq + Clone + Send + Sync + 'static>(grid: &Grid<T>) {
    let floor = grid.get(grid.bounds().origin()).unwrap().clone();
    search(&Pathfinder::with_predicate(Finder::Jps, grid, move |tile| *tile == floor));
}

fn room() -> Pathfinder {
    let grid = Grid::from_ascii("......\n......\n...#..\n......\n......").unwrap();
    Pathfinder::new(Finder::AStar, &grid.with_origin((-1, 0)).unwrap(), '.')
}

fn accepted<const N: usize>(verdicts: [(&'static str, bool); N]) -> Vec<&'static str> {
    verdicts.into_iter().filter_map(|(name, is_ok)| is_ok.then_some(name)).collect()
}

/// Text maps, tables, JSON rows and Moving AI's files.
pub fn plain(bytes: &[u8]) -> Vec<&'static str> {
    let text = &*String::from_utf8_lossy(bytes);
    let run = |scenario: &Scenario| {
        let room = room();
        scenario.rows().iter().take(8).for_each(|row| drop(room.find_path(row.start, row.goal)));
    };
    accepted([
        ("ascii", Grid::from_ascii(text).inspect(search_grid).is_ok()),
        ("padded ascii", Grid::from_ascii_padded(text, ' ').inspect(search_grid).is_ok()),
        ("verbatim ascii", Grid::from_ascii_verbatim(text, None).inspect(search_grid).is_ok()),
        ("csv", Grid::<i32>::from_csv(text).inspect(search_grid).is_ok()),
        ("padded csv", Grid::from_csv_padded(text, 0).inspect(search_grid).is_ok()),
        ("tiled csv", Grid::from_tiled_csv(text).inspect(search_grid).is_ok()),
        ("json", Grid::<u8>::from_json(text).inspect(search_grid).is_ok()),
        ("png", Grid::from_png(bytes).inspect(search_grid).is_ok()),
        ("moving ai", Grid::from_moving_ai(text).inspect(search_grid).is_ok()),
        ("scenario", Scenario::from_moving_ai(text).inspect(run).is_ok()),
    ])
}

/// The bytes as a Tiled or `LDtk` map, and as each kind of file that a map may refer to.
pub fn level(bytes: &[u8]) -> Vec<&'static str> {
    let map = include_str!("../data/levels/kit.tmx");
    let with_kit = |loader: Loader<'static>| {
        loader
            .with_file("keep.tsx", TILESET)
            .with_file("post.tx", TEMPLATE)
            .with_file("kit", PROJECT)
    };
    let (kit, keep) =
        (with_kit(Loader::bytes(map)), Loader::bytes(include_str!("../../maps/keep.tmx")));
    let own = Loader::bytes(bytes).with_file("keep.tsx", TILESET).with_file("post.tx", TEMPLATE);
    let own = own.with_file("room.tmx", include_str!("../../maps/ledges.tmx"));
    let data = include_str!("../data/levels/simplified/West/data.json");
    let template = kit.clone().with_file("post.tx", bytes);
    let is_template = template.clone().open().is_ok_and(|map| map.locate("Post").is_ok());
    accepted([
        ("map", mark_and_search(own.clone().with_file("Walls.csv", "1,0,\n0,0\n"))),
        ("world", mark_and_search(own.world())),
        ("tileset", mark_and_search(keep.with_file("keep.tsx", bytes))),
        ("template", is_template && mark_and_search(template)),
        ("project", mark_and_search(kit.with_file("kit", bytes).project("kit"))),
        ("export", mark_and_search(Loader::bytes(data).with_file("Walls.csv", bytes))),
    ])
}

/// Opens a map, and searches it with the marks that it suggests and with each layer as a mark.
fn mark_and_search(loader: Loader<'_>) -> bool {
    let is_small = |map: &TileMap| map.bounds().width() * map.bounds().height() <= MOST_TILES;
    let Ok(map) = loader.open() else { return false };
    for object in map.objects() {
        map.locate(object.name()).map(|tile| map.centre_of(tile)).ok();
    }
    let suggested = map.suggestions().iter().fold(loader.clone(), Loader::apply);
    let layers = map.layers().iter().map(Layer::name).take(2);
    let objects = map.object_layers().map(|(name, _)| name).take(2);
    let named = objects.fold(layers.fold(loader, Loader::walls), Loader::walls_objects);
    for marked in [suggested.clone().subdivide(2), suggested, named.any_overlap()] {
        let Some(map) = marked.open().ok().filter(is_small) else { continue };
        if let Ok(grid) = map.grid() {
            assert_eq!(grid.bounds(), map.bounds());
            assert!(map.warnings().iter().all(|warning| !warning.contains('\u{1b}')));
            search(&map.pathfinder(Finder::AStar).unwrap());
        }
    }
    true
}

/// The forms that took some bytes, each with the value written again by postcard.
pub type Loaded = Vec<(&'static str, Vec<u8>)>;

/// The bytes as every saved form, in JSON and in postcard.
pub fn saved(bytes: &[u8]) -> Loaded {
    let mut forms = Forms { bytes, loaded: Vec::new() };
    forms.each("grid", |grid: Grid<char>| search_grid(&grid));
    forms.each("floors", |_: Floors<char>| ());
    forms.each("path", |path: Path| use_path(&path));
    forms.each("walk", |walk: Walk| assert!(walk.length() >= 0.0 && !walk.points().is_empty()));
    forms.each("follower", follow);
    forms.each("links", |links: Vec<Link>| {
        let mut room = room();
        room.add_links(links).inspect(|()| search(&room)).ok();
    });
    forms.each("crowd", |mut crowd: Crowd| {
        let room = room();
        for _ in 0..4 {
            crowd.step(&room).ok();
        }
        crowd.add(&room, (3, 3)).ok();
        assert!(crowd.iter().all(|(unit, at)| crowd.position(unit) == Ok(at)));
    });
    forms.each("graph", |graph: Graph<String>| use_graph(&graph, graph.all_pairs().ok().as_ref()));
    forms.each("edge", |edge: Edge<u8>| {
        drop(Graph::from_edges([edge]).map(|it| it.find_path(&1, &2)));
    });
    forms.each("route", |route: Route<String>| {
        assert_eq!(route.legs().len() + 1, route.nodes().len());
    });
    forms.each("graph tables", |tables: AllPairs<String>| {
        use_graph(
            &Graph::from_json(include_str!("../data/frozen/graph.json")).unwrap(),
            Some(&tables),
        );
    });
    forms.each("grid tables", |mut tables: AllPairs<Point>| {
        let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".#\n..").unwrap(), '.');
        pathfinder.path_in(&tables, (0, 0), (1, 1)).ok();
        pathfinder.update_all_pairs(&mut tables).ok();
    });
    forms.each("names", |_: (Vec<Finder>, Vec<Heuristic>, Vec<Diagonal>, Vec<NoPath>)| ());
    forms.each("tilings", |_: (Hex, Wrap)| ());
    forms.loaded
}

struct Forms<'a> {
    bytes: &'a [u8],
    loaded: Loaded,
}

impl Forms<'_> {
    fn each<T: Serialize + DeserializeOwned>(&mut self, name: &'static str, use_it: impl Fn(T)) {
        let values =
            [serde_json::from_slice(self.bytes).ok(), postcard::from_bytes(self.bytes).ok()];
        for value in values.into_iter().flatten() {
            let again = postcard::to_allocvec::<T>(&value).unwrap();
            assert!(postcard::from_bytes::<T>(&again).is_ok(), "a {name} cannot be read back");
            self.loaded.push((name, again));
            use_it(value);
        }
    }
}

fn use_path(path: &Path) {
    let room = room();
    let query = room.query();
    assert_eq!(path.steps().take(100).collect::<Vec<Point>>()[0], path.start());
    assert!(path.length() >= 0.0);
    query.check(path).ok();
    drop([query.cut(path, 2.0), query.smooth(path), query.reverse(path)]);
    path.clone().append(path).ok();
    Picture::new(&room).path(path).to_svg().unwrap();
}

fn follow(mut follower: Follower) {
    let room = room();
    follower.is_walkable(&room);
    follower.mend(&room).ok();
    follower.advance_by_cost(&room, 0.5).ok();
    follower.advance(0.75);
    assert!(
        follower.position().iter().all(|it| it.is_finite()) && follower.remaining_length() >= 0.0
    );
}

fn use_graph(graph: &Graph<String>, tables: Option<&AllPairs<String>>) {
    let ends = || graph.nodes().iter().take(5);
    for (from, to) in ends().flat_map(|from| ends().map(move |to| (from, to))) {
        graph.find_path(from, to).ok();
        if let Some(tables) = tables {
            graph.path_in(tables, from, to).ok();
            graph.query().estimate_from(tables).find_path(from, to).ok();
        }
    }
}
