//! A deck's versions, and how two decks differ.

use muster_card_data::{Deck, LineChange, Pool, text::fold};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub revision: u32,
    pub saved_at: String,
    pub size: u32,
    /// From the version before.
    pub summary: String,
}

impl Version {
    /// For a list of versions to choose from.
    pub fn label(&self) -> String {
        const LONGEST: usize = 60;
        let mut summary: String = self.summary.chars().take(LONGEST).collect();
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
    /// Both decks must have been resolved against `pool`.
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
        changes.sort_by_cached_key(|it| (it.to < it.from, fold(&it.name)));
        let gone: u32 = lines
            .iter()
            .filter(|it| !it.entry.is_aside())
            .map(|it| it.from.saturating_sub(it.to))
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

    /// In one line.
    pub fn summary(&self) -> String {
        const SHOWN: usize = 6;
        let more = (self.changes.len() > SHOWN).then(|| format!("{} more", self.changes.len() - SHOWN));
        let parts = self.changes.iter().take(SHOWN).map(|it| it.text.clone()).chain(more);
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
