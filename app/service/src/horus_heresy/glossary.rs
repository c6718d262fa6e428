//! Explains, in our own words, the Horus Heresy rules terms that apply to a card.

use muster_card_data::{
    Card,
    ability::{Does, Is, Place, Traits, When},
};

pub(crate) fn terms(card: &Card, traits: &Traits) -> Vec<(String, String)> {
    let text = Place::BOTH
        .map(|place| place.text_of(card).unwrap_or_default())
        .join(" ")
        .to_lowercase();
    let says = |stem: &str| {
        text.split(|character: char| !character.is_alphanumeric())
            .any(|word| word.starts_with(stem))
    };
    let when = |timing| traits.timings.contains(timing);
    let does = |effect| traits.does.contains(effect);
    let is = |quality| traits.is.contains(quality);
    let terms = [
        (
            card.kind() == Some("ship"),
            "Ship",
            "Joins your fleet when its sector is set up, and then works in every battle. It cannot be attacked, and rallies only as the turn ends.",
        ),
        (
            card.kind() == Some("sector"),
            "Sector",
            "Goes to the player who ends a battle there with more flags than the enemy, and no fewer than it requires.",
        ),
        (
            when(When::BattleAction),
            "Battle action (BA)",
            "Takes your turn in a battle. Both players may play tactics before it resolves.",
        ),
        (
            when(When::Tactic),
            "Tactic (T)",
            "Played in answer to a battle action, and lasts until that action ends. On a card in play, once an action.",
        ),
        (
            when(When::Reaction),
            "Reaction (R)",
            "Played when what it names happens. On a card in play, once each time.",
        ),
        (
            when(When::Modifier),
            "Modifier (M)",
            "Played on a roll before it takes effect, the roller going first. On a card in play, once a roll.",
        ),
        (
            when(When::SpecialAssault),
            "Special assault (A)",
            "A charging unit may do this in place of an assault. If blocked, it must deal more damage than the blocker's armor to go through.",
        ),
        (
            when(When::Event),
            "Event (E)",
            "Happens by itself as the battle ends, before flags decide the sector. The attacker's come first.",
        ),
        (
            when(When::SetUp),
            "Set-up",
            "Happens once the cards at the sector are turned up, before command hands are drawn.",
        ),
        (
            when(When::Static),
            "Static ability",
            "Always in force while the card is in play.",
        ),
        (
            !traits.tests.is_empty(),
            "Test",
            "Discard your top card. The test is passed if its die number is at least the one in brackets.",
        ),
        (
            says("d6") || says("roll") || does(Does::Roll),
            "Rolling",
            "A roll is the die number on the card that you discard from the top of your deck.",
        ),
        (
            is(Is::Unique),
            "Unique",
            "One copy at a sector. Your extras go to your hand at set-up, and if both players have one, so do those.",
        ),
        (
            is(Is::Counterattack) || says("counterattack"),
            "Counterattack",
            "A unit that takes damage in an attack strikes back at the same moment: with firepower against a shot, with assault against an assault.",
        ),
        (
            is(Is::Unlimited),
            "Unlimited",
            "May be played again and again, where the limit would be once.",
        ),
        (
            is(Is::Versus),
            "Versus bonus",
            "Counts whenever the unit and such a card fight, whichever attacks.",
        ),
        (
            says("lock"),
            "Locked",
            "A locked card has acted. It cannot shoot, charge, block or be locked again until it rallies.",
        ),
        (
            says("charg"),
            "Charging",
            "Only a charging unit can assault, or block an assault. It can still shoot.",
        ),
        (
            says("block"),
            "Blocking",
            "A unit locks to become the target of an attack. Against a shot it must be faster than the shooter.",
        ),
        (
            does(Does::Rally),
            "Rally",
            "Makes a locked or charging card ready again.",
        ),
        (
            does(Does::Destroy),
            "Destroy",
            "Sends a card in play to its owner's discard pile. An attack ends if either card in it is destroyed.",
        ),
        (
            says("discard"),
            "Discard",
            "From the hand, unless the text names another place.",
        ),
        (
            does(Does::Infiltrate),
            "Infiltrate",
            "The card arrives ready at the sector being fought over.",
        ),
        (
            does(Does::Move),
            "Moving",
            "The card goes to another open sector, and arrives ready and without its bonuses. Ships never move.",
        ),
        (
            does(Does::Actions),
            "Extra and skipped actions",
            "Extra battle actions follow this one, and a pass gives up the rest. A skipped action is not a pass.",
        ),
        (
            does(Does::Attack),
            "Attack by an ability",
            "A whole attack, with its block and tactics, within the same battle action. The unit ends locked.",
        ),
        (
            does(Does::Flags) || does(Does::Requirement),
            "Flags",
            "To take a sector you need more flags there than the enemy, and no fewer than it requires.",
        ),
    ];
    terms
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, term, meaning)| (term.to_owned(), meaning.to_owned()))
        .collect()
}

/// The terms that the table's prompts use, each with the forms in which it is written there and its meaning.
pub const TABLE_TERMS: &[(&[&str], &str)] = &[
    (
        &["battle action", "battle actions"],
        "What you do on your turn in a battle: shoot, charge, assault, play a BA ability, or pass.",
    ),
    (
        &["tactic", "tactics"],
        "An ability marked T. It answers a battle action, and usually lasts until that action ends.",
    ),
    (
        &["react", "reaction"],
        "An ability marked R. It is played when the thing that it names happens.",
    ),
    (
        &["modify", "modifier"],
        "An ability marked M. It changes a roll before the roll takes effect.",
    ),
    (
        &["command cards", "command hand", "command line"],
        "In a battle you draw six cards. You play them for the line at their foot, and not as units.",
    ),
    (
        &["first wave"],
        "The cards that each player sends face up from the top of the deck, one to each open sector, as a turn begins.",
    ),
    (
        &["sweeping advance"],
        "If an assault destroys a unit with damage to spare, what is left may hit one more unit.",
    ),
    (
        &["special assault"],
        "An ability marked A, which a charging unit may use in place of an assault.",
    ),
    (
        &["counterattack"],
        "A unit with this strikes back at the same moment as it takes damage in an attack.",
    ),
    (
        &["flags", "flag"],
        "The number beside the pennant. To take a sector you need as many as it requires, and more than your enemy.",
    ),
    (
        &["sector", "sectors"],
        "One of the planet's three battlefields. Take two to win.",
    ),
    (
        &["locked", "lock", "locks"],
        "A locked card has acted. It cannot shoot, charge or block until it rallies or the battle ends.",
    ),
    (&["rallies", "rally"], "Makes a locked or charging card ready again."),
    (
        &["charge", "charges", "charging"],
        "A charge takes a battle action. Only a charging unit can assault, or block an assault.",
    ),
    (
        &["assault", "assaults"],
        "An attack by a charging unit, which deals its assault number as damage.",
    ),
    (
        &["shoot", "shoots", "shot"],
        "An attack by an unlocked unit, which deals its firepower as damage.",
    ),
    (
        &["block", "blocker", "blocks"],
        "A unit locks to take an attack in place of its target. Against a shot it must be faster than the shooter.",
    ),
    (&["firepower"], "The damage that a unit deals when it shoots."),
    (
        &["armor"],
        "The damage that it takes to destroy a card in one blow. Less damage does nothing.",
    ),
    (
        &["speed"],
        "A unit can block a shot only if its speed is higher than the shooter's.",
    ),
    (
        &["test", "tests"],
        "Discard your top card. The test is passed if its die number is at least the one asked for.",
    ),
    (
        &["roll", "die number"],
        "There are no dice. A roll is the die number on the card that you discard from the top of your deck.",
    ),
    (
        &["infiltrate", "infiltrates"],
        "The card arrives, ready, at the sector that is being fought over.",
    ),
    (
        &["fleet"],
        "Your ships. They work in every battle, and cannot be attacked.",
    ),
];
