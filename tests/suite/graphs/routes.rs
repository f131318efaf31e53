//! Graphs and their finders.

#![allow(clippy::float_cmp, reason = "these costs add up exactly")]

use std::cell::Cell;

use tilepath::{
    Error, Finder, NoPath,
    graph::{Edge, Graph, Implicit, MAX_COST, Query},
};

const FINDERS: [Finder; 5] =
    [Finder::AStar, Finder::Dijkstra, Finder::Bfs, Finder::BiBfs, Finder::Dfs];

fn peril() -> Graph<String> {
    serde_json::from_str(include_str!("../../../maps/peril.json")).unwrap()
}

/// The visits, route and cost from B to C.
fn story(query: &Query<'_, String>) -> (String, String, f64) {
    let mut visits = String::new();
    let route = query.trace("B", "C", |visit| visits += &visit.entry().node).unwrap();
    let untraced = query.find_path("B", "C").unwrap();
    assert_eq!((&route, route.expanded()), (&untraced, untraced.expanded()));
    assert_eq!(route.expanded(), visits.len() as u64);
    (visits, route.nodes().concat(), route.cost())
}

fn one_way(edges: &[(char, char, f64)]) -> Graph<char> {
    Graph::from_edges(edges.iter().map(|&(a, b, cost)| Edge::one_way(a, b).with_cost(cost)))
        .unwrap()
}

#[test]
fn reproduces_the_worked_example() {
    let mut graph = peril();
    let by = |finder| story(&graph.query().finder(finder).estimate(|at, _| graph.estimate(at)));
    assert_eq!(by(Finder::Dijkstra), ("BAFGDC".into(), "BAGDC".into(), 9.0));
    assert_eq!(by(Finder::AStar), ("BFAGDC".into(), "BAGDC".into(), 9.0));
    for finder in [Finder::Bfs, Finder::BiBfs] {
        assert_eq!((by(finder).1, by(finder).2), ("BEC".into(), 19.0));
    }
    graph.set_cost("F", "E", 3.0).unwrap();
    let dijkstra = graph.query().finder(Finder::Dijkstra);
    assert_eq!(story(&dijkstra), ("BAFGEC".into(), "BFEC".into(), 8.0));
}

#[test]
fn a_trace_lists_the_frontier_in_order() {
    let (graph, mut frontiers) = (peril(), Vec::new());
    let query = graph.query().estimate(|at, _| graph.estimate(at));
    let traced = query.trace("B", "C", |visit| {
        let entries = visit.frontier().into_iter().map(|it| {
            format!("{} {}+{} {}", it.node, it.cost, it.estimate, it.predecessor.unwrap())
        });
        frontiers.push(entries.collect::<Vec<_>>().join(", "));
    });
    traced.unwrap();
    assert_eq!(frontiers[0], "F 3+18 B, A 3+23 B, E 17+13 B");
    assert_eq!(frontiers[2], "G 6+20 A, E 17+13 B");
    assert_eq!(frontiers[5], "E 17+13 B");
}

#[test]
fn ties_go_to_the_node_queued_earliest_at_its_present_cost() {
    let graph = one_way(&[
        ('s', 'x', 9.0),
        ('s', 'y', 2.0),
        ('s', 'a', 1.0),
        ('a', 'x', 1.0),
        ('a', 'y', 1.0),
        ('x', 'g', 1.0),
    ]);
    let mut visits = String::new();
    graph.query().trace(&'s', &'g', |visit| visits.push(visit.entry().node)).unwrap();
    assert_eq!(visits, "sayxg");
}

#[test]
fn an_inconsistent_estimate_reopens_a_node() {
    let graph = one_way(&[('s', 'a', 1.0), ('s', 'b', 3.0), ('a', 'b', 1.0), ('b', 'g', 3.0)]);
    let query = graph.query().estimate(|&at, _| if at == 'a' { 4.0 } else { 0.0 });
    let mut visits = String::new();
    let route = query.trace(&'s', &'g', |visit| visits.push(visit.entry().node)).unwrap();
    assert_eq!((&*visits, route.cost()), ("sbabg", 5.0));
}

#[test]
fn bidirectional_search_expands_far_fewer_nodes() {
    let mut random = fastrand::Rng::with_seed(1);
    let edges = (0..80_000).map(|edge| Edge::one_way(edge / 4, random.u32(..20_000)));
    let graph = Graph::from_edges(edges).unwrap();
    let [one_end, both_ends] = [Finder::Bfs, Finder::BiBfs].map(|finder| {
        let query = graph.query().finder(finder);
        (1..20)
            .filter_map(|goal| query.find_path(&0, &goal).ok())
            .map(|it| it.expanded())
            .sum::<u64>()
    });
    assert!(both_ends > 0 && both_ends * 30 < one_end, "{both_ends} against {one_end}");
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut graph = peril();
    let tables = graph.all_pairs().unwrap();
    for cost in [-1.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX] {
        let edge = Edge::two_way("B".to_owned(), "new".to_owned()).with_cost(cost);
        let message = graph.add_edge(edge).unwrap_err().to_string();
        assert!(message.contains(r#"from "B" to "new""#), "{message}");
        assert!(graph.set_cost("B", "A", cost).is_err() && graph.set_estimate("A", cost).is_err());
    }
    let faults = [
        graph.set_cost("B", "Z", 1.0).unwrap_err(),
        graph.remove_edges("Z", "B").unwrap_err(),
        graph.set_estimate("Z", 1.0).unwrap_err(),
        graph.find_path("Z", "Z").unwrap_err(),
        graph.distance_in(&tables, "B", "Z").unwrap_err(),
    ];
    for fault in faults {
        assert_eq!(fault.to_string(), r#"unknown node "Z"; choose from B, A, F, E, G, D, C"#);
    }
    let fault = graph.set_cost("B", "C", 1.0).unwrap_err();
    assert_eq!(fault.to_string(), r#"no edge leads from "B" to "C""#);
    assert_eq!(graph.remove_edges("B", "C"), Ok(Vec::new()));
    assert!(graph == peril() && !graph.has_outdated(&tables));
}

#[test]
fn bad_estimates_and_grid_finders_are_refused() {
    let graph = peril();
    for bad in [-1.0, f64::NAN] {
        let query = graph.query().estimate(|at, _| if at == "G" { bad } else { 0.0 });
        assert!(matches!(query.find_path("B", "C"), Err(Error::BadEstimate { .. })));
    }
    for finder in [Finder::Jps, Finder::ThetaStar] {
        let fault = graph.query().finder(finder).find_path("B", "B").unwrap_err();
        assert!(matches!(fault, Error::Unsupported(why) if why.starts_with(finder.name())));
    }
}

#[test]
fn extreme_costs_keep_their_order() {
    let graph =
        one_way(&[('s', 'g', 1e-320), ('s', 'a', -0.0), ('a', 'g', -0.0), ('g', 'z', MAX_COST)]);
    let route = graph.query().estimate(|_, _| -0.0).find_path(&'s', &'g').unwrap();
    assert_eq!((route.nodes(), route.cost().to_bits()), (&['s', 'a', 'g'][..], 0));
    let route = graph.query().estimate(|_, _| f64::MAX).find_path(&'s', &'z').unwrap();
    assert_eq!(route.cost(), MAX_COST);
}

#[test]
fn labels_read_the_way_walked() {
    let readings = [
        ("north", "south"),
        ("Up", "Down"),
        ("NE", "SW"),
        ("south-west", "north-east"),
        ("North East", "South West"),
        ("north door", "north door"),
        ("é", "é"),
        ("", ""),
    ];
    for (there, back) in readings {
        let graph = Graph::from_edges([Edge::two_way(0, 1).with_label(there)]).unwrap();
        assert!(graph.find_path(&0, &1).unwrap().labels().eq([there]));
        assert!(graph.find_path(&1, &0).unwrap().labels().eq([back]), "{there}");
    }
}

#[test]
fn filters_choose_among_parallel_edges_for_every_finder() {
    let doors = [("window", 5.0), ("door", 1.0), ("chimney", 9.0)];
    let doors = doors.map(|(name, cost)| Edge::two_way(0, 1).with_label(name).with_cost(cost));
    let graph = Graph::from_edges(doors).unwrap();
    for finder in FINDERS {
        let mut query = graph.query().finder(finder);
        for name in ["door", "window", "chimney"] {
            assert!(query.find_path(&1, &0).unwrap().labels().eq([name]));
            query = query.filter(move |leg| leg.label != Some(name));
        }
        assert_eq!(query.find_path(&1, &0), Err(NoPath::Unreachable.into()));
    }
}

#[test]
fn a_filter_that_changes_its_mind_is_an_error() {
    let (graph, first) = (one_way(&[('a', 'b', 1.0)]), Cell::new(true));
    let fickle = graph.query().filter(|_| first.replace(false));
    assert!(matches!(fickle.find_path(&'a', &'b'), Err(Error::Invalid(_))));
}

#[test]
fn an_endless_graph_stops_at_a_limit_or_a_bad_cost() {
    let line = |&at: &i64| [(at + 1, 1.0)];
    let endless = Implicit::new(line).with_predecessors(|&at| [(at - 1, 1.0)]);
    let broken = Implicit::new(|&at: &i64| [(at + 1, if at == 5 { f64::NAN } else { 1.0 })]);
    for finder in FINDERS {
        let query = endless.query().finder(finder).max_expansions(100);
        assert_eq!(query.find_path(&0, &-1), Err(NoPath::ExpansionLimit.into()));
        assert_eq!(query.find_path(&0, &99).unwrap().cost(), 99.0);
        let fault = broken.query().finder(finder).find_path(&0, &9).unwrap_err();
        assert!(fault.to_string().contains("from 5 to 6 is NaN"), "{fault}");
    }
}

#[test]
fn threads_share_a_graph_and_a_watcher_may_search_it() {
    let graph = peril();
    let tables = graph.all_pairs().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let route = graph.query().trace("B", "C", |visit| {
                    let at = &*visit.entry().node;
                    assert_eq!(graph.find_path("B", at).unwrap().cost(), visit.entry().cost);
                    assert_eq!(graph.distance_in(&tables, "B", at), Ok(visit.entry().cost));
                });
                assert_eq!(route.unwrap().cost(), 9.0);
            });
        }
    });
}

#[test]
fn a_cloned_query_or_implicit_graph_keeps_its_closures() {
    let sums = Implicit::new(|&n: &u64| [(n + 1, 1.0), (n * 2, 1.0)]);
    let twin = sums.clone();
    let no_six = twin.query().filter(|leg| *leg.to != 6);
    assert!(no_six.clone().max_expansions(1).find_path(&3, &12).is_err());
    assert_eq!(no_six.clone().find_path(&3, &12).unwrap().nodes(), [3, 4, 5, 10, 11, 12]);
    assert_eq!(sums.find_path(&3, &12).unwrap().legs().len(), 2);
}

#[test]
fn a_goal_that_is_sealed_off_or_dear_to_enter_causes_no_flood() {
    let road = (0..50_000).map(|mile| Edge::two_way(mile, mile + 1));
    let mut graph =
        Graph::from_edges(road.chain([Edge::one_way(-1, 5), Edge::two_way(-1, -2)])).unwrap();
    for finder in [Finder::AStar, Finder::Dijkstra, Finder::Bfs, Finder::Dfs] {
        let query = graph.query().finder(finder).max_expansions(200);
        assert_eq!(query.find_path(&9, &-2), Err(NoPath::Unreachable.into()));
    }
    graph.add_edge(Edge::one_way(9, -3).with_cost(1000.0)).unwrap();
    assert_eq!(graph.query().max_expansions(100).find_path(&9, &-3).unwrap().cost(), 1000.0);
    graph.add_edge(Edge::one_way(500, -3).with_cost(508.0)).unwrap();
    assert_eq!(graph.find_path(&9, &-3).unwrap().cost(), 999.0);
}
