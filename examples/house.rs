//! Directions through a small house, as a text adventure would give them.

use tilepath::{
    Error,
    graph::{Edge, Graph, Route},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Room {
    Porch,
    Hall,
    Kitchen,
    Study,
    Landing,
    Bedroom,
    Cellar,
}

fn tell(situation: &str, route: &Route<Room>) {
    let directions: Vec<&str> = route.labels().collect();
    println!("{situation}: {} (cost {})", directions.join(", "), route.cost());
}

fn main() -> Result<(), Error> {
    use Room::{Bedroom, Cellar, Hall, Kitchen, Landing, Porch, Study};

    let mut house = Graph::from_edges([
        Edge::two_way(Porch, Hall).with_label("north"),
        Edge::two_way(Hall, Kitchen).with_label("east"),
        Edge::two_way(Hall, Study).with_label("oak door"),
        Edge::two_way(Hall, Landing).with_label("up").with_cost(3.0),
        Edge::two_way(Landing, Bedroom).with_label("west"),
        Edge::two_way(Bedroom, Study)
            .with_label("down the ladder")
            .with_back_label("up the ladder")
            .with_cost(4.0),
        Edge::one_way(Landing, Cellar).with_label("laundry chute").with_cost(0.5),
        Edge::two_way(Cellar, Kitchen).with_label("up").with_cost(3.0),
    ])?;

    tell("To the study", &house.find_path(&Porch, &Study)?);
    let keyless =
        house.query().filter(|leg| leg.label != Some("oak door")).find_path(&Porch, &Study)?;
    tell("Without the key", &keyless);

    tell("Down to the cellar", &house.find_path(&Bedroom, &Cellar)?);
    tell("And back", &house.find_path(&Cellar, &Bedroom)?);

    // The cat looks its way up instead of searching.
    let mut tables = house.all_pairs()?;
    tell("The cat comes to eat", &house.path_in(&tables, &Bedroom, &Kitchen)?);
    house.remove_edges(&Landing, &Cellar)?;
    house.update_all_pairs(&mut tables)?;
    tell("With the chute nailed shut", &house.path_in(&tables, &Bedroom, &Kitchen)?);
    Ok(())
}
