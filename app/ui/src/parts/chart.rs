//! Charts, in plain HTML so that their numbers can be read without seeing them.

use leptos::prelude::*;
use muster_model::{
    chart::{Bar, Column},
    testing::{percent, percent_range},
};

#[component]
pub fn Chart(
    #[prop(into)] title: String,
    #[prop(into, optional)] note: String,
    columns: Vec<Column>,
    #[prop(optional)] series: &'static [&'static str],
) -> impl IntoView {
    let bar = move |(index, bar): (usize, Option<Bar>)| {
        let Bar { text, height, interval } = bar.unwrap_or(Bar { text: "–".to_owned(), height: 0.0, interval: None });
        let [low, high] = interval.unwrap_or([height; 2]);
        view! {
            <div class="bar" data-series=index style=format!("--height:{height:.4};--low:{low:.4};--high:{high:.4}")>
                <span class="bar-fill"></span>
                {interval.map(|_| view! { <span class="whisker"></span> })}
                <span class="bar-value">{text}<span class="unseen">" " {series.get(index).copied()}</span></span>
            </div>
        }
    };
    let column = move |Column { label, bars }| view! { <li><span class="axis">{label}</span><div class="bars">{bars.into_iter().enumerate().map(bar).collect_view()}</div></li> };
    let key =
        series.iter().enumerate().map(|(index, name)| view! { <span class="key" data-series=index>{*name}</span> });
    view! {
        <figure class="chart panel">
            <figcaption><h3>{title}</h3>{key.collect_view()}</figcaption>
            <ol tabindex="0">{columns.into_iter().map(column).collect_view()}</ol>
            <p class="hint">{note}</p>
        </figure>
    }
    .into_any()
}

/// A share on a scale from 0 to 100%, with its interval.
#[component]
pub fn IntervalBar(share: f64, ci95: [f64; 2]) -> impl IntoView {
    let label = format!("{}, 95% interval {}", percent(share), percent_range(ci95));
    view! {
        <div class="interval" role="img" aria-label=label style=format!("--height:{share:.4};--low:{:.4};--high:{:.4}", ci95[0], ci95[1])>
            <span class="bar-fill"></span>
            <span class="whisker"></span>
        </div>
    }
}
