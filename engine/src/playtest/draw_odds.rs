//! The exact chance of drawing some of the wanted cards from a shuffled pile.

/// For each number of cards drawn from 0 to the whole pile, the chance that at least `least` of them are wanted.
pub fn chances_of_drawing(pile: u32, wanted: u32, least: u32) -> Vec<f64> {
    let wanted = wanted.min(pile);
    if least > wanted {
        return vec![0.0; pile as usize + 1];
    }
    // The chance of each count of wanted cards so far. The last stands for `least` or more.
    let mut by_count = vec![0.0; least as usize + 1];
    by_count[0] = 1.0;
    let mut chances = vec![by_count[least as usize]];
    for drawn in 0..pile {
        for count in (0..least).rev() {
            let next_is_wanted = (f64::from(wanted - count) / f64::from(pile - drawn)).min(1.0);
            let moved = by_count[count as usize] * next_is_wanted;
            by_count[count as usize] -= moved;
            by_count[count as usize + 1] += moved;
        }
        chances.push(by_count[least as usize].min(1.0));
    }
    chances
}
