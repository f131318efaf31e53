//! Pictures: what their pixels and elements show.

#![cfg(all(feature = "render", feature = "tiled"))]

use base64::{Engine, engine::general_purpose::STANDARD};
use quick_xml::{Reader, events::Event};
use tilepath::{
    Finder, Grid, Link, Pathfinder, Point,
    render::{Picture, Sheet},
};

const WALL: [u8; 3] = [52, 56, 64];
const PATH: [u8; 3] = [213, 94, 0];

struct Pixels {
    size: (usize, usize),
    bytes: Vec<u8>,
}

impl Pixels {
    fn of(file: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self { size: (frame.width as usize, frame.height as usize), bytes }
    }

    fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.bytes.as_chunks().0[y * self.size.0 + x]
    }

    /// The middle of a tile of a small map with no title.
    fn tile(&self, column: usize, row: usize) -> [u8; 3] {
        self.at(32 + 40 * column, 32 + 40 * row)
    }
}

fn lightness([red, green, blue]: [u8; 3]) -> u32 {
    2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue)
}

/// The names of the elements, which must be well formed.
fn elements(svg: &str) -> Vec<String> {
    let (mut reader, mut names) = (Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => names.push(tag.name().into_inner().to_owned()),
            Event::Eof => return names,
            _ => {}
        }
    }
}

fn pathfinder(map: &str) -> Pathfinder {
    let grid = Grid::from_ascii(map).unwrap().with_origin((-5, 7)).unwrap();
    Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('-', 3.0), ('~', 9.0)])
}

#[test]
fn each_thing_is_drawn_on_its_tile() {
    let pathfinder = pathfinder(".....\n#.-~.");
    let path = pathfinder.find_path((-5, 7), (-1, 7)).unwrap();
    let picture = Picture::new(&pathfinder).explored([(-1, 8), (-5, 8), (99, 99)]).path(&path);
    let pixels = Pixels::of(&picture.to_png().unwrap());
    assert_eq!([pixels.tile(0, 1), pixels.tile(2, 0)], [WALL, PATH]);
    assert_eq!([pixels.tile(0, 0), pixels.tile(4, 0)], [[0, 114, 178], [240, 228, 66]]);
    // Lightness alone tells the weights apart, and explored ground from the rest.
    let [plain, dear, dearest, explored] = [1, 2, 3, 4].map(|x| lightness(pixels.tile(x, 1)));
    assert!(plain > dear + 300 && dear > dearest + 300 && dearest > lightness(WALL) + 300);
    assert!(plain > explored + 300);

    let svg = picture.to_svg().unwrap();
    assert!(svg.contains(r##"<path fill="#343840" d="M0 1h1v1h-1z"/>"##), "{svg}");
    assert!(svg.contains(r##"points="32.0,32.0 192.0,32.0" fill="none" stroke="#d55e00""##));
}

#[test]
fn a_large_unit_is_drawn_at_its_middle_on_the_true_walls() {
    let mut ogre = pathfinder("....\n....\n#...");
    ogre.set_size(2).unwrap();
    let path = ogre.find_path((-5, 7), (-3, 7)).unwrap();
    let pixels = Pixels::of(&Picture::new(&ogre).path(&path).to_png().unwrap());
    assert_eq!([pixels.at(92, 52), pixels.tile(0, 2)], [PATH, WALL]);
    assert_ne!(pixels.tile(3, 2), WALL);
}

#[test]
fn a_thin_wall_is_drawn_on_its_edge() {
    let mut pathfinder = pathfinder("....\n....\n....");
    pathfinder.set_wrap(Some(tilepath::Wrap::X)).unwrap();
    pathfinder.add_link(Link::thin_wall((-4, 7), (-4, 8))).unwrap();
    pathfinder.add_link(Link::thin_wall((-5, 9), (-2, 9))).unwrap();
    for size in [1, 2] {
        pathfinder.set_size(size).unwrap();
        let pixels = Pixels::of(&Picture::new(&pathfinder).to_png().unwrap());
        let places = [(55, 52), (89, 52), (12, 112), (172, 112), (32, 52), (72, 32), (52, 112)];
        let dark = places.map(|(x, y)| pixels.at(x, y) == WALL);
        assert_eq!(dark, [true, true, true, true, false, false, false]);
    }
}

#[test]
fn a_link_is_dashed() {
    let mut pathfinder = pathfinder("..#..");
    pathfinder.add_link(Link::one_way((-4, 7), (-2, 7), 1.0)).unwrap();
    let path = pathfinder.find_path((-5, 7), (-1, 7)).unwrap();
    let svg = Picture::new(&pathfinder).path(&path).to_svg().unwrap();
    let dashed: Vec<&str> = svg.lines().filter(|line| line.contains("dasharray")).collect();
    assert!(
        matches!(dashed[..], [line] if line.contains("\"72.0,32.0 152.0,32.0\"")),
        "{dashed:?}"
    );
    assert_eq!(svg.matches("72.0,32.0 152.0,32.0").count(), 1);
}

#[test]
fn a_field_darkens_with_cost_and_has_an_arrow_for_each_step() {
    let cost = |at: Point| Some(if at.x == 0 { f64::NAN } else { f64::from(at.x + 5) });
    let picture = Picture::new(&pathfinder("....#.")).field(cost);
    let pixels = Pixels::of(&picture.to_png().unwrap());
    assert!((0..3).all(|x| lightness(pixels.tile(x, 0)) > lightness(pixels.tile(x + 1, 0))));
    assert_eq!([pixels.tile(4, 0), pixels.tile(5, 0)], [WALL, [246, 243, 234]]);
    let arrows = picture.arrows(|at| (at.x < -1).then_some(Point::new(-5, 7))).to_svg().unwrap();
    assert_eq!(elements(&arrows).iter().filter(|name| *name == "polyline").count(), 3);
}

#[test]
fn a_title_stays_text() {
    let picture = Picture::new(&pathfinder("..")).title("</text><script>&\u{1b}\0地");
    let svg = picture.to_svg().unwrap();
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;  地"));
    assert!(!elements(&svg).contains(&"script".to_owned()));
    assert!(picture.to_png().is_ok());
}

#[test]
fn a_large_map_gives_small_files_with_every_tile() {
    let mut random = fastrand::Rng::with_seed(6);
    let grid = Grid::from_fn(1024, 1024, |at| at.x == at.y || random.u8(..5) > 0).unwrap();
    let mut pathfinder = Pathfinder::new(Finder::Dfs, &grid, true);
    pathfinder.set_diagonal(tilepath::Diagonal::Tunnelling);
    let map = Picture::new(&pathfinder);
    let svg = map.to_svg().unwrap();
    let data = svg.split_once("base64,").unwrap().1.split_once('"').unwrap().0;
    let (embedded, png) =
        (Pixels::of(&STANDARD.decode(data).unwrap()), Pixels::of(&map.to_png().unwrap()));
    for (Point { x, y }, is_open) in grid.iter() {
        let (x, y) = (x as usize, y as usize);
        assert_eq!([embedded.at(x, y) != WALL, png.at(12 + x, 12 + y) != WALL], [*is_open; 2]);
    }
    let picture = map.path(&pathfinder.find_path((0, 0), (1023, 1023)).unwrap());
    let svg = picture.to_svg().unwrap();
    assert!(svg.len() < 600_000 && elements(&svg).len() < 50, "{} bytes", svg.len());
    assert!(picture.to_png().unwrap().len() < 600_000);
}

#[test]
fn a_huge_map_is_drawn_smaller() {
    let grid = Grid::from_fn(5000, 7, |at| at.x < 2502).unwrap();
    let pixels =
        Pixels::of(&Picture::new(&Pathfinder::new(Finder::Jps, &grid, true)).to_png().unwrap());
    assert_eq!(pixels.size.0, 1667 + 24);
    assert_eq!([833, 834].map(|x| pixels.at(12 + x, 14) == WALL), [false, true]);
}

#[test]
fn a_sheet_has_a_panel_for_each_picture_and_one_key() {
    let map = Picture::new(&pathfinder(".#"));
    let svg = Sheet::new(["a", "b", "c"].map(|title| map.clone().title(title))).to_svg().unwrap();
    assert_eq!([svg.matches("<g ").count(), svg.matches(">wall<").count()], [3, 1]);
    assert!(Sheet::new([]).to_png().is_ok());
}
