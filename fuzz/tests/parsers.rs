//! Every parser, on its kept cases and on seeded, arbitrary changes to them.

use muster_fuzz::PARSERS;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{RngSeed, TestRunner},
};
use std::{fs, path::Path};

/// A case whose name starts with `good` is accepted. The others are what fuzzing has found.
fn cases(parser: &str) -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(parser))
        .unwrap()
        .flatten();
    let mut cases: Vec<_> = files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect();
    cases.sort();
    cases
}

#[test]
fn the_kept_cases_hold() {
    for (parser, parse) in PARSERS {
        for (name, bytes) in cases(parser) {
            assert!(parse(&bytes) || !name.starts_with("good"), "{parser}/{name} is refused");
        }
    }
}

#[test]
fn what_holds_of_each_parser_holds_for_arbitrary_input() {
    for (parser, parse) in PARSERS {
        let known = select(Vec::from_iter(cases(parser).into_iter().map(|(_, bytes)| bytes)));
        let piece = prop_oneof![
            vec(any::<u8>(), 0..4),
            "\\PC{0,4}|[ -~\n\t]{0,3}|-?[0-9]{1,21}".prop_map(String::into_bytes),
            (known.clone(), any::<Index>(), 1..40_usize).prop_map(|(bytes, at, length)| bytes[at.index(bytes.len())..]
                .iter()
                .copied()
                .take(length)
                .collect()),
        ];
        let changed = (known, vec((any::<Index>(), 0..6_usize, piece), 1..4)).prop_map(|(mut bytes, changes)| {
            for (at, cut, piece) in changes {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + cut), piece);
            }
            bytes
        });
        let config = ProptestConfig {
            cases: 300,
            rng_seed: RngSeed::Fixed(9),
            failure_persistence: None,
            ..Default::default()
        };
        let held = TestRunner::new(config).run(&prop_oneof![9 => changed, 1 => vec(any::<u8>(), 0..200)], |bytes| {
            parse(&bytes);
            Ok(())
        });
        assert!(held.is_ok(), "{parser}: {held:?}");
    }
}
