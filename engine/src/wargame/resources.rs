//! The resources that a state stores.

use muster_card_data::text::listed;
use serde::Deserialize;
use std::{
    fmt,
    ops::{Index, IndexMut},
};
use strum::VariantArray;

/// No state holds more than this of anything, and no order names a greater number.
pub const MAX_AMOUNT: u32 = 9_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Resource {
    Population,
    Steel,
    Oil,
    Food,
    Uranium,
}

/// An amount of each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock([u32; Resource::VARIANTS.len()]);

impl Stock {
    pub fn of(amounts: impl IntoIterator<Item = (Resource, u32)>) -> Self {
        let mut stock = Self::default();
        for (resource, amount) in amounts {
            stock[resource] = stock[resource].saturating_add(amount);
        }
        stock
    }

    pub fn amounts(self) -> impl Iterator<Item = (Resource, u32)> {
        Resource::VARIANTS.iter().copied().zip(self.0)
    }

    pub fn times(self, count: u32) -> Self {
        Self(self.0.map(|amount| amount.saturating_mul(count)))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::of(self.amounts().chain(other.amounts()))
    }

    pub fn gain(&mut self, other: Self) {
        self.0 = self.plus(other).0.map(|amount| amount.min(MAX_AMOUNT));
    }

    pub fn covers(self, price: Self) -> bool {
        self.0.into_iter().zip(price.0).all(|(held, due)| held >= due)
    }

    /// Takes the price out, or says what is missing.
    pub fn pay(&mut self, price: Self) -> Result<(), String> {
        if let Some((resource, _)) = price.amounts().find(|&(resource, due)| due > self[resource]) {
            return Err(format!(
                "it costs {price}, and there is {} {resource} left",
                self[resource]
            ));
        }
        for (resource, due) in price.amounts() {
            self[resource] -= due;
        }
        Ok(())
    }
}

impl Index<Resource> for Stock {
    type Output = u32;

    fn index(&self, resource: Resource) -> &u32 {
        &self.0[resource as usize]
    }
}

impl IndexMut<Resource> for Stock {
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        &mut self.0[resource as usize]
    }
}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = self.amounts().filter(|(_, amount)| *amount > 0);
        let parts: Vec<String> = held.map(|(resource, amount)| format!("{amount} {resource}")).collect();
        if parts.is_empty() {
            f.write_str("nothing")
        } else {
            f.write_str(&listed(&parts, "and"))
        }
    }
}
