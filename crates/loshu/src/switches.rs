//! Lets the benchmark and the tests switch one technique off, to show what it is worth and that it changes no answer. An
//! ordinary build has them all on.

#[cfg(test)]
thread_local! {
    /// The technique that a test has switched off on its own thread.
    pub(crate) static WITHOUT: std::cell::Cell<&'static str> = const { std::cell::Cell::new("") };
}

/// With the `switches` feature, false for each technique named in the variable `LOSHU_WITHOUT`.
pub(crate) fn uses(technique: &str) -> bool {
    #[cfg(test)]
    if WITHOUT.get() == technique {
        return false;
    }
    !(cfg!(feature = "switches")
        && std::env::var("LOSHU_WITHOUT").is_ok_and(|off| off.split(',').any(|off| off == technique)))
}
