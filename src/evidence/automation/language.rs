//! The step language: four steps and three assertions, one to a line.

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Line {
    Goto(String),
    Click(String),
    Fill(String, String),
    Press(String, String),
    Visible(String),
    Text(String, String),
    Url(String),
}

const STEPS: &str = "`goto: URL`, `fill: SELECTOR = VALUE`, `click: SELECTOR` or `press: SELECTOR = KEY`";
const ASSERTIONS: &str = "`visible: SELECTOR`, `text: SELECTOR = TEXT` or `url: URL`";

impl Line {
    pub fn step(line: &str) -> Result<Self, String> {
        match Self::read(line) {
            Some(Ok(line)) if line.is_assertion() => Err("this is an assertion, and belongs with those".to_owned()),
            read => read.unwrap_or_else(|| Err(format!("this still has to be written, as {STEPS}"))),
        }
    }

    pub fn assertion(line: &str) -> Result<Self, String> {
        match Self::read(line) {
            Some(Ok(line)) if !line.is_assertion() => Err("this is a step, and belongs with those".to_owned()),
            read => read.unwrap_or_else(|| Err(format!("this still has to be written, as {ASSERTIONS}"))),
        }
    }

    fn is_assertion(&self) -> bool {
        matches!(self, Self::Visible(_) | Self::Text(..) | Self::Url(_))
    }

    /// `None` for prose.
    fn read(line: &str) -> Option<Result<Self, String>> {
        let (keyword, rest) = line.trim().split_once(':')?;
        Self::parse(keyword, rest.trim()).or_else(|| {
            let lower = keyword.to_lowercase();
            Self::parse(&lower, "").map(|_| Err(format!("write `{lower}` in lower case")))
        })
    }

    /// `None` if `keyword` is not one of the seven.
    fn parse(keyword: &str, rest: &str) -> Option<Result<Self, String>> {
        let some =
            |what: &str| Some(rest.to_owned()).filter(|rest| !rest.is_empty()).ok_or(format!("the {what} is missing"));
        Some(match keyword {
            "goto" => some("address").and_then(address).map(Self::Goto),
            "url" => some("address").and_then(address).map(Self::Url),
            "click" => some("selector").map(Self::Click),
            "visible" => some("selector").map(Self::Visible),
            "fill" => pair(rest, "value").map(|(selector, value)| Self::Fill(selector, value)),
            "text" => pair(rest, "text").map(|(selector, text)| Self::Text(selector, text)),
            "press" => pair(rest, "key").map(|(selector, key)| Self::Press(selector, key)),
            _ => return None,
        })
    }
}

/// Whether `url` starts with `http://` or `https://`, in any letter case.
pub fn is_absolute_url(url: &str) -> bool {
    ["http://", "https://"].iter().any(|scheme| crate::text::strip_prefix_any_case(url, scheme).is_some())
}

fn address(url: String) -> Result<String, String> {
    let has_a_scheme = url.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':'));
    match () {
        () if url.contains(char::is_whitespace) => {
            Err("an address has no spaces, so write a path such as `/login`".to_owned())
        }
        () if has_a_scheme && !is_absolute_url(&url) => {
            Err("an address is a path, or starts with http:// or https://".to_owned())
        }
        () => Ok(url),
    }
}

/// Splits at the first ` = ` outside brackets and quotes. A value in double quotes may be empty, or keep its spaces.
fn pair(text: &str, what: &str) -> Result<(String, String), String> {
    let (mut depth, mut quote, mut previous) = (0_usize, None, ' ');
    let at = text.char_indices().find(|&(at, c)| {
        match c {
            _ if previous == '\\' => {}
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            // In `text=Don't`, the apostrophe opens nothing.
            '"' | '\'' if !previous.is_alphanumeric() => quote = Some(c),
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = c;
        depth == 0 && quote.is_none() && text[at..].starts_with(" = ")
    });
    let Some((at, _)) = at else {
        return Err(format!("expected the selector, then ` = `, then the {what} (\"\" if it is empty)"));
    };
    let value = text[at + 3..].trim();
    let unquoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    Ok((text[..at].trim().to_owned(), unquoted.unwrap_or(value).to_owned()))
}
