//! The named events that one instance has received, as far as its activation and its capacity depend on them.

use std::collections::VecDeque;

/// The sends of one name whose particles can still be alive.
#[derive(Clone, Default)]
struct RecentSends {
    total: u32,
    /// The clock and the number of sends at that clock, oldest first. Sends that never expire are left out.
    by_clock: VecDeque<(u64, u32)>,
}

#[derive(Clone, Default)]
pub struct HostEventHistory {
    /// The serial number of the last send of any name. The first send has the number 1.
    serial: u32,
    /// For each name, the serial number of its last send.
    pub last_serials: Vec<u32>,
    /// For each name, an upper bound on the number of sends that need capacity at the same time.
    pub max_concurrent_sends: Vec<u32>,
    recent: Vec<RecentSends>,
}

impl HostEventHistory {
    pub fn reset(&mut self, name_count: usize) {
        self.serial = 0;
        for values in [&mut self.last_serials, &mut self.max_concurrent_sends] {
            values.clear();
            values.resize(name_count, 0);
        }
        self.recent.clear();
        self.recent.resize(name_count, RecentSends::default());
    }

    /// Records a send at step `clock` that needs capacity for `window_steps` steps. Returns true if
    /// `max_concurrent_sends` has grown.
    pub fn record_send(&mut self, name: usize, clock: u64, window_steps: f64) -> bool {
        self.serial = self.serial.wrapping_add(1);
        self.last_serials[name] = self.serial;
        let RecentSends { total, by_clock } = &mut self.recent[name];
        while let Some((_, count)) =
            by_clock.pop_front_if(|(sent, _)| clock.saturating_sub(*sent) as f64 > window_steps)
        {
            *total -= count;
        }
        *total = total.saturating_add(1);
        match by_clock.back_mut() {
            Some((sent, count)) if *sent == clock => *count += 1,
            _ => by_clock.extend(window_steps.is_finite().then_some((clock, 1))),
        }
        let has_grown = *total > self.max_concurrent_sends[name];
        if has_grown {
            // The margin keeps a rising send rate from recomputing the bounds on every send.
            self.max_concurrent_sends[name] = total.saturating_add(*total / 4);
        }
        has_grown
    }
}
