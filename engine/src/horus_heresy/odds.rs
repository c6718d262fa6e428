//! Works out the exact odds of the rolls and draws of a freshly shuffled deck.

use super::{CommandOdds, DeckOdds, TestOdds};
use muster_card_data::{
    Card, Deck, Pool,
    ability::{Is, Place, TraitReader, Traits, When},
    text::listed,
};

/// Three cards in the first wave, and a hand of six.
const DEPLOYED: usize = 9;
const COMMAND_HAND: usize = 6;

struct CardCopies<'a> {
    card: &'a Card,
    copies: u32,
    traits: Traits,
}

/// `deck` must have been resolved against `pool`.
pub fn odds(pool: &Pool, deck: &Deck) -> DeckOdds {
    let mut reader = TraitReader::new(pool);
    let mut odds = DeckOdds::default();
    let mut stacks = Vec::<CardCopies>::new();
    for entry in deck.counted() {
        match pool.card_of(entry) {
            Some(card) if stacks.iter().any(|stack| stack.card.id == card.id) => {}
            Some(card) => stacks.push(CardCopies {
                card,
                copies: deck.copies(&card.id),
                traits: reader.read(card),
            }),
            None => odds.unknown.push(format!("{}: unknown card", entry.name)),
        }
    }
    let all_known = odds.unknown.is_empty() && !stacks.is_empty();
    for CardCopies { card, .. } in &stacks {
        let missing: Vec<&str> = ["die", "flags"]
            .into_iter()
            .filter(|field| card.is_unknown(field))
            .collect();
        if !missing.is_empty() {
            odds.unknown
                .push(format!("{}: fill in its {}", card.name, listed(&missing, "and")));
        }
    }
    let knows = |field| all_known && !stacks.iter().any(|stack| stack.card.is_unknown(field));
    if knows("die") {
        rolls(&stacks, &mut odds);
    }
    if knows("flags") {
        let flags = stacks.iter().map(|stack| {
            (
                stack.card.number("flags").unwrap_or(0).clamp(0, 99) as usize,
                stack.copies,
            )
        });
        odds.flags_at_least = at_least(flags, DEPLOYED);
    }
    if all_known {
        odds.commands = commands(&stacks);
    }
    odds
}

fn copies(stacks: &[CardCopies], which: impl Fn(&CardCopies) -> bool) -> u32 {
    stacks
        .iter()
        .filter(|stack| which(stack))
        .map(|stack| stack.copies)
        .sum()
}

fn rolls(stacks: &[CardCopies], odds: &mut DeckOdds) {
    let size = copies(stacks, |_| true);
    let passes = |stack: &CardCopies, needs: i32| stack.card.number("die") >= Some(needs.into());
    let passing = |needs| copies(stacks, |stack| passes(stack, needs));
    odds.dice = (1..=6).map(|die| passing(die) - passing(die + 1)).collect();
    odds.roll_at_least = (1..=6)
        .map(|needs| f64::from(passing(needs)) / f64::from(size))
        .collect();
    for stack in stacks {
        odds.tests.extend(stack.traits.tests.iter().map(|&(field, needs)| {
            let others = passing(needs) - u32::from(passes(stack, needs));
            TestOdds {
                name: stack.card.name.clone(),
                field,
                needs,
                chance: f64::from(others) / f64::from((size - 1).max(1)),
            }
        }));
    }
    odds.tests.sort_by(|a, b| (a.needs, &a.name).cmp(&(b.needs, &b.name)));
}

fn commands(stacks: &[CardCopies]) -> Vec<CommandOdds> {
    let of = |timing: &str, has: &dyn Fn(&CardCopies) -> bool| CommandOdds {
        timing: timing.to_owned(),
        cards: copies(stacks, has),
        in_hand: at_least(
            stacks.iter().map(|stack| (usize::from(has(stack)), stack.copies)),
            COMMAND_HAND,
        )
        .first()
        .copied()
        .unwrap_or(0.0),
    };
    let is_unread = |CardCopies { card, traits, .. }: &CardCopies| {
        let has_text = Place::Command.text_of(card).is_some();
        traits.command_timings.is_empty()
            && if has_text {
                traits.is.contains(Is::Unplayable)
            } else {
                card.is_unknown("command")
            }
    };
    let timings = [
        When::BattleAction,
        When::Tactic,
        When::Reaction,
        When::Modifier,
        When::Event,
    ];
    let known = timings.map(|when| of(when.word(), &|stack| stack.traits.command_timings.contains(when)));
    known
        .into_iter()
        .chain(Some(of("?", &is_unread)).filter(|unread| unread.cards > 0))
        .collect()
}

/// The chance that `drawn` cards from `(value, copies)` stacks add up to at least 1, at least 2 and so on.
fn at_least(stacks: impl Iterator<Item = (usize, u32)> + Clone, drawn: usize) -> Vec<f64> {
    let drawn = drawn.min(stacks.clone().map(|(_, copies)| copies as usize).sum());
    let most = drawn * stacks.clone().map(|(value, _)| value).max().unwrap_or(0);
    // The ways to pick so many cards with such a sum, from the stacks so far.
    let mut ways = vec![vec![0.0; most + 1]; drawn + 1];
    ways[0][0] = 1.0;
    for (value, copies) in stacks {
        for total in (1..=drawn).rev() {
            let mut choices = 1.0;
            for taken in 1..=total.min(copies as usize) {
                choices *= (copies as usize + 1 - taken) as f64 / taken as f64;
                for sum in taken * value..=most {
                    ways[total][sum] += choices * ways[total - taken][sum - taken * value];
                }
            }
        }
    }
    let all: f64 = ways[drawn].iter().sum();
    (1..=most)
        .map(|least| ways[drawn][least..].iter().sum::<f64>() / all)
        .take_while(|&chance| chance > 0.0)
        .collect()
}
