//! Charts, in plain HTML so that their numbers can be read without seeing them.

use leptos::prelude::*;
use muster_model::chart::{Bar, Column};

#[component]
pub fn Chart(
    #[prop(into)] title: String,
    #[prop(into, optional)] note: String,
    columns: Vec<Column>,
    #[prop(optional)] series: Vec<String>,
) -> impl IntoView {
    let bar = |(index, bar): (usize, Option<Bar>)| {
        let Bar { text, height, interval } = bar.unwrap_or(Bar {
            text: "–".to_owned(),
            height: 0.0,
            interval: None,
        });
        let [low, high] = interval.unwrap_or([height; 2]);
        view! {
            <div class="bar" data-series=index style=format!("--height:{height:.4};--low:{low:.4};--high:{high:.4}")>
                <span class="bar-fill"></span>
                {interval.map(|_| view! { <span class="whisker"></span> })}
                <span class="bar-value">{text}<span class="unseen">" " {series.get(index).cloned()}</span></span>
            </div>
        }
    };
    let column = |Column { label, bars }| {
        view! {
            <li>
                <span class="axis">{label}</span>
                <div class="bars">{bars.into_iter().enumerate().map(bar).collect_view()}</div>
            </li>
        }
    };
    let key = series.iter().enumerate().map(|(index, name)| {
        view! {
            <span class="key" data-series=index>
                {name.clone()}
            </span>
        }
    });
    view! {
        <figure class="chart panel">
            <figcaption>
                <h3>{title}</h3>
                {key.collect_view()}
            </figcaption>
            <ol tabindex="0">{columns.into_iter().map(column).collect_view()}</ol>
            <p class="hint">{note}</p>
        </figure>
    }
    .into_any()
}

/// A bar with its interval. The figures that it shows stand beside it as text.
#[component]
pub fn Gauge(gauge: Option<[f64; 4]>) -> impl IntoView {
    gauge.map(|[start, end, low, high]| {
        let style = format!(
            "--start:{start:.4};--height:{:.4};--low:{low:.4};--high:{high:.4}",
            end - start
        );
        view! {
            <div class="interval" aria-hidden="true" style=style>
                <span class="bar-fill"></span>
                <span class="whisker"></span>
            </div>
        }
    })
}
