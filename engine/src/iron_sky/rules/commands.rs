//! Commands and Special Commands: where each can be aimed, and what it does.

use super::{
    Action, Payment, Target,
    paying::{Price, in_words},
    state::*,
};
use crate::iron_sky::{Force, pieces::*, setup::CardNumber};
use muster_card_data::text::{counted, listed};

const USUAL_RECRUITS: u8 = 2;

impl Game<'_> {
    pub(super) fn list_commands(&self, actions: &mut Vec<Action>) {
        let [first, political] = self.player(self.active).resources;
        // No discount is more than 1.
        for card in self
            .distinct_hand()
            .filter(|&card| self.card(card).cost <= first + political + 1)
        {
            let printed = self.card(card);
            for deed in printed.deeds {
                self.each_target(deed, printed.amount, &mut |target| {
                    let ways = self.payments(Price::of(printed), target);
                    actions.extend(ways.into_iter().map(|payment| Action::Command {
                        card,
                        deed,
                        target,
                        payment,
                    }));
                });
            }
        }
    }

    fn each_target(&self, deed: Deed, amount: Option<u8>, offer: &mut dyn FnMut(Target)) {
        let seat = self.active;
        let tokens = self.tokens(self.active.continent);
        let own = Place::territories(seat.continent);
        let pool = self.player(seat).pool;
        let is_held = |&place: &Place| self.space(place).holder == Some(seat.faction);
        match deed {
            Deed::Mobilization => Place::all()
                .filter(|&from| self.commands(seat, from))
                .for_each(|from| self.each_move(from, 0, offer)),
            Deed::Raid | Deed::Blitzkrieg => {
                for from in self.recruiting_grounds() {
                    let most = pool
                        .min(self.army(from, seat.faction).room())
                        .min(if deed == Deed::Raid { 1 } else { 3 });
                    (u8::from(deed == Deed::Raid)..=most).for_each(|added| self.each_move(from, added, offer));
                }
            }
            Deed::Recruit => {
                self.each_share(
                    &self.recruiting_grounds().collect::<Vec<_>>(),
                    amount.unwrap_or(USUAL_RECRUITS),
                    offer,
                );
                if self.player(seat).has_black_ops {
                    self.recruiting_grounds().map(Target::BlackOps).for_each(&mut *offer);
                }
                for neutral in (0..3).filter(|&board| seat.faction == Faction::Uwc && self.tokens(board).can_help) {
                    let borders = |&to: &Place| {
                        self.setup
                            .world
                            .site(to)
                            .neighbours
                            .iter()
                            .any(|it| it.continent() == neutral)
                    };
                    let has_room = |&to: &Place| self.army(to, seat.faction).room() >= 2 && !self.space(to).is_nuked;
                    own.clone()
                        .filter(borders)
                        .filter(has_room)
                        .for_each(|to| offer(Target::Help { neutral, to }));
                }
            }
            Deed::Propaganda => self.each_share(&own.filter(is_held).collect::<Vec<_>>(), 2, offer),
            Deed::Terror => {
                let is_open =
                    |&place: &Place| !is_held(&place) && !self.space(place).is_nuked && tokens.terror != Some(place);
                own.filter(is_open).map(Target::At).for_each(offer);
            }
            Deed::Bombing => own
                .filter(|&place| !self.army(place, Faction::Uwc).tiles.is_empty())
                .map(Target::At)
                .for_each(offer),
            Deed::ElectronicWarfare => Place::orbits(seat.continent)
                .filter(|&it| tokens.jammed != Some(it))
                .map(Target::At)
                .for_each(offer),
            Deed::Reboot => tokens.jammed.map(Target::At).into_iter().for_each(offer),
            Deed::AntiTerror => tokens.terror.map(Target::At).into_iter().for_each(offer),
            Deed::Nuke => {
                let all = self
                    .continents
                    .iter()
                    .flat_map(|&continent| Place::territories(continent));
                all.filter(|&place| !self.space(place).is_nuked)
                    .map(Target::At)
                    .for_each(offer);
            }
            Deed::EmergencyConference | Deed::TaxIncrease | Deed::MartialLaw | Deed::Fortifications | Deed::Cadre => {
                own.filter(is_held)
                    .filter(|&place| self.space(place).improvement.is_none())
                    .map(Target::At)
                    .for_each(offer);
            }
            Deed::ChangeOfStrategy
            | Deed::Politicking
            | Deed::PoliticalCampaign
            | Deed::WarBonds
            | Deed::OrdersFromTheDarkSide => offer(Target::None),
            // These are played in a combat, or after one.
            Deed::EliteOperation | Deed::ReichGold | Deed::PoliticalAffairs => {}
        }
    }

    fn recruiting_grounds(&self) -> impl Iterator<Item = Place> {
        let Seat { continent, faction } = self.active;
        let is_calm = move |&place: &Place| {
            self.space(place).holder == Some(faction)
                && !self.is_at_war(place)
                && self.tokens(continent).terror != Some(place)
        };
        let orbits = Place::orbits(continent).filter(move |_| faction == Faction::Reich);
        orbits.chain(
            Place::territories(continent)
                .filter(move |_| faction == Faction::Uwc)
                .filter(is_calm),
        )
    }

    /// Every way to place as many of `units` as will go, at one or two of `places`.
    fn each_share(&self, places: &[Place], units: u8, offer: &mut dyn FnMut(Target)) {
        let room = |place| self.army(place, self.active.faction).room();
        let pairs = || {
            places
                .iter()
                .zip(1..)
                .flat_map(|(&one, next)| places[next..].iter().map(move |&other| (one, other)))
        };
        let most = pairs()
            .map(|(one, other)| room(one) + room(other))
            .chain(places.iter().map(|&it| room(it)))
            .max();
        let units = units.min(self.player(self.active).pool).min(most.unwrap_or(0));
        places
            .iter()
            .filter(|&&place| units > 0 && room(place) >= units)
            .for_each(|&place| offer(Target::Units([(place, units), (place, 0)])));
        for (one, other) in pairs() {
            let shares = (1..units).filter(|&share| share <= room(one) && units - share <= room(other));
            shares.for_each(|share| offer(Target::Units([(one, share), (other, units - share)])));
        }
    }

    fn each_move(&self, from: Place, added: u8, offer: &mut dyn FnMut(Target)) {
        let faction = self.active.faction;
        if self.is_at_war(from) {
            offer(Target::Move {
                added,
                from,
                to: from,
                tiles: 0,
            });
        }
        let sideways = self.steps(faction, from).filter(|to| from.is_orbit() && to.is_orbit());
        let further = sideways
            .flat_map(|next| self.steps(faction, next))
            .filter(|&to| to.is_orbit() && to != from);
        for to in self.steps(faction, from).chain(further) {
            (1..=self.most_tiles(faction, from, to, added))
                .for_each(|tiles| offer(Target::Move { added, from, to, tiles }));
        }
    }

    /// Pays for a card of the active player's, and puts it where it goes.
    pub(super) fn play(&mut self, card: CardNumber, payment: Payment, how: impl FnOnce(&Self) -> String) {
        let seat = self.active;
        let printed = self.card(card);
        self.say(seat, |game| {
            format!(
                "plays {} for {}{}",
                printed.name,
                in_words(seat.faction, payment.points),
                how(game)
            )
        });
        self.pay(payment, printed.political_bonus);
        self.take_from_hand(card);
        let player = self.player_mut(seat);
        if printed.is_special {
            player.spent.push(card)
        } else {
            player.discard.push(card)
        }
    }

    pub(super) fn command(&mut self, card: CardNumber, deed: Deed, target: Target, payment: Payment) {
        let seat = self.active;
        self.play(card, payment, |game| game.in_words(deed, target));
        match (deed, target) {
            (_, Target::Move { added, from, to, tiles }) => {
                self.bring_in(seat, from, added);
                if to != from {
                    self.shift_tiles(seat.faction, from, to, tiles);
                }
                if self.is_at_war(to) {
                    self.begin_combat(to);
                }
            }
            (_, Target::Units(parts)) => parts
                .into_iter()
                .for_each(|(place, units)| self.bring_in(seat, place, units)),
            (_, Target::BlackOps(place)) => {
                self.player_mut(seat).has_black_ops = false;
                self.army_mut(place, seat.faction).black_ops = true;
            }
            (_, Target::Help { neutral, to }) => {
                self.tokens_mut(neutral).can_help = false;
                self.army_mut(to, seat.faction).tiles.extend([NEUTRAL; 2]);
                self.settle(to);
            }
            (Deed::Terror, Target::At(place)) => {
                self.lift_terror(seat.continent);
                self.metered(place, |game| game.tokens_mut(seat.continent).terror = Some(place));
            }
            (Deed::AntiTerror, _) => self.lift_terror(seat.continent),
            (Deed::ElectronicWarfare, Target::At(place)) => self.tokens_mut(seat.continent).jammed = Some(place),
            (Deed::Reboot, _) => self.tokens_mut(seat.continent).jammed = None,
            (Deed::Bombing, Target::At(place)) => self.bomb(place, self.card(card).amount.unwrap_or(1)),
            (Deed::Nuke, Target::At(place)) => self.nuke(place),
            (improvement, Target::At(place)) => {
                self.spaces[place.index()].improvement = Some((seat.faction, improvement))
            }
            (Deed::Politicking, _) => self.player_mut(seat).gain(1, 1),
            (Deed::PoliticalCampaign, _) => self.player_mut(seat).gain(1, 3),
            (Deed::WarBonds, _) => self.player_mut(seat).gain(0, 3),
            (Deed::OrdersFromTheDarkSide, _) => self.promise(2),
            (_, Target::None) => self.begin_change_of_strategy(),
        }
    }

    pub(super) fn promise(&mut self, points: u8) {
        let player = self.player_mut(self.active);
        player.promised = player.promised.saturating_add(points);
    }

    fn lift_terror(&mut self, continent: u8) {
        if let Some(place) = self.tokens(continent).terror {
            self.metered(place, |game| game.tokens_mut(continent).terror = None);
        }
    }

    fn bomb(&mut self, place: Place, units: u8) {
        let force = self.army(place, Faction::Uwc).force();
        let holder = self.space(place).holder;
        self.reduce(
            place,
            Faction::Uwc,
            Force {
                units: force.units.saturating_sub(units.into()),
                ..force
            },
            self.active,
        );
        self.settle(place);
        self.fight.place = place;
        self.fight.was_conquered = holder == Some(Faction::Uwc) && self.space(place).holder == Some(Faction::Reich);
        self.offer_spoils();
    }

    fn nuke(&mut self, place: Place) {
        self.reduce(place, Faction::Reich, Force::default(), self.active);
        self.reduce(
            place,
            Faction::Uwc,
            Force::default(),
            Seat {
                continent: place.continent(),
                faction: Faction::Reich,
            },
        );
        self.metered(place, |game| {
            game.spaces[place.index()] = Space {
                is_nuked: true,
                ..Space::default()
            };
            game.tokens_mut(place.continent()).terror.take_if(|at| *at == place);
        });
    }

    fn in_words(&self, deed: Deed, target: Target) -> String {
        let units = |count: u8| counted(count, "unit");
        match (deed, target) {
            (_, Target::Move { from, to, .. }) if from == to => format!(", to attack at {}", self.name_of(from)),
            (_, Target::Move { added, from, to, tiles }) => {
                let first = if added > 0 {
                    format!("bring in {} and ", units(added))
                } else {
                    String::new()
                };
                format!(
                    ", to {first}move {} from {} to {}",
                    units(tiles),
                    self.name_of(from),
                    self.name_of(to)
                )
            }
            (_, Target::Units(parts)) => {
                let parts = parts
                    .iter()
                    .filter(|(_, count)| *count > 0)
                    .map(|&(place, count)| format!("{} at {}", units(count), self.name_of(place)));
                format!(", to bring in {}", listed(&parts.collect::<Vec<_>>(), "and"))
            }
            (_, Target::BlackOps(place)) => format!(", to bring in Black Ops at {}", self.name_of(place)),
            (_, Target::Help { neutral, to }) => {
                format!(
                    ", to bring 2 units from {} to {}",
                    CONTINENTS[usize::from(neutral)],
                    self.name_of(to)
                )
            }
            (_, Target::At(place)) => {
                let verb = match deed {
                    Deed::Terror => "terrorise",
                    Deed::AntiTerror => "calm",
                    Deed::ElectronicWarfare => "jam",
                    Deed::Reboot => "clear",
                    Deed::Bombing => "bomb",
                    Deed::Nuke => "destroy",
                    _ => "improve",
                };
                format!(", to {verb} {}", self.name_of(place))
            }
            (Deed::Politicking, _) => ", to gain 1 Political Point".to_owned(),
            (Deed::ChangeOfStrategy, _) => ", to change strategy".to_owned(),
            (_, Target::None) => String::new(),
        }
    }
}
