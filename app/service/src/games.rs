//! Creates and edits the player's own games: their ids, sections and deck rules.

use crate::{Muster, database_failure, is_custom_game};
use muster_card_data::{
    Game, GameId, derived_guid,
    text::{fold, listed, nearest, slug},
};
use muster_db::{Catalog, Edit};
use muster_model::{Failure, FailureKind};
use std::collections::BTreeSet;

/// A section's old name and its new one.
type Renaming = (String, String);

impl Muster {
    /// Makes an id from a new game's name, different from every existing game's id.
    pub fn id_for_new_game(&self, name: &str) -> Result<GameId, Failure> {
        const LONGEST_STEM: usize = 50;
        if name.trim().is_empty() {
            return Err(Failure::bad_input("a new game needs a name"));
        }
        let mut stem = slug(name);
        stem.truncate(LONGEST_STEM);
        if stem.is_empty() {
            // The name has no Latin letters or digits. Another such name must still give another id.
            let guid = derived_guid(&fold(name));
            stem = format!("game-{}", &guid[guid.len() - 6..]);
        }
        let stem = stem.trim_end_matches('-');
        let catalog = self.catalog()?;
        let mut id = GameId::new(stem);
        let mut number = 1;
        while catalog.pool(&id).is_some() {
            number += 1;
            id = GameId::new(format!("{stem}-{number}"));
        }
        Ok(id)
    }

    /// Creates a game of the player's own, or replaces its name, sections and rules. Fields that the manifest does
    /// not mention stay. A section that takes the place of another is that section renamed.
    pub fn set_game(&self, game: Game) -> Result<(), Failure> {
        self.save_game(game, |known, game| {
            Ok(replaced_sections(&known.sections, &game.sections))
        })
    }

    /// As [`Self::set_game`], but only the given sections are renamed, each from its old name to its new one. Saved
    /// decks are updated to match, and so are rules that name a section which is gone. It is refused if the game's
    /// name, sections or rules are no longer as in `before`.
    pub fn edit_game(&self, before: &Game, game: Game, renamed_sections: &[(String, String)]) -> Result<(), Failure> {
        self.save_game(game, |known, _| {
            if known.name != before.name || known.sections != before.sections || known.rules != before.rules {
                let message = format!(
                    "the rules of {} were changed somewhere else. Check them, and save again",
                    known.name
                );
                return Err(Failure::new(FailureKind::Conflict, message));
            }
            let is_renaming = |(old, new): &&Renaming| old != new && known.sections.contains(old);
            Ok(renamed_sections.iter().filter(is_renaming).cloned().collect())
        })
    }

    /// Checks and stores a game. `renamed` is given the old game and the new one, and says which sections were renamed.
    fn save_game(
        &self,
        mut game: Game,
        renamed: impl FnOnce(&Game, &Game) -> Result<Vec<Renaming>, Failure>,
    ) -> Result<(), Failure> {
        if !is_custom_game(&game.id) {
            return Err(Failure::bad_input(format!(
                "{} comes with Muster, and its rules cannot be changed",
                game.id
            )));
        }
        let decide = |catalog: &Catalog| {
            let mut renamings = Vec::new();
            if let Some(known) = catalog.pool(&game.id).map(|pool| pool.game()) {
                let unmentioned: Vec<_> = known
                    .fields
                    .iter()
                    .filter(|field| game.field(&field.key).is_none())
                    .collect();
                game.fields.extend(unmentioned.into_iter().cloned());
                renamings = renamed(known, &game)?;
            }
            check_renamings(&game, &renamings)?;
            rename_in_game(&mut game, &renamings);
            let game = game.checked().map_err(Failure::bad_input)?;
            let mut description = format!("Set the rules of {}", game.name);
            if !renamings.is_empty() {
                let told: Vec<String> = renamings.iter().map(|(old, new)| format!("{old} to {new}")).collect();
                description += &format!(", and renamed {}", listed(&told, "and"));
            }
            let mut edit = Edit::new(description, &game, Vec::new());
            edit.renamed_sections = renamings;
            Ok((Some(edit), ()))
        };
        self.store.edit(decide, || {}).map_err(database_failure)?.map(drop)
    }

    /// Returns a warning for each card type that the game's rules name but none of its cards has.
    pub fn rule_warnings(&self, game: &Game) -> Result<Vec<String>, Failure> {
        let catalog = self.catalog()?;
        let cards = catalog.pool(&game.id).map_or(&[][..], |pool| pool.cards());
        let mut warnings = Vec::new();
        for rule in &game.rules {
            for kind in rule.kind.iter().chain(&rule.except_type) {
                if cards.iter().any(|card| game.is_of_type(card, kind)) {
                    continue;
                }
                let mut warning = format!("The rule {} names the type \"{kind}\", which no card has.", rule.id);
                let kinds: BTreeSet<&str> = cards.iter().filter_map(|card| card.kind()).collect();
                if let Some(near) = nearest(kind, kinds, 1).first() {
                    warning += &format!(" Did you mean {near}?");
                }
                warnings.push(warning);
            }
        }
        Ok(warnings)
    }
}

/// Infers which sections were renamed. If as many were added as removed, they are paired in order. Otherwise only a
/// renaming of the main section is recognised.
fn replaced_sections(before: &[String], after: &[String]) -> Vec<Renaming> {
    let gone: Vec<&String> = before.iter().filter(|section| !after.contains(section)).collect();
    let come: Vec<&String> = after.iter().filter(|section| !before.contains(section)).collect();
    let is_main = |old: &String, new: &String| before.first() == Some(old) && after.first() == Some(new);
    let pairs = gone
        .iter()
        .zip(&come)
        .filter(|(old, new)| gone.len() == come.len() || is_main(old, new));
    pairs.map(|(old, new)| (old.to_string(), new.to_string())).collect()
}

/// Checks the renamings. Two sections must not become one, because an undo could not separate them again.
fn check_renamings(game: &Game, renamings: &[Renaming]) -> Result<(), Failure> {
    for (old, new) in renamings {
        let sections_so_called = game
            .sections
            .iter()
            .filter(|section| fold(section) == fold(new))
            .count();
        let overlapping = renamings
            .iter()
            .filter(|other| fold(&other.0) == fold(old) || fold(&other.1) == fold(new));
        if sections_so_called != 1 || overlapping.count() != 1 {
            let message = format!("{old} cannot be renamed to \"{new}\": each section needs one name of its own");
            return Err(Failure::bad_input(message));
        }
    }
    Ok(())
}

fn rename_in_game(game: &mut Game, renamings: &[Renaming]) {
    let in_rules = game.rules.iter_mut().filter_map(|rule| rule.section.as_mut());
    for section in in_rules.chain(&mut game.shared_sections) {
        if !game.sections.contains(section)
            && let Some((_, new)) = renamings.iter().find(|(old, _)| fold(old) == fold(section))
        {
            section.clone_from(new);
        }
    }
}
