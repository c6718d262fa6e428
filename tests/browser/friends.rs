//! Tests of a game between two browsers.

use super::{page::*, playing::*};
use crate::support::*;

/// Waits until both pages show one step, and one of them has the move or the game is over. Returns that page.
fn next_to_move(pages: [&Page; 2]) -> &Page {
    let has_move = |page: &&Page| !page.texts("[aria-busy=false] :is(#choices, #outcome)").is_empty();
    wait_for(|| {
        pages
            .into_iter()
            .find(has_move)
            .filter(|_| step(pages[0]) == step(pages[1]))
    })
    .unwrap()
}

#[test]
#[ignore = "needs a browser"]
fn two_browsers_play_a_whole_game_through_an_undo_and_a_restart() {
    let home = Home::new();
    let code = home.run(&["deck", "code", "Iron Line"]).out;
    let mut server = home.serve();
    let host = Page::open(&server, "/play?deck=red-tide");
    host.resize(1366, 660);
    host.select("opponent", "A friend on another device");
    host.fill("input[name=seed]", &format!("7{ENTER}"));
    host.see("#unreachable", "muster serve --listen");
    host.see(".qr", "");
    let link = host.see(".seat-link code", "/seat/");

    let friend = Page::open(&server, &link[link.find("/seat/").unwrap()..]);
    friend.resize(390, 740);
    friend.fill("textarea[name=text]", code.trim());
    friend.double_click("button", "Play this deck");
    host.see("#title", "Red Tide against Iron Line");
    let pages = [&host, &friend];
    pages.into_iter().for_each(skip_the_enemys_actions);

    let mover = next_to_move(pages);
    let other = pages[usize::from(std::ptr::eq(mover, &host))];
    let before = step(mover);
    play_one(mover);
    mover.click("button", "Ask to undo");
    other.click("#undo-request button", "Allow it");
    mover.see(&format!(".tabletop[data-step='{before}']"), "");

    let mut moves = 0;
    while next_to_move(pages).texts("#outcome").is_empty() {
        play_one(next_to_move(pages));
        moves += 1;
        if moves == 30 {
            let address = server.announced.clone();
            drop(server);
            friend.see("[role=alert]", "not answering");
            server = home.serve_at(&address);
            host.holds("!document.querySelector('.notice-bar [role=alert]')");
            friend.reload();
        }
    }
    assert!(moves > 30);
    assert_eq!(host.see("#outcome", " wins."), friend.see("#outcome", " wins."));
    assert!(friend.texts("a:not(.skip)").is_empty());

    host.click("button", "Links");
    host.click(".seat-link button", "Withdraw");
    friend.see("[role=alert]", "opens no seat");
    pages.into_iter().for_each(Page::assert_quiet_but_for_the_network);
}
