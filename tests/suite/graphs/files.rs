//! Saved graphs, routes and tables.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tilepath::{
    Finder, Grid, Pathfinder, Point,
    graph::{AllPairs, Edge, Graph, Route},
};

fn sample() -> Graph<String> {
    let door = |from: &str, to: &str| Edge::two_way(from.to_owned(), to.to_owned());
    let mut graph = Graph::from_edges([
        door("hall", "study").with_label("north").with_cost(0.1),
        door("study", "attic").with_label("climb").with_back_label("slide").with_cost(2.5),
        Edge::one_way("attic".to_owned(), "cellar".to_owned()),
    ])
    .unwrap();
    graph.add_node("island".to_owned()).unwrap();
    graph.set_estimate("study", 3.0).unwrap();
    graph
}

/// The frozen file's value, after a trip through a format that does not describe itself.
fn thaw<T: Serialize + DeserializeOwned>(text: &str) -> T {
    let value: T = serde_json::from_str(text).unwrap();
    let again: T = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&again).unwrap()).unwrap()
}

const TABLES: &str = include_str!("../../data/frozen/all_pairs.json");

#[test]
fn frozen_files_still_open() {
    let graph: Graph<String> = thaw(include_str!("../../data/frozen/graph.json"));
    assert_eq!(graph, sample());
    let edge: Edge<u8> = thaw(include_str!("../../data/frozen/graph_edge.json"));
    assert_eq!(edge, Edge::one_way(1, 2).with_cost(0.5).with_label("chute"));
    let route: Route<String> = thaw(include_str!("../../data/frozen/graph_route.json"));
    assert_eq!(route, graph.find_path("hall", "cellar").unwrap());
    assert_eq!(graph.path_in(&thaw(TABLES), "hall", "cellar"), Ok(route));

    let tables: AllPairs<Point> = thaw(include_str!("../../data/frozen/all_pairs_grid.json"));
    let mut grid = Grid::from_ascii(".#\n..").unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    assert_eq!(pathfinder.distance_in(&tables, (0, 0), (1, 1)), Ok(2.0));
    grid.set((1, 0), '.').unwrap();
    assert!(pathfinder.has_outdated(&tables));
}

#[test]
fn damaged_tables_are_refused() {
    let damage = [
        ("/nodes/1", json!("hall")),
        ("/nodes", json!([])),
        ("/edges/0/0/0", json!(9)),
        ("/edges/0/0/1", json!(-1)),
        ("/edges/0/0/1", json!(0.05)),
        ("/edges/4", json!([[0, 1.0]])),
        ("/routes/0", json!([])),
        ("/routes/0/0", json!(null)),
        ("/routes/0/2", json!(null)),
        ("/routes/0/3/0", json!(3.0)),
        ("/routes/0/3/0", json!(4.0)),
        ("/routes/0/3/0", json!(-1.0)),
        ("/routes/0/3/1", json!(2)),
        ("/routes/0/3/1", json!(99)),
        ("/routes/0/4", json!([1.0, 1])),
    ];
    for (place, value) in damage {
        let mut tables: Value = serde_json::from_str(TABLES).unwrap();
        *tables.pointer_mut(place).unwrap() = value;
        assert!(serde_json::from_value::<AllPairs<String>>(tables).is_err(), "{place}");
    }
}

#[test]
fn hops_that_circle_for_nothing_are_refused() {
    let graph = Graph::from_edges([Edge::two_way(0, 1).with_cost(0.0), Edge::one_way(1, 2)]);
    let mut tables = serde_json::to_value(graph.unwrap().all_pairs().unwrap()).unwrap();
    tables["routes"][1][2][1] = json!(0);
    let fault = serde_json::from_value::<AllPairs<u8>>(tables).unwrap_err();
    assert!(fault.to_string().contains("from 0 to 2 is wrong"), "{fault}");
}

#[test]
fn saving_keeps_the_order_that_settles_ties() {
    let mut graph =
        Graph::from_edges([(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| Edge::two_way(a, b)))
            .unwrap();
    for _ in 0..50 {
        let door = graph.remove_edges(&0, &1).unwrap().remove(0);
        graph.add_edge(door).unwrap();
        let loaded: Graph<u8> = thaw(&serde_json::to_string(&graph).unwrap());
        assert_eq!(loaded, graph);
        assert_eq!(loaded.find_path(&0, &3), graph.find_path(&0, &3));
    }
}

#[cfg(feature = "json")]
#[test]
fn a_file_needs_only_the_ends_and_says_what_is_wrong() {
    let read = Graph::<char>::from_json;
    let bare = read("\u{feff}{\"edges\": [{\"from\": \"a\", \"to\": \"b\"}]}\r\n");
    assert_eq!(bare, Graph::from_edges([Edge::two_way('a', 'b')]));
    let faults = [
        ("{\"edges\": [\n{\"from\": \"a\", \"to\": \"b\", \"cost\": -2}]}", "line 2, column"),
        (r#"{"edges": [{"from": "a", "to": "b", "cost": -2}]}"#, "cost is -2.0; it must be"),
        (r#"{"edges": [{"from": "a", "to": "b", "cost": 1e999}]}"#, "out of range"),
        (r#"{"edges": [{"from": "a", "to": "b", "weight": 2}]}"#, "unknown field `weight`"),
        (r#"{"edges": [{"from": "a"}]}"#, "missing field `to`"),
        (r#"{"nodes": ["z"], "edges": [], "estimates": {"z": 1, "z": 2}}"#, "two estimates"),
        (r#"{"edges": [], "directed": true}"#, "unknown field `directed`"),
        (r#"{"edges": [], "estimates": {"z": 1}}"#, "unknown node in the estimates"),
        (r#"{"nodes": ["z"], "edges": [], "estimates": {"z": -1}}"#, "estimate for 'z' is -1"),
    ];
    for (text, cause) in faults {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
