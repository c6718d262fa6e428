//! The pages in real Chromium. These tests need `chromium` and `chromedriver` on the path.

mod building;
mod entering;
mod importing;
mod iron_sky;
mod keeping;
mod lab;
mod odds;
mod page;
mod playing;
mod quality;
mod rewording;
mod searching;
mod versions;
