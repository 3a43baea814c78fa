//! The clock that time limits read.

#[cfg(not(all(feature = "site", target_family = "wasm")))]
pub(crate) use std::time::Instant;

#[cfg(all(feature = "site", target_family = "wasm"))]
pub(crate) use self::browser::Instant;

/// The standard library has no clock in a browser, so the page lends its own.
#[cfg(all(feature = "site", target_family = "wasm"))]
mod browser {
    use std::time::Duration;

    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }

    /// The time since the worker began, with the methods of the standard type that peglab uses.
    #[derive(Clone, Copy)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_secs_f64(milliseconds() / 1000.0))
        }

        pub fn checked_add(self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }

        pub fn saturating_duration_since(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }

        pub fn elapsed(self) -> Duration {
            Self::now().saturating_duration_since(self)
        }
    }
}
