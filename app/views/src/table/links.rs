//! The links to a table's seats, with their QR codes.

use super::{Table, actions::Form};
use crate::{
    controls::{Button, row},
    fields::field,
};
use leptos::prelude::*;
use muster_service::tables::{Scene, SeatLink};
use qrcode::{Color, QrCode};

/// The blank border that a QR code needs, in modules.
const QUIET_ZONE: usize = 4;

pub(super) fn draw(table: &Table) -> AnyView {
    let reach = (table.visit.reach)();
    let urls = &reach.from_other_devices;
    let url = urls
        .get(table.viewing.host)
        .or(urls.first())
        .unwrap_or(&reach.from_this_computer);
    let choose_url = |(place, own): (usize, &String)| Button::looking(own, field("host", place)).pressed_if(own == url);
    let port = reach.from_this_computer.rsplit(':').next().unwrap_or_default();
    let advice = if urls.is_empty() {
        view! {
            <div class="notice" id="unreachable">
                <p>"Other devices cannot reach this Muster yet. Stop it, and start it again like this:"</p>
                <pre>
                    <code>{format!("muster password\nmuster serve --listen 0.0.0.0:{port}")}</code>
                </pre>
                <p>"The game is kept. Open it again, and the links here will work on your network."</p>
            </div>
        }
        .into_any()
    } else {
        view! {
            <p class="hint">
                "The other device must be on your home network or VPN. If a link does not open there, let Muster through "
                "this computer's firewall."
            </p>
            {(urls.len() > 1)
                .then(|| {
                    view! {
                        <p class="hint">
                            "This computer has several addresses. Choose the one on your friend's network."
                        </p>
                        {row(urls.iter().enumerate().map(choose_url))}
                    }
                })}
        }
        .into_any()
    };
    let mut links: Vec<&SeatLink> = table.view.links.iter().collect();
    links.sort_by_key(|link| link.seat == table.view.seat && !table.is_game_master());
    view! {
        {advice}
        {links.into_iter().map(|link| seat(table, link, url)).collect_view()}
        <p class="hint">
            "Whoever has a link plays that seat, with no password. It opens nothing else in your Muster."
        </p>
    }
    .into_any()
}

fn seat(table: &Table, link: &SeatLink, url: &str) -> AnyView {
    let button = |label, form: Form| Button::changing(label, form.action().with("seat", link.seat)).view();
    let contents = match &link.token {
        None => view! {
            <p class="hint">"It has no link."</p>
            {button("Make a link", Form::RenewLink)}
        }
        .into_any(),
        Some(token) => {
            let address = format!("{url}/seat/{token}");
            view! {
                {qr_code(&address)}
                <code class="path">{address.clone()}</code>
                <div class="row">
                    <button data-copy=address.clone()>"Copy"</button>
                    {button("Withdraw", Form::WithdrawLink)}
                </div>
            }
            .into_any()
        }
    };
    let is_own = link.seat == table.view.seat;
    let title = match &table.view.scene {
        Scene::Map(scene) if scene.is_game_master || !is_own => scene.view.seat_names[usize::from(link.seat)].clone(),
        _ if is_own => "Your seat, for another device of yours".to_owned(),
        _ if table.view.links.len() > 2 => format!("Seat {}", link.seat + 1),
        _ => "Your friend's seat".to_owned(),
    };
    view! {
        <div class="seat-link" data-version=link.token.clone()>
            <h3>{title}</h3>
            {contents}
        </div>
    }
    .into_any()
}

fn qr_code(text: &str) -> Option<AnyView> {
    let code = QrCode::new(text).ok()?;
    let width = code.width();
    let dark = code
        .to_colors()
        .into_iter()
        .enumerate()
        .filter(|(_, colour)| *colour == Color::Dark);
    let square = |(place, _)| format!("M{} {}h1v1h-1z", QUIET_ZONE + place % width, QUIET_ZONE + place / width);
    let outline: String = dark.map(square).collect();
    let side = width + 2 * QUIET_ZONE;
    let picture = view! {
        <svg class="qr" role="img" aria-label="The link as a QR code" viewBox=format!("0 0 {side} {side}")>
            <path d=outline />
        </svg>
    };
    Some(picture.into_any())
}
