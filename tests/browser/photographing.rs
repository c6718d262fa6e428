//! Photographs of Muster's own proxies, from the page that prints them to the collection.

mod with_model {
    use crate::{browser::page::*, photographs::photograph, support::*};
    use image::RgbImage;
    use serde_json::json;

    const HEADER: &str = "name,type,side,flags,firepower,assault,speed,armor,die,keywords,ability,command\n";
    /// They are in order of name, as the proxies are.
    const CARDS: [&str; 11] = [
        "Amber Guard,unit,loyalist,1,3,2,4,5,6,Infantry,Counterattack,T: Any unit gets +1 armor.",
        "Basalt Wagon,unit,loyalist,0,5,1,2,4,3,Vehicle,+1 armor while blocking.,BA: Draw 1 card.",
        "Copper Riders,unit,traitor,2,1,4,5,3,1,\"Infantry, Veteran\",BA Lock: Deal 2 damage to one enemy unit.,T: Any unit gets +2 assault.",
        "Dune Walker,unit,traitor,3,4,5,1,2,5,Vehicle,+2 firepower vs. vehicle units.,BA (4+): Deal 3 damage to one enemy unit.",
        "Ember Squad,unit,loyalist,1,2,3,3,1,4,Infantry,T: This unit gets +1 firepower.,E: Gain 1 flag if you have a ready unit.",
        "Flint Archers,unit,loyalist,2,4,0,3,2,5,Infantry,+1 firepower vs. infantry units.,T: Any unit gets +1 firepower.",
        "Granite Ram,unit,traitor,0,0,6,1,5,2,Vehicle,Counterattack,T: Any charging unit gets +2 armor.",
        "Hollow Scouts,unit,loyalist,1,1,2,5,1,6,\"Infantry, Veteran\",BA Lock: Draw 1 card.,M: +1 to any roll.",
        "Iron Herald,unit,traitor,3,2,1,2,4,3,Infantry,E (4+): Gain 1 flag.,BA: Rally one of your units.",
        "Jade Lancers,unit,loyalist,1,3,5,4,3,1,Infantry,+2 assault vs. vehicle units.,T: Any unit gets +3 assault.",
        "Kiln Tender,unit,traitor,2,5,3,0,2,4,Vehicle,+2 armor while blocking.,BA (3+): Lock one enemy unit.",
    ];

    fn printed_proxies() -> Vec<RgbImage> {
        let home = Home::new();
        home.import(&(HEADER.to_owned() + &CARDS.join("\n")));
        home.save(
            "All",
            &CARDS
                .map(|card| format!("1 {}\n", card.split(',').next().unwrap()))
                .concat(),
        );
        let server = home.serve();
        let page = Page::open(&server, "/decks/1/proxies");
        page.resize(1000, 800);
        let picture = |place: usize| {
            let enlarge = "document.querySelectorAll('.proxy')[arguments[0]].style =
                'position:fixed; z-index:9; inset:0; width:63mm; height:88mm; background:#fff; scale:2; transform-origin:0 0; --scale:1'";
            page.script(enlarge, &[json!(place)]);
            image::load_from_memory(&page.screenshot())
                .unwrap()
                .crop_imm(0, 0, 476, 665)
                .into_rgb8()
        };
        (0..CARDS.len()).map(picture).collect()
    }

    #[test]
    #[ignore = "needs a browser and MUSTER_MODEL_DIR"]
    fn proxies_are_taught_read_reviewed_across_a_restart_and_added_as_one_change() {
        let proxies = printed_proxies();
        let home = Home::new();
        home.import(&(HEADER.to_owned() + &CARDS[..5].join("\n")));
        for (card, proxy) in CARDS[..5].iter().zip(&proxies) {
            home.write("one.jpg", photograph(std::slice::from_ref(proxy), 8));
            home.json(0, &["cards", "teach", card.split(',').next().unwrap(), "one.jpg"]);
        }
        let file = home.write("page.jpg", photograph(&proxies[2..], 4));
        let read = home.json(0, &["cards", "scan", "page.jpg", "--dry-run"]);
        let names: Vec<&str> = CARDS[2..].iter().map(|card| card.split(',').next().unwrap()).collect();
        assert_eq!(strings(&read["cards"], "name"), names, "{read:#}");

        let server = home.serve();
        let page = Page::open(&server, "/photograph");
        page.resize(1300, 900);
        page.upload("input[name=pictures]", &file);
        page.see("#batch", "3 ready, 6 to check");
        page.upload("input[name=pictures]", &file);
        page.see("[role=alert]", "was sent before");
        page.fill("[name='value.keywords']", "Typed meanwhile");
        page.click("button", "Move the boxes");
        page.holds("document.querySelector('[data-field=command] .start') && !document.querySelector('#working')");
        let left = "document.querySelector('[data-field=command]').style.getPropertyValue('--left')";
        let before = page.script(&format!("return {left}"), &[]);
        page.drag("[data-field=command] .start", "[data-field=die] .start");
        page.holds(&format!(
            "document.querySelector('[data-field=command]') && {left} !== {before}"
        ));
        page.holds("!document.querySelector('#working')");
        page.see_typed("[name='value.keywords']", "Typed meanwhile");

        let address = server.announced.clone();
        drop(server);
        let _server = home.serve_at(&address);
        page.reload();
        for name in &names[3..] {
            page.see_typed("[name='value.name']", name);
            page.holds("document.activeElement.closest('#review')");
            page.keys(ENTER);
        }
        page.click("button", "Add 9 cards");
        page.see("#added", "your collection");
        let mut table = csv::Reader::from_reader(HEADER.as_bytes());
        let keys = table.headers().unwrap().clone();
        for row in csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(CARDS[5..].join("\n").as_bytes())
            .records()
        {
            let row = row.unwrap();
            let card = home.json(0, &["search", &format!("name:\"{}\" owned=1", &row[0])])["cards"][0].take();
            for (key, value) in keys.iter().zip(&row).skip(1) {
                // The reader now and then loses a space.
                let stored = card["fields"][key].to_string().replace([' ', '"'], "");
                assert_eq!(stored, value.replace(' ', ""), "{card}");
            }
        }
        assert_eq!(home.json(0, &["cards", "scan", "page.jpg"])["change"], json!(null));
        assert_eq!(home.found("owned=1").len(), 9);
        page.click("#added button", "Undo");
        page.holds("!document.querySelector('#added')");
        assert!(home.found("owned>0").is_empty() && home.found("name:kiln").is_empty());
        page.assert_quiet_but_for_the_network();
    }
}
