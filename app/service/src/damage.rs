//! Telling the player what is damaged, and repairing it.

use crate::{Muster, database_failure, install_bundled};
use muster_card_data::text::counted;
use muster_db::{DamagedRecord, Error};
use muster_model::{Failure, sentence};

/// How many damaged records are named. The rest are counted.
const NAMED_RECORDS: usize = 20;

impl Muster {
    /// Fails if a save would be refused because the database has been damaged, deleted or replaced.
    pub fn check_database(&self) -> Result<(), Failure> {
        self.store.check().map_err(database_failure)
    }

    /// Sentences that say what is damaged, and what to do. The first call reads every record; later ones are cheap.
    pub fn damage(&self) -> Result<Vec<String>, Failure> {
        match self.store.check().and_then(|()| self.store.damage()) {
            Ok(records) => Ok(in_sentences(records)),
            Err(error @ (Error::Damaged(_) | Error::Replaced(_))) => Ok(vec![sentence(&error.to_string())]),
            Err(error) => Err(database_failure(error)),
        }
    }

    /// As [`Self::damage`], but it covers only the records that have been read so far, so a short command need not read
    /// them all.
    pub fn damage_met(&self) -> Result<Vec<String>, Failure> {
        Ok(in_sentences(self.store.damage_met().map_err(database_failure)?))
    }

    /// Backs everything up, and then puts back the last readable version of each damaged record, or removes the
    /// record if it has none. Returns sentences that say what was done.
    pub fn repair(&self) -> Result<Vec<String>, Failure> {
        let Some(repaired) = self.store.repair().map_err(database_failure)? else {
            return Ok(vec!["No record is damaged.".to_owned()]);
        };
        install_bundled(&self.store).map_err(database_failure)?;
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
