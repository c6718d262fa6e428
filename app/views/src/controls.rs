//! The controls that several pages use.

use leptos::prelude::*;

/// A number with a button on each side. `name` is the form field's, and `label` says what it counts.
pub fn stepper(name: &str, label: &str, value: &str) -> AnyView {
    let button = |verb: &str, change: &'static str, sign: &'static str| {
        view! {
            <button type="button" tabindex="-1" data-adds=change data-repeats aria-label=format!("{verb}: {label}")>
                {sign}
            </button>
        }
    };
    view! {
        <span class="stepper">
            {button("One fewer", "-1", "−")}
            <input type="number" min="0" name=name.to_owned() value=value.to_owned() aria-label=label.to_owned() />
            {button("One more", "1", "+")}
        </span>
    }
    .into_any()
}

/// `options` are pairs of a value and its label.
pub fn menu(
    name: &str,
    label: &str,
    options: impl IntoIterator<Item = (impl ToString, impl ToString)>,
    chosen: &str,
) -> AnyView {
    let option = |(value, label): (String, String)| {
        let is_chosen = value == chosen;
        view! {
            <option value=value selected=is_chosen>
                {label}
            </option>
        }
    };
    let options = options
        .into_iter()
        .map(|(value, label)| option((value.to_string(), label.to_string())))
        .collect_view();
    view! {
        <label class="field">
            <span>{label.to_owned()}</span>
            <select name=name.to_owned()>{options}</select>
        </label>
    }
    .into_any()
}

pub fn text_box(name: &str, label: &str, value: &str) -> AnyView {
    view! {
        <label class="field">
            <span>{label.to_owned()}</span>
            <input name=name.to_owned() value=value.to_owned() autocomplete="off" />
        </label>
    }
    .into_any()
}

pub fn tick_box(name: &str, label: &str, is_ticked: bool) -> AnyView {
    view! {
        <label class="check">
            <input type="checkbox" name=name.to_owned() value="yes" checked=is_ticked />
            {label.to_owned()}
        </label>
    }
    .into_any()
}

/// A button that sends an action.
#[derive(Default)]
pub struct Button {
    label: String,
    change: Option<String>,
    look: Option<String>,
    key: Option<&'static str>,
    class: Option<&'static str>,
    is_disabled: bool,
    repeats: bool,
    is_pressed: Option<bool>,
}

impl Button {
    /// Its action changes something that is stored.
    pub fn changing(label: impl Into<String>, action: impl ToString) -> Self {
        Self {
            label: label.into(),
            change: Some(action.to_string()),
            ..Self::default()
        }
    }

    /// Its action changes only what the page shows.
    pub fn looking(label: impl Into<String>, action: impl ToString) -> Self {
        Self {
            label: label.into(),
            look: Some(action.to_string()),
            ..Self::default()
        }
    }

    pub fn key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn primary(self) -> Self {
        Self {
            class: Some("primary"),
            ..self
        }
    }

    pub fn enabled_if(self, is_enabled: bool) -> Self {
        Self {
            is_disabled: !is_enabled,
            ..self
        }
    }

    /// Lets it be pressed several times in quick succession.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Makes it a switch, which is on or off.
    pub fn pressed_if(self, is_pressed: bool) -> Self {
        Self {
            is_pressed: Some(is_pressed),
            ..self
        }
    }

    pub fn view(self) -> AnyView {
        let letter = self
            .key
            .filter(|key| key.len() == 1)
            .map(|key| view! { <kbd>{key}</kbd> });
        view! {
            <button
                type="button"
                class=self.class
                data-do=self.change
                data-look=self.look
                data-key=self.key
                data-repeats=self.repeats
                aria-pressed=self.is_pressed.map(|is_pressed| is_pressed.to_string())
                disabled=self.is_disabled
            >
                {self.label}
                {letter}
            </button>
        }
        .into_any()
    }
}

pub fn row(buttons: impl IntoIterator<Item = Button>) -> AnyView {
    view! { <div class="row">{buttons.into_iter().map(Button::view).collect_view()}</div> }.into_any()
}
