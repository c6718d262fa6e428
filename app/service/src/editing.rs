//! Edits, deletes, merges and reverts single cards, and stores their scans.

use crate::{Muster, card_in, database_failure, pool_of};
use muster_card_data::{Card, CardId, GameId, Pool, Printing, ScanId, ability::Place, packs, text::listed};
use muster_db::Edit;
use muster_importers::{check_scan, picture_type};
use muster_model::{Failure, FailureKind, entry::CardEdit};

impl Muster {
    /// Makes the edit that `decide` works out from a game's cards as they are at that moment.
    pub(crate) fn edit<T>(
        &self,
        game: &GameId,
        decide: impl FnOnce(&Pool) -> Result<(Edit, T), Failure>,
    ) -> Result<(Option<u32>, T), Failure> {
        let decide = |catalog: &_| decide(pool_of(catalog, game)?).map(|(edit, result)| (Some(edit), result));
        self.store.edit(decide, || {}).map_err(database_failure)?
    }

    fn edit_one(
        &self,
        game: &GameId,
        id: &CardId,
        decide: impl FnOnce(&Pool, &Card) -> Result<Edit, Failure>,
    ) -> Result<(), Failure> {
        self.edit(game, |pool| Ok((decide(pool, card_in(pool, id)?)?, ())))
            .map(drop)
    }

    /// Saves an edit to a card. Decks refer to the card by its id, so renaming it breaks none of them.
    pub fn edit_card(
        &self,
        CardEdit {
            before,
            name,
            values,
            printings,
        }: &CardEdit,
    ) -> Result<(), Failure> {
        self.edit_one(&before.game, &before.id, |pool, card| {
            // The form does not hold the scan, which is saved as soon as it is chosen.
            let mut before = before.clone();
            before.scan.clone_from(&card.scan);
            if *card != before {
                return Err(Failure::new(
                    FailureKind::Conflict,
                    "the card was changed somewhere else in the meantime; reload it and edit again",
                ));
            }
            let game = pool.game();
            let edited = card
                .edited(game, name, values, printings)
                .map_err(|faults| Failure::bad_input(faults.join("\n")))?;
            check_name_is_free(pool, &edited)?;
            Ok(Edit::new(description_of_edit(card, &edited), game, vec![edited]))
        })
    }

    /// Sets a card's scan, or removes it if `picture` is `None`.
    pub fn set_scan(&self, game: &GameId, id: &CardId, picture: Option<Vec<u8>>) -> Result<Option<ScanId>, Failure> {
        picture
            .as_deref()
            .map(check_scan)
            .transpose()
            .map_err(Failure::bad_input)?;
        let scan = picture.as_deref().map(ScanId::of);
        self.edit_one(game, id, |pool, card| {
            let mut card = card.clone();
            card.scan = scan.clone();
            let mut edit = Edit::new(
                format!("Changed the scan of {}", card.name),
                pool.game(),
                vec![card.clone()],
            );
            edit.scans.extend(card.scan.zip(picture));
            Ok(edit)
        })?;
        Ok(scan)
    }

    /// A scan's media type and bytes.
    pub fn scan(&self, id: &ScanId) -> Result<(&'static str, Vec<u8>), Failure> {
        let typed = self
            .store
            .scan(id)
            .map_err(database_failure)?
            .and_then(|picture| Some((picture_type(&picture)?.0, picture)));
        typed.ok_or_else(|| Failure::new(FailureKind::NotFound, "there is no such scan"))
    }

    /// Deletes a card. Decks that hold it keep their entry, which becomes an unknown card.
    pub fn delete_card(&self, game: &GameId, id: &CardId) -> Result<(), Failure> {
        self.edit_one(game, id, |pool, card| {
            let mut edit = Edit::new(format!("Deleted {}", card.name), pool.game(), Vec::new());
            edit.deleted.push(card.id.clone());
            Ok(edit)
        })
    }

    /// The cards called `name` that a card could be merged into, each with a label that tells it from the others.
    pub fn merge_choices(&self, game: &GameId, id: &CardId, name: &str) -> Result<Vec<(CardId, String)>, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        let card = card_in(pool, id)?;
        let mut choices: Vec<&Card> = pool.named(name).filter(|other| other.id != card.id).collect();
        let Some(&first) = choices.first() else {
            return Err(Failure::bad_input(format!("no other card is called \"{name}\"")));
        };
        choices.retain(|other| other.is_practice() == card.is_practice());
        if choices.is_empty() {
            return Err(only_one_is_practice(card, first));
        }
        Ok(choices
            .iter()
            .map(|choice| (choice.id.clone(), label(pool, choice, &choices)))
            .collect())
    }

    /// Merges a card into the one called `into`, and returns that one's id. It fails if several cards have that name.
    pub fn merge_card(&self, game: &GameId, id: &CardId, into: &str) -> Result<CardId, Failure> {
        let choices = self.merge_choices(game, id, into)?;
        let [(kept, _)] = choices.as_slice() else {
            let labels: Vec<&String> = choices.iter().map(|(_, label)| label).collect();
            return Err(Failure::bad_input(format!(
                "\"{into}\" could be {}. Say which is meant",
                listed(&labels, "or")
            )));
        };
        self.merge_card_into(game, id, kept)?;
        Ok(kept.clone())
    }

    /// Merges a card into another. Decks that held the first then hold the second.
    pub fn merge_card_into(&self, game: &GameId, id: &CardId, into: &CardId) -> Result<(), Failure> {
        self.edit_one(game, id, |pool, card| {
            let kept = card_in(pool, into)?;
            if kept.id == card.id {
                return Err(Failure::bad_input(format!(
                    "{} cannot be merged into itself",
                    card.name
                )));
            }
            if kept.is_practice() != card.is_practice() {
                return Err(only_one_is_practice(card, kept));
            }
            let merged = kept.absorbing(pool.game(), card);
            check_counts(&merged)?;
            let mut edit = Edit::new(
                format!("Merged {} into {}", card.name, kept.name),
                pool.game(),
                vec![merged],
            );
            edit.deleted.push(card.id.clone());
            Ok(edit)
        })
    }

    /// Puts a bundled card back as it came, even if it was deleted. `name` may be its id. Owned copies stay, and so do
    /// the cards that were merged into it.
    pub fn revert_card(&self, game: &GameId, name: &str) -> Result<(), Failure> {
        let reverted = self.edit(game, |pool| {
            let id = pool
                .named(name)
                .next()
                .map_or_else(|| CardId::new(name), |card| card.id.clone());
            let bundled = packs::of(game).and_then(|pack| {
                let by_id = pack.pool.get(&CardId::new(name)).or_else(|| pack.pool.get(&id));
                by_id.or_else(|| pack.pool.named(name).next())
            });
            let bundled =
                bundled.ok_or_else(|| Failure::bad_input(format!("no card called \"{name}\" came with Muster")))?;
            let card = match pool.get(&bundled.id) {
                Some(now) if now.id == bundled.id => now.reverted_to(bundled),
                _ => bundled.clone(),
            };
            check_counts(&card)?;
            check_name_is_free(pool, &card)?;
            Ok((
                Edit::new(format!("Reverted {}", card.name), pool.game(), vec![card]),
                (),
            ))
        });
        reverted.map(drop)
    }
}

fn check_name_is_free(pool: &Pool, card: &Card) -> Result<(), Failure> {
    if pool.named(&card.name).any(|other| card.is_twin_of(pool.game(), other)) {
        let message = format!(
            "there is already a card called {}. To make the two one, merge them",
            card.name
        );
        return Err(Failure::bad_input(message));
    }
    Ok(())
}

fn check_counts(card: &Card) -> Result<(), Failure> {
    match card
        .printings
        .iter()
        .find(|printing| printing.owned > Printing::MAX_OWNED)
    {
        Some(printing) => Err(Failure::bad_input(format!(
            "{}: this makes {} owned copies of one printing, and the limit is {}",
            card.name,
            printing.owned,
            Printing::MAX_OWNED
        ))),
        None => Ok(()),
    }
}

fn only_one_is_practice(one: &Card, other: &Card) -> Failure {
    let practice = if one.is_practice() { one } else { other };
    Failure::bad_input(format!(
        "{} is a practice card, which is never merged with a real one",
        practice.name
    ))
}

fn description_of_edit(before: &Card, after: &Card) -> String {
    let mut description = if after.name == before.name {
        format!("Edited {}", before.name)
    } else {
        format!("Renamed {} to {}", before.name, after.name)
    };
    let is_dropped =
        |place: &Place| before.text(place.plays_as_field()).is_some() && after.text(place.plays_as_field()).is_none();
    let dropped: Vec<&str> = Place::BOTH.into_iter().filter(is_dropped).map(Place::field).collect();
    if !dropped.is_empty() {
        description += &format!(", and dropped the rewording of its {}", listed(&dropped, "and"));
    }
    description
}

/// Labels a card with the first few values in which it differs from the other `choices`, such as `Imp (Promo 9): cost
/// 5`.
fn label(pool: &Pool, card: &Card, choices: &[&Card]) -> String {
    const MAX_VALUES: usize = 3;
    const MAX_LETTERS: usize = 40;
    let differing = card
        .values
        .iter()
        .filter(|(key, value)| choices.iter().any(|other| other.values.get(*key) != Some(value)));
    let shown: Vec<String> = differing
        .take(MAX_VALUES)
        .map(|(key, value)| format!("{key} {value:.MAX_LETTERS$}"))
        .collect();
    let name = pool.unambiguous_name(card);
    if shown.is_empty() {
        name
    } else {
        format!("{name}: {}", shown.join(", "))
    }
}
