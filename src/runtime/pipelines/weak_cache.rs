//! A concurrent cache that keeps each value for as long as it has an owner.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, Weak};

use crate::runtime::gpu::lock;

pub struct WeakCache<K, V>(Mutex<HashMap<K, Arc<Mutex<Weak<V>>>>>);

impl<K, V> Default for WeakCache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> WeakCache<K, V> {
    /// Returns the value of `key`, or creates it. It blocks only while another thread creates the same key.
    pub fn get_or_create<E>(&self, key: K, create: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        let entry = lock(&self.0).entry(key).or_default().clone();
        let mut weak = lock(&entry);
        if let Some(value) = weak.upgrade() {
            return Ok(value);
        }
        let value = Arc::new(create()?);
        *weak = Arc::downgrade(&value);
        // An entry that a thread is using has a second owner, so this never waits for an entry's lock.
        lock(&self.0).retain(|_, entry| Arc::strong_count(entry) > 1 || lock(entry).strong_count() > 0);
        Ok(value)
    }
}
