//! Turns wgpu's errors and poisoned locks into values instead of panics.

use std::pin::pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};

use crate::runtime::error::Error;

/// Runs `operation`, and returns the first device error that it raises. It does not block: on native
/// backends an error scope is resolved as soon as it is popped.
pub fn capture_errors<T>(device: &wgpu::Device, operation: impl FnOnce() -> T) -> Result<T, Error> {
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let mut result = Ok(operation());
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            result = result.and(Err(Error::from_device(error)));
        }
    }
    result
}

/// Locks `mutex`, even if a thread panicked while it held the lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
