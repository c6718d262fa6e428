//! The controls that move through a replay.

use crate::{
    controls::menu,
    fields::{Fields, field},
};
use leptos::prelude::*;
use muster_engine::table::Mark;
use muster_model::table::step_of_mark;

pub struct Timeline<'a> {
    pub step: usize,
    pub steps: usize,
    pub marks: &'a [Mark],
    /// What the game calls its large parts, and the smaller ones within those.
    pub parts: [&'static str; 2],
}

/// A button that goes to another step.
struct Jump {
    name: String,
    label: String,
    key: &'static str,
    to: usize,
}

impl Timeline<'_> {
    fn jumps(&self) -> [Jump; 6] {
        let [large, small] = self.parts;
        let jump = |name: &str, label: String, key, to| Jump {
            name: name.to_owned(),
            label,
            key,
            to,
        };
        let named = |way: &str, part: &str| format!("{way} {}", part.to_lowercase());
        let to_mark = |only_large, is_forward| step_of_mark(self.marks, self.step, self.steps, only_large, is_forward);
        [
            jump(
                &named("Previous", large),
                format!("⇤ {large}"),
                "[",
                to_mark(true, false),
            ),
            jump(
                &named("Previous", small),
                format!("« {small}"),
                ",",
                to_mark(false, false),
            ),
            jump(
                "Step back",
                "‹ Step".to_owned(),
                "arrowleft",
                self.step.saturating_sub(1),
            ),
            jump("Step forward", "Step ›".to_owned(), "arrowright", self.step + 1),
            jump(&named("Next", small), format!("{small} »"), ".", to_mark(false, true)),
            jump(&named("Next", large), format!("{large} ⇥"), "]", to_mark(true, true)),
        ]
    }

    /// The step that an action jumps to, if it is one of the buttons'.
    pub fn step_after(&self, action: &Fields) -> Option<usize> {
        self.jumps()
            .into_iter()
            .find(|jump| jump.name == action.text("jump"))
            .map(|jump| jump.to)
    }

    pub fn controls(&self) -> AnyView {
        let button = |jump: Jump| {
            view! {
                <button
                    data-repeats
                    data-key=jump.key
                    data-look=field("jump", &jump.name).to_string()
                    aria-label=jump.name.clone()
                    title=jump.name.clone()
                >
                    {jump.label}
                </button>
            }
        };
        let marks = self.marks.iter().map(|mark| {
            (
                mark.step,
                format!("{}{}", if mark.is_turn { "" } else { "– " }, mark.label),
            )
        });
        let current = self
            .marks
            .iter()
            .rfind(|mark| mark.step <= self.step)
            .map_or(0, |mark| mark.step);
        view! {
            <div class="controls">{self.jumps().into_iter().map(button).collect_view()}</div>
            <form class="row" data-live data-look="">
                <input class="grow" type="range" name="at" aria-label="Step" max=self.steps value=self.step />
                <span class="hint" id="step">
                    {format!("{} of {}", self.step, self.steps)}
                </span>
            </form>
            <form class="inline" data-live data-look="">
                {menu("at", "Go to", [(0, "The start".to_owned())].into_iter().chain(marks), &current.to_string())}
            </form>
        }
        .into_any()
    }
}
