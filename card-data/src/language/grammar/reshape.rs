//! Rearranges effects that have been read, so that they happen in the order and under the conditions that are meant.

use super::{inspect::Contents, target::filter_of, *};

pub(super) type Refusal = &'static str;

/// The player picks one of `options`.
pub(super) fn either(who: Who, options: Vec<Vec<Effect>>) -> Vec<Effect> {
    options
        .into_iter()
        .rev()
        .reduce(|second, first| vec![Effect::Either(who, first, second)])
        .unwrap_or_default()
}

/// Turns "destroy a unit" into "destroy it", and gives the "choose a unit" that must come first.
pub(super) fn lift_choices(effects: &mut [Effect], lifts: impl Fn(&Choice) -> bool) -> Vec<Effect> {
    let mut choices = Vec::new();
    for effect in effects {
        if let Effect::Change(target, _) = effect
            && matches!(target, Target::Chosen(choice, _) if lifts(choice))
        {
            let known = Target::Known(target.referent());
            choices.push(Effect::Choose(std::mem::replace(target, known)));
        }
    }
    choices
}

/// Delays effects. Their cards are still chosen at once.
pub(super) fn delayed(delay: Delay, mut effects: Vec<Effect>) -> Vec<Effect> {
    let mut now = lift_choices(&mut effects, |choice| {
        choice.chooser == Who::You && choice.filter.zone == Zone::Play
    });
    now.push(Effect::Later(delay, effects));
    now
}

fn is_roll_table_row(effect: &Effect) -> bool {
    matches!(effect, Effect::If { condition, .. } if Contents::of_condition(condition).reads_roll)
}

/// Adds an "Otherwise, …" to the "if" that ends `effects`. After the rows of a variable roll it takes the rest.
pub(super) fn add_otherwise(effects: &mut Vec<Effect>, more: Vec<Effect>) -> Result<(), Refusal> {
    let rows: Vec<Condition> = (effects.iter().rev())
        .map_while(|effect| match effect {
            Effect::If {
                condition, otherwise, ..
            } if otherwise.is_empty() && is_roll_table_row(effect) => Some(condition.clone()),
            _ => None,
        })
        .collect();
    match effects.last_mut() {
        _ if rows.len() > 1 => {
            let condition = Condition::Any(rows).negated_if(true);
            effects.push(Effect::If {
                condition,
                then: more,
                otherwise: Vec::new(),
            });
        }
        Some(Effect::If { otherwise, .. }) if otherwise.is_empty() => *otherwise = more,
        _ => return Err("\"otherwise\" needs an \"if\" just before it"),
    }
    Ok(())
}

/// The number in an "if you do" that starts `sentence`.
fn if_you_do_count(sentence: &mut [Effect]) -> Option<&mut u8> {
    let Effect::If { condition, .. } = sentence.first_mut()? else {
        return None;
    };
    let condition = match condition {
        Condition::Not(inner) => inner,
        plain => plain,
    };
    if let Condition::Did(count) = condition {
        Some(count)
    } else {
        None
    }
}

/// Adds a sentence. If it starts with "if you do", that asks about the effects from `previous` on.
pub(super) fn add_sentence(
    effects: &mut Vec<Effect>,
    previous: usize,
    mut sentence: Vec<Effect>,
) -> Result<(), Refusal> {
    if let Some(count) = if_you_do_count(&mut sentence) {
        let done = effects.len().saturating_sub(previous);
        if done == 0 {
            return Err("\"if you do\" needs an effect just before it");
        }
        *count = u8::try_from(done).unwrap_or(u8::MAX);
        if let Some(Effect::If {
            condition,
            then,
            otherwise,
        }) = effects.last_mut()
            && otherwise.is_empty()
        {
            // "If you do, …. If you do not, …" are two sides of one question.
            if matches!(condition, Condition::Did(_))
                && let [
                    Effect::If {
                        condition: Condition::Not(_),
                        then: failure,
                        ..
                    },
                ] = sentence.as_mut_slice()
            {
                *otherwise = std::mem::take(failure);
                return Ok(());
            }
            return add_sentence(then, 0, sentence);
        }
    }
    effects.extend(sentence);
    Ok(())
}

/// "If …, … instead" in place of `usual`, the sentence before it.
pub(super) fn instead(mut usual: Vec<Effect>, sentence: Vec<Effect>) -> Result<Vec<Effect>, Refusal> {
    const REASON: &str = "\"instead\" needs an \"if\", and one plain effect in the sentence before";
    let contents = Contents::of_effects(&sentence);
    let Ok(
        [
            Effect::If {
                condition,
                then,
                otherwise,
            },
        ],
    ) = <[Effect; 1]>::try_from(sentence)
    else {
        return Err(REASON);
    };
    let (first, rest) = usual.split_first().ok_or(REASON)?;
    let plain = first.parts().next().is_none() && !matches!(first, Effect::Choose(_) | Effect::Roll(_));
    if !plain
        || !otherwise.is_empty()
        || !rest
            .iter()
            .all(|effect| matches!(effect.target(), Some(Target::Known(_))))
    {
        return Err(REASON);
    }
    let mut effects = Vec::new();
    if first.mention().is_some_and(|card| contents.has(card)) {
        effects = lift_choices(&mut usual, |choice| choice.count == Amount::fixed(1));
        if effects.is_empty() {
            return Err(REASON);
        }
    }
    effects.push(Effect::If {
        condition,
        then,
        otherwise: usual,
    });
    Ok(effects)
}

/// Makes `effects` take the place of a destruction, whenever they happen.
pub(super) fn prevent_destruction(effects: &mut Vec<Effect>) {
    match effects.as_mut_slice() {
        [.., Effect::If { then, otherwise, .. }] | [Effect::Either(_, then, otherwise)] if otherwise.is_empty() => {
            prevent_destruction(then);
        }
        _ => effects.insert(0, Effect::PreventDestruction),
    }
}

/// Whether `effects` only take the victim of an event out of this sector.
pub(super) fn takes_victim_away(effects: &[Effect]) -> bool {
    let [Effect::Change(Target::Known(card), change)] = effects else {
        return false;
    };
    matches!(*card, Referent::This | Referent::Named(Mention::OBJECT))
        && matches!(change, Change::Move { .. } | Change::ToHand | Change::ToDeck(_))
}

/// Makes a condition on the cards of one mention part of their description, if it can be.
pub(super) fn narrow(effects: &mut [Effect], card: Mention, condition: &Condition) -> bool {
    match effects.iter_mut().find(|effect| inspect::introduces(effect, card)) {
        Some(Effect::Either(_, first, second)) if second.is_empty() => narrow(first, card, condition),
        Some(Effect::Choose(target) | Effect::Change(target, _)) => {
            let Some(filter) = filter_of(target) else { return false };
            let Some(quality) = as_quality(condition, card) else {
                return false;
            };
            filter.qualities.push(quality);
            true
        }
        _ => false,
    }
}

fn as_quality(condition: &Condition, card: Mention) -> Option<Quality> {
    let it = Referent::Named(card);
    let all = |parts: &[Condition]| parts.iter().map(|part| as_quality(part, card)).collect::<Option<_>>();
    match condition {
        Condition::Is(
            subject,
            Filter {
                owner: None,
                kinds,
                qualities,
                ..
            },
        )
        | Condition::Was(
            subject,
            Filter {
                owner: None,
                kinds,
                qualities,
                ..
            },
        ) if *subject == it => Some(Quality::All([&[Quality::Kind(*kinds)], &qualities[..]].concat())),
        Condition::Compare(
            Amount {
                times: 1,
                of: Quantity::Stat(subject, stat),
                plus: 0,
            },
            comparison,
            other,
        ) if *subject == it && !Contents::of_amount(other).has(card) => {
            Some(Quality::Stat(*stat, *comparison, other.clone()))
        }
        Condition::Not(inner) => as_quality(inner, card).map(Quality::negated),
        Condition::All(parts) => match parts.as_slice() {
            [own, Condition::Is(Referent::Attacker | Referent::Defender, opponent)] => {
                let own = as_quality(own, card)?;
                require(own.any_part(&|part| matches!(part, Quality::Role(_))))?;
                Some(Quality::All(vec![own, Quality::Fighting(Box::new(opponent.clone()))]))
            }
            _ => all(parts).map(Quality::All),
        },
        Condition::Any(parts) => all(parts).map(Quality::Any),
        _ => None,
    }
}

/// Moves the sentences that speak of a roll to where that roll is made: into its loop, its "if" or its "may".
pub(super) fn gather_rolls(effects: Vec<Effect>) -> Vec<Effect> {
    let mut gathered: Vec<Effect> = Vec::new();
    for effect in effects {
        match gathered.last_mut().and_then(|last| enclosing_list(&effect, last)) {
            Some(home) => {
                home.push(effect);
                *home = gather_rolls(std::mem::take(home));
            }
            None => gathered.push(effect),
        }
    }
    gathered
}

/// Finds the list inside `earlier` that `effect` belongs in, if there is one.
fn enclosing_list<'a>(effect: &Effect, earlier: &'a mut Effect) -> Option<&'a mut Vec<Effect>> {
    let contents = Contents::of_effects(std::slice::from_ref(effect));
    let rolls = |effects: &[Effect]| {
        effects
            .iter()
            .any(|effect| matches!(effect, Effect::Roll(_) | Effect::ForEach { .. }))
    };
    let follows_row = is_roll_table_row(earlier);
    match earlier {
        Effect::ForEach { card, effects, .. } if contents.reads_roll || contents.has(*card) => Some(effects),
        Effect::If { then, otherwise, .. } | Effect::Either(_, then, otherwise) => {
            if follows_row {
                // A d6 in one row must not be taken for the roll that the later rows ask about.
                require(
                    is_roll_table_row(effect)
                        && Contents::of_effects(then).has_d6
                        && otherwise.iter().all(is_roll_table_row),
                )?;
                return Some(otherwise);
            }
            require(contents.reads_roll && otherwise.is_empty() && rolls(then))?;
            Some(then)
        }
        _ => None,
    }
}

/// A sector that is chosen only for a later move is chosen when that move is made.
pub(super) fn choose_sectors_later(effects: &mut Vec<Effect>) {
    let pair = effects
        .windows(2)
        .position(|pair| matches!(pair, [Effect::ChooseSector(_), Effect::Later(..)]));
    if let Some(place) = pair {
        let choice = effects.remove(place);
        if let Effect::Later(_, later) = &mut effects[place] {
            later.insert(0, choice);
        }
    }
}

/// Delays the changes to a unit that the ability has ordered to attack, because that attack comes after its other
/// effects.
pub(super) fn wait_for_attack(effects: &mut [Effect]) {
    let mut attacker = None;
    for effect in effects {
        match effect {
            Effect::Change(target, Change::Shoot | Change::Assault) => attacker = Some(target.referent()),
            Effect::Change(_, Change::Grant(..)) => {}
            Effect::Change(Target::Known(card), _) if attacker == Some(*card) => {
                *effect = Effect::Later(Delay::EndOfAction, vec![effect.clone()]);
            }
            _ => {}
        }
    }
}

/// A tactic is played before the damage, so its "if that unit is destroyed" waits for the end of the action.
pub(super) fn wait_for_damage(effects: &mut [Effect]) -> Result<(), Refusal> {
    let harmless = effects
        .iter_mut()
        .take_while(|effect| effect.verb() != Some(Verb::Destroy));
    for effect in harmless {
        let Effect::If { condition, .. } = effect else { continue };
        if condition.any_part(&|part| matches!(part, Condition::Destroyed(Referent::Attacker | Referent::Defender))) {
            return Err("a tactic is played before the damage; write a reaction to the destruction instead");
        }
        if condition.any_part(&|part| matches!(part, Condition::Destroyed(_))) {
            *effect = Effect::Later(Delay::EndOfAction, vec![effect.clone()]);
        }
    }
    Ok(())
}

/// Checks that the parsed effects can be carried out.
pub(super) fn check(effects: &[Effect], in_loop: bool) -> Result<(), Refusal> {
    for (place, effect) in effects.iter().enumerate() {
        match effect {
            Effect::Stop if !in_loop => return Err("\"stop rolling\" needs a roll for each of several cards"),
            Effect::If { then, .. } if is_roll_table_row(effect) && matches!(then.last(), Some(Effect::Roll(_))) => {
                return Err("say what the further roll does, in the same sentence");
            }
            Effect::ForEach { .. } if in_loop => return Err("a roll for each card cannot hold another"),
            Effect::ForEach {
                card, effects: inner, ..
            } => {
                if Contents::of_effects(&effects[place + 1..]).has(*card) {
                    return Err("say all that happens to each card straight after its roll");
                }
                check(inner, true)?;
            }
            Effect::Later(delay, later) => {
                check_delayed(*delay, later)?;
                check(later, false)?;
            }
            Effect::If {
                then: first,
                otherwise: second,
                ..
            }
            | Effect::Either(_, first, second)
            | Effect::Unless {
                payment: first,
                then: second,
                ..
            } => {
                check(first, in_loop)?;
                check(second, in_loop)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_delayed(delay: Delay, later: &[Effect]) -> Result<(), Refusal> {
    let contents = Contents::of_effects(later);
    let has = |test: &dyn Fn(&Effect) -> bool| later.iter().any(|effect| effect.any_part(&test));
    let earlier = contents
        .mentions()
        .filter(|&card| !later.iter().any(|effect| inspect::introduces(effect, card)));
    let looks_back = contents.cards.iter().any(|card| matches!(card, Referent::Changed(_)))
        || contents.reads_roll && !has(&|effect| matches!(effect, Effect::Roll(_)))
        || contents.has_chosen_sector && !has(&|effect| matches!(effect, Effect::ChooseSector(_)));
    if earlier.count() > 1 || looks_back {
        return Err("an effect that waits can refer back to only one earlier card or group of cards");
    }
    if delay == Delay::RollSettled && later.iter().any(inspect::changes_roll) {
        return Err("a roll cannot be changed once its outcome is known");
    }
    Ok(())
}
