//! Recognises, by their symbols, the functions with which Leptos hydrates a view asynchronously.

/// The function's path, after the `<T` or `<_` that stands for the view's type.
const ENTRY_POINT: &str = " as tachys::view::any_view::IntoAny>::into_any::hydrate_async";

/// Whether `symbol`, in Rust's legacy or v0 mangling, names [`ENTRY_POINT`] or the `async` block that it returns.
///
/// Nothing else may match. An optimised build merges identical functions under one of their names, so a helper or a
/// destructor whose name mentions the entry point may be in use elsewhere.
pub fn is_async_hydration(symbol: &str) -> bool {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let Some(("<T" | "<_", rest)) = name.split_once(ENTRY_POINT) else {
        return false;
    };
    let type_arguments = rest
        .strip_suffix("::{{closure}}")
        .or(rest.strip_suffix("::{closure#0}"))
        .unwrap_or(rest);
    // Only a v0 symbol has type arguments.
    type_arguments.is_empty() || (type_arguments.starts_with("::<") && type_arguments.ends_with('>'))
}

#[cfg(test)]
mod tests {
    use super::is_async_hydration;

    const LEGACY_PATH: &str = "_ZN53_$LT$T$u20$as$u20$tachys..view..any_view..IntoAny$GT$8into_any13hydrate_async";
    const LEGACY_CLOSURE: &str = "28_$u7b$$u7b$closure$u7d$$u7d$";
    const LEGACY_HASH: &str = "17hd007242f83fcfee7E";

    #[test]
    fn a_legacy_symbol_matches_for_the_function_and_its_async_block_only() {
        let nested_in_closures = |depth| format!("{LEGACY_PATH}{}{LEGACY_HASH}", LEGACY_CLOSURE.repeat(depth));
        assert!(is_async_hydration(&nested_in_closures(0)));
        assert!(is_async_hydration(&nested_in_closures(1)));
        assert!(!is_async_hydration(&nested_in_closures(2)));
        assert!(!is_async_hydration(&format!("{LEGACY_PATH}6helper{LEGACY_HASH}")));
    }

    #[test]
    fn a_v0_symbol_matches_for_the_function_and_its_async_block_only() {
        let function = "_RINvNvXNtNtCsihlOaVNYOl2_6tachys4view8any_viewpNtB5_7IntoAny8into_any13hydrate_asynchEB9_";
        let block = "_RNCINvNvXNtNtCsihlOaVNYOl2_6tachys4view8any_viewpNtB7_7IntoAny8into_any13hydrate_asynchE0Bb_";
        let closure_in_block =
            "_RNCNCINvNvXNtNtCsihlOaVNYOl2_6tachys4view8any_viewpNtB9_7IntoAny8into_any13hydrate_asynchE00Bd_";
        assert!(is_async_hydration(function));
        assert!(is_async_hydration(block));
        assert!(!is_async_hydration(closure_in_block));
    }

    #[test]
    fn a_generic_function_that_only_mentions_the_entry_point_does_not_match() {
        let bool_then = "_RINvMNtCs3O6bguQwcd4_4core4boolb4thenhNCNCINvNvXNtNtCsihlOaVNYOl2_6tachys4view8any_viewp\
            NtBK_7IntoAny8into_any13hydrate_asynchE00EBO_";
        let destructor = "_RINvNtCs3O6bguQwcd4_4core3ptr13drop_in_placeNCINvNvXNtNtCsihlOaVNYOl2_6tachys4view8any_viewp\
            NtBO_7IntoAny8into_any13hydrate_asynchE0EBS_";
        assert!(!is_async_hydration(bool_then));
        assert!(!is_async_hydration(destructor));
    }
}
