//! Reads 87 real scans of WarCry cards. They are not part of the project, and are found through `MUSTER_REAL_FILES`.
//! With `--nocapture` these tests print the figures of `docs/benchmarks.md`.

mod photographs;

mod real_cards {
    use super::photographs::photograph;
    use muster_card_data::{Game, GameId, Pool, Row, merge};
    use muster_scanner::*;
    use std::{collections::BTreeMap, fs, path::PathBuf, time::Instant};

    const TAUGHT: usize = 5;
    /// The table gives this card a picture of another, Ganethia Blacksoul.
    const HAS_WRONG_PICTURE: &str = "Ha'asek, the Archon of Twilight";
    const NUMBERS: [&str; 4] = ["cost", "strength", "tactic_points", "leadership"];

    fn model() -> Model {
        Model::load(&PathBuf::from(
            std::env::var_os("MUSTER_MODEL_DIR").expect("MUSTER_MODEL_DIR names a folder"),
        ))
        .unwrap()
    }

    /// Each card's values and its file. `MUSTER_FIRST_CARD` chooses another five to teach.
    fn cards() -> Vec<(Values, Vec<u8>)> {
        let folder = PathBuf::from(std::env::var_os("MUSTER_REAL_FILES").expect("MUSTER_REAL_FILES names a folder"))
            .join("card-pictures");
        let mut table = csv::Reader::from_path(folder.join("cards.csv")).unwrap();
        let with_file = |mut values: Values| {
            let file = fs::read(folder.join(values.remove("file").unwrap())).unwrap();
            (values, file)
        };
        let mut cards: Vec<_> = table.deserialize().map(Result::unwrap).map(with_file).collect();
        cards.retain(|(values, _)| values[NAME] != HAS_WRONG_PICTURE);
        cards.rotate_left(std::env::var("MUSTER_FIRST_CARD").map_or(0, |first| first.parse().unwrap()));
        cards
    }

    fn pool(cards: &[(Values, Vec<u8>)]) -> Pool {
        let mut game = Game::new(GameId::new("warcry")).unwrap();
        cards[0].0.keys().for_each(|key| game.learn_column(key));
        let row = |(values, _): &(Values, _)| {
            Row::read(
                &game,
                1,
                values.iter().map(|(key, value)| (key.as_str(), value.as_str())),
            )
            .unwrap()
        };
        Pool::new(
            game.clone(),
            merge(&game, &[], &Vec::from_iter(cards.iter().map(row))).cards,
        )
    }

    fn teach(model: &Model, cards: &[(Values, Vec<u8>)]) -> Vec<Layout> {
        let pool = pool(cards);
        let mut examples = Vec::new();
        let mut layouts = Vec::new();
        for (values, file) in cards {
            let scanner = Scanner::new(model, &pool, &layouts, Vec::new(), None);
            let photograph = Photograph::decode(file).unwrap();
            let picture = scanner.straighten(&photograph, scanner.find(&photograph)[0]).unwrap();
            examples.push((Example::new(model, &picture, values.clone()).unwrap(), picture));
            layouts = Vec::from_iter(Layout::learn(model, pool.game(), &examples, &BTreeMap::new()).unwrap());
        }
        layouts
    }

    fn scan(scanner: &Scanner, file: &[u8]) -> Vec<Scanned> {
        let photograph = Photograph::decode(file).unwrap();
        scanner
            .find(&photograph)
            .into_iter()
            .filter_map(|found| scanner.scan(&photograph, found).unwrap())
            .collect()
    }

    /// To replace a value takes a Tab and its characters. To mend a text takes five keys to reach each slip, and its own.
    fn keys_to_mend(read: &str, right: &str) -> usize {
        let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
        let slips = strsim::generic_levenshtein(&words(read), &words(right));
        if slips == 0 {
            0
        } else {
            (1 + right.len()).min(1 + 5 * slips + strsim::levenshtein(read, right))
        }
    }

    #[test]
    #[ignore = "needs MUSTER_REAL_FILES and MUSTER_MODEL_DIR"]
    fn after_five_examples_the_other_scans_are_read() {
        let (model, cards) = (model(), cards());
        let (taught, others) = cards.split_at(TAUGHT);
        let (pool, layouts) = (pool(taught), teach(&model, taught));
        let scanner = Scanner::new(&model, &pool, &layouts, Vec::new(), None);
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let started = Instant::now();
        for (truth, file) in others {
            let [
                Scanned {
                    reading, known: None, ..
                },
            ] = &scan(&scanner, file)[..]
            else {
                panic!(
                    "{}: {:?}",
                    truth[NAME],
                    Vec::from_iter(scan(&scanner, file).iter().map(|card| (&card.known, &card.reading)))
                )
            };
            let spaced = |values: &Values, key: &str| values[key].split_whitespace().collect::<Vec<_>>().join(" ");
            let mut count = |what, amount: usize| *counts.entry(what).or_default() += amount;
            count("characters", truth["text"].len());
            count(
                "characters wrong",
                strsim::levenshtein(&spaced(&reading.values, "text"), &spaced(truth, "text")),
            );
            count(
                "keys",
                1 + truth
                    .keys()
                    .map(|key| keys_to_mend(&spaced(&reading.values, key), &spaced(truth, key)))
                    .sum::<usize>(),
            );
            for key in truth.keys() {
                let is_wrong = spaced(&reading.values, key) != spaced(truth, key);
                let is_marked = reading.unsure.contains(key);
                if NUMBERS.contains(&key.as_str()) {
                    count("numbers", 1);
                    count("numbers wrong", is_wrong.into());
                    count("numbers marked", is_marked.into());
                    count("numbers wrong and not marked", (is_wrong && !is_marked).into());
                } else if key == NAME {
                    count("names wrong", is_wrong.into());
                    count("names wrong and not marked", (is_wrong && !is_marked).into());
                }
                if is_wrong {
                    println!(
                        "{key}{}: {:?} for {:?}",
                        if is_marked { " (marked)" } else { "" },
                        reading.values[key],
                        truth[key]
                    );
                }
            }
        }
        println!(
            "{counts:#?}\n{:.2} s a card",
            started.elapsed().as_secs_f32() / others.len() as f32
        );
        assert!(100 * counts["characters wrong"] <= 3 * counts["characters"]);
        assert!(100 * counts["numbers wrong"] <= 5 * counts["numbers"]);
        assert!(100 * counts["numbers wrong and not marked"] <= counts["numbers"]);
        assert!(100 * counts["numbers marked"] <= 20 * counts["numbers"]);
    }

    #[test]
    #[ignore = "needs MUSTER_REAL_FILES and MUSTER_MODEL_DIR"]
    fn known_cards_are_recognised_in_binder_pages_and_no_other_card_is() {
        let (model, cards) = (model(), cards());
        // Every ninth card is one that Muster does not know.
        let known: Vec<_> = cards
            .iter()
            .enumerate()
            .filter(|(place, _)| place % 9 != 8)
            .map(|(_, card)| card.clone())
            .collect();
        let (pool, layouts) = (pool(&known), teach(&model, &cards[..TAUGHT]));
        let thumbnails: Vec<Thumbnail> = known
            .iter()
            .map(|(_, file)| Thumbnail::of_scan(file).unwrap())
            .collect();
        let pictures = known
            .iter()
            .map(|(values, _)| pool.named(&values[NAME]).next().unwrap())
            .zip(&thumbnails)
            .collect();
        let scanner = Scanner::new(&model, &pool, &layouts, pictures, None);
        let pages = std::env::var("MUSTER_REAL_PAGES").map_or(12, |pages| pages.parse().unwrap());
        let [mut all, mut recognised] = [0; 2];
        for seed in 0..pages {
            let page: Vec<_> = cards.iter().cycle().skip(9 * seed).take(9).collect();
            let scans: Vec<_> = page
                .iter()
                .map(|(_, file)| image::load_from_memory(file).unwrap().into_rgb8())
                .collect();
            let file = photograph(&scans, seed as u64);
            let found = scan(&scanner, &file);
            let names: Vec<&String> = found
                .iter()
                .filter_map(|card| Some(&pool.get(card.known.as_ref()?)?.name))
                .collect();
            let mut wanted = page
                .iter()
                .map(|(values, _)| &values[NAME])
                .filter(|name| pool.named(name).next().is_some());
            all += wanted.clone().count();
            recognised += names.len();
            println!(
                "page {seed}: {} found, {} of {} recognised",
                found.len(),
                names.len(),
                wanted.clone().count()
            );
            assert!(
                names.iter().all(|name| wanted.any(|own| own == *name)),
                "page {seed}: {names:?}"
            );
        }
        println!("{recognised} of {all} recognised");
        assert!(100 * recognised >= 95 * all);
    }
}
