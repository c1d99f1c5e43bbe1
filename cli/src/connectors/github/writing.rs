//! All that is written to GitHub: one comment that is kept up to date, and an issue for a finding.

use serde_json::{Value, json};

use super::{GitHub, Item, Repository};
use crate::connectors::client::{Call, Trouble};
use crate::connectors::json::{each, text};
use crate::connectors::markup::fenced;
use crate::error::Result;
use crate::files;

/// GitHub takes 65,536 characters. The rest is room for the marker, a fence and the notice of a cut.
const MOST_BYTES: usize = 60_000;
const LONGEST_TITLE: usize = 250;

/// `text` in which nothing mentions a person or reads as a marker. The space that does that has no width.
fn inert(text: &str) -> String {
    text.replace('@', "@\u{200b}").replace("<!--", "<\u{200b}!--")
}

/// As many whole lines as GitHub takes.
fn cut(text: &str) -> (&str, &str) {
    if text.len() <= MOST_BYTES {
        return (text, "");
    }
    let start = &text[..text.floor_char_boundary(MOST_BYTES)];
    (start.rsplit_once('\n').map_or(start, |(lines, _)| lines), "\n\n**The rest is cut, since GitHub takes no more.**")
}

/// An issue as it will be filed.
#[derive(Debug)]
pub struct NewIssue {
    pub title: String,
    pub body: String,
    marker: String,
}

impl NewIssue {
    /// An agent's words may repeat anything that it has read, so they are fenced.
    pub fn new(title: &str, body: &str) -> Self {
        let marker = format!("<!-- planproof:finding {} -->", files::name_for(&format!("{title}\0{body}")));
        let (body, notice) = cut(body);
        let title: String =
            inert(title).split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_TITLE).collect();
        Self {
            title,
            body: format!("{marker}\nAn agent's run reported this:\n\n{}{notice}", fenced("text", body)),
            marker,
        }
    }
}

impl GitHub {
    /// Makes `markdown` our one comment on `topic`. With `may_start` false, only one that is there is updated. The
    /// answer says what was done.
    pub fn keep_comment(&self, item: &Item, topic: &str, markdown: &str, may_start: bool) -> Result<String> {
        let marker = format!("<!-- planproof:{topic} -->");
        let markdown = inert(markdown);
        let (markdown, notice) = cut(&markdown);
        let body = format!("{marker}\n{}{notice}", markdown.trim_end());

        self.get(item, "issues")?;
        let (login, path) = (self.own_login()?, format!("{}/comments", item.path("issues")));
        // Anyone can paste the marker, so the author has to be right too.
        let is_ours = |comment: &Value| {
            let by_us =
                login.as_ref().map_or(comment["user"]["type"] == "Bot", |login| comment["user"]["login"] == **login);
            by_us && text(&comment["body"]).starts_with(&marker)
        };
        let (verb, comment) = match self.all("comments", &path)?.into_iter().find(is_ours) {
            Some(comment) if text(&comment["body"]).replace("\r\n", "\n").trim_end() == body => {
                ("Left as it is:", comment)
            }
            Some(comment) => {
                let id = comment["id"].as_u64().ok_or_else(|| self.0.odd_reply())?;
                let path = format!("/repos/{}/issues/comments/{id}", item.repository);
                ("Updated", self.0.json(&Call::write("PATCH", &path, &json!({"body": body})))?)
            }
            None if may_start => ("Wrote", self.0.json(&Call::write("POST", &path, &json!({"body": body})))?),
            None => return Ok(format!("There is nothing to say on {item}.")),
        };
        Ok(format!("{verb} {}", comment["html_url"].as_str().ok_or_else(|| self.0.odd_reply())?))
    }

    /// `None` for the token of a workflow or an app, which may not ask, and writes as a bot.
    fn own_login(&self) -> Result<Option<String>> {
        match self.0.send(&Call::get("/user")) {
            Ok((_, user)) => Ok(Some(text(&user["login"]))),
            Err(Trouble::Forbidden(_)) => Ok(None),
            Err(trouble) => Err(self.0.explain(trouble)),
        }
    }

    /// The address of `issue`, if it is among the repository's hundred newest.
    pub fn find_filed(&self, repository: &Repository, issue: &NewIssue) -> Result<Option<String>> {
        let (newest, _) = self.page(&format!("/repos/{repository}/issues"), &[("state", "all")], None)?;
        let filed = each(&newest).find(|found| text(&found["body"]).starts_with(&issue.marker));
        Ok(filed.map(|found| text(&found["html_url"])))
    }

    /// The answer is its address.
    pub fn file(&self, repository: &Repository, issue: &NewIssue) -> Result<String> {
        let request = json!({"title": issue.title, "body": issue.body});
        let filed = self.0.json(&Call::write("POST", &format!("/repos/{repository}/issues"), &request))?;
        filed["html_url"].as_str().map(str::to_owned).ok_or_else(|| self.0.odd_reply())
    }
}
