//! A position may have hundreds of choices. This narrows them down by the spaces that are tapped and the group that is opened.

use crate::{
    fields::Fields,
    table::viewing::{Viewing, select_spaces},
};
use muster_engine::map_game::{MapChoice, MapView};

/// So many choices are listed in full. More are put under headings.
const MAX_LISTED: usize = 8;
/// If more spaces than this can be tapped, marking them says nothing.
const MAX_MARKED: usize = 40;

pub struct Narrowed<'a> {
    view: &'a MapView,
    spaces: &'a [usize],
    group: Option<&'a str>,
    /// The places of the choices that are left. A choice to pass is not among them.
    remaining: Vec<usize>,
}

/// One line of the list of choices.
#[derive(Debug, PartialEq)]
pub enum Item<'a> {
    /// Its place among the prompt's choices.
    Choice(usize),
    Group {
        name: &'a str,
        choices: Vec<usize>,
    },
    /// The choices that go on to one more space.
    Space {
        space: usize,
        choices: Vec<usize>,
    },
}

impl<'a> Narrowed<'a> {
    pub fn new(view: &'a MapView, viewing: &'a Viewing) -> Self {
        let mut narrowed = Self {
            view,
            spaces: &viewing.spaces,
            group: viewing.group.as_deref(),
            remaining: Vec::new(),
        };
        narrowed.remaining = narrowed.matching(|choice| choice.spaces.starts_with(&viewing.spaces));
        // A space from which nothing can be done may still be a target.
        if let ([], [only]) = (&narrowed.remaining[..], narrowed.spaces) {
            narrowed.remaining = narrowed.matching(|choice| choice.spaces.contains(only));
        }
        narrowed
    }

    pub fn choices(&self) -> &'a [MapChoice] {
        self.view.prompt.as_ref().map_or(&[], |prompt| &prompt.choices)
    }

    fn matching(&self, is_wanted: impl Fn(&MapChoice) -> bool) -> Vec<usize> {
        let is_in_group = |choice: &MapChoice| self.group.is_none() || choice.group.as_deref() == self.group;
        let all = self.choices().iter().enumerate();
        all.filter(|(_, choice)| !choice.is_pass && is_in_group(choice) && is_wanted(choice))
            .map(|(place, _)| place)
            .collect()
    }

    pub fn is_narrowed(&self) -> bool {
        !self.spaces.is_empty() || self.group.is_some()
    }

    /// The space that a choice needs after those that are selected.
    fn next_space(&self, choice: usize) -> Option<usize> {
        self.choices()[choice]
            .spaces
            .strip_prefix(self.spaces)?
            .first()
            .copied()
    }

    pub fn usable_spaces(&self) -> Vec<usize> {
        let mut spaces: Vec<usize> = self
            .remaining
            .iter()
            .filter_map(|&choice| self.next_space(choice))
            .collect();
        spaces.sort_unstable();
        spaces.dedup();
        if spaces.len() > MAX_MARKED { Vec::new() } else { spaces }
    }

    /// The selected spaces, or else those of the choice that is pointed out.
    pub fn marked_spaces(&self) -> Vec<usize> {
        match self.view.pointed.and_then(|choice| self.choices().get(choice)) {
            Some(pointed) if self.spaces.is_empty() => pointed.spaces.clone(),
            _ => self.spaces.to_vec(),
        }
    }

    /// The space to bring into view.
    pub fn centre(&self) -> Option<usize> {
        let focus = self.view.prompt.as_ref().and_then(|prompt| prompt.focus);
        self.marked_spaces()
            .last()
            .copied()
            .or(focus)
            .or(self.view.changed.first().copied())
    }

    /// The action of a tap: it adds the space to the selection if that leads to a choice, and otherwise starts again.
    pub fn tap(&self, space: usize) -> Fields {
        let leads_on = self
            .remaining
            .iter()
            .any(|&choice| self.next_space(choice) == Some(space));
        let spaces = if leads_on {
            [self.spaces, &[space]].concat()
        } else if self.spaces.last() == Some(&space) {
            self.spaces[..self.spaces.len() - 1].to_vec()
        } else {
            vec![space]
        };
        let is_in_group = |choice: &MapChoice| choice.group.as_deref() == self.group && choice.spaces.contains(&space);
        let action = select_spaces(&spaces).with("hint", "");
        if self.choices().iter().any(is_in_group) {
            action
        } else {
            action.with("group", "")
        }
    }

    pub fn items(&self) -> Vec<Item<'a>> {
        if self.remaining.len() <= MAX_LISTED {
            return self.remaining.iter().copied().map(Item::Choice).collect();
        }
        let group_of = |choice: usize| self.choices()[choice].group.as_deref();
        let has_several_groups = self
            .remaining
            .iter()
            .any(|&choice| group_of(choice) != group_of(self.remaining[0]));
        let mut items = Vec::new();
        for &choice in &self.remaining {
            let heading = match (group_of(choice), self.next_space(choice)) {
                (Some(name), _) if has_several_groups => Item::Group {
                    name,
                    choices: vec![choice],
                },
                (_, Some(space)) => Item::Space {
                    space,
                    choices: vec![choice],
                },
                _ => Item::Choice(choice),
            };
            match items
                .iter_mut()
                .find_map(|item: &mut Item| item.choices_if_like(&heading))
            {
                Some(choices) => choices.push(choice),
                None => items.push(heading),
            }
        }
        items.into_iter().map(Item::without_needless_heading).collect()
    }
}

impl Item<'_> {
    fn choices_if_like(&mut self, other: &Self) -> Option<&mut Vec<usize>> {
        match (self, other) {
            (Self::Group { name, choices }, Self::Group { name: other, .. }) if name == other => Some(choices),
            (Self::Space { space, choices }, Self::Space { space: other, .. }) if space == other => Some(choices),
            _ => None,
        }
    }

    fn without_needless_heading(self) -> Self {
        match &self {
            Self::Group { choices, .. } | Self::Space { choices, .. } if choices.len() == 1 => Self::Choice(choices[0]),
            _ => self,
        }
    }
}
