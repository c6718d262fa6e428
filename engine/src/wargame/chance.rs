//! The number of hits from a handful of dice.

/// The lowest number on a die that scores a hit.
pub type Roll = u8;

/// The chance of 0, 1, 2 and so on hits, from so many dice at each roll.
pub fn hits(dice: impl IntoIterator<Item = (Roll, u16)>) -> Vec<f64> {
    let mut chances = vec![1.0];
    for (roll, count) in dice {
        let hit = f64::from(7 - roll) / 6.0;
        for _ in 0..count {
            chances.push(0.0);
            for hits in (1..chances.len()).rev() {
                chances[hits] = chances[hits] * (1.0 - hit) + chances[hits - 1] * hit;
            }
            chances[0] *= 1.0 - hit;
        }
    }
    chances
}
