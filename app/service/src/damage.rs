//! Telling the player what is damaged, and repairing it.

use crate::{Muster, install_bundled, stored};
use muster_card_data::text::counted;
use muster_db::{DamagedRecord, Error};
use muster_model::{Failure, sentence};

/// How many damaged records are named. The rest are counted.
const NAMED_RECORDS: usize = 20;

impl Muster {
    /// Fails if a save would be refused because the database has been damaged, deleted or replaced.
    pub fn check_database(&self) -> Result<(), Failure> {
        self.store.check().map_err(stored)
    }

    /// Sentences that say what is damaged, and what to do. The first call reads every record; later ones are cheap.
    pub fn damage(&self) -> Result<Vec<String>, Failure> {
        match self.store.check().and_then(|()| self.store.damage()) {
            Ok(records) => Ok(in_sentences(records)),
            Err(error @ (Error::Damaged(_) | Error::Replaced(_))) => Ok(vec![sentence(&error.to_string())]),
            Err(error) => Err(stored(error)),
        }
    }

    /// As [`Self::damage`], but only of the records that have been read so far. It suits a command that soon ends.
    pub fn damage_met(&self) -> Result<Vec<String>, Failure> {
        Ok(in_sentences(self.store.damage_met().map_err(stored)?))
    }

    /// Backs everything up, and then puts back the last readable version of each damaged record, or removes the
    /// record if it has none. Returns sentences that say what was done.
    pub fn repair(&self) -> Result<Vec<String>, Failure> {
        let Some(repaired) = self.store.repair().map_err(stored)? else {
            return Ok(vec!["No record is damaged.".to_owned()]);
        };
        install_bundled(&self.store).map_err(stored)?;
        let put_back = repaired
            .put_back
            .iter()
            .map(|record| format!("Put back the last readable version of {record}."));
        let removed = repaired.removed.iter().map(|record| format!("Removed {record}."));
        let earlier = format!("What was there before is in {}", repaired.earlier.display());
        Ok(put_back.chain(removed).chain([earlier]).collect())
    }
}

fn in_sentences(records: Vec<DamagedRecord>) -> Vec<String> {
    let more = records.len().saturating_sub(NAMED_RECORDS);
    let named = records.into_iter().take(NAMED_RECORDS);
    let mut sentences: Vec<String> = named
        .map(|record| sentence(&Error::DamagedRecord(record).to_string()))
        .collect();
    if more > 0 {
        sentences.push(format!("There is damage in {}.", counted(more as u64, "more record")));
    }
    sentences
}
