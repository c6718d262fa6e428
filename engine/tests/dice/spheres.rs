//! Spheres of Influence, fought with dice straight from the rulebook. It shares nothing with the engine.

use rand::RngExt;
use rand_xoshiro::Xoshiro128PlusPlus;
use std::sync::LazyLock;

/// Tries each die in each of the groups so far, and in a new one.
fn most_groups(dice: &[u32], groups: &mut Vec<u32>) -> usize {
    let Some((die, rest)) = dice.split_first() else {
        return groups.iter().filter(|&&sum| sum >= 6).count();
    };
    groups.push(0);
    let tried = (0..groups.len()).map(|group| {
        let mut groups = groups.clone();
        groups[group] += die;
        groups.retain(|&sum| sum > 0);
        most_groups(rest, &mut groups)
    });
    tried.max().unwrap_or(0)
}

/// By the number of dice, the kills of every roll.
static KILLS: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let kills = |count, roll: u32| {
        most_groups(
            &(0..count).map(|die| roll / 6_u32.pow(die) % 6 + 1).collect::<Vec<_>>(),
            &mut Vec::new(),
        )
    };
    (0..=5)
        .map(|count| (0..6_u32.pow(count)).map(|roll| kills(count, roll)).collect())
        .collect()
});

#[derive(Clone, Copy)]
pub struct Attack<'a> {
    pub from_sea: bool,
    pub at_sea: bool,
    pub stop_at: usize,
    /// The side, the card and the round.
    pub plays: &'a [(usize, &'a str, usize)],
}

/// The units left in each space, before local resistance, and the rounds fought.
pub fn fight(mut units: [usize; 2], attack: Attack, dice: &mut Xoshiro128PlusPlus) -> ([usize; 2], usize) {
    let (behind, special) = if attack.from_sea {
        (0, if attack.at_sea { 0 } else { 2 })
    } else {
        (1, 1)
    };
    let mut round = 0;
    while units[0] > behind && units[1] > 0 && (round == 0 || units[0] > attack.stop_at) {
        round += 1;
        let committed = [(units[0] - behind).min(5), units[1].min(5)];
        let mut kills = committed.map(|count| KILLS[count][dice.random_range(0..KILLS[count].len())]);
        let mut blocks = [0; 2];
        let played = attack
            .plays
            .iter()
            .filter(|play| play.2 == round)
            .map(|play| (play.0, play.1));
        for (side, card) in std::iter::repeat_n((1, "desperate"), special).chain(played) {
            match (card, dice.random_range(0..6_u32)) {
                ("sniper", _) | ("desperate", 0 | 1) => kills[side] += 1,
                ("desperate", 2 | 3) => blocks[side] += 1,
                ("heavy armor", _) => kills[1 - side] = 0,
                _ => {}
            }
        }
        (0..2).for_each(|side| units[side] -= kills[1 - side].saturating_sub(blocks[side]).min(committed[side]));
    }
    (units, round)
}
