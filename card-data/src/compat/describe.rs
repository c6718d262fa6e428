//! Describes an ability in the words of release 1. Its saved games have these words in their logs, so they never
//! change.

use super::tree::*;
use crate::{
    language::Label,
    text::{capitalized, listed},
};
use enumset::EnumSet;

pub(super) struct Describer<'a> {
    /// The labels of the reader that the trees came from.
    pub labels: &'a [Label],
}

impl Describer<'_> {
    pub fn ability(&self, ability: &Ability) -> String {
        let sentences = match ability {
            Ability::Keyword(LabelId::UNIQUE) => vec!["unique: only one copy can be at a sector".to_owned()],
            Ability::Keyword(_) => vec!["counterattack: when an attack damages this unit, it strikes back".to_owned()],
            Ability::Static(ability) => self.static_ability(ability),
            Ability::Timed(ability) => self.timed(ability),
        };
        sentences
            .iter()
            .map(|sentence| capitalized(sentence) + ".")
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn static_ability(&self, ability: &Static) -> Vec<String> {
        let subject = ability.subject.as_ref().map_or("this card".to_owned(), |filter| {
            format!("every {}", self.filter(filter, false))
        });
        let grants: Vec<String> = ability.grants.iter().map(|grant| self.grant(grant)).collect();
        let when = ability.condition.as_ref().map_or("always".to_owned(), |condition| {
            format!("while {}", self.condition(condition))
        });
        let x = ability.x.as_ref().map(|x| format!("X is {}", self.amount(x)));
        [format!("{when}: give {subject} {}", listed(&grants, "and"))]
            .into_iter()
            .chain(x)
            .collect()
    }

    fn timed(&self, ability: &Timed) -> Vec<String> {
        let when = match &ability.timing {
            Timing::BattleAction => "as your battle action".to_owned(),
            Timing::Tactic => "as a tactic".to_owned(),
            Timing::SpecialAssault => "as this unit's special assault".to_owned(),
            Timing::Event => "at the end of the battle, always".to_owned(),
            Timing::SetUp => "at set-up, always".to_owned(),
            Timing::Reaction { trigger, optional } => {
                format!(
                    "when {}, {}",
                    self.trigger(trigger),
                    if *optional { "if you like" } else { "always" }
                )
            }
            Timing::Modifier(roll) => modified_roll(roll),
        };
        let costs = ability.costs.iter().map(|cost| match cost {
            Cost::Test(needed) => format!("roll {} or more", self.amount(needed)),
            Cost::Pay(effect) => self.effect(effect),
        });
        let mut sentences = vec![format!("{when}: {}", self.effects(&ability.effects))];
        if !ability.costs.is_empty() {
            sentences.push(format!("first you must {}", costs.collect::<Vec<_>>().join(", then ")));
        }
        sentences.extend(
            ability
                .requires
                .iter()
                .map(|condition| format!("only while {}", self.condition(condition))),
        );
        sentences.extend(match &ability.x {
            X::Unused => None,
            X::Free => Some("you choose X, from 1 to 6".to_owned()),
            X::Defined(x) => Some(format!("X is {}", self.amount(x))),
        });
        if ability.unlimited {
            sentences.push("any number of times".to_owned());
        }
        sentences
    }

    pub fn effects(&self, effects: &[Effect]) -> String {
        if effects.is_empty() {
            "do nothing".to_owned()
        } else {
            effects
                .iter()
                .map(|effect| self.effect(effect))
                .collect::<Vec<_>>()
                .join("; ")
        }
    }

    fn effect(&self, effect: &Effect) -> String {
        let by = |who: &Who, deed: String| {
            if *who == Who::You {
                deed
            } else {
                format!("have your enemy {deed}")
            }
        };
        match effect {
            Effect::Choose(target) => format!("pick {}", self.target(target)),
            Effect::Change(target, change) => self.change(&self.target(target), change),
            Effect::Draw(who, count) => by(who, format!("draw {}", self.counted(count, "card"))),
            Effect::DiscardAtRandom(who, count) => {
                by(who, format!("discard {} at random", self.counted(count, "card")))
            }
            Effect::DiscardFromDeck(who, count) => {
                format!(
                    "discard {} from the top of {} deck",
                    self.counted(count, "card"),
                    whose(*who)
                )
            }
            Effect::InfiltrateFromDeck(count) => {
                format!("infiltrate {} from the top of your deck", self.counted(count, "card"))
            }
            Effect::Flags(who, change) => format!("change {} flag total by {}", whose(*who), self.signed(change)),
            Effect::Requirement(change) => format!("change the sector's requirement by {}", self.signed(change)),
            Effect::Roll => "roll".to_owned(),
            Effect::AddToRoll(change) => format!("change the roll by {}", self.signed(change)),
            Effect::SetRoll(value) => format!("make the roll {}", self.amount(value)),
            Effect::Reroll => "have it rolled again".to_owned(),
            Effect::If {
                condition,
                then,
                otherwise,
            } => {
                let otherwise = if otherwise.is_empty() {
                    String::new()
                } else {
                    format!(", and if not, {}", self.effects(otherwise))
                };
                format!(
                    "if {}, {}{otherwise}",
                    self.condition(condition),
                    self.effects(then).replace("; ", " and ")
                )
            }
            Effect::Either(first, second) => {
                format!("either {} or {}", self.effects(first), self.effects(second)).replace("; ", " and ")
            }
        }
    }

    fn change(&self, cards: &str, change: &Change) -> String {
        match change {
            Change::Destroy => format!("destroy {cards}"),
            Change::Lock => format!("lock {cards}"),
            Change::Rally => format!("rally {cards}"),
            Change::Charge => format!("charge with {cards}"),
            Change::Discard => format!("discard {cards}"),
            Change::ToHand => format!("return {cards} to its owner's hand"),
            Change::Infiltrate => format!("infiltrate {cards}"),
            Change::Damage(damage) => format!("deal {} damage to {cards}", self.amount(damage)),
            Change::Grant(grant, Duration::Action) => {
                format!("give {cards} {} for this battle action", self.grant(grant))
            }
            Change::Grant(grant, Duration::Battle) => {
                format!("give {cards} {} for the rest of the battle", self.grant(grant))
            }
        }
    }

    pub fn grant(&self, grant: &Grant) -> String {
        match grant {
            Grant::Bonus { stat, amount, versus } => {
                let versus = versus
                    .as_ref()
                    .map(|filter| format!(" against {}", self.filter(filter, true)));
                format!(
                    "{} {}{}",
                    self.signed(amount),
                    stat_name(*stat),
                    versus.unwrap_or_default()
                )
            }
            Grant::Gain(keyword) => format!("the keyword {}", self.label_name(*keyword)),
            Grant::Lose(keyword) => format!("the loss of the keyword {}", self.label_name(*keyword)),
            Grant::Forbid(bans) => {
                let names = bans.iter().map(|ban| match ban {
                    Ban::Shoot => "shooting",
                    Ban::Assault => "assaulting",
                    Ban::Charge => "charging",
                    Ban::Block => "blocking",
                    Ban::BeBlocked => "being blocked",
                    Ban::BeShot => "being shot",
                    Ban::BeAssaulted => "being assaulted",
                });
                format!("a ban on {}", listed(&names.collect::<Vec<_>>(), "and"))
            }
        }
    }

    fn target(&self, target: &Target) -> String {
        match target {
            Target::Known(referent) => referent_name(*referent).to_owned(),
            Target::All(filter) => format!("every {}", self.filter(filter, false)),
            Target::Chosen(Choice {
                count,
                up_to,
                chooser,
                filter,
            }) => {
                let many = if count.plus > 250 {
                    "any number of".to_owned()
                } else {
                    format!("{}{}", if *up_to { "up to " } else { "" }, self.amount(count))
                };
                let chooser = if *chooser == Who::You {
                    "your choice"
                } else {
                    "your enemy's choice"
                };
                format!(
                    "{many} {} of {chooser}",
                    self.filter(filter, *count != Amount::fixed(1))
                )
            }
        }
    }

    fn filter(&self, filter: &Filter, plural: bool) -> String {
        let owner = match (filter.zone, filter.owner) {
            (Zone::Play | Zone::OtherSectors, Some(Who::You)) => "friendly ",
            (Zone::Play | Zone::OtherSectors, Some(Who::Enemy)) => "enemy ",
            _ => "",
        };
        let place = |name| format!(" in {} {name}", filter.owner.map_or("either", whose));
        let zone = match filter.zone {
            Zone::Play => String::new(),
            Zone::OtherSectors => " at another sector".to_owned(),
            Zone::Hand => place("hand"),
            Zone::DiscardPile => place("discard pile"),
            Zone::Deck => place("deck"),
        };
        let qualities = if filter.qualities.is_empty() {
            String::new()
        } else {
            format!(" ({})", self.qualities(&filter.qualities, "and"))
        };
        format!("{owner}{}{qualities}{zone}", kind_names(filter.kinds, plural))
    }

    fn qualities(&self, qualities: &[Quality], joint: &str) -> String {
        listed(
            &qualities
                .iter()
                .map(|quality| self.quality(quality))
                .collect::<Vec<_>>(),
            joint,
        )
    }

    fn quality(&self, quality: &Quality) -> String {
        match quality {
            Quality::Kind(kinds) => kind_names(*kinds, false),
            Quality::Position(Position::Ready) => "ready".to_owned(),
            Quality::Position(Position::Charging) => "charging".to_owned(),
            Quality::Position(Position::Locked) => "locked".to_owned(),
            Quality::Role(Role::Attacking) => "attacking".to_owned(),
            Quality::Role(Role::Shooting) => "shooting".to_owned(),
            Quality::Role(Role::Assaulting) => "assaulting".to_owned(),
            Quality::Role(Role::Defending) => "defending".to_owned(),
            Quality::Role(Role::Blocking) => "blocking".to_owned(),
            Quality::Label(label) => self.label_name(*label),
            Quality::Stat(stat, comparison, amount) => {
                format!(
                    "{} {} {}",
                    stat_name(*stat),
                    comparison_name(*comparison),
                    self.amount(amount)
                )
            }
            Quality::Other => "not this card".to_owned(),
            Quality::Not(inner) => format!("not {}", self.quality(inner)),
            Quality::All(parts) => self.qualities(parts, "and"),
            Quality::Any(parts) => self.qualities(parts, "or"),
        }
    }

    fn label_name(&self, label: LabelId) -> String {
        match &self.labels[label.index()] {
            Label::Name(name) | Label::PartOfName(name) => format!("named \"{name}\""),
            Label::Side(side) => side.clone(),
            Label::Keyword(keyword) => capitalized(keyword),
        }
    }

    fn amount(&self, Amount { times, of, plus }: &Amount) -> String {
        let quantity = match of {
            Quantity::Nothing => return plus.to_string(),
            Quantity::X => "X".to_owned(),
            Quantity::D6 => "d6".to_owned(),
            Quantity::Rolled | Quantity::ModifiedRoll => "the roll".to_owned(),
            Quantity::Stat(referent, stat) => format!("{}'s {}", referent_name(*referent), stat_name(*stat)),
            Quantity::Count(filter) => format!("the number of {}", self.filter(filter, true)),
            Quantity::Flags(who) => format!("{} flag total", whose(*who)),
            Quantity::SectorsTaken(who) => format!("the number of {} sectors", whose(*who)),
            Quantity::Turn => "the turn".to_owned(),
        };
        let scaled = if *times == 1 {
            quantity
        } else {
            format!("{times} × {quantity}")
        };
        if *plus == 0 {
            scaled
        } else {
            format!("{scaled}{plus:+}")
        }
    }

    /// An amount of several words is put in brackets, to keep it apart from its noun.
    fn compact(&self, amount: &Amount) -> String {
        let words = self.amount(amount);
        if words.contains(' ') {
            format!("[{words}]")
        } else {
            words
        }
    }

    fn signed(&self, amount: &Amount) -> String {
        let negative = amount.times < 0 || amount.times == 0 && amount.plus < 0;
        if negative {
            format!("-{}", self.compact(&amount.clone().negated()))
        } else {
            format!("+{}", self.compact(amount))
        }
    }

    fn counted(&self, amount: &Amount, noun: &str) -> String {
        format!(
            "{} {noun}{}",
            self.compact(amount),
            if *amount == Amount::fixed(1) { "" } else { "s" }
        )
    }

    fn condition(&self, condition: &Condition) -> String {
        let joined = |parts: &[Condition], joint| {
            parts
                .iter()
                .map(|part| self.condition(part))
                .collect::<Vec<_>>()
                .join(joint)
        };
        match condition {
            Condition::Compare(left, comparison, right) => {
                format!(
                    "{} is {} {}",
                    self.amount(left),
                    comparison_name(*comparison),
                    self.amount(right)
                )
            }
            Condition::Is(referent, filter) => {
                format!("{} is any {}", referent_name(*referent), self.filter(filter, false))
            }
            Condition::Attacker(Who::You) => "you are the attacker".to_owned(),
            Condition::Attacker(Who::Enemy) => "you are the defender".to_owned(),
            Condition::Did => "that was done".to_owned(),
            Condition::Not(inner) => format!("it is not so that {}", self.condition(inner)),
            Condition::All(parts) => joined(parts, " and "),
            Condition::Any(parts) => joined(parts, " or "),
        }
    }

    fn trigger(&self, trigger: &Trigger) -> String {
        let party = |party: &Party| match party {
            Party::This => "this card".to_owned(),
            Party::Any(filter) => format!("any {}", self.filter(filter, false)),
        };
        let passive = trigger.doer.is_none() && trigger.victim.is_some();
        let verbs = trigger.deeds.iter().map(|deed| match deed {
            Deed::Charge => ["charges"; 2],
            Deed::Shoot => ["shoots", "is shot"],
            Deed::Assault => ["assaults", "is assaulted"],
            Deed::Block => ["blocks", "is blocked"],
            Deed::Destroy => ["destroys", "is destroyed"],
            Deed::Lock => ["is locked by an ability"; 2],
            Deed::Rally => ["rallies"; 2],
            Deed::Infiltrate => ["is infiltrated"; 2],
            Deed::PassTest => ["passes a test"; 2],
            Deed::FailTest => ["fails a test"; 2],
            Deed::PlayTactic => ["plays a tactic"; 2],
            Deed::PlayBattleAction => ["plays a BA card or ability"; 2],
        });
        let verbs = listed(
            &verbs.map(|forms| forms[usize::from(passive)]).collect::<Vec<_>>(),
            "or",
        );
        let mut parties = [&trigger.doer, &trigger.victim].into_iter().flatten().map(party);
        let subject = parties.next().unwrap_or_else(|| "a player".to_owned());
        let by = trigger.by.map(|who| format!("({} doing)", whose(who)));
        [subject, verbs]
            .into_iter()
            .chain(parties)
            .chain(by)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn modified_roll(roll: &RollFilter) -> String {
    let kind = match (roll.test, roll.passing) {
        (_, Some(true)) => "passed tests",
        (_, Some(false)) => "failed tests",
        (Some(true), _) => "tests",
        (Some(false), _) => "rolls that are not tests",
        (None, _) => "rolls",
    };
    format!(
        "{} one of {} {kind}",
        if roll.before { "before" } else { "after" },
        roll.roller.map_or("either player's", whose)
    )
}

fn whose(who: Who) -> &'static str {
    if who == Who::You { "your" } else { "your enemy's" }
}

fn referent_name(referent: Referent) -> &'static str {
    match referent {
        Referent::This => "this card",
        Referent::That => "that card",
        Referent::Attacker => "the attacking unit",
        Referent::Defender => "the defending card",
    }
}

fn stat_name(stat: Stat) -> &'static str {
    match stat {
        Stat::Flags => "flags",
        Stat::Firepower => "firepower",
        Stat::Assault => "assault",
        Stat::Speed => "speed",
        Stat::Armor => "armor",
        Stat::Die => "die number",
    }
}

fn kind_names(kinds: EnumSet<Kind>, plural: bool) -> String {
    let name = |kind| match kind {
        Kind::Unit => "unit",
        Kind::Asset => "asset",
        Kind::Ship => "ship",
    };
    let names = if kinds == EnumSet::all() {
        vec!["card"]
    } else {
        kinds.iter().map(name).collect()
    };
    let ending = if plural { "s" } else { "" };
    listed(
        &names.iter().map(|name| format!("{name}{ending}")).collect::<Vec<_>>(),
        "or",
    )
}

fn comparison_name(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::AtLeast => "at least",
        Comparison::More => "more than",
    }
}
