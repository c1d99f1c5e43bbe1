//! The command line of `mcp`.

use clap::ValueEnum;

use crate::ask::Asker;
use crate::ask::args::{AskArgs, Asked};
use crate::database::Place;
use crate::environment::variable;
use crate::error::{Error, Result};
use crate::evidence::args::Runner;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct McpArgs {
    /// Which tools to offer
    #[arg(long, value_enum, default_value_t = ToolSet::All)]
    pub tools: ToolSet,
    /// Have the test design tools send their requirement to this agent or provider [default: LLM_PROVIDER, or none]
    #[arg(long, value_enum, value_name = "PROVIDER")]
    ask: Option<Asked>,
    /// The model to ask [default: PLANPROOF_MODEL, or else the agent's or the provider's usual one]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    #[command(flatten)]
    pub place: Place,
    #[command(flatten)]
    pub runner: Runner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ToolSet {
    /// Eight tools to write, review and verify a plan, with short results
    Review,
    /// Test plans, suites, automation and findings
    Qa,
    /// Those of Jira, GitHub, Slack and Linear that are configured
    Connectors,
    All,
}

impl McpArgs {
    /// The model behind the test design tools, if one is configured.
    pub fn asker(&self) -> Result<Option<Asker>> {
        let of = |asked| Asker::new(&AskArgs::of(asked, self.model.clone()));
        if let Some(asked) = self.ask {
            return of(asked);
        }
        let Some(name) = variable("LLM_PROVIDER").filter(|name| name != "mock") else { return Ok(None) };
        // Other programs read this variable too, so a value that is of no use here must not stop the server.
        let asked = Asked::from_str(&name, true).map_err(|_| Error::usage("Planproof knows no such provider."));
        Ok(asked.and_then(of).unwrap_or_else(|error| {
            output::say(&format!("warning: LLM_PROVIDER is passed over, and no model is asked. {error}"));
            None
        }))
    }
}
