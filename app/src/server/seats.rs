//! The paths that a seat's token opens without the password.

const PREFIXES: [&str; 2] = ["/seat/", "/api/v1/seats/"];

/// Splits a path into the part before a seat's token, the token, and the rest.
fn split(path: &str) -> Option<(&str, &str, &str)> {
    let (prefix, rest) = PREFIXES
        .into_iter()
        .find_map(|prefix| Some((prefix, path.strip_prefix(prefix)?)))?;
    let (token, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    Some((prefix, token, rest))
}

/// Whether the handler of `path` checks a seat's token itself.
pub fn is_for_a_seat(path: &str) -> bool {
    let is_plain = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    match split(path) {
        Some((_, token, "")) => is_plain(token),
        Some(("/seat/", token, rest)) => is_plain(token) && rest.strip_prefix("/pictures/").is_some_and(is_plain),
        Some((_, token, rest)) => is_plain(token) && rest == "/moves",
        None => path == muster_ui::internal::route_of("/seat"),
    }
}

/// The path as it may be logged.
pub fn without_token(path: &str) -> String {
    split(path).map_or_else(|| path.to_owned(), |(prefix, _, rest)| format!("{prefix}TOKEN{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_seats_own_paths_are_open() {
        for open in [
            "/seat/1-a_B",
            "/seat/1-a/pictures/9f",
            "/api/v1/seats/1-a",
            "/api/v1/seats/1-a/moves",
            "/internal/seat-page",
        ] {
            assert!(is_for_a_seat(open), "{open}");
        }
        for closed in [
            "/seat/",
            "/seat/..",
            "/seat/%2e%2e",
            "/seat/1-a/../../decks",
            "/seat/1-a/moves",
            "/api/v1/tables",
            "/internal/page",
        ] {
            assert!(!is_for_a_seat(closed), "{closed}");
        }
    }
}
