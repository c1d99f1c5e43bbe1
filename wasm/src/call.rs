//! The arguments of a call from JavaScript, and its errors.

use js_sys::{Array, JSON, Reflect, Uint8Array};
use planproof::Timestamp;
use planproof::report::{Theme, View};
use planproof::{Analysis, Error, ErrorKind, Format, Input, Settings, opinion};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::decode;

/// A JavaScript `Error` with a `kind`.
#[derive(Debug)]
pub struct Thrown(ErrorKind, String);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error.kind, error.message)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(kind, message): Thrown) -> Self {
        let error = js_sys::Error::new(&message);
        let _ = Reflect::set(&error, &"kind".into(), &plain(&kind).unwrap_or_default());
        error.into()
    }
}

/// By way of JSON, since one string crosses to JavaScript much faster than thousands of fields do.
pub fn plain(value: &impl Serialize) -> Result<JsValue, Thrown> {
    let parsed = serde_json::to_string(value).ok().and_then(|json| JSON::parse(&json).ok());
    parsed.ok_or_else(|| Thrown(ErrorKind::Limit, "The result is too large for JavaScript to hold.".to_owned()))
}

/// The options that are not part of the input or the settings.
pub struct Options {
    pub theme: Theme,
    pub view: View,
    time: Option<f64>,
}

pub struct Call {
    pub input: Input,
    pub settings: Settings,
    pub options: Options,
    /// What models replied to the request for a second opinion.
    replies: Vec<String>,
}

impl Call {
    /// `options` is the `CoreOptions` of `wasm/web/core.ts`.
    pub fn new(plan: &[u8], options: JsValue) -> Result<Self, Thrown> {
        let get = |key: &str| Reflect::get(&options, &key.into()).ok().filter(|value| !value.is_null_or_undefined());
        let text = |key: &str| {
            let not_text = || Thrown(ErrorKind::Invalid, format!("The option {key} has to be a string."));
            get(key).map(|value| value.as_string().ok_or_else(not_text)).transpose()
        };
        let side_file = |name: &str, bytes: &JsValue| {
            decode::file(name.to_owned(), &Uint8Array::new(bytes).to_vec())
                .map_err(|error| Thrown(error.kind, format!("{name}: {error}")))
        };

        let mut input = Input::from(decode::file(text("name")?.unwrap_or_default(), plan)?);
        for spec in get("specs").iter().flat_map(|specs| Array::from(specs).to_vec()) {
            let spec = Array::from(&spec);
            input.add_file(side_file(&spec.get(0).as_string().unwrap_or_default(), &spec.get(1))?);
        }
        input.format = text("format")?.as_deref().map(str::parse::<Format>).transpose()?;
        input.tasks_from = text("tasksFrom")?.as_deref().map(str::parse).transpose()?;
        #[cfg(feature = "package")]
        if let Some(paths) = get("projectFiles") {
            let paths = Array::from(&paths).to_vec().into_iter().filter_map(|path| path.as_string());
            input.project = Some(planproof::Project::new(paths)?);
        }
        let settings = match get("settings") {
            Some(bytes) => Settings::from_toml(&side_file("The settings", &bytes)?.text)
                .map_err(|error| Thrown(error.kind, format!("The settings: {error}")))?,
            None => Settings::default(),
        };
        let options = Options {
            theme: text("theme")?.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            view: text("view")?.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            time: get("time").and_then(|time| time.as_f64()),
        };
        let opinions = get("opinions").map(|opinions| Array::from(&opinions).to_vec()).unwrap_or_default();
        let replies =
            opinions.iter().map(|bytes| Ok(side_file("An opinion", bytes)?.text)).collect::<Result<_, Thrown>>()?;
        Ok(Self { input, settings, options, replies })
    }

    /// The analysis of the plan, or why what was given is none.
    pub fn analyse(self) -> Result<(Analysis, Options), Thrown> {
        let reading = planproof::identify(self.input).into_plan()?;
        let mut analysis = Analysis::of(reading, self.settings)?;
        for (number, reply) in (1..).zip(&self.replies) {
            let answer = opinion::read_answer(reply, analysis.reading());
            let answer = answer.map_err(|error| Thrown(error.kind, format!("Opinion {number}: {error}")))?;
            analysis = analysis.with_answers(vec![answer])?;
        }
        Ok((analysis, self.options))
    }
}

impl Options {
    pub fn time(&self) -> Timestamp {
        Timestamp((self.time.unwrap_or_else(js_sys::Date::now) / 1000.0) as i64)
    }
}
