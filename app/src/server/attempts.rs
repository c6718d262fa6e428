//! Limits how often the password may be guessed.

use std::{
    net::IpAddr,
    time::{Duration, Instant},
};

const WINDOW: Duration = Duration::from_secs(5 * 60);
const MAX_FROM_ONE_ADDRESS: usize = 5;
/// There is a limit on the total too, because an attacker may have many addresses.
const MAX_FROM_ALL_ADDRESSES: usize = 25;

/// The recent attempts that are not known to be right, the oldest first.
#[derive(Default)]
pub struct Attempts(Vec<(IpAddr, Instant)>);

impl Attempts {
    /// Counts an attempt, or returns how long to wait if there have been too many. It is called before the password is
    /// checked, so that sending many attempts at once gains nothing.
    pub fn admit(&mut self, from: IpAddr, now: Instant) -> Result<(), Duration> {
        self.0.retain(|&(_, at)| now - at < WINDOW);
        let own = self
            .0
            .iter()
            .rev()
            .filter(|(address, _)| *address == from)
            .nth(MAX_FROM_ONE_ADDRESS - 1);
        match own.or(self.0.iter().rev().nth(MAX_FROM_ALL_ADDRESSES - 1)) {
            Some(&(_, at)) => Err(WINDOW - (now - at)),
            None => {
                self.0.push((from, now));
                Ok(())
            }
        }
    }

    /// Forgets the attempts from an address that has now given the right password.
    pub fn forget(&mut self, from: IpAddr) {
        self.0.retain(|(address, _)| *address != from);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_guesses_in_five_minutes_from_one_address_and_twenty_five_from_all() {
        let mut attempts = Attempts::default();
        let start = Instant::now();
        let mut guess = |address: u8, seconds| {
            attempts
                .admit([10, 0, 0, address].into(), start + Duration::from_secs(seconds))
                .map_err(|wait| wait.as_secs())
        };
        assert_eq!(
            [0, 10, 20, 30, 40, 50].map(|at| guess(1, at)),
            [Ok(()), Ok(()), Ok(()), Ok(()), Ok(()), Err(250)]
        );
        assert!((2..=21).all(|address| guess(address, 60).is_ok()));
        assert_eq!(guess(22, 70), Err(230));
        assert_eq!([guess(1, 300), guess(1, 301)], [Ok(()), Err(9)]);
    }
}
