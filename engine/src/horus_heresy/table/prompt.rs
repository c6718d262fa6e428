//! Writes the prompt: the question that is being decided, and a label and an explanation for each legal action.

use super::{Situation, chances::chance_of};
use crate::{
    horus_heresy::{
        Role,
        cards::{CardRef, Player, WIDE},
        rules::{Action, Attack, AttackKind, Decision, Event, Occasion, Use, View},
        script::{Moment, Script},
    },
    log::{Stance, Zone},
    table::{Choice, Prompt},
};
use muster_card_data::{
    ability::Place,
    language::tree::{Deed, Effect},
    text::{capitalized, counted, listed},
};

pub(super) struct PromptWriter<'h> {
    pub situation: &'h Situation<'h>,
    pub view: View<'h, 'h, WIDE>,
    viewer: Option<Player>,
}

pub(super) fn prompt(situation: &Situation, viewer: Option<Player>) -> Option<Prompt> {
    let player = situation.game.to_act()?;
    let writer = PromptWriter::new(situation, player, viewer);
    let actions = situation.legal;
    let (question, rule) = writer.question(actions);
    let dice = situation.dice(player, viewer);
    let notes = [
        writer.ability(),
        writer.charge(),
        writer.attack(),
        writer.roll(),
        writer.describe_flag_totals(),
        Some(rule.to_owned()),
    ];
    let choice = |&action: &Action| Choice {
        test: situation
            .test_after(player, action)
            .zip(dice.as_ref())
            .map(|(needed, dice)| (needed, chance_of(needed, dice))),
        ..writer.choice(action)
    };
    let mut choices: Vec<Choice> = actions.iter().map(choice).collect();
    writer.tell_apart(actions, &mut choices);
    Some(Prompt {
        player: player.seat(),
        question,
        notes: notes.into_iter().flatten().filter(|note| !note.is_empty()).collect(),
        rule: if matches!(writer.view.decision(), Decision::Pick(..) | Decision::ByHand(_)) {
            String::new()
        } else {
            rule.to_owned()
        },
        choices,
        takes_edits: situation.game.takes_edits(),
        awaits_edits: matches!(writer.view.decision(), Decision::ByHand(_)),
        has_roll: situation.game.roll_within_reach().is_some(),
        is_response: situation.game.occasion().is_some() && actions.contains(&Action::Pass),
    })
}

impl<'h> PromptWriter<'h> {
    pub fn new(situation: &'h Situation<'h>, player: Player, viewer: Option<Player>) -> Self {
        Self {
            situation,
            view: situation.game.view(player),
            viewer,
        }
    }

    pub fn is_hidden(&self, card: CardRef) -> bool {
        let game = self.situation.game;
        self.viewer == Some(!card.owner())
            && (game.cards_in(Zone::Hand) | game.face_down() | game.cards_in(Zone::Deck)).contains(card)
            && !game.shown().contains(card)
    }

    pub fn name(&self, card: CardRef) -> &str {
        if self.is_hidden(card) {
            "a hidden card"
        } else {
            &self.situation.card(card).name
        }
    }

    /// The question to ask, and the rule that applies to it.
    fn question(&self, actions: &[Action]) -> (String, &'static str) {
        let attacker = self.view.attack().map_or("", |attack| self.name(attack.attacker));
        let first_wave = self.situation.game.cards_in(Zone::Table).first();
        let fixed = |question: &str, rule| (question.to_owned(), rule);
        match self.view.decision() {
            Decision::Role => fixed(
                "Will you attack or defend?",
                "Take two of the three sectors to win. With one each after turn 4, the higher requirement wins. The attacker picks the first battle of each turn; the defender picks the planet, and deploys first.",
            ),
            Decision::Planet => fixed(
                "Which planet will you defend?",
                "To take a sector you need its number in flags there, and more than your enemy has.",
            ),
            Decision::Deploy => match first_wave {
                Some(card) => (
                    format!("First wave: where does {} go?", self.name(card)),
                    "Each turn, each open sector gets one card from the top of your deck, face up.",
                ),
                None => fixed(
                    "Deploy a card to a sector.",
                    "You take turns to send your whole hand out face down. Each player then picks one battle, so gather flags where you mean to fight.",
                ),
            },
            Decision::Battle => fixed(
                "Where will you fight?",
                "The cards there turn face up, and you each draw six command cards. You take the first action.",
            ),
            Decision::KeepUnique => fixed("Which copy of this unique card stays?", "The others go to your hand."),
            Decision::Order => fixed(
                "Which resolves first?",
                "All of these will resolve, in the order that you like.",
            ),
            Decision::BattleAction if self.view.enemy_has_passed() => fixed(
                "Your battle action.",
                "Your enemy has passed. If you pass too, the battle ends and flags are counted.",
            ),
            Decision::BattleAction => fixed(
                "Your battle action.",
                "Shoot, charge, assault with a charging unit, or play a battle action (BA). A unit that attacks is locked until it rallies or the battle ends. Two passes in a row end the battle.",
            ),
            Decision::FurtherAttack => fixed(
                "Which assault will it make?",
                "The assault is part of the same battle action.",
            ),
            Decision::Target => (
                format!("What does {attacker} attack?"),
                "Damage that equals or exceeds a card's armor destroys it. Less does nothing.",
            ),
            Decision::Block => (
                format!("Will you block {attacker}?"),
                "The blocker takes the attack instead, and is locked. A faster unit can block a shot, and a charging unit an assault.",
            ),
            Decision::Aftermath(_) => (
                format!("{attacker} has assault to spare. What next?"),
                "A sweeping advance carries what is left into one more unit.",
            ),
            Decision::Response => match self.situation.game.occasion() {
                Some(Occasion::Event(event)) if actions.contains(&Action::Pass) => {
                    (format!("{} Will you react?", self.describe_event(event)), "")
                }
                Some(Occasion::Event(event)) => (
                    format!("{} Which reaction comes first?", self.describe_event(event)),
                    "",
                ),
                Some(Occasion::Roll { .. }) => fixed(
                    "Will you modify the roll?",
                    "A roll is the die number on the top card of the deck, which is discarded.",
                ),
                _ => fixed(
                    "Will you play a tactic?",
                    "You take turns until both pass. Most tactics last only for this action.",
                ),
            },
            Decision::X(_) => fixed("What is X?", ""),
            Decision::Pick(_, pick) => self.pick_question(pick),
            Decision::Offer(..) if self.is_enemys_ability() => fixed(
                "Which will happen?",
                "The choice is yours, although the ability is your enemy's.",
            ),
            Decision::Offer(..) => fixed("Which will you do?", ""),
            Decision::Sector(_) => fixed("Choose another sector for this ability.", ""),
            Decision::NextCard => fixed("Which card comes next?", "Each of these will have its turn."),
            Decision::ByHand(script) => fixed("Carry out this ability by hand.", by_hand_rule(script)),
        }
    }

    fn is_enemys_ability(&self) -> bool {
        self.view.scope().you != self.view.me
    }

    /// The words of an option are those of the ability's player, and are turned round for the other.
    fn option(&self, effects: &[Effect]) -> String {
        let reader = &self.situation.game.matchup().reader;
        if self.is_enemys_ability() && !effects.is_empty() {
            capitalized(&reader.describe_effects(&[Effect::AsEnemy(effects.to_vec())]))
        } else {
            capitalized(&reader.describe_effects(effects))
        }
    }

    fn describe_event(&self, event: Event) -> String {
        let [doer, victim] = [event.doer, event.victim].map(|card| card.map_or("a card", |card| self.name(card)));
        let player = &self.situation.experiment.names()[event.by as usize];
        capitalized(&match event.deed {
            Deed::Destroy => format!("{victim} is destroyed."),
            Deed::Lock => format!("{victim} is locked."),
            Deed::Rally => format!("{victim} rallies."),
            Deed::Infiltrate => format!("{victim} infiltrates."),
            Deed::Charge => format!("{doer} charges."),
            Deed::Shoot => format!("{doer} shoots."),
            Deed::Assault => format!("{doer} assaults."),
            Deed::Block => format!("{doer} blocks."),
            Deed::PassTest => format!("{player} passes a test."),
            Deed::FailTest => format!("{player} fails a test."),
            Deed::PlayTactic => format!("{player} has played a tactic."),
            Deed::PlayBattleAction => format!("{player} has played a battle action."),
            Deed::PlayReaction => format!("{player} has played a reaction."),
            Deed::PlayModifier => format!("{player} has played a modifier."),
            Deed::PlaySpecialAssault => format!("{player} has played a special assault."),
            Deed::HaveShot => format!("{doer} has shot."),
            Deed::HaveAssaulted => format!("{doer} has assaulted."),
            Deed::HaveBlocked => format!("{doer} has blocked."),
            Deed::TakeDamage => format!("{victim} takes {} damage.", event.number),
            Deed::WouldDestroy => format!("{victim} is about to be destroyed."),
            Deed::Leave => format!("{victim} has left this sector."),
            Deed::Discard => format!("{victim} is discarded."),
            Deed::Draw => format!("{player} draws {}.", counted(event.number.unsigned_abs(), "card")),
            Deed::Roll => format!("{player} has rolled {}.", event.number),
            Deed::Announce => format!("{player} announces an ability."),
            Deed::TakeAction => format!("{player} has taken a battle action."),
        })
    }

    fn ability(&self) -> Option<String> {
        let (script, card, named) = self.situation.game.ability_under_way()?;
        let name = |card: Option<CardRef>| card.map_or("the sector", |card| self.name(card));
        let text = self.situation.game.matchup().wording(script);
        if let Some(source) = self.situation.game.tax_under_way() {
            return Some(capitalized(&format!(
                "{} makes you pay for {}: {text}.",
                name(source),
                name(card)
            )));
        }
        let named: Vec<&str> = named.into_iter().map(|card| self.name(card)).collect();
        let so_far = if named.is_empty() {
            String::new()
        } else {
            format!(" Named so far: {}.", listed(&named, "and"))
        };
        Some(capitalized(&format!("{}: {text}{so_far}", name(card))))
    }

    fn charge(&self) -> Option<String> {
        let is_for_tactics = matches!(self.situation.game.occasion(), Some(Occasion::Tactics { .. }));
        let unit = self.situation.game.charger()?;
        (is_for_tactics && self.view.attack().is_none()).then(|| format!("{} charges.", self.name(unit)))
    }

    fn attack(&self) -> Option<String> {
        let attack = self.view.pending_attack()?;
        let verb = if attack.kind == AttackKind::Shot {
            "shoots at"
        } else {
            "assaults"
        };
        let attacker = self.name(attack.attacker);
        let defender = self.name(attack.defender?);
        Some(format!("{attacker} {verb} {defender}. {}", self.forecast(attack)))
    }

    fn roll(&self) -> Option<String> {
        let roll = self.view.pending_roll()?;
        let roller = roll.roller;
        let name = &self.situation.experiment.names()[roller as usize];
        let dice = self.situation.dice(roller, self.viewer);
        let chance = |words: &str, needed| match &dice {
            Some(dice) => format!("{words} a {:.1}% chance", 100.0 * chance_of(needed, dice)),
            None => String::new(),
        };
        Some(match (roll.needed, roll.turned_over) {
            (None, true) => format!("{name} has rolled {}.", roll.value.max(0)),
            (None, false) => format!("{name} is about to roll."),
            (Some(needed), false) => format!("{name} needs {needed}+{}.", chance(", and has", needed - roll.value)),
            (Some(needed), true) => {
                let verdict = if roll.passes() { "passes" } else { "fails" };
                let again = chance(". A new roll has", needed);
                format!(
                    "{name} needs {needed}+ and has {}, which {verdict}{again}.",
                    roll.value.max(0)
                )
            }
        })
    }

    fn describe_flag_totals(&self) -> Option<String> {
        let view = self.view;
        let me = self.view.me;
        matches!(view.decision(), Decision::BattleAction).then(|| {
            let flags = counted(view.flags(me).unsigned_abs(), "flag");
            format!(
                "You have {flags} against {}. To take the sector you need at least {}, and more than your enemy.",
                view.flags(!me),
                view.requirement()
            )
        })
    }

    pub fn choice(&self, action: Action) -> Choice {
        let view = self.view;
        let matchup = self.situation.game.matchup();
        let said = |label: String, detail: String| Choice {
            label,
            detail,
            ..Choice::default()
        };
        let by = |card: CardRef, choice| Choice {
            card: (!self.is_hidden(card)).then_some(card.piece()),
            ..choice
        };
        let with = |card, verb: &str, detail| {
            by(
                card,
                said(capitalized(format!("{verb} {}", self.name(card)).trim_start()), detail),
            )
        };
        let forecast = |change: &dyn Fn(Attack) -> Attack| {
            view.attack()
                .map(|attack| self.forecast(change(attack)))
                .unwrap_or_default()
        };
        match (action, view.decision()) {
            (Action::Role(role), _) => said(
                if role == Role::Attacker { "Attack" } else { "Defend" }.to_owned(),
                String::new(),
            ),
            (Action::Planet(planet), _) => {
                let planet = &matchup.planets[usize::from(planet)];
                said(
                    planet.name.clone(),
                    listed(
                        &planet
                            .sectors
                            .each_ref()
                            .map(|sector| format!("{} ({})", sector.name, sector.requirement)),
                        "and",
                    ),
                )
            }
            (Action::Deploy(card, sector), _) => {
                let label = format!("{} to {}", self.name(card), view.planet().sectors[sector as usize].name);
                Choice {
                    front: Some(sector as usize),
                    ..by(card, said(label, String::new()))
                }
            }
            (Action::Fight(sector), _) => {
                let label = format!("Fight at {}", view.planet().sectors[sector as usize].name);
                Choice {
                    front: Some(sector as usize),
                    ..said(label, String::new())
                }
            }
            (Action::Sector(sector), _) => {
                let label = view.planet().sectors[sector as usize].name.clone();
                Choice {
                    front: Some(sector as usize),
                    ..said(label, String::new())
                }
            }
            (Action::Shoot(unit), _) => with(unit, "Shoot with", self.prospects(unit, AttackKind::Shot)),
            (Action::Assault(unit), _) => with(unit, "Assault with", self.prospects(unit, AttackKind::Assault)),
            (Action::Charge(unit), _) => {
                let detail = format!(
                    "Readies a later assault of {}",
                    self.strength(unit, AttackKind::Assault)
                );
                with(unit, "Charge with", detail)
            }
            (Action::Play(used), _) => self.play(used),
            (Action::Withdraw, _) => Choice {
                is_grave: true,
                ..said(
                    "Withdraw".to_owned(),
                    "Ends the battle, and destroys all your cards here.".to_owned(),
                )
            },
            (Action::Choose(card), Decision::Target) => with(
                card,
                "",
                forecast(&|attack| Attack {
                    defender: Some(card),
                    ..attack
                }),
            ),
            (Action::Choose(card), Decision::Block) => with(
                card,
                "Block with",
                forecast(&|attack| Attack {
                    defender: Some(card),
                    blocked: true,
                    ..attack
                }),
            ),
            (Action::Choose(card), Decision::Aftermath(spent)) => with(
                card,
                "Sweep into",
                forecast(&|attack| Attack {
                    defender: Some(card),
                    spent: Some(spent),
                    blocked: false,
                    ..attack
                }),
            ),
            (Action::Choose(card), _) => with(card, "", self.about(card)),
            (Action::X(x), _) => said(format!("X = {x}"), String::new()),
            (_, Decision::Offer(_, options)) => said(
                self.option(&options[usize::from(action == Action::Pass)]),
                String::new(),
            ),
            (Action::Accept, Decision::ByHand(_)) => said("Done".to_owned(), "The game goes on.".to_owned()),
            (_, Decision::ByHand(_)) => said(
                "It has no effect".to_owned(),
                "Its test failed, say, or its cost cannot be paid.".to_owned(),
            ),
            (Action::Accept, _) => said("Resolve the special assault".to_owned(), String::new()),
            (Action::Pass, decision) => {
                let label = match decision {
                    Decision::Block => "Do not block",
                    Decision::Aftermath(_) | Decision::Pick(..) => "Stop",
                    _ => "Pass",
                };
                Choice {
                    is_pass: true,
                    ..said(label.to_owned(), String::new())
                }
            }
        }
    }

    /// Where copies of a card stand differently, says how each stands.
    fn tell_apart(&self, actions: &[Action], choices: &mut [Choice]) {
        let stance = |action: &Action| match *action {
            Action::Choose(card) | Action::Play(Use { card: Some(card), .. }) => Some(self.situation.game.stance(card)),
            _ => None,
        };
        let plain: Vec<_> = choices
            .iter()
            .map(|choice| choice.label.clone())
            .zip(actions.iter().map(stance))
            .collect();
        for (choice, (label, own)) in choices.iter_mut().zip(&plain) {
            if let Some(own) = own
                && plain
                    .iter()
                    .any(|(other, stance)| other == label && *stance != Some(*own))
            {
                choice.label += match own {
                    Stance::Ready => " (ready)",
                    Stance::Charging => " (charging)",
                    Stance::Locked => " (locked)",
                };
            }
        }
    }

    fn play(&self, used: Use) -> Choice {
        let script = self.view.script(used);
        let name = used.card.map_or("the sector", |card| self.name(card));
        let label = match (script.moment, script.place) {
            (Moment::SpecialAssault, _) => format!("Special assault with {name}"),
            (_, Place::Command) => format!("Play {name}"),
            (_, Place::Ability) => format!("Use {name}"),
        };
        let label = if script.is_by_hand() { label + " by hand" } else { label };
        let detail = self.situation.game.matchup().wording(used.script).to_owned();
        Choice {
            label,
            detail,
            card: used.card.map(CardRef::piece),
            is_by_hand: script.is_by_hand(),
            ..Choice::default()
        }
    }
}

fn by_hand_rule(script: &Script) -> &'static str {
    if script.ability.costs.is_empty() {
        "Muster cannot read it. Pay any cost and do what it says with the moves by hand, and then press Done."
    } else {
        "Muster has taken its cost, but cannot read the rest. Do that with the moves by hand, and then press Done."
    }
}
