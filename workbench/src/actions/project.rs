//! The folder that plans are checked against. It belongs to the tab, is held by the engine, and is never stored.

use futures::future::{LocalBoxFuture, join_all};
use planproof::Project;

use super::Workbench;
use crate::engine::{self, Job, Request};
use crate::open_plan::OpenPlan;
use crate::screen::{Dialog, OpenFolder};

/// A folder whose files are listed, and have not been read yet.
pub struct ProjectFolder {
    pub name: String,
    pub paths: Vec<String>,
    /// What Git ignores. A folder ends with a slash.
    pub passed_over: Vec<String>,
    /// The bytes of the file at this place in `paths`, unless it is too large or cannot be read.
    pub read: Box<dyn Fn(usize) -> LocalBoxFuture<'static, Option<Vec<u8>>>>,
}

impl std::fmt::Debug for ProjectFolder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(formatter)
    }
}

/// The page holds what it has read. The review counts the source files past this as unread.
const MOST_BYTES: usize = 300_000_000;
const FILES_AT_ONCE: usize = 32;

impl Workbench {
    /// Checks every plan that is opened in this tab against `folder`, in place of any other.
    pub fn open_project(&self, folder: ProjectFolder) {
        let turn = self.start_folder_turn();
        let reading = OpenFolder { name: folder.name.clone(), files: folder.paths.len(), read: Some(0) };
        self.update_screen(|screen| screen.folder = Some(reading));
        self.spawn(async move |bench| {
            bench.tell_engine(Job::CloseProject, &[]).await;
            if !bench.send_files(&folder, turn).await {
                return;
            }
            let ProjectFolder { name, paths, passed_over, .. } = folder;
            let files = paths.len();
            bench.tell_engine(Job::OpenProject { paths, passed_over }, &[]).await;
            if bench.turns.folders.get() == turn {
                bench.update_screen(|screen| screen.folder = Some(OpenFolder { name, files, read: None }));
                bench.review_again();
            }
        });
    }

    /// False if the folder was closed meanwhile, or another was opened.
    async fn send_files(&self, folder: &ProjectFolder, turn: u32) -> bool {
        let wanted: Vec<usize> = (0..folder.paths.len()).filter(|&at| Project::reads(&folder.paths[at])).collect();
        let mut size = 0;
        for batch in wanted.chunks(FILES_AT_ONCE) {
            let (mut files, mut contents) = (Vec::new(), Vec::new());
            for (&at, bytes) in batch.iter().zip(join_all(batch.iter().map(|&at| (folder.read)(at))).await) {
                let Some(bytes) = bytes.filter(|bytes| size + bytes.len() <= MOST_BYTES) else { continue };
                size += bytes.len();
                files.push((folder.paths[at].clone(), bytes.len()));
                contents.push(bytes);
            }
            if self.turns.folders.get() != turn {
                return false;
            }
            self.tell_engine(Job::AddProjectFiles(files), &contents).await;
            self.update_screen(|screen| {
                if let Some(open) = screen.folder.as_mut().filter(|_| self.turns.folders.get() == turn) {
                    open.read = batch.last().map(|last| last + 1);
                }
            });
        }
        self.turns.folders.get() == turn
    }

    pub fn close_project(&self) {
        self.forget_folder();
        self.spawn(async |bench| {
            bench.tell_engine(Job::CloseProject, &[]).await;
            bench.review_again();
        });
    }

    /// Takes out what a report or an earlier visit has left with this plan of its project.
    pub fn remove_project(&self) {
        self.edit(|plan| plan.change_draft(|draft| draft.project = None));
    }

    /// Shows which of the project's files a request for a second opinion could hold.
    pub fn offer_project_files(&self) {
        self.queue_for_plan(async |bench| match bench.ask::<Vec<String>>(bench.request(Job::ProjectFiles)).await {
            Ok(files) if files.is_empty() => bench.say("The plan changes no file of the project that could be shown."),
            Ok(files) => bench.show_dialog(Dialog::ProjectFiles(files)),
            Err(reason) => bench.complain(reason),
        });
    }

    /// From now on the requests for this plan hold `files`, which the user has been shown.
    pub fn share_project_files(&self, files: Vec<String>) {
        self.update_plan(|plan| plan.shared_files = files);
    }

    /// Also for when the engine has crashed, and has lost the files.
    pub(super) fn forget_folder(&self) {
        self.start_folder_turn();
        self.update_screen(|screen| screen.folder = None);
    }

    fn start_folder_turn(&self) -> u32 {
        // What was agreed to was about the files of another folder.
        self.share_project_files(Vec::new());
        self.turns.folders.update(|turn| turn + 1);
        self.turns.folders.get()
    }

    async fn tell_engine(&self, job: Job, contents: &[Vec<u8>]) {
        if let Err(reason) = engine::read_answer::<()>(self.send(Request::without_a_plan(job).to_bytes(contents)).await)
        {
            self.complain(reason);
        }
    }

    fn review_again(&self) {
        if !self.plan(OpenPlan::is_blank) {
            self.update_plan(|plan| plan.version.change += 1);
            self.review_soon();
        }
    }
}
