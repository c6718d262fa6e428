//! The decks, the deal and the moves of the guided first battle, with what the guide says.

/// A move is named by the start of its label.
pub(super) enum Cue {
    Player {
        topic: &'static str,
        text: &'static str,
        choice: &'static str,
    },
    Enemy(&'static str),
}

pub(super) const SEED: u64 = 50;
pub(super) const PLANET: &str = "Meridian Deep";

/// These have more copies of a card than the rules allow, so that a newcomer meets only nine cards.
pub(super) const DECKS: [(&str, &[(u32, &str)]); 2] = [
    (
        "Recruits",
        &[
            (12, "Palisade Riflemen"),
            (10, "Shieldwall Cohort"),
            (8, "Oathbound Paragons"),
            (8, "Colour Party"),
            (12, "Longshot Team"),
        ],
    ),
    (
        "Raiders",
        &[
            (16, "Deserter Company"),
            (12, "Cleaver Pack"),
            (12, "Chain Gang"),
            (10, "Torch Bearers"),
        ],
    ),
];

/// At any prompt that this leaves out, the player passes, or else takes the first choice.
pub(super) const SCRIPT: &[Cue] = &[
    Cue::Enemy("Torch Bearers to Glass"),
    Cue::Player {
        topic: "Deployment",
        text: "You lead the Recruits, at the bottom. The planet has three sectors, and whoever takes two wins. The \
            first wave has landed, and now you take turns to deploy your hand face down. Colour Party carries 2 \
            flags, and flags take sectors. Send it to Glass Shallows.",
        choice: "Colour Party to Glass",
    },
    Cue::Enemy("Cleaver Pack to Glass"),
    Cue::Player {
        topic: "Deployment",
        text: "Glass Shallows needs only 4 flags, and the Raiders are gathering there too. A card's numbers are its \
            firepower (FP), assault (AS), speed (SP) and armor (AR). Send Palisade Riflemen, who shoot well.",
        choice: "Palisade Riflemen to Glass",
    },
    Cue::Enemy("Torch Bearers to Glass"),
    Cue::Player {
        topic: "Deployment",
        text: "Oathbound Paragons are your best fighters, with an assault of 5. Send them there as well.",
        choice: "Oathbound Paragons to Glass",
    },
    Cue::Enemy("Torch Bearers to Tidal"),
    Cue::Player {
        topic: "Deployment",
        text: "Cards stay at their sector from turn to turn, so you can prepare a later battle. Send Longshot Team \
            to Tidal Anchorage. The guide will then deploy your last two cards.",
        choice: "Longshot Team to Tidal",
    },
    Cue::Enemy("Cleaver Pack to Drowned"),
    Cue::Enemy("Deserter Company to Drowned"),
    Cue::Player {
        topic: "Starting a battle",
        text: "Each player picks one battle a turn. The cards at that sector are turned up, and you each draw six \
            command cards. Fight at Glass Shallows.",
        choice: "Fight at Glass",
    },
    Cue::Player {
        topic: "Shooting",
        text: "You lead by 7 flags to 6, but that can change. You take turns to make one battle action each. Shoot \
            with Palisade Riflemen. A unit locks when it attacks, so it usually acts once in a battle.",
        choice: "Shoot with Palisade",
    },
    Cue::Player {
        topic: "Shooting",
        text: "Damage destroys a card if it equals or exceeds its armor, and otherwise does nothing. Each target \
            says what would happen. Shoot at Torch Bearers, who carry 2 flags.",
        choice: "Torch Bearers",
    },
    Cue::Enemy("Shoot with Deserter"),
    Cue::Enemy("Colour Party"),
    Cue::Player {
        topic: "Blocking",
        text: "You destroyed them. Now the Raiders shoot at Colour Party. A unit with more speed than the \
            shooter can block, and take the shot itself. Shieldwall Cohort is faster, and its text gives it 1 \
            more armor while it blocks.",
        choice: "Block with Shieldwall",
    },
    Cue::Player {
        topic: "Assault",
        text: "An assault takes two actions, but it often hits harder than a shot. First the unit must charge. \
            Charge with Oathbound Paragons.",
        choice: "Charge with Oathbound",
    },
    Cue::Enemy("Charge with Cleaver"),
    Cue::Player {
        topic: "Assault",
        text: "Cleaver Pack has charged too, and its assault of 5 could destroy any of your units. Strike first: \
            assault with Oathbound Paragons.",
        choice: "Assault with Oathbound",
    },
    Cue::Player {
        topic: "Assault",
        text: "Choose Cleaver Pack as the target.",
        choice: "Cleaver Pack",
    },
    Cue::Enemy("Play Chain Gang"),
    Cue::Player {
        topic: "Tactics",
        text: "The Raiders have answered with a tactic, which gives Cleaver Pack more armor. In a battle you play \
            the cards in your hand for their command line, and not as units. Play Oathbound Paragons from your \
            hand, for 2 more assault.",
        choice: "Play Oathbound",
    },
    Cue::Player {
        topic: "Assault",
        text: "You dealt 7 damage against 5 armor. A sweeping advance carries the other 2 into one more unit, and \
            that is just enough for Torch Bearers.",
        choice: "Sweep into Torch",
    },
    Cue::Player {
        topic: "A test",
        text: "Longshot Team's command line begins BA (4+). So it is a battle action that needs a test. There are \
            no dice: you discard the top card of your deck, and its die number must be 4 or more. Muster shows \
            your exact chance. Play it.",
        choice: "Play Longshot",
    },
    Cue::Player {
        topic: "The flag count",
        text: "The Raiders have passed. When both players pass in turn, the flags are counted. You need as many as \
            the sector requires, and more than your enemy. You have 7 against none, so pass.",
        choice: "Pass",
    },
];

pub(super) const FAREWELL: &str = "Glass Shallows is yours, and one more sector wins the game. You can play on against \
    the computer, with hints and undo. These two decks were made for the lesson, so try a sample deck next.";
