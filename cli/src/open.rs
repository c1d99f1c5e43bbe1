//! `planproof open`: takes a plan to the page. It travels after the `#` of an address, which no server is sent.

use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use flate2::write::DeflateEncoder;
use planproof::report::{HtmlOptions, Saved, Theme};
use planproof::{Analysis, LINK_PREFIX};

use crate::error::{Error, Result};
use crate::options::Reading;
use crate::status::Status;
use crate::{files, host, output, project, save};

/// Firefox takes no longer address.
const LONGEST_LINK: usize = 1_000_000;
const PAGE_FILE: &str = "planproof.html";

#[derive(Debug, clap::Args)]
pub struct OpenArgs {
    /// A plan file, a plan folder or a saved report; - is standard input
    pub plan: PathBuf,
    #[command(flatten)]
    pub page: Page,
    /// Check the plan against this repository, and take what was found along
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Print the address, and start no browser
    #[arg(long)]
    pub print: bool,
    #[command(flatten)]
    pub reading: Reading,
}

/// It comes from the command line and the environment alone, never from a repository's settings.
#[derive(Debug, clap::Args)]
pub struct Page {
    /// The address of the page, or the path of planproof.html [default: the one beside this program]
    #[arg(long, value_name = "URL_OR_FILE", env = "PLANPROOF_PAGE")]
    page: Option<String>,
}

/// A file that shows a plan when a browser opens it.
#[derive(Debug)]
pub struct Shown {
    pub address: String,
    /// Why it is only the report, and not the page.
    pub shortfall: Option<&'static str>,
}

pub fn run(args: &OpenArgs) -> Result<Status> {
    let mut loaded = args.reading.loader().load(&args.plan)?;
    loaded.input.project = args.project.as_deref().map(project::open).transpose()?.or(loaded.input.project);
    let plan = loaded.review()?;
    let shown = args.page.show(&plan.analysis, &files::real_path(&args.plan).to_string_lossy())?;
    if let Some(shortfall) = shown.shortfall {
        output::say(shortfall);
    }
    output::print(&format!("{}\n", shown.address))?;
    if !args.print {
        open::that_detached(&shown.address).map_err(|cause| {
            Error::Environment(format!("No browser could be started: {cause}. Open the address above yourself."))
        })?;
    }
    Ok(Status::Approved)
}

impl Page {
    /// Writes the file for the plan that `key` names, in place of that of its earlier draft.
    ///
    /// It leads on to the page, since a system's opener drops or cuts what follows the `#`.
    pub fn show(&self, plan: &Analysis, key: &str) -> Result<Shown> {
        const NO_PAGE: &str = "This is the report, since no page is known. For the page, give --page or PLANPROOF_PAGE \
            its address, or put planproof.html beside this program.";
        const TOO_LARGE: &str = "This is the report, since the plan is too large for a link. Drop it on the page.";
        let link =
            self.address()?.map(|page| Ok::<_, Error>(format!("{page}{LINK_PREFIX}{}", pack(plan)?))).transpose()?;
        let report = || Ok::<_, Error>(plan.html(&HtmlOptions::new(host::now()?, Theme::Default).with_tests()));
        let (html, shortfall) = match link {
            Some(link) if link.len() <= LONGEST_LINK => (leading_to(&link), None),
            Some(_) => (report()?, Some(TOO_LARGE)),
            None => (report()?, Some(NO_PAGE)),
        };
        let path = files::state_folder()?.join("open").join(format!("{}.html", &files::name_for(key)[..12]));
        save::privately(&path, &html)?;
        Ok(Shown { address: address_of(&path), shortfall })
    }

    fn address(&self) -> Result<Option<String>> {
        let Some(page) = self.page.as_deref().map(str::trim).filter(|page| !page.is_empty()) else {
            let beside = std::env::current_exe().map(|program| files::real_path(&program).with_file_name(PAGE_FILE));
            return Ok(beside.ok().filter(|file| file.is_file()).map(|file| address_of(&file)));
        };
        if ["https://", "http://", "file://"].iter().any(|scheme| page.starts_with(scheme)) {
            return Ok(page.split('#').next().map(str::to_owned));
        }
        match Path::new(page).is_file() {
            true => Ok(Some(address_of(Path::new(page)))),
            false => Err(Error::Usage(format!("The page {page:?} is neither a file nor an address with https://."))),
        }
    }
}

/// As the page packs a share link: raw DEFLATE, then base64url.
fn pack(plan: &Analysis) -> Result<String> {
    let mut packer = DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    let packed = packer
        .write_all(Saved::new(plan.input(), plan.settings())?.to_json().as_bytes())
        .and_then(|()| packer.finish());
    let packed = packed.map_err(|cause| Error::Environment(format!("The plan could not be packed: {cause}.")))?;
    Ok(base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed))
}

fn leading_to(link: &str) -> String {
    let link = link.replace('&', "&amp;").replace('"', "%22").replace('<', "%3C");
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Planproof</title>\n\
         <meta name=\"referrer\" content=\"no-referrer\"><meta http-equiv=\"refresh\" content=\"0;url={link}\">\n\
         <p><a href=\"{link}\">Open the plan in Planproof</a></p></html>\n"
    )
}

fn address_of(file: &Path) -> String {
    let path = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    // Windows puts this before a path that it has resolved.
    planproof::report::uri(files::path_from(Path::new(""), &path).trim_start_matches("//?/"))
}
