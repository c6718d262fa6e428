//! Any number of cards, for the benchmarks.

use muster_card_data::{Card, GameId, Provenance, packs};
use muster_service::File;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One of 8,000 made-up words, the early ones far more often than the late.
pub fn word(seed: usize) -> String {
    const SYLLABLES: [&str; 20] = [
        "ka", "ro", "mit", "zu", "bor", "na", "thi", "vo", "gar", "lu", "po", "dra", "ki", "mon", "ta", "wu", "fo",
        "rak", "ju", "ha",
    ];
    let even = (seed.wrapping_mul(2_654_435_761) >> 7) % 100_003;
    let rank = 8_000_f64.powf(even as f64 / 100_003.0) as usize;
    [rank, rank / 20, rank / 400].map(|part| SYLLABLES[part % 20]).concat()
}

/// The practice cards' values in ever new combinations, under made-up names.
pub fn table(rows: usize) -> Result<File> {
    let pack = packs::of(&GameId::horus_heresy()).ok_or("no pack")?;
    let models: Vec<&Card> = pack
        .pool
        .cards()
        .iter()
        .filter(|it| it.provenance == Provenance::Practice && it.kind() != Some("sector"))
        .collect();
    let keys = [
        "type",
        "side",
        "flags",
        "firepower",
        "assault",
        "speed",
        "armor",
        "die",
        "keywords",
        "ability",
    ];
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["name", "set", "number", "command"].iter().chain(&keys))?;
    for n in 0..rows {
        let cell = |card: &Card, key: &str| card.values.get(key).map(ToString::to_string).unwrap_or_default();
        let command = cell(models[n / 7 % models.len()], "command").replace("+1", &format!("+{}", n % 90 + 1));
        let own = [
            format!("{} {} {n}", word(3 * n), word(3 * n + 1)),
            format!("Set {}", n / 250),
            (n % 250).to_string(),
            command,
        ];
        writer.write_record(
            own.into_iter()
                .chain(keys.map(|key| cell(models[n % models.len()], key))),
        )?;
    }
    Ok(File::new("cards.csv", writer.into_inner()?))
}
