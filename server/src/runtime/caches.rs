//! What features keep in memory between requests. The runtime does not know their types.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    sync::{Arc, Mutex},
};

#[derive(Default)]
pub struct Caches(Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Caches {
    /// This node's one value of the type.
    pub fn get<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut caches = self.0.lock().expect("nothing panics while it holds the caches");
        let cache = caches.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        cache.clone().downcast().expect("each is stored under its own type")
    }
}
