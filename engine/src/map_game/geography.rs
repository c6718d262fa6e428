//! The spaces of a map that was read from a file, and which of them border each other.

use super::{Drawing, Route, Shape, ShownSpace};

/// A space's place in [`Geography::spaces`]. The territories come first, in order of name, and then the seas.
pub(crate) type SpaceId = u8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Geography {
    pub name: String,
    /// Where its values come from.
    pub note: String,
    pub wraps: bool,
    pub spaces: Vec<Space>,
}

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub name: String,
    pub at: [i32; 2],
    pub is_sea: bool,
    /// In rising order.
    pub neighbours: Vec<SpaceId>,
}

impl Geography {
    pub fn all(&self) -> impl Iterator<Item = SpaceId> + Clone + use<> {
        0..self.spaces.len() as SpaceId
    }

    pub fn name_of(&self, space: SpaceId) -> &str {
        &self.spaces[usize::from(space)].name
    }

    pub fn is_sea(&self, space: SpaceId) -> bool {
        self.spaces[usize::from(space)].is_sea
    }

    pub fn neighbours(&self, space: SpaceId) -> impl Iterator<Item = SpaceId> + Clone {
        self.spaces[usize::from(space)].neighbours.iter().copied()
    }

    pub fn are_adjacent(&self, one: SpaceId, other: SpaceId) -> bool {
        self.spaces[usize::from(one)].neighbours.contains(&other)
    }

    pub fn join(&mut self, one: SpaceId, other: SpaceId) {
        for (from, to) in [(one, other), (other, one)] {
            let neighbours = &mut self.spaces[usize::from(from)].neighbours;
            if let Err(place) = neighbours.binary_search(&to) {
                neighbours.insert(place, to);
            }
        }
    }

    /// Finds the shortest ways from a space. `may_step` says whether a way may go from one space on to its neighbour.
    pub fn ways_from(&self, start: SpaceId, may_step: impl Fn(SpaceId, SpaceId) -> bool) -> Ways {
        let mut ways = Ways {
            reached: vec![start],
            previous: vec![None; self.spaces.len()],
        };
        let mut next = 0;
        while let Some(&from) = ways.reached.get(next) {
            next += 1;
            for to in self.neighbours(from) {
                if to != start && ways.previous[usize::from(to)].is_none() && may_step(from, to) {
                    ways.previous[usize::from(to)] = Some(from);
                    ways.reached.push(to);
                }
            }
        }
        ways
    }

    /// The empty map. Its key ends with the map's note.
    pub fn drawing(&self, key: &[&str]) -> Drawing {
        let shown = |space: &Space| ShownSpace {
            name: space.name.clone(),
            at: space.at,
            shape: if space.is_sea { Shape::Open } else { Shape::Land },
            ..ShownSpace::default()
        };
        let mut routes = Vec::new();
        for from in self.all() {
            for to in self.neighbours(from).filter(|&to| to > from) {
                routes.push(Route {
                    ends: [from.into(), to.into()],
                });
            }
        }
        let lines = key.iter().copied().chain([self.note.as_str()]);
        Drawing {
            spaces: self.spaces.iter().map(shown).collect(),
            routes,
            regions: Vec::new(),
            wraps: self.wraps,
            key: lines.filter(|line| !line.is_empty()).map(str::to_owned).collect(),
        }
    }
}

/// The shortest ways from one space.
pub(crate) struct Ways {
    /// The start, and then every space that can be reached, the nearest first.
    pub reached: Vec<SpaceId>,
    previous: Vec<Option<SpaceId>>,
}

impl Ways {
    /// By space, the number of steps to it. That is `usize::MAX` if no way leads there.
    pub fn distances(&self) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.previous.len()];
        for &space in &self.reached {
            let previous = self.previous[usize::from(space)];
            distances[usize::from(space)] = previous.map_or(0, |previous| distances[usize::from(previous)] + 1);
        }
        distances
    }

    /// The spaces from the start to `end`, with both of those.
    pub fn to(&self, end: SpaceId) -> Option<Vec<SpaceId>> {
        let mut way: Vec<SpaceId> =
            std::iter::successors(Some(end), |&space| self.previous[usize::from(space)]).collect();
        way.reverse();
        if way[0] == self.reached[0] { Some(way) } else { None }
    }
}
