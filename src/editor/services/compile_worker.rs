//! Compiles the document on a worker thread whenever it or one of its files changes.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use eframe::egui;

use crate::catalog::Catalog;
use crate::compiler::{CompileResult, Compiler, FileFingerprints};
use crate::document::Effect;
use crate::editor::model::workspace::Workspace;

/// How long a frame waits for the compilation of a value edit. That takes far less, so the edit is visible in
/// the same frame.
const COMPILE_TIMEOUT: Duration = Duration::from_millis(50);
pub const FILE_POLL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone)]
struct CompileRequest {
    effect: Effect,
    directory: PathBuf,
}

/// Shared with the worker thread, which polls files while it is idle.
#[derive(Default)]
struct FileWatch {
    /// Set when an asset, a node file or a sub-system file has changed.
    dependencies_changed: AtomicBool,
    document_fingerprint: Mutex<FileFingerprints>,
    /// Set when the document's file no longer matches `document_fingerprint`.
    document_changed: AtomicBool,
}

pub struct CompileWorker {
    requests: Sender<CompileRequest>,
    results: Receiver<(CompileResult, Catalog)>,
    watch: Arc<FileWatch>,
    last_request: Option<CompileRequest>,
    is_busy: bool,
}

impl CompileWorker {
    pub fn new(ctx: &egui::Context) -> Self {
        let (requests, request_receiver) = mpsc::channel::<CompileRequest>();
        let (result_sender, results) = mpsc::channel();
        let watch = Arc::<FileWatch>::default();
        let (ctx, worker_watch) = (ctx.clone(), watch.clone());
        std::thread::spawn(move || {
            let (mut compiler, watch) = (Compiler::default(), worker_watch);
            loop {
                match request_receiver.recv_timeout(FILE_POLL_INTERVAL) {
                    Ok(CompileRequest { effect, directory }) => {
                        _ = result_sender
                            .send((compiler.compile(&effect, &directory), compiler.catalog().clone()))
                    }
                    Err(RecvTimeoutError::Timeout) if compiler.is_stale() => {
                        watch.dependencies_changed.store(true, Ordering::Relaxed)
                    }
                    Err(RecvTimeoutError::Timeout)
                        if watch
                            .document_fingerprint
                            .lock()
                            .is_ok_and(|fingerprint| !fingerprint.is_up_to_date()) =>
                    {
                        watch.document_changed.store(true, Ordering::Relaxed)
                    }
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                ctx.request_repaint();
            }
        });
        Self { requests, results, watch, last_request: None, is_busy: false }
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Returns true if the document's file may have changed since `workspace` last checked it.
    pub fn poll_document_change(&self, workspace: &Workspace) -> bool {
        if let Ok(mut fingerprint) = self.watch.document_fingerprint.lock() {
            fingerprint.clone_from(&workspace.files.last_checked);
        }
        self.watch.document_changed.swap(false, Ordering::Relaxed)
    }

    /// Discards the result of the compilation in progress. Call it when the document is replaced.
    pub fn discard_pending_result(&mut self) {
        self.last_request = None;
    }

    /// Starts a compilation if the document or a dependency has changed, and returns the newest finished result.
    pub fn update(&mut self, workspace: &Workspace) -> Option<(CompileResult, Catalog)> {
        let finished = self.receive_result(Duration::ZERO).filter(|_| self.last_request.is_some());
        let (effect, directory) = (&*workspace.compose_document(), workspace.root_directory());
        let is_unchanged = self
            .last_request
            .as_ref()
            .is_some_and(|last| has_same_compiler_input(&last.effect, effect) && last.directory == directory);
        if self.is_busy || !self.watch.dependencies_changed.swap(false, Ordering::Relaxed) && is_unchanged {
            return finished;
        }
        let request = CompileRequest { effect: effect.clone(), directory: directory.into() };
        let is_value_edit =
            self.last_request.replace(request.clone()).is_some_and(|last| last.effect.wires == effect.wires)
                && !is_unchanged;
        self.is_busy = self.requests.send(request).is_ok();
        self.receive_result(if is_value_edit { COMPILE_TIMEOUT } else { Duration::ZERO }).or(finished)
    }

    fn receive_result(&mut self, timeout: Duration) -> Option<(CompileResult, Catalog)> {
        let result = self.is_busy.then(|| self.results.recv_timeout(timeout).ok())?;
        self.is_busy = result.is_none();
        result
    }
}

/// Compares the fields that affect the program, and ignores annotations such as node positions.
fn has_same_compiler_input(a: &Effect, b: &Effect) -> bool {
    (a.step_rate, a.loop_length, a.prewarm, &a.parameters, &a.nodes, &a.wires, a.camera)
        == (b.step_rate, b.loop_length, b.prewarm, &b.parameters, &b.nodes, &b.wires, b.camera)
        && (&a.inputs, &a.outputs, &a.drafts) == (&b.inputs, &b.outputs, &b.drafts)
}
