//! A finished test, as figures and charts.

use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::text::counted;
use muster_engine::horus_heresy::{Goldfish, GoldfishSector, IgnoredAbility, Record, Simulation};
use muster_model::{chart, testing::*};

pub fn show(report: TestReport) -> AnyView {
    let notes = [report.warnings.clone(), report.limits_reached()].concat();
    let ignored = |it: &IgnoredAbility| view! { <li><strong>{it.name.clone()}</strong>" "{it.text.clone()}<p class="hint">{it.message.clone()}</p></li> };
    let ignored = (!report.ignored_abilities().is_empty()).then(|| {
        view! {
            <section class="panel" id="ignored">
                <h3>"Played without this text"</h3>
                <ul class="stack">{report.ignored_abilities().iter().map(ignored).collect_view()}</ul>
            </section>
        }
    });
    let (games, findings) = match &report.findings {
        Findings::Simulation(simulation) => (simulation.overall.games, battle(simulation)),
        Findings::Goldfish(goldfish) => (goldfish.games, goldfishing(goldfish)),
    };
    view! {
        <div class="row spread">
            <h2>"Against "{report.opponent}</h2>
            <p class="hint">{format!("{}, seed {}, {:.1} s", counted(games, "game"), report.seed, report.seconds)}</p>
        </div>
        <Notes notes />
        <div class="stack">{findings}{ignored}</div>
    }
    .into_any()
}

fn battle(simulation: &Simulation) -> AnyView {
    let overall = simulation.overall;
    let role = |label: &'static str, record: Record| {
        (record.games > 0).then(|| {
            view! {
                <div class="split">
                    <p class="row spread"><span>{label}</span><strong>{percent(record.win_rate)}</strong></p>
                    <IntervalBar share=record.win_rate ci95=record.ci95 />
                    <p class="hint">{format!("{} in {}", percent_range(record.ci95), counted(record.games, "game"))}</p>
                </div>
            }
        })
    };
    view! {
        <div class="tiles">
            <section class="panel" role="status">
                <h3>"Win rate"</h3>
                <p class="headline" id="win-rate">{percent(overall.win_rate)}</p>
                <IntervalBar share=overall.win_rate ci95=overall.ci95 />
                <p id="interval">"95% interval "{percent_range(overall.ci95)}". "{verdict(overall.ci95)}</p>
                <p class="hint">{format!("{} won, {} lost, {} drawn", overall.wins, overall.losses, overall.draws)}</p>
            </section>
            <section class="panel">
                <h3>"By role"</h3>
                {role("As attacker", simulation.as_attacker)}
                {role("As defender", simulation.as_defender)}
            </section>
        </div>
        <Chart title="When games end" note="Games won and lost on each turn." columns=chart::endings(simulation) series=&["Won", "Lost"] />
    }
    .into_any()
}

fn goldfishing(goldfish: &Goldfish) -> AnyView {
    const ON_TABLE: &str = "The mean after deployment, in games still going.";
    let sector = |sector: &GoldfishSector| {
        let cell = |met: &muster_engine::Share| view! { <td style=format!("--height:{:.3}", met.share)>{percent(met.share)}<small>{percent_range(met.ci95)}</small></td> };
        view! {
            <tr>
                <th scope="row">{sector.name.clone()}<small>{format!("{}, needs {}", sector.planet, counted(sector.requirement, "flag"))}</small></th>
                {sector.met_by_turn.iter().map(cell).collect_view()}
            </tr>
        }
    };
    view! {
        <div class="tiles">
            <Chart title="Games won by turn" note="Whiskers show 95% intervals." columns=chart::won_by_turn(goldfish) />
            <Chart title="Flags on the table" note=ON_TABLE columns=chart::mean_by_turn(goldfish, |turn| turn.flags) />
            <Chart title="Firepower on the table" note=ON_TABLE columns=chart::mean_by_turn(goldfish, |turn| turn.firepower) />
        </div>
        <section class="panel">
            <h3>"Requirement met by turn"</h3>
            <div class="sideways" tabindex="0">
                <table class="heat">
                    <thead><tr><th scope="col">"Sector"</th>{goldfish.turns.iter().map(|turn| view! { <th scope="col">{format!("Turn {}", turn.turn)}</th> }).collect_view()}</tr></thead>
                    <tbody>{goldfish.sectors.iter().map(sector).collect_view()}</tbody>
                </table>
            </div>
        </section>
    }
    .into_any()
}
