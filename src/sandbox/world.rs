use std::sync::Arc;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use parking_lot::RwLock;

use super::{Commons, Sandbox, Settings};
use crate::fixtures::Shelf;
use crate::ids::{Ids, SandboxId};
use crate::invalid::Invalid;
use crate::verdict::Verdict;

const MOST_SANDBOXES: usize = 10_000;
const LONGEST_IDLE: Duration = Duration::from_hours(24);

/// Every sandbox of one server, and the fixtures that they share.
pub struct World {
    pub shelf: Shelf,
    /// The service at the server's own URL.
    pub root: Arc<Sandbox>,
    /// Oldest first.
    sandboxes: RwLock<IndexMap<SandboxId, Arc<Sandbox>>>,
    ids: Ids,
}

impl World {
    pub fn new(shelf: Shelf, settings: Settings, task_memory: usize) -> Result<Self, Invalid> {
        settings.check()?;
        let ids = Ids::new(settings.seed);
        let root = Arc::new(Sandbox::new(None, settings, Arc::new(Commons::new(task_memory))));
        Ok(Self { shelf, root, sandboxes: RwLock::default(), ids })
    }

    pub fn create(&self, settings: Settings) -> Result<Arc<Sandbox>, Invalid> {
        settings.check()?;
        let mut sandboxes = self.sandboxes.write();
        if sandboxes.len() >= MOST_SANDBOXES {
            let problem =
                format_args!("are limited to {MOST_SANDBOXES}; delete those that are done");
            return Err(Invalid::new("sandboxes", problem));
        }
        let (id, settings) = (self.ids.sandbox(), settings.or(&self.root.settings));
        let sandbox = Arc::new(Sandbox::new(Some(id), settings, self.root.commons.clone()));
        sandboxes.insert(id, sandbox.clone());
        Ok(sandbox)
    }

    /// Finds a sandbox, which counts as using it.
    pub fn find(&self, id: SandboxId) -> Option<Arc<Sandbox>> {
        let sandbox = self.sandboxes.read().get(&id)?.clone();
        *sandbox.last_used.lock() = Instant::now();
        Some(sandbox)
    }

    pub fn list(&self) -> Vec<Arc<Sandbox>> {
        self.sandboxes.read().values().cloned().collect()
    }

    /// Whether there was such a sandbox.
    pub fn delete(&self, id: SandboxId) -> bool {
        let removed = self.sandboxes.write().shift_remove(&id);
        let unread = removed.map(|sandbox| sandbox.unread_verdict());
        unread.map(|unread| self.root.commons.bygones.lock().absorb(unread)).is_some()
    }

    /// Of the server's own service, and of what no test has read in sandboxes or before a reset.
    pub fn whole_verdict(&self) -> Verdict {
        let mut whole = self.root.verdict(None);
        whole.absorb(self.root.commons.bygones.lock().clone());
        self.list().iter().for_each(|sandbox| whole.absorb(sandbox.unread_verdict()));
        whole
    }

    /// Drops the sandboxes that are idle at `now`, in real time, and sweeps the others.
    pub fn sweep(&self, now: Instant) {
        self.root.state().sweep();
        for sandbox in self.list() {
            let is_idle = now - *sandbox.last_used.lock() >= LONGEST_IDLE;
            match sandbox.id {
                Some(id) if is_idle => _ = self.delete(id),
                _ => sandbox.state().sweep(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sandbox_expires_after_a_day_of_real_idleness() {
        let shelf = Shelf::open(None, drop).unwrap();
        let world = World::new(shelf, Settings::default(), 0).unwrap();
        let id = world.create(Settings::default()).unwrap().id.unwrap();

        world.sweep(Instant::now() + Duration::from_hours(23));
        assert!(world.find(id).is_some());
        world.sweep(Instant::now() + Duration::from_hours(24));
        assert!(world.find(id).is_none());
    }
}
