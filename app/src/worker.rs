//! The engine, as the page's worker runs it.

use std::cell::RefCell;

use planproof::{Analysis, Input, Settings};
use planproof_workbench::engine::Engine;

use crate::{later, script};

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new(script::decode));
}

/// `None` if the request needs code that is not loaded yet.
pub fn answer(request: &[u8]) -> Option<Vec<u8>> {
    ENGINE.with_borrow_mut(|engine| match later::loaded() {
        Some(parts) => Some((parts.answer)(engine, request)),
        None => engine.answer_for_first_review(request),
    })
}

/// A browser compiles each function when it is first called. This gets that done while the page is still being drawn.
pub fn warm_up() {
    const PLAN: &str = "# Plan\n\n## Task 1: Add `total` to src/a.ts\n\n- [ ] Run it.\n\n```sh\nnpm test\n```\n\n\
        ## Task 2: Test it\n\n**Depends on:** Task 1\n";
    std::hint::black_box(Analysis::new(Input::text("", PLAN), Settings::default()).is_ok());
}
