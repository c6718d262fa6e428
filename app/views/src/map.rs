//! Draws any game's map as SVG. The browser pans and zooms it. Every colour has a letter or a shape that says the same.

use leptos::prelude::*;
use muster_engine::map_game::{Drawing, MapScene, Party, Route, Shape, ShownSpace};

/// The room around the outermost spaces, across and down.
const MARGIN: [i32; 2] = [75, 60];
const SPACE_SIZE: [i32; 2] = [58, 28];
const GUEST_SIZE: [i32; 2] = [40, 22];
/// A name that is longer than this is written on two lines.
const MAX_LINE: usize = 11;
/// How far a route may be pushed aside, the least first, and how far it should keep from the spaces that it does not join.
const BENDS: [f64; 9] = [0.0, 15.0, -15.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0];
const MIN_CLEARANCE: f64 = 32.0;
/// Regions are shaded with hues this far apart, so that no two that follow each other look alike.
const HUE_STEP: usize = 137;

pub struct MapPicture<'a> {
    pub scene: &'a MapScene,
    /// The spaces that lead on to a choice.
    pub usable: &'a [usize],
    pub selected: &'a [usize],
    pub changed: &'a [usize],
    /// The space to bring into view.
    pub centre: Option<usize>,
    /// The action that a tap on a space sends.
    pub tap: &'a dyn Fn(usize) -> String,
}

/// The left, top, right and bottom of a drawing.
fn edges(map: &Drawing) -> [i32; 4] {
    let along = |axis: usize| map.spaces.iter().map(move |space| space.at[axis]);
    let [left, top] = [0, 1].map(|axis| along(axis).min().unwrap_or(0) - MARGIN[axis]);
    let [right, bottom] = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + MARGIN[axis]);
    [left, top, right, bottom]
}

/// How near a curve between two spaces comes to any other space. `bend` is how far its middle is pushed to one side.
fn clearance(map: &Drawing, [start, end]: [[f64; 2]; 2], bend: f64) -> f64 {
    const SAMPLES: u8 = 12;
    /// No curve comes near a space that is this far outside the box round its ends.
    const REACH: f64 = 100.0;
    let control = control_point([start, end], bend);
    let is_near = |at: &[f64; 2]| {
        (0..2).all(|axis| (start[axis].min(end[axis]) - REACH..start[axis].max(end[axis]) + REACH).contains(&at[axis]))
    };
    let others = map
        .spaces
        .iter()
        .map(|space| space.at.map(f64::from))
        .filter(|at| is_near(at) && *at != start && *at != end);
    let mut least = f64::MAX;
    for other in others {
        for sample in 1..SAMPLES {
            let along = f64::from(sample) / f64::from(SAMPLES);
            let rest = 1.0 - along;
            let [x, y] = [0, 1].map(|axis| {
                rest * rest * start[axis] + 2.0 * rest * along * control[axis] + along * along * end[axis] - other[axis]
            });
            // A space is wider than it is high.
            least = least.min(0.6 * x * x + y * y);
        }
    }
    least.sqrt()
}

fn control_point([start, end]: [[f64; 2]; 2], bend: f64) -> [f64; 2] {
    let [across, down] = [0, 1].map(|axis| end[axis] - start[axis]);
    let scale = 2.0 * bend / across.hypot(down).max(1.0);
    [
        (start[0] + end[0]) / 2.0 - down * scale,
        (start[1] + end[1]) / 2.0 + across * scale,
    ]
}

/// A route bends as little as it must to pass the other spaces. On a map that wraps, one that is shorter round the edge
/// is drawn out at both sides.
fn route_path(map: &Drawing, route: &Route) -> String {
    let [left, _, right, _] = edges(map);
    let width = right - left;
    let mut ends = route.ends.map(|space| map.spaces[space].at);
    ends.sort_unstable();
    let [[x1, y1], [x2, y2]] = ends;
    if map.wraps && 2 * (x2 - x1) > width {
        return format!("M{x1} {y1}L{} {y2}M{x2} {y2}L{} {y1}", x2 - width, x1 + width);
    }
    let ends = ends.map(|end| end.map(f64::from));
    let bend = BENDS
        .into_iter()
        .find(|&bend| clearance(map, ends, bend) >= MIN_CLEARANCE)
        .unwrap_or(0.0);
    let [x, y] = control_point(ends, bend);
    format!("M{x1} {y1}Q{x:.0} {y:.0} {x2} {y2}")
}

/// The shortest lines that join all the points. Drawn very thick, they make one shape.
fn joining_lines(points: &[[i32; 2]]) -> String {
    let Some((first, rest)) = points.split_first() else {
        return String::new();
    };
    let mut joined = vec![*first];
    let mut apart = rest.to_vec();
    let mut path = format!("M{} {}h0", first[0], first[1]);
    loop {
        let pairs = joined
            .iter()
            .flat_map(|&from| apart.iter().enumerate().map(move |(place, &to)| (from, to, place)));
        let Some((from, to, place)) =
            pairs.min_by_key(|(from, to, _)| (from[0] - to[0]).pow(2) + (from[1] - to[1]).pow(2))
        else {
            return path;
        };
        path += &format!("M{} {}L{} {}", from[0], from[1], to[0], to[1]);
        joined.push(apart.swap_remove(place));
    }
}

fn region(map: &Drawing, number: usize) -> AnyView {
    let members = map.spaces.iter().filter(|space| space.region == Some(number));
    let points: Vec<[i32; 2]> = members.map(|space| space.at).collect();
    view! { <path class="region" style=format!("--hue:{}", number * HUE_STEP % 360) d=joining_lines(&points) /> }
        .into_any()
}

/// Breaks a long name at the space nearest its middle.
fn lines_of(name: &str) -> Vec<&str> {
    let middle = name
        .match_indices(' ')
        .map(|(at, _)| at)
        .min_by_key(|at| at.abs_diff(name.len() / 2));
    match middle {
        Some(at) if name.chars().count() > MAX_LINE => vec![&name[..at], &name[at + 1..]],
        _ => vec![name],
    }
}

fn rectangle(class: &'static str, [width, height]: [i32; 2], rounding: i32) -> AnyView {
    view! { <rect class=class x=-width / 2 y=-height / 2 width=width height=height rx=rounding /> }.into_any()
}

/// A party's letter in its colour.
pub fn mark(party: &Party) -> AnyView {
    view! {
        <span class="mark" data-colour=party.colour.to_string()>
            {party.mark.clone()}
        </span>
    }
    .into_any()
}

/// All that is known of a space, a sentence at a time.
pub fn describe(scene: &MapScene, space: &ShownSpace) -> Vec<String> {
    let mut sentences = Vec::new();
    sentences.extend(
        space
            .holder
            .map(|party| format!("{} controls it.", scene.parties[party].name)),
    );
    for force in &space.forces {
        sentences.push(format!("{} has {}.", scene.parties[force.party].name, force.words));
    }
    sentences.extend(space.notes.iter().cloned());
    sentences
}

impl MapPicture<'_> {
    pub fn view(&self) -> AnyView {
        let map = &self.scene.map;
        let [left, top, right, bottom] = edges(map);
        let width = right - left;
        let height = bottom - top;
        let zoom = |label: &'static str, sign: &'static str, way: &'static str, key: &'static str| {
            view! {
                <button type="button" data-zoom=way data-key=key data-repeats title=label aria-label=label>
                    {sign}
                </button>
            }
        };
        view! {
            <div class="map-frame">
                <div class="map" data-map tabindex="0" role="group" aria-label="The map. The arrow keys move it.">
                    <svg
                        role="img"
                        aria-label="The spaces and their units. Key, below the map, has them as a list."
                        viewBox=format!("{left} {top} {width} {height}")
                        style=format!("--across:{width};--down:{height}")
                    >
                        {(0..map.regions.len()).map(|number| region(map, number)).collect_view()}
                        {self.routes()}
                        {(0..map.spaces.len()).map(|place| self.space(place)).collect_view()}
                    </svg>
                </div>
                <div class="map-zoom">
                    {zoom("Zoom in", "+", "in", "+")} {zoom("Zoom out", "−", "out", "-")}
                    {zoom("Show all of the map", "All", "fit", "0")}
                </div>
            </div>
        }
        .into_any()
    }

    /// Routes that touch a sea or an orbit are dashed, and those of the selected space are bold. On a map with no regions,
    /// the routes over land also make up the land.
    fn routes(&self) -> AnyView {
        let map = &self.scene.map;
        let mut by_land = String::new();
        let mut by_sea = String::new();
        let mut of_selected = String::new();
        for route in &map.routes {
            let path = route_path(map, route);
            if self.selected.first().is_some_and(|space| route.ends.contains(space)) {
                of_selected += &path;
            }
            if route.ends.iter().any(|&end| map.spaces[end].shape == Shape::Open) {
                by_sea += &path;
            } else {
                by_land += &path;
            }
        }
        let land = map.regions.is_empty().then(|| {
            let territories = map.spaces.iter().filter(|space| space.shape != Shape::Open);
            let spots: String = territories.map(|space| joining_lines(&[space.at])).collect();
            view! { <path class="land" d=spots + &by_land /> }
        });
        view! {
            {land}
            <path class="routes" d=by_land />
            <path class="routes by-sea" d=by_sea />
            <path class="routes bold" d=of_selected />
        }
        .into_any()
    }

    fn space(&self, place: usize) -> AnyView {
        let space = &self.scene.map.spaces[place];
        let party = |party: usize| &self.scene.parties[party];
        // The middle shows whoever controls the space, or else the only force in it.
        let main = match (space.holder, &space.forces[..]) {
            (None, [only]) => Some(only.party),
            (holder, _) => holder,
        };
        let label = |owner: usize| {
            let force = space.forces.iter().find(|force| force.party == owner);
            force.map_or_else(
                || party(owner).mark.clone(),
                |force| format!("{} {}", party(owner).mark, force.count),
            )
        };
        let guests: Vec<usize> = space
            .forces
            .iter()
            .map(|force| force.party)
            .filter(|&owner| Some(owner) != main)
            .collect();
        let guest = |(row, &owner): (usize, &usize)| {
            let down = (2 * row as i32 + 1 - guests.len() as i32) * GUEST_SIZE[1] / 2;
            view! {
                <g
                    class="guest"
                    data-colour=party(owner).colour.to_string()
                    transform=format!("translate({} {down})", SPACE_SIZE[0] - 12)
                >
                    {rectangle("shape", GUEST_SIZE, 4)}
                    <text class="units" y="5">
                        {label(owner)}
                    </text>
                </g>
            }
        };
        let name = lines_of(&space.name).into_iter().rev().zip(0..);
        let name = name.map(|(line, row)| {
            view! {
                <text class="name" y=-21 - 13 * row>
                    {line.to_owned()}
                </text>
            }
        });
        let is_centre = self.centre == Some(place);
        view! {
            <g
                class="space"
                class:open=space.shape == Shape::Open
                class:closed=space.shape == Shape::Closed
                class:usable=self.usable.contains(&place)
                class:selected=self.selected.contains(&place)
                class:changed=self.changed.contains(&place)
                data-space=space.name.clone()
                data-centre=is_centre.then_some("")
                data-look=(self.tap)(place)
                transform=format!("translate({} {})", space.at[0], space.at[1])
            >
                {rectangle("reach", [84, 76], 12)}
                {rectangle("ring", SPACE_SIZE.map(|side| side + 9), 11)}
                <g data-colour=main
                    .map(|owner| {
                        party(owner).colour.to_string()
                    })>
                    {rectangle("shape", SPACE_SIZE, if space.shape == Shape::Open { 14 } else { 6 })}
                    <text class="units" y="6">
                        {main.map(label).unwrap_or_default()}
                    </text>
                </g>
                {guests.iter().enumerate().map(guest).collect_view()}
                {name.collect_view()}
                <text class="symbols" y="33">
                    {space.symbols.clone()}
                </text>
                <circle class="news" cx=-SPACE_SIZE[0] / 2 cy=-SPACE_SIZE[1] / 2 r="5" />
            </g>
        }
        .into_any()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_bends_round_a_space_in_its_way_and_goes_round_the_edge_only_on_a_map_that_wraps() {
        let space = |at| ShownSpace {
            at,
            ..ShownSpace::default()
        };
        let mut map = Drawing {
            spaces: vec![space([1_000, 200]), space([0, 0]), space([100, 0]), space([200, 0])],
            ..Drawing::default()
        };
        let path = |map: &Drawing, ends| route_path(map, &Route { ends });
        assert_eq!(path(&map, [1, 2]), "M0 0Q50 0 100 0");
        // The middle of a quadratic curve is half as far out as its control point.
        assert_eq!(path(&map, [1, 3]), "M0 0Q100 90 200 0");
        assert!(path(&map, [0, 1]).starts_with("M0 0Q"));
        map.wraps = true;
        // With its margins the map is 1,150 wide.
        assert_eq!(path(&map, [0, 1]), "M0 0L-150 200M1000 200L1150 0");
    }
}
