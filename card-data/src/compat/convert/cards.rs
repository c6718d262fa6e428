//! Converts targets and card filters to the tree of release 1.

use super::{Converter, each, new, old, values::comparison};
use crate::language::Label;
use enumset::EnumSet;
use new::{Kind, Mention, Position, Quality, Referent, Role, Stat, Target, Verb, Who, Zone};

impl Converter<'_> {
    pub(super) fn target(&self, target: &Target) -> Option<old::Target> {
        Some(match target {
            Target::Known(Referent::Changed(_)) => return None,
            Target::Known(referent) => old::Target::Known(self.referent(*referent)?),
            Target::All(filter, _) => old::Target::All(self.filter(filter)?),
            Target::Chosen(
                new::Choice {
                    count,
                    up_to,
                    chooser,
                    filter,
                    limit: None,
                },
                _,
            ) => old::Target::Chosen(old::Choice {
                count: self.amount(count)?,
                up_to: *up_to,
                chooser: who(*chooser),
                filter: self.filter(filter)?,
            }),
            Target::Chosen(..) => return None,
        })
    }

    pub(super) fn referent(&self, referent: Referent) -> Option<old::Referent> {
        match referent {
            Referent::This => Some(old::Referent::This),
            Referent::Named(mention) if self.own.contains(&mention) => Some(old::Referent::This),
            Referent::Named(mention) if self.focus.is_on(mention) => Some(old::Referent::That),
            Referent::Named(_) => None,
            Referent::Changed(verb) => self.referent(Referent::Named(self.only_choice_for(verb)?)),
            Referent::Attacker => Some(old::Referent::Attacker),
            Referent::Defender => Some(old::Referent::Defender),
        }
    }

    /// "The destroyed unit" is a card that was named, if the ability destroys no other.
    fn only_choice_for(&self, verb: Verb) -> Option<Mention> {
        let mut effects = self.timed?.all_effects();
        effects.retain(|effect| effect.verb() == Some(verb));
        match effects.as_slice() {
            [new::Effect::Change(Target::Chosen(_, mention), change)] if !matches!(change, new::Change::Damage(_)) => {
                Some(*mention)
            }
            _ => None,
        }
    }

    pub(super) fn filter(&self, filter: &new::Filter) -> Option<old::Filter> {
        let zone = match filter.zone {
            Zone::Play => old::Zone::Play,
            Zone::OtherSectors => old::Zone::OtherSectors,
            Zone::Hand => old::Zone::Hand,
            Zone::DiscardPile => old::Zone::DiscardPile,
            Zone::Deck => old::Zone::Deck,
            Zone::AllSectors | Zone::ChosenSector | Zone::Among(_) => return None,
        };
        let qualities = self.qualities(&filter.qualities)?;
        Some(old::Filter {
            zone,
            owner: filter.owner.map(who),
            kinds: kinds(filter.kinds),
            qualities,
        })
    }

    fn qualities(&self, qualities: &[Quality]) -> Option<Vec<old::Quality>> {
        each(qualities, |quality| self.quality(quality))
    }

    fn quality(&self, quality: &Quality) -> Option<old::Quality> {
        Some(match quality {
            Quality::Kind(allowed) => old::Quality::Kind(kinds(*allowed)),
            Quality::Position(Position::Ready) => old::Quality::Position(old::Position::Ready),
            Quality::Position(Position::Charging) => old::Quality::Position(old::Position::Charging),
            Quality::Position(Position::Locked) => old::Quality::Position(old::Position::Locked),
            Quality::Role(Role::Attacking) => old::Quality::Role(old::Role::Attacking),
            Quality::Role(Role::Shooting) => old::Quality::Role(old::Role::Shooting),
            Quality::Role(Role::Assaulting) => old::Quality::Role(old::Role::Assaulting),
            Quality::Role(Role::Defending) => old::Quality::Role(old::Role::Defending),
            Quality::Role(Role::Blocking) => old::Quality::Role(old::Role::Blocking),
            Quality::Label(label) => old::Quality::Label(self.label(*label)?),
            Quality::Stat(compared, how, amount) => {
                old::Quality::Stat(stat(*compared), comparison(*how), self.amount(amount)?)
            }
            // Release 1 took "other" for "another" once a card had been named.
            Quality::Other | Quality::Another => old::Quality::Other,
            Quality::Not(inner) => match **inner {
                Quality::Is(referent) if self.referent(referent) == Some(old::Referent::This) => old::Quality::Other,
                _ => self.quality(inner)?.negated(),
            },
            Quality::All(parts) => old::Quality::All(self.qualities(parts)?),
            Quality::Any(parts) => old::Quality::Any(self.qualities(parts)?),
            _ => return None,
        })
    }

    pub(super) fn label(&self, label: new::LabelId) -> Option<old::LabelId> {
        match self.labels[label.index()] {
            Label::PartOfName(_) => None,
            Label::Keyword(_) | Label::Side(_) | Label::Name(_) => Some(old::LabelId(label.0)),
        }
    }
}

pub(super) fn who(who: Who) -> old::Who {
    match who {
        Who::You => old::Who::You,
        Who::Enemy => old::Who::Enemy,
    }
}

pub(super) fn stat(stat: Stat) -> old::Stat {
    match stat {
        Stat::Flags => old::Stat::Flags,
        Stat::Firepower => old::Stat::Firepower,
        Stat::Assault => old::Stat::Assault,
        Stat::Speed => old::Stat::Speed,
        Stat::Armor => old::Stat::Armor,
        Stat::Die => old::Stat::Die,
    }
}

fn kinds(kinds: EnumSet<Kind>) -> EnumSet<old::Kind> {
    let kind = |kind| match kind {
        Kind::Unit => old::Kind::Unit,
        Kind::Asset => old::Kind::Asset,
        Kind::Ship => old::Kind::Ship,
    };
    kinds.iter().map(kind).collect()
}
