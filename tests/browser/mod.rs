//! The pages in a real browser. These tests need `chromium` and `chromedriver` on the path, or with
//! `MUSTER_BROWSER=firefox`, Firefox and `geckodriver`.

mod advice;
mod answers;
mod building;
mod collection;
mod driver;
mod entering;
mod first_steps;
mod friends;
mod importing;
mod iron_sky;
mod lab;
mod layout;
mod maps;
mod memory;
mod odds;
mod page;
mod photographing;
mod playing;
mod playtest;
mod presses;
mod quality;
mod real_cards;
mod recovery;
mod rewording;
mod searching;
mod server;
mod versions;
