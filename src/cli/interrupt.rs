//! Deferred handling of SIGINT and SIGTERM, so that a command can delete its temporary files.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub const EXIT_STATUS: u8 = 130;

static SIGNAL_RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs the signal handlers. The first signal sets a flag; a second terminates the process.
pub fn install_handlers() {
    for signal in [SIGINT, SIGTERM] {
        // If registration fails, the signal terminates the process, which leaves existing files intact.
        _ = flag::register_conditional_shutdown(signal, EXIT_STATUS.into(), SIGNAL_RECEIVED.clone())
            .and_then(|_| flag::register(signal, SIGNAL_RECEIVED.clone()));
    }
}

/// Returns true if a signal has arrived since the handlers were installed.
pub fn is_requested() -> bool {
    SIGNAL_RECEIVED.load(Ordering::Relaxed)
}
