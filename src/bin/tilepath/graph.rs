//! `tilepath graph`.

use std::{
    borrow::Borrow,
    fmt,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use serde::{Deserialize, Serialize};
use tilepath::{
    Error, Finder,
    graph::{Graph, Route},
};

use crate::{
    Fault, Outcome, input,
    trace::{self, Tracer, number, plain},
    write_json,
};

/// Finds a route through a graph of rooms or waypoints
#[derive(clap::Args)]
pub struct Args {
    /// A JSON file: {"edges": [{"from": "B", "to": "A", "cost": 3, "one_way": false, "label":
    /// "north"}], "estimates": {"A": 23}}. Only "from" and "to" are required
    #[allow(clippy::doc_markdown, reason = "this is the command's help")]
    file: PathBuf,
    /// The start
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    from: String,
    /// The goal
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    to: String,
    /// dijkstra, astar (with the file's estimates), bfs, bibfs, dfs or floyd
    #[arg(long, value_name = "NAME", default_value = "dijkstra", value_parser = method)]
    finder: Method,
    /// Print a table of the frontier after each visit; with --json, to standard error
    #[arg(long)]
    trace: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
enum Method {
    Search(Finder),
    Floyd,
}

fn method(name: &str) -> Result<Method, &'static str> {
    if ["floyd", "floyd-warshall"].iter().any(|floyd| floyd.eq_ignore_ascii_case(name)) {
        return Ok(Method::Floyd);
    }
    let finder = name.parse().map(Method::Search);
    finder.map_err(|_| "unknown finder; choose from dijkstra, astar, bfs, bibfs, dfs, floyd")
}

/// A node's name. In the file, `7` and `"7"` are the same node.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Spelling")]
struct Name(String);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a node's name must be text or a whole number")]
enum Spelling {
    Text(String),
    Number(i64),
}

impl From<Spelling> for Name {
    fn from(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Text(text) => Self(text),
            Spelling::Number(number) => Self(number.to_string()),
        }
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// With no route, the cost is null and there are no nodes. Floyd-Warshall visits none.
#[derive(Serialize)]
struct Report<'a> {
    cost: Option<f64>,
    nodes: &'a [Name],
    visited: &'a [Name],
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    // A message about the file may quote from it.
    let graph = input::read(&args.file, Graph::from_json).map_err(|fault| plain(&fault))?;
    let (mut aside, mut visited) = (BufWriter::new(io::stderr()), Vec::new());
    let log: &mut dyn Write = if args.json { &mut aside } else { out };
    let (name, found) = match args.finder {
        Method::Search(finder) => (finder.name(), search(args, &graph, finder, log, &mut visited)?),
        Method::Floyd => ("floyd", look_up(args, &graph, log)?),
    };
    aside.flush()?;
    let route = match found {
        Ok(route) => route,
        Err(Error::NoPath(cause)) => {
            if args.json {
                write_json(out, &Report { cost: None, nodes: &[], visited: &visited })?;
            }
            eprintln!("no path: {cause}");
            return Ok(false);
        }
        Err(error) => return Err(error.into()),
    };
    if args.json {
        let (cost, nodes) = (Some(route.cost()), route.nodes());
        write_json(out, &Report { cost, nodes, visited: &visited })?;
        return Ok(true);
    }
    for leg in route.legs() {
        let label = leg.label.map(|label| format!("{}, ", plain(&label))).unwrap_or_default();
        let (from, to, cost) = (plain(leg.from), plain(leg.to), number(leg.cost));
        writeln!(out, "{from} -> {to}: {label}cost {cost}")?;
    }
    let (from, to, cost) = (plain(&args.from), plain(&args.to), number(route.cost()));
    let (steps, expanded) = (route.legs().len(), route.expanded());
    writeln!(out, "{name}: {from} to {to}, cost {cost}, {steps} steps, {expanded} expanded")?;
    Ok(true)
}

type Answer = Result<Route<Name>, Error>;

fn search(
    args: &Args,
    graph: &Graph<Name>,
    finder: Finder,
    log: &mut dyn Write,
    visited: &mut Vec<Name>,
) -> io::Result<Answer> {
    let query = graph.query().finder(finder).estimate(|node, _| graph.estimate(node));
    let mut tracer = Tracer::new(log, finder);
    let answer = query.trace(&*args.from, &*args.to, |visit| {
        visited.push(visit.entry().node.clone());
        if args.trace {
            tracer.show(visit);
        }
    });
    tracer.finish().map(|()| answer)
}

/// With no visits to trace, shows the entries of the tables that the route is read from.
fn look_up(args: &Args, graph: &Graph<Name>, log: &mut dyn Write) -> Result<Answer, Fault> {
    let (tables, goal) = (graph.all_pairs()?, &*args.to);
    let answer = graph.path_in(&tables, &*args.from, goal);
    if let (Ok(route), true) = (&answer, args.trace) {
        let mut rows = vec![["node", "distance", "next hop"].map(String::from)];
        for Name(node) in route.nodes() {
            let distance = number(graph.distance_in(&tables, &**node, goal)?);
            let hop = graph.next_hop_in(&tables, &**node, goal)?;
            rows.push([plain(node), distance, hop.map_or("-".to_owned(), plain)]);
        }
        trace::table(log, &rows)?;
    }
    Ok(answer)
}
