//! A tool: a plain function, and the schema of its arguments.

use std::sync::Arc;

use rmcp::handler::server::common::schema_for_type;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::ask::Asker;
use crate::connectors::Listed;
use crate::database::{Database, Place};
use crate::error::{Error, Result};

pub struct Tool {
    pub definition: rmcp::model::Tool,
    /// Whether it uses the database, so that its calls take effect in the order in which they came.
    pub takes_turns: bool,
    /// Whether it may run for minutes. It waits for its turn, and then holds no other call up.
    pub is_slow: bool,
    run: Box<dyn Fn(Value) -> Result<Value> + Send + Sync>,
}

impl Tool {
    /// A tool that changes nothing.
    pub fn new<A: DeserializeOwned + JsonSchema + 'static, R: Serialize>(
        name: &'static str,
        description: &'static str,
        run: impl Fn(A) -> Result<R> + Send + Sync + 'static,
    ) -> Self {
        let run = move |arguments: Value| {
            let arguments = serde_path_to_error::deserialize(arguments)
                .map_err(|error| Error::Usage(format!("Correct the arguments of {name}: {error}.")))?;
            Ok(json!(run(arguments)?))
        };
        let definition = rmcp::model::Tool::new(name, description, schema_for_type::<A>());
        Self {
            definition: definition.annotate(ToolAnnotations::new().read_only(true).open_world(false)),
            takes_turns: false,
            is_slow: false,
            run: Box::new(run),
        }
    }

    /// The database is opened for each call, so that a server that only reviews never makes one.
    pub fn with_database<A: DeserializeOwned + JsonSchema + 'static, R: Serialize + 'static>(
        place: &Place,
        name: &'static str,
        description: &'static str,
        run: fn(Database, A) -> Result<R>,
    ) -> Self {
        let place = place.clone();
        Self { takes_turns: true, ..Self::new(name, description, move |args| run(Database::open(&place)?, args)) }
    }

    /// A tool that changes nothing, and uses `model` if there is one.
    pub fn with_model<A: DeserializeOwned + JsonSchema + 'static, R: Serialize + 'static>(
        model: Option<&Arc<Asker>>,
        name: &'static str,
        description: &'static str,
        run: fn(Option<&Asker>, A) -> Result<R>,
    ) -> Self {
        let own = model.cloned();
        let tool = Self::new(name, description, move |args| run(own.as_deref(), args));
        if model.is_some() { tool.calling_a_service() } else { tool }
    }

    /// Marks it as one that talks to the world outside.
    pub fn calling_a_service(mut self) -> Self {
        self.definition.annotations = self.definition.annotations.map(|hints| hints.open_world(true));
        self
    }

    /// Marks it as one that acts on the world outside, and takes its time.
    pub fn reaching_out(self) -> Self {
        Self { takes_turns: true, is_slow: true, ..self.calling_a_service().writing() }
    }

    /// Marks it as one that can write.
    pub fn writing(mut self) -> Self {
        self.definition.annotations = self.definition.annotations.map(|hints| hints.read_only(false));
        self
    }

    pub fn call(&self, arguments: JsonObject) -> Result<Value> {
        (self.run)(arguments.into())
    }
}

const LIST: &str = "planproof_list";

/// For a tool whose clients expect a bare list. Its warning becomes a second text of the result.
pub fn as_list(Listed { items, warning }: Listed) -> Value {
    json!({LIST: items, "warning": warning})
}

pub fn result_of(value: Value) -> CallToolResult {
    match value.get(LIST) {
        Some(list) => {
            let texts = [list.to_string()].into_iter().chain(value["warning"].as_str().map(str::to_owned));
            CallToolResult::success(texts.map(ContentBlock::text).collect())
        }
        None if value.is_object() => CallToolResult::structured(value),
        None => CallToolResult::success(vec![ContentBlock::text(value.to_string())]),
    }
}
