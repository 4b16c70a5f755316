//! The `parquet` crate panics on some corrupt files. Here that becomes an ordinary fault.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::format::read::error::{Cause, Fault};

thread_local!(static IS_DECODING: Cell<bool> = const { Cell::new(false) });

/// Runs `decode`. Nothing is read after a fault, so no broken state is seen again.
pub(super) fn guarded<T>(decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    static HOOK: Once = Once::new();
    HOOK.call_once(silence_decoders);
    IS_DECODING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    outcome.unwrap_or_else(|_| Err(Cause::Parquet("it is corrupt".into()).into()))
}

/// Every other panic is reported as before.
fn silence_decoders() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_DECODING.get() {
            report(panic);
        }
    }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read::ReadError;

    #[test]
    fn a_panic_in_a_decoder_is_a_fault() {
        let fault = guarded::<()>(|| panic!("a negative length")).unwrap_err();
        assert!(ReadError::new("a.parquet", fault).to_string().ends_with("it is corrupt"));
    }
}
