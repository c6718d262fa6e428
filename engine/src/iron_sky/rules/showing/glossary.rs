//! What each of the basic Commands does, for a player who has not learnt them yet.

use crate::iron_sky::pieces::CommandKind;

/// It is `None` for a Special Command, whose card says what it does.
pub fn explain(kind: CommandKind) -> Option<&'static str> {
    Some(match kind {
        CommandKind::Mobilization => "Mobilization: move units to a neighbouring place, or fight where they stand.",
        CommandKind::Recruit => "Recruit: put new units in one or two places. An army has three at most.",
        CommandKind::Raid => "Raid: recruit one unit, and then mobilize from its place.",
        CommandKind::ChangeOfStrategy => "Change of Strategy: shuffle your Combat cards, or trade some with the bank.",
        CommandKind::Terror => "Terror: put your Terror Token on a territory, which moves the Blitz-meter your way.",
        CommandKind::Bombing => "Bombing: destroy UWC units in one territory of your continent.",
        CommandKind::Reboot => "Reboot: remove the Electronic Warfare Token from your continent.",
        CommandKind::AntiTerror => "Anti Terror: remove the Terror Token from your continent.",
        CommandKind::Politicking => "Politicking: gain one Political Point.",
        CommandKind::ElectronicWarfare => "Electronic Warfare: close the routes between one orbit and the ground.",
        _ => return None,
    })
}
