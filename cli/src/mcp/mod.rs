//! `planproof mcp`: the Model Context Protocol, on standard input and output.

mod design;
mod evidence;
mod opinion;
mod planning;
mod projects;
mod survey;
mod tool;

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::Mutex;

use self::tool::Tool;
use crate::database::Place;
use crate::error::{Error, Result};
use crate::evidence::args::Runner;
use crate::output;
use crate::status::Status;

const INSTRUCTIONS: &str = "Planproof reviews implementation plans. Write the plan, review it with review_plan or \
    validate_implementation_plan, fix the issues in the order given, and review again until `approved` is true. That \
    is by rules alone, as `checks` shows: next, get a second opinion with request_second_opinion and \
    add_second_opinion. Then plan_tests says what to test.";

struct Server {
    tools: Vec<Arc<Tool>>,
    /// Held while a tool runs, so that calls take effect in the order in which they came.
    turn: Arc<Mutex<()>>,
}

pub fn run(place: &Place, runner: &Runner) -> Result<Status> {
    let failed = |error: &dyn std::fmt::Display| Error::Environment(format!("The MCP server stopped: {error}."));
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(|error| failed(&error))?;
    output::say(&format!("Planproof {} is serving MCP on standard input and output.", planproof::VERSION));
    let served = runtime.block_on(async {
        let tools = [
            planning::tools(),
            opinion::tools(),
            design::tools(),
            projects::tools(place),
            evidence::tools(place, runner),
        ]
        .into_iter()
        .flatten()
        .map(Arc::new)
        .collect();
        let turn = Arc::new(Mutex::new(()));
        let service = Server { tools, turn: Arc::clone(&turn) }.serve(rmcp::transport::stdio()).await;
        let served = match service {
            Ok(service) => service.waiting().await.map(drop).map_err(|error| failed(&error)),
            Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(failed(&error)),
        };
        // A test that is still running has processes to end, and a result to keep.
        drop(turn.lock().await);
        served
    });
    // A read of standard input cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    served.map(|()| Status::Approved)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("planproof", planproof::VERSION))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|tool| tool.definition.clone()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.tools.iter().find(|tool| tool.definition.name == request.name) else {
            return Err(ErrorData::invalid_params(
                format!("There is no tool {:?}. tools/list names them.", request.name),
                None,
            ));
        };
        let (tool, turn) = (Arc::clone(tool), Arc::clone(&self.turn).lock_owned().await);
        // On a thread of its own, a long test leaves the server free to answer pings.
        let called = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            tool.call(request.arguments.unwrap_or_default())
        });
        let panicked =
            || Err(Error::Environment("The tool stopped unexpectedly, which is a fault in Planproof.".to_owned()));
        // A failure is a result, so that the model reads it and can correct its call.
        Ok(match called.await.unwrap_or_else(|_| panicked()) {
            Ok(value) if value.is_object() => CallToolResult::structured(value),
            Ok(value) => CallToolResult::success(vec![ContentBlock::text(value.to_string())]),
            Err(error) => {
                output::say(&format!("{}: {error}", request.name));
                CallToolResult::error(vec![ContentBlock::text(error.to_string())])
            }
        }
        .into())
    }
}
