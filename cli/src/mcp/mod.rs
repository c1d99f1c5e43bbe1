//! `planproof mcp`: the Model Context Protocol, on standard input and output.

pub mod args;
mod brevity;
mod connectors;
mod design;
mod evidence;
mod health;
mod inputs;
mod opinion;
mod planning;
mod projects;
mod survey;
mod tool;
mod tracking;
mod transport;
mod verify;

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::{Mutex, RwLock};

use self::args::{McpArgs, ToolSet};
use self::tool::Tool;
use crate::connectors::linear::Linear;
use crate::error::{Error, Result};
use crate::status::Status;
use crate::{cancellation, output};

const INSTRUCTIONS: &str = "Planproof reviews implementation plans. Write the plan, review it with review_plan or \
    validate_implementation_plan, fix the issues in the order given, and review again until `approved` is true. That \
    is by rules alone, as `checks` shows: next, get a second opinion with request_second_opinion and \
    add_second_opinion. After the work, verify_plan sets the plan against what changed.";

fn tools(args: &McpArgs) -> Result<Vec<Tool>> {
    let offers = |set: ToolSet| args.tools == set || args.tools == ToolSet::All;
    let mut tools = Vec::new();
    if offers(ToolSet::Review) {
        tools.extend(planning::tools().into_iter().chain(opinion::tools()).chain([verify::tool()]));
    }
    if args.tools == ToolSet::Review {
        return Ok(tools);
    }
    let model = args.asker()?.map(Arc::new);
    if let Some(model) = &model {
        output::say(&format!("The test design tools send what they are given to {}.", model.name()));
    }
    tools.push(health::tool(model.as_deref()));
    if offers(ToolSet::Qa) {
        tools.extend(design::tools(model.as_ref()));
        tools.extend(projects::tools(&args.place));
        tools.extend(evidence::tools(&args.place, &args.runner, model.as_ref()));
    }
    if offers(ToolSet::Connectors) {
        tools.extend(connectors::tools());
        tools.extend(Linear::is_configured().then(|| tracking::tool(model.as_ref())));
    }
    Ok(tools)
}

struct Server {
    set: ToolSet,
    tools: Vec<Arc<Tool>>,
    /// Held by a tool that [takes turns](Tool::takes_turns).
    turn: Arc<Mutex<()>>,
    /// Each call that is running has a share.
    running: Arc<RwLock<()>>,
}

pub fn run(args: &McpArgs) -> Result<Status> {
    let (set, tools) = (args.tools, tools(args)?.into_iter().map(Arc::new).collect());
    let failed = |error: &dyn std::fmt::Display| Error::Environment(format!("The MCP server stopped: {error}."));
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(|error| failed(&error))?;
    output::say(&format!("Planproof {} is serving MCP on standard input and output.", planproof::VERSION));
    let served = runtime.block_on(async {
        let running = Arc::new(RwLock::new(()));
        let server = Server { set, tools, turn: Arc::default(), running: Arc::clone(&running) };
        let service = server.serve(transport::Lines::new()).await;
        let served = match service {
            Ok(service) => service.waiting().await.map(drop).map_err(|error| failed(&error)),
            Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(failed(&error)),
        };
        // A test that is still running has processes to end, and a result to keep.
        drop(running.write().await);
        served
    });
    // A read of standard input cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    served.map(|()| Status::Approved)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let config = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("planproof", planproof::VERSION));
        if matches!(self.set, ToolSet::Review | ToolSet::All) { config.with_instructions(INSTRUCTIONS) } else { config }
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
        context: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.tools.iter().find(|tool| tool.definition.name == request.name) else {
            return Err(ErrorData::invalid_params(
                format!("There is no tool {:?}. tools/list names them.", request.name),
                None,
            ));
        };
        let (tool, share) = (Arc::clone(tool), Arc::clone(&self.running).read_owned().await);
        let turn = if tool.takes_turns { Some(Arc::clone(&self.turn).lock_owned().await) } else { None };
        let (turn, is_brief) = (turn.filter(|_| !tool.is_slow), self.set == ToolSet::Review);
        let called = tokio::task::spawn_blocking(move || {
            let _held = (share, turn);
            let call = || cancellation::check().and_then(|()| tool.call(request.arguments.unwrap_or_default()));
            let mut result = cancellation::watching(move || context.ct.is_cancelled(), call)?;
            if is_brief {
                brevity::shorten(&mut result);
            }
            Ok(result)
        });
        let panicked =
            || Err(Error::Environment("The tool stopped unexpectedly, which is a fault in Planproof.".to_owned()));
        // A failure is a result, so that the model reads it and can correct its call.
        Ok(match called.await.unwrap_or_else(|_| panicked()) {
            Ok(value) => tool::result_of(value),
            Err(error) => {
                output::say(&format!("{}: {error}", request.name));
                CallToolResult::error(vec![ContentBlock::text(error.to_string())])
            }
        }
        .into())
    }
}
