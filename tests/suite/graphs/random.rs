//! Every finder and the tables, against Bellman-Ford on seeded random graphs and small grids.

use crate::common::{assert_close, random::Trial};
use fastrand::Rng;
use tilepath::{
    Diagonal, Error, Finder, Grid, NoPath, Pathfinder, Point,
    graph::{AllPairs, Edge, Graph, Implicit, MAX_TABLE_NODES, Route},
};

/// A graph, and the list of edges that it should hold.
struct Twin {
    random: Rng,
    unit: f64,
    nodes: usize,
    edges: Vec<Edge<usize>>,
    graph: Graph<usize>,
}

impl Twin {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (nodes, unit) = (random.usize(1..20), [1.0, 0.1, 1e9 / 7.0][seed as usize % 3]);
        let mut twin = Self { random, unit, nodes, edges: Vec::new(), graph: Graph::new() };
        (0..nodes).rev().for_each(|node| twin.graph.add_node(node).unwrap());
        (0..twin.random.usize(..nodes * 4)).for_each(|_| twin.add_edge());
        twin
    }

    fn cost(&mut self) -> f64 {
        f64::from(self.random.u8(..12).saturating_sub(3)) * self.unit
    }

    fn add_edge(&mut self) {
        let (a, b) = (self.random.usize(..self.nodes), self.random.usize(..self.nodes));
        let kind = if self.random.u8(..4) == 0 { Edge::two_way } else { Edge::one_way };
        let edge = kind(a, b).with_cost(self.cost());
        self.edges.push(edge.clone());
        self.graph.add_edge(edge).unwrap();
    }

    fn edit(&mut self) {
        let Some((a, b, _)) = self.random.choice(self.ways()) else { return self.add_edge() };
        let leads = |edge: &Edge<usize>| {
            let ends = (*edge.from(), *edge.to());
            ends == (a, b) || ends == (b, a) && !edge.is_one_way()
        };
        match self.random.u8(..20) {
            0 => {
                self.graph.add_node(self.nodes).unwrap();
                self.nodes += 1;
            }
            1 if self.nodes > 2 => {
                // Taken out and put back bare, so that the nodes are still those below `nodes`.
                let touches = |edge: &mut Edge<usize>| *edge.from() == a || *edge.to() == a;
                let removed: Vec<_> = self.edges.extract_if(.., touches).collect();
                assert_eq!(self.graph.remove_node(&a), Ok(removed));
                assert!(!self.graph.contains(&a) && self.graph.nodes().len() == self.nodes - 1);
                self.graph.add_node(a).unwrap();
            }
            1..7 => {
                let removed: Vec<_> = self.edges.extract_if(.., |edge| leads(edge)).collect();
                assert_eq!(self.graph.remove_edges(&a, &b), Ok(removed));
            }
            7..11 => {
                let cost = self.cost();
                self.graph.set_cost(&a, &b, cost).unwrap();
                for edge in self.edges.iter_mut().filter(|edge| leads(edge)) {
                    *edge = edge.clone().with_cost(cost);
                }
            }
            _ => self.add_edge(),
        }
    }

    fn ways(&self) -> Vec<(usize, usize, f64)> {
        let there = self.edges.iter().map(|it| (*it.from(), *it.to(), it.cost()));
        let back = self.edges.iter().filter(|it| !it.is_one_way());
        there.chain(back.map(|it| (*it.to(), *it.from(), it.cost()))).collect()
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let nodes = self.nodes;
        (0..nodes).flat_map(move |start| (0..nodes).map(move |goal| (start, goal)))
    }
}

fn bellman_ford(nodes: usize, ways: &[(usize, usize, f64)]) -> Vec<Vec<f64>> {
    let from = |start: usize| {
        let mut costs = vec![f64::INFINITY; nodes];
        costs[start] = 0.0;
        for &(a, b, cost) in (0..nodes).flat_map(|_| ways) {
            costs[b] = costs[b].min(costs[a] + cost);
        }
        costs
    };
    (0..nodes).map(from).collect()
}

/// The route, once it is seen to be real, or none if the goal is rightly unreachable.
#[track_caller]
fn real(
    found: Result<Route<usize>, Error>,
    ways: &[(usize, usize, f64)],
    (start, goal): (usize, usize),
    least: f64,
) -> Option<Route<usize>> {
    if least.is_infinite() {
        assert_eq!(found, Err(NoPath::Unreachable.into()));
        return None;
    }
    let route = found.unwrap();
    assert_eq!((route.nodes().first(), route.nodes().last()), (Some(&start), Some(&goal)));
    assert!(route.legs().all(|step| ways.contains(&(*step.from, *step.to, step.cost))));
    Some(route)
}

#[test]
fn every_finder_keeps_its_promise() {
    for seed in 0..300 {
        let mut twin = Twin::new(seed);
        (0..seed % 5 * 30).for_each(|_| twin.edit());
        let allows = |from: usize, to: usize| seed % 2 == 0 || !(from * 3 + to).is_multiple_of(7);
        let all = twin.ways();
        let ways: Vec<_> = all.iter().copied().filter(|way| allows(way.0, way.1)).collect();
        let least = bellman_ford(twin.nodes, &ways);
        let hops: Vec<_> = ways.iter().map(|way| (way.0, way.1, 1.0)).collect();
        let fewest = bellman_ford(twin.nodes, &hops);
        // Admissible, and far from consistent.
        let shares: Vec<f64> = (0..twin.nodes).map(|_| twin.random.f64().round()).collect();
        let estimate = |&at: &usize, &goal: &usize| least[at][goal].min(1e12) * shares[at];
        let out = |&at: &usize| all.iter().filter(move |it| it.0 == at).map(|it| (it.1, it.2));
        let back = |&at: &usize| all.iter().filter(move |it| it.1 == at).map(|it| (it.0, it.2));
        let closure = Implicit::new(out);
        let closure = if seed % 4 < 2 { closure.with_predecessors(back) } else { closure };
        for finder in [Finder::AStar, Finder::Dijkstra, Finder::Bfs, Finder::BiBfs, Finder::Dfs] {
            let held = twin.graph.query().finder(finder).estimate(estimate);
            let held = held.filter(|step| allows(*step.from, *step.to));
            let asked = closure.query().finder(finder).estimate(estimate);
            let asked = asked.filter(|step| allows(*step.from, *step.to));
            for (start, goal) in twin.pairs() {
                let mut visits = 0;
                let traced = held.trace(&start, &goal, |_| visits += 1);
                let untraced = held.find_path(&start, &goal);
                assert_eq!(traced, untraced);
                assert!(traced.iter().chain(&untraced).all(|route| route.expanded() == visits));
                for found in [traced, asked.find_path(&start, &goal)] {
                    let least = least[start][goal];
                    let Some(route) = real(found, &ways, (start, goal), least) else { continue };
                    match finder {
                        Finder::AStar | Finder::Dijkstra => assert_close(route.cost(), least),
                        Finder::Dfs => assert!(route.nodes().len() <= twin.nodes),
                        _ => assert_close(route.legs().len() as f64, fewest[start][goal]),
                    }
                }
            }
        }
    }
}

#[test]
fn limits_ranges_and_other_goals_agree_with_the_reference() {
    let finders = [Finder::AStar, Finder::Dijkstra, Finder::Bfs, Finder::BiBfs, Finder::Dfs];
    for seed in 0..240 {
        let mut twin = Twin::new(seed);
        (0..seed % 4 * 30).for_each(|_| twin.edit());
        let (ways, budget) = (twin.ways(), twin.cost() * 1.5 + twin.unit / 4.0);
        let (least, graph) = (bellman_ford(twin.nodes, &ways), &twin.graph);
        let out = |&at: &usize| ways.iter().filter(move |it| it.0 == at).map(|it| (it.1, it.2));
        let (closure, finder) = (Implicit::new(out), finders[seed as usize % 5]);
        // Too small to overestimate where edges cost anything, and unequal from node to node.
        let gap = |at: &usize, goal: &usize| at.abs_diff(*goal) as f64 * 1e-13;
        for (start, goal) in twin.pairs() {
            let costs = &least[start];
            for range in
                [graph.query().range(&start, budget), closure.query().range(&start, budget)]
            {
                let range = range.unwrap();
                assert_eq!(range.contains(&goal), costs[goal] <= budget);
                assert!(range.iter().is_sorted_by_key(|it| it.1));
                if let Some(route) = range.path_to(&goal) {
                    assert_close(range.cost(&goal).unwrap(), costs[goal]);
                    assert_close(
                        real(Ok(route), &ways, (start, goal), 0.0).unwrap().cost(),
                        costs[goal],
                    );
                }
            }
            let accepts = |node: &usize| node % 5 == goal % 5;
            let best =
                (0..twin.nodes).filter(accepts).map(|it| costs[it]).fold(f64::INFINITY, f64::min);
            for found in [
                graph.query().find_matching(&start, accepts),
                closure.query().find_matching(&start, accepts),
            ] {
                assert_eq!(found.is_ok(), best.is_finite());
                if let Ok(route) = found {
                    assert_close(route.cost(), best);
                }
            }
            let limited = graph.query().finder(finder).max_cost(budget);
            let found = limited.find_path(&start, &goal);
            assert_eq!(found.is_ok(), costs[goal] <= budget, "seed {seed}");
            assert!(found.iter().all(|route| route.cost() <= budget));
            let route = limited.estimate(gap).nearest().find_path(&start, &goal).unwrap();
            let end = *route.nodes().last().unwrap();
            let in_reach = (0..twin.nodes).filter(|&node| costs[node] <= budget);
            assert_eq!(Some(end.abs_diff(goal)), in_reach.map(|node| node.abs_diff(goal)).min());
            assert_eq!(route.shortfall().is_none(), end == goal);
            assert!(real(Ok(route), &ways, (start, end), 0.0).unwrap().cost() <= budget);
        }
    }
}

#[test]
fn a_star_follows_one_of_many_equal_routes() {
    let straight = [(1, 0, 1.0), (0, 1, 1.0), (-1, 0, 1.0), (0, -1, 1.0)];
    for (unit, diagonal) in [(1.0, 2.0), (0.1, 2.0), (1.0, 2.0_f64.sqrt())] {
        let steps = || straight.into_iter().chain((diagonal < 2.0).then_some((1, 1, diagonal)));
        let plain = Implicit::new(|&(x, y): &(i32, i32)| {
            steps().map(move |(dx, dy, length)| ((x + dx, y + dy), length * unit))
        });
        let query = plain.query().estimate(|at, goal| {
            let (dx, dy) = (f64::from(at.0.abs_diff(goal.0)), f64::from(at.1.abs_diff(goal.1)));
            (dx.max(dy) + dx.min(dy) * (diagonal - 1.0)) * unit
        });
        let route = query.find_path(&(0, 0), &(199, 120)).unwrap();
        assert_eq!(route.expanded(), route.nodes().len() as u64);
    }
}

#[test]
fn a_misspelt_node_of_a_large_graph_lists_only_a_few() {
    let graph = Graph::from_edges((0..5000).map(|node| Edge::two_way(0, node))).unwrap();
    let fault = graph.find_path(&0, &-1).unwrap_err();
    assert!(matches!(&fault, Error::UnknownName { choices, .. } if choices.len() == 100));
    assert!(fault.to_string().ends_with("23 and many more"), "{fault}");
}

#[test]
fn tables_are_right_or_refused_through_any_edits() {
    let (mut refused, mut guided) = (0, 0);
    for seed in 0..120 {
        let mut twin = Twin::new(seed);
        let mut tables = twin.graph.all_pairs().unwrap();
        for _ in 0..25 {
            let (graph, ways) = (&twin.graph, twin.ways());
            let (least, matches) = (bellman_ford(twin.nodes, &ways), !graph.has_outdated(&tables));
            for (start, goal) in twin.pairs() {
                let least = least[start][goal];
                let found = graph.query().estimate_from(&tables).find_path(&start, &goal);
                if matches || !matches!(found, Err(Error::Outdated(_))) {
                    guided += usize::from(!matches);
                    real(found, &ways, (start, goal), least)
                        .inspect(|route| assert_close(route.cost(), least));
                }
                let found = graph.path_in(&tables, &start, &goal);
                if !matches {
                    refused += 1;
                    assert!(matches!(found, Err(Error::Outdated(_))));
                } else if let Some(route) = real(found, &ways, (start, goal), least) {
                    assert_close(route.cost(), least);
                    assert_close(graph.distance_in(&tables, &start, &goal).unwrap(), least);
                    assert_eq!(graph.next_hop_in(&tables, &start, &goal), Ok(route.nodes().get(1)));
                }
            }
            (0..twin.random.u8(1..4)).for_each(|_| twin.edit());
            if twin.random.u8(..3) > 0 {
                twin.graph.update_all_pairs(&mut tables).unwrap();
                assert!(!twin.graph.has_outdated(&tables));
            }
            tables = postcard::from_bytes(&postcard::to_allocvec(&tables).unwrap()).unwrap();
        }
    }
    assert!(refused > 1000 && guided > 1000, "{refused} refused, {guided} guided");
}

#[test]
fn tables_go_by_content_and_not_by_history() {
    let edges = [Edge::two_way('a', 'b'), Edge::one_way('b', 'c').with_cost(2.0)];
    let mut graph = Graph::from_edges(edges.clone()).unwrap();
    let mut tables = graph.all_pairs().unwrap();
    let reordered = Graph::from_edges(edges.into_iter().rev()).unwrap();
    assert_eq!(reordered.path_in(&tables, &'a', &'c').unwrap().nodes(), ['a', 'b', 'c']);
    let twin = graph.clone();
    graph.set_cost(&'b', &'c', 3.0).unwrap();
    assert!(
        !twin.has_outdated(&tables) && graph.has_outdated(&tables) && !twin.has_outdated(&tables)
    );
    graph.set_cost(&'b', &'c', 2.0).unwrap();
    assert!(!graph.has_outdated(&tables));
    let other = Graph::from_edges([Edge::two_way('a', 'z')]).unwrap();
    assert!(other.has_outdated(&tables));
    other.update_all_pairs(&mut tables).unwrap();
    assert_eq!(other.distance_in(&tables, &'z', &'a'), Ok(1.0));
}

#[test]
fn tables_past_the_limit_are_refused() {
    let mut graph = Graph::from_edges([Edge::two_way(0, 1)]).unwrap();
    let (small, mut tables) = (graph.clone(), graph.all_pairs().unwrap());
    (0..=MAX_TABLE_NODES).for_each(|node| graph.add_node(node).unwrap());
    assert!(matches!(graph.all_pairs(), Err(Error::TooLarge(_))));
    assert!(graph.update_all_pairs(&mut tables).is_err() && !small.has_outdated(&tables));
    let field = Grid::from_fn(65, 64, |_| '.').unwrap();
    let fault = Pathfinder::new(Finder::AStar, &field, '.').all_pairs().unwrap_err();
    assert!(fault.to_string().contains("the limit is 4096"), "{fault}");
}

#[test]
fn a_grids_tables_agree_with_its_searches() {
    for seed in 0..144 {
        let mut trial = Trial::sized(seed, 4 + seed as usize % 9, 9);
        (0..seed % 7 * 3).for_each(|_| trial.edit_links());
        let saved = postcard::to_allocvec(&trial.pathfinder.all_pairs().unwrap()).unwrap();
        let mut tables: AllPairs<Point> = postcard::from_bytes(&saved).unwrap();
        for _ in 0..6 {
            for _ in 0..30 {
                let (start, goal) = (trial.end(), trial.end());
                let (pathfinder, searched) =
                    (&trial.pathfinder, trial.pathfinder.find_path(start, goal));
                let found = pathfinder.path_in(&tables, start, goal);
                assert_eq!(found.as_ref().err(), searched.as_ref().err());
                let Ok(path) = found else { continue };
                trial.reference.check(&path);
                assert_eq!((path.start(), path.end()), (start.into(), goal.into()));
                assert_close(path.cost(), trial.reference.costs_from(start)[&goal]);
                assert_close(pathfinder.distance_in(&tables, start, goal).unwrap(), path.cost());
                assert_eq!(pathfinder.next_hop_in(&tables, start, goal), Ok(path.steps().nth(1)));
            }
            if trial.random.bool() {
                trial.edit();
            } else {
                trial.edit_links();
            }
            if trial.pathfinder.has_outdated(&tables) {
                let outdated = trial.pathfinder.distance_in(&tables, (0, 0), (0, 0));
                assert!(matches!(outdated, Err(Error::Outdated(_))));
                trial.pathfinder.update_all_pairs(&mut tables).unwrap();
            }
        }
    }
}

#[test]
fn a_change_of_rules_outdates_a_grids_tables() {
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n...").unwrap(), '.');
    let tables = pathfinder.all_pairs().unwrap();
    let changes: [fn(&mut Pathfinder); 3] = [
        |it| it.set_diagonal(Diagonal::Never),
        |it| it.set_size(2).unwrap(),
        |it| it.set_diagonal_cost(1.5).unwrap(),
    ];
    for change in changes {
        let mut clone = pathfinder.clone();
        assert!(!clone.has_outdated(&tables));
        change(&mut clone);
        assert!(clone.has_outdated(&tables) && !pathfinder.has_outdated(&tables));
    }
}
