//! The guided first battle.

use muster_service::{Muster, tables::*};

fn scene(muster: &Muster, access: &Access) -> (u32, RuledScene) {
    let view = muster.table_view(access, Looking::default()).unwrap();
    let Scene::Ruled(scene) = view.scene else { panic!() };
    (view.step, *scene)
}

#[test]
fn what_the_guide_says_happens_and_the_game_can_be_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let muster = Muster::open(folder.path()).unwrap();
    let access = Access::Owner(muster.start_lesson().unwrap());
    let mut topics = Vec::new();
    while let (
        step,
        RuledScene {
            coaching:
                Some(Coaching {
                    topic,
                    choice: Some(choice),
                    ..
                }),
            ..
        },
    ) = scene(&muster, &access)
    {
        topics.push(topic);
        let refusal = muster
            .move_at_table(&access, step, &TableMove::Choose(choice + 1))
            .unwrap_err();
        assert!(refusal.message.contains("the guide asks for the marked move"));
        muster.move_at_table(&access, step, &TableMove::Choose(choice)).unwrap();
    }
    for topic in [
        "Deployment",
        "Shooting",
        "Blocking",
        "Assault",
        "A test",
        "The flag count",
    ] {
        assert!(topics.contains(&topic), "{topic}");
    }
    let (step, end) = scene(&muster, &access);
    let [made, all] = end.coaching.unwrap().progress;
    assert_eq!(made, all);
    let log: String = end
        .tabletop
        .board
        .log
        .iter()
        .map(|line| line.text.clone() + "\n")
        .collect();
    for said in [
        "Torch Bearers takes 3 damage, with armor 2.",
        "Shieldwall Cohort takes 3 damage, with armor 4, and survives.",
        "Cleaver Pack takes 7 damage, with armor 5.",
        "Torch Bearers takes 2 damage, with armor 2.",
        "passes the test: 4 against 4+.",
        "Flags: Recruits 7, Raiders 0, with 4 needed. Recruits takes Glass Shallows.",
    ] {
        assert!(log.contains(said), "{said}\n{log}");
    }

    muster.move_at_table(&access, step, &TableMove::LeaveLesson).unwrap();
    let (step, free) = scene(&muster, &access);
    assert_eq!((free.coaching, free.to_act), (None, Some(0)));
    muster.move_at_table(&access, step, &TableMove::Choose(1)).unwrap();
}
