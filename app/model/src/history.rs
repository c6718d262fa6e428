//! A deck's versions, and how two decks differ.

use muster_card_data::{Deck, LineChange, Pool, text::fold};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub revision: u32,
    pub saved_at: String,
    pub size: u32,
    /// What changed since the version before.
    pub summary: String,
}

impl Version {
    /// Labels the version for a drop-down list.
    pub fn label(&self) -> String {
        const MAX_LENGTH: usize = 60;
        let mut summary: String = self.summary.chars().take(MAX_LENGTH).collect();
        if summary.len() < self.summary.len() {
            summary.push('…');
        }
        format!("Version {}: {summary} ({})", self.revision, self.saved_at)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diff {
    pub from: String,
    pub to: String,
    /// Cards that come in, and then cards that go out.
    pub changes: Vec<Changed>,
    /// The cards that both decks have.
    pub shared: u32,
    /// What else differs: `name`, `notes`, `tags`.
    pub also: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Changed {
    pub name: String,
    pub section: String,
    pub from: u32,
    pub to: u32,
    /// Such as `+2 Hive Mob (Maybe)`.
    pub text: String,
}

impl Diff {
    /// Compares two decks. Both must have been resolved against `pool`.
    pub fn between(pool: &Pool, before: &Deck, after: &Deck) -> Self {
        let lines = before.changes_to(after);
        let changed = |&LineChange { entry, from, to, .. }: &LineChange| {
            let name = pool
                .card_of(entry)
                .map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card));
            let chosen = if entry.printing.is_some() {
                pool.printing_of(entry)
            } else {
                None
            };
            let printing = chosen.map(|(_, printing)| printing.label());
            let section = Some(entry.section.clone()).filter(|section| section != pool.game().main_section());
            let marks: String = printing
                .into_iter()
                .chain(section)
                .map(|mark| format!(" ({mark})"))
                .collect();
            let text = format!(
                "{}{} {name}{marks}",
                if to > from { '+' } else { '−' },
                to.abs_diff(from)
            );
            Changed {
                name,
                section: entry.section.clone(),
                from,
                to,
                text,
            }
        };
        let mut changes: Vec<Changed> = lines.iter().map(changed).collect();
        changes.sort_by_cached_key(|change| (change.to < change.from, fold(&change.name)));
        let gone: u32 = lines
            .iter()
            .filter(|change| !change.entry.is_aside())
            .map(|change| change.from.saturating_sub(change.to))
            .sum();
        let retagged = before.entries.iter().any(|old| {
            after
                .entries
                .iter()
                .any(|new| new.is_same_line(old) && new.tags != old.tags)
        });
        let others = [
            ("name", before.name != after.name),
            ("notes", before.notes != after.notes),
            ("tags", before.tags != after.tags || retagged),
        ];
        let also = others
            .into_iter()
            .filter(|(_, differs)| *differs)
            .map(|(what, _)| what.to_owned())
            .collect();
        Self {
            from: before.name.clone(),
            to: after.name.clone(),
            changes,
            shared: before.size() - gone,
            also,
        }
    }

    /// Describes the differences in one line.
    pub fn summary(&self) -> String {
        const MAX_CHANGES: usize = 6;
        let more = (self.changes.len() > MAX_CHANGES).then(|| format!("{} more", self.changes.len() - MAX_CHANGES));
        let parts = self
            .changes
            .iter()
            .take(MAX_CHANGES)
            .map(|change| change.text.clone())
            .chain(more);
        let parts: Vec<String> = parts
            .chain(self.also.iter().map(|what| format!("changed the {what}")))
            .collect();
        if parts.is_empty() {
            "no change".to_owned()
        } else {
            parts.join(", ")
        }
    }
}
