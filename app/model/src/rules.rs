//! Converts a deck rule to a row of the form that edits a game, and back.

use muster_card_data::{
    Demand, Rule,
    text::{field_key, slug},
};

/// Each kind of rule, as its id, its label and an example of its value. A violation is reported under the id.
pub const KINDS: [(&str, &str, &str); 7] = [
    ("min-size", "At least this many cards", "60"),
    ("max-size", "At most this many cards", "60"),
    ("exact-size", "Exactly this many cards", "0 or 2"),
    ("max-copies", "At most this many copies", "4"),
    ("one-value", "One value of this field", "faction, or neutral"),
    ("forbidden", "No such cards, because", "they are tokens"),
    ("manifest", "As its manifest says", ""),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleForm {
    pub kind: String,
    pub value: String,
    pub section: String,
    pub only_type: String,
    pub except_type: String,
    pub kept: Kept,
}

/// The parts of a rule that only a game's manifest can set. The form passes them through unchanged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// The rule's id, if that differs from the id of its kind.
    id: Option<String>,
    with: Option<(String, String)>,
    when: Option<(String, u32)>,
    unless: Option<(String, u32)>,
    demand: Option<Demand>,
}

impl RuleForm {
    pub fn of(rule: &Rule) -> Self {
        let (kind, value) = match &rule.demand {
            Demand::AtLeast(count) => (0, count.to_string()),
            Demand::AtMost(count) => (1, count.to_string()),
            Demand::Exactly(counts) => (2, counts.iter().map(u32::to_string).collect::<Vec<_>>().join(" or ")),
            Demand::MaxCopies(count) => (3, count.to_string()),
            Demand::OneValue { field, neutral } => (
                4,
                neutral
                    .as_ref()
                    .map_or_else(|| field.clone(), |neutral| format!("{field}, or {neutral}")),
            ),
            Demand::Forbidden(reason) => (5, reason.clone()),
            _ => (6, String::new()),
        };
        let [section, only_type, except_type] =
            [&rule.section, &rule.kind, &rule.except_type].map(|text| text.clone().unwrap_or_default());
        let id = Some(rule.id.clone()).filter(|id| KINDS.iter().all(|kind| kind.0 != id));
        Self {
            kind: KINDS[kind].0.to_owned(),
            value,
            section,
            only_type,
            except_type,
            kept: Kept {
                id,
                with: rule.with.clone(),
                when: rule.when.clone(),
                unless: rule.unless.clone(),
                demand: (kind == 6).then(|| rule.demand.clone()),
            },
        }
    }

    pub fn rule(&self) -> Result<Rule, String> {
        let value = self.value.trim();
        let number = |text: &str| {
            text.trim()
                .parse()
                .map_err(|_| format!("\"{value}\" must be a whole number"))
        };
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let demand = match self.kind.as_str() {
            "min-size" => Demand::AtLeast(number(value)?),
            "max-size" => Demand::AtMost(number(value)?),
            "exact-size" => Demand::Exactly(
                value
                    .replace(" or ", ",")
                    .replace(",,", ",")
                    .split(',')
                    .map(number)
                    .collect::<Result<_, _>>()?,
            ),
            "max-copies" => Demand::MaxCopies(number(value)?),
            "one-value" => {
                let (field, neutral) = value.split_once(" or ").unwrap_or((value, ""));
                Demand::OneValue {
                    field: field_key(field),
                    neutral: given(neutral),
                }
            }
            "manifest" => self.kept.demand.clone().ok_or("only a manifest can make such a rule")?,
            _ if self.only_type.trim().is_empty() => return Err("say which type of card is forbidden".to_owned()),
            _ => Demand::Forbidden(given(value).unwrap_or_else(|| "such cards do not go in a deck".to_owned())),
        };
        let mut rule = Rule::new(self.kept.id.clone().unwrap_or_else(|| slug(&self.kind)), demand);
        rule.section = given(&self.section);
        rule.kind = given(&self.only_type);
        rule.except_type = given(&self.except_type);
        Kept {
            with: rule.with,
            when: rule.when,
            unless: rule.unless,
            ..
        } = self.kept.clone();
        Ok(rule)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bundled_rule_comes_back_from_its_form() {
        for rule in muster_card_data::packs::all()
            .iter()
            .flat_map(|pack| &pack.pool.game().rules)
        {
            assert_eq!(RuleForm::of(rule).rule().as_ref(), Ok(rule));
        }
    }
}
