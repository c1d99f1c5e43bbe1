//! Works through a list on every core, and hands the results over in the list's order.

use std::sync::mpsc;
use std::thread;

/// So many results may wait for each thread, so that memory does not grow with the list.
const LEAD: usize = 4;

/// Gives `work` each of `items`, and then `take` each item with its result. `take` runs on this thread.
pub fn in_order<Item: Sync, Done: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Done + Sync,
    mut take: impl FnMut(&Item, Done),
) {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    if threads <= 1 {
        for item in items {
            take(item, work(item));
        }
        return;
    }
    thread::scope(|scope| {
        // The items are dealt out like cards, and collected in the same way.
        let start = |first: usize| {
            let (work, (sender, receiver)) = (&work, mpsc::sync_channel(LEAD));
            scope.spawn(move || items[first..].iter().step_by(threads).try_for_each(|item| sender.send(work(item))));
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(start).collect();
        for (item, receiver) in items.iter().zip(receivers.iter().cycle()) {
            // A thread stops early only if it panics, and the scope passes that on.
            let Ok(done) = receiver.recv() else { return };
            take(item, done);
        }
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_result_comes_once_and_in_order() {
        for length in [0, 1, 2, 3, 101] {
            let (items, mut taken) = (Vec::from_iter(0..length), Vec::new());
            super::in_order(&items, |item| item * 2, |item, done| taken.push((*item, done)));
            assert_eq!(taken, Vec::from_iter((0..length).map(|item| (item, item * 2))));
        }
    }
}
