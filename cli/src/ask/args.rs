//! Which model to ask. It comes from the command line and the environment alone, never from a file.

use clap::ValueEnum;

/// In seconds.
const USUAL_TIMEOUT: u64 = 540;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Asking a model")]
pub struct AskArgs {
    /// Send the plan, with its secrets masked, to this agent or provider
    #[arg(long, value_enum, value_name = "PROVIDER")]
    pub ask: Option<Asked>,
    /// The model to ask [default: PLANPROOF_MODEL, or else the agent's or the provider's usual one]
    #[arg(long, value_name = "NAME", requires = "ask")]
    pub model: Option<String>,
    /// The provider's address, such as that of a server that is compatible with OpenAI's
    #[arg(long, value_name = "URL", requires = "ask")]
    pub base_url: Option<String>,
    /// How long to wait for one plan's answer, retries included
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_TIMEOUT, requires = "ask")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
    /// Ask even if this model has answered for this very text before
    #[arg(long, requires = "ask")]
    pub ask_again: bool,
    /// Add the project's own rules and excerpts of the files that the plan changes to the request, and list them first
    #[arg(long)]
    pub with_code: bool,
}

impl AskArgs {
    /// With the address that the provider's own variables give.
    pub fn of(asked: Asked, model: Option<String>) -> Self {
        Self { ask: Some(asked), model, base_url: None, timeout: USUAL_TIMEOUT, ask_again: false, with_code: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Asked {
    /// Claude Code, as you are logged in to it
    Claude,
    /// Codex, as you are logged in to it
    Codex,
    /// Gemini CLI, as you are logged in to it
    Gemini,
    /// With ANTHROPIC_API_KEY
    Anthropic,
    /// With OPENAI_API_KEY, or any compatible server at --base-url
    Openai,
    /// On this machine, or at OLLAMA_HOST
    Ollama,
    /// With AWS_BEARER_TOKEN_BEDROCK and AWS_REGION
    Bedrock,
}
