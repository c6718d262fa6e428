//! Any line that is put together from the grammar's parts reads back as those parts.

use super::{sites::shown, *};

const NAMES: [&str; 9] = [
    "Imp",
    "Imp x2",
    "4 Oars",
    "Dusk // Dawn",
    "Gate (2)",
    "Unit: Alpha",
    "Varo, the Bold",
    "Agent #9",
    "沼の竜騎士",
];

static AWKWARD: LazyLock<Pool> = LazyLock::new(|| {
    let rows = NAMES
        .iter()
        .zip(1..)
        .map(|(name, number)| format!("{name}\tFEN\t{number}\n{name}\tASH\t4{number}\n"));
    import(&own_game(), format!("Name\tSet\tNumber\n{}", rows.collect::<String>()))
});

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_line_reads_back_as_its_parts(
        card in 0..NAMES.len(),
        count in 3..100_u32,
        (start, section) in select(vec![("", ""), ("- ", ""), ("SB: ", " @Sideboard")]),
        counted in select(vec!["{count} {}", "{count}x {}", "{count} × {}", "x{count} {}", "{count}\t{}", "{} x{count}", "{}: {count}"]),
        printed in select(vec!["{}", "{} (ASH)", "{} (ash) {n}", "{} (ASH #{n})", "{} [ASH] {n}", "[ASH:{n}] {}", "{} ASH {n}", "{}|ASH"]),
        marks in select(vec!["", " *F*", " *E* ^Have,#37d67a^", " [Ramp,Draw]"]),
        comment in select(vec!["", " # two more?", " // (was 2)"]),
    ) {
        let name = NAMES[card];
        let number = format!("4{}", card + 1);
        let line = counted.replace("{count}", &count.to_string()).replace("{}", printed).replace("{n}", &number).replace("{}", name);
        let line = format!("{start}{line}{marks}{comment}");
        let printing = if printed == "{}" { String::new() } else { format!(" (ASH {number})") };
        let expected = (format!("{count} {name}{printing}{section}"), Vec::new());
        prop_assert_eq!(&shown(&AWKWARD, &line), &expected, "{}", line);
        let written = write_deck(&AWKWARD, &try_read(&AWKWARD, &line).unwrap(), DeckFormat::Text);
        prop_assert_eq!(&shown(&AWKWARD, &written), &expected, "{}", written);
    }
}
