//! Changing single cards and a game's rules, and undoing any change.

use crate::{Muster, card_in, is_own, pool_of, stored};
use muster_card_data::{Card, CardId, Game, GameId, Pool, ScanId, packs, text::fold};
use muster_db::Edit;
use muster_importers::{check_scan, picture_type};
use muster_model::{
    Failure, FailureKind,
    entry::CardEdit,
    import::{Change, Consequences, Undone},
};

impl Muster {
    /// Makes the edit that `decide` works out from a game's cards as they are at that moment.
    pub(crate) fn edit<T>(
        &self,
        game: &GameId,
        decide: impl FnOnce(&Pool) -> Result<(Edit, T), Failure>,
    ) -> Result<(Option<u32>, T), Failure> {
        let decide = |catalog: &_| decide(pool_of(catalog, game)?).map(|(edit, result)| (Some(edit), result));
        self.store.edit(decide, || {}).map_err(stored)?
    }

    fn edit_one(
        &self,
        game: &GameId,
        id: &CardId,
        decide: impl FnOnce(&Pool, &Card) -> Result<Edit, Failure>,
    ) -> Result<(), Failure> {
        self.edit(game, |pool| Ok((decide(pool, card_in(pool, id)?)?, ()))).map(drop)
    }

    /// Decks hold the card by its id, so a new name breaks none of them.
    pub fn edit_card(&self, CardEdit { before, name, values, printings }: &CardEdit) -> Result<(), Failure> {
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
            let edited =
                card.edited(game, name, values, printings).map_err(|faults| Failure::bad_input(faults.join("\n")))?;
            let is_twin = |other: &Card| {
                let alike = if game.namesakes {
                    other.values == edited.values
                } else {
                    game.identity.iter().all(|key| other.text(key) == edited.text(key))
                };
                other.id != card.id && fold(&other.name) == fold(&edited.name) && alike
            };
            if pool.named(&edited.name).any(is_twin) {
                return Err(Failure::bad_input(format!(
                    "there is already a card called {}. To make the two one, merge them",
                    edited.name
                )));
            }
            let description = if edited.name == card.name {
                format!("Edited {}", card.name)
            } else {
                format!("Renamed {} to {}", card.name, edited.name)
            };
            Ok(Edit::new(description, game, vec![edited]))
        })
    }

    /// With no picture, the card's scan is taken away.
    pub fn set_scan(&self, game: &GameId, id: &CardId, picture: Option<Vec<u8>>) -> Result<Option<ScanId>, Failure> {
        picture.as_deref().map(check_scan).transpose().map_err(Failure::bad_input)?;
        let scan = picture.as_deref().map(ScanId::of);
        self.edit_one(game, id, |pool, card| {
            let mut card = card.clone();
            card.scan = scan.clone();
            let mut edit = Edit::new(format!("Changed the scan of {}", card.name), pool.game(), vec![card.clone()]);
            edit.scans.extend(card.scan.zip(picture));
            Ok(edit)
        })?;
        Ok(scan)
    }

    /// A scan's media type and bytes.
    pub fn scan(&self, id: &ScanId) -> Result<(&'static str, Vec<u8>), Failure> {
        let typed = self.store.scan(id).map_err(stored)?.and_then(|picture| Some((picture_type(&picture)?.0, picture)));
        typed.ok_or_else(|| Failure::new(FailureKind::NotFound, "there is no such scan"))
    }

    /// Decks that hold the card keep it, as an unknown one.
    pub fn delete_card(&self, game: &GameId, id: &CardId) -> Result<(), Failure> {
        self.edit_one(game, id, |pool, card| {
            let mut edit = Edit::new(format!("Deleted {}", card.name), pool.game(), Vec::new());
            edit.deleted.push(card.id.clone());
            Ok(edit)
        })
    }

    /// Makes a card part of the one called `into`, and returns that one's id.
    pub fn merge_card(&self, game: &GameId, id: &CardId, into: &str) -> Result<CardId, Failure> {
        let merged = self.edit(game, |pool| {
            let card = card_in(pool, id)?;
            let kept = pool.named(into).find(|other| other.id != card.id);
            let kept = kept.ok_or_else(|| Failure::bad_input(format!("no other card is called \"{into}\"")))?;
            let mut edit = Edit::new(
                format!("Merged {} into {}", card.name, kept.name),
                pool.game(),
                vec![kept.absorbing(pool.game(), card)],
            );
            edit.deleted.push(card.id.clone());
            Ok((edit, kept.id.clone()))
        });
        Ok(merged?.1)
    }

    /// Puts a bundled card back as it came, even if it was deleted. `name` may be its id. Owned copies stay.
    pub fn revert_card(&self, game: &GameId, name: &str) -> Result<(), Failure> {
        let reverted = self.edit(game, |pool| {
            let id = pool.named(name).next().map_or_else(|| CardId::new(name), |card| card.id.clone());
            let bundled = packs::of(game).and_then(|pack| pack.pool.get(&id).or_else(|| pack.pool.named(name).next()));
            let mut card = bundled
                .ok_or_else(|| Failure::bad_input(format!("no card called \"{name}\" came with Muster")))?
                .clone();
            let owned = pool.get(&card.id).filter(|now| now.id == card.id).map_or(0, Card::owned);
            card.printings.iter_mut().take(1).for_each(|printing| printing.owned = owned);
            Ok((Edit::new(format!("Reverted {}", card.name), pool.game(), vec![card]), ()))
        });
        reverted.map(drop)
    }

    /// Creates a game of the player's own, or replaces its name, sections and rules. Fields that the manifest does
    /// not mention stay.
    pub fn set_game(&self, mut game: Game) -> Result<(), Failure> {
        if !is_own(&game.id) {
            return Err(Failure::bad_input(format!("{} comes with Muster, and its rules cannot be changed", game.id)));
        }
        let decide = |catalog: &muster_db::Catalog| {
            let known = catalog.pool(&game.id).map_or(&[][..], |pool| &pool.game().fields);
            let unmentioned: Vec<_> = known.iter().filter(|field| game.field(&field.key).is_none()).cloned().collect();
            game.fields.extend(unmentioned);
            let game = game.checked().map_err(Failure::bad_input)?;
            Ok((Some(Edit::new(format!("Set the rules of {}", game.name), &game, Vec::new())), ()))
        };
        self.store.edit(decide, || {}).map_err(stored)?.map(drop)
    }

    /// The latest first.
    pub fn changes(&self, limit: u32) -> Result<Vec<Change>, Failure> {
        let change = |it: muster_db::Change| Change {
            id: it.id,
            game: it.game,
            description: it.description,
            made_at: it.made_at,
            undone: it.undone,
        };
        Ok(self.store.changes(limit).map_err(stored)?.into_iter().map(change).collect())
    }

    /// Undoes a change, or else the latest that still stands, of `game` if one is given.
    pub fn undo(&self, change: Option<u32>, game: Option<&GameId>) -> Result<Undone, Failure> {
        let muster_db::Undone { description, restored, kept, .. } = self.store.undo(change, game).map_err(stored)?;
        Ok(Undone { description, restored, kept })
    }

    pub fn preview_undo(&self, _change: u32) -> Result<Consequences, Failure> {
        Ok(Consequences::default())
    }

    pub fn redo(&self, _change: Option<u32>, _game: Option<&GameId>) -> Result<String, Failure> {
        Err(Failure::bad_input("there is no such change to redo"))
    }

    pub fn merge_choices(&self, _game: &GameId, _id: &CardId, _name: &str) -> Result<Vec<(CardId, String)>, Failure> {
        Ok(Vec::new())
    }

    pub fn merge_card_into(&self, game: &GameId, id: &CardId, into: &CardId) -> Result<(), Failure> {
        self.merge_card(game, id, into.as_str()).map(drop)
    }

    pub fn set_game_renaming(&self, game: Game, _renamed_sections: &[(String, String)]) -> Result<(), Failure> {
        self.set_game(game)
    }

    pub fn rule_warnings(&self, _game: &Game) -> Result<Vec<String>, Failure> {
        Ok(Vec::new())
    }

    pub fn id_for_new_game(&self, name: &str) -> Result<GameId, Failure> {
        Ok(GameId::new(muster_card_data::text::slug(name)))
    }
}
